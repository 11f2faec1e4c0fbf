//! Makes a zone in play again, as a new game had it.

use std::collections::BTreeMap;

use super::World;
use super::map::Map;
use super::thing::{Presence, ThingId};
use crate::pack::{Id, KindId, Pack, Pos, ZoneId};

impl World {
    /// One floor of one zone of the world that a seed gives, unless its things do not fit. With where a player would start there.
    pub(crate) fn fresh_floor(
        pack: &Pack,
        zone: ZoneId,
        depth: u32,
        seed: u64,
    ) -> Option<(Self, Option<Pos>)> {
        let mut fresh = Self::default();
        for _ in 0..zone.index() {
            fresh.add_map(Map::default());
        }
        fresh.set_depth(pack, zone, depth);
        let start = fresh.generate_zone(pack, zone, seed).ok()?;
        Some((fresh, start))
    }

    /// The same for the floor that a zone is at.
    pub(crate) fn fresh_zone(&self, pack: &Pack, zone: ZoneId, seed: u64) -> Option<Self> {
        Some(Self::fresh_floor(pack, zone, self.depth(pack, zone), seed)?.0)
    }

    /// Every thing of the zone must be off its tile. Each that comes back takes the place of one of its
    /// kind, so that the world does not grow.
    pub(crate) fn take_zone(&mut self, pack: &Pack, zone: ZoneId, mut fresh: Self) {
        self.maps[zone.index()] = fresh.maps.swap_remove(zone.index());
        self.cracks.retain(|&(other, ..), _| other != zone);
        self.secrets.retain(|&(other, ..), _| other != zone);
        self.secrets.extend(fresh.secrets.iter());
        let mut spare = BTreeMap::<KindId, Vec<ThingId>>::new();
        for id in (0..self.things.len()).rev().map(ThingId::from_index) {
            if self[id].zone == zone && !self[id].is_spawned && !self[id].is_built {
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
