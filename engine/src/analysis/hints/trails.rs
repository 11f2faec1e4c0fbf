//! Ways over all the ground that is known: across edges, through portals, and past what can be cleared now.

use std::collections::VecDeque;

use super::advice::Step;
use super::planner::{Halt, Planner, Progress, next};
use crate::game::KnownWorld;
use crate::pack::{Direction, Id, Pos, Role, ZoneId};
use crate::rules::check_portal;
use crate::world::{ThingId, Tile};

pub(super) type Spot = (ZoneId, Pos);

/// How a wanted tile is come to.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    /// The way of the first move, unless the tile is beside the player.
    pub first: Option<Direction>,
    /// The way to it from the last tile.
    pub facing: Direction,
    pub goal: Spot,
    /// The first thing on the way that is shut for now, where those are passed.
    pub gate: Option<ThingId>,
}

impl Trail {
    /// The first move of going onto the tile.
    pub fn step(self) -> Progress {
        next(Step::Approach(self.first.unwrap_or(self.facing), self.goal.1))
    }
}

/// A bit for each tile of each zone that a search has come to.
struct Seen<'a> {
    world: KnownWorld<'a>,
    zones: Vec<Vec<u64>>,
}

impl Seen<'_> {
    /// Whether it is new.
    #[inline]
    fn insert(&mut self, (zone, pos): Spot) -> bool {
        let (size, bits) = (self.world.map(zone).size(), &mut self.zones[zone.index()]);
        if bits.is_empty() {
            bits.resize(size.area().div_ceil(64), 0);
        }
        let (word, bit) = (&mut bits[size.index_of(pos) / 64], 1 << (size.index_of(pos) % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

impl Planner<'_> {
    /// To the nearest wanted tile, clear of harm and of foes if that can be.
    pub fn trail(&self, is_wanted: impl Fn(Spot, &Tile) -> bool) -> Result<Trail, Halt> {
        [false, true]
            .into_iter()
            .find_map(|is_bold| self.spread(is_bold, |spot, tile, _| is_wanted(spot, tile)))
            .ok_or(Halt::Stuck)
    }

    /// Shows each tile beside the ground that can be come to, the nearest first, until one is wanted.
    pub fn spread(
        &self,
        is_bold: bool,
        is_wanted: impl FnMut(Spot, &Tile, u32) -> bool,
    ) -> Option<Trail> {
        self.spread_past(is_bold, |_| false, is_wanted)
    }

    /// The same, as if some things were open.
    pub fn spread_past(
        &self,
        is_bold: bool,
        is_a_gate: impl Fn(ThingId) -> bool,
        mut is_wanted: impl FnMut(Spot, &Tile, u32) -> bool,
    ) -> Option<Trail> {
        let (view, pack, world) = (self.view, self.pack, self.view.world());
        let start = (view.actor().zone, view.actor().pos);
        let mut seen = Seen { world, zones: vec![Vec::new(); pack.zones.len()] };
        let mut queue = VecDeque::from([(start, None, 0, None)]);
        seen.insert(start);
        while let Some((from @ (zone, pos), first, steps, gate)) = queue.pop_front() {
            for facing in Direction::ALL {
                let crossing =
                    || view.check_crossing(from, facing).ok().filter(|_| !self.stays_in_zone);
                let goal = world
                    .map(zone)
                    .get(pos.step(facing))
                    .map(|_| (zone, pos.step(facing)))
                    .or_else(crossing);
                let Some(goal) = goal.filter(|&it| seen.insert(it)) else { continue };
                let tile = &world.map(goal.0)[goal.1];
                if is_wanted(goal, tile, steps) {
                    return Some(Trail { first, facing, goal, gate });
                }
                let terrain = &pack[tile.terrain];
                let is_safe = terrain.is_harmless()
                    || (is_bold
                        && terrain.slides.is_none()
                        && !view.situation().is_lethal(tile.terrain));
                // What is only remembered may have turned back by now.
                let has_passed = || {
                    terrain.decay.is_some_and(|(it, _)| !pack[it].blocks)
                        && (goal.0 != start.0 || !view.sees(goal.1))
                };
                let shut = tile.thing.filter(|&it| is_a_gate(it));
                let onward = match tile.thing {
                    Some(thing) if shut.is_some() => match pack[world[thing].kind].portal {
                        Some(portal) => portal
                            .from(goal.0)
                            .and_then(|(far, _)| {
                                Some((far, world.portal_end(world[thing].kind, far)?))
                            })
                            .filter(|&it| seen.insert(it)),
                        None => Some(goal),
                    },
                    Some(thing) if pack[world[thing].kind].portal.is_some() => {
                        let far = self.far_side(thing).filter(|&it| seen.insert(it));
                        // Where it lets out is not known exactly, so there and back must not seem a short cut.
                        if let Some((zone, _)) = far
                            && let Some(end) = world.portal_end(world[thing].kind, zone)
                        {
                            seen.insert((zone, end));
                        }
                        far
                    }
                    Some(thing) if !self.can_get_past(thing, is_bold) => None,
                    _ => Some(goal).filter(|_| (view.can_cross(tile) && is_safe) || has_passed()),
                };
                queue.extend(
                    onward.map(|spot| (spot, first.or(Some(facing)), steps + 1, gate.or(shut))),
                );
            }
        }
        None
    }

    pub fn far_side(&self, portal: ThingId) -> Option<Spot> {
        let (at, gate) = (self.view.situation(), &self.view.world()[portal]);
        self.view.check_touch(portal).ok().filter(|()| !self.stays_in_zone)?;
        let (zone, pos) =
            check_portal(self.pack, &at.state.world, at.player, gate, self.pack[gate.kind].portal?)
                .ok()?;
        // Once its other end has been seen, it lets out on ground that is known.
        let (world, map) = (self.view.world(), self.view.world().map(zone));
        let ends = world
            .things()
            .take_while(|_| map[pos].is_unseen)
            .filter(|(_, it)| (it.kind, it.zone) == (gate.kind, zone));
        let known = ends
            .flat_map(|(_, it)| it.pos.neighbours())
            .find(|&it| map.get(it).is_some_and(Tile::is_free));
        Some((zone, known.unwrap_or(pos)))
    }

    fn can_get_past(&self, thing: ThingId, is_bold: bool) -> bool {
        let id = self.view.world()[thing].kind;
        let kind = &self.pack[id];
        let is_light = kind.role == Role::Pickup || (kind.door.is_some() && kind.lock.is_none());
        let is_beatable = || {
            kind.body.as_ref().is_none_or(|it| {
                it.on_touch.is_empty() && (self.is_ready_for(id) || self.is_a_match_for(thing))
            })
        };
        let is_precious =
            self.view.world()[thing].is_built || crate::pack::Effect::loses(kind.spoils());
        // One that comes and goes from view must not turn the player back and forth.
        let is_fleeting =
            self.pack.needs.sight && kind.moves() && !self.view.world()[thing].is_asleep;
        kind.can_be_cleared()
            && (is_light || is_bold || is_fleeting)
            && !is_precious
            && self.view.check_touch(thing).is_ok()
            && is_beatable()
    }

    /// Where zones join at their edges, the way to a thing may lead through others.
    pub fn go_round_to(&self, is_wanted: impl Fn(ThingId) -> bool) -> Progress {
        let trail = self
            .pack
            .needs
            .edges
            .then(|| self.spread(false, |_, tile, _| tile.thing.is_some_and(&is_wanted)))
            .flatten();
        trail.map_or(Ok(()), Trail::step)
    }
}
