//! One play-through: commands in, events and views out. It imports `scenes` and all below, and
//! offers their public types.

mod key;
mod knowledge;
mod luck;
mod past;
mod sight;
mod stage;
mod start;
mod veil;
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
pub(crate) use past::Past;
pub use sight::Sight;
pub use stage::Stage;
pub use start::{Seating, StartError};
pub use view::{Choice, Culprit, KnownWorld, Pace, View, Warning};

pub use crate::rules::{Blow, Danger, Forecast, Matchup, Odds, Verdict};
pub use crate::scenes::{Command, Scene};
pub use crate::state::{
    Affixes, Bag, Ballot, Bout, Camp, Chest, Clue, Count, Date, Event, Events, Flight, Judgement,
    Origin, Outcome, Performance, Pick, Pile, Player, Powers, QuestState, Refusal, Remark, Round,
    SeatId, Secrets, Stack, Statement, Story, Streak, Tally, Victory,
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
    pub(crate) veils: veil::Veils,
    pub(crate) past: Option<past::Past>,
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

    /// The same game as it stands, with the dice of another seed from now on.
    #[must_use]
    pub fn with_dice_of(mut self, seed: u64) -> Self {
        self.state.reseed(seed);
        self.veils.clear();
        self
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
    #[inline(always)]
    pub fn view(&self, seat: SeatId) -> View<'_> {
        let state = self.veils.over(&self.pack, &self.state, seat);
        View::new(&self.pack, state, seat, self.scenes[seat.index()], self.past.as_ref())
    }

    /// A copy whose views hide nothing, and which keeps no past: for a search, or for an author's map.
    pub fn laid_open(&self) -> Self {
        let mut game = Self { veils: Default::default(), past: None, ..self.clone() };
        game.state.players.iter_mut().for_each(|player| player.memory = None);
        game
    }

    /// Each seat takes in what it sees. The events from `first` on are of what has just happened.
    pub(crate) fn look_around(&mut self, events: &mut Events, first: usize) {
        for seat in self.state.seats().filter(|_| self.pack.needs.sight) {
            if self.state.player(seat).memory.is_some() {
                Rules::new(
                    &self.pack,
                    &mut self.state,
                    events,
                    seat,
                    self.scenes[seat.index()].foe(),
                )
                .look_around(first);
            }
        }
    }

    /// Carries out a seat's command and adds what happened to `events`, or else changes nothing.
    pub fn apply(
        &mut self,
        seat: SeatId,
        command: Command,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        if self.past.is_none() && !self.pack.needs.hides() {
            return self.carry_out(seat, command, events);
        }
        self.apply_with_memory(seat, command, events)
    }

    #[inline(never)]
    fn apply_with_memory(
        &mut self,
        seat: SeatId,
        command: Command,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        self.veils.clear();
        if matches!(command, Command::Undo | Command::Restart) && seat == SeatId::FIRST {
            return self.go_back(seat, command, events);
        }
        let (before, first) = (self.moment(), events.len());
        self.carry_out(seat, command, events)?;
        self.look_around(events, first);
        if let Some(before) = before {
            self.remember(
                before,
                events
                    .since(first)
                    .any(|it| matches!(it, Event::Entered { .. } | Event::Chose { .. })),
            );
        }
        Ok(())
    }

    #[inline(never)]
    fn carry_out(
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
