//! A zone's map and things, taken out of the world so that another floor can have their place.

use std::collections::BTreeMap;

use super::shared::Shared;
use super::{Map, Presence, Thing, ThingId, World};
use crate::pack::{Id, Pack, TerrainId, ZoneId};

/// Its things are known by their places in its own list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Storey {
    /// With nothing on its tiles.
    map: Map,
    things: Vec<Thing>,
    cracks: Vec<((u16, u16), u32)>,
    secrets: Vec<((u16, u16), TerrainId)>,
}

fn take<T: Copy>(all: &mut BTreeMap<(ZoneId, u16, u16), T>, zone: ZoneId) -> Vec<((u16, u16), T)> {
    let own = all.extract_if((zone, 0, 0)..=(zone, u16::MAX, u16::MAX), |_, _| true);
    own.map(|((_, y, x), value)| ((y, x), value)).collect()
}

impl World {
    /// What formulas read as `depth` in a zone.
    #[inline]
    pub fn depth(&self, pack: &Pack, zone: ZoneId) -> u32 {
        self.depths.get(&zone).copied().unwrap_or(pack[zone].depth)
    }

    pub fn set_depth(&mut self, pack: &Pack, zone: ZoneId, depth: u32) {
        match depth == pack[zone].depth {
            true => self.depths.remove(&zone),
            false => self.depths.insert(zone, depth),
        };
    }

    /// The things of a zone, but for its players.
    pub fn ids_in(&self, pack: &Pack, zone: ZoneId) -> Vec<ThingId> {
        self.things()
            .filter(|(_, it)| it.zone == zone && it.kind != pack.player.kind)
            .map(|(id, _)| id)
            .collect()
    }

    /// No player may be on its tiles. `ids` are its things.
    pub fn lift(&mut self, pack: &Pack, zone: ZoneId, ids: &[ThingId]) -> Storey {
        let things = Vec::from_iter(ids.iter().map(|&id| self[id]));
        for &id in ids {
            if self[id].presence == Presence::Here {
                self.set_presence(id, Presence::Gone);
            }
            *self.edit(id) = Thing::vacant(pack, zone);
        }
        self.active[zone.index()] = Shared::default();
        self.portal_ends.retain(|&(_, other), _| other != zone);
        self.cleared_sites.retain(|&(other, _)| other != zone);
        let (cracks, secrets) = (take(&mut self.cracks, zone), take(&mut self.secrets, zone));
        Storey { map: self.map(zone).clone(), things, cracks, secrets }
    }

    /// Into a zone that has been lifted, and the places of the things that it had. Gives the new ids.
    pub fn lay(&mut self, pack: &Pack, zone: ZoneId, storey: Storey) -> Vec<ThingId> {
        self.maps[zone.index()] = storey.map;
        self.cracks.extend(storey.cracks.into_iter().map(|((y, x), hp)| ((zone, y, x), hp)));
        self.secrets
            .extend(storey.secrets.into_iter().map(|((y, x), terrain)| ((zone, y, x), terrain)));
        let vacant = self.things().filter(|(_, it)| **it == Thing::vacant(pack, zone));
        let mut vacant = Vec::from_iter(vacant.map(|(id, _)| id)).into_iter();
        let put = |thing| match vacant.next() {
            Some(id) => self.replace(pack, id, thing),
            None => self.add(pack, thing),
        };
        storey.things.into_iter().map(put).collect()
    }
}
