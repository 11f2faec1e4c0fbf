//! Reads a file a part at a time, so that memory stays in proportion to it. A parsed value takes
//! some hundred times its text.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::cursor::At;
use super::files::Span;
use super::parse::parse_part;
use super::report::{Fault, Report};
use super::text::grouped;
use super::tokens::{TokenKind, count_values, statements, tokens};
use super::tree::{Node, Value};

/// The most values that are parsed at once.
const MOST_VALUES: usize = 2_000_000;
const BATCH_ELEMENTS: usize = 1000;

/// A file whose bulk is the records of one table, and some lists in each of those.
pub(crate) struct LongFile {
    text: Arc<String>,
    /// Its offset among the report's files.
    start: usize,
    table: &'static str,
    /// The text of each record that has a header of its own.
    records: IndexMap<String, Range<usize>>,
}

/// Some elements of a list.
pub(crate) enum Batch<'a> {
    Read(&'a [Node]),
    Unread(Range<usize>),
}

impl LongFile {
    /// The file that starts at an offset, and all of it but those records of `table`.
    pub fn open(start: usize, table: &'static str, report: &mut Report) -> Option<(Self, Node)> {
        let text = report.files.whole(start);
        let (mut records, mut last) = (IndexMap::<String, Range<usize>>::new(), None::<usize>);
        for header in statements(&text).filter(|statement| statement.is_header) {
            last.into_iter().for_each(|index| records[index].end = header.start);
            last = match &header.key[..] {
                [name, id] if name == table => {
                    let index = records.get_index_of(id).unwrap_or(records.len());
                    if index < records.len() && last != Some(index) {
                        let at = Span { start: start + header.start, end: start + header.start };
                        let fault = Fault::new(at, "is written in two places");
                        report.add(fault.of(format!("{table}.{id}")).help("put them together"));
                        return None;
                    }
                    records.entry(id.clone()).or_insert(header.start..0).end = text.len();
                    Some(index)
                }
                _ => None,
            };
        }
        let file = Self { text, start, table, records };
        let rest = file.parse(0..file.text.len(), file.records.values().cloned(), report)?;
        Some((file, rest))
    }

    /// The ids of the records that [`LongFile::open`] left out.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.records.keys().map(String::as_str)
    }

    /// A tree that holds only one of them. Its `lists` are left for [`LongFile::batches`].
    pub fn record(&self, id: &str, lists: &[&str], report: &mut Report) -> Option<Node> {
        let range = self.records.get(id)?.clone();
        let unread = statements(&self.text[range.clone()])
            .filter(
                |statement| matches!(&statement.key[..], [key] if lists.contains(&key.as_str())),
            )
            .filter_map(|statement| statement.list)
            .map(|list| range.start + list.start..range.start + list.end);
        self.parse(range.clone(), unread, report).filter(|tree| tree.get(self.table).is_some())
    }

    /// The parts that a list is read in, each through [`LongFile::elements`].
    pub fn batches<'a>(&self, list: &At<'a>, report: &mut Report) -> Option<Vec<Batch<'a>>> {
        let Some(node) = list.node else { return Some(Vec::new()) };
        match &node.value {
            Value::List(nodes) if nodes.is_empty() => {
                let inside = node.span.start + 1 - self.start..node.span.end - 1 - self.start;
                let shifted =
                    |part: Range<usize>| inside.start + part.start..inside.start + part.end;
                Some(cut(&self.text[inside.clone()]).map(shifted).map(Batch::Unread).collect())
            }
            Value::List(nodes) => Some(vec![Batch::Read(nodes)]),
            _ => {
                report.add(list.fault("must be a list"));
                None
            }
        }
    }

    pub fn elements<'a>(&self, batch: Batch<'a>, report: &mut Report) -> Option<Cow<'a, [Node]>> {
        const OPENING: &str = "x=[";
        let range = match batch {
            Batch::Read(nodes) => return Some(nodes.into()),
            Batch::Unread(range) => range,
        };
        let text = format!("{OPENING}{}]", &self.text[range.clone()]);
        let mut tree = within_limit(&text, self.start + range.start - OPENING.len(), report)?;
        if let Value::List(nodes) = tree.take("x")?.node.value { Some(nodes.into()) } else { None }
    }

    /// Parses a stretch, with blanks in place of some stretches inside it.
    fn parse(
        &self,
        range: Range<usize>,
        unread: impl Iterator<Item = Range<usize>>,
        report: &mut Report,
    ) -> Option<Node> {
        let mut text = String::with_capacity(range.len());
        for gap in unread {
            text.push_str(&self.text[range.start + text.len()..gap.start]);
            text.extend(std::iter::repeat_n(' ', gap.len()));
        }
        text.push_str(&self.text[range.start + text.len()..range.end]);
        within_limit(&text, self.start + range.start, report)
    }
}

fn within_limit(text: &str, start: usize, report: &mut Report) -> Option<Node> {
    if text.len() > MOST_VALUES && count_values(text) > MOST_VALUES {
        let limit = grouped(MOST_VALUES as u64);
        let problem = format!("the part from here on is past the limit of {limit} keys and values");
        report.add(Fault::new(Span { start, end: start }, problem));
        return None;
    }
    parse_part(text, start, report).ok()
}

/// Cuts what lies between a list's brackets after every so many elements.
fn cut(list: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut depth, mut commas, mut start) = (0_usize, 0, 0);
    tokens(list).filter_map(move |(kind, place)| {
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1)
            }
            TokenKind::Comma if depth == 0 => commas += 1,
            _ => {}
        }
        (kind == TokenKind::Eof || commas == BATCH_ELEMENTS).then(|| {
            commas = 0;
            std::mem::replace(&mut start, place.end)..place.end
        })
    })
}
