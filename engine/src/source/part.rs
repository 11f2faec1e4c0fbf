//! Looking through merged TOML, value by value.

use std::fmt;

use serde::{Serialize, Serializer};

use super::files::Files;
use super::print::Inline;
use super::tree::{Entry, Node, Value};

/// One value of a [`Document`](super::Document). It displays as TOML.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    node: &'a Node,
    files: &'a Files,
    like: Option<&'a str>,
}

impl<'a> Part<'a> {
    pub(super) fn new(node: &'a Node, files: &'a Files) -> Self {
        Self { node, files, like: None }
    }

    fn child(self, entry: &'a Entry) -> Self {
        let parent = entry.via.iter().find(|(word, _)| *word == "like");
        let like = parent
            .map(|&(_, id)| self.files.text(id).unwrap_or_default().trim_matches(['"', '\'']));
        Self { node: &entry.node, like: self.like.or(like), ..self }
    }

    /// The value under a key of this table.
    pub fn get(self, key: &str) -> Option<Self> {
        Some(self.child(self.node.entries()?.get(key)?))
    }

    /// The same, through several keys.
    pub fn at(self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self, |part, key| part.get(key))
    }

    /// Each key of this table, in the author's order.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> + Clone {
        self.node
            .entries()
            .into_iter()
            .flatten()
            .map(move |(key, entry)| (key.as_str(), self.child(entry)))
    }

    /// Each element of this list.
    pub fn elements(self) -> impl Iterator<Item = Self> + Clone {
        let nodes = if let Value::List(nodes) = &self.node.value { &nodes[..] } else { &[] };
        nodes.iter().map(move |node| Self { node, ..self })
    }

    /// Whether it has keys, or could.
    pub fn is_table(self) -> bool {
        self.node.entries().is_some()
    }

    /// Its text, if it is one.
    pub fn text(self) -> Option<&'a str> {
        self.node.text()
    }

    /// Its number, if it is a whole one.
    pub fn integer(self) -> Option<i64> {
        if let Value::Integer(number) = self.node.value { Some(number) } else { None }
    }

    /// The file and the line that it is written on, unless the stock gave it.
    pub fn place(self) -> Option<(&'a str, usize)> {
        self.files.file_and_line(self.node.span)
    }

    /// The id of the record that `like` brought it from, if it did.
    pub fn like(self) -> Option<&'a str> {
        self.like
    }
}

impl fmt::Display for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Inline(self.node).fmt(f)
    }
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.node.serialize(serializer)
    }
}
