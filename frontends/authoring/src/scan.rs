//! The keys and values of TOML that is being typed, each under the key that holds it. A fault costs at most
//! its line.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind as Kind;
use toml_parser::{Raw, Source, Span};

/// Deeper than a pack may nest.
const MOST_DEPTH: usize = 40;

/// A key, or a value that is no table or list.
#[derive(Clone, Debug)]
pub struct Word {
    /// Its bytes, inside any quotes.
    pub range: Range<usize>,
    /// The same, with them.
    pub whole: Range<usize>,
    /// The place among the words of the key that holds it.
    pub parent: Option<usize>,
    /// How many keys hold it.
    pub depth: usize,
    /// Whether it is one itself.
    pub is_key: bool,
    /// Where the last word under it ends.
    pub end: usize,
    kind: Kind,
}

impl Word {
    /// What it says, with any escapes worked out.
    pub fn text<'a>(&self, file: &'a str) -> Cow<'a, str> {
        let raw = &file[self.range.clone()];
        if !(self.kind == Kind::BasicString && raw.contains('\\')) {
            return raw.into();
        }
        let (mut text, span) =
            (String::new(), Span::new_unchecked(self.whole.start, self.whole.end));
        Raw::new_unchecked(&file[self.whole.clone()], self.kind.encoding(), span)
            .decode_key(&mut text, &mut ());
        text.into()
    }

    /// Whether it is in quotes.
    pub fn is_quoted(&self) -> bool {
        self.kind != Kind::Atom
    }
}

/// What could be typed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// A key under this one, in a header or not.
    Key(Option<usize>, bool),
    /// The value of this key, in a list or not.
    Value(Option<usize>, bool),
    /// Nothing on this line.
    Nothing,
}

/// All the words of a text.
#[derive(Debug)]
pub struct Scan {
    /// In order.
    pub words: Vec<Word>,
    /// At the end of the text.
    pub next: Next,
    /// The key that the last header names.
    table: Option<usize>,
    /// What begins each entry of the brackets that are open.
    open: Vec<Next>,
}

/// Whether a line begins a table or a key, which means that a bracket above was left open.
fn begins_anew(line: &str, is_in_list: bool) -> bool {
    let is_of_a_key = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let rest = line.trim_start_matches('[').trim_start_matches(is_of_a_key);
    let is_header =
        line.starts_with('[') && line.trim_start_matches('[').starts_with(char::is_alphabetic);
    (is_header && rest.starts_with(']'))
        || (is_in_list && line.starts_with(is_of_a_key) && rest.trim_start().starts_with('='))
}

impl Scan {
    /// Reads any text.
    pub fn of(text: &str) -> Self {
        let mut scan =
            Self { words: Vec::new(), next: Next::Key(None, false), table: None, open: Vec::new() };
        for token in Source::new(text).lex() {
            scan.take(text, token.kind(), token.span().start()..token.span().end());
        }
        scan
    }

    fn take(&mut self, text: &str, kind: Kind, place: Range<usize>) {
        let in_brackets = self.open.last().copied();
        self.next = match (kind, self.next) {
            (Kind::Newline, _) => {
                if begins_anew(&text[place.end..], matches!(in_brackets, Some(Next::Value(..)))) {
                    self.open.clear();
                }
                self.open.last().copied().unwrap_or(Next::Key(self.table, false))
            }
            (Kind::Comment, _) => Next::Nothing,
            (Kind::Comma, _) => in_brackets.unwrap_or(Next::Nothing),
            (Kind::Equals, Next::Key(key, false)) => Next::Value(key, false),
            (Kind::LeftSquareBracket, Next::Key(..)) if in_brackets.is_none() => {
                Next::Key(None, true)
            }
            (Kind::LeftSquareBracket, Next::Value(key, _)) => {
                *self.open.push_mut(Next::Value(key, true))
            }
            (Kind::LeftCurlyBracket, Next::Value(key, _)) => {
                *self.open.push_mut(Next::Key(key, false))
            }
            (Kind::RightSquareBracket | Kind::RightCurlyBracket, _) => {
                self.open.pop();
                Next::Nothing
            }
            (_, Next::Key(parent, is_header))
                if kind.encoding().is_some() || kind == Kind::Atom =>
            {
                let key = self.add(text, kind, place, parent, true);
                self.table = if is_header { key } else { self.table };
                Next::Key(key, is_header)
            }
            (_, next @ Next::Value(parent, _))
                if kind.encoding().is_some() || kind == Kind::Atom =>
            {
                self.add(text, kind, place, parent, false);
                next
            }
            (_, next) => next,
        };
    }

    fn add(
        &mut self,
        text: &str,
        kind: Kind,
        whole: Range<usize>,
        parent: Option<usize>,
        is_key: bool,
    ) -> Option<usize> {
        let depth = parent.map_or(0, |it| self.words[it].depth + 1);
        if depth > MOST_DEPTH {
            return parent;
        }
        let width = match kind {
            Kind::BasicString | Kind::LiteralString => 1,
            Kind::MlBasicString | Kind::MlLiteralString => 3,
            _ => 0,
        };
        let (quotes, inside) = text[whole.clone()].split_at(width);
        let start = whole.start + width;
        let range = start..start + inside.strip_suffix(quotes).unwrap_or(inside).len();
        let mut above = parent;
        while let Some(key) = above {
            (self.words[key].end, above) = (whole.end, self.words[key].parent);
        }
        self.words.push(Word { range, end: whole.end, whole, parent, depth, is_key, kind });
        Some(self.words.len() - 1)
    }

    /// The place of the word at a byte, or just before it.
    pub fn word_at(&self, at: usize) -> Option<usize> {
        let place = self.words.partition_point(|it| it.whole.start <= at).checked_sub(1)?;
        (at <= self.words[place].whole.end).then_some(place)
    }

    /// The keys that lead to a key, and that one.
    pub fn keys<'a>(&self, text: &'a str, key: Option<usize>) -> Vec<Cow<'a, str>> {
        let upwards = std::iter::successors(key, |&it| self.words[it].parent);
        let mut keys = Vec::from_iter(upwards.map(|it| self.words[it].text(text)));
        keys.reverse();
        keys
    }
}
