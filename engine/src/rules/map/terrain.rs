//! Terrain that changes, and that does something to whoever stands on it.

use crate::pack::{Pos, TerrainId, ZoneId};
use crate::rules::{Cause, Regrowth, Rules, Situation};
use crate::state::{Alarm, Event, TICKS_PER_TURN};
use crate::world::{Presence, ThingId, Tile};

impl Situation<'_> {
    /// A tile does not change to one that whoever is on it could not be on.
    pub fn can_become(&self, tile: &Tile, terrain: TerrainId) -> bool {
        let (old, new) = (&self.pack[tile.terrain], &self.pack[terrain]);
        let is_player = tile.thing.is_some_and(|thing| self.state.seat_of(thing).is_some());
        let is_worse = (old.is_low && !new.is_low) || (old.is_perch && !new.is_perch);
        tile.thing.is_none() || !new.blocks || (old.blocks && !(is_player && is_worse))
    }
}

impl Rules<'_> {
    /// Says whether it could.
    pub fn change_terrain(&mut self, zone: ZoneId, pos: Pos, terrain: TerrainId) -> bool {
        let (pack, tile) = (self.pack, self.state.world.map(zone)[pos]);
        if !self.situation().can_become(&tile, terrain) {
            return false;
        }
        if pack[tile.terrain].decay.is_some() {
            self.state.clock.cancel(Alarm::Decay(zone, pos.y, pos.x));
        }
        self.state.world.set_terrain(pack, zone, pos, terrain);
        self.state.dig_out_pile(pack, zone, pos);
        self.chain.add_work(4);
        if let Some((_, turns)) = pack[terrain].decay {
            self.state
                .clock
                .set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Decay(zone, pos.y, pos.x));
        }
        if zone == self.state.actor(self.seat).zone {
            self.tell(Event::Changed { pos, terrain });
        }
        true
    }

    /// It waits while it would bury someone, or shut the player in.
    pub fn decay(&mut self, zone: ZoneId, pos: Pos) {
        let tile = self.state.world.map(zone)[pos];
        let Some((next, _)) = self.pack[tile.terrain].decay else { return };
        let shuts_in = !tile.blocks && self.would_shut_in(Regrowth::Terrain(next), zone, pos);
        if shuts_in || !self.change_terrain(zone, pos, next) {
            self.state.clock.set_timer(TICKS_PER_TURN, Alarm::Decay(zone, pos.y, pos.x));
        } else {
            let (pack, place) = (self.pack, (zone, pos));
            self.apply(&pack[tile.terrain].on_end, Cause { place, ..self.cause(self.actor()) });
        }
    }

    /// A turn of the ground, for the player and the monsters of their zone who are not in the air.
    pub fn feel_the_ground(&mut self) {
        let zone = self.state.actor(self.seat).zone;
        self.stand(self.actor());
        for index in 0..self.state.world.active(zone).len() {
            self.stand(self.state.world.active(zone)[index]);
        }
    }

    #[inline]
    pub fn stand(&mut self, id: ThingId) {
        let (pack, thing) = (self.pack, &self.state.world[id]);
        let (effects, kind) = (
            &pack[self.state.world.map(thing.zone)[thing.pos].terrain].on_stand,
            &pack[thing.kind],
        );
        let feels = || {
            let is_walking = |mind| {
                kind.body.is_some() && !thing.is_off_map() && !self.state.is_aloft(pack, id, &mind)
            };
            if id == self.actor() {
                !self.situation().player.powers.flies
            } else {
                kind.mind.is_some_and(is_walking)
            }
        };
        if !effects.is_empty() && thing.presence == Presence::Here && feels() {
            self.apply(effects, self.cause(id));
        }
    }
}
