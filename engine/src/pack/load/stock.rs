//! The stock: art that any pack can take by name, as `SHELF/ID`. What is taken is copied into the pack's own
//! tables under that name, so that `like` and all else treat it as the pack's.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{merge, ways};
use crate::pack::format::TILE_TABLES;
use crate::pack::{CUES, Folder, Sprite};
use crate::source::{
    At, Entries, Entry, Help, Node, Report, Span, Value, choices, has_table, nearest, parse,
};

const TABLES: [&str; 4] = ["palettes", "sprites", "sounds", "music"];

/// Each shelf by its name, with its tables once they have been read.
#[derive(Clone, Default)]
pub(super) struct Stock(IndexMap<String, (Folder, Option<Node>)>);

impl Stock {
    pub fn new(shelves: Vec<(String, Folder)>) -> Self {
        Self(shelves.into_iter().map(|(name, folder)| (name, (folder, None))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The shelves that have been read so far.
    pub fn opened(&self) -> Vec<String> {
        self.0
            .iter()
            .filter(|(_, (_, tables))| tables.is_some())
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The whole name of all that it has for a table.
    pub fn names(&self, table: &str) -> Vec<String> {
        let (mut stock, mut report) = (self.clone(), Report::default());
        let of_shelf = |shelf: &String| {
            let ids = stock.ids(shelf, table, &mut report);
            Vec::from_iter(ids.into_iter().map(|id| format!("{shelf}/{id}")))
        };
        self.0.keys().flat_map(of_shelf).collect()
    }

    fn shelf(&mut self, name: &str, report: &mut Report) -> Option<&Node> {
        let (folder, tables) = self.0.get_mut(name)?;
        if tables.is_none() {
            let (folder, mut own) = (folder.clone(), Node::of_entries(Entries::new()));
            // So that a shelf which extends itself finds nothing there.
            *tables = Some(own.clone());
            let has_art =
                |text: &str| TABLES.iter().chain(&["pack"]).any(|table| has_table(text, table));
            for (file, text) in folder.texts().filter(|(_, text)| has_art(text)) {
                merge::overlay(&mut own, parse(&folder.label(&file), text.as_bytes(), report)?);
            }
            let base = own.get("pack").and_then(|it| it.get("extends")?.text()).map(str::to_owned);
            let base = base.and_then(|base| self.shelf(&base, report).cloned());
            let mut whole = base.unwrap_or(Node::of_entries(Entries::new()));
            merge::replace(&mut whole, own);
            self.0[name].1 = Some(whole);
        }
        self.0[name].1.as_ref()
    }

    fn ids(&mut self, shelf: &str, table: &str, report: &mut Report) -> Vec<String> {
        let records = self.shelf(shelf, report).and_then(|it| it.get(table)?.entries());
        let is_shown =
            |(_, entry): &(&String, &Entry)| !crate::pack::format::is_template(&entry.node);
        records.into_iter().flatten().filter(is_shown).map(|(id, _)| id.clone()).collect()
    }

    /// Adds to a pack's tables all that they take from it.
    pub fn supply(&mut self, tables: &mut Node, difficulties: &Node, report: &mut Report) {
        if self.is_empty() {
            return forget(tables);
        }
        self.fill_gaps(tables, report);
        let mut wanted = Vec::new();
        for tree in [&*tables, difficulties] {
            named_sprites(tree, 0, &mut |name| wanted.push(("sprites", name.to_owned(), true)));
        }
        for table in TABLES {
            let records = tables.get(table).and_then(Node::entries).into_iter().flatten();
            wanted.extend(records.flat_map(|(_, record)| parents(table, &record.node)));
        }
        wanted.retain(|(_, name, _)| name.contains('/'));
        // Those that are shown come first, since they may be others' parents too.
        wanted.reverse();
        let moods = moods(tables);
        while let Some((table, name, is_shown)) = wanted.pop() {
            let Some((shelf, id)) =
                name.split_once('/').filter(|_| record(tables, table, &name).is_none())
            else {
                continue;
            };
            let Some(all) = self.shelf(shelf, report) else { continue };
            let Some(mut node) = record(all, table, id).cloned() else { continue };
            for key in ["like", "palette"] {
                if let Some(Node { value: Value::Text(other), .. }) = node.get_mut(key) {
                    *other = if other.contains('/') {
                        other.clone()
                    } else {
                        format!("{shelf}/{other}")
                    };
                }
            }
            if table != "palettes" {
                put(&mut node, "template", Value::Bool(!is_shown));
            }
            if table == "sprites" && node.get("tile_size").is_none() {
                put(&mut node, "tile_size", Value::Integer(Sprite::TILE.into()));
            }
            let variants = moods
                .iter()
                .filter(|_| is_shown)
                .map(|mood| (table, format!("{name}-{mood}"), true));
            wanted.splice(0..0, parents(table, &node));
            wanted.extend(variants);
            add(tables, table, &name, node);
        }
        self.check_parents(tables, report);
    }

    /// Gives each id that has nothing of its own that of the first of `art.stock` which has it.
    fn fill_gaps(&mut self, tables: &mut Node, report: &mut Report) {
        let root = At::root(tables);
        let art = root.key("art");
        let (list, mut shelves) = (art.key("stock"), Vec::new());
        for at in list.elements().chain([list]) {
            match at.text() {
                Some(name) if self.0.contains_key(name) => shelves.push(name.to_owned()),
                Some(name) => report.add(
                    at.fault(format!("names `{name}`, which is no shelf of the stock"))
                        .help(choices(name, self.0.keys().map(String::as_str))),
                ),
                None => {}
            }
        }
        if shelves.is_empty() {
            return;
        }
        let ids_of = |names: &[&str]| {
            let records = names.iter().filter_map(|name| tables.get(name)?.entries());
            HashSet::<String>::from_iter(records.flat_map(Entries::keys).cloned())
        };
        let drawn = [
            "items", "shots", "counters", "stats", "gauges", "skills", "perks", "statuses",
            "classes", "modes", "roles", "seats", "sprites",
        ];
        let mut figures = ids_of(&[TILE_TABLES, &drawn].concat());
        figures.insert("player".to_owned());
        named_sprites(tables, 0, &mut |name| figures.extend([name.to_owned()]));
        let rows = tables.get("hud").and_then(|it| it.get("rows")?.entries());
        figures.extend(rows.into_iter().flat_map(Entries::keys).cloned());
        let mut occasions = ids_of(&["zones", "songs", "phases", "monsters"]);
        occasions.extend(["title", "fight"].map(str::to_owned));
        let (moods, cues) = (moods(tables), CUES.iter().map(|&cue| cue.to_owned()).collect());
        for (table, wanted) in [("sprites", &figures), ("sounds", &cues), ("music", &occasions)] {
            for shelf in &shelves {
                for id in self.ids(shelf, table, report) {
                    let is_a_mood = |mood: &String| {
                        let usual = id.strip_suffix(mood).and_then(|it| it.strip_suffix('-'));
                        usual.and_then(|it| record(tables, table, it)?.get("like")?.text())
                            == usual.map(|it| format!("{shelf}/{it}")).as_deref()
                            && usual.is_some()
                    };
                    if !wanted.contains(&id) && !moods.iter().any(is_a_mood) {
                        continue;
                    }
                    if record(tables, table, &id).is_none() {
                        add(tables, table, &id, Node::of_entries(Entries::new()));
                    }
                    let own = tables.get_mut(table).and_then(|it| it.get_mut(&id));
                    if let Some(own) =
                        own.filter(|it| it.get("like").is_none() && !ways::is_written(table, it))
                    {
                        put(own, "like", Value::Text(format!("{shelf}/{id}")));
                    }
                }
            }
        }
    }

    /// Tells of each `like` that names what the stock lacks, or a thing of the stock without its shelf.
    fn check_parents(&self, tables: &Node, report: &mut Report) {
        let root = At::root(tables);
        for name in TABLES {
            let (table, mut all) = (root.key(name), None);
            for (_, record) in table.entries() {
                let like = record.key("like");
                let Some(id) =
                    like.text().filter(|id| table.key(id).node.is_none() && !report.is_full())
                else {
                    continue;
                };
                let all: &Vec<String> = all.get_or_insert_with(|| self.names(name));
                let same =
                    all.iter().find(|it| it.split_once('/').is_some_and(|(_, own)| own == id));
                let help = match same
                    .map(String::as_str)
                    .or(nearest(id, all.iter().map(String::as_str)))
                {
                    Some(meant) => {
                        Help::swap(format!("did you mean `{meant}`, of the stock?"), id, meant)
                    }
                    None if id.contains('/') => "`tomlquest stock` lists it".into(),
                    None => continue,
                };
                // In the words of `like` itself, so that it is not told twice.
                report.add(
                    like.fault(format!("names `{id}`, which is not in `{name}`"))
                        .help(help)
                        .certain(),
                );
            }
        }
    }
}

/// With no stock, a pack does without what it takes from there.
fn forget(tables: &mut Node) {
    let has_gaps_filled = tables.get("art").is_some_and(|it| it.get("stock").is_some());
    for table in TABLES {
        let Some(records) = tables.get_mut(table).and_then(Node::entries_mut) else { continue };
        let is_lost = |entry: &Entry| match entry.node.get("like").and_then(Node::text) {
            Some(like) => like.contains('/') && !records.contains_key(like),
            None => has_gaps_filled && table != "palettes" && !ways::is_written(table, &entry.node),
        };
        let mut lost = HashSet::<String>::from_iter(
            records.iter().filter(|(_, it)| is_lost(it)).map(|(id, _)| id.clone()),
        );
        for _ in 0..crate::source::MAX_DEPTH.min(lost.len()) {
            let heirs = records.iter().filter(|(_, it)| {
                it.node.get("like").and_then(Node::text).is_some_and(|it| lost.contains(it))
            });
            lost.extend(Vec::from_iter(heirs.map(|(id, _)| id.clone())));
        }
        records.retain(|id, _| !lost.contains(id));
    }
}

/// What may follow the name of the player's sprite.
fn moods(tables: &Node) -> Vec<String> {
    const MOST: usize = 256;
    let statuses =
        tables.get("statuses").and_then(Node::entries).into_iter().flat_map(Entries::keys);
    ["idle".to_owned()].into_iter().chain(statuses.take(MOST).cloned()).collect()
}

fn record<'a>(tables: &'a Node, table: &str, id: &str) -> Option<&'a Node> {
    tables.get(table)?.get(id)
}

/// What a record takes from others, none of which is shown for that.
fn parents(table: &'static str, record: &Node) -> Vec<(&'static str, String, bool)> {
    let each = |(key, table)| Some((table, record.get(key)?.text()?.to_owned(), false));
    [("like", table), ("palette", "palettes")].into_iter().filter_map(each).collect()
}

fn named_sprites(node: &Node, depth: usize, take: &mut dyn FnMut(&str)) {
    for (key, entry) in node.entries().into_iter().flatten() {
        match entry.node.text() {
            Some(name) if key == "sprite" => take(name),
            None if depth < 3 => named_sprites(&entry.node, depth + 1, take),
            _ => {}
        }
    }
}

pub(super) fn put(record: &mut Node, key: &str, value: Value) {
    let entry = Entry::new(Span::default(), Node { span: Span::default(), value });
    record
        .entries_mut()
        .into_iter()
        .for_each(|entries| drop(entries.insert(key.to_owned(), entry.clone())));
}

/// A key that is written nowhere marks what came from the stock.
fn add(tables: &mut Node, table: &str, id: &str, record: Node) {
    let Some(tables) = tables.entries_mut() else { return };
    let empty = || Entry::new(Span::default(), Node::of_entries(Entries::new()));
    if let Some(records) = tables.entry(table.to_owned()).or_insert_with(empty).node.entries_mut() {
        records.insert(id.to_owned(), Entry::new(Span::default(), record));
    }
}
