//! Trying a copy of a game with dice that are not left to chance.

use super::Game;
use crate::scenes::Command;
use crate::state::{Events, Refusal, SeatId};
use crate::world::Slant;

/// What a planner assumes of the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Luck {
    /// How blows and healing fall: 100 for the worst, 0 for the mean, -100 for the best. With none, they are rolled.
    pub pessimism: Option<i32>,
    /// Whether each rare find or event happens and each yield is at its most, or else the opposite. With
    /// none, they are rolled.
    pub has_windfalls: Option<bool>,
}

impl Luck {
    /// One with these two parts.
    pub fn new(pessimism: Option<i32>, has_windfalls: Option<bool>) -> Self {
        Self { pessimism, has_windfalls }
    }
}

/// One of the ways that the dice can fall for a command. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fall([u16; 3]);

impl Game {
    /// Has the dice of this copy fall as is assumed, from now on. Creatures still move at random.
    pub fn assume(&mut self, luck: Luck) {
        let of_yields =
            |has: bool| Slant { pessimism: if has { -100 } else { 100 }, has_luck: Some(has) };
        self.state
            .fights
            .slant(luck.pessimism.map(|pessimism| Slant { pessimism, has_luck: None }));
        self.state.yields.slant(luck.has_windfalls.map(of_yields));
    }

    /// Whether what was last assumed of blows has made a difference.
    pub fn has_pessimism_mattered(&self) -> bool {
        self.state.fights.has_slant_mattered()
    }

    /// The same for windfalls.
    pub fn have_windfalls_mattered(&self) -> bool {
        self.state.yields.has_slant_mattered()
    }

    /// Carries out a command with the dice falling one way. Says how many ways each of the three streams had.
    pub(crate) fn apply_with(
        &mut self,
        (seat, command): (SeatId, Command),
        fall: Fall,
        events: &mut Events,
    ) -> Result<[u64; 3], Refusal> {
        for (dice, way) in self.state.dice().into_iter().zip(fall.0) {
            dice.fall_in_way(way.into());
        }
        let outcome = self.apply(seat, command, events);
        let ways = self.state.dice().map(|dice| dice.count_ways());
        outcome.map(|()| ways)
    }
}

/// Counts through every [`Fall`] of one command. How many there are is learnt as they are tried.
#[derive(Default)]
pub(crate) struct Falls {
    /// The most ways that each stream is known to have.
    ways: [u64; 3],
    tried: std::collections::BTreeSet<[u16; 3]>,
    untried: Vec<Fall>,
}

impl Falls {
    /// No command is tried in more ways than this.
    const MOST: u64 = 600;

    /// The next to try, given what trying the last one showed. `Err` if there are too many.
    pub fn after(&mut self, last: Fall, ways: [u64; 3]) -> Result<Option<Fall>, ()> {
        if ways == [1; 3] && self.tried.is_empty() {
            return Ok(None);
        }
        self.tried.insert(last.0);
        let most: [u64; 3] = std::array::from_fn(|stream| ways[stream].max(self.ways[stream]));
        if most.iter().fold(1, |all: u64, &ways| all.saturating_mul(ways)) > Self::MOST {
            return Err(());
        }
        if std::mem::replace(&mut self.ways, most) != most {
            let [one, two, three] = most.map(|ways| ways as u16);
            let all = (0..one * two * three).map(|it| [it % one, it / one % two, it / one / two]);
            self.untried = all.filter(|it| !self.tried.contains(it)).map(Fall).collect();
        }
        Ok(self.untried.pop())
    }
}
