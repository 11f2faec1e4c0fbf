//! Bars, tables and lists.

use tomlquest_engine::pack::{Chord, Color, ItemId, KindId, ZoneId};
use tomlquest_engine::world::ThingId;

use super::entry::Entry;
use super::icon::Icon;
use crate::words::{Line, Span, Tone};

/// The player's state.
#[derive(Clone, Debug, Default)]
pub struct Status {
    /// Health, then any others.
    pub gauges: Vec<Gauge>,
    /// Short facts, such as the level.
    pub facts: Vec<String>,
    /// What is carried outside the slots, such as money.
    pub purse: Vec<Slot>,
    /// The counts that the pack keeps in sight, each with its name.
    pub counts: Vec<(Icon, String, u32)>,
    /// What the player is under, each with its turns left.
    pub statuses: Vec<(Icon, String)>,
}

/// A bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gauge {
    /// What it measures.
    pub kind: GaugeKind,
    /// Its name.
    pub label: String,
    /// How full it is.
    pub value: u32,
    /// Out of how much.
    pub max: u32,
    /// Its value as text.
    pub reading: String,
}

/// One of those in the fight scene.
#[derive(Clone, Debug)]
pub struct Foe {
    /// Its thing.
    pub thing: ThingId,
    /// With its place, if there are several.
    pub name: String,
    /// Whether the player aims at it.
    pub is_target: bool,
    /// Its hit points.
    pub health: Gauge,
    /// Its statuses, and what it will do next.
    pub notes: Line,
}

impl Foe {
    /// Their health. Of several, each is named and the target is marked.
    pub fn gauges(foes: &[Self]) -> Panel {
        let label = |foe: &Self| {
            if foes.len() > 1 {
                format!("{} {}", if foe.is_target { '>' } else { ' ' }, foe.name)
            } else {
                foe.health.label.clone()
            }
        };
        Panel::Gauges(
            foes.iter().map(|foe| Gauge { label: label(foe), ..foe.health.clone() }).collect(),
        )
    }

    /// A line for each that has any.
    pub fn all_notes(foes: &[Self]) -> Vec<Line> {
        let noted = foes.iter().filter(|foe| !foe.notes.0.is_empty());
        noted
            .map(|foe| {
                Line(
                    [Tone::Plain.of(format!("{}:", foe.name))]
                        .into_iter()
                        .chain(foe.notes.0.clone())
                        .collect(),
                )
            })
            .collect()
    }
}

/// What a bar measures, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaugeKind {
    /// The player's hit points.
    Health,
    /// A foe's.
    Foe,
    /// Progress to the next level.
    Experience,
    /// Any other, in the colour that the pack gives it.
    Own(Color),
    /// Any that is a row of icons, of which each stands for so many points.
    Icons(Icon, u32),
}

/// One part of a page.
#[derive(Clone, Debug)]
pub enum Panel {
    /// Bars.
    Gauges(Vec<Gauge>),
    /// Paragraphs.
    Text(Vec<Line>),
    /// Rows whose cells line up.
    Table(Vec<Row>),
    /// The zones that portals join, in the order of travel.
    World(Vec<Region>),
    /// Lists with headings. The first two face each other.
    Groups(Vec<Group>),
    /// Belongings.
    Items(Belongings),
}

/// What a bag or a chest holds.
#[derive(Clone, Debug)]
pub struct Belongings {
    /// The slots in use.
    pub slots: Vec<Slot>,
    /// How many more there are.
    pub empty: u32,
}

/// A list with a heading.
#[derive(Clone, Debug)]
pub struct Group {
    /// The heading.
    pub title: String,
    /// Each has a name, and then a note.
    pub rows: Vec<Row>,
}

/// A song's lanes at one moment.
#[derive(Clone, Debug)]
pub struct Lanes {
    /// How many there are.
    pub count: u8,
    /// The row on the bottom line, and then those to come.
    pub rows: Vec<tomlquest_engine::pack::Row>,
    /// The lanes whose keys are down.
    pub held: Chord,
    /// How much of the beat has gone, as a percentage. A row is on the line at 50.
    pub beat_percent: u32,
    /// Whether the bottom row was played right, once it has been played.
    pub is_right: Option<bool>,
    /// What has just become of a row, with a mark and in a word.
    pub verdict: Option<Span>,
}

impl Lanes {
    /// The key of each of so many lanes, by its place on a US keyboard.
    pub fn places(count: u8) -> &'static [&'static str] {
        match count {
            ..=3 => &["W", "A", "D"],
            4 => &["W", "A", "S", "D"],
            _ => &["W", "E", "A", "S", "D"],
        }
    }
}

/// A zone on the world map.
#[derive(Clone, Debug)]
pub struct Region {
    /// The zone.
    pub zone: ZoneId,
    /// Its name.
    pub name: String,
    /// Whether the player has been there.
    pub is_known: bool,
    /// Whose defeat conquers it.
    pub ruler: Option<KindId>,
    /// How the player stands with it.
    pub notes: Vec<Span>,
    /// The earlier region that it is reached from, by its position.
    pub from: Option<usize>,
}

impl Region {
    /// The same as a row of a table.
    pub fn row(&self) -> Row {
        let name = format!("{}{}", if self.from.is_some() { "→ " } else { "" }, self.name);
        Row {
            icon: None,
            cells: [Tone::Plain.of(name)]
                .into_iter()
                .chain(self.notes.iter().cloned())
                .chain([Tone::Plain.of("")])
                .collect(),
        }
    }
}

/// A row of a table. One with a single cell is a heading.
#[derive(Clone, Debug)]
pub struct Row {
    /// What it is about.
    pub icon: Option<Icon>,
    /// Its text.
    pub cells: Vec<Span>,
}

/// Some of one item.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The item.
    pub item: ItemId,
    /// Its name.
    pub name: String,
    /// How many.
    pub count: u32,
    /// That number, and its name as it stands after it.
    pub counted: String,
    /// Whether the player has it on.
    pub is_on: bool,
    /// Its uses left and when new, if it wears.
    pub wear: Option<(u32, u32)>,
    /// What it is good for, in a phrase.
    pub facts: String,
    /// What can be done with it now.
    pub actions: Vec<Entry>,
}

impl Slot {
    /// Whether a repair would do anything for it.
    pub fn is_worn(&self) -> bool {
        self.wear.is_some_and(|(left, full)| left < full)
    }
}

fn joined(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

impl Row {
    /// Its cells, with commas between them.
    pub fn to_text(&self) -> String {
        joined(&self.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>())
    }
}

impl Lanes {
    /// As a chart writes them, from the bottom line on.
    pub(crate) fn to_lines(&self) -> Vec<String> {
        let word = |row: &tomlquest_engine::pack::Row| match (row.is_tail, row.is_head()) {
            (true, _) => "-".to_owned(),
            (_, true) => row.chord.to_string(),
            _ => ".".to_owned(),
        };
        let chart = self.rows.iter().map(word).collect::<Vec<_>>().join(" ");
        self.verdict.iter().map(|verdict| verdict.text.clone()).chain([chart]).collect()
    }
}

impl Panel {
    /// As plain lines, with no grid and no alignment.
    pub(crate) fn to_lines(&self) -> Vec<String> {
        let of_group = |Group { title, rows }: &Group| {
            format!("{title}: {}", rows.iter().map(Row::to_text).collect::<Vec<_>>().join("; "))
        };
        let of_slot = |(number, slot): (u32, &Slot)| {
            joined(&[&format!("@{number} {}", slot.counted), &slot.facts])
        };
        match self {
            Self::Groups(groups) => groups.iter().map(of_group).collect(),
            Self::Gauges(gauges) => {
                gauges.iter().map(|it| format!("{} {}", it.label, it.reading)).collect()
            }
            Self::Text(text) => text.iter().map(Line::to_string).collect(),
            Self::Table(rows) => rows.iter().map(Row::to_text).collect(),
            Self::World(regions) => regions.iter().map(|region| region.row().to_text()).collect(),
            Self::Items(items) => (1..).zip(&items.slots).map(of_slot).collect(),
        }
    }
}
