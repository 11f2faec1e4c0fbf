//! The maps and things that a seat knows of.

use std::ops::Index;
use std::sync::LazyLock;

use crate::pack::{Id, KindId, Lock, Pack, Pos, ZoneId};
use crate::rules::Situation;
use crate::state::{Ground, Pile};
use crate::world::{Map, Presence, Thing, ThingId, World};

static UNKNOWN: LazyLock<Map> = LazyLock::new(Map::default);

/// The world, as far as a seat knows it.
#[derive(Clone, Copy)]
pub struct KnownWorld<'a> {
    pack: &'a Pack,
    world: &'a World,
    ground: &'a Ground,
    /// The one zone that is known, unless all are.
    only: Option<ZoneId>,
}

impl<'a> KnownWorld<'a> {
    /// A seat that plays alone may look at any map. One among others knows only where they all are.
    #[inline]
    pub(in crate::game) fn of(at: Situation<'a>) -> Self {
        let only = (at.state.players.len() > 1).then_some(at.actor.zone);
        Self { pack: at.pack, world: &at.state.world, ground: &at.state.ground, only }
    }

    #[inline]
    pub(in crate::game) fn knows(self, zone: ZoneId) -> bool {
        self.only.is_none_or(|only| only == zone)
    }

    /// A copy with nothing else in it.
    pub(in crate::game) fn to_world(self) -> World {
        let mut world = self.world.clone();
        if let Some(zone) = self.only.filter(|_| self.pack.zones.len() > 1) {
            world.keep_only(self.pack, zone);
        }
        world
    }

    /// A zone's tiles. One that is not known has none.
    #[inline]
    pub fn map(self, zone: ZoneId) -> &'a Map {
        if self.knows(zone) { self.world.map(zone) } else { &UNKNOWN }
    }

    /// A thing that a tile, an event or another of these methods has named.
    #[inline]
    pub fn thing(self, id: ThingId) -> &'a Thing {
        &self.world[id]
    }

    /// One that another game of the same pack has named, if this one has it too.
    pub fn get(self, id: ThingId) -> Option<&'a Thing> {
        (id.index() < self.world.count_things()).then(|| self.thing(id))
    }

    /// Every thing that is known, on its tile or not.
    pub fn things(self) -> impl Iterator<Item = (ThingId, &'a Thing)> + Clone {
        self.world.things().filter(move |(_, thing)| {
            self.knows(thing.zone)
                && (thing.presence != Presence::Gone
                    || thing.kind != self.pack.player.kind
                    || self.only.is_some())
        })
    }

    /// The things of a zone that have a mind, go off or were spawned, on their tiles or not.
    #[inline]
    pub fn active(self, zone: ZoneId) -> &'a [ThingId] {
        if self.knows(zone) { self.world.active(zone) } else { &[] }
    }

    /// The devices that lie in a zone.
    pub fn devices(self, zone: ZoneId) -> impl Iterator<Item = (ThingId, &'a Thing)> + Clone {
        self.world.devices(zone).filter(move |_| self.knows(zone))
    }

    /// The items that lie in a zone, tile by tile in reading order.
    pub fn piles(self, zone: ZoneId) -> impl Iterator<Item = (Pos, &'a Pile)> + Clone {
        self.ground
            .piles(zone)
            .filter(move |&(pos, _)| self.knows(zone) && !self.world.is_shut(self.pack, zone, pos))
    }

    /// Those on one tile.
    pub fn pile(self, zone: ZoneId, pos: Pos) -> Option<&'a Pile> {
        self.ground
            .at(zone, pos)
            .filter(|_| self.knows(zone) && !self.world.is_shut(self.pack, zone, pos))
    }

    /// The hit points that a tile has left, if it can be broken.
    pub fn terrain_hp(self, zone: ZoneId, pos: Pos) -> Option<u32> {
        self.world.terrain_hp(self.pack, zone, pos).filter(|_| self.knows(zone))
    }

    /// What a thing still asks to see before it opens, if anything.
    pub fn lock_on(self, thing: ThingId) -> Option<&'a Lock> {
        self.world.lock_on(self.pack, thing)
    }

    /// Where a portal stands in a zone. Of several tiles, the first in reading order.
    pub(crate) fn portal_end(self, portal: KindId, zone: ZoneId) -> Option<Pos> {
        self.world.portal_end(portal, zone).filter(|_| self.knows(zone))
    }

    pub(crate) fn is_unlocked(self, portal: KindId) -> bool {
        self.world.unlocked.contains(&portal)
    }
}

impl Index<ThingId> for KnownWorld<'_> {
    type Output = Thing;

    #[inline]
    fn index(&self, id: ThingId) -> &Thing {
        self.thing(id)
    }
}
