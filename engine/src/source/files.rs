//! The files that were read, laid end to end so that one offset names a file and a place in it.

use std::sync::{Arc, OnceLock};

use super::diagnostic::{Excerpt, Fix};
use super::help::Mend;

/// A stretch of text in the [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Debug)]
struct File {
    name: String,
    text: Arc<String>,
    start: usize,
    line_starts: OnceLock<Vec<usize>>,
}

impl File {
    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Files(Vec<Arc<File>>);

impl Files {
    /// The offset that the next file added will start at. Offset 0 is left to mean "nowhere".
    pub fn next_start(&self) -> usize {
        self.0.last().map_or(0, |last| last.start + last.text.len()) + 1
    }

    /// Gives the offset that it starts at.
    pub fn add(&mut self, name: &str, text: String) -> usize {
        let start = self.next_start();
        self.0.push(Arc::new(File {
            name: name.to_owned(),
            start,
            text: Arc::new(text),
            line_starts: OnceLock::new(),
        }));
        start
    }

    fn file(&self, span: Span) -> Option<&File> {
        let after = self.0.partition_point(|file| file.start <= span.start);
        self.0.get(after.checked_sub(1)?).map(Arc::as_ref)
    }

    pub fn name(&self, span: Span) -> Option<&str> {
        Some(&self.file(span)?.name)
    }

    /// The whole text of the file that starts at an offset.
    pub fn whole(&self, start: usize) -> Arc<String> {
        self.file(Span { start, end: start }).map(|file| file.text.clone()).unwrap_or_default()
    }

    pub fn are_in_one_file(&self, one: Span, other: Span) -> bool {
        self.file(one).map(|file| file.start) == self.file(other).map(|file| file.start)
    }

    /// The text as it was written.
    pub fn text(&self, span: Span) -> Option<&str> {
        let file = self.file(span)?;
        file.text.get(span.start - file.start..span.end.checked_sub(file.start)?)
    }

    /// The line is from 1.
    pub fn file_and_line(&self, span: Span) -> Option<(&str, usize)> {
        let file = self.file(span)?;
        Some((
            &file.name,
            file.line_starts().partition_point(|&first| first <= span.start - file.start),
        ))
    }

    pub fn excerpt(&self, span: Span) -> Option<Excerpt> {
        let file = self.file(span)?;
        let line_starts = file.line_starts();
        let start = file.text.floor_char_boundary(span.start - file.start);
        let line = line_starts.partition_point(|&first| first <= start);
        let line_start = line_starts[line - 1];
        let line_end = line_starts.get(line).map_or(file.text.len(), |next| next - 1);
        let end = file.text.floor_char_boundary(span.end.saturating_sub(file.start));
        let marked = start - line_start..end.clamp(start, line_end) - line_start;
        let mut excerpt = Excerpt::new(&file.name, line, &file.text[line_start..line_end], marked);
        if end > line_end {
            excerpt.end_line = line_starts.partition_point(|&first| first <= end);
            excerpt.end_column =
                file.text[line_starts[excerpt.end_line - 1]..end].chars().count() + 1;
        }
        Some(excerpt)
    }

    /// What a mend makes of the text at `span`, if it applies there.
    pub(super) fn fix(&self, span: Span, mend: &Mend) -> Option<Fix> {
        let (file, marked) = (self.file(span)?, self.text(span)?);
        let (bytes, text) = mend.edit(marked, file.text.get(span.end - file.start..)?)?;
        let place =
            self.excerpt(Span { start: span.start + bytes.start, end: span.start + bytes.end })?;
        (text != marked[bytes]).then_some(Fix { place, text })
    }
}
