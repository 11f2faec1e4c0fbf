//! Nothing comes back, or grows back, that would shut the player in.

use smallvec::SmallVec;

use super::footing::{Flood, Means, Tiles};
use crate::pack::{KindId, Pos, Role, Service, TerrainId, ZoneId};
use crate::rules::{Rules, Situation};
use crate::world::{Map, ThingId};

/// Tools that will clear so many things are taken to last, unless those stand in a row.
const FEW: u32 = 4;
/// And with so many, even then.
const PLENTY: u32 = 32;

/// Something that is about to take up a tile again.
#[derive(Clone, Copy)]
pub(crate) enum Regrowth {
    Thing(ThingId),
    Terrain(TerrainId),
}

/// Into how many stretches the clear sides of a tile fall, going by the eight tiles around it.
fn gaps_around(is_clear: impl Fn(i16, i16) -> bool) -> usize {
    const RING: [(i16, i16); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let clear = RING.map(|(dx, dy)| is_clear(dx, dy));
    (0..8).step_by(2).filter(|&it| clear[it] && !(clear[it + 1] && clear[(it + 2) % 8])).count()
}

impl Situation<'_> {
    /// Whether the player's tools or weapons would break before they got past a thing that comes back, and
    /// those like it, to a portal, the `@` or a repair. Also the work that it took to tell.
    fn would_wear_out(&self, thing: ThingId, pos: Pos, means: &Means) -> (bool, usize) {
        let (pack, world, zone) = (self.pack, &self.state.world, self.state.world[thing].zone);
        let (id, map) = (world[thing].kind, world.map(zone));
        let Some((harvest, need)) = pack[id].harvest.as_ref().and_then(|it| Some((it, it.tool?)))
        else {
            let stays = pack[id].body.is_some() && pack[id].mind.is_none_or(|mind| mind.roams == 0);
            let is_too_tough =
                stays && !means.harms && !self.weapons_outlast(id, world[thing].full_hp(pack));
            return if is_too_tough { self.would_part(zone, pos, means) } else { (false, 0) };
        };
        let tools = self
            .player
            .bag
            .stacks()
            .iter()
            .filter(|it| pack[it.item].tool.is_some_and(|it| it.meets(need)));
        let uses = tools.fold(0, |sum: u32, tool| {
            let wear = harvest.wear(pack[tool.item].durability.unwrap_or(0));
            sum.saturating_add(
                tool.durability.filter(|_| wear > 0).map_or(PLENTY, |left| left.div_ceil(wear)),
            )
        });
        let wears = |thing: ThingId| {
            let harvest = pack[world[thing].kind].harvest.as_ref();
            harvest.and_then(|it| it.tool).is_some_and(|tool| tool.kind == need.kind)
        };
        let is_in_a_row = || {
            pos.neighbours()
                .into_iter()
                .any(|it| map.get(it).and_then(|it| it.thing).is_some_and(wears))
        };
        let is_short = uses < FEW || (uses < PLENTY && is_in_a_row());
        if !is_short || zone != self.actor.zone || means.clears.contains(&id) {
            return (false, 0);
        }
        let (start, mut work) = (self.drawn_start(zone), 0);
        let is_way_on = |at: Pos| {
            Some(at) == start
                || map[at]
                    .thing
                    .map(|it| &pack[world[it].kind])
                    .is_some_and(|it| it.portal.is_some() || it.offers(Service::Repair))
        };
        let mut gets_out = |is_back: bool| {
            let is_free = |at: Pos| {
                !(is_back && at == pos)
                    && self.can_pass(&map[at], means)
                    && !map[at].thing.is_some_and(wears)
            };
            let mut reached = Tiles::from_slice(&[self.actor.pos]);
            (0..=uses).any(|_| {
                let starts = std::mem::take(&mut reached);
                let (flood, is_out) = Flood::over(map, starts, is_free, is_way_on);
                work += flood.seen.len();
                reached.extend(flood.seen.into_iter().filter(|&at| self.can_pass(&map[at], means)));
                is_out
            })
        };
        let wears_out = !gets_out(true) && gets_out(false);
        (wears_out, work)
    }

    /// Whether a thing that is built would part the player from anything, and they could not take it down again.
    pub(super) fn would_bar_the_way(&self, kind: KindId, zone: ZoneId, pos: Pos) -> bool {
        let (record, map) = (&self.pack[kind], self.state.world.map(zone));
        let is_brief = record.can_be_cleared()
            || record.device.is_some()
            || record.nature.growth.is_some()
            || record.role == Role::Pushable;
        !is_brief && !self.is_in_the_open(map, pos) && {
            let means = self.means();
            !means.clears.contains(&kind) && self.would_part(zone, pos, &means).0
        }
    }

    /// Whether the floor around a tile stays joined without it, and each thing beside it keeps a free side.
    pub fn leaves_room_around(&self, zone: ZoneId, pos: Pos) -> bool {
        let map = self.state.world.map(zone);
        let is_clear = |pos: Pos| {
            map.get(pos)
                .is_some_and(|it| !it.blocks && it.thing.is_none_or(|it| it == self.player.actor))
        };
        let is_left_open = |side: Pos| {
            is_clear(side)
                || map.get(side).is_none_or(|it| it.thing.is_none())
                || side.neighbours().into_iter().any(|it| it != pos && is_clear(it))
        };
        gaps_around(|dx, dy| is_clear(pos.offset(dx, dy))) <= 1
            && pos.neighbours().into_iter().all(is_left_open)
    }

    /// Whether the tiles around one stay joined without it, whatever lies beyond them.
    fn is_in_the_open(&self, map: &Map, pos: Pos) -> bool {
        let is_clear = |pos: Pos| {
            map.get(pos)
                .is_some_and(|it| !it.blocks && it.thing.is_none_or(|it| it == self.player.actor))
        };
        let has_thing_beside = pos
            .neighbours()
            .into_iter()
            .any(|it| !is_clear(it) && map.get(it).is_some_and(|it| it.thing.is_some()));
        !has_thing_beside && gaps_around(|dx, dy| is_clear(pos.offset(dx, dy))) <= 1
    }

    /// Whether blocking a tile would keep the player, or one who comes by a portal, from any thing or pile that
    /// they can reach now, or from the `@`. Also the work that it took to tell.
    fn would_part(&self, zone: ZoneId, blocked: Pos, means: &Means) -> (bool, usize) {
        let (world, start) = (&self.state.world, self.drawn_start(zone));
        let map = world.map(zone);
        let can_pass = |pos: Pos| pos != blocked && self.can_pass(&map[pos], means);
        let is_landmark = |pos: Pos| {
            map[pos].thing.is_some()
                || Some(pos) == start
                || self.state.ground.at(zone, pos).is_some()
        };
        let is_way_in = |pos: Pos| {
            let kind = map[pos].thing.map(|thing| world[thing].kind);
            kind.is_some_and(|kind| {
                kind == self.pack.player.kind || self.pack[kind].portal.is_some()
            })
        };
        let beside = blocked.neighbours().into_iter().filter(|&pos| map.get(pos).is_some());
        let sides: SmallVec<[Pos; 4]> =
            beside.filter(|&pos| can_pass(pos) || is_landmark(pos)).collect();
        let mut floods = SmallVec::<[Flood; 4]>::new();
        for &side in sides.iter().filter(|&&pos| can_pass(pos)) {
            if floods.iter().all(|flood| !flood.has(side)) {
                let mut left = sides.len();
                let has_met_all = |pos| {
                    left -= usize::from(sides.contains(&pos));
                    left == 0
                };
                match Flood::over(map, [side], can_pass, has_met_all) {
                    (flood, true) => return (false, flood.seen.len()),
                    (flood, false) => floods.push(flood),
                }
            }
        }
        let all = || floods.iter().flat_map(|flood| &flood.seen).chain(&sides).copied();
        let is_short = |flood: &Flood| all().any(|pos| is_landmark(pos) && !flood.has(pos));
        let is_entered = |flood: &Flood| flood.seen.iter().any(|&pos| is_way_in(pos));
        let buries_a_portal =
            sides.iter().any(|&pos| is_way_in(pos) && floods.iter().all(|it| !it.has(pos)));
        let parts =
            buries_a_portal || floods.iter().any(|flood| is_entered(flood) && is_short(flood));
        (parts, all().count())
    }
}

impl Rules<'_> {
    /// Whether it would shut in a player who could not clear it.
    pub fn would_shut_in(&mut self, regrowth: Regrowth, zone: ZoneId, pos: Pos) -> bool {
        let at = self.situation();
        let is_passable = |means: &Means| match regrowth {
            Regrowth::Thing(thing) => at.is_device(thing) || at.can_clear(thing, means),
            Regrowth::Terrain(terrain) => at.can_pass_terrain(terrain, means),
        };
        let is_at_hand = is_passable(&Means::default());
        let may_wear = matches!(regrowth, Regrowth::Thing(thing) if !at.is_device(thing));
        if (is_at_hand && !may_wear) || at.is_in_the_open(at.state.world.map(zone), pos) {
            return false;
        }
        let wears_out = |means: &Means| match regrowth {
            Regrowth::Thing(thing) => at.would_wear_out(thing, pos, means),
            Regrowth::Terrain(_) => (false, 0),
        };
        // Bare hands and gear are asked first, since the rest takes longer to find.
        let (mut parts, mut work) =
            if is_at_hand { wears_out(&Means::default()) } else { (true, 0) };
        if parts {
            let means = at.means();
            let (verdict, more) = match is_at_hand {
                true => wears_out(&means),
                false if is_passable(&means) => (false, 0),
                false => at.would_part(zone, pos, &means),
            };
            (parts, work) = (verdict, work + more + at.pack.counters.len());
        }
        self.chain.add_work(work);
        parts
    }
}
