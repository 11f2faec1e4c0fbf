//! One screen, with a body of its own kind.

use super::entry::{Entry, Goal};
use super::icon::Icon;
use super::panels::{Belongings, Foe, Group, Lanes, Panel, Row, Status};
use crate::words::Line;

/// All that is to be shown at one moment, besides the log.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    /// Its heading.
    pub title: String,
    /// Who or what it is about.
    pub portrait: Option<Icon>,
    /// The player's state, during a game.
    pub status: Option<Status>,
    /// Which screen it is, and what only that one has.
    pub body: Body,
    /// What to do next.
    pub goal: Option<Goal>,
    /// The recipe that is pinned, as the entry that makes it.
    pub pinned: Option<Entry>,
    /// What can be chosen, numbered from 1.
    pub menu: Vec<Entry>,
}

/// Each kind of screen. A frontend reads any map from the view.
#[derive(Clone, Debug, Default)]
pub enum Body {
    /// Before a game.
    Title { about: Vec<Line> },
    /// On the map. The menu starts with the four directions.
    #[default]
    Explore,
    /// The same among other seats. The first two groups face each other.
    Showdown { camps: Vec<Group> },
    /// With an NPC.
    Visit { description: Option<Line>, says: Vec<Line>, bag: Option<Belongings> },
    /// In the fight scene. The last line matters most.
    Fight { foes: Vec<Foe>, text: Vec<Line> },
    /// A conversation, a quest on offer, or the choice of who to be.
    Question { text: Vec<Line> },
    /// A song under way. A player who is alone has no ranking.
    Song { lanes: Lanes, ranking: Vec<Row> },
    /// How it went.
    Results { text: Vec<Line>, ranking: Vec<Row>, note: Option<Line> },
    /// Gathering with other people.
    Lobby { invitation: Vec<Line>, members: Vec<Row>, chat: Vec<Line> },
    /// A menu that can be gone back from, with what is worth showing beside it where there is room.
    Menu { note: Option<Line>, aside: Vec<Panel> },
    /// The whole of the player's zone.
    WholeMap,
    /// The bag or the chest.
    Belongings(Belongings),
    /// Anything else to read, with any other way to sort it.
    Page { panels: Vec<Panel>, toggle: Option<Box<Entry>> },
    /// The game is over.
    Ending { is_won: bool, text: Vec<Line> },
}

/// What sort of moment a screen is for. Screens of one stage take the same keys.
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

impl Body {
    pub(crate) fn page(panels: Vec<Panel>) -> Self {
        Self::Page { panels, toggle: None }
    }

    pub(crate) fn menu(note: Option<Line>) -> Self {
        Self::Menu { note, aside: Vec::new() }
    }

    /// All of it but a map, lanes and what goes beside the menu, for a frontend that lays it out from the top down.
    pub fn to_panels(&self) -> Vec<Panel> {
        let text = |lines: &[Line]| Panel::Text(lines.to_vec());
        match self {
            Self::Explore | Self::WholeMap => Vec::new(),
            Self::Title { about: lines }
            | Self::Question { text: lines }
            | Self::Ending { text: lines, .. } => vec![text(lines)],
            Self::Showdown { camps } => vec![Panel::Groups(camps.clone())],
            Self::Visit { description, says, bag } => {
                let speech = text(&[description.as_slice(), says].concat());
                [speech].into_iter().chain(bag.clone().map(Panel::Items)).collect()
            }
            Self::Fight { foes, text: lines } => {
                vec![Foe::gauges(foes), text(&[&Foe::all_notes(foes), &lines[..]].concat())]
            }
            Self::Song { ranking, .. } => vec![Panel::Table(ranking.clone())],
            Self::Results { text: lines, ranking, note } => {
                vec![text(lines), Panel::Table(ranking.clone()), text(note.as_slice())]
            }
            Self::Lobby { invitation, members, .. } => {
                vec![text(invitation), Panel::Table(members.clone())]
            }
            Self::Menu { note, .. } => vec![text(note.as_slice())],
            Self::Belongings(items) => vec![Panel::Items(items.clone())],
            Self::Page { panels, .. } => panels.clone(),
        }
    }
}

impl Screen {
    /// Its stage.
    pub fn stage(&self) -> Stage {
        match self.body {
            Body::Title { .. } => Stage::Title,
            Body::Explore | Body::Showdown { .. } => Stage::Explore,
            Body::Visit { .. } => Stage::Visit,
            Body::Fight { .. } => Stage::Fight,
            Body::Question { .. } | Body::Results { .. } => Stage::Question,
            Body::Song { .. } => Stage::Song,
            Body::Lobby { .. } => Stage::Lobby,
            Body::Menu { .. } => Stage::Submenu,
            Body::WholeMap | Body::Belongings(_) | Body::Page { .. } => Stage::Sheet,
            Body::Ending { is_won: true, .. } => Stage::Victory,
            Body::Ending { is_won: false, .. } => Stage::Defeat,
        }
    }

    /// Its title and its body as plain lines, with no grid and no alignment.
    pub fn to_text(&self) -> String {
        let mut lines = vec![self.title.clone()];
        if let Body::Song { lanes, .. } = &self.body {
            lines.extend(lanes.to_lines());
        }
        lines.extend(self.body.to_panels().iter().flat_map(Panel::to_lines));
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }
}
