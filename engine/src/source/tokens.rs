//! What can be told of TOML without parsing it, which takes hundreds of bytes for each value and
//! needs text that is sound.

use std::ops::Range;

use toml_parser::Source;
pub(super) use toml_parser::lexer::TokenKind;

/// Each token, with its place.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
    Source::new(text).lex().map(|token| (token.kind(), token.span().start()..token.span().end()))
}

/// About how many keys and values a file holds.
pub(crate) fn count_values(text: &str) -> usize {
    use TokenKind::{Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
    let is_counted =
        |kind| matches!(kind, Equals | Comma | Dot | LeftSquareBracket | LeftCurlyBracket);
    tokens(text).filter(|&(kind, _)| is_counted(kind)).count()
}

/// A table's header, or a key with its value.
#[derive(Default)]
pub(super) struct Statement {
    pub start: usize,
    pub is_header: bool,
    /// The first two parts of its dotted key.
    pub key: Vec<String>,
    /// What lies between the brackets, if its value is a list that is closed.
    pub list: Option<Range<usize>>,
}

pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement> {
    use TokenKind as Kind;
    let mut tokens =
        tokens(text).filter(|(kind, _)| !matches!(kind, Kind::Whitespace | Kind::Comment));
    std::iter::from_fn(move || {
        let first = tokens.find(|(kind, _)| !matches!(kind, Kind::Newline | Kind::Eof))?;
        let is_header = first.0 == Kind::LeftSquareBracket;
        let mut statement = Statement { start: first.1.start, is_header, ..Statement::default() };
        let (mut depth, mut is_in_key, mut list_start) = (0_usize, true, None);
        for (kind, place) in [first].into_iter().chain(&mut tokens) {
            match kind {
                Kind::Newline if depth == 0 || is_header => break,
                Kind::Equals => is_in_key = false,
                Kind::LeftSquareBracket | Kind::LeftCurlyBracket => {
                    if depth == 0 && !is_header && kind == Kind::LeftSquareBracket {
                        list_start = Some(place.end);
                    }
                    depth += 1;
                }
                Kind::RightSquareBracket | Kind::RightCurlyBracket => {
                    depth = depth.saturating_sub(1);
                    if depth == 0 && kind == Kind::RightSquareBracket {
                        statement.list = list_start.map(|start| start..place.start);
                    }
                }
                Kind::Atom | Kind::BasicString | Kind::LiteralString
                    if is_in_key && statement.key.len() < 2 =>
                {
                    let span = toml_parser::Span::new_unchecked(place.start, place.end);
                    let mut part = String::new();
                    toml_parser::Raw::new_unchecked(&text[place], kind.encoding(), span)
                        .decode_key(&mut part, &mut ());
                    statement.key.push(part);
                }
                _ => {}
            }
        }
        Some(statement)
    })
}

/// Whether a file has a top-level table of this name, whatever faults it has besides.
pub(crate) fn has_table(text: &str, name: &str) -> bool {
    let mut is_at_top = true;
    statements(text).any(|statement| {
        is_at_top &= !statement.is_header;
        (is_at_top || statement.is_header) && statement.key.first().is_some_and(|key| key == name)
    })
}
