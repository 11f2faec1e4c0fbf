//! Guesses what was meant by text that is not TOML.

use std::ops::Range;

use super::tokens::tokens;

pub(super) const QUOTE_IT: &str = "put text in quotes; `true` and `false` are in lower case";

/// The first bracket, or the quotes of a string, that nothing closes.
pub(super) fn unclosed(text: &str) -> Option<Range<usize>> {
    let is_header = |line: &str| {
        let name = line
            .split('#')
            .next()
            .unwrap_or_default()
            .trim_end()
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        name.is_some_and(|name| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c))
        })
    };
    let mut open: Vec<usize> = Vec::new();
    for (_, token) in tokens(text) {
        let (piece, rest) = (&text[token.clone()], &text[token.end..]);
        let last = open.last().map(|&at| text.as_bytes()[at]);
        match piece {
            "{" | "[" => open.push(token.start),
            "}" if last == Some(b'[') => break,
            "]" if last == Some(b'{') => break,
            "}" | "]" => drop(open.pop()),
            "\n" if !open.is_empty() && is_header(rest.lines().next().unwrap_or_default()) => break,
            _ if piece.starts_with("\"\"\"") || piece.starts_with("'''") => {
                // Left open, it runs on to the quotes that open the next, or to the end.
                let inside = piece[3..].strip_suffix(&piece[..3]);
                if inside.is_none_or(|inside| {
                    inside.trim_end().ends_with('=') && inside.lines().any(is_header)
                }) {
                    return Some(token.start..token.start + 3);
                }
            }
            // It has swallowed the brackets that follow it on its line.
            _ if !open.is_empty()
                && piece.starts_with(['"', '\''])
                && !piece[1..].ends_with(&piece[..1]) =>
            {
                return Some(token.start..token.start + 1);
            }
            _ => {}
        }
    }
    open.last().map(|&at| at..at + 1)
}

/// How to mend a line. `message` is the parser's.
pub(super) fn likely_cause(line: &str, message: &str) -> Option<&'static str> {
    let has_between_digits = |sign: u8| {
        line.as_bytes()
            .windows(3)
            .any(|w| w[0].is_ascii_digit() && w[1] == sign && w[2].is_ascii_digit())
    };
    let (key, value) = line
        .split_once('=')
        .map_or((line.trim(), None), |(key, value)| (key.trim(), Some(value.trim())));
    let code = line.split_once(" # ").map_or(line, |(code, _)| code);
    Some(match () {
        () if line.contains(['“', '”', '‘', '’', '«', '»']) && !message.contains("escape") => {
            "these are curly quotes: write straight ones, \"like this\""
        }
        () if line.contains(['\u{a0}', '\u{202f}']) => {
            "this line has a no-break space: write a plain one"
        }
        () if key.starts_with("```") => "this fence came with a copied example: take the line out",
        () if message.contains("escape") => {
            "between \"double\" quotes, `\\` starts an escape: write `/` in a path, or use 'single' quotes"
        }
        () if message.contains("duplicate") => {
            "it is written higher up already: take one out, or put the missing `[table.id]` line above"
        }
        () if !line.contains('[') && has_between_digits(b',') => {
            "a number takes no decimal or thousands comma: write a whole number, such as 1500"
        }
        () if message.contains("date") && has_between_digits(b'-') => {
            "a range is written [low, high], such as [3, 6]"
        }
        () if value.is_some_and(|value| value.starts_with('#')) => {
            "a colour takes quotes, or `#` starts a comment: write \"#rrggbb\""
        }
        () if line.contains('{') && line.replace(' ', "").contains(",#=")
            || line.replace(' ', "").contains("{#=") =>
        {
            "`#` starts a comment: as a key, write \"#\""
        }
        () if code.as_bytes().windows(2).any(|w| w[0].is_ascii_digit() && w[1] == b'%')
            || code.trim_end().ends_with('%') =>
        {
            "write the number alone, with no `%`"
        }
        () if key.starts_with('[') && key.trim_matches(['[', ']', ' ']).contains(' ') => {
            "an id has no space: write `giant-crab`, and give it a `name`"
        }
        () if value.is_none() && key.contains(':') => "write `key = value`, with `=` and not `:`",
        () if message.contains("unquoted key") => {
            "a key with anything but a to z, digits, `-` and `_` takes quotes: \"~\" = ..."
        }
        () if message.contains("must be quoted") => QUOTE_IT,
        () if message.contains("comma") => "put a comma between one entry and the next",
        () => return None,
    })
}
