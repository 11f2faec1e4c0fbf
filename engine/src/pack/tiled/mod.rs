//! The files of the Tiled editor, in XML or JSON, as one tree whose parts keep their place.
//!
//! The `tiled` crate cannot serve: it reads no JSON, gives no place for a fault, unpacks a layer of
//! any size, and needs C for zstd, which the browser's build cannot have.

mod cells;
mod json;
mod shapes;
mod survey;
mod xml;

use std::rc::Rc;

pub(super) use self::cells::{Area, Cells, FLIPS};
pub use self::shapes::Matrix;
pub(super) use self::shapes::{Shape, flipped};
pub use self::survey::{Feature, Reference, TiledFile};
use crate::source::{Fault, Span};

/// In one file. The tiles of a layer do not count.
const MAX_ELEMENTS: usize = 500_000;
/// The same for attributes.
const MAX_ATTRIBUTES: usize = 2_000_000;

/// An element as TMX has it.
#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: Box<str>,
    attributes: Vec<Attribute>,
    pub children: Vec<Rc<Element>>,
    text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
struct Attribute {
    name: Box<str>,
    value: Box<str>,
    /// Of the value, inside any quotes.
    span: Span,
}

impl Element {
    /// `start` is the text's offset among the report's files.
    pub fn parse(text: &str, start: usize) -> Result<Self, Box<Fault>> {
        match text.trim_start().starts_with('{') {
            true => json::parse(text, start),
            false => xml::parse(text, start),
        }
    }

    fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| &*it.name == name)
    }

    /// An attribute that is not blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        Some(self.attribute(name)?.value.trim()).filter(|value| !value.is_empty())
    }

    pub fn whole<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    /// A length or an angle, which is 0 when absent.
    pub fn number(&self, name: &str) -> f64 {
        self.get(name).map_or(0.0, shapes::number)
    }

    /// Tiled has called it both `type` and `class`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    pub fn is_visible(&self) -> bool {
        self.get("visible") != Some("0")
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Rc<Element>> {
        self.children.iter().filter(move |child| &*child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Rc<Element>> {
        self.children.iter().find(|child| &*child.tag == tag)
    }

    /// The name and the value of each custom property.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = self.all("properties").flat_map(|list| list.all("property"));
        all.filter_map(|it| Some((it.get("name")?, it.get("value").unwrap_or_default())))
    }

    /// A colour written `#rrggbb` or `#aarrggbb`, as red, green, blue and opacity.
    pub fn color(&self, name: &str) -> Option<[u8; 4]> {
        let digits = self.get(name)?.trim_start_matches('#');
        let [opacity, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue, if digits.len() == 8 { opacity } else { 255 }])
    }

    pub fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault::new(self.span, problem)
    }

    /// An object with what it lacks taken from its template's. What it has itself comes first.
    pub fn over(&self, template: &Self) -> Self {
        let mut object = self.clone();
        let lacking = template.attributes.iter().filter(|it| self.get(&it.name).is_none());
        object.attributes.retain(|it| !it.value.is_empty());
        object.attributes.extend(lacking.cloned());
        object.children.extend(template.children.iter().cloned());
        object
    }
}

/// The path in the pack of a file that another names from its own folder.
pub(super) fn beside(file: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = file.split(['/', '\\']).collect();
    parts.pop();
    if relative.starts_with(['/', '\\']) || relative.get(1..2) == Some(":") {
        parts.clear();
    }
    for part in relative.split(['/', '\\']).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn too_many(start: usize) -> Box<Fault> {
    let problem = "this file has more than the limit of 500,000 elements or 2,000,000 attributes";
    let help = "if its layers are in XML, choose CSV as the Tile Layer Format in Map Properties";
    Fault::new(Span { start, end: start }, problem).help(help).into()
}
