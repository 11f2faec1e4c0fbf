//! Tiled's XML: read, and written again for a recording.

use std::fmt::Write;
use std::rc::Rc;

use roxmltree::{Document, Node, ParsingOptions};

use super::{Attribute, Element, MAX_ATTRIBUTES, MAX_ELEMENTS, too_many};
use crate::source::{Fault, MAX_DEPTH, Span};

/// With the tiles of layers that have an element for each.
const MAX_TAGS: usize = 2_000_000;

pub(super) fn parse(text: &str, start: usize) -> Result<Element, Box<Fault>> {
    let at = |at: usize| Span { start: start + at, end: start + at };
    // The parser makes room for all of these at once, and recurses, so they are counted first.
    if text.matches('<').count() > MAX_TAGS || text.matches('=').count() > MAX_ATTRIBUTES {
        return Err(too_many(start));
    }
    if let Some(place) = text.find("<!ENTITY") {
        return Err(Fault::new(at(place), "this declares an XML entity, which is not read").into());
    }
    if let Some(place) = too_deep(text) {
        let problem = format!("this XML nests deeper than the limit of {MAX_DEPTH}");
        return Err(Fault::new(at(place), problem).into());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.pos().row as usize - 1);
        let problem = format!("this is not XML that can be read: {error}");
        Fault::new(at(lines.map(str::len).sum()), problem).help("save it again from Tiled")
    })?;
    let elements = document.descendants().filter(|node| node.is_element() && !is_a_cell(*node));
    match elements.count() > MAX_ELEMENTS {
        true => Err(too_many(start)),
        false => Ok(element(document.root_element(), start)),
    }
}

fn is_a_cell(node: Node<'_, '_>) -> bool {
    let is_data = |above: Node<'_, '_>| matches!(above.tag_name().name(), "data" | "chunk");
    node.has_tag_name("tile") && node.parent().is_some_and(is_data)
}

fn element(node: Node<'_, '_>, start: usize) -> Element {
    let span = |it: std::ops::Range<usize>| Span { start: start + it.start, end: start + it.end };
    let attributes = node.attributes().map(|it| Attribute {
        name: it.name().into(),
        value: it.value().into(),
        span: span(it.range_value()),
    });
    let inner = node.children().filter(|child| child.is_element() && !is_a_cell(*child));
    // An element for each tile is kept as CSV, which takes far less room.
    let cells = node.children().filter(|child| is_a_cell(*child));
    let cells = Vec::from_iter(cells.map(|cell| cell.attribute("gid").unwrap_or("0")));
    Element {
        tag: node.tag_name().name().into(),
        attributes: attributes.collect(),
        children: inner.map(|child| Rc::new(element(child, start))).collect(),
        text: match cells.is_empty() {
            true => node.text().unwrap_or_default().trim().to_owned(),
            false => cells.join(","),
        },
        span: span(node.range()),
    }
}

/// Where the text first nests too deep.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(next) = text[at..].find('<') {
        let rest = &text[at + next..];
        let length = tag_length(rest);
        match rest.as_bytes().get(1) {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'?' | b'!') => {}
            _ => depth += usize::from(!rest[..length].ends_with("/>")),
        }
        if depth > MAX_DEPTH {
            return Some(at + next);
        }
        at += next + length;
    }
    None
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

pub(super) fn escaped(text: &str) -> String {
    let plain = text.replace('&', "&amp;").replace('<', "&lt;");
    plain.replace('"', "&quot;").replace('\'', "&apos;").replace(char::is_control, " ")
}

impl Element {
    /// As XML, less what no rule reads, which may hold paths of its author's.
    pub fn write_rules(&self, out: &mut String) {
        const UNREAD: [&str; 4] = ["editorsettings", "wangsets", "terraintypes", "animation"];
        if UNREAD.contains(&&*self.tag)
            || (&*self.tag, self.get("type")) == ("property", Some("file"))
        {
            return;
        }
        let is_read = |it: &&Attribute| (&*self.tag, &*it.name) != ("image", "source");
        // Writing to a string cannot fail.
        let _ = write!(out, "<{}", self.tag);
        for Attribute { name, value, .. } in self.attributes.iter().filter(is_read) {
            let _ = write!(out, " {name}=\"{}\"", escaped(value));
        }
        out.push('>');
        if matches!(&*self.tag, "data" | "chunk") {
            out.push_str(&escaped(&self.text));
        }
        if &*self.tag != "image" {
            self.children.iter().for_each(|child| child.write_rules(out));
        }
        let _ = writeln!(out, "</{}>", self.tag);
    }
}
