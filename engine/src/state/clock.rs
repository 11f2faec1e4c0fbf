//! Time, as a count of ticks, the one queue of things that are due, and the date.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::pack::{IncidentId, Pack, ZoneId};
use crate::world::{Shared, ThingId};

/// A turn is several ticks, so that an action can cost less than one, or more.
pub(crate) const TICKS_PER_TURN: u64 = 12;

/// Something that happens when its time comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Alarm {
    Respawn(ThingId),
    /// A spawned thing is gone.
    Expire(ThingId),
    /// The tile at this row and column turns into the next terrain.
    Decay(ZoneId, u16, u16),
    Incident(IncidentId),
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
    timers: Shared<BinaryHeap<Reverse<Timer>>>,
}

impl Clock {
    pub fn turn(&self) -> u64 {
        self.now / TICKS_PER_TURN
    }

    pub(crate) fn set_timer(&mut self, ticks: u64, alarm: Alarm) {
        self.timers.push(Reverse(Timer { due: self.now.saturating_add(ticks), alarm }));
    }

    pub(crate) fn is_set(&self, alarm: Alarm) -> bool {
        self.timers.iter().any(|timer| timer.0.alarm == alarm)
    }

    pub(crate) fn cancel(&mut self, alarm: Alarm) {
        self.timers.retain(|timer| timer.0.alarm != alarm);
    }

    pub(crate) fn cancel_all(&mut self, is_off: impl Fn(Alarm) -> bool) {
        self.timers.retain(|timer| !is_off(timer.0.alarm));
    }

    /// Sets an alarm, unless it is due as soon already.
    pub(crate) fn hasten(&mut self, ticks: u64, alarm: Alarm) {
        if !self.timers().any(|(left, other)| other == alarm && left <= ticks) {
            self.cancel(alarm);
            self.set_timer(ticks, alarm);
        }
    }

    /// Each timer with the ticks that it has left, in no order.
    pub(crate) fn timers(&self) -> impl Iterator<Item = (u64, Alarm)> {
        self.timers.iter().map(|Reverse(timer)| (timer.due.saturating_sub(self.now), timer.alarm))
    }

    /// Each timer with the ticks that it has left, in the order of firing.
    pub(crate) fn pending(&self) -> Vec<(u64, Alarm)> {
        let timers = BinaryHeap::clone(&self.timers).into_sorted_vec().into_iter().rev();
        timers.map(|Reverse(timer)| (timer.due.saturating_sub(self.now), timer.alarm)).collect()
    }

    #[inline]
    pub(crate) fn pop_due(&mut self) -> Option<Alarm> {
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

/// Where a game is in its days. With no calendar, it is always the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Date {
    /// From 1. A night belongs to the day before it.
    pub day: u32,
    /// Whether the sun is down.
    pub is_night: bool,
    /// The turns until that changes.
    pub turns_left: u32,
}

impl Date {
    pub(crate) fn first(pack: &Pack) -> Self {
        Self {
            day: 1,
            is_night: false,
            turns_left: pack.calendar.as_ref().map_or(0, |days| days.day_turns),
        }
    }
}
