//! All that one seat knows of a game, and the games that it might be in.

use std::sync::Arc;

use super::{Game, View};
use crate::pack::{Id, Pack};
use crate::scenes::Scene;
use crate::state::{Alarm, Clock, Performance, Player, SeatId, State, TICKS_PER_TURN};
use crate::world::{Dice, Stream, World};

/// What a seat knows, in any scene: not the seed or a roll to come, and nothing of another seat but
/// what is in plain sight.
#[derive(Clone, Debug)]
pub struct Knowledge {
    pub(super) pack: Arc<Pack>,
    /// With nothing in the place of all that is not known.
    pub(super) state: State,
    pub(super) seat: SeatId,
    pub(super) scene: Scene,
}

impl View<'_> {
    /// All that the seat knows.
    pub fn knowledge(&self) -> Knowledge {
        // Taken apart field by field, so that each new one must be called known or not.
        let State {
            ground,
            backlog,
            shops,
            floors,
            guises,
            players,
            clock,
            date,
            statuses,
            intents,
            flights,
            performance,
            round,
            world: _,
            seed: _,
            yields: _,
            fights: _,
            moves: _,
        } = self.at.state;
        let (pack, seat, mut world) = (self.pack(), self.seat(), self.world().to_world());
        let seen = |(other, player): (SeatId, &Player)| match other == seat {
            true => player.clone(),
            false => Player {
                outcome: player.outcome,
                ..Player::equipped(pack, &mut world, player.actor)
            },
        };
        let players = self.seats().zip(players).map(seen).collect();
        let mut statuses = statuses.clone();
        statuses.retain(|&(bearer, _), _| self.seat_of(bearer).is_none_or(|other| other == seat));
        let mut ground = ground.clone();
        ground.keep_only(|zone| self.world().knows(zone));
        let state = State {
            ground,
            backlog: backlog.clone(),
            shops: shops.clone(),
            floors: floors.clone(),
            guises: guises.clone(),
            players,
            clock: known_timers(pack, &world, clock, seat),
            date: *date,
            statuses,
            intents: intents.clone(),
            flights: flights.clone(),
            performance: performance.clone().map(Performance::without_key),
            round: round.as_ref().map(|round| round.as_seen_by(seat)),
            ..State::of_world(pack, 0, world)
        };
        Knowledge { pack: self.shared_pack.clone(), state, seat, scene: self.scene() }
    }
}

/// A return whose time was rolled is known only to come by its latest, and another seat's events not at all.
fn known_timers(pack: &Pack, world: &World, clock: &Clock, seat: SeatId) -> Clock {
    let latest = |alarm| {
        let Alarm::Respawn(thing) = alarm else { return None };
        let kind = &pack[world[thing].kind];
        Some(u64::from(kind.respawn.filter(|_| kind.respawn_spread > 0)?) * TICKS_PER_TURN)
    };
    let mut known = clock.clone();
    let is_unknown = |alarm| {
        latest(alarm).is_some() || matches!(alarm, Alarm::Incident(_, other) if other != seat)
    };
    if clock.timers().any(|(_, alarm)| is_unknown(alarm)) {
        known.cancel_all(is_unknown);
        for (_, alarm) in clock.timers() {
            latest(alarm).into_iter().for_each(|ticks| known.set_timer(ticks, alarm));
        }
    }
    known
}

impl Knowledge {
    /// Whose it is.
    pub fn seat(&self) -> SeatId {
        self.seat
    }

    /// A game that the seat could be in, to try commands on. Its dice, and all that the seat does not
    /// know, are drawn from `seed`.
    pub fn imagine(&self, seed: u64) -> Game {
        let mut state = self.state.clone();
        state.reseed(seed);
        state.guess_roles(&self.pack, self.seat, Dice::new(seed, Stream::Secrets));
        state.draw_guises(&self.pack, Dice::new(seed, Stream::Guises));
        let mut game = Game { past: None, ..Game::of(self.pack.clone(), state) };
        game.scenes[self.seat.index()] = self.scene;
        game
    }
}
