//! The world as a few places and the passages between them.
//!
//! A place is a stretch of floor that is connected with every thing on its tile, or the tile of a
//! thing that bars the way to something. A generated zone is always a single place.

use indexmap::{IndexMap, IndexSet};

use crate::game::KnownWorld;
use crate::pack::{Direction, Grid, Id, KindId, Pack, Pos, Role, ZoneId, typed_index};
use crate::world::{Map, Presence, Thing, ThingId, arrival};

typed_index! {
    /// A place in an atlas.
    PlaceId,
}

/// A way from one place to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub from: PlaceId,
    pub to: PlaceId,
    /// The portal to take, or the thing to clear out of the way.
    pub through: Option<ThingId>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Atlas {
    /// The place of each tile that can ever be stood on.
    tiles: Vec<Grid<Option<PlaceId>>>,
    pub zone_of: Vec<ZoneId>,
    pub passages: Vec<Passage>,
    /// The things of each kind that can be touched from each place.
    pub sites: IndexMap<(PlaceId, KindId), Vec<ThingId>>,
}

impl Atlas {
    pub fn of(pack: &Pack, world: KnownWorld<'_>) -> Self {
        let is_fixture = |thing: &Thing| {
            thing.presence != Presence::Gone
                && !matches!(pack[thing.kind].role, Role::Player | Role::Device)
        };
        let things = world.things().filter(|(_, thing)| is_fixture(thing));
        let mut homes: Vec<Grid<bool>> =
            pack.zones.ids().map(|zone| Grid::filled(world.map(zone).size(), false)).collect();
        // What moves is in nobody's way for long.
        let still = things
            .clone()
            .filter(|(_, thing)| !pack[thing.kind].moves() && thing.presence != Presence::Away);
        still.clone().for_each(|(_, thing)| homes[thing.zone.index()][thing.pos] = true);
        let mut atlas = Self::default();
        for zone in pack.zones.ids() {
            atlas.add_floors(zone, world.map(zone), &homes[zone.index()]);
        }
        let floors = atlas.zone_of.len();
        let is_floor = |place: &PlaceId| place.index() < floors;

        let (bars, bystanders): (Vec<_>, Vec<_>) = still
            .filter(|(_, thing)| pack[thing.kind].can_be_cleared())
            .partition(|(_, thing)| atlas.bars_the_way(thing, &homes[thing.zone.index()]));
        for (_, thing) in &bars {
            let place = atlas.add_place(thing.zone);
            atlas.tiles[thing.zone.index()][thing.pos] = Some(place);
        }
        for (id, thing) in things {
            let far_side = pack[thing.kind].portal.and_then(|portal| {
                let (zone, _) = portal.from(thing.zone)?;
                let on_floor =
                    |pos| atlas.place_at(zone, pos).is_some_and(|place| is_floor(&place));
                atlas.place_at(
                    zone,
                    arrival(
                        pack,
                        zone,
                        world.map(zone),
                        world.portal_end(thing.kind, zone)?,
                        on_floor,
                    )?,
                )
            });
            let own_place =
                atlas.place_at(thing.zone, thing.pos).filter(|_| !pack[thing.kind].moves());
            for beside in atlas.places_beside(thing.zone, thing.pos) {
                atlas.sites.entry((beside, thing.kind)).or_default().push(id);
                let onward = far_side.or(own_place).map(|to| Passage {
                    from: beside,
                    to,
                    through: Some(id),
                });
                let off = own_place.filter(|_| is_floor(&beside)).map(|from| Passage {
                    from,
                    to: beside,
                    through: None,
                });
                atlas.passages.extend(onward.into_iter().chain(off));
            }
        }
        for (zone, way) in pack.zones.ids().flat_map(|zone| Direction::ALL.map(|way| (zone, way))) {
            let Some(next) = pack[zone].edges[way as usize] else { continue };
            let ends = |pos| {
                Some((
                    atlas.place_at(zone, pos)?,
                    atlas
                        .place_at(next, world.map(next).size().across(pos, way))
                        .filter(is_floor)?,
                ))
            };
            let joints =
                IndexSet::<_>::from_iter(world.map(zone).size().edge(way).filter_map(ends));
            atlas.passages.extend(joints.into_iter().map(|(from, to)| Passage {
                from,
                to,
                through: None,
            }));
        }
        // Whoever stands where a bystander was is on the floor beside it.
        let floor_beside =
            |thing: &Thing| atlas.places_beside(thing.zone, thing.pos).find(is_floor);
        for (thing, floor) in
            bystanders.iter().map(|(_, thing)| (thing, floor_beside(thing))).collect::<Vec<_>>()
        {
            atlas.tiles[thing.zone.index()][thing.pos] = floor;
        }
        atlas
    }

    pub fn place_at(&self, zone: ZoneId, pos: Pos) -> Option<PlaceId> {
        *self.tiles[zone.index()].get(pos)?
    }

    fn add_place(&mut self, zone: ZoneId) -> PlaceId {
        self.zone_of.push(zone);
        PlaceId::from_index(self.zone_of.len() - 1)
    }

    /// A row at a time, since a large world is flooded again whenever a fixture changes.
    fn add_floors(&mut self, zone: ZoneId, map: &Map, homes: &Grid<bool>) {
        let (size, width) = (map.size(), usize::from(map.size().width));
        let mut is_open = Vec::with_capacity(width * usize::from(size.height));
        for (tiles, homes) in map.rows().zip(homes.rows()) {
            is_open
                .extend(tiles.iter().zip(homes).map(|(tile, &is_home)| !tile.blocks && !is_home));
        }
        let (mut tiles, mut frontier) = (vec![None; is_open.len()], Vec::new());
        for first in 0..is_open.len() {
            if !is_open[first] {
                continue;
            }
            let place = Some(self.add_place(zone));
            frontier.push(first);
            while let Some(seed) = frontier.pop() {
                if !is_open[seed] {
                    continue;
                }
                let row = seed - seed % width;
                let start = seed - is_open[row..seed].iter().rev().take_while(|&&it| it).count();
                let end = seed + is_open[seed..row + width].iter().take_while(|&&it| it).count();
                is_open[start..end].fill(false);
                tiles[start..end].fill(place);
                for next in
                    [start.checked_sub(width), Some(start + width).filter(|&it| it < tiles.len())]
                        .into_iter()
                        .flatten()
                {
                    let beside = &is_open[next..next + end - start];
                    let runs =
                        (0..beside.len()).filter(|&x| beside[x] && (x == 0 || !beside[x - 1]));
                    frontier.extend(runs.map(|x| next + x));
                }
            }
        }
        self.tiles.extend(Grid::of_cells(size, tiles));
    }

    /// Each place that touches a tile, once.
    fn places_beside(&self, zone: ZoneId, pos: Pos) -> impl Iterator<Item = PlaceId> + use<> {
        let places = pos.neighbours().map(|side| self.place_at(zone, side));
        (0..places.len())
            .filter(move |&side| !places[..side].contains(&places[side]))
            .filter_map(move |side| places[side])
    }

    /// Whether clearing a thing could bring anything new in reach.
    fn bars_the_way(&self, thing: &Thing, homes: &Grid<bool>) -> bool {
        let mut floors = self.places_beside(thing.zone, thing.pos);
        let (Some(floor), None) = (floors.next(), floors.next()) else { return true };
        let is_behind = |side: Pos| {
            homes.get(side) == Some(&true)
                && !self.places_beside(thing.zone, side).any(|other| other == floor)
        };
        thing.pos.neighbours().into_iter().any(is_behind)
    }
}
