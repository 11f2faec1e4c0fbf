//! Terrain that changes, and that does something to whoever stands on it.

use crate::pack::{Pos, TerrainId, ZoneId};
use crate::rules::Rules;
use crate::state::{Alarm, Event, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

impl Rules<'_> {
    /// A floor that someone stands on does not become a wall. Says whether it changed.
    pub fn change_terrain(&mut self, zone: ZoneId, pos: Pos, terrain: TerrainId) -> bool {
        let (pack, tile) = (self.pack, self.state.world.map(zone)[pos]);
        if tile.thing.is_some() && !tile.blocks && pack[terrain].blocks {
            return false;
        }
        if pack[tile.terrain].decay.is_some() {
            self.state.clock.cancel(Alarm::Decay(zone, pos.y, pos.x));
        }
        self.state.world.set_terrain(pack, zone, pos, terrain);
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

    /// It waits for the tile to be clear, if it must.
    pub fn decay(&mut self, zone: ZoneId, pos: Pos) {
        let next = self.pack[self.state.world.map(zone)[pos].terrain].decay;
        if next.is_some_and(|(next, _)| !self.change_terrain(zone, pos, next)) {
            self.state.clock.set_timer(TICKS_PER_TURN, Alarm::Decay(zone, pos.y, pos.x));
        }
    }

    /// A turn of the ground, for the player and the monsters of their zone who are not in the air.
    pub fn feel_the_ground(&mut self) {
        let zone = self.state.actor(self.seat).zone;
        if !self.player().powers.flies {
            self.stand(self.actor());
        }
        for index in 0..self.state.world.active(zone).len() {
            self.stand(self.state.world.active(zone)[index]);
        }
    }

    #[inline]
    fn stand(&mut self, id: ThingId) {
        let (pack, thing) = (self.pack, &self.state.world[id]);
        let (effects, kind) = (
            &pack[self.state.world.map(thing.zone)[thing.pos].terrain].on_stand,
            &pack[thing.kind],
        );
        let feels = || {
            id == self.actor() || (kind.body.is_some() && kind.mind.is_some_and(|mind| !mind.flies))
        };
        if !effects.is_empty() && thing.presence == Presence::Here && feels() {
            self.apply(effects, self.cause(id));
        }
    }
}
