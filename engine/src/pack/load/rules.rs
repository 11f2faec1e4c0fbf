//! A pack's rules as a few files of text, with no art, comment or path, for a recording to carry.

use std::fmt::Write;

use super::Loaded;
use crate::pack::format::ART_TABLES;
use crate::pack::tiled::Element;
use crate::source::{Inline, Key, Node, Report, Value, parse, split_key};

/// The rules of one pack, which may be a base of others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackRules {
    /// Its id.
    pub id: String,
    /// The path of each file inside the pack, and its text.
    pub files: Vec<(String, String)>,
}

impl PackRules {
    /// A pack that has no files yet.
    pub fn new(id: String) -> Self {
        Self { id, files: Vec::new() }
    }
}

impl Loaded {
    /// The rules of each base and last of the pack itself, as they were when it was loaded. They
    /// give the same game through [`super::Loader::of_rules`].
    pub fn rules(&self) -> Vec<PackRules> {
        let layer = |((id, _), files): (&(String, _), &Vec<(String, usize)>)| {
            let files = files.iter().filter_map(|(path, start)| {
                let text = self.tables.file_text(*start);
                let mut tree = parse(path, text.as_bytes(), &mut Report::default())?;
                strip_art(&mut tree);
                tree.get_mut("pack").and_then(|pack| pack.take("extends"));
                let text = one_record_to_a_line(&tree);
                // A difficulty counts even if it changes nothing.
                (!text.is_empty() || path.contains('/')).then(|| (path.clone(), text))
            });
            PackRules { id: id.clone(), files: files.collect() }
        };
        let mut layers: Vec<PackRules> = self.layers.iter().zip(&self.files).map(layer).collect();
        if let Some(top) = layers.last_mut() {
            let maps: indexmap::IndexMap<_, _> = self.maps.iter().cloned().collect();
            let text = |start| without_pictures(&self.tables.file_text(start));
            top.files.extend(maps.into_iter().map(|(path, start)| (path, text(start))));
        }
        layers
    }
}

/// Takes out of a file's tree all that is only seen or heard.
pub(super) fn strip_art(file: &mut Node) {
    let is_art = |dotted: &Node| {
        let path = split_key(dotted.text().unwrap_or_default());
        ART_TABLES.contains(&path[0]) || matches!(path[..], ["player", "sprite"] | [_, _, "sprite"])
    };
    let Some(tables) = file.entries_mut() else { return };
    tables.retain(|name, _| !ART_TABLES.contains(&name.as_str()));
    for (name, table) in tables {
        let table = &mut table.node;
        if name == "difficulty" {
            table.take("sprite");
        }
        match (name.as_str(), table.get_mut("remove").map(|keys| &mut keys.value)) {
            ("pack" | "difficulty", Some(Value::List(keys))) => keys.retain(|key| !is_art(key)),
            ("player", _) => drop(table.take("sprite")),
            _ => {
                let Some(records) = table.entries_mut() else { continue };
                records.values_mut().for_each(|record| drop(record.node.take("sprite")));
                records.retain(|_, record| {
                    name != "adjust" || !record.node.get("table").is_some_and(is_art)
                });
            }
        }
    }
}

pub(super) fn one_record_to_a_line(file: &Node) -> String {
    let mut text = String::new();
    for (name, table) in file.entries().into_iter().flatten() {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "[{}]", Key(name));
        for (key, entry) in table.node.entries().into_iter().flatten() {
            let _ = writeln!(text, "{} = {:#}", Key(key), Inline(&entry.node));
        }
    }
    text
}

/// A Tiled file less what no rule reads.
fn without_pictures(text: &str) -> String {
    let mut rules = String::new();
    Element::parse(text, 0).iter().for_each(|root| root.write_rules(&mut rules));
    rules
}
