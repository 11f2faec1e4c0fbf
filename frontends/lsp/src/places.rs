//! The protocol's names for files, and for places in them. It counts columns in UTF-16.

use std::ops::Range;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

/// The same for any two ways to name a file's folder. The file need not exist.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let whole = uri.strip_prefix("file:")?;
    let path = percent_decode_str(
        whole.strip_prefix("//localhost").or(whole.strip_prefix("//")).unwrap_or(whole),
    )
    .decode_utf8()
    .ok()?;
    let path = Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path });
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

pub fn uri_of(path: &Path) -> String {
    let path =
        path.to_string_lossy().trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

/// A text, and where each of its lines starts.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    /// An editor shows no byte order mark.
    pub fn of(text: &'a str) -> Self {
        let first = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let ends =
            text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self { text, starts: [first].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    /// The byte so far along a line, or else its end.
    fn along(&self, line: usize, mut far: usize, width: fn(char) -> usize) -> usize {
        let Some(&start) = self.starts.get(line) else { return self.text.len() };
        let is_there = |c: char| {
            let left = far.checked_sub(width(c));
            far = left.unwrap_or(0);
            left.is_none() || c == '\n' || c == '\r'
        };
        self.text[start..].find(is_there).map_or(self.text.len(), |it| start + it)
    }

    pub fn offset(&self, position: &Value) -> Option<usize> {
        let part = |key: &str| usize::try_from(position[key].as_u64()?).ok();
        Some(self.along(part("line")?, part("character")?, char::len_utf16))
    }

    /// That of a fault's line and column.
    pub fn offset_of(&self, line: usize, column: usize) -> usize {
        self.along(line.saturating_sub(1), column.saturating_sub(1), |_| 1)
    }

    pub fn line_at(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start <= at).saturating_sub(1)
    }

    pub fn range(&self, bytes: &Range<usize>) -> Value {
        let position = |at: usize| {
            let line = self.line_at(at);
            json!({ "line": line, "character": self.text[self.starts[line].min(at)..at].encode_utf16().count() })
        };
        json!({ "start": position(bytes.start), "end": position(bytes.end) })
    }

    /// The edits that make another text of it, a few lines at a time.
    pub fn edits_to(&self, other: &str) -> Vec<Value> {
        let [before, after] =
            [self.text, other].map(|it| it.strip_prefix('\u{feff}').unwrap_or(it));
        let patch = diffy::DiffOptions::new().set_context_len(0).create_patch(before, after);
        let edit = |hunk: &diffy::Hunk<'_, str>| {
            // A range with no line names the one before it.
            let old = hunk.old_range();
            let first = old.start() - usize::from(!old.is_empty());
            let added = hunk.lines().iter().filter_map(|line| match line {
                diffy::Line::Insert(text) | diffy::Line::Context(text) => Some(*text),
                diffy::Line::Delete(_) => None,
            });
            json!({ "range": self.range(&self.bytes(first..first + old.len())), "newText": String::from_iter(added) })
        };
        patch.hunks().iter().map(edit).collect()
    }

    fn bytes(&self, lines: Range<usize>) -> Range<usize> {
        self.along(lines.start, 0, |_| 1)..self.along(lines.end, 0, |_| 1)
    }
}
