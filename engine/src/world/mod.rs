//! The maps of one game and the things on them, with what makes them and what finds a way
//! through them. It imports only `pack`.

mod areas;
mod dice;
mod generate;
mod paths;
mod rebuild;

pub(crate) use areas::{Aim, Spread, in_sight, is_within};
pub(crate) use dice::{Dice, Stream};
pub use generate::ZoneTooFull;
pub(crate) use generate::shortfall;
pub use paths::{Pathfinder, Route};
pub(crate) use paths::{arrival, nearest_free_tile};

use crate::pack::{
    Amount, Direction, Grid, Id, KindId, Lock, Pack, Pos, TerrainId, ZoneId, typed_index,
};

/// The most spawned things that one zone holds at once.
const MOST_SPAWNED: usize = 1000;

typed_index! {
    /// One thing in the world.
    ThingId,
}

/// A player, a monster, a resource, an NPC, a portal, a door, a pickup or a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub kind: KindId,
    /// Its zone.
    pub zone: ZoneId,
    /// Its tile.
    pub pos: Pos,
    /// Its hit points, or for a resource the turns of work that are left.
    pub hp: u32,
    /// Whether it is on its tile.
    pub presence: Presence,
    /// The tile that it started on, which it keeps near and returns to. A player has none.
    pub home: Pos,
    /// Its health and its blows, as a share of its kind's.
    pub might_percent: u32,
    /// Whether an effect made it, so that it never returns.
    pub is_spawned: bool,
    /// How near its next action is, in ticks times its pace.
    pub(crate) energy: u32,
    /// The way that it will go next, if it patrols.
    pub heading: Direction,
    pub(crate) layer: Layer,
    /// The actions until it can use a skill again.
    pub(crate) rest: u16,
}

impl Thing {
    /// A whole one, on its tile.
    pub(crate) fn new(pack: &Pack, kind: KindId, zone: ZoneId, pos: Pos) -> Self {
        let home = if kind == pack.player.kind { Pos::default() } else { pos };
        Self {
            kind,
            zone,
            pos,
            hp: pack[kind].full_hp(),
            presence: Presence::Here,
            home,
            might_percent: 100,
            is_spawned: false,
            energy: 0,
            heading: Direction::Right,
            layer: pack[kind].device.as_ref().map_or(Layer::Standing, |device| {
                if device.is_solid { Layer::Solid } else { Layer::Flat }
            }),
            rest: 0,
        }
    }

    /// Whether it is hurt enough to run, and can fly where a walker cannot follow.
    pub fn is_elusive(&self, pack: &Pack) -> bool {
        pack[self.kind].mind.is_some_and(|mind| {
            mind.flies
                && u64::from(self.hp) * 100
                    <= u64::from(self.full_hp(pack)) * u64::from(mind.flees_at_percent)
        })
    }

    /// Its hit points when whole, unless it is a player.
    pub fn full_hp(&self, pack: &Pack) -> u32 {
        let kind = &pack[self.kind];
        if kind.body.is_some() {
            Amount::scale(kind.full_hp(), self.might_percent).max(1)
        } else {
            kind.full_hp()
        }
    }
}

/// How a thing takes up its tile. Only one that stands is the tile's `thing`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Standing,
    Solid,
    Flat,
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
    /// Whether a solid device lies on it.
    pub is_barred: bool,
}

impl Tile {
    pub(crate) fn of(pack: &Pack, terrain: TerrainId) -> Self {
        Self { terrain, thing: None, blocks: pack[terrain].blocks, is_barred: false }
    }

    /// Whether it can be stepped on.
    #[inline]
    pub fn is_free(&self) -> bool {
        !self.blocks && !self.is_barred && self.thing.is_none()
    }
}

/// Every zone's map, and every thing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct World {
    maps: Vec<Grid<Tile>>,
    things: Vec<Thing>,
    /// For each zone, the things that have a mind or were spawned, in order.
    lively: Vec<Vec<ThingId>>,
    /// Kept apart so that crossing a portal searches nothing.
    portal_ends: indexmap::IndexMap<(KindId, ZoneId), Pos>,
    /// The hit points left of each tile that is damaged, by zone, row and column.
    pub(crate) cracks: std::collections::BTreeMap<(ZoneId, u16, u16), u32>,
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
        self.lively.push(Vec::new());
    }

    /// Adds a whole new thing on a free tile.
    pub(crate) fn spawn(&mut self, pack: &Pack, kind: KindId, zone: ZoneId, pos: Pos) -> ThingId {
        self.add(pack, Thing::new(pack, kind, zone, pos))
    }

    pub(crate) fn add(&mut self, pack: &Pack, thing: Thing) -> ThingId {
        let id = ThingId::from_index(self.things.len());
        self.things.push(thing);
        self.lively[thing.zone.index()].extend(
            (thing.is_spawned || pack[thing.kind].mind.is_some() || thing.layer != Layer::Standing)
                .then_some(id),
        );
        self.put_down(pack, id)
    }

    /// Adds one that an effect made, in the place of one such that is gone, unless the zone has its fill.
    pub(crate) fn add_spawned(&mut self, pack: &Pack, thing: Thing) -> Option<ThingId> {
        let mut spawned = self.lively(thing.zone).iter().copied().filter(|&id| self[id].is_spawned);
        let is_full = spawned.clone().count() >= MOST_SPAWNED;
        let Some(id) = spawned.find(|&id| self[id].presence == Presence::Gone) else {
            return (!is_full).then(|| self.add(pack, thing));
        };
        self.things[id.index()] = thing;
        Some(self.put_down(pack, id))
    }

    fn put_down(&mut self, pack: &Pack, id: ThingId) -> ThingId {
        let thing = self[id];
        if thing.presence == Presence::Here {
            self.set_presence(id, Presence::Here);
        }
        if pack[thing.kind].portal.is_some() {
            let end = self.portal_ends.entry((thing.kind, thing.zone)).or_insert(thing.pos);
            *end = std::cmp::min_by_key(*end, thing.pos, |pos| (pos.y, pos.x));
        }
        id
    }

    /// The things of a zone that have a mind, go off or were spawned, on their tiles or not.
    #[inline]
    pub fn lively(&self, zone: ZoneId) -> &[ThingId] {
        &self.lively[zone.index()]
    }

    /// The devices that lie in a zone.
    pub fn devices(&self, zone: ZoneId) -> impl Iterator<Item = (ThingId, &Thing)> + Clone {
        let things = self.lively(zone).iter().map(|&id| (id, &self[id]));
        things
            .filter(|(_, thing)| thing.layer != Layer::Standing && thing.presence == Presence::Here)
    }

    /// The hit points that a tile has left, if it can be broken.
    pub fn terrain_hp(&self, pack: &Pack, zone: ZoneId, pos: Pos) -> Option<u32> {
        let whole = pack[self.map(zone).get(pos)?.terrain].hp?;
        Some(self.cracks.get(&(zone, pos.y, pos.x)).map_or(whole, |&left| left.min(whole)))
    }

    /// For all but its place and its presence, which its tile must follow.
    #[inline]
    pub(crate) fn edit(&mut self, id: ThingId) -> &mut Thing {
        &mut self.things[id.index()]
    }

    pub(crate) fn set_terrain(&mut self, pack: &Pack, zone: ZoneId, pos: Pos, terrain: TerrainId) {
        let tile = &mut self.maps[zone.index()][pos];
        (tile.terrain, tile.blocks) = (terrain, pack[terrain].blocks);
        self.cracks.remove(&(zone, pos.y, pos.x));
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
        let is_here = presence == Presence::Here;
        match self[id].layer {
            Layer::Standing => self.tile_of(id).thing = is_here.then_some(id),
            Layer::Solid => self.tile_of(id).is_barred = is_here,
            Layer::Flat => {}
        }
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
