//! One play-through: commands in, events and views out. It imports `scenes` and all below, and
//! offers their public types.

mod key;
mod knowledge;
mod luck;
mod sight;
mod start;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::pack::{Id, Pack, ZoneId};
use crate::rules::{Rules, Situation};
use crate::state::State;

pub use key::StateKey;
pub use knowledge::Knowledge;
pub use luck::Luck;
pub(crate) use luck::{Fall, Falls};
pub use sight::Sight;
pub use start::{Seating, StartError};
pub use view::{Choice, KnownWorld, Pace, View};

pub use crate::rules::{Blow, Danger, Forecast, Matchup, Odds, Verdict};
pub use crate::scenes::{Command, Scene};
pub use crate::state::{
    Affixes, Bag, Bout, Camp, Chest, Clue, Count, Date, Event, Events, Judgement, Origin, Outcome,
    Performance, Pick, Pile, Player, Powers, QuestState, Refusal, Round, SeatId, Secrets, Stack,
    Story, Streak, Tally, Victory,
};

/// The highest value that each lasting counter has had in earlier games, by its id.
pub type Unlocks = BTreeMap<String, u32>;

/// All the state of a game. The same pack, seed and commands give the same one on any machine.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) pack: Arc<Pack>,
    pub(crate) state: State,
    /// What each seat is doing.
    pub(crate) scenes: Vec<Scene>,
    /// The zones that are not as the pack now makes them, each with the plan that it was made from.
    pub(crate) old_plans: BTreeMap<ZoneId, String>,
}

impl Game {
    /// Its pack.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// The seed that it began from.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The zones that came with a save, and are not as the pack now makes them.
    pub fn outdated_zones(&self) -> impl Iterator<Item = ZoneId> + Clone {
        self.old_plans.keys().copied()
    }

    /// The game as a seat sees it.
    ///
    /// # Panics
    ///
    /// If the game has no such seat.
    #[inline]
    pub fn view(&self, seat: SeatId) -> View<'_> {
        View::new(&self.pack, &self.state, seat, self.scenes[seat.index()])
    }

    /// Carries out a seat's command and adds what happened to `events`, or else changes nothing.
    #[inline]
    pub fn apply(
        &mut self,
        seat: SeatId,
        command: Command,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        let scene = self.scenes.get_mut(seat.index()).ok_or(Refusal::Foreign)?;
        let foe = scene.foe();
        let deed = scene.check(Situation::new(&self.pack, &self.state, seat, foe), command)?;
        scene.perform(&mut Rules::new(&self.pack, &mut self.state, events, seat, foe), deed);
        if self.scenes.len() > 1 {
            self.scenes
                .iter_mut()
                .zip(&self.state.players)
                .for_each(|(scene, player)| *scene = scene.or_pending(player));
        }
        Ok(())
    }
}

/// Two games are equal when their states are, random streams included, whatever their packs.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.scenes == other.scenes
    }
}
