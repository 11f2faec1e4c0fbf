//! Shortest ways across a map.

use super::map::{Map, Tile};
use super::thing::ThingId;
use crate::pack::{Direction, Layout, Pack, Pos, ZoneId};

/// The way to stand next to a thing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The steps there, last first, so that `pop` gives the next.
    pub steps: Vec<Direction>,
    /// Where the thing is, seen from the last tile.
    pub facing: Direction,
    /// The thing.
    pub target: ThingId,
}

/// Finds routes. It keeps its buffers, so a search costs only the tiles that it visits.
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    /// For each tile, the search that last reached it and the step that did.
    reached: Vec<(u32, Direction)>,
    search: u32,
    frontier: Vec<(Pos, u32)>,
}

impl Pathfinder {
    /// The shortest route over free tiles to a thing that is wanted.
    pub fn route(
        &mut self,
        map: &Map,
        from: Pos,
        wanted: impl FnMut(ThingId) -> bool,
    ) -> Option<Route> {
        self.route_over(map, from, |tile| !tile.blocks, wanted)
    }

    /// The same over the tiles that `can_cross` allows. The thing may be on any tile beside them.
    #[inline]
    pub fn route_over(
        &mut self,
        map: &Map,
        from: Pos,
        can_cross: impl Fn(&Tile) -> bool,
        wanted: impl FnMut(ThingId) -> bool,
    ) -> Option<Route> {
        self.route_by(map, from, |_, tile| can_cross(tile), wanted)
    }

    /// The same, for one who minds where a tile is.
    #[inline]
    pub(crate) fn route_by(
        &mut self,
        map: &Map,
        from: Pos,
        can_cross: impl Fn(Pos, &Tile) -> bool,
        mut wanted: impl FnMut(ThingId) -> bool,
    ) -> Option<Route> {
        let (last, facing) =
            self.search(map, from, can_cross, |_, tile, _| tile.thing.is_some_and(&mut wanted))?;
        Some(Route {
            steps: self.steps_back(map, from, last),
            facing,
            target: map[last.step(facing)].thing?,
        })
    }

    /// The steps, last first, to stand beside the nearest wanted tile, and where that then is.
    pub fn approach(
        &mut self,
        map: &Map,
        from: Pos,
        can_cross: impl Fn(&Tile) -> bool,
        mut wanted: impl FnMut(Pos, &Tile) -> bool,
    ) -> Option<(Vec<Direction>, Direction)> {
        let (last, facing) =
            self.search(map, from, |_, tile| can_cross(tile), |pos, tile, _| wanted(pos, tile))?;
        Some((self.steps_back(map, from, last), facing))
    }

    /// The steps onto the nearest wanted tile that is empty and can be crossed, last first.
    pub fn steps_to(
        &mut self,
        map: &Map,
        from: Pos,
        can_cross: impl Fn(&Tile) -> bool,
        wanted: impl Fn(Pos) -> bool,
    ) -> Option<Vec<Direction>> {
        let (last, facing) = self.search(
            map,
            from,
            |_, tile| can_cross(tile),
            |pos, tile, _| wanted(pos) && tile.thing.is_none() && can_cross(tile),
        )?;
        Some(self.steps_back(map, from, last.step(facing)))
    }

    /// Each thing that can be walked up to, nearest first, with the steps that it takes.
    pub fn survey(
        &mut self,
        map: &Map,
        from: Pos,
        can_cross: impl Fn(&Tile) -> bool,
    ) -> Vec<(ThingId, u32)> {
        let mut found = Vec::new();
        self.search(
            map,
            from,
            |_, tile| can_cross(tile),
            |_, tile, steps| {
                found.extend(tile.thing.map(|thing| (thing, steps)));
                false
            },
        );
        found
    }

    /// Spreads over empty tiles that can be crossed, and shows `is_goal` each tile beside them with the steps taken so
    /// far. Returns the tile that the goal was seen from, and in which direction.
    #[inline]
    fn search(
        &mut self,
        map: &Map,
        from: Pos,
        can_cross: impl Fn(Pos, &Tile) -> bool,
        mut is_goal: impl FnMut(Pos, &Tile, u32) -> bool,
    ) -> Option<(Pos, Direction)> {
        let size = map.size();
        self.begin(size.area());
        let (reached, search, rows) = (&mut self.reached[..size.area()], self.search, map.pages());
        let (frontier, width) = (&mut self.frontier, usize::from(size.width));
        reached[size.index_of(from)].0 = search;
        frontier.push((from, 0));
        let mut next = 0;
        while let Some(&(pos, steps)) = frontier.get(next) {
            next += 1;
            let index = size.index_of(pos);
            let mut is_found = |is_inside: bool, index: usize, direction: Direction| {
                let Some(mark) = reached.get_mut(index).filter(|it| is_inside && it.0 != search)
                else {
                    return false;
                };
                *mark = (search, direction);
                let beside = pos.step(direction);
                let tile = &rows[usize::from(beside.y)].items()[usize::from(beside.x)];
                let is_goal = is_goal(beside, tile, steps);
                if !is_goal && tile.thing.is_none() && can_cross(beside, tile) {
                    frontier.push((beside, steps + 1));
                }
                is_goal
            };
            // Above and below the map, the index is past the end.
            let sides = [
                (true, index.wrapping_sub(width), Direction::Up),
                (true, index + width, Direction::Down),
                (pos.x > 0, index.wrapping_sub(1), Direction::Left),
                (pos.x + 1 < size.width, index + 1, Direction::Right),
            ];
            if let Some((.., direction)) =
                sides.into_iter().find(|&(is_inside, index, way)| is_found(is_inside, index, way))
            {
                return Some((pos, direction));
            }
        }
        None
    }

    fn begin(&mut self, area: usize) {
        if self.search == u32::MAX {
            *self = Self::default();
        }
        if self.reached.len() < area {
            self.reached.resize(area, (0, Direction::Up));
        }
        self.search += 1;
        self.frontier.clear();
    }

    fn steps_back(&self, map: &Map, start: Pos, mut pos: Pos) -> Vec<Direction> {
        let mut steps = Vec::with_capacity(start.distance(pos) as usize);
        while pos != start {
            let step = self.reached[map.size().index_of(pos)].1;
            steps.push(step);
            pos = pos.step(step.opposite());
        }
        steps
    }
}

/// The free tile that is fewest steps from `from`, the first in reading order on a tie. Steps go
/// through things, and through walls only if there is no other way.
pub(crate) fn nearest_free_tile(
    map: &Map,
    from: Pos,
    is_free: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let anywhere = || {
        map.size()
            .positions()
            .filter(|&pos| !map[pos].blocks && is_free(pos))
            .min_by_key(|pos| pos.distance(from))
    };
    nearest_within_walls(map, from, &is_free).or_else(anywhere)
}

/// Where a portal that stands at `end` lets out: beside it on ground that does no harm, or else as near as
/// can be. An author's walls hold. Any others that shut a portal in came with a classic save, and are passed through.
pub(crate) fn arrival(
    pack: &Pack,
    zone: ZoneId,
    map: &Map,
    end: Pos,
    is_free: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let is_safe = |&pos: &Pos| {
        map.get(pos).is_some_and(|it| !it.blocks && pack[it.terrain].is_harmless()) && is_free(pos)
    };
    let beside = end.neighbours().into_iter().filter(is_safe).min();
    beside.or_else(|| match pack[zone].layout {
        Layout::Generated { .. } if pack[zone].rooms.is_empty() => {
            nearest_free_tile(map, end, is_free)
        }
        _ => nearest_within_walls(map, end, is_free),
    })
}

fn nearest_within_walls(map: &Map, from: Pos, is_free: impl Fn(Pos) -> bool) -> Option<Pos> {
    tiles_by_nearness(map, from).find(|&pos| pos != from && is_free(pos))
}

/// The floors that can be come to from a tile, through things but not through walls: its own, and then
/// the fewest steps away first, in reading order on a tie.
pub(crate) fn tiles_by_nearness(map: &Map, from: Pos) -> impl Iterator<Item = Pos> {
    let is_open = |pos: &Pos| map.get(*pos).is_some_and(|tile| !tile.blocks);
    // A ring touches only the one before it, so no more need be remembered.
    let (mut inner, mut ring) = (Vec::new(), Vec::new());
    let rings = std::iter::from_fn(move || {
        if inner.is_empty() {
            ring.push(from);
        }
        let beside = ring.iter().flat_map(|pos: &Pos| pos.neighbours());
        let mut outer: Vec<Pos> = beside.filter(is_open).collect();
        outer.sort_unstable();
        outer.dedup();
        outer.retain(|tile| inner.binary_search(tile).is_err());
        inner = std::mem::replace(&mut ring, outer);
        Some(ring.clone()).filter(|ring| !ring.is_empty())
    });
    Some(from).filter(is_open).into_iter().chain(rings.flatten())
}
