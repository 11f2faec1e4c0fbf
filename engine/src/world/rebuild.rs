//! Makes a zone in play again, as a new game had it.

use std::collections::BTreeMap;

use super::{Presence, ThingId, World};
use crate::pack::{Grid, Id, KindId, Pack, Size, ZoneId};

impl World {
    /// One zone of the world that a seed gives, unless its things do not fit.
    pub(crate) fn fresh_zone(pack: &Pack, zone: ZoneId, seed: u64) -> Option<Self> {
        let mut fresh = Self::default();
        for _ in 0..zone.index() {
            fresh.add_map(Grid::from_fn(Size::default(), |_| {
                super::Tile::of(pack, pack[zone].floor)
            }));
        }
        fresh.generate_zone(pack, zone, seed).ok().map(|_| fresh)
    }

    /// Every thing of the zone must be off its tile. Each that comes back takes the place of one of its
    /// kind, so that the world does not grow.
    pub(crate) fn take_zone(&mut self, pack: &Pack, zone: ZoneId, mut fresh: Self) {
        self.maps[zone.index()] = fresh.maps.swap_remove(zone.index());
        self.cracks.retain(|&(other, ..), _| other != zone);
        let mut spare = BTreeMap::<KindId, Vec<ThingId>>::new();
        for (index, thing) in self
            .things
            .iter_mut()
            .enumerate()
            .rev()
            .filter(|(_, thing)| thing.zone == zone && !thing.is_spawned)
        {
            thing.presence = Presence::Gone;
            spare.entry(thing.kind).or_default().push(ThingId::from_index(index));
        }
        for thing in fresh.things {
            match spare.get_mut(&thing.kind).and_then(Vec::pop) {
                Some(id) => {
                    self.things[id.index()] = thing;
                    self.put_down(pack, id);
                }
                None => _ = self.add(pack, thing),
            }
        }
    }
}
