//! The maps of one game and the things on them, with what makes them and what finds a way
//! through them. It imports only `pack`.

mod areas;
mod copying;
mod dice;
mod field;
mod floors;
mod generate;
mod map;
mod paths;
mod rebuild;
mod shared;
mod thing;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use self::shared::PagedList;
use crate::pack::{Id, KindId, Lock, Pack, Pos, TerrainId, ZoneId};

pub(crate) use areas::{Aim, Spread, can_see, is_high, is_within, tiles_between};
pub(crate) use dice::{Dice, Rigging, Slant, Stream};
pub(crate) use field::Field;
pub(crate) use floors::Storey;
pub use generate::ZoneTooFull;
pub(crate) use generate::shortfall;
pub use map::{Map, Tile};
pub use paths::{Pathfinder, Route};
pub(crate) use paths::{arrival, nearest_free_tile, tiles_by_nearness};
pub(crate) use shared::Shared;
pub(crate) use thing::Layer;
pub use thing::{Presence, Thing, ThingId};

/// Every zone's map, and every thing. A clone costs the same however large it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct World {
    maps: Shared<Vec<Map>>,
    things: PagedList<Thing>,
    /// For each zone, the things that have a mind or hours, go off or were spawned, in order.
    active: Shared<Vec<Shared<Vec<ThingId>>>>,
    /// Kept apart so that crossing a portal searches nothing.
    portal_ends: Shared<indexmap::IndexMap<(KindId, ZoneId), Pos>>,
    /// The hit points left of each tile that is damaged, by zone, row and column.
    pub cracks: Shared<BTreeMap<(ZoneId, u16, u16), u32>>,
    /// The portals whose locks have been opened.
    pub unlocked: Shared<BTreeSet<KindId>>,
    /// The true terrain of each tile that is hidden. The map has only its disguise.
    pub secrets: Shared<BTreeMap<(ZoneId, u16, u16), TerrainId>>,
    /// The floor that each zone is at, unless it is its first.
    pub depths: Shared<BTreeMap<ZoneId, u32>>,
    /// The things that were built and are gone, whose places new ones take.
    cleared_sites: Shared<BTreeSet<(ZoneId, ThingId)>>,
}

impl Hash for World {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The others follow from the things.
        let Self {
            maps,
            things,
            cracks,
            unlocked,
            secrets,
            depths,
            active: _,
            portal_ends: _,
            cleared_sites: _,
        } = self;
        (&**maps, things, &**cracks, &**unlocked, &**secrets, &**depths).hash(hasher);
    }
}

impl World {
    /// A zone's tiles.
    #[inline]
    pub fn map(&self, zone: ZoneId) -> &Map {
        &self.maps[zone.index()]
    }

    /// Every thing, on its tile or not.
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> + Clone {
        self.things.iter().enumerate().map(|(index, thing)| (ThingId::from_index(index), thing))
    }

    /// Where a portal stands in a zone. Of several tiles, the first in reading order.
    pub fn portal_end(&self, portal: KindId, zone: ZoneId) -> Option<Pos> {
        self.portal_ends.get(&(portal, zone)).copied()
    }

    /// Each portal of a zone, and where it stands.
    pub fn portal_ends(&self, zone: ZoneId) -> impl Iterator<Item = (KindId, Pos)> {
        let ends = self.portal_ends.iter().filter(move |&(&(_, other), _)| other == zone);
        ends.map(|(&(kind, _), &pos)| (kind, pos))
    }

    pub fn count_things(&self) -> usize {
        self.things.len()
    }

    pub fn has_monster(&self, pack: &Pack, zone: ZoneId) -> bool {
        let mut present =
            self.things.iter().filter(|it| it.zone == zone && it.presence == Presence::Here);
        present.any(|thing| pack[thing.kind].body.is_some() && !thing.is_off_map())
    }

    /// A solid device no longer bars its tile.
    pub fn flatten(&mut self, device: ThingId) {
        if std::mem::replace(&mut self.edit(device).layer, Layer::Flat) == Layer::Solid {
            self.tile_of(device).is_barred = false;
        }
    }

    /// What a thing still asks to see before it opens, if anything.
    pub fn lock_on<'p>(&self, pack: &'p Pack, thing: ThingId) -> Option<&'p Lock> {
        let Thing { kind, zone, .. } = self[thing];
        pack[kind].lock_in(zone).filter(|_| !self.unlocked.contains(&kind))
    }

    /// Adds the map of the next zone.
    pub fn add_map(&mut self, map: impl Into<Map>) {
        self.maps.push(map.into());
        self.active.push(Shared::default());
    }

    /// Adds a whole new thing on a free tile.
    pub fn spawn(&mut self, pack: &Pack, kind: KindId, zone: ZoneId, pos: Pos) -> ThingId {
        self.add(pack, Thing::new(pack, kind, zone, pos))
    }

    pub fn add(&mut self, pack: &Pack, thing: Thing) -> ThingId {
        let id = ThingId::from_index(self.things.len());
        self.things.push(thing);
        self.put_down(pack, id)
    }

    pub fn add_built(&mut self, pack: &Pack, thing: Thing) -> ThingId {
        let site = self.cleared_sites.range((thing.zone, ThingId::from_index(0))..).next();
        match site.copied().filter(|&(zone, _)| zone == thing.zone) {
            Some((_, gone)) => self.replace(pack, gone, thing),
            None => self.add(pack, thing),
        }
    }

    /// Puts a thing in the place of one that is gone, so that the world does not grow.
    pub fn replace(&mut self, pack: &Pack, gone: ThingId, thing: Thing) -> ThingId {
        if let Thing { is_built: true, zone, .. } = self[gone] {
            self.cleared_sites.remove(&(zone, gone));
        }
        *self.edit(gone) = thing;
        self.put_down(pack, gone)
    }

    fn put_down(&mut self, pack: &Pack, id: ThingId) -> ThingId {
        let thing = self[id];
        let (kind, active) = (&pack[thing.kind], &self.active[thing.zone.index()]);
        let is_active = thing.is_spawned
            || kind.mind.is_some()
            || thing.layer != Layer::Standing
            || !kind.nature.present.is_empty();
        match (active.binary_search(&id), is_active) {
            (Err(place), true) => self.active[thing.zone.index()].insert(place, id),
            (Ok(place), false) => _ = self.active[thing.zone.index()].remove(place),
            (Ok(_), true) | (Err(_), false) => {}
        }
        if thing.presence == Presence::Here {
            self.set_presence(id, Presence::Here);
        } else if thing.is_built && thing.presence == Presence::Gone {
            self.cleared_sites.insert((thing.zone, id));
        }
        if pack[thing.kind].portal.is_some() {
            let end = self.portal_ends.entry((thing.kind, thing.zone)).or_insert(thing.pos);
            *end = std::cmp::min_by_key(*end, thing.pos, |pos| (pos.y, pos.x));
        }
        id
    }

    /// The things of a zone that have a mind, go off or were spawned, on their tiles or not.
    #[inline]
    pub fn active(&self, zone: ZoneId) -> &[ThingId] {
        &self.active[zone.index()]
    }

    /// The devices that lie in a zone.
    pub fn devices(&self, zone: ZoneId) -> impl Iterator<Item = (ThingId, &Thing)> + Clone {
        let things = self.active(zone).iter().map(|&id| (id, &self[id]));
        things.filter(|(_, thing)| {
            matches!(thing.layer, Layer::Solid | Layer::Flat) && thing.presence == Presence::Here
        })
    }

    /// The hit points that a tile has left, if it can be broken.
    pub fn terrain_hp(&self, pack: &Pack, zone: ZoneId, pos: Pos) -> Option<u32> {
        let whole = pack[self.map(zone).get(pos)?.terrain].hp?;
        Some(self.cracks.get(&(zone, pos.y, pos.x)).map_or(whole, |&left| left.min(whole)))
    }

    /// For all but its place and its presence, which its tile must follow.
    #[inline]
    pub fn edit(&mut self, id: ThingId) -> &mut Thing {
        self.things.get_mut(id.index())
    }

    pub fn set_terrain(&mut self, pack: &Pack, zone: ZoneId, pos: Pos, terrain: TerrainId) {
        let tile = self.maps[zone.index()].tile_mut(pos);
        (tile.terrain, tile.blocks) = (terrain, pack[terrain].blocks);
        self.cracks.remove(&(zone, pos.y, pos.x));
        if !self.secrets.is_empty() {
            self.secrets.remove(&(zone, pos.y, pos.x));
        }
    }

    #[inline]
    fn tile_of(&mut self, id: ThingId) -> &mut Tile {
        let thing = self.things.get(id.index());
        self.maps[thing.zone.index()].tile_mut(thing.pos)
    }

    /// Moves a thing to a free tile.
    #[inline]
    pub fn relocate(&mut self, id: ThingId, zone: ZoneId, pos: Pos) {
        let thing = self.things.get_mut(id.index());
        let (left, from) =
            (std::mem::replace(&mut thing.zone, zone), std::mem::replace(&mut thing.pos, pos));
        let maps = &mut *self.maps;
        maps[left.index()].tile_mut(from).thing = None;
        maps[zone.index()].tile_mut(pos).thing = Some(id);
    }

    /// Takes a thing off its tile, or puts it back while the tile is free.
    pub fn set_presence(&mut self, id: ThingId, presence: Presence) {
        self.edit(id).presence = presence;
        if let Thing { is_built: true, presence: Presence::Gone, zone, .. } = self[id] {
            self.cleared_sites.insert((zone, id));
        }
        let is_here = presence == Presence::Here;
        match self[id].layer {
            Layer::Standing => self.tile_of(id).thing = is_here.then_some(id),
            Layer::Solid => self.tile_of(id).is_barred = is_here,
            Layer::Flat | Layer::OffMap => {}
        }
    }

    /// Leaves only one zone, as a seat that may see no other has it.
    pub fn keep_only(&mut self, pack: &Pack, kept: ZoneId) {
        for id in (0..self.things.len()).map(ThingId::from_index) {
            if self[id].zone != kept {
                *self.edit(id) = Thing::vacant(pack, self[id].zone);
            }
        }
        for zone in (0..self.maps.len()).filter(|&zone| zone != kept.index()) {
            (self.maps[zone], self.active[zone]) = Default::default();
        }
        self.portal_ends.retain(|&(_, zone), _| zone == kept);
        self.cracks.retain(|&(zone, ..), _| zone == kept);
    }

    pub fn set_hp(&mut self, id: ThingId, hp: u32) {
        self.edit(id).hp = hp;
    }
}

impl std::ops::Index<ThingId> for World {
    type Output = Thing;

    #[inline]
    fn index(&self, id: ThingId) -> &Thing {
        self.things.get(id.index())
    }
}
