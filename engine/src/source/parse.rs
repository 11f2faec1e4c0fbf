//! From the bytes of a file to a tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::MAX_DEPTH;
use super::encoding::{Decoded, SAVE_AS_UTF_8, decode_text};
use super::files::Span;
use super::help::{Help, Mend};
use super::report::{Fault, Report};
use super::slips::{QUOTE_IT, likely_cause, unclosed};
use super::tree::{Entries, Entry, Node, Value};
use crate::sorting::Sort;

/// A larger file stops at its first error of syntax, as keeping millions would take gigabytes.
const MOST_BYTES_RECOVERED: usize = 1 << 20;

/// The file's root table, or nothing if it has a fault of encoding or syntax.
pub(crate) fn parse(name: &str, bytes: &[u8], report: &mut Report) -> Option<Node> {
    read(name, bytes, report).ok()
}

/// The same, but a fault of syntax costs only its line or its table, so that the faults of the
/// rest can be found in the same run. The report is told what went unread.
pub(crate) fn parse_what_is_sound(name: &str, bytes: &[u8], report: &mut Report) -> Node {
    let start = report.files.next_start();
    let faulty = match read(name, bytes, report) {
        Ok(root) => return root,
        Err(faulty) => faulty,
    };
    let text = report.files.whole(start);
    let offsets = faulty.iter().map(|span| span.start - start);
    // First without only the faulty lines, and then without their whole tables.
    let is_in_header = offsets.clone().any(|at| {
        text[..text.floor_char_boundary(at)]
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.trim_start().starts_with('['))
    });
    let mut tries = ["\n", "\n["]
        .into_iter()
        .skip(is_in_header.into())
        .filter(|_| !faulty.is_empty() && text.len() <= MOST_BYTES_RECOVERED);
    let recovered = tries.find_map(|divider| {
        let (sound, unread) = without_parts_at(&text, divider, offsets.clone());
        let mut reader = Reader { start, faults: Vec::new() };
        let root = reader
            .node(Spanned::new(0..0, DeValue::Table(DeTable::parse(&sound).ok()?.into_inner())), 0);
        reader.faults.is_empty().then_some((root, unread))
    });
    let (root, unread) =
        recovered.unwrap_or_else(|| (Node::of_entries(Entries::new()), String::clone(&text)));
    report.pass_over(&unread);
    root
}

/// The text with blanks for each part that holds one of these offsets, and those parts.
fn without_parts_at(
    text: &str,
    divider: &str,
    offsets: impl Iterator<Item = usize> + Clone,
) -> (String, String) {
    let starts = text.match_indices(divider).map(|(at, _)| at + 1);
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let (mut sound, mut unread) = (String::with_capacity(text.len()), String::new());
    for (start, end) in bounds.iter().zip(&bounds[1..]).map(|(&start, &end)| (start, end)) {
        if offsets.clone().any(|at| (start..end).contains(&at.min(text.len().saturating_sub(1)))) {
            unread.push_str(&text[start..end]);
            sound.extend(std::iter::repeat_n('\n', end - start));
        } else {
            sound.push_str(&text[start..end]);
        }
    }
    (sound, unread)
}

/// The root table, or else where the faults of syntax are.
fn read(name: &str, bytes: &[u8], report: &mut Report) -> Result<Node, Vec<Span>> {
    let start = add_text(name, decode_text(bytes), report).ok_or_else(Vec::new)?;
    parse_part(&report.files.whole(start), start, report)
}

/// Adds a file to the report's, and gives its offset unless it is not text.
pub(crate) fn add_text(name: &str, decoded: Decoded, report: &mut Report) -> Option<usize> {
    let start = report.files.add(name, decoded.text);
    let Some((at, cause)) = decoded.flaw else { return Some(start) };
    let fault = Fault::new(Span { start: start + at, end: start + at }, cause);
    report.add(fault.help(SAVE_AS_UTF_8).certain());
    None
}

/// Parses text that stands at an offset of the report's files.
pub(super) fn parse_part(text: &str, start: usize, report: &mut Report) -> Result<Node, Vec<Span>> {
    let mut reader = Reader { start, faults: Vec::new() };
    let (table, errors) = match text.len() {
        ..=MOST_BYTES_RECOVERED => DeTable::parse_recoverable(text),
        _ => match DeTable::parse(text) {
            Ok(table) => (table, Vec::new()),
            Err(error) => (Spanned::new(0..0, DeTable::new()), vec![error]),
        },
    };
    let root = reader.node(Spanned::new(0..0, DeValue::Table(table.into_inner())), 0);
    reader.add_syntax_errors(text, &errors);
    let faulty: Vec<Span> = reader.faults.iter().map(Fault::span).collect();
    reader.faults.into_iter().for_each(|fault| report.add(fault.certain()));
    if faulty.is_empty() { Ok(root) } else { Err(faulty) }
}

/// The parts of a dotted key, which may be quoted as in a file.
pub(crate) fn split_key(dotted: &str) -> Vec<&str> {
    let mut keys = Vec::new();
    for part in dotted.split('.').map(str::trim) {
        // `list[0]` is `list.0`.
        let (key, indices) = part
            .split_once('[')
            .filter(|(key, _)| !key.is_empty() && part.ends_with(']'))
            .unwrap_or((part, ""));
        keys.push(key.trim_matches(['"', '\'']));
        keys.extend(indices.split(['[', ']']).filter(|index| !index.is_empty()));
    }
    keys
}

struct Reader {
    start: usize,
    faults: Vec<Fault>,
}

impl Reader {
    fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span { start: self.start + range.start, end: self.start + range.end }
    }

    fn node(&mut self, spanned: Spanned<DeValue<'_>>, depth: usize) -> Node {
        let span = self.span(spanned.span());
        let mut refuse = |problem: String| {
            self.faults.push(Fault::new(span, problem));
            Value::Bool(false)
        };
        let value = match spanned.into_inner() {
            nested if depth > MAX_DEPTH => {
                dismantle(nested);
                refuse(format!("tables and lists nest deeper than the limit of {MAX_DEPTH}"))
            }
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Boolean(flag) => Value::Bool(flag),
            DeValue::Datetime(date) => Value::Date(date.to_string()),
            DeValue::Float(float) => Value::Float(float.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(integer) => {
                match i64::from_str_radix(integer.as_str(), integer.radix()) {
                    Ok(integer) => Value::Integer(integer),
                    Err(_) => refuse(
                        "this is not a whole number within the limit of TOML, 64 bits".to_owned(),
                    ),
                }
            }
            DeValue::Array(list) => {
                Value::List(list.into_iter().map(|item| self.node(item, depth + 1)).collect())
            }
            DeValue::Table(table) => {
                let mut entries = Entries::with_capacity(table.len());
                for (key, value) in table {
                    let entry = Entry::new(self.span(key.span()), self.node(value, depth + 1));
                    entries.insert(key.into_inner().into_owned(), entry);
                }
                Value::Table(Box::new(entries))
            }
        };
        Node { span, value }
    }

    /// Keeps the first error of each line: the parser's later ones only echo it.
    fn add_syntax_errors(&mut self, text: &str, errors: &[toml::de::Error]) {
        const MOST_LINES: usize = 20;
        let mut errors: Vec<_> =
            errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
        errors.order_by(|(range, _)| range.start);
        if !errors.is_empty() {
            self.faults.clear();
        }
        // The parser blames what follows a bracket that is left open, and never the bracket.
        let open = errors.first().and_then(|_| unclosed(text));
        if let Some(open) = &open {
            let line_start = text[..open.start].rfind('\n').map_or(0, |at| at + 1);
            let is_first = errors.iter().all(|(range, message)| {
                !message.contains("recurs") && !(line_start..open.start).contains(&range.start)
            });
            let line = text[line_start..].lines().next().unwrap_or_default();
            if is_first {
                errors.retain(|(range, _)| range.start < line_start);
                let opener = &text[open.clone()];
                let closer = opener.replace('{', "}").replace('[', "]");
                let help = likely_cause(line, "")
                    .map_or(format!("add the `{closer}` that ends it"), str::to_owned);
                self.faults.push(
                    Fault::new(
                        self.span(open.clone()),
                        format!("this is not valid TOML: this `{opener}` is never closed"),
                    )
                    .help(help),
                );
            }
        }
        let mut next_line = 0;
        for (range, message) in errors {
            if range.start < next_line || self.faults.len() >= MOST_LINES {
                continue;
            }
            let (before, after) = text.split_at(text.floor_char_boundary(range.start));
            let line_start = before.rfind('\n').map_or(0, |at| at + 1);
            let line_end = before.len() + after.find('\n').unwrap_or(after.len());
            next_line = line_end + 1;
            let fault = match message {
                too_deep if too_deep.contains("recurs") => Fault::new(
                    self.span(range),
                    format!("tables and lists nest deeper than the limit of {MAX_DEPTH}"),
                ),
                _ => Fault::new(self.span(range), format!("this is not valid TOML: {message}")),
            };
            self.faults.push(match likely_cause(&text[line_start..line_end], message) {
                Some(cause @ QUOTE_IT) => fault.help(Help::new(cause, Mend::Wrap("\"", "\""))),
                Some(cause) => fault.help(cause),
                None => fault,
            });
        }
    }
}

/// Drops a value one level at a time, since dropping thousands of levels overflows the stack.
fn dismantle(value: DeValue<'_>) {
    let mut pile = vec![value];
    while let Some(value) = pile.pop() {
        match value {
            DeValue::Array(list) => pile.extend(list.into_iter().map(Spanned::into_inner)),
            DeValue::Table(table) => {
                pile.extend(table.into_iter().map(|(_, value)| value.into_inner()))
            }
            _ => {}
        }
    }
}
