//! Things that go through stages, and those that come and go.

use crate::pack::{Growth, Pack, Period, Pos, ZoneId};
use crate::rules::{Cause, Party, Rules, Situation};
use crate::state::{Alarm, Event, State, TICKS_PER_TURN};
use crate::world::{Presence, Thing, ThingId};

impl State {
    /// Sets a thing's timer, if it grows by turns and has none.
    pub fn let_grow(&mut self, pack: &Pack, id: ThingId) {
        if let Some(Growth { period: Period::Turns(turns), .. }) =
            pack[self.world[id].kind].nature.growth
            && self.world[id].presence == Presence::Here
            && !self.clock.is_set(Alarm::Grow(id))
        {
            self.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Grow(id));
        }
    }

    /// The same for all of a zone, or of the world.
    pub fn start_growth(&mut self, pack: &Pack, zone: Option<ZoneId>) {
        let things = self.world.things().take_while(|_| pack.needs.growth);
        let ids = Vec::from_iter(
            things.filter(|(_, it)| zone.is_none_or(|zone| it.zone == zone)).map(|(id, _)| id),
        );
        ids.into_iter().for_each(|id| self.let_grow(pack, id));
    }
}

impl Situation<'_> {
    /// Whether a thing has what it needs to grow.
    pub fn thrives(&self, id: ThingId) -> bool {
        let Thing { kind, zone, pos, .. } = self.state.world[id];
        self.pack[kind].nature.growth.as_ref().is_some_and(|it| {
            (it.on.is_empty() || it.on.contains(&self.state.world.map(zone)[pos].terrain))
                && self.check_all(&it.when).is_ok()
        })
    }
}

impl Rules<'_> {
    /// A thing's turns are up.
    pub fn try_to_grow(&mut self, id: ThingId) {
        self.grow(id, self.situation().thrives(id));
        self.state.let_grow(self.pack, id);
    }

    fn grow(&mut self, id: ThingId, thrives: bool) {
        let Thing { kind, zone, pos, age, presence, .. } = self.state.world[id];
        let Some(growth) =
            self.pack[kind].nature.growth.as_ref().filter(|_| presence == Presence::Here)
        else {
            return;
        };
        let is_young = matches!(growth.period, Period::Days(days) if age + 1 < days);
        if thrives {
            self.state.world.edit(id).age = if is_young { age + 1 } else { 0 };
        }
        let effects = if !thrives {
            &growth.otherwise[..]
        } else if is_young {
            &[][..]
        } else {
            &growth.effects[..]
        };
        self.apply(
            effects,
            Cause { place: (zone, pos), source: Party::Thing(id), ..self.cause(self.actor()) },
        );
    }

    /// All is judged by the ground as the night left it. Then that changes, and only then does anything grow.
    pub fn grow_overnight(&mut self) {
        let (pack, at) = (self.pack, self.situation());
        let is_daily = |it: &Thing| {
            matches!(pack[it.kind].nature.growth, Some(Growth { period: Period::Days(_), .. }))
        };
        let daily =
            at.state.world.things().filter(|(_, it)| it.presence == Presence::Here && is_daily(it));
        let mut daily =
            Vec::from_iter(daily.map(|(id, it)| ((it.zone, it.pos), id, it.kind, at.thrives(id))));
        daily.sort_unstable();
        let told = self.events.len();
        for zone in
            pack.zones.ids().filter(|_| pack.terrain.iter().any(|(_, it)| it.overnight.is_some()))
        {
            let map = self.state.world.map(zone);
            let due = map
                .size()
                .positions()
                .filter_map(|pos| Some((pos, pack[map[pos].terrain].overnight?)));
            Vec::<(Pos, _)>::from_iter(due)
                .into_iter()
                .for_each(|(pos, next)| _ = self.change_terrain(zone, pos, next));
        }
        for (_, id, kind, thrives) in daily {
            // Each has a share of its own, or a large farm would be taken for a runaway.
            self.chain.renew_share();
            if self.state.world[id].kind == kind {
                self.grow(id, thrives);
            }
        }
        self.events.revise(told, self.seat, |it| {
            !matches!(it, Event::Changed { .. } | Event::Transformed { .. })
        });
    }

    /// Those of the player's zone, and of the zones that a step can lead into, whose hours have begun, or ended. One waits for its tile to be free.
    pub fn keep_hours(&mut self) {
        let (here, told) = (self.situation().actor.zone, self.events.len());
        self.pack[here]
            .edges
            .into_iter()
            .flatten()
            .filter(|&it| it != here)
            .for_each(|zone| self.keep_hours_in(zone));
        self.events.revise(told, self.seat, |_| false);
        self.keep_hours_in(here);
    }

    fn keep_hours_in(&mut self, zone: ZoneId) {
        for index in 0..self.state.world.active(zone).len() {
            let id = self.state.world.active(zone)[index];
            let Thing { kind, home, presence, .. } = self.state.world[id];
            let present = &self.pack[kind].nature.present;
            if present.is_empty()
                || self.state.world[id].is_off_map()
                || self.situation().player.fight.foes.contains(&id)
            {
                continue;
            }
            match (presence, self.situation().is_due_here(id)) {
                (Presence::Here, false) => {
                    self.state.world.set_presence(id, Presence::Away);
                    self.state.intents.remove(&id);
                    self.tell(Event::Left { thing: id, kind });
                }
                (Presence::Away, true) if self.state.world.map(zone)[home].is_free() => {
                    self.state.world.edit(id).pos = home;
                    self.state.world.set_presence(id, Presence::Here);
                    self.state.let_grow(self.pack, id);
                    self.tell(Event::Appeared { thing: id, kind, pos: home });
                }
                (Presence::Here | Presence::Away | Presence::Returning | Presence::Gone, _) => {}
            }
        }
    }
}

impl crate::rules::Situation<'_> {
    /// Whether it is one of a thing's hours. A formula's `foe` is the thing.
    pub fn is_due_here(&self, id: ThingId) -> bool {
        let parties = crate::rules::Parties::of(self.own_party(), crate::rules::Party::Thing(id));
        self.check_all_of(&self.pack[self.state.world[id].kind].nature.present, &parties).is_ok()
    }
}
