//! Time, as a count of ticks, the one queue of things that are due, and the date.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::seat::SeatId;
use crate::pack::{IncidentId, KindId, Pack, ZoneId};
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
    /// It happens to the seat that set it off.
    Incident(IncidentId, SeatId),
    /// A trader's stock is whole again.
    Restock(KindId),
    /// A thing has had the turns of its stage.
    Grow(ThingId),
}

impl Alarm {
    /// The same for another thing, if it is for a thing and `other` gives one.
    pub fn for_thing(self, other: impl Fn(ThingId) -> Option<ThingId>) -> Option<Self> {
        match self {
            Self::Respawn(thing) => other(thing).map(Self::Respawn),
            Self::Expire(thing) => other(thing).map(Self::Expire),
            Self::Grow(thing) => other(thing).map(Self::Grow),
            Self::Decay(..) | Self::Incident(..) | Self::Restock(_) => None,
        }
    }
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
    /// These are most of a game's timers and are not looked up, so they have the cheaper queue.
    respawns: Shared<BinaryHeap<Reverse<Timer>>>,
    others: Shared<BTreeSet<Timer>>,
    /// When each of the others is due.
    due: Shared<BTreeMap<Alarm, u64>>,
}

impl Clock {
    pub fn turn(&self) -> u64 {
        self.now / TICKS_PER_TURN
    }

    pub(crate) fn set_timer(&mut self, ticks: u64, alarm: Alarm) {
        let due = self.now.saturating_add(ticks);
        if let Alarm::Respawn(_) = alarm {
            return self.respawns.push(Reverse(Timer { due, alarm }));
        }
        self.cancel(alarm);
        self.due.insert(alarm, due);
        self.others.insert(Timer { due, alarm });
    }

    /// Of any alarm but a respawn.
    pub(crate) fn is_set(&self, alarm: Alarm) -> bool {
        self.due.contains_key(&alarm)
    }

    /// Likewise.
    pub(crate) fn cancel(&mut self, alarm: Alarm) {
        if let Some(&due) = self.due.get(&alarm) {
            self.due.remove(&alarm);
            self.others.remove(&Timer { due, alarm });
        }
    }

    pub(crate) fn cancel_all(&mut self, is_off: impl Fn(Alarm) -> bool) {
        self.respawns.retain(|timer| !is_off(timer.0.alarm));
        self.others.retain(|timer| !is_off(timer.alarm));
        self.due.retain(|&alarm, _| !is_off(alarm));
    }

    /// Sets an alarm, unless it is due as soon already.
    pub(crate) fn hasten(&mut self, ticks: u64, alarm: Alarm) {
        if self.due.get(&alarm).is_none_or(|&due| due > self.now.saturating_add(ticks)) {
            self.set_timer(ticks, alarm);
        }
    }

    /// Each timer with the ticks that it has left, in no order.
    pub(crate) fn timers(&self) -> impl Iterator<Item = (u64, Alarm)> {
        let all = self.respawns.iter().map(|timer| &timer.0).chain(self.others.iter());
        all.map(|timer| (timer.due.saturating_sub(self.now), timer.alarm))
    }

    pub(crate) fn timers_but_returns(&self) -> impl Iterator<Item = (u64, Alarm)> {
        self.others.iter().map(|timer| (timer.due.saturating_sub(self.now), timer.alarm))
    }

    /// The tick on which the first is due.
    pub(crate) fn next_due(&self) -> Option<u64> {
        self.respawns
            .peek()
            .map(|timer| &timer.0)
            .into_iter()
            .chain(self.others.first())
            .map(|it| it.due)
            .min()
    }

    /// All of them, in the order of firing.
    pub(crate) fn pending(&self) -> Vec<(u64, Alarm)> {
        BinaryHeap::from_iter(self.timers()).into_sorted_vec()
    }

    #[inline(always)]
    pub(crate) fn has_due(&self) -> bool {
        self.respawns.peek().is_some_and(|it| it.0.due <= self.now)
            || (!self.others.is_empty() && self.others.first().is_some_and(|it| it.due <= self.now))
    }

    pub(crate) fn pop_due(&mut self) -> Option<Alarm> {
        let firsts =
            self.respawns.peek().map(|timer| &timer.0).into_iter().chain(self.others.first());
        let Timer { alarm, .. } = *firsts.min().filter(|next| next.due <= self.now)?;
        if let Alarm::Respawn(_) = alarm {
            self.respawns.pop();
        } else {
            self.cancel(alarm);
        }
        Some(alarm)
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
    /// From 0 to 23. Dawn is at 6 and dusk at 18.
    pub fn hour(self, pack: &Pack) -> u32 {
        let Some(days) = &pack.calendar else { return 12 };
        let (first, length) =
            if self.is_night { (18, days.night_turns) } else { (6, days.day_turns) };
        (first
            + (12 * u64::from(length.saturating_sub(self.turns_left.max(1))) / u64::from(length))
                as u32)
            % 24
    }

    pub(crate) fn first(pack: &Pack) -> Self {
        Self {
            day: 1,
            is_night: false,
            turns_left: pack.calendar.as_ref().map_or(0, |days| days.day_turns),
        }
    }
}
