//! Makes a zone in play again, as a new game had it.

use std::collections::BTreeMap;

use super::World;
use super::map::Map;
use super::thing::{Presence, ThingId};
use crate::pack::{Id, KindId, Pack, ZoneId};

impl World {
    /// One zone of the world that a seed gives, unless its things do not fit.
    pub(crate) fn fresh_zone(pack: &Pack, zone: ZoneId, seed: u64) -> Option<Self> {
        let mut fresh = Self::default();
        for _ in 0..zone.index() {
            fresh.add_map(Map::default());
        }
        fresh.generate_zone(pack, zone, seed).ok().map(|_| fresh)
    }

    /// Every thing of the zone must be off its tile. Each that comes back takes the place of one of its
    /// kind, so that the world does not grow.
    pub(crate) fn take_zone(&mut self, pack: &Pack, zone: ZoneId, mut fresh: Self) {
        self.maps[zone.index()] = fresh.maps.swap_remove(zone.index());
        self.cracks.retain(|&(other, ..), _| other != zone);
        let mut spare = BTreeMap::<KindId, Vec<ThingId>>::new();
        for id in (0..self.things.len()).rev().map(ThingId::from_index) {
            if self[id].zone == zone && !self[id].is_spawned {
                self.edit(id).presence = Presence::Gone;
                spare.entry(self[id].kind).or_default().push(id);
            }
        }
        for &thing in fresh.things.iter() {
            match spare.get_mut(&thing.kind).and_then(Vec::pop) {
                Some(id) => self.replace(pack, id, thing),
                None => self.add(pack, thing),
            };
        }
    }
}
