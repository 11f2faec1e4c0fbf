//! A drawn map that is being painted: its rows of characters, and what each stands for.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tomlquest_authoring::Project;
use tomlquest_authoring::edit::{Edit, quoted};
use tomlquest_engine::source::{Part, rows_of};

use crate::refusal::Answer;

pub const START: char = '@';
const GLYPHS: &str =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789~+*=%&$!?^<>:;,_|";

/// What is on a tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Mark {
    /// None for the zone's floor.
    pub terrain: Option<String>,
    pub thing: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paint {
    /// A terrain, a thing or a group.
    Id(String),
    /// A terrain, which goes under things, or around them if it blocks.
    Under(String),
    /// Takes the thing away, or else leaves the floor.
    Eraser,
    Start,
}

pub struct Drawing<'a> {
    project: &'a Project,
    keys: [&'a str; 2],
    pub floor: Option<&'a str>,
    /// As it is written, with its margins.
    map: &'a str,
    pub rows: Vec<Vec<char>>,
    pub legend: IndexMap<char, Mark>,
    /// How many of those it had.
    known: usize,
}

impl<'a> Drawing<'a> {
    /// That of a zone or a room, which has no rows if it is not drawn.
    pub fn of(project: &'a Project, keys: [&'a str; 2]) -> Answer<Self> {
        let record =
            project.value(&keys).ok_or_else(|| format!("`{}` has no `{}`", keys[0], keys[1]))?;
        let text = |key: &str| record.get(key).and_then(Part::text);
        let (floor, wall) = (
            text("floor"),
            Mark { terrain: text("wall").map(str::to_owned).or(Some("#".into())), thing: None },
        );
        let mut legend =
            IndexMap::from([('.', Mark::default()), ('#', wall), (START, Mark::default())]);
        for (glyph, ids) in record.get("legend").iter().flat_map(|it| it.entries()) {
            let ids = ids.elements().chain([ids]).filter_map(Part::text);
            let (terrain, things): (Vec<_>, Vec<_>) =
                ids.partition(|id| project.table_of(&["terrain"], id).is_some());
            let terrain = terrain.first().filter(|&&id| Some(id) != floor);
            let mark = Mark {
                terrain: terrain.map(|&it| it.to_owned()),
                thing: things.first().map(|&it| it.to_owned()),
            };
            legend.extend(glyph.chars().next().map(|glyph| (glyph, mark)));
        }
        let map = text("map").unwrap_or_default();
        let rows = rows_of(map, legend.contains_key(&' '))
            .into_iter()
            .map(|it| it.chars().collect())
            .collect();
        Ok(Self { project, keys, floor, map, rows, known: legend.len(), legend })
    }

    /// The character for a mark, which is added to the legend if it has none.
    pub fn glyph(&mut self, mut mark: Mark) -> Answer<char> {
        mark.terrain.take_if(|id| Some(id.as_str()) == self.floor);
        if let Some((&glyph, _)) =
            self.legend.iter().find(|&(&glyph, it)| *it == mark && glyph != START)
        {
            return Ok(glyph);
        }
        let id = mark.thing.as_ref().or(mark.terrain.as_ref()).map_or("", |it| it);
        let initials = id
            .chars()
            .take(1)
            .flat_map(|it| [it, it.to_ascii_uppercase()])
            .filter(char::is_ascii_alphabetic);
        let is_free = |glyph: &char| {
            !self.legend.contains_key(glyph) && !self.rows.iter().any(|it| it.contains(glyph))
        };
        let glyph = initials
            .chain(GLYPHS.chars())
            .chain('\u{c0}'..='\u{24f}')
            .find(is_free)
            .ok_or("the legend has no character left")?;
        self.legend.insert(glyph, mark);
        Ok(glyph)
    }

    fn blocks(&self, terrain: &str) -> bool {
        terrain == "#"
            || self
                .project
                .value(&["terrain", terrain, "blocks"])
                .is_some_and(|it| it.to_string() == "true")
    }

    /// A tile off the map is passed over, and so is the start by all but the eraser.
    pub fn paint(&mut self, [x, y]: [usize; 2], paint: &Paint) -> Answer<()> {
        let Some(&old) = self.rows.get(y).and_then(|it| it.get(x)) else { return Ok(()) };
        let Mark { terrain, thing } = self.legend.get(&old).cloned().unwrap_or_default();
        let mark = match paint {
            Paint::Start => {
                self.rows.iter_mut().flatten().filter(|it| **it == START).for_each(|it| *it = '.');
                self.rows[y][x] = START;
                return Ok(());
            }
            Paint::Eraser => Mark { terrain: terrain.filter(|_| thing.is_some()), thing: None },
            Paint::Id(_) | Paint::Under(_) if old == START => return Ok(()),
            Paint::Under(id) if thing.is_some() && self.blocks(id) => return Ok(()),
            Paint::Under(id) => Mark { thing, terrain: Some(id.clone()) },
            Paint::Id(id) if self.project.table_of(&["terrain"], id).is_some() => {
                Mark { thing: thing.filter(|_| !self.blocks(id)), terrain: Some(id.clone()) }
            }
            Paint::Id(id) => {
                Mark { terrain: terrain.filter(|it| !self.blocks(it)), thing: Some(id.clone()) }
            }
        };
        self.rows[y][x] = self.glyph(mark)?;
        Ok(())
    }

    /// Cuts it, or adds wall, at the right and the bottom. A wall along an edge moves in with it.
    pub fn resize(&mut self, [width, height]: [usize; 2]) {
        let filler = if self.legend[&'#'].terrain.as_deref() == Some("#") && self.keys[0] == "zones"
        {
            '.'
        } else {
            '#'
        };
        let (legend, old) = (&self.legend, self.rows.clone());
        let is_bare =
            |glyph: char| glyph != START && legend.get(&glyph).is_none_or(|it| it.thing.is_none());
        self.rows.resize(height, Vec::new());
        self.rows.iter_mut().for_each(|row| row.resize(width, filler));
        for (y, row) in self.rows.iter_mut().enumerate() {
            for (x, glyph) in row.iter_mut().enumerate().filter(|(_, it)| is_bare(**it)) {
                let right = old.get(y).and_then(|it| it.last()).filter(|_| x + 1 == width);
                let below = old.last().and_then(|it| it.get(x)).filter(|_| y + 1 == height);
                if [right, below].contains(&Some(&'#')) {
                    *glyph = '#';
                }
            }
        }
    }

    /// Its rows, with the margins that they had.
    fn text(&self) -> String {
        let old = rows_of(self.map, self.legend.contains_key(&' '));
        let offset = |row: &str| row.as_ptr().addr() - self.map.as_ptr().addr();
        let (Some(first), Some(last)) = (old.first(), old.last()) else {
            return self.rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        };
        let gaps = Vec::from_iter(
            old.windows(2).map(|pair| &self.map[offset(pair[0]) + pair[0].len()..offset(pair[1])]),
        );
        let mut text = self.map[..offset(first)].to_owned();
        for (y, row) in self.rows.iter().enumerate() {
            text.extend(
                y.checked_sub(1).map(|above| *gaps.get(above).or(gaps.last()).unwrap_or(&"\n")),
            );
            text.extend(row);
        }
        text + &self.map[offset(last) + last.len()..]
    }

    pub fn write(&self, edit: &mut Edit<'_>) -> Answer<()> {
        let [table, id] = self.keys;
        for (glyph, Mark { terrain, thing }) in self.legend.iter().skip(self.known) {
            let ids = Vec::from_iter(terrain.iter().chain(thing).map(|it| quoted(it)));
            let value =
                if let [only] = &ids[..] { only.clone() } else { format!("[{}]", ids.join(", ")) };
            edit.set(&[table, id, "legend", &glyph.to_string()], &value)?;
        }
        let text = self.text();
        Ok(if text == self.map { Ok(()) } else { edit.set(&[table, id, "map"], &quoted(&text)) }?)
    }
}
