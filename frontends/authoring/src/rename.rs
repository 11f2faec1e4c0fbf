//! Gives a record another id, wherever it is named, so that the game and its saves stay as they are.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use toml_edit::{Array, Key};
use tomlquest_desktop::rewriting::text;
use tomlquest_engine::pack::Term;
use tomlquest_engine::source::{Severity, printable};

use crate::edit::{Edit, Refusal, quoted};
use crate::shape::Shape;
use crate::{Mention, Project, naming, tables_of};

const TILED_ENDINGS: [&str; 8] = ["tmx", "tsx", "tx", "xml", "tmj", "tsj", "tj", "json"];
/// Those whose ids a tune is played for.
const OCCASIONS: [&str; 4] = ["zones", "songs", "phases", "monsters"];

/// A file on the disk, as it is and as it should be.
#[derive(Clone, Debug)]
pub struct Rewritten {
    /// Its whole path.
    pub path: PathBuf,
    /// Its text now.
    pub before: String,
    /// Its new text.
    pub after: String,
}

/// Whether an id could be given to a new record of a table.
pub fn check_new_id(project: &Project, table: &'static str, id: &str) -> Result<(), Refusal> {
    let is_unfit = |c: char| c.is_whitespace() || ".\"'\\/".contains(c);
    if id.is_empty() || id.contains(is_unfit) || printable(id) != id {
        return Err(format!(
            "`{}` cannot be an id, which has no space, dot, slash or quote",
            printable(id)
        ));
    }
    let is_the_engines =
        |term: Term| tables_of(term).contains(&table) && term.explain(id).is_some();
    if [Term::Value, Term::Number].into_iter().any(is_the_engines) {
        return Err(format!("`{id}` has a meaning of its own in formulas"));
    }
    project
        .table_of(&naming::sharing(table), id)
        .map_or(Ok(()), |other| Err(format!("`{other}` has `{id}` already")))
}

/// Whether a record's files can all be changed.
pub fn check_renaming(project: &Project, table: &str, id: &str) -> Result<(), Refusal> {
    if ["levels", "editions", "sounds"].contains(&table) {
        return Err(format!("the ids of `{table}` have a meaning of their own"));
    }
    match project.definitions(table, id).find(|(source, _)| source.path.is_none()) {
        Some((source, _)) => Err(format!(
            "`{id}` is of `{}`, which cannot be changed; `tomlquest new DIR --copy` makes a copy that can",
            source.label
        )),
        None => Ok(()),
    }
}

/// One renaming, with the records that go by the same id.
struct Renaming<'a> {
    project: &'a Project,
    old: &'a str,
    new: &'a str,
    /// The tables and the ids to replace, each with the new id.
    records: Vec<(&'static str, String, String)>,
    /// Keys and values to add afterwards.
    links: Vec<([&'a str; 3], String)>,
}

impl<'a> Renaming<'a> {
    /// A record is drawn by the sprite of its id, and the like. That one is renamed too, unless others need it.
    fn follow_namesake(&mut self, art: &'static str, is_shared: bool) -> Result<(), Refusal> {
        let Self { project, old, new, .. } = *self;
        let Some(record) = project.value(&[art, old]) else { return Ok(()) };
        if let Some(other) = project.value(&[art, new]) {
            let like = record.get("like").and_then(|it| it.text());
            let is_the_same = like.is_some_and(|like| {
                like == new || Some(like) == other.get("like").and_then(|it| it.text())
            });
            let refusal = || format!("`{art}` has `{new}`, which would take the place of its own");
            return is_the_same.then_some(()).ok_or_else(refusal);
        }
        let is_written = project.definitions(art, old).next().is_some();
        let of_the_stock = record.get("like").filter(|it| it.place().is_none());
        if is_written && !is_shared && check_renaming(project, art, old).is_ok() {
            self.records.push((art, old.to_owned(), new.to_owned()));
        } else if is_written {
            self.links.push(([art, new, "like"], quoted(old)));
            return Ok(());
        }
        self.links.extend(of_the_stock.map(|like| ([art, new, "like"], like.to_string())));
        Ok(())
    }

    fn follow_namesakes(&mut self, table: &'static str) -> Result<(), Refusal> {
        let Self { project, old, new, .. } = *self;
        let is_drawn = |table: &str| Shape::at(&[table, old, "glyph"]).is_some();
        let has_no = |table: &str, key: &str| {
            project.value(&[table, old]).is_some_and(|it| it.get(key).is_none())
        };
        let tables = || Shape::root().keys().map(|(name, _)| name).filter(|&it| it != table);
        if is_drawn(table) && has_no(table, "sprite") {
            self.follow_namesake(
                "sprites",
                old == "player" || tables().any(|it| is_drawn(it) && has_no(it, "sprite")),
            )?;
        }
        if OCCASIONS.contains(&table) {
            self.follow_namesake(
                "music",
                OCCASIONS.iter().any(|&it| it != table && project.value(&[it, old]).is_some()),
            )?;
        }
        match table {
            "items" if has_no("recipes", "makes") => {
                self.records.push(("recipes", old.to_owned(), new.to_owned()))
            }
            "recipes" if has_no("recipes", "makes") => {
                self.links.push((["recipes", new, "makes"], format!("{{ {} = 1 }}", Key::new(old))))
            }
            "sprites" => {
                let users = tables().filter(|it| is_drawn(it) && has_no(it, "sprite"));
                self.links.extend(
                    users
                        .chain((old == "player").then_some("player"))
                        .map(|it| ([it, old, "sprite"], quoted(new))),
                );
            }
            "statuses" => {
                let sprites = project.ids(&["sprites"], true);
                let usual =
                    sprites.iter().filter_map(|(_, it)| it.strip_suffix(old)?.strip_suffix('-'));
                let moods = usual.filter(|it| sprites.contains(&("sprites", it)));
                self.records.extend(
                    moods.map(|it| ("sprites", format!("{it}-{old}"), format!("{it}-{new}"))),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&self) -> Result<Edit<'a>, Refusal> {
        let (project, mut edit, what) =
            (self.project, Edit::new(self.project), format!("`{}`", self.new));
        let mentions = self.records.iter().flat_map(|(table, old, new)| {
            project.mentions_of(table, old).into_iter().map(move |it| (it, new))
        });
        let mut mentions: Vec<(Mention, &String)> = mentions.collect();
        mentions.sort_by_key(|(it, _)| std::cmp::Reverse(it.range.start));
        for source in &project.sources {
            let replace = |text: &str| {
                let mut text = text.to_owned();
                for (mention, new) in
                    mentions.iter().filter(|(it, _)| Arc::ptr_eq(&it.source, source))
                {
                    let is_bare = !source.scan.words[mention.word].is_quoted();
                    text.replace_range(
                        mention.range.clone(),
                        &if is_bare { Key::new(*new).to_string() } else { (*new).clone() },
                    );
                }
                Some(text)
            };
            if mentions.iter().any(|(it, _)| Arc::ptr_eq(&it.source, source)) {
                edit.rewrite(source, &what, replace)?;
            }
        }
        for (table, old, new) in &self.records {
            let is_saved =
                !["sprites", "music", "palettes", "fonts", "targets", "adjust", "formulas"]
                    .contains(table);
            // The last list is the one that counts.
            let homes = || {
                project
                    .definitions(table, old)
                    .filter(|(it, definition)| it.is_main() && !definition.is_template)
            };
            let listing = homes()
                .filter(|(it, _)| it.values_at(&[table, old, "former_ids"]).next().is_some())
                .last();
            if let Some((source, _)) = listing.or(homes().next()).filter(|_| is_saved) {
                let keys = [table, old.as_str(), "former_ids"];
                let former = source.values_at(&keys).map(|it| source.word(it));
                let (own, others): (Vec<_>, Vec<_>) = former.partition(|it| it == new);
                // An id that is taken back is no longer a former one.
                let list = Array::from_iter(others.iter().map(|it| &**it).chain([old.as_str()]));
                edit.rewrite(source, "`former_ids`", |text| match own.is_empty() {
                    true => with_former_id(text, [table, new], old),
                    false => text::with_value(text, &[table, new, "former_ids"], &list.to_string()),
                })?;
            }
        }
        for (keys, value) in &self.links {
            let keys: &[&str] = if keys[0] == "player" { &["player", "sprite"] } else { keys };
            let beside = project
                .definitions(keys[0], self.old)
                .chain(project.definitions(self.records[0].0, self.old));
            if let Some((source, _)) =
                beside.into_iter().find(|(it, _)| it.is_main() && it.path.is_some())
            {
                edit.rewrite(source, &what, |text| text::with_value(text, keys, value))?;
            }
        }
        Ok(edit)
    }

    /// The Tiled files, where a class or an object's name that is an id stands for that record.
    fn maps(&self) -> Vec<Rewritten> {
        let Self { project, old, new, .. } = *self;
        let zones = || {
            ["zones", "rooms"]
                .into_iter()
                .filter_map(|it| project.value(&[it]))
                .flat_map(|it| it.entries())
        };
        let means_other = |key| zones().any(|(_, zone)| zone.at(&["means", key, old]).is_some());
        let mut files = BTreeSet::from_iter(
            zones().filter_map(|(_, zone)| Some(zone.get("tiled")?.text()?.to_owned())),
        );
        let loaded =
            (!files.is_empty()).then(|| project.draft().ok()?.compile(None).ok()).flatten();
        files.extend(loaded.into_iter().flat_map(|it| it.assets).map(|(file, _)| file));
        files.retain(|it| {
            it.rsplit_once('.')
                .is_some_and(|(_, ending)| TILED_ENDINGS.contains(&&*ending.to_lowercase()))
        });
        let rewritten = |file: &String| {
            let folders = project.layers.iter().rev().filter(|it| !it.leads_outside(file));
            let path = folders.filter_map(|it| it.path()?.join(file).canonicalize().ok()).next()?;
            let on_disk = || String::from_utf8(tomlquest_desktop::files::read(&path).ok()?).ok();
            let before = project.unsaved.get(&path).map(|it| it.to_string()).or_else(on_disk)?;
            let after =
                in_tiled(&before, (old, new), [!means_other("classes"), !means_other("names")]);
            (after != before).then_some(Rewritten { path, before, after })
        };
        files.iter().filter_map(rewritten).collect()
    }
}

/// A file with a fault of syntax takes it too, on a line after the record's header or first inside its braces.
fn with_former_id(text: &str, record: [&str; 2], old: &str) -> Option<String> {
    text::with_element(text, &[record[0], record[1], "former_ids"], old).or_else(|| {
        let scan = crate::scan::Scan::of(text);
        let is_at = |place: &usize, keys: &[&str]| {
            scan.words[*place].depth + 1 == keys.len() && scan.keys(text, Some(*place)) == keys
        };
        let find = |keys: &[&str]| {
            (0..scan.words.len()).find(|it| is_at(it, keys)).map(|it| scan.words[it].whole.end)
        };
        let after =
            |from: usize, sign: char| Some(from + text[from..].lines().next()?.find(sign)? + 1);
        let (end, list) = (find(&record)?, format!("former_ids = [{}]", quoted(old)));
        let (at, added) = match find(&[record[0], record[1], "former_ids"]) {
            Some(key) => (after(key, '[')?, format!("{}, ", quoted(old))),
            None if text[end..].starts_with(']') => {
                (end + text[end..].lines().next()?.len(), format!("\n{list}"))
            }
            None => {
                (after(end, '{').filter(|_| !text[end..].starts_with('.'))?, format!(" {list},"))
            }
        };
        Some(format!("{}{added}{}", &text[..at], &text[at..]))
    })
}

/// With a word replaced where it is a class, and where it is an object's name.
fn in_tiled(text: &str, (old, new): (&str, &str), [in_classes, in_names]: [bool; 2]) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (at, found) in text.match_indices(&format!("\"{old}\"")) {
        let key = text[..at]
            .trim_end()
            .strip_suffix(['=', ':'])
            .unwrap_or_default()
            .trim_end()
            .trim_end_matches('"');
        let is_object = || match key.rfind(['<', '{']).map(|start| &text[start..]) {
            Some(tag) if tag.starts_with('<') => tag.starts_with("<object "),
            Some(table) => table.split('}').next().is_some_and(|it| it.contains("\"rotation\"")),
            None => false,
        };
        let is_it = match key.rsplit(|c: char| !c.is_alphabetic()).next() {
            Some("class" | "type") => in_classes,
            Some("name") => in_names && is_object(),
            _ => false,
        };
        if is_it {
            out.extend([&text[done..at], "\"", new, "\""]);
            done = at + found.len();
        }
    }
    out + &text[done..]
}

fn errors(project: &Project) -> Vec<String> {
    let faults = project.draft().and_then(|it| it.compile(None)).err().unwrap_or_default();
    faults.iter().filter(|it| it.severity == Severity::Error).map(|it| it.brief()).collect()
}

/// The files as they should be for a record to have another id, unless that would break something.
pub fn rename(
    project: &Project,
    table: &'static str,
    old: &str,
    new: &str,
) -> Result<Vec<Rewritten>, Refusal> {
    check_renaming(project, table, old)?;
    if old == new {
        return Ok(Vec::new());
    }
    check_new_id(project, table, new)?;
    let mut renaming = Renaming {
        project,
        old,
        new,
        records: vec![(table, old.to_owned(), new.to_owned())],
        links: Vec::new(),
    };
    renaming.follow_namesakes(table)?;
    let rewritten = |(source, after): (Arc<crate::Source>, String)| {
        let path = source
            .path
            .clone()
            .ok_or_else(|| format!("`{}` names it, and cannot be changed", source.label))?;
        Ok(Rewritten { path, before: source.text.clone(), after })
    };
    let mut files = renaming
        .edit()?
        .finish()
        .into_iter()
        .map(rewritten)
        .collect::<Result<Vec<_>, Refusal>>()?;
    files.extend(naming::placed().contains(&table).then(|| renaming.maps()).into_iter().flatten());
    let mut unsaved = (*project.unsaved).clone();
    unsaved.extend(files.iter().map(|it| (it.path.clone(), it.after.as_str().into())));
    let after = errors(&project.again(Arc::new(unsaved)));
    match after.first().filter(|_| after.len() > errors(project).len()) {
        Some(first) => Err(format!("with `{new}` the pack would have a new error: {first}")),
        None => Ok(files),
    }
}
