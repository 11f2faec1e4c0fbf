//! What every rule works with: one seat's situation to read, and the means to change it.

use crate::pack::{Id, Pack, Pos, ZoneId};
use crate::state::{Event, Events, Origin, Player, SeatId, State};
use crate::world::{Aim, Thing, ThingId};

/// One seat's situation, for the checks to read.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub pack: &'a Pack,
    pub state: &'a State,
    pub player: &'a Player,
    pub actor: &'a Thing,
    pub seat: SeatId,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, state: &'a State, seat: SeatId) -> Self {
        Self { pack, state, player: state.player(seat), actor: state.actor(seat), seat }
    }
}

/// Carries out one seat's command.
pub(crate) struct Rules<'a> {
    pub pack: &'a Pack,
    pub state: &'a mut State,
    pub events: &'a mut Events,
    pub seat: SeatId,
    /// How many effects the command has set off, and how deep the chain under way is.
    pub chain: (u32, u32),
    /// A monster that has caught the player, where fights are a scene.
    pub ambusher: Option<ThingId>,
}

impl<'a> Rules<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, state: &'a mut State, events: &'a mut Events, seat: SeatId) -> Self {
        Self { pack, state, events, seat, chain: (0, 0), ambusher: None }
    }

    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(self.pack, self.state, self.seat)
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

/// Who set a list of effects off.
#[derive(Clone, Copy)]
pub(crate) struct Cause {
    pub actor: ThingId,
    pub foe: Option<ThingId>,
    /// What any items given are announced as.
    pub origin: Origin,
    /// Where areas spread from.
    pub place: (ZoneId, Pos),
    pub aim: Aim,
    /// Of the amounts that are written.
    pub percent: u32,
    /// Of whatever is spawned.
    pub might_percent: u32,
}
