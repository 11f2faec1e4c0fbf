//! The one rule for a tile that is safe, and joined to the rest of its zone. Teleports, revivals and
//! reloads put the player on one.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use crate::pack::{
    Asset, Consequence, Direction, Effect, Id, KindId, Layout, Pack, Pos, Size, TerrainId, ZoneId,
};
use crate::rules::{Rules, Situation, check_harvest, check_lock};
use crate::state::{Count, Pick, Refusal, State};
use crate::world::{Map, ThingId, Tile, arrival, tiles_by_nearness};

/// What the player's skills and belongings can get past.
#[derive(Default)]
pub(super) struct Means {
    flies: bool,
    pub(super) harms: bool,
    reshapes: BTreeSet<TerrainId>,
    pub(super) clears: BTreeSet<KindId>,
}

/// A zone of so many tiles is searched with no allocation, as a plain step must be.
const SMALL_ZONE: usize = 2048;

pub(super) type Tiles = SmallVec<[Pos; SMALL_ZONE]>;

/// The tiles that a search has come to.
pub(super) struct Flood {
    size: Size,
    is_seen: SmallVec<[bool; SMALL_ZONE]>,
    /// In the order in which they were. Those that could not be passed are only touched.
    pub(super) seen: Tiles,
}

impl Flood {
    /// Spreads from some tiles over those that can be passed, until it comes to one that is enough.
    pub(super) fn over(
        map: &Map,
        starts: impl IntoIterator<Item = Pos>,
        can_pass: impl Fn(Pos) -> bool,
        mut is_enough: impl FnMut(Pos) -> bool,
    ) -> (Self, bool) {
        let size = map.size();
        let mut flood = Self { size, is_seen: smallvec![false; size.area()], seen: Tiles::new() };
        let is_at_start = starts.into_iter().any(|pos| flood.add(pos) && is_enough(pos));
        let (starts, mut next, mut is_done) = (flood.seen.len(), 0, is_at_start);
        while let Some(&pos) = flood.seen.get(next).filter(|_| !is_done) {
            if next < starts || can_pass(pos) {
                is_done = pos.neighbours().into_iter().any(|pos| flood.add(pos) && is_enough(pos));
            }
            next += 1;
        }
        (flood, is_done)
    }

    /// Says whether it is new.
    #[inline(always)]
    fn add(&mut self, pos: Pos) -> bool {
        let is_new = self.size.contains(pos)
            && !std::mem::replace(&mut self.is_seen[self.size.index_of(pos)], true);
        if is_new {
            self.seen.push(pos);
        }
        is_new
    }

    pub(super) fn has(&self, pos: Pos) -> bool {
        self.is_seen[self.size.index_of(pos)]
    }
}

fn is_safe_ground(pack: &Pack, tile: &Tile) -> bool {
    !tile.blocks && pack[tile.terrain].is_harmless()
}

impl Situation<'_> {
    fn is_safe(&self, tile: &Tile) -> bool {
        is_safe_ground(self.pack, tile)
            && !tile.is_barred
            && tile.thing.is_none_or(|thing| thing == self.player.actor)
    }

    /// The safe tile that is fewest steps from one, on the same side of any wall if it can be.
    pub fn safe_tile_near(&self, zone: ZoneId, from: Pos) -> Option<Pos> {
        let map = self.state.world.map(zone);
        let is_safe = |pos: &Pos| self.is_safe(&map[*pos]);
        tiles_by_nearness(map, from)
            .find(is_safe)
            .or_else(|| map.size().positions().filter(is_safe).min_by_key(|pos| pos.distance(from)))
    }

    /// Where a traveller comes into a zone: at its `@`, or else by a portal. One that is generated has
    /// its people in the middle, and any floor there leads to its portals.
    pub fn entrance(&self, zone: ZoneId) -> Pos {
        let (pack, world) = (self.pack, &self.state.world);
        let (map, size) = (world.map(zone), world.map(zone).size());
        let by_portal = || {
            let leads_in = |kind: KindId| pack[kind].portal.is_some_and(|it| it.between[1] == zone);
            let (_, end) =
                world.portal_ends(zone).min_by_key(|&(kind, _)| (!leads_in(kind), kind))?;
            arrival(pack, zone, map, end, |pos| map[pos].is_free() || self.is_safe(&map[pos]))
        };
        let is_drawn = matches!(pack[zone].layout, Layout::Drawn(_));
        let drawn = self.drawn_start(zone).or_else(|| is_drawn.then(by_portal).flatten());
        drawn.unwrap_or(Pos::new(size.width / 2, size.height / 2))
    }

    pub(super) fn drawn_start(&self, zone: ZoneId) -> Option<Pos> {
        let Layout::Drawn(drawing) = &self.pack[zone].layout else { return None };
        drawing.start.filter(|&pos| self.state.world.map(zone).size().contains(pos))
    }

    pub(super) fn ways_on(&self, zone: ZoneId) -> BTreeSet<Pos> {
        let ends = self.state.world.portal_ends(zone).map(|(_, end)| end);
        let (map, edges) = (self.state.world.map(zone), self.pack[zone].edges);
        let joined = Direction::ALL.into_iter().filter(|&way| edges[way as usize].is_some());
        let rim = joined.flat_map(|way| map.size().edge(way)).filter(|&pos| !map[pos].blocks);
        ends.chain(self.drawn_start(zone)).chain(rim).collect()
    }

    pub fn footing_on_arrival(&self, zone: ZoneId) -> Option<Pos> {
        self.footing(zone, self.entrance(zone), None).0
    }

    /// The tile nearest to one that is wanted where the player is safe and can go on, and the work that it
    /// took to find. To go on is to be able to reach a portal, the `@` or `also`; or in a zone with none of
    /// these, any thing.
    fn footing(&self, zone: ZoneId, wanted: Pos, also: Option<Pos>) -> (Option<Pos>, usize) {
        let mut ways_on = self.ways_on(zone);
        ways_on.extend(also);
        self.footing_towards(zone, wanted, ways_on)
    }

    fn footing_towards(
        &self,
        zone: ZoneId,
        wanted: Pos,
        mut ways_on: BTreeSet<Pos>,
    ) -> (Option<Pos>, usize) {
        let (world, means) = (&self.state.world, self.means());
        let (map, wanted) = (world.map(zone), world.map(zone).size().nearest(wanted));
        let is_thing = |pos: &Pos| map[*pos].thing.is_some_and(|it| it != self.player.actor);
        if ways_on.is_empty() {
            ways_on.extend(map.size().positions().filter(is_thing));
        }
        let Some(near) = self.safe_tile_near(zone, wanted) else {
            let is_free = |pos: &Pos| !map[*pos].blocks && !map[*pos].is_barred && !is_thing(pos);
            let free = map.size().positions().filter(is_free);
            return (free.min_by_key(|pos| pos.distance(wanted)), map.size().area());
        };
        let can_pass = |pos: Pos| self.can_pass(&map[pos], &means);
        let (flood, is_joined) = Flood::over(map, [near], can_pass, |pos| ways_on.contains(&pos));
        if is_joined || ways_on.is_empty() {
            return (Some(near), flood.seen.len());
        }
        let nearest_over = |can_pass: &dyn Fn(Pos) -> bool| {
            let (flood, _) = Flood::over(map, ways_on.iter().copied(), can_pass, |_| false);
            let safe = flood.seen.into_iter().filter(|&pos| self.is_safe(&map[pos]));
            safe.min_by_key(|pos| (pos.distance(wanted), *pos))
        };
        let found =
            nearest_over(&|pos| self.is_safe(&map[pos])).or_else(|| nearest_over(&can_pass));
        (found.or(Some(near)), map.size().area())
    }

    pub(super) fn means(&self) -> Means {
        let (pack, player) = (self.pack, self.player);
        let skills = pack.skills().filter(|&(id, _)| player.powers[id] > 0);
        let items = player.bag.stacks().iter().map(|stack| &pack[stack.item].on_use);
        let mut lists: Vec<&[Effect]> = skills
            .map(|(_, it)| &it.effects)
            .chain(items)
            .map(|it| &it[..])
            .filter(|it| !it.is_empty())
            .collect();
        let (mut means, mut devices) =
            (Means { flies: player.powers.flies, ..Means::default() }, BTreeSet::new());
        while let Some(effects) = lists.pop() {
            for consequence in pack.consequences(effects) {
                if let Consequence::Gives(Asset::Status(status), _) = consequence {
                    means.flies |= pack[status].flies;
                } else if let Consequence::Reshapes(from, to) = consequence {
                    means.reshapes.extend((!pack[to].blocks).then_some(from));
                } else if let Consequence::Clears(kind) = consequence {
                    means.clears.insert(kind);
                } else if let Consequence::Spawns(crate::pack::Placeable::Thing(kind)) = consequence
                {
                    let device = pack[kind].device.as_ref().filter(|_| devices.insert(kind));
                    lists.extend(device.map(|device| &device.effects[..]));
                }
                means.harms |= matches!(consequence, Consequence::Harms(_));
            }
        }
        means
    }

    pub(super) fn can_pass(&self, tile: &Tile, means: &Means) -> bool {
        let can_clear = |thing| self.can_clear(thing, means);
        self.can_pass_terrain(tile.terrain, means) && tile.thing.is_none_or(can_clear)
    }

    /// Whether a turn on it could kill a player at full health.
    pub fn is_lethal(&self, id: TerrainId) -> bool {
        let effects = &self.pack[id].on_stand;
        let harm = || effects.iter().filter_map(Effect::harm).map(|roll| u64::from(roll.high));
        !effects.is_empty()
            && (Effect::loses(effects)
                || harm().sum::<u64>() >= self.player.max_hp(self.pack).into())
    }

    pub(super) fn can_pass_terrain(&self, id: TerrainId, means: &Means) -> bool {
        let terrain = &self.pack[id];
        (!terrain.blocks && (means.flies || !self.is_lethal(id)))
            || (terrain.is_low && means.flies)
            || (terrain.hp.is_some() && means.harms)
            || means.reshapes.contains(&id)
    }

    /// Whether a thing will move away, or the player could take it off its tile as they are now.
    pub(super) fn can_clear(&self, thing: ThingId, means: &Means) -> bool {
        let (pack, id, bag) = (self.pack, self.state.world[thing].kind, &self.player.bag);
        let kind = &pack[id];
        let by_hand = || match (&kind.harvest, &kind.body, &kind.door) {
            (Some(harvest), ..) => match check_harvest(pack, bag, harvest) {
                Ok(_) => true,
                Err(Refusal::NeedsTool(_) | Refusal::Broken(_)) => false,
                Err(_) => self.can_make_room(),
            },
            (_, Some(body), _) => body.on_touch.is_empty() && self.check_armed().is_ok(),
            (.., Some(_)) => check_lock(pack, self.player, kind.lock.as_ref()).is_ok(),
            (None, None, None) => false,
        };
        id == pack.player.kind
            || (self.check_all(&kind.when).is_ok() && by_hand())
            || kind.mind.is_some_and(|mind| mind.roams > 0)
            || (kind.body.is_some() && means.harms)
            || means.clears.contains(&id)
    }

    fn can_make_room(&self) -> bool {
        let mut slots = self.player.bag.slots().iter();
        slots.any(|stack| {
            self.check_drop(Pick::Item(stack.item), Count::Exactly(stack.count)).is_ok()
        })
    }
}

impl Rules<'_> {
    /// Puts the player as near to a tile as is safe, where they can go on. `also` is a tile from which they
    /// are known to be able to. Says whether the zone had room.
    pub fn stand_safely(&mut self, zone: ZoneId, wanted: Pos, also: Option<Pos>) -> bool {
        let (found, work) = self.situation().footing(zone, wanted, also);
        self.chain.add_work(work / 4);
        found.inspect(|&pos| self.state.world.relocate(self.actor(), zone, pos)).is_some()
    }

    /// Teleports the player to the nearest safe tile, even if that is behind a lock.
    pub fn drop_in(&mut self, zone: ZoneId, wanted: Pos) {
        let wanted = self.state.world.map(zone).size().nearest(wanted);
        if self.stand_safely(zone, wanted, self.situation().safe_tile_near(zone, wanted)) {
            self.arrive(zone);
        }
    }

    /// An edit may have cut off the `@` as well. Then the player goes to where some thing can be reached.
    pub fn leave_dead_end(&mut self) {
        let at = self.situation();
        let (zone, here) = (at.actor.zone, at.actor.pos);
        if let (Some(pos), _) = at.footing_towards(zone, here, BTreeSet::new()) {
            self.state.world.relocate(self.actor(), zone, pos);
        }
    }

    /// Brings to the player's feet each pile of their zone that they could not come to.
    pub fn fetch_stranded_piles(&mut self) {
        let at = self.situation();
        let (zone, here, map, means) = (at.actor.zone, at.actor.pos, at.map(), at.means());
        let (flood, _) = Flood::over(map, [here], |pos| at.can_pass(&map[pos], &means), |_| false);
        let piles = at.state.ground.piles(zone).map(|(pos, _)| pos);
        for pos in Vec::from_iter(piles.filter(|&pos| map.get(pos).is_none() || !flood.has(pos))) {
            self.state.ground.shift(zone, pos, here);
        }
    }
}

impl State {
    /// Moves each pile of a zone that lies in a wall, or off the map, to the nearest safe ground.
    pub fn dig_out_piles(&mut self, pack: &Pack, zone: ZoneId) {
        for pos in Vec::from_iter(self.ground.piles(zone).map(|(pos, _)| pos)) {
            self.dig_out_pile(pack, zone, pos);
        }
    }

    pub fn dig_out_pile(&mut self, pack: &Pack, zone: ZoneId, pos: Pos) {
        if self.ground.at(zone, pos).is_some()
            && self.world.map(zone).get(pos).is_none_or(|it| it.blocks)
        {
            let at = Situation::new(pack, self, crate::state::SeatId::from_index(0), None);
            if let Some(to) = at.footing(zone, pos, None).0 {
                self.ground.shift(zone, pos, to);
            }
        }
    }
}
