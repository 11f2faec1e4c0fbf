//! What a view says of seats, songs and showdowns.

use super::View;
use crate::scenes::Scene;
use crate::state::{Performance, Round, SeatId, Secrets};
use crate::world::ThingId;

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

    /// What only this seat knows of it.
    pub fn secrets(&self) -> &'a Secrets {
        self.at.secrets()
    }

    /// Whether one seat hears what another says. During a showdown that is only within a camp, and
    /// those who are out hear only each other.
    pub fn hears(&self, listener: SeatId, speaker: SeatId) -> bool {
        let round = self.round().filter(|_| self.scene() == Scene::Showdown);
        round.is_none_or(|round| round.camp_of(listener) == round.camp_of(speaker))
    }

    /// Each voter of the seat's own camp, with their choice.
    pub fn votes(&self) -> impl Iterator<Item = (SeatId, SeatId)> + Clone + use<'a> {
        let seat = self.seat();
        self.round().into_iter().flat_map(move |round| round.votes_seen_by(seat))
    }
}
