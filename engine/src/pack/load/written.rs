//! A pack's numbers as its author wrote them, for whoever would change one.

use indexmap::IndexMap;

use super::Setting;
use crate::pack::format::{self, ART_TABLES, RECORD_TABLES};
use crate::source::{
    Diagnostic, Document, Inline, Node, Part, Report, Trail, Value, parse, split_key,
};

/// The merged tables with `like` resolved and templates kept, before any `[adjust]`.
#[derive(Clone, Debug)]
pub struct Written(pub(super) Document);

/// What a key holds, where that is a quantity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Held {
    /// A whole number.
    Whole(i64),
    /// The two ends of a range.
    Range(i64, i64),
    /// The text of a formula.
    Formula(String),
}

/// A quantity of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Number {
    /// Its dotted key, with the place in each list.
    pub key: String,
    /// Its value.
    pub held: Held,
    /// Whether `like` brought it.
    pub is_inherited: bool,
}

fn held(path: &[String], node: &Node) -> Option<Held> {
    let is_amount = || {
        let inner = path.iter().skip(1 + usize::from(RECORD_TABLES.contains(&&*path[0])));
        path[0] == "formulas" || inner.into_iter().any(|key| format::holds_amounts(key))
    };
    match &node.value {
        Value::Integer(number) => Some(Held::Whole(*number)),
        Value::List(ends) if path.last()? != "size" => match ends[..] {
            [Node { value: Value::Integer(low), .. }, Node { value: Value::Integer(high), .. }] => {
                Some(Held::Range(low, high))
            }
            _ => None,
        },
        Value::Text(text) if is_amount() => {
            Some(text.trim().parse().map_or_else(|_| Held::Formula(text.clone()), Held::Whole))
        }
        Value::Bool(_)
        | Value::Float(_)
        | Value::Text(_)
        | Value::Date(_)
        | Value::List(_)
        | Value::Table(_) => None,
    }
}

fn gather(path: &mut Vec<String>, node: &Node, is_inherited: bool, all: &mut Vec<Number>) {
    if let Some(held) = held(path, node) {
        return all.push(Number { key: path.join("."), held, is_inherited });
    }
    let mut enter = |key: String, node, is_inherited| {
        path.push(key);
        gather(path, node, is_inherited, all);
        path.pop();
    };
    if let Value::List(nodes) = &node.value {
        (0..)
            .zip(nodes)
            .for_each(|(index, it): (u32, _)| enter(index.to_string(), it, is_inherited));
    }
    for (key, entry) in node.entries().into_iter().flatten().filter(|(key, _)| *key != "code") {
        enter(key.clone(), &entry.node, is_inherited || !entry.via.is_empty());
    }
}

impl Written {
    fn tables(&self) -> &Node {
        self.0.node()
    }

    /// All of it, to look through.
    pub fn top(&self) -> Part<'_> {
        self.0.top()
    }

    /// The value under a dotted key, which displays with where each part came from.
    pub fn get(&self, dotted_key: &str) -> Option<Document> {
        self.0.get(dotted_key).ok()
    }

    /// Each quantity that the rules read, in the author's order.
    pub fn numbers(&self) -> Vec<Number> {
        let mut all = Vec::new();
        for (name, table) in self.tables().entries().into_iter().flatten() {
            if !ART_TABLES.contains(&name.as_str()) && !["pack", "targets"].contains(&name.as_str())
            {
                gather(&mut vec![name.clone()], &table.node, false, &mut all);
            }
        }
        all
    }

    /// The quantity under a key. There is none if the key is absent from a record that exists: it may
    /// have a default.
    pub fn number(&self, key: &str) -> Result<Option<Number>, Box<Diagnostic>> {
        let keys = split_key(key);
        let trail = match Trail::follow(self.tables(), &keys) {
            Ok(trail) => trail,
            Err(fault) => {
                let is_single = format::SINGLE_TABLES.contains(&keys[0]);
                let is_in_a_record =
                    keys.len() > 2 && Trail::follow(self.tables(), &keys[..2]).is_ok();
                let can_be_added =
                    (is_single || is_in_a_record) && !enters_a_list(self.tables(), &keys);
                return if can_be_added { Ok(None) } else { Err(fault) };
            }
        };
        let key = trail.path.join(".");
        let Some(held) = held(&trail.path, trail.node) else {
            let mut inner = Vec::new();
            gather(&mut trail.path.clone(), trail.node, false, &mut inner);
            let inner = Vec::from_iter(inner.iter().take(6).map(|it| format!("`{}`", it.key)));
            let help = (!inner.is_empty()).then(|| format!("it holds {}", inner.join(", ")));
            let problem = format!("`{key}` is not a number or a range");
            return Err(Diagnostic::error(&problem, help.as_deref()).into());
        };
        Ok(Some(Number { key, held, is_inherited: !trail.via.is_empty() }))
    }

    /// The name of the file that a key is written in, or else the nearest key above it.
    pub fn file_of(&self, key: &str) -> Option<&str> {
        let keys = split_key(key);
        let found = (1..=keys.len())
            .rev()
            .find_map(|depth| Trail::follow(self.tables(), &keys[..depth]).ok());
        self.0.file_name(found?.node.span)
    }

    /// Settings that change just what these name. One that is inside a list, or inside what `like`
    /// brought, becomes a setting of that whole value.
    pub fn exactly(&self, settings: &[Setting]) -> Vec<Setting> {
        let (mut wholes, mut plain) = (IndexMap::<String, Node>::new(), Vec::new());
        for setting in settings {
            if self.put_inside(setting, &mut wholes).is_none() {
                plain.push(setting.clone());
            }
        }
        let wholes =
            wholes.iter().map(|(key, node)| Setting::new(key, &format!("{:#}", Inline(node))));
        plain.into_iter().chain(wholes).collect()
    }

    fn put_inside(&self, setting: &Setting, wholes: &mut IndexMap<String, Node>) -> Option<()> {
        let keys = split_key(setting.key());
        // The last keys may be new.
        let (depth, trail) = (1..=keys.len())
            .rev()
            .find_map(|depth| Some((depth, Trail::follow(self.tables(), &keys[..depth]).ok()?)))?;
        let (outer, inner) = trail.path.split_at(trail.whole_at?);
        let whole =
            Trail::follow(self.tables(), &Vec::from_iter(outer.iter().map(String::as_str))).ok()?;
        let new_key = ["value"].iter().chain(&keys[depth..]).copied().collect::<Vec<_>>().join(".");
        let line = Setting::new(&new_key, setting.value()).to_toml();
        let new = parse("", line.as_bytes(), &mut Report::default())?.take("value")?.node;
        let old =
            wholes.entry(outer.join(".")).or_insert_with(|| whole.node.clone()).at_mut(inner)?;
        super::merge::overlay(old, new);
        Some(())
    }
}

/// Whether a key goes on into a list, which may be one that its record has by `like`.
pub(super) fn enters_a_list(tables: &Node, keys: &[&str]) -> bool {
    let has_list = |node: &Node, keys: &[&str]| {
        let above = keys.split_last().map_or(keys, |(_, above)| above);
        let mut nodes = above.iter().scan(node, |node, key| node.get(key).inspect(|it| *node = it));
        nodes.any(|it| matches!(it.value, Value::List(_)))
    };
    let [table, id, inner @ ..] = keys else { return false };
    let record = |id: &str| tables.get(table)?.get(id);
    let lineage = std::iter::successors(record(id), |it| record(it.get("like")?.text()?));
    let owner = lineage
        .take(crate::source::MAX_DEPTH)
        .find(|it| inner.first().is_some_and(|key| it.get(key).is_some()));
    has_list(tables, keys) || owner.is_some_and(|it| has_list(it, inner))
}

/// The same setting as one of a whole list, or why its key leads nowhere.
pub(super) fn of_whole_list(
    written: &Written,
    setting: &Setting,
) -> Result<Vec<Setting>, Box<Diagnostic>> {
    let keys = split_key(setting.key());
    let is_new_key_of_an_element = keys.len() > 1
        && Trail::follow(written.tables(), &keys[..keys.len() - 1])
            .is_ok_and(|it| it.node.entries().is_some());
    if !is_new_key_of_an_element {
        Trail::follow(written.tables(), &keys)?;
    }
    Ok(written.exactly(std::slice::from_ref(setting)))
}
