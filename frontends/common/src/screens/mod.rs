//! Every screen, described once as a few kinds of panel. A frontend draws each kind well, and
//! knows nothing of what a pack puts in them.

mod entries;
mod goal;
mod inspect;
mod lobby;
mod menus;
mod panels;
mod powers;
mod sheets;
mod showdown;
mod song;
mod story;
mod surroundings;
mod title;
mod trade;

pub use panels::{
    Entry, Gauge, GaugeKind, Goal, Group, Icon, Lanes, Need, Panel, Region, Row, Screen, Slot,
    Stage, Status,
};
use tomlquest_engine::game::{Judgement, View};
use tomlquest_engine::pack::{Chord, ItemId, KindId, Pack};

use crate::words::{Line, Tone, Words, say};

/// Words a game as it stands: its screens, and the captions that frontends put on the map.
#[derive(Clone, Copy)]
pub struct Scribe<'a> {
    view: View<'a>,
    pack: &'a Pack,
    words: &'a Words,
    around: Around<'a>,
}

/// What a screen shows that is no part of the game.
#[derive(Clone, Copy)]
pub(crate) struct Around<'a> {
    /// A guest is not told it.
    pub seed: Option<u64>,
    /// Whether a new game starts with the choice of a difficulty, in a pack that has several.
    pub asks_difficulty: bool,
    /// Whether a zone is not as the pack now makes it.
    pub has_outdated_zones: bool,
    pub meeting: Option<Meeting<'a>>,
    /// In a song, the lanes that are down, and the last judgement with the beat on which it came.
    pub held: Chord,
    pub verdict: Option<(Judgement, u32)>,
}

/// The player is with other people.
#[derive(Clone, Copy)]
pub(crate) struct Meeting<'a> {
    /// For the host: where it listens, and any code that guests need.
    pub invitation: Option<(std::net::SocketAddr, Option<&'a str>)>,
}

impl<'a> Scribe<'a> {
    pub(crate) fn new(view: View<'a>, words: &'a Words, around: Around<'a>) -> Self {
        Self { view, pack: view.pack(), words, around }
    }

    fn seed(&self) -> Option<Line> {
        self.around
            .seed
            .map(|seed| Tone::Faint.of(say!(self.words, "seed", seed = seed.to_string())).into())
    }

    fn item_name(&self, item: ItemId) -> &'a str {
        self.words.name(&self.pack[item].about)
    }

    /// What a kind of thing is called.
    pub fn kind_name(&self, kind: KindId) -> String {
        match self.words.name(&self.pack[kind].about) {
            "" => self.words.say("you"),
            name => name.to_owned(),
        }
    }
}
