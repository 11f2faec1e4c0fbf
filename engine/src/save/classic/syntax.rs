//! Sorts the lines of a classic save into its sections, and reads numbers, whatever the dialect.

use crate::source::{Diagnostic, Diagnostics};

/// A line of the file, less its padding.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    file: &'a str,
    pub number: usize,
    whole: &'a str,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// A fault in `part`, which is a slice of this line.
    pub fn fault_in(&self, part: &str, problem: &str) -> Diagnostics {
        let start = part.as_ptr().addr() - self.whole.as_ptr().addr();
        Diagnostic::error(problem, None)
            .at(self.file, self.number, self.whole, start..start + part.len())
            .into()
    }

    pub fn fault(&self, problem: &str) -> Diagnostics {
        self.fault_in(self.text, problem)
    }

    pub fn is_not_data(&self, expected: &str) -> Diagnostics {
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| self.text.starts_with(marker)) {
            return self.fault("this line is not data: it is a marker left by a merge conflict");
        }
        self.fault(&format!("this line is not data: {expected} should be here"))
    }

    /// The numbers between its separators, if that is all that it holds and their count is right.
    pub fn numbers(
        &self,
        separator: char,
        count: std::ops::RangeInclusive<usize>,
        expected: &str,
    ) -> Result<Vec<i64>, Diagnostics> {
        if self.text.matches('{').count() > self.text.matches('}').count() {
            return Err(self.fault(
                "this line is not data: a brace is not closed, so the file may be cut off",
            ));
        }
        let numbers: Option<Vec<i64>> =
            self.text.split(separator).take(count.end() + 1).map(number).collect();
        numbers
            .filter(|numbers| count.contains(&numbers.len()))
            .ok_or_else(|| self.is_not_data(expected))
    }
}

/// A number, in braces or not. Decimals are dropped, and one too large to hold is as large as can be.
pub(super) fn number(field: &str) -> Option<i64> {
    let digits = field.trim_matches(|c: char| c == '{' || c == '}' || c.is_whitespace());
    digits.parse().ok().or_else(|| {
        let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, "0"));
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_number =
            is_digits(whole.strip_prefix(['-', '+']).unwrap_or(whole)) && is_digits(fraction);
        is_number.then(|| {
            whole.parse().unwrap_or(if whole.starts_with('-') { i64::MIN } else { i64::MAX })
        })
    })
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Title {
    Map,
    Zone(i64),
    Player,
    Inventory,
    Storage,
    Unknown(String),
}

pub(super) struct Section<'a> {
    pub title: Title,
    pub header: Line<'a>,
    pub lines: Vec<Line<'a>>,
}

/// A header has words, between any number of `=` or `-`. A known one needs none.
fn title(text: &str) -> Option<Title> {
    let is_rule = |c: char| c == '=' || c == '-' || c.is_whitespace();
    let name = text.trim_matches(is_rule);
    if !name.starts_with(char::is_alphabetic) || name.len() > 200 {
        return None;
    }
    let key: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    match (key.as_str(), key.strip_prefix("zone").and_then(|digits| digits.parse().ok())) {
        (_, Some(number)) => Some(Title::Zone(number)),
        ("map", _) => Some(Title::Map),
        ("player", _) => Some(Title::Player),
        ("inventory", _) => Some(Title::Inventory),
        ("storage", _) => Some(Title::Storage),
        _ => text.starts_with(['=', '-']).then(|| Title::Unknown(name.to_owned())),
    }
}

/// Whether the first bytes of a file are those of a classic save, sound or not.
pub fn begins(first_bytes: &[u8]) -> bool {
    let text = crate::source::decode_text(first_bytes).text;
    text.lines().find(|line| !line.trim().is_empty()).and_then(|line| title(line.trim())).is_some()
}

/// The sections in order, and the last line.
pub(super) fn sections<'a>(
    file: &'a str,
    text: &'a str,
) -> Result<(Vec<Section<'a>>, Line<'a>), Diagnostics> {
    /// No save needs more, and each takes time to look up.
    const MOST_SECTIONS: usize = 10_000;
    let mut sections: Vec<Section<'a>> = Vec::new();
    let mut last = Line { file, number: 1, whole: &text[..0], text: &text[..0] };
    for (number, whole) in (1..).zip(text.lines()) {
        let line = Line {
            file,
            number,
            whole,
            text: whole.trim_matches(|c: char| c.is_whitespace() || c == '\0' || c == '\u{1a}'),
        };
        if line.text.is_empty() {
            continue;
        }
        last = line;
        let is_skipping =
            sections.last().is_some_and(|section| matches!(section.title, Title::Unknown(_)));
        let title = title(line.text);
        let is_repeat = title
            .as_ref()
            .is_some_and(|title| sections.iter().any(|section| section.title == *title));
        match (title, sections.last_mut()) {
            // An unknown section may have zones of its own, say for respawn times.
            (title, _) if is_skipping && (title.is_none() || is_repeat) => {}
            (Some(title), _) if is_repeat && !matches!(title, Title::Unknown(_)) => {
                return Err(line.fault("this section is in the file twice"));
            }
            (Some(title), _) => sections.push(Section { title, header: line, lines: Vec::new() }),
            (None, Some(section)) if section.title != Title::Map => section.lines.push(line),
            (None, _) => return Err(line.is_not_data("a header such as `-- ZONE 1 --`")),
        }
        if sections.len() > MOST_SECTIONS {
            return Err(line.fault("the file has more than the limit of 10,000 sections"));
        }
    }
    Ok((sections, last))
}
