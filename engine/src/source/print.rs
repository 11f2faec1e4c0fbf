//! Keys and values written out again, as TOML or through serde.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

use super::text::is_control;
use super::tree::{Node, Value};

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
        let is_multiline = self.0.ends_with('\n') && !f.alternate();
        f.write_str(if is_multiline { "\"\"\"\n" } else { "\"" })?;
        for c in self.0.chars() {
            match c {
                '\n' if is_multiline => f.write_char(c)?,
                '\n' => f.write_str("\\n")?,
                '"' | '\\' => write!(f, "\\{c}")?,
                c if is_control(c) => write!(f, "\\u{:04X}", u32::from(c))?,
                c => f.write_char(c)?,
            }
        }
        f.write_str(if is_multiline { "\"\"\"" } else { "\"" })
    }
}

/// A value as it stands after `=`. With `{:#}`, it is on one line.
pub(crate) struct Inline<'a>(pub &'a Node);

impl fmt::Display for Inline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.value {
            Value::Bool(flag) => flag.fmt(f),
            Value::Integer(number) => number.fmt(f),
            Value::Float(number) => write!(f, "{number:?}"),
            Value::Text(text) => Quoted(text).fmt(f),
            Value::Date(date) => f.write_str(date),
            Value::List(nodes) => {
                f.write_str("[")?;
                for (index, node) in nodes.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    Inline(node).fmt(f)?;
                }
                f.write_str("]")
            }
            Value::Table(entries) if entries.is_empty() => f.write_str("{}"),
            Value::Table(entries) => {
                for (index, (key, entry)) in entries.iter().enumerate() {
                    write!(f, "{} {} = ", if index == 0 { "{" } else { "," }, Key(key))?;
                    Inline(&entry.node).fmt(f)?;
                }
                f.write_str(" }")
            }
        }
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
