//! Every screen, described once as a few kinds of panel. A frontend draws each kind well, and
//! knows nothing of what a pack puts in them.

mod entries;
mod goal;
mod inspect;
mod menus;
mod panels;
mod powers;
mod sheets;
mod story;
mod surroundings;
mod title;
mod trade;

pub use panels::{
    Entry, Gauge, GaugeKind, Goal, Icon, Need, Panel, Region, Row, Screen, Slot, Stage, Status,
};
use tomlquest_engine::game::View;
use tomlquest_engine::pack::{ItemId, KindId, Pack};

use crate::words::Words;

/// Words a game as it stands: its screens, and the captions that frontends put on the map.
#[derive(Clone, Copy)]
pub struct Scribe<'a> {
    view: View<'a>,
    pack: &'a Pack,
    words: &'a Words,
    seed: u64,
    /// Whether a new game starts with the choice of a difficulty, in a pack that has several.
    asks_difficulty: bool,
}

impl<'a> Scribe<'a> {
    pub(crate) fn new(view: View<'a>, words: &'a Words, seed: u64, asks_difficulty: bool) -> Self {
        Self { view, pack: view.pack(), words, seed, asks_difficulty }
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
