//! One play-through: commands in, events and views out. It imports `scenes` and all below, and
//! offers their public types.

mod powers;
mod seats;
mod sight;
mod view;

use std::sync::Arc;

pub use powers::Pace;
pub use seats::{Seating, StartError};
pub use sight::Sight;
pub use view::{Choice, View};

use crate::pack::{Id, Pack};
pub use crate::rules::{
    Bag, Bout, Camp, Chest, Clue, Count, Danger, Date, Duel, Event, Events, Forecast, Judgement,
    Odds, Origin, Outcome, Performance, Pick, Player, Powers, QuestState, Refusal, Round, SeatId,
    Secrets, Stack, Story, Streak, Tally, Verdict,
};
use crate::rules::{Rules, State};
use crate::scenes::Situation;
pub use crate::scenes::{Command, Scene};
use crate::world::ZoneTooFull;

/// The highest value that each lasting counter has had in earlier games, by its id.
pub type Unlocks = std::collections::BTreeMap<String, u32>;

/// All the state of a game. The same pack, seed and commands give the same one on any machine.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) pack: Arc<Pack>,
    pub(crate) state: State,
    /// What each seat is doing.
    pub(crate) scenes: Vec<Scene>,
}

impl Game {
    /// A new game in a new world. That of a pack with a showdown has the usual number of seats.
    pub fn new(pack: Arc<Pack>, seed: u64) -> Result<Self, ZoneTooFull> {
        Self::with_unlocks(pack, seed, &Unlocks::new())
    }

    /// The same, for a player who has played before. What the pack does not have is passed over.
    pub fn with_unlocks(
        pack: Arc<Pack>,
        seed: u64,
        unlocks: &Unlocks,
    ) -> Result<Self, ZoneTooFull> {
        if let Some(seats) = pack.showdown.as_ref().map(|showdown| showdown.seats) {
            return Self::seated(pack, seed, Seating::new(seats, None));
        }
        let mut state = State::new(&pack, seed)?;
        for (id, counter) in pack.counters.iter().filter(|(_, counter)| counter.is_lasting) {
            let kept = [pack.counters.key(id)]
                .into_iter()
                .chain(counter.about.former_ids.iter().map(String::as_str))
                .filter_map(|key| unlocks.get(key));
            state.players[0].powers.values[id.index()] =
                kept.fold(counter.start, |most, &value| most.max(value)).min(counter.max);
        }
        Rules::new(&pack, &mut state, &mut Events::default(), SeatId::FIRST).set_out();
        Ok(Self::of(pack, state))
    }

    fn of(pack: Arc<Pack>, state: State) -> Self {
        let scene = if state.round.is_some() { Scene::Showdown } else { Scene::Explore };
        Self {
            scenes: state.players.iter().map(|player| scene.or_pending(player)).collect(),
            pack,
            state,
        }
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
        scene.perform(&mut Rules::new(&self.pack, &mut self.state, events, seat), deed);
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
