//! TOML values that remember where they were written, through any merge.

use indexmap::IndexMap;

use super::files::Span;

pub(crate) type Entries = IndexMap<String, Entry>;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key_span: Span,
    pub node: Node,
    /// What brought the value here, or has changed it since it was written.
    pub via: Vec<Via>,
}

impl Entry {
    pub fn new(key_span: Span, node: Node) -> Self {
        Self { key_span, node, via: Vec::new() }
    }
}

/// A word, such as "like", and where the id that follows it is written.
pub(crate) type Via = (&'static str, Span);

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    Date(String),
    List(Vec<Node>),
    Table(Box<Entries>),
}

impl Node {
    /// A table that stands in no file.
    pub fn of_entries(entries: Entries) -> Self {
        Self { span: Span::default(), value: Value::Table(Box::new(entries)) }
    }

    pub fn entries(&self) -> Option<&Entries> {
        match &self.value {
            Value::Table(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn entries_mut(&mut self) -> Option<&mut Entries> {
        match &mut self.value {
            Value::Table(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        Some(&self.entries()?.get(key)?.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        Some(&mut self.entries_mut()?.get_mut(key)?.node)
    }

    pub fn take(&mut self, key: &str) -> Option<Entry> {
        self.entries_mut()?.shift_remove(key)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// How many values it holds, itself included, with long text counted as several.
    pub fn weight(&self) -> usize {
        1 + match &self.value {
            Value::List(nodes) => nodes.iter().map(Node::weight).sum(),
            Value::Table(entries) => {
                entries.iter().map(|(key, entry)| key.len() / 64 + entry.node.weight()).sum()
            }
            Value::Text(text) => text.len() / 64,
            _ => 0,
        }
    }
}
