//! A tree written out again, as TOML or through serde.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::diagnostic::Diagnostic;
use super::parse::split_key;
use super::text::{choices, is_control};
use super::tree::{Entries, Node, Value};

/// Merged TOML, or one value of it. It displays as TOML, and serialises in the same shape.
#[derive(Clone, Debug)]
pub struct Document {
    path: Vec<String>,
    node: Node,
}

impl Document {
    pub(crate) fn new(node: Node) -> Self {
        Self { path: Vec::new(), node }
    }

    /// The value under a dotted key.
    pub fn get(&self, dotted_key: &str) -> Result<Document, Box<Diagnostic>> {
        let (mut path, mut node) = (self.path.clone(), &self.node);
        for key in split_key(dotted_key) {
            path.push(key.to_owned());
            node = node.get(key).ok_or_else(|| {
                let known = node
                    .entries()
                    .into_iter()
                    .flat_map(|entries| entries.keys().map(String::as_str));
                Diagnostic::error(
                    &format!("there is no `{}`", path.join(".")),
                    Some(&choices(key, known)),
                )
            })?;
        }
        Ok(Document { path, node: node.clone() })
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        match self.node.entries() {
            Some(entries) => {
                let mut text = String::new();
                write_table(&mut text, &path, entries)?;
                f.write_str(text.trim_start())
            }
            None => writeln!(f, "{}", Inline(&self.node)),
        }
    }
}

/// Writes headers down to the records, and what is inside a record inline, as authors do.
fn write_table(out: &mut String, path: &[&str], entries: &Entries) -> fmt::Result {
    let holds_only_tables = entries.values().all(|entry| entry.node.entries().is_some());
    if path.is_empty() || (path.len() == 1 && holds_only_tables && !entries.is_empty()) {
        for (key, entry) in entries {
            if let Some(inner) = entry.node.entries() {
                write_table(out, &[path, &[key.as_str()]].concat(), inner)?;
            }
        }
        return Ok(());
    }
    let header: Vec<String> = path.iter().map(|key| Key(key).to_string()).collect();
    writeln!(out, "\n[{}]", header.join("."))?;
    entries
        .iter()
        .try_for_each(|(key, entry)| writeln!(out, "{} = {}", Key(key), Inline(&entry.node)))
}

pub(crate) struct Key<'a>(pub &'a str);

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if !self.0.is_empty() && self.0.chars().all(is_bare) {
            f.write_str(self.0)
        } else {
            Quoted(self.0).fmt(f)
        }
    }
}

/// A TOML string. Written here because `toml` leaves some control characters unescaped.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_multiline = self.0.ends_with('\n');
        f.write_str(if is_multiline { "\"\"\"\n" } else { "\"" })?;
        for c in self.0.chars() {
            match c {
                '\n' if is_multiline => f.write_char(c)?,
                '"' | '\\' => write!(f, "\\{c}")?,
                c if is_control(c) => write!(f, "\\u{:04X}", u32::from(c))?,
                c => f.write_char(c)?,
            }
        }
        f.write_str(if is_multiline { "\"\"\"" } else { "\"" })
    }
}

struct Inline<'a>(&'a Node);

impl fmt::Display for Inline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.value {
            Value::Bool(flag) => flag.fmt(f),
            Value::Integer(number) => number.fmt(f),
            Value::Float(number) => write!(f, "{number:?}"),
            Value::Text(text) => Quoted(text).fmt(f),
            Value::Date(date) => f.write_str(date),
            Value::List(nodes) => {
                let parts: Vec<String> =
                    nodes.iter().map(|node| Inline(node).to_string()).collect();
                write!(f, "[{}]", parts.join(", "))
            }
            Value::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Value::Table(entries) => {
                let parts = entries
                    .iter()
                    .map(|(key, entry)| format!("{} = {}", Key(key), Inline(&entry.node)));
                write!(f, "{{ {} }}", parts.collect::<Vec<String>>().join(", "))
            }
        }
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.node.serialize(serializer)
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Bool(flag) => serializer.serialize_bool(*flag),
            Value::Integer(number) => serializer.serialize_i64(*number),
            Value::Float(number) => serializer.serialize_f64(*number),
            Value::Text(text) | Value::Date(text) => serializer.serialize_str(text),
            Value::List(nodes) => serializer.collect_seq(nodes),
            Value::Table(entries) => {
                serializer.collect_map(entries.iter().map(|(key, entry)| (key, &entry.node)))
            }
        }
    }
}
