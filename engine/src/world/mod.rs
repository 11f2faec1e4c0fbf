//! The maps of one game and the things on them, with what makes them and what finds a way
//! through them. It imports only `pack`.

mod dice;
mod generate;
mod paths;

pub(crate) use dice::{Dice, Stream};
pub use generate::ZoneTooFull;
pub(crate) use generate::shortfall;
pub use paths::{Pathfinder, Route};
pub(crate) use paths::{arrival, nearest_free_tile};

use crate::pack::{Grid, Id, KindId, Lock, Pack, Pos, TerrainId, ZoneId, typed_index};

typed_index! {
    /// One thing in the world.
    ThingId,
}

/// A player, a monster, a resource, an NPC, a portal or a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub kind: KindId,
    /// Its zone.
    pub zone: ZoneId,
    /// Its tile.
    pub pos: Pos,
    /// Its hit points, or 0 if it has no body.
    pub hp: u32,
    /// Whether it is on its tile.
    pub presence: Presence,
}

/// Whether a thing is on its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// It is.
    Here,
    /// It was taken, and will be back.
    Returning,
    /// It was taken for good.
    Gone,
}

/// One square of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// Its floor or wall.
    pub terrain: TerrainId,
    /// What stands on it.
    pub thing: Option<ThingId>,
    /// The terrain's `blocks`, kept here so that finding a path reads nothing else.
    pub blocks: bool,
}

impl Tile {
    pub(crate) fn of(pack: &Pack, terrain: TerrainId) -> Self {
        Self { terrain, thing: None, blocks: pack[terrain].blocks }
    }

    /// Whether it can be stepped on.
    #[inline]
    pub fn is_free(&self) -> bool {
        !self.blocks && self.thing.is_none()
    }
}

/// Every zone's map, and every thing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    maps: Vec<Grid<Tile>>,
    things: Vec<Thing>,
    /// Kept apart so that crossing a portal searches nothing.
    portal_ends: indexmap::IndexMap<(KindId, ZoneId), Pos>,
    /// The portals whose locks have been opened.
    pub(crate) unlocked: std::collections::BTreeSet<KindId>,
}

impl World {
    /// A zone's tiles.
    #[inline]
    pub fn map(&self, zone: ZoneId) -> &Grid<Tile> {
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

    /// What a thing still asks to see before it opens, if anything.
    pub fn lock_on<'p>(&self, pack: &'p Pack, thing: ThingId) -> Option<&'p Lock> {
        let Thing { kind, zone, .. } = self[thing];
        pack[kind].lock_in(zone).filter(|_| !self.unlocked.contains(&kind))
    }

    /// Adds the map of the next zone.
    pub(crate) fn add_map(&mut self, map: Grid<Tile>) {
        self.maps.push(map);
    }

    /// Adds a whole new thing on a free tile.
    pub(crate) fn spawn(&mut self, pack: &Pack, kind: KindId, zone: ZoneId, pos: Pos) -> ThingId {
        let hp = pack[kind].body.as_ref().map_or(0, |body| body.hp);
        self.add(pack, Thing { kind, zone, pos, hp, presence: Presence::Here })
    }

    pub(crate) fn add(&mut self, pack: &Pack, thing: Thing) -> ThingId {
        let id = ThingId::from_index(self.things.len());
        self.things.push(thing);
        if thing.presence == Presence::Here {
            self.tile_of(id).thing = Some(id);
        }
        if pack[thing.kind].portal.is_some() {
            let end = self.portal_ends.entry((thing.kind, thing.zone)).or_insert(thing.pos);
            *end = std::cmp::min_by_key(*end, thing.pos, |pos| (pos.y, pos.x));
        }
        id
    }

    #[inline]
    fn tile_of(&mut self, id: ThingId) -> &mut Tile {
        let thing = &self.things[id.index()];
        &mut self.maps[thing.zone.index()][thing.pos]
    }

    /// Moves a thing to a free tile.
    #[inline]
    pub(crate) fn relocate(&mut self, id: ThingId, zone: ZoneId, pos: Pos) {
        self.tile_of(id).thing = None;
        let thing = &mut self.things[id.index()];
        (thing.zone, thing.pos) = (zone, pos);
        self.tile_of(id).thing = Some(id);
    }

    /// Takes a thing off its tile, or puts it back while the tile is free.
    pub(crate) fn set_presence(&mut self, id: ThingId, presence: Presence) {
        self.things[id.index()].presence = presence;
        self.tile_of(id).thing = (presence == Presence::Here).then_some(id);
    }

    pub(crate) fn set_hp(&mut self, id: ThingId, hp: u32) {
        self.things[id.index()].hp = hp;
    }
}

impl std::ops::Index<ThingId> for World {
    type Output = Thing;

    #[inline]
    fn index(&self, id: ThingId) -> &Thing {
        &self.things[id.index()]
    }
}
