//! `like`: a record takes the keys that it lacks from another of its table.

use std::collections::HashSet;

use super::ways;
use crate::pack::format::{OWN_KEYS, RECORD_TABLES};
use crate::source::{Entries, Fault, MAX_DEPTH, Node, Report, Span, grouped};

/// Stops a small file from growing into gigabytes through `like`.
const MAX_INHERITED_VALUES: usize = 2_000_000;

/// Resolves every `like`. Returns the records, by the span of their key, whose parent could not be
/// had: that they lack keys is then no news.
pub(super) fn resolve(tables: &mut Node, report: &mut Report) -> Option<HashSet<Span>> {
    let mut resolver = Resolver { report, inherited: 0, unresolved: HashSet::new() };
    for table in RECORD_TABLES {
        if let Some(records) = tables.get_mut(table).and_then(Node::entries_mut) {
            resolver.resolve_table(table, records)?;
        }
    }
    Some(resolver.unresolved)
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Climbing,
    Resolved { depth: usize },
    Failed,
}

struct Resolver<'a> {
    report: &'a mut Report,
    inherited: usize,
    unresolved: HashSet<Span>,
}

impl Resolver<'_> {
    fn resolve_table(&mut self, table: &str, records: &mut Entries) -> Option<()> {
        let mut states = vec![State::Waiting; records.len()];
        for first in 0..records.len() {
            let (chain, mut parent) = self.climb(table, records, &mut states, first);
            for &child in chain.iter().rev() {
                states[child] = match parent.map(|parent| (parent, states[parent])) {
                    None if records[child].node.get("like").is_none() => {
                        State::Resolved { depth: 0 }
                    }
                    Some((parent, State::Resolved { depth })) if depth < MAX_DEPTH => {
                        self.inherit(table, records, parent, child)?;
                        State::Resolved { depth: depth + 1 }
                    }
                    Some((_, State::Resolved { .. })) => {
                        self.report.add(
                            fault(
                                table,
                                records,
                                child,
                                format!("makes a chain longer than the limit of {MAX_DEPTH}"),
                            )
                            .help("make it like a record further up the chain"),
                        );
                        State::Failed
                    }
                    _ => State::Failed,
                };
                if states[child] == State::Failed {
                    self.unresolved.insert(records[child].key_span);
                }
                parent = Some(child);
            }
        }
        Some(())
    }

    /// The unresolved records from `first` upwards, and the record above the last of them.
    fn climb(
        &mut self,
        table: &str,
        records: &Entries,
        states: &mut [State],
        first: usize,
    ) -> (Vec<usize>, Option<usize>) {
        let (mut chain, mut next) = (Vec::new(), Some(first));
        while let Some(index) = next.filter(|&index| states[index] == State::Waiting) {
            states[index] = State::Climbing;
            chain.push(index);
            next = self.parent(table, records, index);
        }
        if let Some(start) = next.filter(|&index| states[index] == State::Climbing) {
            let cycle =
                chain.iter().skip_while(|&&index| index != start).take(MAX_DEPTH).chain([&start]);
            let ids: Vec<String> = cycle.map(|&index| records.keys()[index].clone()).collect();
            self.report.add(
                fault(
                    table,
                    records,
                    start,
                    format!("goes round in a cycle: {}", ids.join(" -> ")),
                )
                .help("take `like` out of one of them"),
            );
        }
        (chain, next)
    }

    fn parent(&mut self, table: &str, records: &Entries, child: usize) -> Option<usize> {
        let Some(id) = records[child].node.get("like")?.text() else {
            self.report.add(fault(
                table,
                records,
                child,
                format!("must be the id of a record of `{table}`, in quotes"),
            ));
            return None;
        };
        let parent = records.get_index_of(id);
        if parent.is_none() && !self.report.is_full() {
            let fault =
                fault(table, records, child, format!("names `{id}`, which is not in `{table}`"));
            let fault = fault.help(self.report.choices(id, records.keys().map(String::as_str)));
            self.report.add(if self.report.may_be_unread(id) { fault } else { fault.certain() });
        }
        parent
    }

    fn inherit(
        &mut self,
        table: &str,
        records: &mut Entries,
        parent: usize,
        child: usize,
    ) -> Option<()> {
        let mut left = ways::replaced(table, &records[parent].node, &records[child].node);
        if table == "sprites" && records[child].node.get("sheet").is_some() {
            left.push("tile_size");
        }
        let is_lacking = |key: &str| {
            !OWN_KEYS.contains(&key)
                && !left.contains(&key)
                && records[child].node.get(key).is_none()
        };
        let lacking =
            records[parent].node.entries().into_iter().flatten().filter(|(key, _)| is_lacking(key));
        let mut passed: Vec<_> = lacking.map(|(key, entry)| (key.clone(), entry.clone())).collect();
        let like = records[child].node.get("like").map(|like| ("like", like.span));
        passed
            .iter_mut()
            .filter(|(_, entry)| entry.via.is_empty())
            .for_each(|(_, entry)| entry.via.extend(like));
        self.inherited += passed.iter().map(|(_, entry)| entry.node.weight()).sum::<usize>();
        if self.inherited > MAX_INHERITED_VALUES {
            let limit = grouped(MAX_INHERITED_VALUES as u64);
            self.report.add(fault(
                table,
                records,
                child,
                format!("takes the pack past the limit of {limit} inherited values"),
            ));
            return None;
        }
        records[child].node.entries_mut()?.extend(passed);
        Some(())
    }
}

fn fault(table: &str, records: &Entries, index: usize, problem: String) -> Fault {
    let span = records[index].node.get("like").map_or(records[index].key_span, |like| like.span);
    Fault::new(span, problem).of(format!("{table}.{}.like", records.keys()[index]))
}
