//! How a game begins, for one seat or for several.

use std::sync::Arc;

use super::veil::Veils;
use super::{Game, Unlocks};
use crate::pack::{Id, MAX_SEATS, Pack, SongId};
use crate::rules::Rules;
use crate::scenes::Scene;
use crate::state::{Events, Memory, SeatId, State};
use crate::world::{Dice, Shared, Stream, ZoneTooFull};

/// What several seats have sat down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seating {
    /// How many they are.
    pub seats: u32,
    /// The song that they compete at. With none, it is the pack's showdown.
    pub song: Option<SongId>,
    /// The key that roles are dealt from. With none, whoever knows the seed can work them out.
    pub secret: Option<[u8; 32]>,
}

impl Seating {
    /// So many seats at a song, or else at the showdown, with no key.
    pub fn new(seats: u32, song: Option<SongId>) -> Self {
        Self { seats, song, secret: None }
    }

    /// Whether a pack has such a game.
    pub fn suits(&self, pack: &Pack) -> bool {
        match self.song {
            Some(song) => song.index() < pack.songs.len() && (1..=MAX_SEATS).contains(&self.seats),
            None => pack
                .showdown
                .as_ref()
                .is_some_and(|showdown| showdown.seat_range.contains(&self.seats)),
        }
    }
}

/// Why a game could not begin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Its world could not be made.
    #[error(transparent)]
    World(#[from] ZoneTooFull),
    /// The pack has no such game.
    #[error("the pack has no such song or showdown for so many seats")]
    Unsuited,
}

impl Game {
    /// A new game in a new world. That of a pack with a showdown has the usual number of seats.
    pub fn new(pack: Arc<Pack>, seed: u64) -> Result<Self, StartError> {
        Self::with_unlocks(pack, seed, &Unlocks::new())
    }

    /// The same, for a player who has played before. What the pack does not have is passed over.
    pub fn with_unlocks(pack: Arc<Pack>, seed: u64, unlocks: &Unlocks) -> Result<Self, StartError> {
        if let Some(seats) = pack.showdown.as_ref().map(|showdown| showdown.seats) {
            return Self::seated(pack, seed, Seating::new(seats, None));
        }
        let mut state = State::new(&pack, seed)?;
        for (id, counter) in pack.counters.iter().filter(|(_, counter)| counter.is_lasting) {
            let kept = [pack.counters.key(id)]
                .into_iter()
                .chain(counter.about.former_ids.iter().map(String::as_str))
                .filter_map(|key| unlocks.get(key));
            state.players[0].powers.set(
                &pack,
                id,
                kept.fold(counter.start, |most, &value| most.max(value)).min(counter.max),
            );
        }
        state.players[0].memory =
            pack.needs.sight.then(|| Shared::new(Memory::blank(&pack, &state.world)));
        let mut events = Events::default();
        let mut rules = Rules::new(&pack, &mut state, &mut events, SeatId::FIRST, None);
        rules.set_out();
        rules.begin_song_if_due();
        Scene::opening(&mut rules);
        Ok(Self::of(pack, state))
    }

    pub(crate) fn of(pack: Arc<Pack>, state: State) -> Self {
        let scenes = state.seats().map(|seat| Scene::at_start(&state, seat)).collect();
        Self::in_scenes(pack, state, scenes)
    }

    pub(crate) fn in_scenes(pack: Arc<Pack>, mut state: State, scenes: Vec<Scene>) -> Self {
        for player in state.players.iter_mut().filter(|it| pack.needs.sight && it.memory.is_none())
        {
            player.memory = Some(Shared::new(Memory::blank(&pack, &state.world)));
        }
        let veils = Veils::new(&pack, scenes.len());
        let mut game =
            Self { pack, state, scenes, old_plans: Default::default(), veils, past: None };
        game.look_around(&mut Events::default(), 0);
        game.begin_past();
        game
    }

    /// A new game of several seats.
    pub fn with_seats(pack: Arc<Pack>, seed: u64, seating: Seating) -> Result<Self, StartError> {
        if !seating.suits(&pack) {
            return Err(StartError::Unsuited);
        }
        Self::seated(pack, seed, seating)
    }

    fn seated(pack: Arc<Pack>, seed: u64, seating: Seating) -> Result<Self, StartError> {
        let mut state = State::new(&pack, seed)?;
        (1..seating.seats).for_each(|_| state.add_seat(&pack));
        let mut events = Events::default();
        let mut rules = Rules::new(&pack, &mut state, &mut events, SeatId::FIRST, None);
        match seating.song {
            Some(song) => {
                rules.for_each_seat(|rules| rules.ask_for_song(song));
                rules.begin_song(song);
            }
            None => rules.begin_showdown(
                seating.secret.map_or_else(|| Dice::new(seed, Stream::Secrets), Dice::keyed),
            ),
        }
        Ok(Self::of(pack, state))
    }
}
