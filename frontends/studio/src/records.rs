//! Changing a value, and adding, renaming and removing a record.

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::Key;
use tomlquest_authoring::edit::{is_same, quoted};
use tomlquest_authoring::rename::{self, check_new_id};
use tomlquest_authoring::{Project, Shape};

use crate::history::Change;
use crate::refusal::{Answer, Refusal};
use crate::studio::Studio;

#[derive(Deserialize)]
pub struct Setting {
    keys: Vec<String>,
    /// As TOML. With none, the key has what it inherits.
    value: Option<String>,
    /// The same, as the page saw it.
    was: Option<String>,
}

/// Refuses to change a value that the page has not seen.
pub fn check_seen(project: &Project, keys: &[&str], was: Option<&str>) -> Answer<()> {
    let now = project.value(keys).map(|it| it.to_string());
    match (now.as_deref(), was) {
        (None, None) => Ok(()),
        (Some(now), Some(was)) if is_same(now, was) => Ok(()),
        _ => Err(Refusal::Overtaken(
            format!("`{}` has been changed elsewhere", keys.join(".")),
            json!(now),
        )),
    }
}

/// Whether a key is all that an overlay has in a record of its base's.
fn is_the_only_change(project: &Project, keys: &[&str]) -> bool {
    let &[table, id, key] = keys else { return false };
    let is_of_a_base =
        project.definitions(table, id).any(|(it, _)| it.is_main() && !project.is_own(it));
    let own = project.sources.iter().filter(|it| it.is_main() && project.is_own(it));
    let mut written = own.flat_map(|it| {
        let inner = it.scan.words.iter().enumerate().filter(|(_, it)| it.is_key && it.depth == 2);
        inner.map(move |(place, _)| it.keys(Some(place)))
    });
    is_of_a_base && written.all(|it| it[..2] != [table, id] || it[2] == key)
}

pub fn set(studio: &Studio, Setting { keys, value, was }: Setting) -> Answer {
    let keys = Vec::from_iter(keys.iter().map(String::as_str));
    Shape::at(&keys).filter(|_| keys.len() > 1).ok_or("a pack has no such key")?;
    studio.edit(&format!("Change {}", keys.join(".")), |snapshot, edit| {
        let project = &snapshot.project;
        check_seen(project, &keys, was.as_deref())?;
        if keys.len() > 2 && Shape::table(keys[0]).is_some() && project.value(&keys[..2]).is_none()
        {
            return Err(format!("`{}` has been removed elsewhere", keys[..2].join(".")).into());
        }
        // A small table such as `weapon` goes with the last of its keys.
        let is_last =
            keys.len() > 3 && project.value(&keys[..3]).is_some_and(|it| it.entries().count() == 1);
        let gone = if is_last { &keys[..3] } else { &keys };
        Ok(match value {
            Some(value) => edit.set(&keys, &value),
            None if is_the_only_change(project, gone) => edit.revert(&keys[..2]),
            None => edit.revert(gone),
        }?)
    })?;
    Ok(Value::Null)
}

#[derive(Deserialize)]
pub struct Record {
    table: String,
    id: String,
    /// The record to be like or to copy, or the new id.
    other: Option<String>,
    #[serde(default)]
    is_copy: bool,
}

impl Record {
    fn table(&self) -> Answer<&'static str> {
        Ok(Shape::table(&self.table).ok_or("a pack has no such table of records")?)
    }
}

/// "Giant crab" for `giant-crab`.
pub fn name_for(id: &str) -> String {
    quoted(&String::from_iter(
        id.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(id.replace(['-', '_'], " ").chars().skip(1)),
    ))
}

pub fn inline<'a>(entries: impl IntoIterator<Item = (&'a str, String)>) -> String {
    format!(
        "{{ {} }}",
        Vec::from_iter(
            entries.into_iter().map(|(key, value)| format!("{} = {value}", Key::new(key)))
        )
        .join(", ")
    )
}

pub fn add(studio: &Studio, asked: Record) -> Answer {
    let (table, id) = (asked.table()?, asked.id.as_str());
    let takes = |key: &str| Shape::at(&[table, id, key]).is_some();
    studio.edit(&format!("Add {table}.{id}"), |snapshot, edit| {
        let project = &snapshot.project;
        check_new_id(project, table, id)?;
        let other = asked.other.as_deref().map(|other| {
            project
                .value(&[table, other])
                .map(|it| (other, it))
                .ok_or(format!("`{table}` has no `{other}`"))
        });
        let other = other.transpose()?;
        let mut entries =
            Vec::from_iter((takes("name") && table != "recipes").then(|| ("name", name_for(id))));
        match other {
            Some((_, value)) if !value.is_table() => {
                return Ok(edit.write(&[table, id], &value.to_string())?);
            }
            None if table == "formulas" => return Ok(edit.write(&[table, id], "0")?),
            Some((other, _)) if !asked.is_copy && takes("like") => {
                entries.push(("like", quoted(other)))
            }
            Some((other, record)) => {
                let own = record.entries().filter(|(key, it)| {
                    it.like().is_none() && !["name", "plural", "code", "former_ids"].contains(key)
                });
                entries.extend(own.map(|(key, it)| (key, it.to_string())));
                let is_drawn_by_its_id = takes("sprite")
                    && record.get("sprite").is_none()
                    && project.value(&["sprites", other]).is_some();
                entries.extend(is_drawn_by_its_id.then(|| ("sprite", quoted(other))));
            }
            None => {}
        }
        let makes_its_namesake = other.filter(|(_, it)| {
            table == "recipes"
                && it.get("makes").is_none()
                && project.value(&["items", id]).is_none()
        });
        entries.extend(
            makes_its_namesake.map(|(other, _)| ("makes", inline([(other, "1".to_owned())]))),
        );
        Ok(edit.write(&[table, id], &inline(entries))?)
    })?;
    Ok(Value::Null)
}

pub fn rename(studio: &Studio, asked: Record) -> Answer {
    let (table, new) = (asked.table()?, asked.other.as_deref().unwrap_or_default());
    studio.change(&format!("Rename {table}.{} to {new}", asked.id), |snapshot, _| {
        snapshot
            .project
            .table_of(&[table], &asked.id)
            .ok_or("the pack's files have no such record")?;
        let files = rename::rename(&snapshot.project, table, &asked.id, new)?;
        Ok(files.into_iter().map(|it| Change::of_text(it.path, &it.before, it.after)).collect())
    })?;
    Ok(Value::Null)
}

/// The keys that name a record, but for its own.
pub fn uses(studio: &Studio, asked: Record) -> Answer {
    let snapshot = studio.now();
    let mentions = snapshot.project.mentions_of(asked.table()?, &asked.id);
    let keys = mentions.iter().filter(|it| it.source.is_main()).map(|it| {
        let keys = it.source.keys(it.source.scan.words[it.word].parent);
        Vec::from_iter(keys.into_iter().take(3))
    });
    let others = keys.filter(|it| it.len() > 1 && it[..2] != [&*asked.table, &*asked.id]);
    Ok(json!(Vec::from_iter(IndexSet::<_>::from_iter(others.map(|it| it.join("."))))))
}

pub fn remove(studio: &Studio, asked: Record) -> Answer {
    let table = asked.table()?;
    studio.edit(&format!("Remove {table}.{}", asked.id), |snapshot, edit| {
        let next = asked.id.parse::<u32>().ok().filter(|_| table == "levels");
        let next = next.map(|it| it.saturating_add(1).to_string());
        if next.is_some_and(|it| snapshot.project.value(&[table, &it]).is_some()) {
            return Err("levels follow each other with no gap, so only the last can go".into());
        }
        Ok(edit.remove(&[table, &asked.id])?)
    })?;
    Ok(Value::Null)
}
