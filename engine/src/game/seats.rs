//! Games of several seats, and what a view says of songs and showdowns.

use std::sync::Arc;

use super::{Events, Game, Performance, Round, Scene, SeatId, View};
use crate::pack::{Id, MAX_SEATS, Pack, SongId};
use crate::rules::{Prompt, Rules, State};
use crate::world::{Dice, Stream, ThingId, ZoneTooFull};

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
    /// A new game of several seats.
    pub fn with_seats(pack: Arc<Pack>, seed: u64, seating: Seating) -> Result<Self, StartError> {
        if !seating.suits(&pack) {
            return Err(StartError::Unsuited);
        }
        Ok(Self::seated(pack, seed, seating)?)
    }

    pub(super) fn seated(
        pack: Arc<Pack>,
        seed: u64,
        seating: Seating,
    ) -> Result<Self, ZoneTooFull> {
        let mut state = State::new(&pack, seed)?;
        (1..seating.seats).for_each(|_| state.add_seat(&pack));
        let mut events = Events::default();
        let mut rules = Rules::new(&pack, &mut state, &mut events, SeatId::FIRST);
        match seating.song {
            Some(song) => {
                rules.for_each_seat(|rules| {
                    rules.player().story.prompts.push_back(Prompt::Song(song))
                });
                rules.begin_song(song);
            }
            None => rules.begin_showdown(
                seating.secret.map_or_else(|| Dice::new(seed, Stream::Secrets), Dice::keyed),
            ),
        }
        Ok(Self::of(pack, state))
    }
}

impl<'a> View<'a> {
    /// Every seat of the game.
    pub fn seats(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        self.at.state.seats()
    }

    /// The thing that stands for a seat.
    ///
    /// # Panics
    ///
    /// If the game has no such seat.
    pub fn actor_of(&self, seat: SeatId) -> ThingId {
        self.at.state.player(seat).actor
    }

    /// The seat that a thing stands for, if any.
    pub fn seat_of(&self, thing: ThingId) -> Option<SeatId> {
        self.at.state.seat_of(thing)
    }

    /// The song that the seat is playing, or has the results of.
    pub fn performance(&self) -> Option<&'a Performance> {
        self.at.state.performance.as_ref().filter(|_| self.scene() == Scene::Rhythm)
    }

    /// How the showdown stands, in a game that is one.
    pub fn round(&self) -> Option<&'a Round> {
        self.at.state.round.as_ref()
    }

    /// Each voter of the seat's own camp, with their choice.
    pub fn votes(&self) -> impl Iterator<Item = (SeatId, SeatId)> + Clone + use<'a> {
        let seat = self.seat();
        self.round().into_iter().flat_map(move |round| round.votes_seen_by(seat))
    }
}
