//! `[adjust]`: scales the numbers of many records at once.

use indexmap::IndexSet;

use crate::pack::format::{self, SINGLE_TABLES, is_template};
use crate::source::{
    At, Entry, Fault, Keys, MAX_AMOUNT, Node, Report, Span, Value, choices, decode, grouped,
    split_key,
};

/// How many times all adjustments together may look at a record or a value.
const MAX_VISITS: usize = 5_000_000;
/// These stay as they are when a table that holds them is scaled: they are not amounts.
const NOT_AMOUNTS: &[&str] = &["chance_percent", "tier"];

/// Carries out each adjustment in turn, and takes the table out.
pub(super) fn apply(tables: &mut Node, report: &mut Report) {
    let Some(adjustments) = tables.take("adjust") else { return };
    let holder = Node::of_entries([("adjust".to_owned(), adjustments)].into());
    let (root, mut visits) = (At::root(&holder), 0);
    let all = root.key("adjust");
    if all.node.and_then(Node::entries).is_none() {
        report.add(
            all.key_fault("must be a table").help("write `[adjust.some-id]`, in single brackets"),
        );
    }
    for (_, at) in all.entries() {
        if let Some(written) = decode(&at, Keys::Also(&["name", "description", "tags"]), report) {
            Adjuster { at: &at, written, report, visits: &mut visits }.apply(tables);
        }
        if visits > MAX_VISITS {
            let limit = grouped(MAX_VISITS as u64);
            return report.add(
                at.key_fault(format!("takes the pack past the limit of {limit} adjusted values")),
            );
        }
    }
}

struct Adjuster<'a> {
    at: &'a At<'a>,
    written: format::Adjust,
    report: &'a mut Report,
    visits: &'a mut usize,
}

impl Adjuster<'_> {
    fn apply(&mut self, tables: &mut Node) -> Option<()> {
        let (at, name) = (self.at, self.written.table.clone());
        let Some(known_keys) = format::keys_with_amounts(&name) else {
            let known =
                format::all_tables().filter(|table| format::keys_with_amounts(table).is_some());
            let fault =
                at.key("table").fault(format!("names `{name}`, which is no table with amounts"));
            return self.fail(fault.help(choices(&name, known)));
        };
        let mut records: Vec<&mut Node> = match tables.get_mut(&name) {
            Some(table) if SINGLE_TABLES.contains(&name.as_str()) => vec![table],
            table => table
                .and_then(Node::entries_mut)
                .into_iter()
                .flatten()
                .map(|(_, entry)| &mut entry.node)
                .collect(),
        };
        *self.visits += records.len();
        records.retain(|record| !is_template(record));
        self.keep_tagged(&mut records)?;
        for key in at.key("keys").elements() {
            let path = split_key(key.text()?);
            *self.visits += records.len();
            let scaling = Scaling {
                percent: self.written.percent.into(),
                by: at.key_span,
                has_formulas: path.iter().any(|key| format::holds_amounts(key)),
            };
            if *self.visits > MAX_VISITS {
                return None;
            } else if !known_keys.contains(&path[0])
                && !format::influence_keys(&name).contains(&path[0])
            {
                let fault = key.fault(format!("names `{}`, which is no key of `{name}`", path[0]));
                self.report.add(fault.help(choices(path[0], known_keys.iter().copied())));
            } else if 0
                == records
                    .iter_mut()
                    .map(|record| scaling.under(record, "", &path, self.visits).found)
                    .sum::<usize>()
            {
                let fault = key.fault(format!(
                    "names `{}`, and none of these records has a number there",
                    path.join(".")
                ));
                let inner: IndexSet<&str> = records
                    .iter()
                    .filter_map(|record| record.get(path[0]))
                    .flat_map(inner_keys)
                    .collect();
                self.report.add(match path[..] {
                    [_, _] if !inner.is_empty() => {
                        let keys: Vec<String> =
                            inner.iter().map(|key| format!("{}.{key}", path[0])).collect();
                        fault.help(choices(&path.join("."), keys.iter().map(String::as_str)))
                    }
                    _ => fault
                        .help("only a number that is written is scaled, and not a default")
                        .warning(),
                });
            }
        }
        Some(())
    }

    fn keep_tagged(&mut self, records: &mut Vec<&mut Node>) -> Option<()> {
        let Some(tag) = self.written.tag.clone() else { return Some(()) };
        if !records.iter().any(|record| tags(record).any(|other| other == tag)) {
            let known: IndexSet<&str> = records.iter().flat_map(|record| tags(record)).collect();
            let problem = format!(
                "names `{tag}`, which no record of `{}` has among its `tags`",
                self.written.table
            );
            let help = self.report.choices(&tag, known.iter().copied());
            return self.fail(self.at.key("tag").fault(problem).help(help));
        }
        records.retain(|record| tags(record).any(|other| other == tag));
        Some(())
    }

    fn fail(&mut self, fault: Fault) -> Option<()> {
        self.report.add(fault);
        None
    }
}

/// The keys of a table, or of the tables in a list.
fn inner_keys(node: &Node) -> impl Iterator<Item = &str> {
    let tables =
        if let Value::List(nodes) = &node.value { nodes } else { std::slice::from_ref(node) };
    tables.iter().filter_map(Node::entries).flat_map(|entries| entries.keys().map(String::as_str))
}

fn tags(record: &Node) -> impl Iterator<Item = &str> {
    let list = match record.get("tags").map(|tags| &tags.value) {
        Some(Value::List(tags)) => tags.as_slice(),
        _ => &[],
    };
    list.iter().filter_map(Node::text)
}

#[derive(Clone, Copy)]
struct Scaling {
    percent: i64,
    /// The adjustment's id.
    by: Span,
    /// Whether any text here is a formula.
    has_formulas: bool,
}

/// How many numbers were looked at, and how many of them changed.
#[derive(Clone, Copy, Default)]
struct Scaled {
    found: usize,
    changed: usize,
}

impl std::iter::Sum for Scaled {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, more| Self {
            found: sum.found + more.found,
            changed: sum.changed + more.changed,
        })
    }
}

impl Scaling {
    /// Scales every number under a dotted key of the value whose own key is `parent`.
    fn under(self, node: &mut Node, parent: &str, path: &[&str], visits: &mut usize) -> Scaled {
        match (&mut node.value, path) {
            (Value::List(nodes), _) => {
                nodes.iter_mut().map(|node| self.under(node, parent, path, visits)).sum()
            }
            (Value::Table(entries), [key, rest @ ..]) => {
                entries.get_mut(*key).map_or_else(Scaled::default, |entry| match rest {
                    [] => self.entry([parent, key], entry, visits),
                    _ => self.under(&mut entry.node, key, rest, visits),
                })
            }
            _ => Scaled::default(),
        }
    }

    fn entry(self, keys: [&str; 2], entry: &mut Entry, visits: &mut usize) -> Scaled {
        let scaling =
            Self { has_formulas: self.has_formulas || format::holds_amounts(keys[1]), ..self };
        let scaled = scaling.all(&mut entry.node, keys, visits);
        // The keys of a table are marked one by one.
        let is_changed = scaled.changed > 0 && entry.node.entries().is_none();
        entry.via.extend(is_changed.then_some(("adjust", self.by)));
        scaled
    }

    fn all(self, node: &mut Node, keys @ [parent, key]: [&str; 2], visits: &mut usize) -> Scaled {
        *visits += 1;
        match &mut node.value {
            Value::Integer(number) => {
                let most = if format::stops_at_100(parent, key) { 100 } else { MAX_AMOUNT.into() };
                let before = *number;
                // One that is out of bounds is left for the compiler to report.
                if (-most..=most).contains(&before) && before != 0 {
                    let size = (before.abs() * self.percent + 50) / 100;
                    *number = before.signum() * size.clamp(1, most);
                }
                Scaled { found: 1, changed: usize::from(*number != before) }
            }
            Value::List(nodes) => nodes.iter_mut().map(|node| self.all(node, keys, visits)).sum(),
            Value::Table(entries) => entries
                .iter_mut()
                .filter(|(inner, _)| !NOT_AMOUNTS.contains(&inner.as_str()))
                .map(|(inner, entry)| self.entry([key, inner], entry, visits))
                .sum(),
            Value::Text(formula) if self.has_formulas => {
                *visits += formula.len() / 16;
                *formula = format!("scale({formula}, {})", self.percent);
                Scaled { found: 1, changed: 1 }
            }
            Value::Bool(_) | Value::Float(_) | Value::Text(_) | Value::Date(_) => Scaled::default(),
        }
    }
}
