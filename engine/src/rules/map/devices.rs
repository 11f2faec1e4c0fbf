//! Things that go off, and what damage does to the tiles that it reaches.

use std::collections::BTreeSet;

use crate::pack::{Amount, Direction, Effect, Id, KindId, Mark, Pos, Role, ZoneId};
use crate::rules::{Cause, FIGHTS, Rules, Situation};
use crate::state::{Alarm, Event, Origin, SeatId, TICKS_PER_TURN};
use crate::world::{Aim, Spread, Thing, ThingId};

impl<'a> Situation<'a> {
    /// What one effect of a device on a tile reaches: that tile, and its area from there.
    pub fn blast(&self, effect: &Effect, place @ (_, pos): (ZoneId, Pos)) -> Vec<Pos> {
        let mut tiles = self.blast_of(effect, place).tiles();
        tiles.extend((!tiles.contains(&pos)).then_some(pos));
        tiles
    }

    pub(super) fn blast_of(&self, effect: &Effect, place @ (_, pos): (ZoneId, Pos)) -> Spread<'a> {
        self.spread(effect, place, Aim { direction: Direction::Right, target: Some(pos) })
    }

    /// A device's effects that do damage.
    pub(super) fn charges_of(&self, kind: KindId) -> impl Iterator<Item = &'a Effect> + use<'a> {
        let effects = self.pack[kind].device.iter().flat_map(|device| &device.unguarded);
        effects.filter(|effect| effect.harm().is_some())
    }

    /// All that a device of a kind would damage from a tile.
    pub fn harm_of(&self, kind: KindId, place: (ZoneId, Pos)) -> Vec<Pos> {
        self.charges_of(kind).flat_map(|effect| self.blast(effect, place)).collect()
    }
}

impl Rules<'_> {
    /// A spawned thing's time is up.
    pub fn expire(&mut self, thing: ThingId) {
        let Thing { kind, zone, maker, .. } = self.state.world[thing];
        let seat = SeatId::from_index(usize::from(maker).min(self.state.players.len() - 1));
        if self.pack[kind].device.is_some() {
            self.as_seat(seat, |rules| rules.go_off(thing));
        } else if self.pack[kind].body.is_some() {
            self.remove_monster(thing, true);
            if zone == self.situation().actor.zone {
                self.tell(Event::Expired { thing, kind });
            }
            self.finish_chain();
        } else {
            self.take_off_map(thing);
        }
    }

    /// It stays while its effects happen, since they are its doing, but is no longer in the way of
    /// what they spawn.
    fn go_off(&mut self, thing: ThingId) {
        self.state.world.flatten(thing);
        let (pack, before) = (self.pack, self.state.world[thing]);
        if before.zone == self.situation().actor.zone {
            self.tell_all(Event::WentOff { thing, kind: before.kind });
            let swept = self.situation().harm_of(before.kind, (before.zone, before.pos));
            self.chain.add_work(swept.len());
            swept.into_iter().for_each(|pos| self.tell_all(Event::Swept { pos }));
        }
        pack[before.kind]
            .device
            .iter()
            .for_each(|device| self.apply(&device.effects, self.cause(thing)));
        if self.state.world[thing] == before {
            self.take_off_map(thing);
        }
    }

    /// Damage cracks terrain that has hit points, and a device's sets off those that chain.
    pub fn shake(&mut self, tiles: &[Pos], amount: Amount, cause: Cause) {
        let (pack, zone) = (self.pack, cause.place.0);
        if self.situation().is_device(cause.actor) {
            let struck = BTreeSet::from_iter(tiles);
            self.chain.add_work(self.state.world.active(zone).len());
            let reached = self
                .state
                .world
                .devices(zone)
                .filter(|&(id, thing)| id != cause.actor && struck.contains(&thing.pos));
            let chained: Vec<ThingId> = reached
                .filter(|(_, thing)| {
                    pack[thing.kind].device.as_ref().is_some_and(|device| device.chains)
                })
                .map(|(id, _)| id)
                .collect();
            chained
                .into_iter()
                .for_each(|id| self.state.clock.hasten(TICKS_PER_TURN, Alarm::Expire(id)));
        }
        for &pos in tiles {
            if self
                .state
                .world
                .secrets
                .get(&(zone, pos.y, pos.x))
                .is_some_and(|&it| pack[it].hp.is_some())
            {
                self.uncover(zone, pos);
            }
            if let Some(hp) = self.state.world.terrain_hp(pack, zone, pos) {
                let amount = self.scaled(amount, cause, None, FIGHTS);
                let hp = hp.saturating_sub(self.state.fights.roll(amount));
                self.crack((zone, pos), hp);
            }
        }
    }

    fn crack(&mut self, place @ (zone, pos): (ZoneId, Pos), hp: u32) {
        let (pack, terrain) = (self.pack, self.state.world.map(zone)[pos].terrain);
        if zone == self.state.actor(self.seat).zone {
            self.tell(Event::Cracked { pos, terrain, hp });
        }
        if hp > 0 {
            self.state.world.cracks.insert((zone, pos.y, pos.x), hp);
        } else if self.change_terrain(
            zone,
            pos,
            pack[terrain].breaks_into.unwrap_or(pack[zone].floor),
        ) {
            self.mark(Mark::Terrain(terrain));
            self.apply(
                &pack[terrain].on_break,
                Cause { place, origin: Origin::Loot, ..self.cause(self.actor()) },
            );
        }
    }

    /// With no tool and no key.
    pub fn clear_all(&mut self, kind: KindId, tiles: &[Pos], zone: ZoneId) {
        for &pos in tiles {
            let Some(thing) = self
                .state
                .world
                .map(zone)
                .get(pos)
                .and_then(|tile| tile.thing)
                .filter(|&thing| self.state.world[thing].kind == kind)
            else {
                continue;
            };
            if self.pack[kind].body.is_some() {
                self.defeat(thing);
            } else if self.pack[kind].can_be_cleared()
                || matches!(self.pack[kind].role, Role::Scenery | Role::Container | Role::Pushable)
            {
                self.take_off_map(thing);
                self.mark(Mark::Kind(kind));
                self.tell(Event::Cleared { thing, kind });
                self.apply_spoils(self.pack[kind].spoils(), self.cause_at(thing, Origin::Harvest));
            }
        }
    }
}
