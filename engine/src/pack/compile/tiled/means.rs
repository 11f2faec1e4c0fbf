//! A zone's `means`: what the layers, classes, names and properties of its map stand for.

use std::collections::HashMap;

use super::layers::{Layer, Map};
use crate::pack::compile::Compiler;
use crate::pack::compile::drawing::Mark;
use crate::pack::compile::names::PLAYER;
use crate::pack::compile::site::Setting;
use crate::pack::tiled::Element;
use crate::pack::{Placeable, TerrainId};
use crate::source::{At, Fault, Span, nearest};

/// What marks where a game starts.
const START: &str = "@";

#[derive(Clone, Copy)]
pub(super) enum Stamp {
    Start,
    Mark(Mark),
    /// What is said to be only decoration.
    Nothing,
    /// It has been reported.
    Faulty,
}

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub stamp: Stamp,
    /// Whether `means` gives it, and not a class or a name that is a record's id.
    pub is_named: bool,
}

impl Meaning {
    /// Whether something stands on the tile, and is drawn by its own sprite.
    pub fn is_a_figure(self) -> bool {
        matches!(self.stamp, Stamp::Start | Stamp::Mark(Mark { on_top: Some(_), .. }))
    }
}

/// Each with where it is written.
type Table = HashMap<String, (Stamp, Span)>;

pub(super) struct Means {
    layers: Table,
    classes: Table,
    names: Table,
    properties: Table,
    /// What a collision shape is, unless the zone has no word for it.
    pub shapes: Option<Stamp>,
    pub empty: Option<Stamp>,
}

impl Compiler<'_> {
    pub(super) fn means(
        &mut self,
        at: &At<'_>,
        map: &Map,
        wall: Option<TerrainId>,
        setting: &Setting<'_>,
    ) -> Means {
        let mut table = |key: &str, what: &str| -> Table {
            let table = at.key(key);
            let each = |(name, at): (&str, At<'_>)| {
                self.seek(&at, at.key_span, name, what, map);
                Some((name.to_owned(), (self.written_stamp(&at, setting)?, at.key_span)))
            };
            table.entries().filter_map(each).collect()
        };
        Means {
            layers: table("layers", "layer"),
            classes: table("classes", "class"),
            names: table("names", "object"),
            properties: table("properties", "property"),
            shapes: (self.written_stamp(&at.key("shapes"), setting))
                .or(wall.map(|wall| Stamp::Mark(Placeable::Terrain(wall).into()))),
            empty: self.written_stamp(&at.key("empty"), setting),
        }
    }

    /// Notes that a map should have something of a name, which is written at `span`.
    pub(super) fn seek(&mut self, at: &At<'_>, span: Span, name: &str, what: &str, map: &Map) {
        let layers = || map.layers.iter().flat_map(Layer::names);
        if what == "layer" && layers().any(|it| it == name) {
            self.mapping.sought.insert(span, None);
        } else if !self.mapping.sought.contains_key(&span) {
            let fault = at
                .fault(format!("looks for the {what} `{name}`, which nothing in the map has or is"))
                .at(span);
            let help = match what {
                "layer" => self.report.choices(name, Vec::from_iter(layers()).into_iter()),
                _ => "write it as Tiled shows it, in the same case".into(),
            };
            self.mapping.sought.insert(span, Some(fault.help(help).warning()));
        }
    }

    fn written_stamp(&mut self, at: &At<'_>, setting: &Setting<'_>) -> Option<Stamp> {
        Some(match at.text()? {
            "" => Stamp::Nothing,
            START => Stamp::Start,
            id => self
                .mark(id, setting, |problem| at.fault(problem))
                .map_or(Stamp::Faulty, Stamp::Mark),
        })
    }

    fn by_means(&mut self, table: &Table, key: Option<&str>) -> Option<Meaning> {
        let &(stamp, span) = table.get(key?)?;
        self.mapping.sought.insert(span, None);
        Some(Meaning { stamp, is_named: true })
    }

    /// What a word stands for that is itself a record's id.
    fn by_id(
        &mut self,
        word: Option<&str>,
        user: &Element,
        setting: &Setting<'_>,
    ) -> Option<Meaning> {
        let (id, names) = (word?, self.names);
        let is_known = (names.kinds.find(id).is_some() && id != PLAYER)
            || names.terrain.find(id).is_some()
            || names.groups.find(id).is_some();
        let stamp = match id {
            START => Stamp::Start,
            _ if !is_known => return None,
            _ => {
                let fault = |problem| Fault::new(user.span, format!("this class {problem}"));
                self.mark(id, setting, fault).map_or(Stamp::Faulty, Stamp::Mark)
            }
        };
        Some(Meaning { stamp, is_named: false })
    }

    fn by_property(&mut self, means: &Means, element: &Element) -> Option<Meaning> {
        let all = element.properties().filter(|_| !means.properties.is_empty());
        let mut seen = std::collections::HashSet::new();
        // An object's own value comes before its template's.
        all.filter(|(name, _)| seen.insert(*name)).find_map(|(name, value)| {
            let is_set = !["", "0", "false", "no"].iter().any(|no| value.eq_ignore_ascii_case(no));
            self.by_means(&means.properties, Some(&format!("{name}={value}")))
                .or_else(|| self.by_means(&means.properties, is_set.then_some(name)))
        })
    }

    /// That of a tile, or of an object and then of its tile.
    pub(super) fn meaning(
        &mut self,
        means: &Means,
        elements: &[&Element],
        setting: &Setting<'_>,
    ) -> Option<Meaning> {
        let object = elements.first().filter(|it| &*it.tag == "object");
        let name = object.and_then(|it| it.get("name"));
        let by_class = |this: &mut Self, it: &&Element| {
            this.by_means(&means.classes, it.class())
                .or_else(|| this.by_id(it.class(), it, setting))
        };
        self.by_means(&means.names, name)
            .or_else(|| elements.iter().find_map(|it| by_class(self, it)))
            .or_else(|| elements.iter().find_map(|it| self.by_property(means, it)))
            .or_else(|| self.by_id(name, object?, setting))
    }

    pub(super) fn meaning_of_layer(&mut self, means: &Means, layer: &Layer) -> Option<Meaning> {
        layer.path.iter().rev().find_map(|it| {
            self.by_means(&means.layers, it.get("name"))
                .or_else(|| self.by_means(&means.classes, it.get("class")))
                .or_else(|| self.by_property(means, it))
        })
    }

    /// Warns of what means nothing, once for each kind. What has a picture is decoration, unless it looks like a slip.
    pub(super) fn warn_of_stranger(&mut self, elements: &[&Element], is_decoration: bool) {
        let classed = elements.iter().find_map(|it| Some((*it, it.class()?, "classes")));
        let named = elements.first().and_then(|it| Some((*it, it.get("name")?, "names")));
        let Some((element, word, table)) = classed.or(named) else { return };
        if self.report.is_full() || !self.mapping.strangers.insert(word.to_owned()) {
            return;
        }
        let names = self.names;
        let ids =
            || names.kinds.keys().skip(1).chain(names.terrain.keys()).chain(names.groups.keys());
        let count = names.kinds.len() + names.terrain.len() + names.groups.len();
        let meant = self.report.may_search(count).then(|| nearest(word, ids())).flatten();
        let key = crate::source::Key(word);
        let help = match meant {
            Some(meant) => crate::source::Help::swap(
                format!(
                    "did you mean `{meant}`? If not, give the zone `means.{table}.{key} = \"\"`"
                ),
                word,
                meant,
            ),
            None if is_decoration => return,
            None => format!(
                "give the zone `means.{table}.{key} = \"some-id\"`, or `\"\"` if it means nothing"
            )
            .into(),
        };
        let what = if table == "names" { "name" } else { "class" };
        let problem = format!(
            "the pack has nothing for the {what} `{word}`, so whatever has it does nothing"
        );
        self.report.add(element.fault(problem).help(help).warning());
    }
}
