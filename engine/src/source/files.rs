//! The files that were read, laid end to end so that one offset names a file and a place in it.

use std::sync::{Arc, OnceLock};

use super::diagnostic::Excerpt;

/// A stretch of text in the [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Debug)]
struct File {
    name: String,
    text: String,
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
            text,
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
        Some(Excerpt::new(&file.name, line, &file.text[line_start..line_end], marked))
    }
}

/// Bytes that are not text, with the text that came before them.
pub(crate) struct NotText {
    pub readable: String,
    pub cause: &'static str,
}

/// The text of a file however an editor saved it: without a byte order mark, and with `\n` for
/// every line end, which `toml` would otherwise keep as `\r\n` inside a drawn map.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String, NotText> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| NotText {
            readable: String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned(),
            cause: "this file is not UTF-8; it may be in Latin-1 or Windows-1252",
        }),
    }?;
    let unmarked = text.trim_start_matches('\u{feff}');
    if unmarked.len() == text.len() && !text.contains('\r') {
        return Ok(text);
    }
    Ok(unmarked.replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, NotText> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units = pairs.iter().map(|&pair| unit(pair));
    let readable: String = char::decode_utf16(units).map_while(Result::ok).collect();
    if odd_byte.is_empty() && readable.encode_utf16().count() == pairs.len() {
        Ok(readable)
    } else {
        Err(NotText { readable, cause: "this file is UTF-16, and damaged" })
    }
}

/// The text of a file however it was saved, with U+FFFD for what cannot be read.
pub fn lossy_text(bytes: &[u8]) -> String {
    decode_text(bytes)
        .or_else(|_| decode_text(String::from_utf8_lossy(bytes).as_bytes()))
        .unwrap_or_default()
}
