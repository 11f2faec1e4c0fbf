//! Things that go off, and what damage does to the tiles that it reaches.

use crate::pack::{Amount, Area, Direction, Effect, KindId, Mark, Pos, ZoneId};
use crate::rules::{Cause, Rules, Situation};
use crate::state::{Alarm, Event, Origin, TICKS_PER_TURN};
use crate::world::{Aim, Presence, Spread, ThingId};

impl<'a> Situation<'a> {
    /// An effect's area, as far as it reaches now.
    pub fn area_of(&self, effect: &Effect) -> Area {
        effect
            .range_with
            .map_or(effect.area, |counter| effect.area.widened(self.player.powers[counter]))
    }

    pub fn spread(&self, effect: &Effect, (zone, from): (ZoneId, Pos), aim: Aim) -> Spread<'a> {
        Spread {
            pack: self.pack,
            map: self.state.world.map(zone),
            area: self.area_of(effect),
            from,
            aim,
            through_walls: effect.through_walls,
        }
    }

    /// What one effect of a device on a tile reaches: that tile, and its area from there.
    pub fn blast(&self, effect: &Effect, place @ (_, pos): (ZoneId, Pos)) -> Vec<Pos> {
        let mut tiles = self
            .spread(effect, place, Aim { direction: Direction::Right, target: Some(pos) })
            .tiles();
        tiles.extend((!tiles.contains(&pos)).then_some(pos));
        tiles
    }

    /// All that a device of a kind would damage from a tile.
    pub fn harm_of(&self, kind: KindId, place: (ZoneId, Pos)) -> Vec<Pos> {
        let effects = self.pack[kind].device.iter().flat_map(|device| &device.unguarded);
        effects
            .filter(|effect| effect.harm().is_some())
            .flat_map(|effect| self.blast(effect, place))
            .collect()
    }
}

impl Rules<'_> {
    pub fn is_device(&self, thing: ThingId) -> bool {
        self.pack[self.state.world[thing].kind].device.is_some()
    }

    /// A spawned thing's time is up. A device stays while its effects happen, so that nothing that they
    /// spawn takes its place.
    pub fn expire(&mut self, thing: ThingId) {
        let (pack, before) = (self.pack, self.state.world[thing]);
        if let Some(device) = &pack[before.kind].device {
            if before.zone == self.state.actor(self.seat).zone {
                self.tell(Event::WentOff { thing, kind: before.kind });
                self.situation()
                    .harm_of(before.kind, (before.zone, before.pos))
                    .into_iter()
                    .for_each(|pos| self.tell(Event::Swept { pos }));
            }
            self.apply(&device.effects, self.cause(thing));
        }
        if self.state.world[thing] == before && before.presence == Presence::Here {
            self.take_off_map(thing);
        }
    }

    /// Damage cracks terrain that has hit points, and a device's sets off those that chain.
    pub fn shake(&mut self, tiles: &[Pos], amount: Amount, cause: Cause) {
        let (pack, zone) = (self.pack, cause.place.0);
        if self.is_device(cause.actor) {
            let reached = self
                .state
                .world
                .devices(zone)
                .filter(|&(id, thing)| id != cause.actor && tiles.contains(&thing.pos));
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
            if let Some(hp) = self.state.world.terrain_hp(pack, zone, pos) {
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
            } else if self.pack[kind].can_be_cleared() {
                self.take_off_map(thing);
                self.mark(Mark::Kind(kind));
                self.tell(Event::Cleared { thing, kind });
                self.apply(self.pack[kind].spoils(), self.cause_at(thing, Origin::Harvest));
            }
        }
    }
}
