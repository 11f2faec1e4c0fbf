//! Things that effects make, and zones that they make again.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use crate::pack::{Area, Effect, KindId, MAX_THINGS, Mark, Placeable, Pos, Verb, ZoneId};
use crate::rules::{Cause, Rules};
use crate::state::{Alarm, Backlog, Event, State, TICKS_PER_TURN};
use crate::world::{Layer, Presence, Thing, ThingId, World, tiles_by_nearness};

/// A zone holds so many spawned things of one kind at once. The others wait their turn.
const MOST_OF_A_KIND: u32 = 1000;
/// So many of a larger count are drawn from a group, and each stands for its share of the rest.
const MOST_DRAWS: u32 = 1000;

/// The spawned things of one zone.
struct Census {
    counts: BTreeMap<KindId, u32>,
    /// Those that are gone and have no shot in flight, whose places new ones take. The first is last.
    spare: Vec<ThingId>,
}

impl Census {
    fn of(State { world, flights, .. }: &State, zone: ZoneId) -> Self {
        let mut census = Self { counts: BTreeMap::new(), spare: Vec::new() };
        for &id in world.active(zone).iter().rev().filter(|&&id| world[id].is_spawned) {
            match world[id].presence == Presence::Gone {
                true if flights.iter().any(|it| it.shooter == id) => {}
                true => census.spare.push(id),
                false => *census.counts.entry(world[id].kind).or_default() += 1,
            }
        }
        census
    }

    fn has_room_for(&self, world: &World, kind: KindId) -> bool {
        self.counts.get(&kind).is_none_or(|&count| count < MOST_OF_A_KIND)
            && (!self.spare.is_empty() || (world.count_things() as u64) < 2 * MAX_THINGS)
    }
}

impl Rules<'_> {
    /// On the cause's own tile or as near as can be; or else at random in the area, in its far half
    /// while there is room there. A device may go under someone.
    pub fn spawn(&mut self, what: Placeable, count: u32, effect: &Effect, cause: Cause) {
        let (pack, zone, area) = (self.pack, cause.place.0, self.situation().area_of(effect));
        let kind = if let Placeable::Thing(kind) = what { Some(kind) } else { None };
        let is_spread = area.is_of_tiles() || self.situation().is_device(cause.actor);
        let mut tiles = self.tiles(effect, cause);
        let mut count = count;
        if effect.leeway > 0 && zone == self.situation().actor.zone {
            self.chain.add_work(tiles.len() * usize::from(effect.leeway));
            let struck =
                BTreeSet::from_iter(self.situation().dangers().into_iter().map(|it| it.pos));
            tiles.retain(|&pos| {
                self.has_room(kind, zone, pos)
                    && self.situation().has_leeway(pos, effect.leeway.into(), &struck)
            });
            count = count.min(tiles.len() as u32);
        }
        let own = tiles.first().copied().filter(|_| !is_spread).unwrap_or(cause.place.1);
        let centre = cause.aim.target.filter(|_| matches!(area, Area::Target(..))).unwrap_or(own);
        let free = tiles.into_iter().filter(|&pos| is_spread && self.has_room(kind, zone, pos));
        let (mut far, mut near): (Vec<Pos>, Vec<Pos>) =
            free.partition(|pos| 2 * pos.distance(centre) > area.spread().into());

        let (mut census, mut nearest) = (self.census(zone), None);
        let backlog =
            Backlog { count: 0, near: own, might_percent: cause.might_percent, seat: self.seat };
        let (draws, mut delayed) = (count.min(MOST_DRAWS), BTreeMap::<KindId, u32>::new());
        let mut made = SmallVec::<[ThingId; 4]>::new();
        self.chain.add_work(16 * draws as usize);
        for draw in 0..draws {
            let (depth, dice) = (self.state.world.depth(pack, zone), &mut self.state.yields);
            let drawn = dice.draw(&mut far).or_else(|| dice.draw(&mut near));
            let Placeable::Thing(member) = dice.member(pack, what, depth) else { continue };
            let mut share = count / draws + u32::from(draw < count % draws);
            if census.has_room_for(&self.state.world, member) {
                let pos = drawn.or_else(|| {
                    let tiles =
                        nearest.get_or_insert_with(|| self.room_near(kind, (zone, own), draws));
                    self.next_with_room(tiles, kind, zone)
                });
                if let Some(pos) = pos {
                    made.push(self.make(member, (zone, pos), backlog, &mut census));
                    share -= 1;
                }
            }
            *delayed.entry(member).or_default() += share;
        }
        for (kind, count) in delayed.into_iter().filter(|&(_, count)| count > 0) {
            let waiting = self.state.backlog.entry((zone, kind)).or_insert(backlog);
            let is_news = waiting.count == 0;
            waiting.count = waiting.count.saturating_add(count);
            if is_news {
                self.tell(Event::Delayed { kind, count });
            }
        }
        made.into_iter().for_each(|thing| self.spill(thing));
    }

    /// Makes those that wait in the player's zone, as far as there is room now.
    pub fn spawn_backlog(&mut self) {
        let zone = self.state.actor(self.seat).zone;
        let waiting: Vec<(KindId, Backlog)> = self.state.backlog_of(zone).collect();
        let Some(mut census) = (!waiting.is_empty()).then(|| self.census(zone)) else { return };
        for (kind, mut backlog) in waiting {
            if self.chain.is_busy() || !census.has_room_for(&self.state.world, kind) {
                continue;
            }
            let most = backlog.count.min(MOST_OF_A_KIND);
            let mut tiles = self.room_near(Some(kind), (zone, backlog.near), most);
            while backlog.count > 0
                && census.has_room_for(&self.state.world, kind)
                && let Some(pos) = self.next_with_room(&mut tiles, Some(kind), zone)
            {
                self.make(kind, (zone, pos), backlog, &mut census);
                backlog.count -= 1;
            }
            match backlog.count {
                0 => self.state.backlog.remove(&(zone, kind)),
                _ => self.state.backlog.insert((zone, kind), backlog),
            };
        }
    }

    fn census(&mut self, zone: ZoneId) -> Census {
        self.chain.add_work(self.state.world.active(zone).len() / 4);
        Census::of(self.state, zone)
    }

    /// With no kind, it is for any member of a group.
    pub(super) fn has_room(&self, kind: Option<KindId>, zone: ZoneId, pos: Pos) -> bool {
        let device = kind.and_then(|kind| self.pack[kind].device.as_ref());
        self.state.world.map(zone).get(pos).is_some_and(|tile| tile.has_room_for(device))
    }

    /// Up to so many tiles with room, the nearest last. From inside a wall, they are near the nearest floor.
    fn room_near(
        &mut self,
        kind: Option<KindId>,
        (zone, own): (ZoneId, Pos),
        most: u32,
    ) -> Vec<Pos> {
        let (map, mut looked_at) = (self.state.world.map(zone), 0);
        let is_buried = |pos: Pos| map.get(pos).is_none_or(|tile| tile.blocks);
        let floors = || map.size().positions().filter(|&pos| !is_buried(pos));
        let from = match is_buried(own) && own.neighbours().into_iter().all(is_buried) {
            true => floors().inspect(|_| looked_at += 1).min_by_key(|pos| pos.distance(own)),
            false => Some(own),
        };
        let tiles = from.into_iter().flat_map(|from| tiles_by_nearness(map, from));
        let free = tiles.inspect(|_| looked_at += 4).filter(|&pos| self.has_room(kind, zone, pos));
        let mut found: Vec<Pos> = free.take(most as usize).collect();
        found.reverse();
        self.chain.add_work(looked_at);
        found
    }

    /// A tile is used again while it has room, as for devices that lie flat.
    fn next_with_room(
        &self,
        tiles: &mut Vec<Pos>,
        kind: Option<KindId>,
        zone: ZoneId,
    ) -> Option<Pos> {
        while tiles.pop_if(|pos| !self.has_room(kind, zone, *pos)).is_some() {}
        tiles.last().copied()
    }

    fn make(
        &mut self,
        kind: KindId,
        (zone, pos): (ZoneId, Pos),
        order: Backlog,
        census: &mut Census,
    ) -> ThingId {
        let new = Thing {
            might_percent: order.might_percent,
            maker: order.seat.number(),
            ..Thing::new(self.pack, kind, zone, pos)
        };
        let thing = self.add_spawned(new, census);
        self.tell(Event::Appeared { thing, kind, pos });
        if let Some(turns) = self.pack[kind].lasts {
            self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Expire(thing));
        }
        self.state.let_grow(self.pack, thing);
        thing
    }

    /// A foe for the fight scene.
    pub fn make_off_map(&mut self, kind: KindId, might_percent: u32) -> ThingId {
        let zone = self.situation().actor.zone;
        let (new, mut census) =
            (Thing::new(self.pack, kind, zone, Pos::default()), self.census(zone));
        self.add_spawned(Thing { might_percent, layer: Layer::OffMap, ..new }, &mut census)
    }

    /// One on the cause's own tile. If that is taken it comes as any that is spawned does, and is not given.
    pub(super) fn make_at(&mut self, kind: KindId, cause: Cause) -> Option<ThingId> {
        let ((zone, pos), mut census) = (cause.place, self.census(cause.place.0));
        if !(self.has_room(Some(kind), zone, pos) && census.has_room_for(&self.state.world, kind)) {
            self.spawn(Placeable::Thing(kind), 1, &Effect::on_actor(Verb::Become(kind)), cause);
            return None;
        }
        let order =
            Backlog { count: 0, near: pos, might_percent: cause.might_percent, seat: self.seat };
        Some(self.make(kind, (zone, pos), order, &mut census))
    }

    fn add_spawned(&mut self, new: Thing, census: &mut Census) -> ThingId {
        let (pack, kind, mut new) = (self.pack, new.kind, Thing { is_spawned: true, ..new });
        new.hp = new.full_hp(pack);
        let thing = match census.spare.pop() {
            Some(gone) => self.state.world.replace(pack, gone, new),
            None => self.state.world.add(pack, new),
        };
        *census.counts.entry(kind).or_default() += 1;
        self.roll_health(thing);
        thing
    }

    /// They will not be made again, so a goal that asks for them could never be met.
    fn count_spawned_foes_as_gone(&mut self, zone: ZoneId) {
        let (pack, world) = (self.pack, &self.state.world);
        let things = world.active(zone).iter().map(|&id| &world[id]);
        let made = things.filter(|it| it.is_spawned && it.presence == Presence::Here);
        let waiting = self.state.backlog_of(zone).map(|(kind, it)| (kind, it.count));
        let all = made.map(|thing| (thing.kind, 1)).chain(waiting);
        for (kind, count) in Vec::from_iter(all.filter(|&(kind, _)| pack[kind].body.is_some())) {
            let done = self.player().story.deeds.entry(Mark::Kind(kind)).or_default();
            *done = done.saturating_add(count);
        }
    }

    /// The player's zone. They go to their checkpoint if it is there, and else stay as near as can be.
    pub fn rebuild(&mut self) {
        let (pack, actor) = (self.pack, self.actor());
        let Thing { zone, pos, .. } = self.state.world[actor];
        self.chain.add_work(2 * pack[zone].size.area() + self.state.world.count_things() / 4);
        let Some(fresh) = self.state.world.fresh_zone(pack, zone, self.state.seed) else { return };
        let checkpoint = self.player().story.checkpoint.filter(|&(other, _)| other == zone);
        let goal = fresh.map(zone).size().nearest(checkpoint.map_or(pos, |(_, pos)| pos));
        let is_free = |&pos: &Pos| fresh.map(zone)[pos].is_free();
        let Some(free) = fresh.map(zone).size().positions().find(is_free) else { return };

        self.count_spawned_foes_as_gone(zone);
        let world = &mut self.state.world;
        let present = world.things().filter(|(_, it)| {
            it.zone == zone && matches!(it.presence, Presence::Here | Presence::Away)
        });
        for id in Vec::from_iter(present.map(|(id, _)| id)) {
            world.set_presence(id, Presence::Gone);
        }
        self.state.clock.cancel_all(|alarm| match alarm {
            Alarm::Respawn(thing) | Alarm::Expire(thing) | Alarm::Grow(thing) => {
                world[thing].zone == zone
            }
            Alarm::Decay(other, ..) => other == zone,
            Alarm::Incident(..) | Alarm::Restock(_) => false,
        });
        self.state.statuses.retain(|&(bearer, _), _| bearer == actor || world[bearer].zone != zone);
        self.state.backlog.retain(|&(other, _), _| other != zone);
        self.state.intents.clear();
        self.state.flights.clear();
        world.take_zone(pack, zone, fresh);
        world.edit(actor).pos = free;
        world.set_presence(actor, Presence::Here);
        self.stand_safely(zone, goal, None);
        self.state.dig_out_piles(pack, zone);
        self.ambusher = None;
        self.roll_health_in(zone);
        self.state.start_growth(pack, Some(zone));
        if pack.needs.spilling {
            self.spill_pickups(zone);
        }
        self.tell(Event::Rebuilt { zone });
    }
}
