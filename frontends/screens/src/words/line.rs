//! Text with a mood, which each frontend turns into its own colours.

use std::fmt;

/// How a piece of text should feel. The words always say the same, so no meaning rests on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    /// Ordinary.
    #[default]
    Plain,
    /// In the background.
    Faint,
    /// Good news.
    Good,
    /// Take care.
    Warning,
    /// Bad news.
    Bad,
    /// A heading or a name.
    Strong,
}

/// A sentence or a phrase. What stands between backquotes is a command that can be typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The words.
    pub text: String,
    /// Their mood.
    pub tone: Tone,
}

impl Tone {
    /// Text in this tone.
    pub fn of(self, text: impl Into<String>) -> Span {
        Span { text: text.into(), tone: self }
    }
}

/// A paragraph: spans with a space between two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub Vec<Span>);

impl From<Span> for Line {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Tone::Plain.of(text).into()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|span| span.text.as_str()).collect::<Vec<_>>().join(" "))
    }
}

/// The parts of a word between which a line may break. Only scripts that are written with no spaces have several.
pub fn unspaced_pieces(word: &str) -> impl Iterator<Item = &str> {
    let is_unspaced = |c: char| ('\u{2e80}'..'\u{ac00}').contains(&c) || c >= '\u{f900}';
    let breaks = unicode_linebreak::linebreaks(word).map(|(at, _)| at);
    let breaks = breaks.filter(move |&at| {
        at == word.len() || word[..at].ends_with(is_unspaced) || word[at..].starts_with(is_unspaced)
    });
    breaks.scan(0, move |start, end| Some(&word[std::mem::replace(start, end)..end]))
}
