//! What a player has seen, in a pack with sight. It is a world of its own, and the only one that a view shows.

use super::events::Event;
use super::ground::{Ground, Pile};
use crate::pack::{Grid, Id, Pack, Pos, TerrainId, ZoneId};
use crate::world::{Field, Presence, Thing, ThingId, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    pub world: World,
    pub ground: Ground,
    pub field: Field,
}

/// What is remembered of one zone. Each thing has its place in some list of the zone's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recollection {
    pub terrain: Grid<Option<TerrainId>>,
    pub things: Vec<(usize, Thing)>,
    pub piles: Vec<(Pos, Pile)>,
}

impl Memory {
    pub fn blank(pack: &Pack, truth: &World) -> Self {
        Self {
            world: truth.unseen(pack),
            ground: Ground::default(),
            field: Field::nothing(pack.player.start),
        }
    }

    /// Takes in what is in a field of view, and tells of what has come into it.
    pub fn look(
        &mut self,
        pack: &Pack,
        (truth, ground): (&World, &Ground),
        field: Field,
        tell: &mut impl FnMut(Event),
    ) {
        let zone = field.zone;
        // Where a creature that was awake has gone is not known, and neither is how long a device has left.
        for left in [self.field.zone, zone] {
            for index in 0..self.world.active(left).len() {
                let id = self.world.active(left)[index];
                let thing = &self.world[id];
                let is_fleeting = (pack[thing.kind].moves() && !thing.is_asleep)
                    || pack[thing.kind].device.is_some()
                    || thing.is_off_map();
                if is_fleeting
                    && thing.presence != Presence::Gone
                    && !is_in_view(&truth[id], &field)
                {
                    self.world.forget_thing(id);
                }
            }
        }
        let map = truth.map(zone);
        field.each(map, |pos| {
            let (real, known) = (&map[pos], &self.world.map(zone)[pos]);
            if real != known || real.thing.is_some_and(|it| !self.world.has_thing(it, &truth[it])) {
                self.learn_tile(pack, truth, (zone, pos), tell);
            }
        });
        for &id in truth.active(zone) {
            if is_in_view(&truth[id], &field) && !self.world.has_thing(id, &truth[id]) {
                self.learn_thing(pack, id, truth[id], tell);
            }
        }
        if !(ground.is_empty() && self.ground.is_empty()) {
            self.look_down(pack, (truth, ground), &field, tell);
        }
        if truth.cracks != self.world.cracks {
            let is_seen = |&(zone, y, x): &(ZoneId, u16, u16)| field.has(zone, Pos::new(x, y));
            self.world.cracks.retain(|place, _| !is_seen(place));
            self.world.cracks.extend(truth.cracks.iter().filter(|(place, _)| is_seen(place)));
        }
        self.field = field;
    }

    fn learn_tile(
        &mut self,
        pack: &Pack,
        truth: &World,
        (zone, pos): (ZoneId, Pos),
        tell: &mut impl FnMut(Event),
    ) {
        let (real, known) = (truth.map(zone)[pos], self.world.map(zone)[pos]);
        if known.is_unseen || known.terrain != real.terrain {
            self.world.learn_terrain(pack, zone, pos, real.terrain);
        }
        if let Some(id) = known.thing.filter(|_| known.thing != real.thing) {
            let (old, now) = (self.world[id], truth[id]);
            // One that has moved on may be further along in this same look.
            if now.presence != Presence::Here
                && (now.kind, now.zone, now.pos) == (old.kind, zone, pos)
            {
                self.world.learn_thing(pack, id, now);
            } else if !(pack[old.kind].moves() && now.kind == old.kind) || old.is_asleep {
                self.world.forget_thing(id);
            }
        }
        real.thing.into_iter().for_each(|id| self.learn_thing(pack, id, truth[id], tell));
    }

    fn learn_thing(
        &mut self,
        pack: &Pack,
        id: ThingId,
        thing: Thing,
        tell: &mut impl FnMut(Event),
    ) {
        let known = (id.index() < self.world.count_things()).then(|| &self.world[id]);
        if thing.kind != pack.player.kind
            && known.is_none_or(|it| (it.kind, it.presence) != (thing.kind, Presence::Here))
            && !thing.is_off_map()
        {
            tell(Event::Sighted { thing: id, kind: thing.kind, pos: thing.pos });
        }
        self.world.learn_thing(pack, id, thing);
    }

    fn look_down(
        &mut self,
        pack: &Pack,
        (truth, ground): (&World, &Ground),
        field: &Field,
        tell: &mut impl FnMut(Event),
    ) {
        let (zone, rows) = (field.zone, field.rows());
        let is_stale = |&(pos, _): &(Pos, &Pile)| {
            field.has(zone, pos) && ground.at(zone, pos) != self.ground.at(zone, pos)
        };
        let piles = ground.piles_in_rows(zone, rows).chain(self.ground.piles_in_rows(zone, rows));
        for pos in Vec::from_iter(piles.filter(is_stale).map(|(pos, _)| pos)) {
            let real = ground.at(zone, pos).cloned().unwrap_or_default();
            let is_bare = truth.map(zone)[pos].thing.is_none_or(|it| pack[truth[it].kind].moves());
            if let Some(top) = real.stacks().next().filter(|_| {
                is_bare && self.ground.at(zone, pos).is_none() && !self.field.has(zone, pos)
            }) {
                tell(Event::Spotted { item: top.item, count: top.count, pos });
            }
            self.ground.change(zone, pos, |pile| *pile = real);
        }
    }

    /// `ids` is the list of the zone's things.
    pub fn recall(&self, zone: ZoneId, ids: &[ThingId]) -> Recollection {
        let (map, is_known) =
            (self.world.map(zone), |id: ThingId| id.index() < self.world.count_things());
        let things = ids
            .iter()
            .enumerate()
            .filter(|&(_, &id)| is_known(id))
            .map(|(place, &id)| (place, self.world[id]));
        Recollection {
            terrain: Grid::from_fn(map.size(), |pos| {
                (!map[pos].is_unseen).then_some(map[pos].terrain)
            }),
            things: things
                .filter(|(_, it)| it.zone == zone && it.presence != Presence::Gone)
                .collect(),
            piles: self.ground.piles(zone).map(|(pos, pile)| (pos, pile.clone())).collect(),
        }
    }

    /// In place of all that was known of a zone.
    pub fn reset(
        &mut self,
        pack: &Pack,
        truth: &World,
        zone: ZoneId,
        known: Option<(&Recollection, &[ThingId])>,
    ) {
        self.world.forget_zone(pack, zone, truth);
        self.ground.take_zone(zone);
        if self.field.zone == zone {
            self.field = Field::nothing(zone);
        }
        let size = truth.map(zone).size();
        let Some((known, ids)) = known.filter(|(it, _)| it.terrain.size() == size) else { return };
        for pos in size.positions() {
            known.terrain[pos]
                .into_iter()
                .for_each(|terrain| self.world.learn_terrain(pack, zone, pos, terrain));
        }
        for &(place, thing) in known.things.iter().filter(|(_, it)| size.contains(it.pos)) {
            ids.get(place).into_iter().for_each(|&id| self.world.learn_thing(pack, id, thing));
        }
        for (pos, pile) in known.piles.iter().filter(|(pos, _)| size.contains(*pos)) {
            self.ground.change(zone, *pos, |own| *own = pile.clone());
        }
    }
}

/// A foe that is on no tile is in the player's own fight.
#[inline]
pub(crate) fn is_in_view(thing: &Thing, field: &Field) -> bool {
    thing.presence == Presence::Here && (thing.is_off_map() || field.has(thing.zone, thing.pos))
}
