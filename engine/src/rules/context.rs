//! What every rule works with: one seat's situation to read, and the means to change it.

use super::effects::Chain;
use crate::pack::{Id, Pack};
use crate::state::{Event, Events, Player, SeatId, State};
use crate::world::{Thing, ThingId};

/// One seat's situation, for the checks to read.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub pack: &'a Pack,
    pub state: &'a State,
    pub player: &'a Player,
    pub actor: &'a Thing,
    pub seat: SeatId,
    /// Whom the seat faces in the fight scene.
    pub foe: Option<ThingId>,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, state: &'a State, seat: SeatId, foe: Option<ThingId>) -> Self {
        Self { pack, state, player: state.player(seat), actor: state.actor(seat), seat, foe }
    }
}

/// Carries out one seat's command.
pub(crate) struct Rules<'a> {
    pub pack: &'a Pack,
    pub state: &'a mut State,
    pub events: &'a mut Events,
    pub seat: SeatId,
    /// Whom the seat faces in the fight scene.
    pub foe: Option<ThingId>,
    pub chain: Chain<'a>,
    /// Whether the player is being made, or gains a point for good, so that more hit points at most are more now.
    pub is_growing: bool,
    /// A monster that has caught the player, where fights are a scene.
    pub ambusher: Option<ThingId>,
}

impl<'a> Rules<'a> {
    #[inline]
    pub fn new(
        pack: &'a Pack,
        state: &'a mut State,
        events: &'a mut Events,
        seat: SeatId,
        foe: Option<ThingId>,
    ) -> Self {
        Self {
            pack,
            state,
            events,
            seat,
            foe,
            chain: Chain::default(),
            is_growing: false,
            ambusher: None,
        }
    }

    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(self.pack, self.state, self.seat, self.foe)
    }

    /// Whether the player has neither fallen nor finished.
    pub fn is_standing(&self) -> bool {
        self.state.actor(self.seat).hp > 0 && self.state.player(self.seat).outcome.is_none()
    }

    #[inline]
    pub fn player(&mut self) -> &mut Player {
        &mut self.state.players[self.seat.index()]
    }

    #[inline]
    pub fn actor(&self) -> ThingId {
        self.state.player(self.seat).actor
    }

    /// Tells the seat that is acting, and the others too if they can see it on the map.
    #[inline]
    pub fn tell(&mut self, event: Event) {
        let is_seen = matches!(event, Event::Moved { .. } | Event::Appeared { .. });
        self.events.push(Some(self.seat).filter(|_| !is_seen), event);
    }

    pub fn tell_all(&mut self, event: Event) {
        self.events.push(None, event);
    }

    /// Does something as another seat.
    pub fn as_seat(&mut self, seat: SeatId, act: impl FnOnce(&mut Self)) {
        let own = std::mem::replace(&mut self.seat, seat);
        act(self);
        self.seat = own;
    }

    pub fn for_each_seat(&mut self, mut act: impl FnMut(&mut Self)) {
        self.state.seats().for_each(|seat| self.as_seat(seat, &mut act));
    }
}
