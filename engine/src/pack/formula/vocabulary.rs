//! The words of formulas: the engine's own, and where a text has those of a pack.

use std::ops::Range;

use super::syntax::{MAX_LENGTH, is_of_a_word, word_length};
use super::{Number, Reading, Who};

pub(in crate::pack) const PARTIES: [(&str, Who); 3] =
    [("self", Who::Own), ("foe", Who::Foe), ("player", Who::Player)];
pub(in crate::pack) const NUMBERS: [(&str, Number); 5] = [
    ("hp", Number::Hp),
    ("max_hp", Number::MaxHp),
    ("level", Number::Level),
    ("x", Number::Column),
    ("y", Number::Row),
];
/// A name of the pack's own comes before these.
pub(in crate::pack) const OF_THE_GAME: [(&str, Reading); 6] = [
    ("day", Reading::Day),
    ("hour", Reading::Hour),
    ("turn", Reading::Turn),
    ("depth", Reading::Depth),
    ("round", Reading::Round),
    ("dealt", Reading::Dealt),
];
pub(in crate::pack) const FUNCTIONS: [(&str, &str); 7] = [
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(x)"),
    ("clamp", "clamp(x, low, high)"),
    ("if", "if(test, then, else)"),
    ("roll", "roll(low, high)"),
    ("scale", "scale(x, percent)"),
];

/// What a word of a formula names, going by what stands before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Term {
    /// One of `[formulas]`, or a word of the engine's.
    Value,
    /// A fighter's number, after `self.` or the like.
    Number,
    /// A status, in `has(...)`.
    Status,
    /// An item, in `carries(...)`.
    Item,
}

impl Term {
    /// That of a word which follows this text.
    pub fn after(before: &str) -> Self {
        match before.trim_end_matches([' ', '"', '\'', '\\']) {
            _ if before.ends_with('.') => Self::Number,
            call if call.ends_with("has(") => Self::Status,
            call if call.ends_with("carries(") => Self::Item,
            _ => Self::Value,
        }
    }

    /// The engine's own words of this sort, each with how it is written.
    pub fn words(self) -> Vec<(&'static str, &'static str)> {
        let plain = |word| (word, word);
        match self {
            Self::Value => {
                let words = PARTIES.map(|it| it.0).into_iter().chain(OF_THE_GAME.map(|it| it.0));
                words.chain(["and", "or", "not"]).map(plain).chain(FUNCTIONS).collect()
            }
            Self::Number => {
                let calls = [("has", "has(status)"), ("carries", "carries(item)")];
                NUMBERS.map(|it| plain(it.0)).into_iter().chain(calls).collect()
            }
            Self::Status | Self::Item => Vec::new(),
        }
    }

    /// Each word of a formula that may be an id, whatever faults it has. `is_id` says which words are those of numbers and formulas.
    pub fn all_in(text: &str, is_id: &dyn Fn(&str) -> bool) -> Vec<(Range<usize>, Self)> {
        let (text, mut terms, mut next) =
            (&text[..text.floor_char_boundary(8 * MAX_LENGTH)], Vec::new(), 0);
        while let Some(start) = text[next..].find(is_of_a_word).map(|it| next + it) {
            let (term, rest) = (Self::after(&text[..start]), &text[start..]);
            let length = match term {
                Self::Status | Self::Item => {
                    rest.find(|c: char| c.is_whitespace() || ")\"'\\".contains(c))
                }
                Self::Value | Self::Number => word_length(rest, is_id),
            };
            next = start + length.unwrap_or(rest.len());
            terms.extend((!text[next..].starts_with(['.', '('])).then_some((start..next, term)));
        }
        terms
    }
}
