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

const MEANINGS: [(&str, &str); 26] = [
    ("self", "The one who acts: a monster in its own rules, and otherwise the player."),
    ("foe", "The other party. With none, all of its numbers are 0."),
    ("player", "The player, whoever acts."),
    ("day", "The day of the calendar, from 1."),
    ("hour", "From 0 to 23. Dawn is at 6 and dusk at 18."),
    ("turn", "The turns so far."),
    ("depth", "The `depth` of the player's zone, or of its floor."),
    ("round", "The round of the fight scene, from 1. It is 0 outside one."),
    ("dealt", "What the last `damage` or blow took."),
    ("and", "1 if both sides are other than 0."),
    ("or", "1 if either side is other than 0."),
    ("not", "1 if what follows is 0."),
    ("min", "The least of its values."),
    ("max", "The greatest of its values."),
    ("abs", "A value without its sign."),
    ("clamp", "A value, kept from `low` to `high`."),
    ("if", "One of two values, by a test."),
    ("roll", "A number drawn from `low` to `high`, both included."),
    ("scale", "A value at a percentage, rounded half up."),
    ("hp", "Their hit points."),
    ("max_hp", "The most hit points that they can have."),
    ("level", "Their level."),
    ("x", "Their column, from 0."),
    ("y", "Their row, from 0."),
    ("has", "1 if they bear a status."),
    ("carries", "How many of an item are in the bag."),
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

    /// How one of those is written, and what it means.
    pub fn explain(self, word: &str) -> Option<(&'static str, &'static str)> {
        let (_, usage) = self.words().into_iter().find(|it| it.0 == word)?;
        Some((usage, MEANINGS.iter().find(|it| it.0 == word)?.1))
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
