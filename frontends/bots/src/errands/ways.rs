//! Ways across a zone that weigh what the ground does, and what stands between the player and the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use tomlquest_engine::analysis::Scope;
use tomlquest_engine::game::View;
use tomlquest_engine::pack::{
    Consequence, Direction, Effect, Id, Pack, Pos, Role, Terrain, Trigger,
};
use tomlquest_engine::world::{ThingId, Tile};

/// What each is worth going round, in steps.
const STRANGE_GROUND: u32 = 30;
const CREATURE: u32 = 8;
const OBSTACLE: u32 = 500;
const DEAD_END: u32 = 5000;

/// A tile to stand on, and the way from it to something.
pub(crate) type Edge = (Pos, Direction);

/// What the cheapest way to a tile comes up against first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hindrances {
    /// Ground that does something to whoever crosses it.
    pub hazard: Option<Edge>,
    /// A thing or a wall that would have to be removed.
    pub obstacle: Option<Edge>,
}

#[derive(Clone, Copy, Debug)]
struct Ground {
    toll: u32,
    /// Whether it blocks, and something in the pack can get past it.
    may_yield: bool,
}

/// It keeps its buffers, so a search costs only the tiles that it visits.
#[derive(Clone, Debug)]
pub(crate) struct Ways {
    ground: Vec<Ground>,
    /// For each tile, the search that last reached it and the step that did.
    reached: Vec<(u32, Direction)>,
    search: u32,
    /// The cost, and the place in `entries`.
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    entries: Vec<(Pos, Hindrances)>,
}

impl Ways {
    pub fn new(pack: &Pack, scope: &Scope) -> Self {
        let can_fly =
            pack.statuses.iter().any(|(id, it)| it.flies && scope.has(Trigger::Bearing(id)));
        let of = |terrain: &Terrain| {
            let ends_the_walk = |it| matches!(it, Consequence::Loses | Consequence::Moves(_));
            let toll = match &terrain.on_stand[..] {
                _ if terrain.is_harmless() => 1,
                effects if effects.iter().flat_map(Effect::account).any(ends_the_walk) => DEAD_END,
                _ => STRANGE_GROUND,
            };
            Ground { toll, may_yield: terrain.hp.is_some() || (terrain.is_low && can_fly) }
        };
        let mut ground = Vec::from_iter(pack.terrain.iter().map(|(_, terrain)| of(terrain)));
        for consequence in
            scope.triggers(pack).into_iter().flat_map(|(_, it)| it).flat_map(Effect::account)
        {
            if let Consequence::Reshapes(from, _) = consequence {
                ground[from.index()].may_yield = true;
            }
        }
        Self {
            ground,
            reached: Vec::new(),
            search: 0,
            queue: BinaryHeap::new(),
            entries: Vec::new(),
        }
    }

    /// The work of the last search.
    pub fn work(&self) -> u64 {
        1 + self.entries.len() as u64 / 16
    }

    pub fn may_yield(&self, tile: &Tile) -> bool {
        self.ground[tile.terrain.index()].may_yield
    }

    /// The steps, last first, onto the nearest wanted tile. One who `rushes` takes any ground that they can live on.
    pub fn route(
        &mut self,
        view: View<'_>,
        rushes: bool,
        is_wanted: impl Fn(Pos, &Tile) -> bool,
    ) -> Option<Vec<Direction>> {
        let is_goal = |pos, tile: &Tile, _: &Hindrances| is_wanted(pos, tile);
        let (mut pos, size) = (self.spread(view, (rushes, false), is_goal)?, view.map().size());
        let mut steps = Vec::new();
        while pos != view.actor().pos {
            let step = self.reached[size.index_of(pos)].1;
            steps.push(step);
            pos = pos.step(step.opposite());
        }
        Some(steps)
    }

    /// Shows each tile that could ever be come to, or touched, the nearest first.
    pub fn survey(&mut self, view: View<'_>, mut see: impl FnMut(Edge, &Tile, &Hindrances)) {
        let (mut seen, size) = (Vec::new(), view.map().size());
        self.spread(view, (false, true), |pos, tile, hindrances| {
            let is_notable = tile.thing.is_some() || tile.blocks;
            let is_strange = !view.pack()[tile.terrain].on_stand.is_empty();
            seen.extend((is_notable || is_strange).then_some((pos, *hindrances)));
            false
        });
        for (pos, hindrances) in seen {
            let way = self.reached[size.index_of(pos)].1;
            see((pos.step(way.opposite()), way), &view.map()[pos], &hindrances);
        }
    }

    /// A tile's toll is the same from any side, so the first way found to one is the cheapest.
    fn spread(
        &mut self,
        view: View<'_>,
        (rushes, passes_obstacles): (bool, bool),
        mut is_goal: impl FnMut(Pos, &Tile, &Hindrances) -> bool,
    ) -> Option<Pos> {
        let (map, from, flies) = (view.map(), view.actor().pos, view.player().powers.flies);
        let has_foes = view.pack().fight.on_map
            && !rushes
            && !view.world().active(view.actor().zone).is_empty();
        let is_guard = |thing: ThingId| {
            let kind = &view.pack()[view.world()[thing].kind];
            kind.body.is_some() && !kind.moves()
        };
        let is_exposed = |pos: Pos| {
            has_foes
                && pos.neighbours().into_iter().filter_map(|it| map.get(it)?.thing).any(is_guard)
        };
        self.begin(map.size().area());
        self.reached[map.size().index_of(from)].0 = self.search;
        self.entries.push((from, Hindrances::default()));
        self.queue.push(Reverse((0, 0)));
        while let Some(Reverse((cost, entry))) = self.queue.pop() {
            let (pos, before) = self.entries[entry as usize];
            for way in Direction::ALL {
                let next = pos.step(way);
                let Some(tile) = map.get(next) else { continue };
                let mark = &mut self.reached[map.size().index_of(next)];
                if mark.0 == self.search {
                    continue;
                }
                *mark = (self.search, way);
                if is_goal(next, tile, &before) {
                    return Some(next);
                }
                let (ground, mut after) = (self.ground[tile.terrain.index()], before);
                let mut toll = match ground.toll {
                    toll if flies || (rushes && toll < DEAD_END) => 1,
                    toll => toll,
                };
                toll += if is_exposed(next) { CREATURE } else { 0 };
                after.hazard = after.hazard.or((toll > 1).then_some((pos, way)));
                match (tile.thing.map(|thing| stay_of(view, thing)), view.can_cross(tile)) {
                    (None, true) => {}
                    (Some(Stay::Brief), true) => toll += CREATURE,
                    (Some(Stay::ForGood), _) => continue,
                    (_, is_open) if passes_obstacles && (is_open || ground.may_yield) => {
                        after.obstacle = after.obstacle.or(Some((pos, way)));
                        toll += OBSTACLE;
                    }
                    _ => continue,
                }
                self.queue.push(Reverse((cost.saturating_add(toll), self.entries.len() as u32)));
                self.entries.push((next, after));
            }
        }
        None
    }

    fn begin(&mut self, area: usize) {
        if self.reached.len() < area || self.search == u32::MAX {
            (self.reached, self.search) = (vec![(0, Direction::Up); area], 0);
        }
        self.search += 1;
        self.queue.clear();
        self.entries.clear();
    }
}

/// How long a thing is in the way.
enum Stay {
    Brief,
    UntilCleared,
    ForGood,
}

fn stay_of(view: View<'_>, thing: ThingId) -> Stay {
    match &view.pack()[view.world()[thing].kind] {
        kind if kind.moves() => Stay::Brief,
        kind if kind.npc.is_some()
            || kind.portal.is_some()
            || matches!(kind.role, Role::Scenery | Role::Container | Role::Pushable) =>
        {
            Stay::ForGood
        }
        _ => Stay::UntilCleared,
    }
}
