//! The ways in which two trees become one.

use indexmap::IndexMap;
use indexmap::map::Entry as Slot;

use super::ways;
use crate::pack::Folder;
use crate::pack::format::{COUNTING_KEYS, RECORD_TABLES, SINGLE_TABLES, text_keys};
use crate::source::{
    At, Entries, Entry, Fault, Help, Inline, Node, Report, Value, choices, split_key,
};

/// A pack and its bases as one.
#[derive(Clone)]
pub(super) struct Merged {
    pub tables: Node,
    /// A table like `tables` for each language.
    pub locales: Node,
    /// Each pack's id and folder, in the order of the merge.
    pub layers: Vec<(String, Folder)>,
    /// The files of each difficulty, in the same order.
    pub difficulties: IndexMap<String, Vec<Node>>,
    /// For each pack, the path of each file that holds rules, and its offset among the report's files.
    pub files: Vec<Vec<(String, usize)>>,
    /// The shelves of the stock that were taken from.
    pub shelves: Vec<String>,
}

fn into_entries(node: Node) -> Entries {
    match node.value {
        Value::Table(entries) => *entries,
        Value::Bool(_)
        | Value::Integer(_)
        | Value::Float(_)
        | Value::Text(_)
        | Value::Date(_)
        | Value::List(_) => Entries::new(),
    }
}

fn is_zero(entry: &Entry) -> bool {
    matches!(entry.node.get("count").unwrap_or(&entry.node).value, Value::Integer(0))
}

/// Adds a file to the others of its pack. Files share tables, but never a record.
pub(super) fn add_file(pack: &mut Node, file: Node, report: &mut Report) {
    let Some(tables) = pack.entries_mut() else { return };
    let mut report_twice = |path: String, first: &Entry, second: &Entry| {
        let fault = Fault::new(second.key_span, "is defined in two files").of(path);
        report.add(
            fault
                .help("keep one, or give this one another id")
                .related(first.key_span, "first defined here")
                .certain(),
        );
    };
    for (name, table) in into_entries(file) {
        let Some(first) = tables.get_mut(&name) else {
            tables.insert(name, table);
            continue;
        };
        let is_shared = !SINGLE_TABLES.contains(&name.as_str()) && table.node.entries().is_some();
        let Some(records) = first.node.entries_mut().filter(|_| is_shared) else {
            report_twice(name, first, &table);
            continue;
        };
        for (id, record) in into_entries(table.node) {
            match records.entry(id) {
                Slot::Occupied(first) => {
                    report_twice(format!("{name}.{}", first.key()), first.get(), &record)
                }
                Slot::Vacant(slot) => drop(slot.insert(record)),
            }
        }
    }
}

/// Lays an overlay's tables over the pack's. Where it gives a record new text, the translations of
/// the old text go.
pub(super) fn change(merged: &mut Merged, top: Node) {
    for (name, table) in top.entries().into_iter().flatten() {
        let Some(base) = merged.tables.get(name) else { continue };
        if SINGLE_TABLES.contains(&name.as_str()) {
            forget_translations(&mut merged.locales, &[name], base, &table.node);
            continue;
        }
        for (id, record) in table.node.entries().into_iter().flatten() {
            if let Some(old) = base.get(id) {
                forget_translations(&mut merged.locales, &[name, id], old, &record.node);
            }
        }
    }
    replace(&mut merged.tables, top);
}

/// As `overlay`, but a record that is now written in another way loses what belonged to the old one.
pub(super) fn replace(tables: &mut Node, top: Node) {
    for (name, table) in top.entries().into_iter().flatten() {
        for (id, Entry { node: new, .. }) in table.node.entries().into_iter().flatten() {
            let Some(old) = tables.get_mut(name).and_then(|it| it.get_mut(id)) else { continue };
            let is_art = matches!(name.as_str(), "sprites" | "sounds" | "music");
            if is_art && new.get("like").is_some() {
                old.entries_mut().into_iter().for_each(Entries::clear);
            }
            let is_redrawn =
                name == "sprites" && new.get("sheet").is_some() && ways::is_written(name, new);
            let is_renamed =
                new.get("name").is_some_and(|it| it.text() != old.get("name").and_then(Node::text));
            let more = [("tile_size", is_redrawn), ("recolor", is_redrawn), ("plural", is_renamed)];
            let more = more.into_iter().filter_map(|(key, is_gone)| is_gone.then_some(key));
            ways::replaced(name, old, new)
                .into_iter()
                .chain(more)
                .for_each(|key| drop(old.take(key)));
        }
    }
    overlay(tables, top);
}

/// Before an overlay sets another size of tile, has its bases' sprites keep the one that they were drawn for.
pub(super) fn keep_tile_size(tables: &mut Node, top: &Node) {
    let size_in = |tables: &Node| Some(tables.get("art")?.get("tile_size")?.value.clone());
    let usual = Value::Integer(crate::pack::Sprite::TILE.into());
    let Some(size) = size_in(top).map(|_| size_in(tables).unwrap_or(usual)) else { return };
    for (id, Entry { node, .. }) in
        tables.get_mut("sprites").and_then(Node::entries_mut).into_iter().flatten()
    {
        let is_redrawn = top
            .get("sprites")
            .and_then(|it| it.get(id))
            .is_some_and(|it| ways::is_written("sprites", it));
        if node.get("tile_size").is_none() && !is_redrawn {
            super::stock::put(node, "tile_size", size.clone());
        }
    }
}

/// Of each text of the record at `path` that `new` writes otherwise than `old`.
pub(super) fn forget_translations(locales: &mut Node, path: &[&str], old: &Node, new: &Node) {
    let text = |record: &Node, key| record.get(key).map(|node| Inline(node).to_string());
    let keys = text_keys(path[0]).iter();
    for key in keys.filter(|key| new.get(key).is_some() && text(new, key) != text(old, key)) {
        untranslate(locales, &[path, &[key]].concat());
        if *key == "name" {
            untranslate(locales, &[path, &["plural"]].concat());
        }
    }
}

fn untranslate(locales: &mut Node, path: &[&str]) {
    for locale in locales.entries_mut().into_iter().flat_map(|locales| locales.values_mut()) {
        let Some((key, above)) = path.split_last() else { return };
        let table = above.iter().try_fold(&mut locale.node, |node, key| node.get_mut(key));
        table.and_then(|table| table.take(key));
    }
}

/// Lays one tree over another: tables merge key by key, and any other value replaces.
pub(super) fn overlay(base: &mut Node, top: Node) {
    overlay_under(base, top, 0, false);
}

fn overlay_under(base: &mut Node, top: Node, depth: usize, is_counting: bool) {
    let Some(entries) = base.entries_mut().filter(|_| top.entries().is_some()) else {
        *base = top;
        return;
    };
    for (key, entry) in into_entries(top) {
        let key_counts = depth > 0 && COUNTING_KEYS.contains(&key.as_str());
        match entries.entry(key) {
            // Out at once, as the overlay may also remove the record that this names.
            Slot::Occupied(old) if is_counting && is_zero(&entry) => drop(old.shift_remove()),
            Slot::Occupied(mut old) if entry.node.entries().is_some() => {
                overlay_under(&mut old.get_mut().node, entry.node, depth + 1, key_counts);
            }
            Slot::Occupied(mut old) => *old.get_mut() = entry,
            Slot::Vacant(slot) => drop(slot.insert(entry)),
        }
    }
}

/// Takes out the dotted key written at `at`, with its translations.
pub(super) fn remove(merged: &mut Merged, at: &At<'_>, report: &mut Report) {
    let Some(dotted) = at.text() else { return };
    let path = split_key(dotted);
    if let Err(help) = take(&mut merged.tables, &path) {
        report.add(at.fault(format!("names `{dotted}`, which its base does not have")).help(help));
    }
    untranslate(&mut merged.locales, &path);
}

fn take(node: &mut Node, path: &[&str]) -> Result<(), Help> {
    let Some((key, rest)) = path.split_first() else { return Ok(()) };
    match node.get_mut(key) {
        Some(inner) if !rest.is_empty() => take(inner, rest),
        Some(_) => {
            node.take(key);
            Ok(())
        }
        None => Err(choices(
            key,
            node.entries().into_iter().flat_map(|entries| entries.keys().map(String::as_str)),
        )),
    }
}

/// Leaves what the game is made of: no templates, no zero counts, and no keys that only steer
/// the merge.
pub(super) fn drop_scaffolding(tables: &mut Node) {
    let tidy = |record: &mut Node| {
        for key in ["like", "template", "extends", "remove"] {
            record.take(key);
        }
        for key in COUNTING_KEYS {
            if let Some(counts) = record.get_mut(key).and_then(Node::entries_mut) {
                counts.retain(|_, count| !is_zero(count));
            }
        }
    };
    for (name, table) in tables.entries_mut().into_iter().flatten() {
        match table.node.entries_mut() {
            Some(records) if RECORD_TABLES.contains(&name.as_str()) => {
                records.retain(|_, record| !crate::pack::format::is_template(&record.node));
                records.values_mut().for_each(|record| tidy(&mut record.node));
            }
            _ => tidy(&mut table.node),
        }
    }
}
