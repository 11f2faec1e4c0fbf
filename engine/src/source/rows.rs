//! Text that is a drawing, and where each part of it is in its file.

use super::cursor::At;
use super::files::{Files, Span};

/// More than any drawing may have, and few enough to list.
const MOST_ROWS: usize = 100_000;

/// The rows of a drawing, less the blank lines around it and the margins that editors add.
pub fn rows_of<'a>(map: &'a str, keeps_spaces: bool) -> Vec<&'a str> {
    let trim = |row: &'a str| if keeps_spaces { row.trim_matches('\t') } else { row.trim() };
    let mut rows: Vec<&str> =
        map.split('\n').map(trim).skip_while(|row| row.is_empty()).take(MOST_ROWS).collect();
    while rows.last().is_some_and(|row| row.is_empty()) {
        rows.pop();
    }
    rows
}

pub(crate) struct Rows<'a> {
    map: &'a str,
    pub rows: Vec<&'a str>,
    /// Where the text starts in its file, if it is written there without escapes.
    origin: Option<usize>,
    whole: Span,
}

impl<'a> Rows<'a> {
    /// `map` is the text at `at`.
    pub fn new(files: &Files, at: &At<'_>, map: &'a str, keeps_spaces: bool) -> Self {
        let (offset, rows) =
            (files.text(at.span()).and_then(|raw| raw.find(map)), rows_of(map, keeps_spaces));
        Self { map, rows, origin: offset.map(|offset| at.span().start + offset), whole: at.span() }
    }

    /// Where a part of the map is in its file.
    pub fn span_of(&self, part: &str) -> Span {
        let offset = part.as_ptr().addr() - self.map.as_ptr().addr();
        self.origin.map_or(self.whole, |origin| Span {
            start: origin + offset,
            end: origin + offset + part.len(),
        })
    }

    /// Where the character at a column and a row is in its file.
    pub fn span_at(&self, x: usize, y: usize) -> Span {
        let glyph = self.rows.get(y).and_then(|row| row.split_inclusive(|_| true).nth(x));
        glyph.map_or(self.whole, |glyph| self.span_of(glyph))
    }
}
