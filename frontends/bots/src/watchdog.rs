//! Tells play that gets somewhere from play that goes in circles.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tomlquest_engine::analysis::Scope;
use tomlquest_engine::game::View;

use crate::search::{Fact, Stakes, Standing};

/// A decision counts as so many steps of a walk.
const DECISION: u64 = 16;
/// So many decisions with nothing new are a circle, besides those that waiting can take.
const MOST_DECISIONS: u64 = 500;

#[derive(Clone, Debug)]
pub(crate) struct Watchdog {
    pub stakes: Arc<Stakes>,
    /// The facts that the game has had.
    pub history: FxHashSet<Fact>,
    standing: Standing,
    /// These are in steps.
    now: u64,
    last_news: u64,
    last_look: u64,
    patience: u64,
}

impl Watchdog {
    pub fn new(view: View<'_>, scope: &Scope) -> Self {
        let pack = view.pack();
        let tiles: u64 = pack.zones.iter().map(|(_, zone)| zone.size.area() as u64).sum();
        let decisions = MOST_DECISIONS * u64::from(pack.step_turns()) + 3 * u64::from(scope.longest_wait(pack))
 // What is hidden may take a search of each wall.
 + if pack.has_unknowns() { 2 * tiles.min(5000) } else { 0 };
        Self {
            stakes: Arc::new(Stakes::of(pack, scope)),
            history: FxHashSet::default(),
            standing: Standing::default(),
            now: 0,
            last_news: 0,
            last_look: 0,
            patience: DECISION * decisions + 2 * tiles,
        }
    }

    /// Takes account of one more command.
    #[inline]
    pub fn tick(&mut self, view: View<'_>, is_decision: bool) {
        self.now += if is_decision { DECISION } else { 1 };
        if self.now - self.last_look > self.patience / 16 {
            self.look(view);
        }
    }

    pub fn look(&mut self, view: View<'_>) {
        self.stakes.weigh(view, &mut self.standing);
        let known = self.history.len();
        self.history.extend(&self.standing.facts);
        self.last_look = self.now;
        if self.history.len() > known {
            self.last_news = self.now;
        }
    }

    /// How many times over it has gone too long with nothing new. A long game may have long stretches of that.
    #[inline]
    pub fn circles(&self) -> u64 {
        let (stall, most) = (self.now - self.last_news, self.patience.max(self.last_news));
        if stall < most { 0 } else { stall / most }
    }

    /// What the player was worth at the last look.
    pub fn worth(&self) -> u64 {
        self.standing.worth
    }

    pub fn start_afresh(&mut self) {
        self.last_news = self.now;
    }
}
