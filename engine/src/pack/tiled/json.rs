//! Tiled's JSON, old and new, as the elements that its XML would have.

use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Attribute, Element, MAX_ATTRIBUTES, MAX_ELEMENTS, too_many};
use crate::source::{Fault, MAX_DEPTH, Span};

type Fields<'a> = IndexMap<String, &'a RawValue>;
type Read<T> = Result<T, Box<Fault>>;

pub(super) fn parse(text: &str, start: usize) -> Read<Element> {
    if text.matches('{').count() > MAX_ELEMENTS || text.matches(':').count() > MAX_ATTRIBUTES {
        return Err(too_many(start));
    }
    let root: &RawValue = serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let start = start + lines.map(str::len).sum::<usize>();
        let problem = format!("this is not JSON that can be read: {error}");
        Fault::new(Span { start, end: start }, problem).help("save it again from Tiled")
    })?;
    let fields = fields(root);
    let tag = match (fields.contains_key("layers"), fields.contains_key("object")) {
        (true, _) => "map",
        (false, true) => "template",
        (false, false) => "tileset",
    };
    Reader { text, start }.element(tag, root, 0)
}

/// None, of what is not an object.
fn fields(value: &RawValue) -> Fields<'_> {
    serde_json::from_str(value.get()).unwrap_or_default()
}

/// The objects in a list.
fn items(value: &RawValue) -> Vec<&RawValue> {
    struct Objects;

    impl<'de> Visitor<'de> for Objects {
        type Value = Vec<&'de RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let all = std::iter::from_fn(|| list.next_element::<&RawValue>().ok()?);
            Ok(all.filter(|item| item.get().starts_with('{')).collect())
        }
    }

    serde_json::Deserializer::from_str(value.get()).deserialize_seq(Objects).unwrap_or_default()
}

/// A string's text, and any other value as it is written.
fn text_of(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
}

fn numbers_of(data: &RawValue) -> String {
    text_of(data).trim_matches(['[', ']']).trim().to_owned()
}

struct Reader<'a> {
    text: &'a str,
    start: usize,
}

impl Reader<'_> {
    fn span(&self, part: &str) -> Span {
        let start = self.start + part.as_ptr().addr() - self.text.as_ptr().addr();
        Span { start, end: start + part.len() }
    }

    fn attribute(&self, name: &str, value: &RawValue) -> Attribute {
        let text = match value.get() {
            "true" if name != "value" => "1".to_owned(),
            "false" if name != "value" => "0".to_owned(),
            _ => text_of(value),
        };
        let span = self.span(value.get().trim_matches('"'));
        Attribute { name: name.into(), value: text.into(), span }
    }

    fn bare(&self, tag: &str, place: &RawValue) -> Element {
        Element { tag: tag.into(), span: self.span(place.get()), ..Element::default() }
    }

    /// An element whose attributes are fields of the object above it, under other names.
    fn gathered(&self, mut element: Element, from: &Fields<'_>, names: &[[&str; 2]]) -> Element {
        let each = |[key, name]: &[&str; 2]| Some(self.attribute(name, from.get(*key)?));
        element.attributes.extend(names.iter().filter_map(each));
        element
    }

    fn element(&self, tag: &str, object: &RawValue, depth: usize) -> Read<Element> {
        let (mut element, all) = (self.bare(tag, object), fields(object));
        if depth > MAX_DEPTH {
            let problem = format!("this JSON nests deeper than the limit of {MAX_DEPTH}");
            return Err(element.fault(problem).into());
        }
        let list = |tag: &str, list: &RawValue| -> Read<Vec<Element>> {
            items(list).into_iter().map(|item| self.element(tag, item, depth + 1)).collect()
        };
        let packing = [["encoding"; 2], ["compression"; 2]];
        for (key, &value) in &all {
            let inner = match (key.as_str(), value.get()) {
                ("type", kind) if tag == "layer" => {
                    element.tag = match kind.trim_matches('"') {
                        kind @ ("objectgroup" | "imagelayer" | "group") => kind.into(),
                        _ => element.tag,
                    };
                    continue;
                }
                ("layers", _) => list("layer", value)?,
                ("tilesets", _) => list("tileset", value)?,
                ("objects", _) => list("object", value)?,
                ("tiles", raw) if raw.starts_with('[') => list("tile", value)?,
                ("animation", _) => vec![with(self.bare(key, value), list("frame", value)?)],
                ("properties", _) => vec![self.properties(value, depth)?],
                ("tileset" | "object" | "objectgroup" | "tileoffset" | "text", raw)
                    if raw.starts_with('{') =>
                {
                    vec![self.element(key, value, depth + 1)?]
                }
                ("ellipse" | "point" | "capsule", "true") => vec![self.bare(key, value)],
                ("polygon" | "polyline", _) => vec![self.path(key, value)],
                ("image", _) => {
                    let names = [
                        ["image", "source"],
                        ["imagewidth", "width"],
                        ["imageheight", "height"],
                        ["transparentcolor", "trans"],
                    ];
                    vec![self.gathered(self.bare(key, value), &all, &names)]
                }
                ("data", _) if tag == "chunk" => {
                    element.text = numbers_of(value);
                    continue;
                }
                ("data", _) => {
                    let data = Element { text: numbers_of(value), ..self.bare(key, value) };
                    vec![self.gathered(data, &all, &packing)]
                }
                ("chunks", _) => {
                    let data = with(self.bare("data", value), list("chunk", value)?);
                    vec![self.gathered(data, &all, &packing)]
                }
                (_, raw) => {
                    let is_plain = !raw.starts_with(['[', '{']) && raw != "null";
                    let is_a_name =
                        !key.is_empty() && key.bytes().all(|it| it.is_ascii_lowercase());
                    element
                        .attributes
                        .extend((is_plain && is_a_name).then(|| self.attribute(key, value)));
                    continue;
                }
            };
            element = with(element, inner);
        }
        Ok(with(element, self.tiles_by_id(&all, depth)?))
    }

    /// A list since Tiled 1.2, and before that an object.
    fn properties(&self, value: &RawValue, depth: usize) -> Read<Element> {
        let listed = items(value).into_iter().map(|it| self.element("property", it, depth + 1));
        let keyed = fields(value).into_iter().map(|(name, value)| {
            let mut property = named(self.bare("property", value), "name", &name);
            property.attributes.push(self.attribute("value", value));
            Ok(property)
        });
        Ok(with(self.bare("properties", value), listed.chain(keyed).collect::<Read<_>>()?))
    }

    /// Before Tiled 1.2, a tileset kept its tiles and their properties in two objects.
    fn tiles_by_id(&self, tileset: &Fields<'_>, depth: usize) -> Read<Vec<Element>> {
        let of = |key: &str| tileset.get(key).map(|value| fields(value)).unwrap_or_default();
        let mut tiles = IndexMap::new();
        for (id, value) in of("tiles") {
            tiles.insert(id, self.element("tile", value, depth + 1)?);
        }
        for (id, value) in of("tileproperties") {
            let tile = tiles.entry(id).or_insert_with(|| self.bare("tile", value));
            tile.children.push(Rc::new(self.properties(value, depth + 1)?));
        }
        Ok(tiles.into_iter().map(|(id, tile)| named(tile, "id", &id)).collect())
    }

    fn path(&self, tag: &str, points: &RawValue) -> Element {
        let each = |point: &RawValue| {
            let point = fields(point);
            ["x", "y"].map(|axis| point.get(axis).map_or("0", |it| it.get())).join(",")
        };
        let all = Vec::from_iter(items(points).into_iter().map(each));
        named(self.bare(tag, points), "points", &all.join(" "))
    }
}

fn with(mut element: Element, children: Vec<Element>) -> Element {
    element.children.extend(children.into_iter().map(Rc::new));
    element
}

fn named(mut element: Element, name: &str, value: &str) -> Element {
    let span = element.span;
    element.attributes.push(Attribute { name: name.into(), value: value.into(), span });
    element
}
