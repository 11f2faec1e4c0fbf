//! How time passes on the map, and what happens when a timer falls due.

use crate::pack::{Amount, CounterId, Moment, Pack, Pos, Skill};
use crate::rules::{Regrowth, Rules, Situation};
use crate::state::{Alarm, Event, Powers, Streak, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

/// What a player spends time on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Step,
    Skill(CounterId),
    /// A skill that strikes nobody. In real time it can be used on the run.
    Gesture(CounterId),
    Other,
}

/// What a player's action takes: from a third of the usual to four times that.
#[inline]
pub(crate) fn ticks_at_speed(pack: &Pack, speed_percent: i32) -> u64 {
    if speed_percent == 0 && pack.clock.is_none() {
        return TICKS_PER_TURN;
    }
    let pace = (100 + speed_percent.clamp(-75, 200)) as u32;
    ((100 * TICKS_PER_TURN as u32).saturating_mul(pack.step_turns()).saturating_add(pace / 2)
        / pace)
        .into()
}

impl Situation<'_> {
    #[inline]
    fn ticks_for(&self, action: Action) -> u64 {
        let Powers { modifiers, flies, .. } = &self.player.powers;
        let lift = if action == Action::Step && *flies { modifiers.air_speed_percent } else { 0 };
        ticks_at_speed(self.pack, modifiers.speed_percent.saturating_add(lift))
    }

    /// How many of the player's actions it takes for so many ticks to pass, from 1.
    pub fn actions_in(&self, ticks: u64) -> u32 {
        ticks.div_ceil(self.ticks_for(Action::Other)).clamp(1, u32::MAX.into()) as u32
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
        self.begin_action(action);
        let ticks = self.situation().ticks_for(action);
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
            Some(_) => self.pass(TICKS_PER_TURN, Self::let_streak_lapse),
            None => self.take_turn(|rules| rules.tell(Event::Waited)),
        }
    }

    #[inline]
    fn pass<T>(&mut self, ticks: u64, act: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.state.clock.now;
        let after = before.saturating_add(ticks);
        self.state.clock.now = after;
        let result = act(self);
        self.live_through(before, after);
        self.ring_due_alarms();
        result
    }

    /// Any action but the same skill again ends a streak.
    #[inline]
    pub fn begin_action(&mut self, action: Action) {
        if self.player().powers.streak.is_some_and(|streak| {
            ![Action::Skill(streak.skill), Action::Gesture(streak.skill)].contains(&action)
        }) {
            self.end_streak();
        }
    }

    /// In real time, a sustained skill has been let go once two steps' time passes without it.
    fn let_streak_lapse(&mut self) {
        let (pack, powers) = (self.pack, &self.situation().player.powers);
        let is_sustained =
            |it: Streak| pack[it.skill].skill.as_ref().is_some_and(Skill::is_sustained);
        let idle = self.state.clock.now.saturating_sub(powers.busy_until);
        if powers.streak.is_some_and(is_sustained) && idle > 2 * ticks_at_speed(pack, 0) {
            self.end_streak();
        }
    }

    /// Those that there is no time for in this command stay due.
    #[inline(always)]
    pub fn ring_due_alarms(&mut self) {
        self.chain.begin_share();
        if self.state.clock.has_due() {
            self.ring_each_due();
        }
    }

    #[inline(never)]
    fn ring_each_due(&mut self) {
        while !self.chain.is_busy()
            && let Some(alarm) = self.state.clock.pop_due()
        {
            self.chain.add_work(4);
            self.ring(alarm);
        }
    }

    /// What the world does between two ticks.
    fn live_through(&mut self, before: u64, after: u64) {
        if !self.state.flights.is_empty() {
            self.move_shots((after - before) as u32);
        }
        if self.pack.needs.minds {
            self.move_creatures((after - before) as u32);
        }
        for _ in before / TICKS_PER_TURN..after / TICKS_PER_TURN {
            if self.pack.needs.hazards {
                self.feel_the_ground();
            }
            if !self.state.statuses.is_empty() {
                self.bear_statuses(|_| true);
            }
            self.react(Moment::Turn, |rules| rules.cause(rules.actor()));
            self.refill_gauges();
            self.count_down_the_day();
        }
    }

    pub(super) fn ring(&mut self, alarm: Alarm) {
        match alarm {
            Alarm::Respawn(thing) => self.respawn(thing),
            Alarm::Expire(thing) => self.expire(thing),
            Alarm::Grow(thing) => self.try_to_grow(thing),
            Alarm::Restock(seller) => self.restock(seller),
            Alarm::Decay(zone, y, x) => self.decay(zone, Pos::new(x, y)),
            Alarm::Incident(incident, seat) => {
                self.as_seat(seat, |rules| rules.happen(incident, rules.cause(rules.actor())))
            }
        }
    }

    /// Takes a thing off its tile, until its time to return if it has one.
    pub fn take_off_map(&mut self, thing: ThingId) {
        let (kind, is_spawned) = (
            &self.pack[self.state.world[thing].kind],
            self.state.world[thing].is_spawned || self.state.world[thing].is_built,
        );
        if kind.nature.growth.is_some() {
            self.state.clock.cancel(Alarm::Grow(thing));
        }
        let respawn = kind.respawn.filter(|_| !is_spawned);
        self.state
            .world
            .set_presence(thing, respawn.map_or(Presence::Gone, |_| Presence::Returning));
        self.state.world.set_hp(thing, 0);
        if let Some(turns) = respawn {
            let turns = turns - self.state.yields.roll(Amount::between(0, kind.respawn_spread));
            self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Respawn(thing));
        }
        if is_spawned && kind.lasts.is_some() {
            self.state.clock.cancel(Alarm::Expire(thing));
        }
        self.forget_statuses(thing);
        self.state.intents.remove(&thing);
    }

    fn respawn(&mut self, id: ThingId) {
        let thing = self.state.world[id];
        if !self.state.world.map(thing.zone)[thing.home].is_free()
            || self.would_shut_in(Regrowth::Thing(id), thing.zone, thing.home)
        {
            return self.state.clock.set_timer(TICKS_PER_TURN, Alarm::Respawn(id));
        }
        let world = &mut self.state.world;
        world.edit(id).pos = thing.home;
        world.set_presence(id, Presence::Here);
        self.restore(id);
        self.roll_health(id);
        self.state.let_grow(self.pack, id);
        if thing.zone == self.state.actor(self.seat).zone {
            self.tell(Event::Appeared { thing: id, kind: thing.kind, pos: thing.home });
        }
    }
}
