//! A table as a sheet: its columns from the format, and some of its rows from the merged pack.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};
use tomlquest_authoring::rename::check_renaming;
use tomlquest_authoring::{Shape, in_stock, naming};
use tomlquest_engine::source::Part;

use crate::art::Icons;
use crate::files::name_of;
use crate::refusal::Answer;
use crate::snapshot::Snapshot;
use crate::studio::Studio;

/// The rows, or the ids, that are sent at once.
pub const PAGE: usize = 100;
/// They stand only in a translation's or a difficulty's file.
const NOT_OF_THE_PACK: [&str; 3] = ["sentences", "difficulty", "difficulties"];

/// How the page edits a value.
fn kind(shape: &Shape) -> &'static str {
    let has_choices = !shape.names.is_empty() || !shape.words.is_empty();
    match () {
        () if shape.takes("boolean") => "flag",
        () if !shape.key_names.is_empty()
            && shape.any().is_some_and(|it| it.takes("integer") || it.takes("object")) =>
        {
            "counts"
        }
        () if shape.takes("object") => "toml",
        () if shape.takes("integer") && (shape.is_formula || !shape.takes("string")) => "amount",
        () if shape.takes("array") && !shape.takes("integer") => "list",
        () if has_choices => "choice",
        () if shape.takes("string") && !shape.takes("array") => "text",
        () => "toml",
    }
}

/// The keys of a record, with those of a small table such as `weapon` each on its own.
fn columns(record: &'static Shape) -> Vec<(Vec<&'static str>, &'static Shape)> {
    let each = |(key, shape): (&'static str, &'static Shape)| {
        let is_plain_table =
            !shape.takes("string") && !shape.takes("array") && shape.keys().next().is_some();
        if is_plain_table {
            shape.keys().map(|(inner, shape)| (vec![key, inner], shape)).collect()
        } else {
            vec![(vec![key], shape)]
        }
    };
    let mut all = Vec::from_iter(record.keys().flat_map(each));
    let last = [
        "sprite",
        "glyph",
        "color",
        "tags",
        "description",
        "plural",
        "template",
        "code",
        "former_ids",
    ];
    all.sort_by_key(|(keys, _)| {
        (keys[0] != "name", keys[0] != "like", last.iter().position(|&it| it == keys[0]))
    });
    if all.is_empty() { vec![(Vec::new(), record)] } else { all }
}

pub fn name(record: Part<'_>) -> Option<&str> {
    record.get("name")?.text()
}

fn cell(snapshot: &Snapshot, value: Part<'_>) -> Value {
    let project = &snapshot.project;
    let is_own = |part: Part<'_>| {
        part.place().and_then(|(file, _)| project.source(file)).is_some_and(|it| project.is_own(it))
    };
    let place =
        value.place().map(|(file, line)| json!({ "file": name_of(snapshot, file), "line": line }));
    json!({
        "value": value,
        "toml": value.to_string(),
        "parts": Value::from_iter(value.entries().map(|(key, it)| json!([key, it.to_string()]))),
        "like": value.like(),
        "is_own": value.like().is_none() && (is_own(value) || value.entries().any(|(_, it)| is_own(it))),
        "place": place,
    })
}

/// Numbers come before texts, and a range is as its middle.
fn order(value: Option<Part<'_>>) -> (u8, i64, String) {
    let Some(value) = value else { return (2, 0, String::new()) };
    let ends = Vec::from_iter(value.elements().filter_map(Part::integer));
    match (value.integer(), &ends[..]) {
        (Some(number), _) => (0, number.saturating_mul(2), String::new()),
        (_, [low, high]) => (0, low.saturating_add(*high), String::new()),
        _ => (1, 0, value.to_string().to_lowercase()),
    }
}

#[derive(Deserialize)]
pub struct Window {
    table: String,
    #[serde(default)]
    filter: String,
    /// The keys of a column, with none for the id.
    sort: Option<Vec<String>>,
    #[serde(default)]
    is_descending: bool,
    #[serde(default)]
    offset: usize,
    /// A record whose page is wanted instead.
    show: Option<String>,
}

pub fn matches(filter: &str, id: &str, record: Option<Part<'_>>) -> bool {
    filter.is_empty()
        || [Some(id), record.and_then(name)]
            .into_iter()
            .flatten()
            .any(|it| it.to_lowercase().contains(filter))
}

pub fn sheet(studio: &Studio, window: Window) -> Answer {
    let snapshot = studio.now();
    let written =
        snapshot.project.written().ok_or("the pack cannot be read: see its faults")?.top();
    let shape = Shape::root().get(&window.table).ok_or("a pack has no such table")?;
    let (table, columns, filter) = (
        written.get(&window.table),
        columns(shape.any().unwrap_or(shape)),
        window.filter.to_lowercase(),
    );
    let mut rows: Vec<(&str, Option<Part<'_>>)> = match shape.any() {
        Some(_) => {
            table.iter().flat_map(|it| it.entries()).map(|(id, it)| (id, Some(it))).collect()
        }
        None => vec![("", table)],
    };
    let used = HashSet::<&str>::from_iter(
        rows.iter().flat_map(|(_, it)| it.iter().flat_map(|it| it.entries())).map(|(key, _)| key),
    );
    let is_used = |keys: &[&str]| {
        keys.first().is_none_or(|it| used.contains(it))
            && (keys.len() < 2
                || rows.iter().any(|(_, it)| it.and_then(|it| it.at(keys)).is_some()))
    };
    let column = |(keys, shape): &(Vec<&str>, &Shape)| json!({ "keys": keys, "about": shape.description, "kind": kind(shape), "is_used": is_used(keys), "takes_one": shape.takes("string") });
    let heads = Value::from_iter(columns.iter().map(column));
    rows.retain(|&(id, record)| matches(&filter, id, record));
    match window.sort.as_deref() {
        Some([]) => rows.sort_by_cached_key(|(id, _)| (id.parse::<u64>().ok(), id.to_lowercase())),
        Some(keys) => rows.sort_by_cached_key(|(_, it)| {
            order(it.and_then(|it| it.at(&Vec::from_iter(keys.iter().map(String::as_str)))))
        }),
        None => {}
    }
    if window.is_descending {
        let keys = Vec::from_iter(window.sort.iter().flatten().map(String::as_str));
        let filled = rows.partition_point(|(_, it)| it.and_then(|it| it.at(&keys)).is_some());
        rows[..filled].reverse();
    }
    let shown = rows.iter().position(|(id, _)| Some(*id) == window.show.as_deref());
    let offset = shown.unwrap_or(window.offset).min(rows.len().saturating_sub(1)) / PAGE * PAGE;
    let mut icons = Icons::of(&snapshot);
    let row = |&(id, record): &(&str, Option<Part<'_>>)| {
        let cells = columns.iter().map(|(keys, _)| Some(cell(&snapshot, record?.at(keys)?)));
        let can_rename = check_renaming(&snapshot.project, &window.table, id).is_ok();
        json!({ "id": id, "icon": icons.of_record(&window.table, id), "can_rename": can_rename, "cells": Value::from_iter(cells) })
    };
    let about = |(name, shape): (&str, &Shape)| json!({ "name": name, "about": shape.description, "is_single": shape.any().is_none(), "count": written.get(name).map_or(0, |it| it.entries().count()) });
    Ok(json!({
        "tables": Value::from_iter(Shape::root().keys().filter(|(name, _)| !NOT_OF_THE_PACK.contains(name)).map(about)),
        "columns": heads,
        "rows": Value::from_iter(rows.iter().skip(offset).take(PAGE).map(row)),
        "total": rows.len(),
        "offset": offset,
    }))
}

#[derive(Deserialize)]
pub struct Choosing {
    /// Those of the value that takes them. With none, they are of all that can be on a map.
    keys: Vec<String>,
    #[serde(default)]
    filter: String,
    #[serde(default)]
    with_icons: bool,
}

/// Some of the ids and words that a value may hold.
pub fn ids(studio: &Studio, Choosing { keys, filter, with_icons }: Choosing) -> Answer {
    let (snapshot, filter) = (studio.now(), filter.to_lowercase());
    let (project, shape) = (&snapshot.project, Shape::at(&keys).ok_or("a pack has no such key")?);
    let tables = if keys.is_empty() {
        [vec!["terrain"], naming::placed()].concat()
    } else {
        [&shape.key_names[..], &shape.names].concat()
    };
    let own = project.ids(&tables, keys.last().is_some_and(|it| it == "like"));
    let stock = shape
        .names
        .iter()
        .flat_map(|&table| in_stock(table).iter().map(move |id| (table, id.as_str())));
    let all = shape.words.iter().map(|&(word, _)| ("", word)).chain(own).chain(stock);
    let mut icons = with_icons.then(|| Icons::of(&snapshot));
    let found = all
        .map(|(table, id)| (table, id, project.value(&[table, id])))
        .filter(|&(_, id, record)| matches(&filter, id, record));
    let each = |(table, id, record): (&str, &str, Option<Part<'_>>)| json!({ "table": table, "id": id, "name": record.and_then(name), "icon": icons.as_mut().and_then(|it| it.of_record(table, id)) });
    Ok(found.take(2 * PAGE).map(each).collect())
}
