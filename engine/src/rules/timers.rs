//! Time, as a count of ticks, and the one queue of things that are due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Event, Rules, Situation};
use crate::pack::{Amount, CounterId, IncidentId, Pos, ZoneId};
use crate::world::{Presence, ThingId};

/// A turn is several ticks, so that an action can cost less than one, or more.
pub(crate) const TICKS_PER_TURN: u64 = 12;

/// What a player spends time on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Step,
    Skill(CounterId),
    /// A skill that strikes nobody. In real time it can be used on the run.
    Gesture(CounterId),
    Other,
}

/// Something that happens when its time comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    timers: BinaryHeap<Reverse<Timer>>,
}

impl Clock {
    pub fn turn(&self) -> u64 {
        self.now / TICKS_PER_TURN
    }

    pub fn set_timer(&mut self, ticks: u64, alarm: Alarm) {
        self.timers.push(Reverse(Timer { due: self.now.saturating_add(ticks), alarm }));
    }

    pub fn is_set(&self, alarm: Alarm) -> bool {
        self.timers.iter().any(|timer| timer.0.alarm == alarm)
    }

    pub fn cancel(&mut self, alarm: Alarm) {
        self.timers.retain(|timer| timer.0.alarm != alarm);
    }

    pub fn cancel_all(&mut self, is_off: impl Fn(Alarm) -> bool) {
        self.timers.retain(|timer| !is_off(timer.0.alarm));
    }

    /// Sets an alarm, unless it is due as soon already.
    pub fn hasten(&mut self, ticks: u64, alarm: Alarm) {
        if !self.timers().any(|(left, other)| other == alarm && left <= ticks) {
            self.cancel(alarm);
            self.set_timer(ticks, alarm);
        }
    }

    /// Each timer with the ticks that it has left, in no order.
    pub fn timers(&self) -> impl Iterator<Item = (u64, Alarm)> {
        self.timers.iter().map(|Reverse(timer)| (timer.due.saturating_sub(self.now), timer.alarm))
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

impl Situation<'_> {
    /// From a third of the usual to four times that.
    fn ticks_for(&self, action: Action) -> u64 {
        let powers = &self.player.powers;
        let lift = if action == Action::Step && powers.flies {
            powers.modifiers.air_speed_percent
        } else {
            0
        };
        let pace =
            (100 + powers.modifiers.speed_percent.saturating_add(lift).clamp(-75, 200)) as u64;
        (100 * TICKS_PER_TURN * u64::from(self.pack.step_turns()) + pace / 2) / pace
    }

    pub fn turns_for(&self, action: Action) -> u32 {
        self.ticks_for(action).div_ceil(TICKS_PER_TURN) as u32
    }
    /// In real time, the turns until the player can act again.
    #[inline]
    pub fn busy_turns(&self) -> u32 {
        self.player.powers.busy_until.saturating_sub(self.state.clock.now).div_ceil(TICKS_PER_TURN)
            as u32
    }
}

impl Rules<'_> {
    /// Takes one action: the clock moves on, `act` happens, and then whatever is due.
    #[inline]
    pub fn take_turn<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        self.take_action(Action::Other, act)
    }

    /// The same, for an action whose sort matters. In real time the clock stands, and the player is busy.
    #[inline]
    pub fn take_action<T>(&mut self, action: Action, act: impl FnOnce(&mut Self) -> T) -> T {
        let ticks = if self.pack.is_lively { self.begin(action) } else { TICKS_PER_TURN };
        if self.pack.clock.is_none() {
            return self.pass(ticks, act);
        }
        let (now, until) = (self.state.clock.now, self.player().powers.busy_until);
        if !matches!(action, Action::Gesture(_)) {
            // What is left of a turn carries over, so that a run keeps its speed.
            self.player().powers.busy_until =
                if now.saturating_sub(until) < TICKS_PER_TURN { until } else { now }
                    .saturating_add(ticks);
        }
        act(self)
    }

    /// In real time, this is the clock's tick.
    pub fn wait(&mut self) {
        match self.pack.clock {
            Some(_) => self.pass(TICKS_PER_TURN, |_| {}),
            None => self.take_turn(|rules| rules.tell(Event::Waited)),
        }
    }

    /// A turn for all the seats of a showdown, where no creature acts.
    pub(super) fn tick_for_all(&mut self) {
        self.state.clock.now = self.state.clock.now.saturating_add(TICKS_PER_TURN);
        self.for_each_seat_in(Self::refill_gauges);
        self.bear_statuses();
        while let Some(alarm) = self.state.clock.pop_due() {
            self.ring(alarm);
        }
    }

    #[inline]
    fn pass<T>(&mut self, ticks: u64, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.state.clock.now;
        self.state.clock.now = before.saturating_add(ticks);
        let result = act(self);
        if self.pack.is_lively {
            self.live_through(before);
        }
        while let Some(alarm) = self.state.clock.pop_due() {
            self.ring(alarm);
        }
        result
    }

    /// Gives the ticks that the action takes.
    fn begin(&mut self, action: Action) -> u64 {
        if self.player().powers.streak.is_some_and(|streak| {
            ![Action::Skill(streak.skill), Action::Gesture(streak.skill)].contains(&action)
        }) {
            self.end_streak();
        }
        self.situation().ticks_for(action)
    }

    /// What the world does in the time since a tick.
    fn live_through(&mut self, before: u64) {
        self.move_creatures((self.state.clock.now - before) as u32);
        for _ in before / TICKS_PER_TURN..self.state.clock.turn() {
            if self.pack.has_live_ground {
                self.feel_the_ground();
            }
            self.bear_statuses();
            self.refill_gauges();
            self.count_down_the_day();
        }
    }

    fn ring(&mut self, alarm: Alarm) {
        match alarm {
            Alarm::Respawn(thing) => self.respawn(thing),
            Alarm::Expire(thing) => self.expire(thing),
            Alarm::Decay(zone, y, x) => self.decay(zone, Pos::new(x, y)),
            Alarm::Incident(incident) => self.happen(incident, self.cause(self.actor())),
        }
    }

    /// Takes a thing off its tile, until its time to return if it has one.
    pub(super) fn take_off_map(&mut self, thing: ThingId) {
        let (kind, is_spawned) =
            (&self.pack[self.state.world[thing].kind], self.state.world[thing].is_spawned);
        let respawn = kind.respawn.filter(|_| !is_spawned);
        self.state
            .world
            .set_presence(thing, respawn.map_or(Presence::Gone, |_| Presence::Returning));
        self.state.world.set_hp(thing, 0);
        if let Some(turns) = respawn {
            let turns =
                turns - self.state.yields.roll(Amount { low: 0, high: kind.respawn_spread });
            self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Respawn(thing));
        }
        if is_spawned && kind.lasts.is_some() {
            self.state.clock.cancel(Alarm::Expire(thing));
        }
        self.state.statuses.retain(|&(bearer, _), _| bearer != thing);
        self.state.intents.remove(&thing);
    }

    fn respawn(&mut self, id: ThingId) {
        let (thing, world) = (self.state.world[id], &mut self.state.world);
        if !world.map(thing.zone)[thing.home].is_free() {
            return self.state.clock.set_timer(TICKS_PER_TURN, Alarm::Respawn(id));
        }
        world.edit(id).pos = thing.home;
        world.set_presence(id, Presence::Here);
        self.restore(id);
        if thing.zone == self.state.actor(self.seat).zone {
            self.tell(Event::Appeared { thing: id, kind: thing.kind, pos: thing.home });
        }
    }
}
