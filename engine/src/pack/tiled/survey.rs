//! A Tiled file that is in no pack yet, for whoever would bring it into one.

use std::ops::Range;

use super::{Element, xml};
use crate::source::{Diagnostics, Report, decode_text};

/// A map, a tileset or a template.
pub struct TiledFile {
    name: String,
    text: String,
    start: usize,
    root: Element,
}

/// A file that a Tiled file names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reference {
    /// As it is written.
    pub path: String,
    /// Whether it is a picture, and not a tileset or a template.
    pub is_picture: bool,
    place: Range<usize>,
}

/// Something in a Tiled file that a pack could give a meaning to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// The name of a layer or a group.
    Layer(String),
    /// The class of a tile.
    TileClass(String),
    /// That of an object.
    ObjectClass(String),
    /// An object's name.
    Name(String),
    /// The class or the name of an object that may be a picture.
    Shown(String),
    /// The name and the value of a property.
    Property(String, String),
    /// A tile's collision shape.
    Shape,
}

impl TiledFile {
    /// `name` stands for it in messages.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let (mut report, text) = (Report::default(), decode_text(bytes).text);
        let start = report.files.add(name, text.clone());
        match Element::parse(&text, start) {
            Ok(root) => Ok(Self { name: name.to_owned(), text, start, root }),
            Err(fault) => {
                report.add(*fault);
                Err(report.finish())
            }
        }
    }

    /// Whether it is any of the three.
    pub fn is_tileds(&self) -> bool {
        matches!(&*self.root.tag, "map" | "template") || self.root.get("tilewidth").is_some()
    }

    /// Whether a file starts as a picture of any kind does.
    pub fn is_a_picture(bytes: &[u8]) -> bool {
        image::guess_format(bytes).is_ok()
    }

    /// The width of a map's tiles, in pixels.
    pub fn tile_width(&self) -> Option<u32> {
        self.root.whole("tilewidth")
    }

    /// Each element in the order of the file, and whether it is inside a tile.
    fn elements(&self) -> impl Iterator<Item = (&Element, bool)> {
        let mut pile = vec![(&self.root, false)];
        std::iter::from_fn(move || {
            let (element, is_in_tile) = pile.pop()?;
            let below = is_in_tile || &*element.tag == "tile";
            pile.extend(element.children.iter().rev().map(|child| (&**child, below)));
            Some((element, is_in_tile))
        })
    }

    /// Each tileset, template and picture that it names.
    pub fn references(&self) -> Vec<Reference> {
        let each = |(element, _): (&Element, bool)| {
            let name = match &*element.tag {
                "tileset" | "image" => "source",
                "object" => "template",
                _ => return None,
            };
            let span = element.attribute(name)?.span;
            Some(Reference {
                path: element.get(name)?.to_owned(),
                is_picture: &*element.tag == "image",
                place: span.start - self.start..span.end - self.start,
            })
        };
        self.elements().filter_map(each).collect()
    }

    /// An error at the place of one of those.
    pub fn fault_at(&self, reference: &Reference, problem: &str) -> Diagnostics {
        let mut report = Report::default();
        let start = report.files.add(&self.name, self.text.clone());
        let Range { start: from, end } = reference.place;
        let span = crate::source::Span { start: start + from, end: start + end };
        report.add(crate::source::Fault::new(span, format!("`{}` {problem}", reference.path)));
        report.finish()
    }

    /// Its text, with other paths for some of those.
    pub fn with_paths(&self, mut paths: Vec<(Reference, String)>) -> String {
        crate::sorting::Sort::order_by(&mut paths[..], |(reference, _)| reference.place.start);
        let (mut text, mut next) = (String::new(), 0);
        for (Reference { place, .. }, path) in paths {
            text += &self.text[next..place.start];
            text += &match self.text.trim_start().starts_with('{') {
                true => path.replace('"', "\\\""),
                false => xml::escaped(&path),
            };
            next = place.end;
        }
        text + &self.text[next..]
    }

    /// All that it has, in order and with repeats.
    pub fn features(&self) -> Vec<Feature> {
        let mut features = Vec::new();
        for (element, is_in_tile) in self.elements() {
            let (name, class) =
                (element.get("name").map(str::to_owned), element.class().map(str::to_owned));
            match &*element.tag {
                "object" if is_in_tile => features.push(Feature::Shape),
                _ if is_in_tile => {}
                "layer" | "objectgroup" | "imagelayer" | "group" => {
                    features.extend(name.map(Feature::Layer))
                }
                "tile" => features.extend(class.map(Feature::TileClass)),
                "object" => {
                    let is_shown = element.get("gid").or(element.get("template")).is_some();
                    features.extend(
                        [&class, &name]
                            .into_iter()
                            .flatten()
                            .filter(|_| is_shown)
                            .cloned()
                            .map(Feature::Shown),
                    );
                    features.extend(
                        class.map(Feature::ObjectClass).into_iter().chain(name.map(Feature::Name)),
                    );
                }
                _ => {}
            }
            if !is_in_tile && !matches!(&*element.tag, "map" | "tileset") {
                let each =
                    |(name, value): (&str, &str)| Feature::Property(name.into(), value.into());
                features.extend(element.properties().map(each));
            }
        }
        features
    }
}
