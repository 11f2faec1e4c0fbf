//! A world that follows another, a tile and a thing at a time. Its things have the same ids.

use super::shared::Shared;
use super::{Layer, Map, Presence, Thing, ThingId, Tile, World};
use crate::pack::{Id, Pack, Pos, TerrainId, ZoneId};

impl World {
    /// One with maps of the same sizes, of which nothing has been seen.
    pub fn unseen(&self, pack: &Pack) -> Self {
        let mut blank = Self::default();
        pack.zones
            .ids()
            .for_each(|zone| blank.add_map(Map::unseen(pack, zone, self.map(zone).size())));
        blank
    }

    /// Empties a zone, but for its players.
    pub fn forget_zone(&mut self, pack: &Pack, zone: ZoneId, truth: &Self) {
        for id in self.ids_in(pack, zone) {
            *self.edit(id) = Thing::vacant(pack, zone);
        }
        self.maps[zone.index()] = Map::unseen(pack, zone, truth.map(zone).size());
        self.active[zone.index()] = Shared::default();
        self.portal_ends.retain(|&(_, other), _| other != zone);
        self.cracks.retain(|&(other, ..), _| other != zone);
    }

    pub fn learn_terrain(&mut self, pack: &Pack, zone: ZoneId, pos: Pos, terrain: TerrainId) {
        let tile = self.maps[zone.index()].tile_mut(pos);
        *tile = Tile { thing: tile.thing, is_barred: tile.is_barred, ..Tile::of(pack, terrain) };
    }

    /// It leaves wherever it was thought to be. Whatever was thought to stand in its place is forgotten.
    pub fn learn_thing(&mut self, pack: &Pack, id: ThingId, thing: Thing) {
        while self.things.len() <= id.index() {
            self.things.push(Thing::vacant(pack, thing.zone));
        }
        let old = self[id];
        self.forget_thing(id);
        if thing.presence == Presence::Here && thing.layer == Layer::Standing {
            self.map(thing.zone)[thing.pos]
                .thing
                .into_iter()
                .for_each(|other| self.forget_thing(other));
        }
        if let Ok(place) = self.active(old.zone).binary_search(&id)
            && old.zone != thing.zone
        {
            self.active[old.zone.index()].remove(place);
        }
        self.replace(pack, id, thing);
    }

    /// It is taken to be gone.
    pub fn forget_thing(&mut self, id: ThingId) {
        let thing = self[id];
        let is_on_its_tile = self
            .map(thing.zone)
            .get(thing.pos)
            .is_some_and(|it| it.thing == Some(id) || thing.layer != Layer::Standing);
        match thing.presence {
            Presence::Here if is_on_its_tile => self.set_presence(id, Presence::Gone),
            Presence::Gone => {}
            _ => self.edit(id).presence = Presence::Gone,
        }
    }

    pub fn has_thing(&self, id: ThingId, thing: &Thing) -> bool {
        id.index() < self.things.len() && self[id] == *thing
    }
}
