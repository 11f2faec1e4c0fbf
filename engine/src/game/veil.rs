//! The state that a seat's view is of, in a pack that hides anything. It is made from what the seat has
//! seen, so nothing that reads a view can give more away.

use std::sync::OnceLock;

use crate::pack::{Id, Pack, Pos};
use crate::state::{Alarm, SeatId, State, is_in_view};
use crate::world::{Shared, ThingId};

/// For each seat, made when first asked for. With none, views are of the game itself.
#[derive(Debug, Default)]
pub(crate) struct Veils(Vec<OnceLock<State>>);

/// A copy makes its own, since it is about to differ.
impl Clone for Veils {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|_| OnceLock::new()).collect())
    }
}

impl Veils {
    pub fn new(pack: &Pack, seats: usize) -> Self {
        Self((0..seats).filter(|_| pack.needs.hides()).map(|_| OnceLock::new()).collect())
    }

    /// Before the game changes, which is then the only owner of its parts.
    #[inline]
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|it| _ = it.take());
    }

    #[inline(always)]
    pub fn over<'a>(&'a self, pack: &Pack, state: &'a State, seat: SeatId) -> &'a State {
        self.0
            .get(seat.index())
            .map_or(state, |known| known.get_or_init(|| known_to(pack, state, seat)))
    }
}

fn known_to(pack: &Pack, truth: &State, seat: SeatId) -> State {
    let mut state = truth.clone();
    (state.world.secrets, state.floors) = (Shared::default(), Shared::default());
    if pack.needs.guises {
        *state.guises = truth.guises.keys().map(|&item| (item, None)).collect();
    }
    let Some(memory) = &truth.player(seat).memory else { return state };
    (state.world, state.ground) = (memory.world.clone(), memory.ground.clone());
    (state.world.unlocked, state.world.depths) =
        (truth.world.unlocked.clone(), truth.world.depths.clone());
    for other in &mut state.players {
        if !state.world.has_thing(other.actor, &truth.world[other.actor]) {
            state.world.learn_thing(pack, other.actor, truth.world[other.actor]);
        }
        other.memory.take_if(|_| other.actor != truth.player(seat).actor);
    }
    let sees =
        |id: ThingId| truth.seat_of(id).is_some() || is_in_view(&truth.world[id], &memory.field);
    // What was left as it is now will change when it was going to.
    let knows = |id: ThingId| state.world.has_thing(id, &truth.world[id]);
    let is_unknown = |alarm: Alarm| match alarm {
        Alarm::Respawn(id) | Alarm::Expire(id) | Alarm::Grow(id) => !knows(id),
        Alarm::Decay(zone, y, x) => !memory.field.has(zone, Pos::new(x, y)),
        Alarm::Incident(..) | Alarm::Restock(_) => false,
    };
    if truth.clock.timers().any(|(_, alarm)| is_unknown(alarm)) {
        state.clock.cancel_all(is_unknown);
    }
    state.statuses.retain(|&(bearer, _), _| sees(bearer));
    state.intents.retain(|&thing, _| sees(thing));
    let (zone, things) = (truth.actor(seat).zone, state.world.count_things());
    state.flights.retain(|it| memory.field.has(zone, it.pos) && it.shooter.index() < things);
    state.backlog.clear();
    state
}
