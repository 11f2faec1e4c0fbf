//! How to mend a fault: in words, and as edits that a program can make.

use std::fmt;
use std::ops::Range;

use super::print::Key;
use super::text::nearest;

/// Of a longer list of choices, none is likelier than the rest.
const MOST_OFFERED: usize = 8;
const MOST_LISTED: usize = 20;

/// An edit to the text that a fault points at.
#[derive(Clone, Debug)]
pub(crate) enum Mend {
    /// Puts the second word in the place of the first.
    Swap(String, String),
    /// Puts these before and after it.
    Wrap(&'static str, &'static str),
    Unquote,
}

impl Mend {
    /// The bytes of `marked` to replace, and with what. `after` is the rest of its file.
    pub(super) fn edit(&self, marked: &str, after: &str) -> Option<(Range<usize>, String)> {
        let whole = 0..marked.len();
        match self {
            Self::Wrap(start, end) => Some((whole, format!("{start}{marked}{end}"))),
            Self::Unquote => Some((whole, marked.trim_matches(['"', '\'']).trim().to_owned())),
            Self::Swap(old, new) if marked == old => {
                let next = after.trim_start_matches([' ', '\t']);
                let is_key = next.starts_with(['=', ']']) && !next.starts_with("==");
                Some((whole, if is_key { Key(new).to_string() } else { new.clone() }))
            }
            Self::Swap(old, new) => {
                let is_of_a_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
                let stands_alone = |&(at, _): &(usize, &str)| {
                    !marked[..at].ends_with(is_of_a_word)
                        && !marked[at + old.len()..].starts_with(is_of_a_word)
                };
                let (at, _) = marked.match_indices(old.as_str()).find(stands_alone)?;
                Some((at..at + old.len(), new.clone()))
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Help {
    pub text: String,
    /// Any one of them would do.
    pub mends: Vec<Mend>,
}

impl Help {
    pub fn new(text: impl Into<String>, mend: Mend) -> Self {
        Self { text: text.into(), mends: vec![mend] }
    }

    /// Words that say to write `meant` in the place of `typed`.
    pub fn swap(text: impl Into<String>, typed: &str, meant: &str) -> Self {
        Self::new(text, Mend::Swap(typed.to_owned(), meant.to_owned()))
    }

    pub fn did_you_mean(typed: &str, meant: &str) -> Self {
        Self::swap(format!("did you mean `{meant}`?"), typed, meant)
    }

    /// The same, after some other words.
    pub fn after(self, words: &str) -> Self {
        Self { text: format!("{words}{}", self.text), ..self }
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, mends: Vec::new() }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Help {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Help for a word that is not among `known`: the nearest one, or else some of them.
pub(crate) fn choices<'a>(typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Help {
    match nearest(typed, known.clone()) {
        Some(meant) => Help::did_you_mean(typed, meant),
        None => some_of(typed, &mut { known }),
    }
}

/// Not generic, so that it is compiled once.
fn some_of(typed: &str, known: &mut dyn Iterator<Item = &str>) -> Help {
    let words = Vec::from_iter(known.take(MOST_LISTED));
    let listed = Vec::from_iter(words.iter().map(|word| format!("`{word}`"))).join(", ");
    let text = match (words.is_empty(), known.next()) {
        (true, _) => "there is none to choose from".to_owned(),
        (false, None) => format!("choose from {listed}"),
        (false, Some(_)) => format!("choose from {listed}, ..."),
    };
    let offered = words.iter().filter(|_| words.len() <= MOST_OFFERED);
    Help {
        text,
        mends: offered.map(|&word| Mend::Swap(typed.to_owned(), word.to_owned())).collect(),
    }
}
