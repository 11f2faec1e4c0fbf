//! What may be written under each key of a pack: the schema, with what its texts name.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde_json::Value;
use tomlquest_engine::pack::SCHEMA;

use crate::naming::{self, Tables};

static ROOT: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(SCHEMA).unwrap_or_default());
static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let mut all = Shapes::default();
    all.add(&ROOT, "", "");
    all.shapes
});

/// What may stand under one key. A list has the shape of its elements.
#[derive(Debug, Default)]
pub struct Shape {
    /// What the key means.
    pub description: &'static str,
    /// The words that it may be, each with its meaning.
    pub words: Vec<(&'static str, &'static str)>,
    /// The schema's types: `string` for any text, `integer`, `boolean`, `array` or `object`.
    types: Vec<&'static str>,
    /// The tables that its text is an id of.
    pub names: Tables,
    /// The same for its keys.
    pub key_names: Tables,
    /// Whether its text is a formula.
    pub is_formula: bool,
    /// Whether its text is a dotted key.
    pub is_dotted: bool,
    keys: IndexMap<&'static str, usize>,
    /// That of a key which the author chooses.
    any: Option<usize>,
}

impl Shape {
    /// That of a whole file.
    pub fn root() -> &'static Self {
        &SHAPES[0]
    }

    /// That under some keys, from the top of a file.
    pub fn at(keys: &[impl AsRef<str>]) -> Option<&'static Self> {
        keys.iter().try_fold(Self::root(), |shape, key| shape.get(key.as_ref()))
    }

    /// That under one of its keys.
    pub fn get(&self, key: &str) -> Option<&'static Self> {
        Some(&SHAPES[self.keys.get(key).copied().or(self.any)?])
    }

    /// That under any key which the author chooses.
    pub fn any(&self) -> Option<&'static Self> {
        Some(&SHAPES[self.any?])
    }

    /// The keys that the format gives it.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, &'static Self)> {
        self.keys.iter().map(|(&key, &place)| (key, &SHAPES[place]))
    }

    /// Whether it may be of one of the schema's types.
    pub fn takes(&self, kind: &str) -> bool {
        self.types.contains(&kind)
    }

    /// The format's own name of a table whose records have ids.
    pub fn table(name: &str) -> Option<&'static str> {
        let (&name, &place) = Self::root().keys.get_key_value(name)?;
        SHAPES[place].any.map(|_| name)
    }
}

#[derive(Default)]
struct Shapes {
    shapes: Vec<Shape>,
    /// By the address of a schema, since effects hold effects.
    places: HashMap<usize, usize>,
}

/// A schema and all that it may stand for, down through lists.
fn forms(schema: &'static Value) -> Vec<&'static Value> {
    let named = schema["$ref"].as_str().and_then(|it| ROOT.pointer(it.strip_prefix('#')?));
    let lists =
        ["anyOf", "oneOf", "allOf", "items"].into_iter().filter_map(|it| schema[it].as_array());
    let inner = lists.flatten().chain(named).chain(schema.get("items").filter(|it| it.is_object()));
    [schema].into_iter().chain(inner.flat_map(forms)).collect()
}

impl Shapes {
    /// `field` is the nearest key at or above it that is the format's own, inside a record of `table`.
    fn add(&mut self, schema: &'static Value, table: &'static str, field: &'static str) -> usize {
        let place =
            *self.places.entry(std::ptr::from_ref(schema).addr()).or_insert(self.shapes.len());
        if place < self.shapes.len() {
            return place;
        }
        self.shapes.push(Shape::default());
        let (mut shape, about) =
            (Shape::default(), |form: &'static Value| form["description"].as_str());
        for form in forms(schema) {
            let words = form["enum"].as_array().into_iter().flatten().chain(form.get("const"));
            let words = Vec::from_iter(
                words.filter_map(|it| Some((it.as_str()?, about(form).unwrap_or_default()))),
            );
            shape.types.extend(form["type"].as_str().filter(|_| words.is_empty()));
            shape.words.extend(words);
            for (key, inner) in form["properties"].as_object().into_iter().flatten() {
                let (table, field) =
                    if table.is_empty() { (key.as_str(), "") } else { (table, key.as_str()) };
                shape.keys.insert(key, self.add(inner, table, field));
            }
            if form["additionalProperties"].is_object() {
                shape.any = Some(self.add(&form["additionalProperties"], table, field));
                shape.key_names = if field.is_empty() { vec![table] } else { naming::keyed(field) };
            }
        }
        shape.description = forms(schema).into_iter().find_map(about).unwrap_or_default();
        let is_picture = shape.takes("integer") && shape.takes("array") && table == "sprites";
        if shape.takes("string") && !is_picture {
            shape.is_formula =
                shape.takes("integer") || shape.keys.contains_key("formula") || field == "formula";
            shape.is_dotted =
                !shape.is_formula && ["remove", "set", "keys", "metric"].contains(&field);
            shape.names = match field {
                _ if shape.is_formula => Vec::new(),
                "like" => vec![table],
                _ => naming::named(field),
            };
        }
        self.shapes[place] = shape;
        place
    }
}
