//! A file of XML, whose faults keep their place.

use std::ops::Range;

use roxmltree::{Document, Node as Element, ParsingOptions};

use crate::source::{Fault, MAX_DEPTH, Span};

const MAX_ELEMENTS: u32 = 2_000_000;

/// A file's text, and where it starts among the pack's files.
pub(super) struct Xml {
    pub text: String,
    pub start: usize,
}

impl Xml {
    pub fn span(&self, range: Range<usize>) -> Span {
        Span { start: self.start + range.start, end: self.start + range.end }
    }

    pub fn fault(&self, element: Element<'_, '_>, problem: impl Into<String>) -> Fault {
        Fault::new(self.span(element.range()), problem)
    }

    pub fn parse(&self) -> Result<Document<'_>, Box<Fault>> {
        // The parser recurses, so the depth is counted first.
        let (mut depth, mut at) = (0_usize, 0);
        while let Some(next) = self.text[at..].find('<') {
            let rest = &self.text[at + next..];
            let length = tag_length(rest);
            match rest.as_bytes().get(1) {
                Some(b'/') => depth = depth.saturating_sub(1),
                Some(b'?' | b'!') => {}
                _ => depth += usize::from(!rest[..length].ends_with("/>")),
            }
            at += next + length;
            if depth > MAX_DEPTH {
                let problem = format!("this XML nests deeper than the limit of {MAX_DEPTH}");
                return Err(Fault::new(self.span(at - length..at), problem).into());
            }
        }
        let options = ParsingOptions { nodes_limit: MAX_ELEMENTS, ..ParsingOptions::default() };
        Document::parse_with_options(&self.text, options).map_err(|error| {
            let lines = self.text.split_inclusive('\n').take(error.pos().row as usize - 1);
            let at = lines.map(str::len).sum::<usize>();
            let fault =
                Fault::new(self.span(at..at), format!("this is not XML that can be read: {error}"));
            fault.help("save it from Tiled as a .tmx map, with .tsx tilesets").into()
        })
    }
}

/// The length of the tag, comment or the like that the text starts with.
fn tag_length(text: &str) -> usize {
    let brackets = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
    if let Some((open, close)) = brackets.iter().find(|(open, _)| text.starts_with(open)) {
        return text[open.len()..]
            .find(close)
            .map_or(text.len(), |at| open.len() + at + close.len());
    }
    let mut quote = None;
    let end = text.bytes().position(|byte| {
        match quote {
            Some(open) => quote = Some(open).filter(|&open| open != byte),
            None => quote = Some(byte).filter(|byte| b"\"'".contains(byte)),
        }
        quote.is_none() && byte == b'>'
    });
    end.map_or(text.len(), |end| end + 1)
}

pub(super) fn number<T: std::str::FromStr>(element: Element<'_, '_>, name: &str) -> Option<T> {
    element.attribute(name)?.trim().parse().ok()
}

/// Tiled has called it both `type` and `class`.
pub(super) fn class<'a>(element: Element<'a, '_>) -> Option<&'a str> {
    ["class", "type"]
        .iter()
        .find_map(|name| element.attribute(*name))
        .map(str::trim)
        .filter(|class| !class.is_empty())
}
