//! Merged TOML that can say where each value came from, and how it differs from another.

use std::fmt::{self, Write};
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use super::cursor::At;
use super::diagnostic::{Diagnostic, Diagnostics};
use super::files::{Files, Span};
use super::parse::split_key;
use super::part::Part;
use super::print::{Inline, Key};
use super::report::{Fault, Report};
use super::rows::Rows;
use super::text::printable;
use super::trail::Trail;
use super::tree::{Entries, Entry, Node, Via};

/// Comments start in this column, unless the value reaches further.
const COMMENT_COLUMN: usize = 44;

/// Merged TOML, or one value of it. It displays as TOML, with where each value came from in a
/// comment, and serialises in the same shape.
#[derive(Clone, Debug)]
pub struct Document {
    path: Vec<String>,
    node: Arc<Node>,
    /// How the records above it came by it.
    via: Vec<Via>,
    files: Files,
}

/// A value that differs between two documents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Its dotted key.
    pub key: String,
    /// What it was, as TOML, unless it is new.
    pub before: Option<String>,
    /// What it is, unless it is gone.
    pub after: Option<String>,
}

impl Document {
    pub(crate) fn new(node: Node, files: Files) -> Self {
        Self { path: Vec::new(), node: Arc::new(node), via: Vec::new(), files }
    }

    pub(crate) fn node(&self) -> &Node {
        &self.node
    }

    /// All of it, to look through.
    pub fn top(&self) -> Part<'_> {
        Part::new(&self.node, &self.files)
    }

    pub(crate) fn root(&self) -> At<'_> {
        At::root(&self.node)
    }

    /// A report for more faults in its files.
    pub(crate) fn report(&self) -> Report {
        Report::of(self.files.clone())
    }

    /// The drawing at `at`, if it is text.
    pub(crate) fn rows<'a>(&self, at: &At<'a>, keeps_spaces: bool) -> Option<Rows<'a>> {
        Some(Rows::new(&self.files, at, at.text()?, keeps_spaces))
    }

    pub(crate) fn file_name(&self, span: Span) -> Option<&str> {
        self.files.name(span)
    }

    /// A warning about the whole pack or one of its keys, at the line where that is written.
    pub fn warning_at(&self, dotted_key: &str, message: &str, help: &str) -> Diagnostics {
        let mut report = self.report();
        report.add(
            Fault::new(self.root().key_span_of(&split_key(dotted_key)), message)
                .help(help)
                .warning(),
        );
        report.finish()
    }

    /// The value under a dotted key, in which a list's elements count from 0.
    pub fn get(&self, dotted_key: &str) -> Result<Document, Box<Diagnostic>> {
        let Trail { path, node, via, .. } = Trail::follow(&self.node, &split_key(dotted_key))?;
        Ok(Document {
            path: [self.path.clone(), path].concat(),
            node: Arc::new(node.clone()),
            via: [self.via.clone(), via].concat(),
            files: self.files.clone(),
        })
    }

    /// Each value that `newer` has otherwise. A record that only one has is a single change.
    pub fn changes_to(&self, newer: &Document) -> Vec<Change> {
        let mut changes = Vec::new();
        compare(&mut Vec::new(), Some(&self.node), Some(&newer.node), &mut changes);
        changes
    }

    /// Each table in which `newer` has the same keys in another order, if `matters` says so of its path.
    pub(crate) fn reorderings_to(
        &self,
        newer: &Document,
        matters: fn(&[&str]) -> bool,
    ) -> Vec<Change> {
        let (mut changes, mut pile) = (Vec::new(), vec![(Vec::new(), &*self.node, &*newer.node)]);
        while let Some((path, before, after)) = pile.pop() {
            let Some((before, after)) = before.entries().zip(after.entries()) else { continue };
            let shared = |own: &Entries, other: &Entries| {
                let keys = own.keys().filter(|&key| other.contains_key(key));
                Some(keys.map(|key| Key(key).to_string()).collect::<Vec<_>>().join(", "))
            };
            if matters(&path) && shared(before, after) != shared(after, before) {
                let key = format!("{} (order)", path.join("."));
                changes.push(Change {
                    key,
                    before: shared(before, after),
                    after: shared(after, before),
                });
            }
            pile.extend(before.iter().rev().filter_map(|(key, entry)| {
                Some(([&path[..], &[key.as_str()]].concat(), &entry.node, &after.get(key)?.node))
            }));
        }
        changes
    }

    /// The text of the file that starts at an offset.
    pub(crate) fn file_text(&self, start: usize) -> Arc<String> {
        self.files.whole(start)
    }

    /// The lines that a value and its parts were written on, and what they came through.
    fn origin(&self, node: &Node, via: impl Iterator<Item = Via>) -> String {
        let (mut places, mut via) = (IndexSet::new(), via.collect::<IndexSet<Via>>());
        let mut pile = vec![node];
        while let Some(node) = pile.pop() {
            match node.entries().filter(|entries| !entries.is_empty()) {
                Some(entries) => {
                    via.extend(entries.values().flat_map(|entry| &entry.via));
                    pile.extend(entries.values().rev().map(|entry| &entry.node));
                }
                None => places.extend(self.files.file_and_line(node.span)),
            }
        }
        let place = |(file, line): (&str, usize)| match file.starts_with("--") {
            true => file.to_owned(),
            false => format!("{file}:{line}"),
        };
        let step = |(word, id): Via| {
            format!("{word} {}", self.files.text(id).unwrap_or_default().trim_matches(['"', '\'']))
        };
        let parts: Vec<String> =
            places.into_iter().map(place).chain(via.into_iter().map(step)).collect();
        printable(&parts.join(", ")).into_owned()
    }

    fn write_value(&self, out: &mut String, start: &str, node: &Node, via: &[Via]) -> fmt::Result {
        let origin = self.origin(node, self.via.iter().chain(via).copied());
        writeln!(out, "{:COMMENT_COLUMN$} # {origin}", format!("{start}{}", Inline(node)))
    }

    /// Writes headers down to the records, and what is inside a record inline, as authors do.
    fn write_table(&self, out: &mut String, path: &[&str], entries: &Entries) -> fmt::Result {
        let holds_only_tables = entries.values().all(|entry| entry.node.entries().is_some());
        if path.is_empty() || (path.len() == 1 && holds_only_tables && !entries.is_empty()) {
            for (key, entry) in entries {
                if let Some(inner) = entry.node.entries() {
                    self.write_table(out, &[path, &[key.as_str()]].concat(), inner)?;
                }
            }
            return Ok(());
        }
        let header: Vec<String> = path.iter().map(|key| Key(key).to_string()).collect();
        writeln!(out, "\n[{}]", header.join("."))?;
        entries.iter().try_for_each(|(key, Entry { node, via, .. })| {
            self.write_value(out, &format!("{} = ", Key(key)), node, via)
        })
    }
}

fn compare<'a>(
    path: &mut Vec<&'a str>,
    before: Option<&'a Node>,
    after: Option<&'a Node>,
    changes: &mut Vec<Change>,
) {
    let tables = [before, after].map(|node| node.map(Node::entries));
    match tables {
        // A whole table that is new is told record by record.
        [Some(Some(_)), Some(Some(_))] => {}
        [Some(Some(_)), None] | [None, Some(Some(_))] if path.len() < 2 => {}
        _ => {
            let [before, after] = [before, after].map(|node| Some(Inline(node?).to_string()));
            changes.extend((before != after).then(|| Change {
                key: path.join("."),
                before,
                after,
            }));
            return;
        }
    }
    let keys = tables.into_iter().rev().flatten().flatten().flat_map(Entries::keys);
    for key in keys.collect::<IndexSet<_>>() {
        path.push(key);
        let [before, after] = [before, after].map(|node| node?.get(key));
        compare(path, before, after, changes);
        path.pop();
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        let mut text = String::new();
        match self.node.entries() {
            Some(entries) => self.write_table(&mut text, &path, entries)?,
            None => self.write_value(&mut text, "", &self.node, &[])?,
        }
        f.write_str(text.trim_start())
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.node.serialize(serializer)
    }
}
