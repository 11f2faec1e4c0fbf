//! The things of a saved zone.

use super::{Restorer, saved};
use crate::pack::{Direction, Growth, KindId, Modifiers, Period, Pos, ZoneId};
use crate::save::Quantity;
use crate::source::At;
use crate::state::{Alarm, Flight, Intent, TICKS_PER_TURN};
use crate::world::{Aim, Layer, Presence, Thing, ThingId};

impl saved::Thing {
    pub(super) fn presence(&self) -> Presence {
        match self.back_in_ticks {
            _ if self.gone => Presence::Gone,
            _ if self.away => Presence::Away,
            Some(_) => Presence::Returning,
            None => Presence::Here,
        }
    }
}

impl Restorer<'_> {
    /// The kind of a thing, if the pack still has it.
    pub(super) fn kind_of(&mut self, saved: &saved::Thing) -> Option<KindId> {
        self.find(&self.records.kinds, &saved.id).filter(|&kind| kind != self.pack.player.kind)
    }

    /// Puts a thing where it was saved, unless its kind is gone.
    pub(super) fn thing(
        &mut self,
        zone: ZoneId,
        saved: &saved::Thing,
        at: &At<'_>,
    ) -> Option<Option<ThingId>> {
        let Some(kind) = self.kind_of(saved) else { return Some(None) };
        let stands = saved.presence() == Presence::Here && self.pack[kind].device.is_none();
        let pos = self.position(zone, (saved.x, saved.y), stands && !saved.off_map, at)?;
        let home = saved.home.map_or(Some(pos), |home| self.position(zone, home, false, at))?;
        let thing = self.add_thing(kind, (zone, pos), home, saved, at)?;
        self.flights(thing, &saved.shots);
        let intent = saved.intent.as_ref().filter(|_| {
            stands && (self.pack[kind].mind.is_some() || self.pack[kind].body.is_some())
        });
        if let Some(intent) = intent
            && let Some(skill) = self.find(&self.records.counters, &intent.skill)
        {
            let target = match intent.target.filter(|_| !saved.off_map) {
                Some(target) => Some(self.position(zone, target, false, at)?),
                None => None,
            };
            let aim = Aim { direction: intent.direction, target };
            self.intents.insert(thing, Intent { skill, aim });
        }
        Some(Some(thing))
    }

    pub(super) fn flights(&mut self, shooter: ThingId, saved: &[saved::Flight]) {
        let one_tile = (100 * TICKS_PER_TURN as u32).saturating_mul(self.pack.step_turns());
        for saved in saved {
            let Some(shot) = self.find(&self.records.shots, &saved.id) else { continue };
            let [x, y] = [saved.x, saved.y].map(|it| it.try_into().unwrap_or(u16::MAX));
            self.flights.push(Flight {
                shot,
                shooter,
                pos: Pos::new(x, y),
                heading: saved.heading,
                flown: saved.flown,
                is_returning: saved.returning && self.pack[shot].returns,
                has_struck: saved.has_struck,
                energy: saved.energy.min(one_tile),
                percent: saved.percent,
            });
        }
    }

    pub(super) fn add_thing(
        &mut self,
        kind: KindId,
        (zone, pos): (ZoneId, Pos),
        home: Pos,
        saved: &saved::Thing,
        at: &At<'_>,
    ) -> Option<ThingId> {
        if saved.hp == Some(0) && saved.presence() == Presence::Here {
            return self.fail(&at.key("hp"), "must be 1 or more, for a thing that is on its tile");
        }
        let one_action = 100 * TICKS_PER_TURN * u64::from(self.pack.step_turns());
        let mut new = Thing {
            presence: saved.presence(),
            home,
            might_percent: saved.might_percent.unwrap_or(100),
            is_spawned: saved.spawned,
            is_built: saved.built,
            maker: saved.maker,
            energy: self.fitter.timer(saved.energy.into(), one_action) as u32,
            heading: saved.heading.unwrap_or(Direction::Right),
            rest: saved.rest.try_into().unwrap_or(0),
            ..Thing::new(self.pack, kind, zone, pos)
        };
        new.layer = if saved.off_map { Layer::OffMap } else { new.layer };
        new.hp = new.full_hp(self.pack);
        let thing = self.world.add(self.pack, new);
        self.resume_thing(thing, saved);
        Some(thing)
    }

    /// Gives a whole thing its wounds, its statuses and its timers.
    pub(super) fn resume_thing(&mut self, id: ThingId, saved: &saved::Thing) {
        let rolled = self.pack[self.world[id].kind]
            .body
            .as_ref()
            .map(|body| body.hp)
            .filter(|hp| hp.low < hp.high && saved.rolled_hp > 0);
        if let Some(hp) = rolled {
            let thing = self.world.edit(id);
            thing.rolled_hp = hp.within(saved.rolled_hp.into());
            thing.hp = thing.full_hp(self.pack);
        }
        let (record, thing) = (&self.pack[self.world[id].kind], self.world.edit(id));
        (thing.age, thing.is_searched, thing.is_asleep) =
            (saved.age.min(u16::MAX - 1), saved.searched, saved.asleep && thing.is_asleep);
        thing.trail = saved.trail.map_or(thing.trail, |(x, y, left)| (Pos::new(x, y), left));
        if let (Some(left), Some(Growth { period: Period::Turns(turns), .. })) =
            (saved.grows_in_ticks, &record.nature.growth)
        {
            self.clock.set_timer(
                self.fitter.timer(left, u64::from(*turns) * TICKS_PER_TURN),
                Alarm::Grow(id),
            );
        }
        // With no hours now, it comes back as one that was taken would.
        if saved.presence() == Presence::Away && record.nature.present.is_empty() {
            self.world.edit(id).presence = Presence::Returning;
            return self.clock.set_timer(0, Alarm::Respawn(id));
        }
        let (thing, ticks) = (self.world[id], |turns: u32| u64::from(turns) * TICKS_PER_TURN);
        let kind = &self.pack[thing.kind];
        if matches!(saved.presence(), Presence::Gone | Presence::Returning) {
            self.world.set_hp(id, 0);
            if let Some(left) = saved.back_in_ticks.filter(|_| !saved.gone) {
                let longest = kind.respawn.map_or(left, |turns| ticks(turns.max(1)));
                self.clock.set_timer(self.fitter.timer(left, longest), Alarm::Respawn(id));
            }
            return;
        }
        let more = self.statuses(id, &saved.statuses).max_hp;
        let whole = thing.hp.saturating_add_signed(more).max(thing.hp.min(1));
        let hp = saved.hp.map_or(whole, |hp| {
            self.fitter.clamp(Quantity::ThingHp(thing.kind), hp.into(), 0, whole)
        });
        self.world.set_hp(id, hp);
        let is_timed = ((thing.is_spawned || thing.is_built) && !saved.off_map)
            || (saved.gone_in_ticks.is_some() && kind.device.is_some());
        match (kind.lasts.filter(|_| is_timed).map(ticks), saved.gone_in_ticks) {
            (Some(longest), left) => {
                let left = self.fitter.timer(left.unwrap_or(longest), longest);
                self.clock.set_timer(left, Alarm::Expire(id));
            }
            (None, left) => _ = self.fitter.timer(left.unwrap_or(0), 0),
        }
    }

    /// None lasts longer than the pack could now make it. Gives what they come to.
    pub(super) fn statuses(&mut self, thing: ThingId, saved: &saved::Statuses) -> Modifiers {
        let mut sum = Modifiers::default();
        for (status, &turns) in self.known(&self.records.statuses, saved) {
            let (record, left) = (&self.pack[status], u32::try_from(turns).ok());
            let longest = record.turns_at(self.stretches.get(&status).copied().unwrap_or(100));
            let now =
                longest.zip(left).map_or(record.turns, |(longest, left)| Some(left.min(longest)));
            if now != left {
                self.fitter.note(crate::save::Notice::TimerCut);
            }
            self.statuses.insert((thing, status), now);
            sum = sum.plus(record.modifiers, 1).plus(self.pack.modifiers_of(&record.influence), 1);
        }
        sum
    }
}
