//! A rough cut of TOML, which works on text that does not parse.

use std::ops::Range;

/// Each comment and string whole, and each other byte alone.
pub(super) fn tokens(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (&byte, after) = bytes.get(start..)?.split_first()?;
        let length = match byte {
            b'#' => after.iter().position(|&byte| byte == b'\n').unwrap_or(after.len()),
            b'"' | b'\'' if after.starts_with(&[byte; 2]) => {
                2 + text_length(&after[2..], &[byte; 3])
            }
            b'"' | b'\'' => text_length(after, &[byte]),
            _ => 0,
        };
        let token = start..start + 1 + length;
        start = token.end;
        Some(token)
    })
}

/// Up to the end of its closing quotes, given what follows the opening ones.
fn text_length(text: &[u8], quotes: &[u8]) -> usize {
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'\\' if quotes[0] == b'"' => at += 2,
            b'\n' if quotes.len() == 1 => return at,
            _ if byte == quotes[0] && text[at..].starts_with(quotes) => return at + quotes.len(),
            _ => at += 1,
        }
    }
    text.len()
}

/// About how many keys and values a file holds, told without parsing it: the parser takes hundreds
/// of bytes for each.
pub(crate) fn count_values(bytes: &[u8]) -> usize {
    tokens(bytes)
        .filter(|token| matches!(bytes[token.start], b'=' | b',' | b'.' | b'[' | b'{'))
        .count()
}
