//! What a search can tell of pushables from the rules: that two of a kind are alike, and how far they are from
//! the tiles that answer them. The second only orders a search, so it loses nothing when it is wrong.

use std::collections::VecDeque;

use crate::game::{Game, SeatId};
use crate::pack::{Direction, Grid, Id, Mark, Pos, Role, ZoneId};
use crate::world::{Map, Presence, ThingId};

const MOST_TILES: usize = 10_000;
const MOST_GOALS: usize = 64;
/// What a goal counts as that no pushable can come to, or a pushable that can never move again.
const HOPELESS: u32 = 1000;

/// For each goal of each zone, the pushes to it from each tile, with no other thing in the way.
#[derive(Clone, Debug, Default)]
pub(super) struct Pushes(Vec<Vec<Grid<u32>>>);

fn pushes_to(map: &Map, goal: Pos, slides: bool) -> Grid<u32> {
    let is_floor = |pos: Pos| map.get(pos).is_some_and(|tile| !tile.blocks);
    let (mut pushes, mut queue) = (Grid::filled(map.size(), HOPELESS), VecDeque::from([goal]));
    pushes[goal] = 0;
    while let Some(pos) = queue.pop_front() {
        for (from, behind) in Direction::ALL.map(|way| (pos.step(way), pos.step(way).step(way))) {
            if is_floor(from) && (slides || is_floor(behind)) && pushes[from] == HOPELESS {
                pushes[from] = (pushes[pos] + 1).min(HOPELESS - 1);
                queue.push_back(from);
            }
        }
    }
    pushes
}

fn pushables(game: &Game) -> impl Iterator<Item = (ThingId, &crate::world::Thing)> {
    game.state.world.things().filter(|(_, it)| {
        it.presence == Presence::Here && game.pack[it.kind].role == Role::Pushable
    })
}

impl Pushes {
    pub fn of(game: &Game) -> Self {
        let pack = game.pack();
        let slides = pack.terrain.iter().any(|(_, it)| it.slides.is_some());
        let zones = std::collections::BTreeSet::from_iter(pushables(game).map(|(_, it)| it.zone));
        let of_zone = |zone: ZoneId| {
            let map = game.state.world.map(zone);
            let is_a_puzzle = map.size().area() <= MOST_TILES && zones.contains(&zone);
            let tiles = map.size().positions().take_while(|_| is_a_puzzle);
            let goals = tiles.filter(|&pos| !pack[map[pos].terrain].on_cover.is_empty());
            goals.take(MOST_GOALS).map(|goal| pushes_to(map, goal, slides)).collect()
        };
        Self(pack.zones.ids().map(of_zone).collect())
    }

    /// Less is nearer. A zone that has not been entered outweighs all that is left to do in this one.
    pub fn remoteness(&self, game: &Game) -> u32 {
        let (view, world) = (game.view(SeatId::FIRST), &game.state.world);
        let at = view.situation();
        let (map, goals) = (at.map(), &self.0[at.actor.zone.index()]);
        let mut left = Vec::from_iter(
            pushables(game).filter(|(_, it)| it.zone == at.actor.zone).map(|(_, it)| it.pos),
        );
        let is_fixed = |pos: Pos| {
            map.get(pos).is_none_or(|it| {
                it.blocks
                    || it.thing.is_some_and(|it| at.pack[world[it].kind].role == Role::Pushable)
            })
        };
        let is_wedged = |pos: Pos| {
            [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(|(dx, dy)| {
                [(dx, 0), (0, dy), (dx, dy)]
                    .into_iter()
                    .all(|(dx, dy)| is_fixed(pos.offset(dx, dy)))
            })
        };
        let lost = left
            .iter()
            .filter(|&&pos| is_wedged(pos) && goals.iter().all(|it| it.get(pos) != Some(&0)))
            .count();
        let mut sum = HOPELESS * lost.saturating_sub(left.len().saturating_sub(goals.len())) as u32;
        let mut open = Vec::from_iter(goals.iter().filter(|it| it.size() == map.size()));
        // The nearest pair first, then the next nearest.
        while let Some((pushes, goal, thing)) = (0..open.len())
            .flat_map(|goal| (0..left.len()).map(move |thing| (goal, thing)))
            .map(|(goal, thing)| (open[goal][left[thing]], goal, thing))
            .min()
        {
            // Another pairing may do better.
            let is_unmatched =
                pushes == HOPELESS && goals.iter().any(|it| it.get(left[thing]) < Some(&HOPELESS));
            sum += if is_unmatched { 12 } else { pushes + u32::from(pushes > 0) };
            open.swap_remove(goal);
            left.swap_remove(thing);
        }
        let unentered =
            at.pack.zones.ids().filter(|&zone| at.count(Mark::Zone(zone)) == 0).count() as u32;
        sum.saturating_add(unentered.saturating_mul(200))
    }
}

/// Puts those of each kind on their tiles in reading order, so that games which differ only in which is where are equal.
pub(super) fn sort_pushables(game: &mut Game) {
    let mut all =
        Vec::from_iter(pushables(game).map(|(id, it)| ((it.zone, it.kind, it.age), id, it.pos)));
    all.sort_unstable();
    for alike in
        all.chunk_by(|one, other| one.0 == other.0).filter(|it| !it.is_sorted_by_key(|it| it.2))
    {
        let mut tiles = Vec::from_iter(alike.iter().map(|it| it.2));
        tiles.sort_unstable();
        let world = &mut game.state.world;
        alike.iter().for_each(|it| world.set_presence(it.1, Presence::Away));
        for (&(_, id, _), pos) in alike.iter().zip(tiles) {
            world.edit(id).pos = pos;
            world.set_presence(id, Presence::Here);
        }
    }
}
