//! Things that are made in another's place, or on no tile, and the health that they are rolled.

use crate::pack::{Area, Effect, KindId, Placeable, ZoneId};
use crate::rules::{Cause, FIGHTS, Fallen, Parties, Party, Rules, Situation};
use crate::state::Event;
use crate::world::{Presence, ThingId};

impl Situation<'_> {
    /// A thing that is about to go, as formulas and its successor will need it.
    pub fn as_fallen(&self, thing: ThingId) -> Fallen {
        Fallen {
            kind: self.state.world[thing].kind,
            max_hp: self.state.max_hp(self.pack, thing),
            was_off_map: self.state.world[thing].is_off_map(),
            was_rooted: self.state.world[thing].is_built
                || self.pack[self.state.world[thing].kind].nature.growth.is_some(),
            was_fought: self.player.fight.foes.contains(&thing),
        }
    }
}

impl Rules<'_> {
    /// A monster appears, and is whole.
    #[inline]
    pub fn roll_health(&mut self, thing: ThingId) {
        let body = self.pack[self.state.world[thing].kind].body.as_ref();
        if let Some(hp) = body.map(|body| body.hp).filter(|hp| hp.low < hp.high) {
            let parties = |rules: &Self| {
                Parties::of(
                    rules.situation().own_party(),
                    Party::Kind(rules.state.world[thing].kind),
                )
            };
            let hp = self.pin(hp, parties, FIGHTS);
            self.state.world.edit(thing).rolled_hp = self.state.fights.roll_against_player(hp);
            self.restore(thing);
        }
    }

    /// Those that a zone began with appear as the player first comes.
    pub fn roll_health_in(&mut self, zone: ZoneId) {
        let things = self.state.world.things().take_while(|_| self.pack.needs.rolled_health);
        let unrolled = things.filter(|(_, it)| {
            (it.zone, it.presence, it.rolled_hp) == (zone, Presence::Here, 0)
                && it.hp == it.full_hp(self.pack)
        });
        Vec::from_iter(unrolled.map(|(id, _)| id)).into_iter().for_each(|id| self.roll_health(id));
    }

    /// With no area, it is the monster that acts, or else the thing that the player has just cleared or met.
    pub(super) fn transform(&mut self, kind: KindId, effect: &Effect, cause: Cause) {
        let is_own = self.state.seat_of(cause.actor).is_none();
        match cause.source {
            _ if effect.area != Area::Actor => {
                drop(self.affect(effect, cause, |rules, thing| rules.replace(thing, kind, cause)))
            }
            _ if self.situation().is_device(cause.actor) => {
                self.spawn(Placeable::Thing(kind), 1, effect, cause)
            }
            _ if is_own => self.replace(cause.actor, kind, cause),
            Party::Thing(thing) => self.replace(thing, kind, cause),
            Party::Fallen(fallen) => self.succeed(fallen, kind, cause),
            Party::Nobody | Party::Kind(_) => {}
        }
    }

    /// The old one leaves nothing, and counts for any goal.
    fn replace(&mut self, old: ThingId, kind: KindId, cause: Cause) {
        let (thing, fallen) = (self.state.world[old], self.situation().as_fallen(old));
        if thing.presence == Presence::Here && self.state.seat_of(old).is_none() {
            match self.pack[thing.kind].body {
                Some(_) => self.remove_monster(old, true),
                None => self.take_off_map(old),
            }
            self.succeed(
                fallen,
                kind,
                Cause {
                    place: (thing.zone, thing.pos),
                    might_percent: thing.might_percent,
                    ..cause
                },
            );
        }
    }

    fn succeed(&mut self, fallen: Fallen, kind: KindId, cause: Cause) {
        let fights_on = fallen.was_fought
            && self.pack[kind].body.is_some()
            && self.situation().has_room_for_a_foe();
        let made = match fights_on && fallen.was_off_map {
            true => Some(self.make_off_map(kind, cause.might_percent)),
            false
                if fallen.was_rooted && self.has_room(Some(kind), cause.place.0, cause.place.1) =>
            {
                Some(self.build(kind, cause.place))
            }
            false => self.make_at(kind, cause),
        };
        let Some(thing) = made else { return };
        self.tell(Event::Transformed { thing, from: fallen.kind, kind });
        if fights_on {
            self.player().fight.foes.push(thing);
            self.foe = self.foe.or(Some(thing));
            self.plan_move(thing);
        }
    }
}
