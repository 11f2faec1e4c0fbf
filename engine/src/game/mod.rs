//! One play-through: commands in, events and views out. It imports `scenes` and all below, and
//! offers their public types.

mod view;

use std::sync::Arc;

pub use view::{Choice, View};

use crate::pack::{Id, Pack};
pub use crate::rules::{
    Bag, Chest, Count, Duel, Event, Events, Odds, Origin, Outcome, Pick, Player, Refusal, SeatId,
    Stack, Verdict,
};
use crate::rules::{Rules, State};
use crate::scenes::Situation;
pub use crate::scenes::{Command, Scene};
use crate::world::ZoneTooFull;

/// All the state of a game. The same pack, seed and commands give the same one on any machine.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) pack: Arc<Pack>,
    pub(crate) state: State,
    /// What each seat is doing.
    pub(crate) scenes: Vec<Scene>,
}

impl Game {
    /// A new game in a new world.
    pub fn new(pack: Arc<Pack>, seed: u64) -> Result<Self, ZoneTooFull> {
        let state = State::new(&pack, seed)?;
        Ok(Self { scenes: vec![Scene::Explore; state.players.len()], pack, state })
    }

    /// Its pack.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// The seed that it began from.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The game as a seat sees it.
    ///
    /// # Panics
    ///
    /// If the game has no such seat.
    #[inline]
    pub fn view(&self, seat: SeatId) -> View<'_> {
        View::new(Situation::new(&self.pack, &self.state, seat), seat, self.scenes[seat.index()])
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
        let deed = scene.check(Situation::new(&self.pack, &self.state, seat), command)?;
        scene.perform(&mut Rules { pack: &self.pack, state: &mut self.state, events, seat }, deed);
        Ok(())
    }
}

/// Two games are equal when their states are, random streams included, whatever their packs.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.scenes == other.scenes
    }
}
