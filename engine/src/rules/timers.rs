//! Time, as a count of ticks, and the one queue of things that are due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Event, Rules};
use crate::world::{Presence, ThingId};

/// A turn is several ticks, so that an action can cost less than one, or more.
pub(crate) const TICKS_PER_TURN: u64 = 12;

/// Something that happens when its time comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Alarm {
    Respawn(ThingId),
}

/// Timers that are due together fire in the order of their alarms, so a save need not keep one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Timer {
    due: u64,
    alarm: Alarm,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Clock {
    pub now: u64,
    timers: BinaryHeap<Reverse<Timer>>,
}

impl Clock {
    pub fn turn(&self) -> u64 {
        self.now / TICKS_PER_TURN
    }

    pub fn set_timer(&mut self, ticks: u64, alarm: Alarm) {
        self.timers.push(Reverse(Timer { due: self.now.saturating_add(ticks), alarm }));
    }

    /// Each timer with the ticks that it has left, in the order of firing.
    pub fn pending(&self) -> Vec<(u64, Alarm)> {
        let timers = self.timers.clone().into_sorted_vec().into_iter().rev();
        timers.map(|Reverse(timer)| (timer.due.saturating_sub(self.now), timer.alarm)).collect()
    }

    #[inline]
    fn pop_due(&mut self) -> Option<Alarm> {
        self.timers.peek().filter(|next| next.0.due <= self.now)?;
        Some(self.timers.pop()?.0.alarm)
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        self.now == other.now && self.pending() == other.pending()
    }
}

impl Eq for Clock {}

impl Rules<'_> {
    /// Takes one turn: the clock moves on, `act` happens, and then whatever is due.
    #[inline]
    pub fn take_turn<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        self.state.clock.now = self.state.clock.now.saturating_add(TICKS_PER_TURN);
        let result = act(self);
        while let Some(alarm) = self.state.clock.pop_due() {
            match alarm {
                Alarm::Respawn(thing) => self.respawn(thing),
            }
        }
        result
    }

    /// Takes a thing off its tile, until its time to return if it has one.
    pub(super) fn take_off_map(&mut self, thing: ThingId) {
        let respawn = self.pack[self.state.world[thing].kind].respawn;
        self.state
            .world
            .set_presence(thing, respawn.map_or(Presence::Gone, |_| Presence::Returning));
        if let Some(turns) = respawn {
            self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Respawn(thing));
        }
    }

    fn respawn(&mut self, thing: ThingId) {
        let world = &mut self.state.world;
        let home = world[thing];
        if !world.map(home.zone)[home.pos].is_free() {
            return self.state.clock.set_timer(TICKS_PER_TURN, Alarm::Respawn(thing));
        }
        world.set_presence(thing, Presence::Here);
        self.restore(thing);
        if home.zone == self.state.actor(self.seat).zone {
            self.tell(Event::Returned { thing, kind: home.kind });
        }
    }
}
