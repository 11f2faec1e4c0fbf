//! `--set KEY=VALUE`: an overlay of one line.

use std::fmt;
use std::str::FromStr;

use crate::pack::format::SETTING_FILE;
use crate::source::{At, Key, Node, Quoted, Report, parse, split_key};

/// A dotted key and a TOML value to put there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    key: String,
    value: String,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
            Some((key, value)) if !key.is_empty() && !value.is_empty() => {
                Ok(Self { key: key.to_owned(), value: value.to_owned() })
            }
            _ => Err("write a dotted key, `=` and a value, as in player.slots=12"),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

impl Setting {
    /// One that puts a TOML value under a dotted key.
    pub fn new(key: &str, value: &str) -> Self {
        Self { key: key.to_owned(), value: value.to_owned() }
    }

    /// The dotted key.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value, as it was given.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The same as a line of a pack's file.
    pub fn to_toml(&self) -> String {
        let key: Vec<String> =
            split_key(&self.key).into_iter().map(|part| Key(part).to_string()).collect();
        // Shells eat quotes, so bare words are taken as text.
        let is_bare_text = self.value.starts_with(|c: char| c.is_alphabetic() || c == '#')
            && !matches!(self.value.as_str(), "true" | "false");
        let value = if is_bare_text { Quoted(&self.value).to_string() } else { self.value.clone() };
        format!("{} = {value}", key.join("."))
    }

    pub(super) fn parse(&self, report: &mut Report) -> Option<Node> {
        let tree = parse(SETTING_FILE, self.to_toml().as_bytes(), report)?;
        let root = At::root(&tree);
        let pack = root.key("pack");
        for at in [pack.key("id"), pack.key("extends"), pack.key("remove")]
            .iter()
            .filter(|at| at.node.is_some())
        {
            report.add(
                at.key_fault("cannot be changed by `--set`")
                    .help("write it in an overlay's `[pack]` table"),
            );
        }
        Some(tree)
    }
}
