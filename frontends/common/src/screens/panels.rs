//! The parts that screens are made of.

use tomlquest_engine::game::{Command, View};
use tomlquest_engine::pack::{
    Area, Chord, Color, CounterId, Facet, Id, ItemId, KindId, Look, Pack, PersonaId, Pos,
    SecretRoleId, SpriteId, StartId, StatusId, TerrainId, ZoneId,
};
use tomlquest_engine::world::ThingId;

use crate::prompt::Request;
use crate::words::{Line, Span, Tone};

/// All that is to be shown at one moment, besides the log.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Screen {
    /// What sort of moment it is.
    pub stage: Stage,
    /// Its heading.
    pub title: String,
    /// Who or what it is about.
    pub portrait: Option<Icon>,
    /// The player's state, during a game.
    pub status: Option<Status>,
    /// Its body, from the top.
    pub panels: Vec<Panel>,
    /// What is worth showing beside the menu, where there is room.
    pub aside: Vec<Panel>,
    /// What to do next.
    pub goal: Option<Goal>,
    /// What can be chosen, numbered from 1.
    pub menu: Vec<Entry>,
    /// For a page, the other way to sort it.
    pub toggle: Option<Entry>,
}

/// What sort of moment a screen is for. It decides the layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// Before a game.
    Title,
    /// On the map. The menu starts with the four directions.
    #[default]
    Explore,
    /// With an NPC.
    Visit,
    /// In a fight.
    Fight,
    /// A conversation, a quest on offer, or the choice of who to be.
    Question,
    /// A song under way.
    Song,
    /// Gathering with other people.
    Lobby,
    /// A menu that can be gone back from.
    Submenu,
    /// A page to read, which can be gone back from.
    Sheet,
    /// The game is won.
    Victory,
    /// The game is lost.
    Defeat,
}

/// A record whose glyph or sprite stands beside some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the record with that id")]
pub enum Icon {
    Item(ItemId),
    Kind(KindId),
    Terrain(TerrainId),
    Counter(CounterId),
    Status(StatusId),
    Start(StartId),
    Persona(PersonaId),
    Role(SecretRoleId),
    /// One of the player's other pictures.
    Sprite(SpriteId),
}

impl Icon {
    /// What stands for a thing: for a seat, its own look or else the player's class, if there is one.
    pub fn of(view: View<'_>, thing: ThingId) -> Self {
        let persona =
            view.seat_of(thing).and_then(|seat| view.pack().personas.ids().nth(seat.index()));
        let class =
            view.player().story.chosen(Facet::Class).filter(|_| thing == view.player().actor);
        persona
            .map(Self::Persona)
            .or(class.map(Self::Start))
            .unwrap_or(Self::Kind(view.world()[thing].kind))
    }

    /// How it is drawn.
    pub fn look(self, pack: &Pack) -> &Look {
        match self {
            Self::Item(item) => &pack[item].look,
            Self::Kind(kind) => &pack[kind].look,
            Self::Terrain(terrain) => &pack[terrain].look,
            Self::Counter(counter) => &pack[counter].look,
            Self::Status(status) => &pack[status].look,
            Self::Start(start) => &pack[start].look,
            Self::Persona(persona) => &pack[persona].look,
            Self::Role(role) => &pack[role].look,
            Self::Sprite(_) => &pack[pack.player.kind].look,
        }
    }
}

/// The player's state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Status {
    /// Health, then any others.
    pub gauges: Vec<Gauge>,
    /// Short facts, such as the level.
    pub facts: Vec<String>,
    /// What is carried outside the slots, such as money.
    pub purse: Vec<Slot>,
    /// What the player is under, each with its turns left.
    pub statuses: Vec<(Icon, String)>,
}

/// A bar.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
}

/// One part of a screen's body.
#[derive(Clone, Debug)]
pub enum Panel {
    /// The player's zone, which the frontend reads from the view.
    Map {
        /// Whether to show all of it, and not only what is around the player.
        is_whole: bool,
    },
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
    /// Chords on their way down.
    Lanes(Lanes),
    /// Belongings.
    Items {
        /// The slots in use.
        slots: Vec<Slot>,
        /// How many more there are.
        empty: u32,
    },
}

/// A list with a heading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// The heading.
    pub title: String,
    /// Each has a name, and then a note.
    pub rows: Vec<Row>,
}

/// A song's lanes at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lanes {
    /// How many there are.
    pub count: u8,
    /// The row on the bottom line, and then those to come.
    pub rows: Vec<tomlquest_engine::pack::Row>,
    /// The lanes whose keys are down.
    pub held: Chord,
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
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Row {
    /// What it is about.
    pub icon: Option<Icon>,
    /// Its text.
    pub cells: Vec<Span>,
}

/// Some of one item.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// The item.
    pub item: ItemId,
    /// Its name.
    pub name: String,
    /// How many.
    pub count: u32,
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

/// An entry of a menu.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it is, in a word or two.
    pub label: String,
    /// What would come of it.
    pub detail: Line,
    /// What it is about.
    pub icon: Option<Icon>,
    /// What choosing it asks for.
    pub request: Request,
    /// Why it cannot be chosen, if it cannot.
    pub refusal: Option<String>,
    /// What it uses up.
    pub needs: Vec<Need>,
    /// How it compares with what the player has.
    pub comparison: Option<Span>,
    /// For a skill, the steps of combo or charge that are built up, if any.
    pub steps: Option<u32>,
    /// The tiles that it would reach, to draw.
    pub area: Option<Area>,
}

impl Entry {
    /// Whether choosing it is the way to a request, whatever the count, or opens the menu that has it.
    pub fn leads_to(&self, wanted: &Request) -> bool {
        match (&self.request, wanted) {
            (Request::Open(submenu), &Request::Play(command)) => submenu.holds(command),
            (Request::Play(Command::Craft(own, _)), Request::Play(Command::Craft(recipe, _))) => {
                own == recipe
            }
            (Request::Play(Command::Cast(own, _)), Request::Play(Command::Cast(skill, _))) => {
                own == skill
            }
            (Request::Play(own), Request::Play(command)) if own.pick().is_none() => own == command,
            (Request::Play(own), Request::Play(command)) => {
                std::mem::discriminant(own) == std::mem::discriminant(command)
                    && own.pick() == command.pick()
            }
            (Request::Play(Command::Leave), Request::Errand(_)) => true,
            (own, _) => own == wanted,
        }
    }

    /// An entry that can be chosen, and has only a label.
    pub fn new(label: impl Into<String>, request: Request) -> Self {
        Self {
            label: label.into(),
            detail: Line::default(),
            icon: None,
            request,
            refusal: None,
            needs: Vec::new(),
            steps: None,
            comparison: None,
            area: None,
        }
    }
}

/// One ingredient.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Need {
    /// The item.
    pub item: ItemId,
    /// Its name.
    pub name: String,
    /// How many the bag and the chest hold.
    pub have: u64,
    /// How many it takes.
    pub need: u32,
}

/// A sensible thing to do next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Goal {
    /// What it is for, as a sentence.
    pub aim: String,
    /// The first step, as a sentence. Empty if there is none.
    pub step: String,
    /// What to type for that step.
    pub command: Option<String>,
    /// The same, to be asked for without typing.
    pub request: Option<Request>,
    /// The tile that the step leads to.
    pub target: Option<Pos>,
}

impl Screen {
    /// Its title and panels as plain lines, with no grid and no alignment.
    pub fn to_text(&self) -> String {
        let joined = |parts: &[&str]| {
            parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
        };
        let mut lines = vec![self.title.clone()];
        let of_row = |row: &Row| {
            joined(&row.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>())
        };
        let is_beside_play = matches!(self.stage, Stage::Explore | Stage::Song);
        for panel in self.panels.iter().chain(self.aside.iter().filter(|_| is_beside_play)) {
            match panel {
                Panel::Map { .. } => {}
                Panel::Groups(groups) => lines.extend(groups.iter().map(|group| {
                    format!(
                        "{}: {}",
                        group.title,
                        group.rows.iter().map(of_row).collect::<Vec<_>>().join("; ")
                    )
                })),
                // As a chart writes them, from the bottom line on.
                Panel::Lanes(lanes) => {
                    let word = |row: &tomlquest_engine::pack::Row| {
                        if row.is_tail {
                            "-".to_owned()
                        } else if row.is_head() {
                            row.chord.to_string()
                        } else {
                            ".".to_owned()
                        }
                    };
                    lines.extend(
                        lanes.verdict.iter().map(|verdict| verdict.text.clone()).chain([lanes
                            .rows
                            .iter()
                            .map(word)
                            .collect::<Vec<_>>()
                            .join(" ")]),
                    );
                }
                Panel::Gauges(gauges) => lines.extend(
                    gauges.iter().map(|gauge| format!("{} {}", gauge.label, gauge.reading)),
                ),
                Panel::Text(text) => lines.extend(text.iter().map(Line::to_string)),
                Panel::Table(rows) => lines.extend(rows.iter().map(of_row)),
                Panel::World(regions) => {
                    lines.extend(regions.iter().map(|region| of_row(&region.row())))
                }
                Panel::Items { slots, .. } => {
                    let line = |(number, slot): (u32, &Slot)| {
                        joined(&[&format!("@{number} {} {}", slot.count, slot.name), &slot.facts])
                    };
                    lines.extend((1..).zip(slots).map(line));
                }
            }
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }
}
