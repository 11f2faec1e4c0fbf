//! Small treatments of text that came from a user.

use std::borrow::Cow;

/// Whether a terminal would obey this character instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || reorders_text
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let shown = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    Cow::Owned(text.chars().map(shown).collect())
}

/// The candidate that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(typed, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once.
fn nearest_of<'a>(typed: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 80;
    if typed.len() > LONGEST_WORD {
        return None;
    }
    let normal = |word: &str| word.to_lowercase().replace('_', "-");
    let typed = normal(typed);
    let tolerance = typed.chars().count().div_ceil(3).clamp(1, 3);
    // A key with its unit left off, such as `chance` for `chance_percent`, is as near as can pass.
    let lacks_unit = |word: &str| word.split_once('_').is_some_and(|(stem, _)| stem == typed);
    candidates
        .filter(|word| word.len().abs_diff(typed.len()) <= tolerance || lacks_unit(word))
        .map(|word| {
            (
                if lacks_unit(word) {
                    tolerance
                } else {
                    strsim::osa_distance(&typed, &normal(word))
                },
                word,
            )
        })
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        small @ 0..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}
