//! Makes a world from a pack and a seed.
//!
//! The promise for a generated zone: with every thing in its place, all free tiles are connected
//! and every thing touches one. `connect` makes it true of the bare floor, and `scatter` keeps it.

mod connect;
mod fields;
mod maze;
mod passages;
mod rooms;
mod scatter;
mod stamps;

use self::scatter::{Cell, Scatter};
use self::stamps::Stamp;
use super::{Dice, Presence, Stream, ThingId, Tile, World};
use crate::pack::{
    Draw, Drawing, Generator, Grid, KindId, Layout, Pack, Placeable, Pos, Zone, ZoneId,
    alternatives,
};

/// A drawn zone has too few free tiles for what its `place` scatters. (A generated zone that is
/// too small is caught when the pack loads.)
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`zones.{zone}` is too small: {shortfall} of the things in its `place` find no tile that leaves \
     the rest in reach; draw more floor, or place fewer things"
)]
#[non_exhaustive]
pub struct ZoneTooFull {
    /// The zone's id.
    pub(crate) zone: String,
    /// How many things found no tile.
    pub shortfall: u64,
}

/// What `place` asks for, with its amounts rolled and its groups drawn from.
type Wanted = [(Placeable, u32)];

impl World {
    /// A new world, and the player in it.
    pub(crate) fn generate(pack: &Pack, seed: u64) -> Result<(Self, ThingId), ZoneTooFull> {
        let mut world = Self::default();
        let mut start = Pos::default();
        for zone in pack.zones.ids() {
            let first_tile = world.generate_zone(pack, zone, seed)?;
            if zone == pack.player.start {
                start = first_tile.unwrap_or_default();
            }
        }
        let player = world.spawn(pack, pack.player.kind, pack.player.start, start);
        Ok((world, player))
    }

    /// Adds the next zone as a new game would have it, and says where one would start there.
    pub(crate) fn generate_zone(
        &mut self,
        pack: &Pack,
        id: ZoneId,
        seed: u64,
    ) -> Result<Option<Pos>, ZoneTooFull> {
        let (zone, depth) = (&pack[id], self.depth(pack, id));
        let of_floor =
            u64::from(depth.wrapping_sub(zone.depth)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut dice = Dice::new(seed ^ of_floor, Stream::Zone(id));
        let wanted = roll(pack, zone, depth, &mut dice);
        let (plan, stamps) = match zone.layout {
            Layout::Generated { generator, wall_percent } => {
                plan_generated(pack, zone, generator, wall_percent, &wanted, &mut dice)
            }
            Layout::Drawn(ref drawing) => {
                let mut plan = Scatter::over_drawn(pack, drawing);
                let is_lenient = zone.place.iter().any(|(_, it)| it.count.formula.is_some());
                plan.place_all(pack, &wanted, &mut dice)
                    .or_else(|it| if is_lenient { Ok(()) } else { Err(it) })
                    .map_err(|shortfall| ZoneTooFull {
                        zone: pack.zones.key(id).to_owned(),
                        shortfall,
                    })?;
                (plan, vec![Stamp { drawing, corner: Pos::default() }])
            }
        };
        self.build(pack, id, &plan, &stamps, &mut dice);
        let in_room = stamps.iter().find_map(|stamp| Some(stamp.place(stamp.drawing.start?)));
        Ok(in_room.or(plan.start))
    }

    /// Adds one thing to a zone in play, where it cuts nothing off, if there is such a tile.
    pub(crate) fn scatter_one(
        &mut self,
        pack: &Pack,
        kind: KindId,
        zone: ZoneId,
        seed: u64,
    ) -> Option<ThingId> {
        let map = self.map(zone);
        let mut cells =
            Grid::from_fn(map.size(), |pos| if map[pos].blocks { Cell::Wall } else { Cell::Free });
        let mut player = None;
        for (_, thing) in self
            .things()
            .filter(|(_, thing)| thing.zone == zone && thing.presence != Presence::Gone)
        {
            if thing.kind == pack.player.kind {
                player = Some(thing.pos);
            } else {
                cells[thing.pos] = Cell::Taken;
            }
        }
        let mut scatter = Scatter::new(cells, player, false);
        scatter
            .place_all(
                pack,
                &[(Placeable::Thing(kind), 1)],
                &mut Dice::new(seed, Stream::Zone(zone)),
            )
            .ok()?;
        Some(self.spawn(pack, kind, zone, scatter.placed.first()?.0))
    }

    fn build(
        &mut self,
        pack: &Pack,
        id: ZoneId,
        plan: &Scatter,
        stamps: &[Stamp<'_>],
        dice: &mut Dice,
    ) {
        let (zone, depth) = (&pack[id], self.depth(pack, id));
        let [floor, wall] =
            [zone.floor, zone.wall.unwrap_or(zone.floor)].map(|terrain| Tile::of(pack, terrain));
        let mut map =
            Grid::from_fn(
                zone.size,
                |pos| if plan.cells[pos] == Cell::Wall { wall } else { floor },
            );
        let mut drawn = Vec::new();
        for pos in zone
            .size
            .positions()
            .take_while(|_| zone.corridor.is_some() || zone.doorway.is_some())
            .filter(|&it| plan.is_passage(it))
        {
            map[pos] = zone.corridor.map_or(floor, |it| Tile::of(pack, it));
            let is_next = drawn.last().is_some_and(|&(last, _): &(Pos, _)| last.distance(pos) == 1);
            let doorway = zone.doorway.filter(|_| plan.is_doorway(pos) && !is_next);
            drawn.extend(doorway.map(|what| (pos, dice.member(pack, what, depth))));
        }
        for stamp in stamps {
            let Drawing { terrain, things, .. } = stamp.drawing;
            terrain
                .size()
                .positions()
                .for_each(|pos| map[stamp.place(pos)] = Tile::of(pack, terrain[pos]));
            drawn.extend(
                things
                    .iter()
                    .map(|&(pos, what)| (stamp.place(pos), dice.member(pack, what, depth))),
            );
        }
        let all = || drawn.iter().chain(&plan.placed);
        for &(pos, what) in all() {
            if let Placeable::Terrain(terrain) = what {
                map[pos] = Tile::of(pack, terrain);
            }
        }
        for pos in zone.size.positions().take_while(|_| pack.needs.secrets) {
            if let Some(disguise) = pack[map[pos].terrain].hidden_as {
                self.secrets.insert((id, pos.y, pos.x), map[pos].terrain);
                // A floor that is placed at random passes for the floor around it.
                let is_passage =
                    zone.corridor.is_some() && disguise == zone.floor && plan.is_passage(pos);
                map[pos] = Tile::of(pack, zone.corridor.filter(|_| is_passage).unwrap_or(disguise));
            }
        }
        self.add_map(map);
        for &(pos, what) in all() {
            if let Placeable::Thing(kind) = what
                && (depth == zone.depth || pack[kind].portal.is_none())
            {
                self.spawn(pack, kind, id, pos);
            }
        }
    }
}

/// How many things of a drawn zone's `place` find no tile, and whether that is so even when the
/// fewest come. It is tried on a few seeds.
pub(crate) fn shortfall(pack: &Pack, id: ZoneId) -> Option<(u64, bool)> {
    const SEEDS: u64 = 3;
    let (Layout::Drawn(drawing), place @ [_, ..]) = (&pack[id].layout, &pack[id].place[..]) else {
        return None;
    };
    let missing = |count: fn(Draw) -> u32, seed| {
        let mut dice = Dice::new(seed, Stream::Zone(id));
        let wanted: Vec<_> = place
            .iter()
            .map(|&(what, draw)| (dice.member(pack, what, pack[id].depth), count(draw)))
            .collect();
        Scatter::over_drawn(pack, drawing).place_all(pack, &wanted, &mut dice).err()
    };
    let at_worst = (0..SEEDS).find_map(|seed| missing(Draw::most_written, seed))?;
    let always = (0..SEEDS).map(|seed| missing(Draw::least, seed)).min().flatten();
    Some(always.map_or((at_worst, false), |missing| (missing, true)))
}

fn roll(pack: &Pack, zone: &Zone, depth: u32, dice: &mut Dice) -> Vec<(Placeable, u32)> {
    let mut wanted = Vec::with_capacity(zone.place.len());
    for &(what, amount) in &zone.place {
        let count = dice.at_depth(pack, amount.count, depth);
        let count = dice.roll_rare(Draw { count, ..amount });
        match what {
            // One more than the zone has tiles is enough to find that they do not fit.
            Placeable::Group(_) => wanted.extend(
                (0..count).take(zone.size.area() + 1).map(|_| (dice.member(pack, what, depth), 1)),
            ),
            _ => wanted.push((what, count)),
        }
    }
    wanted
}

/// Thins the walls until everything fits. The last resort always does, as the loader has checked.
fn plan_generated<'a>(
    pack: &Pack,
    zone: &'a Zone,
    generator: Generator,
    wall_percent: u32,
    wanted: &Wanted,
    dice: &mut Dice,
) -> (Scatter, Vec<Stamp<'a>>) {
    let size = zone.size;
    let counts = Vec::from_iter(alternatives(&zone.rooms).map(|set| {
        let count = dice.roll_rare(set[0].count);
        let draw = |_| match set {
            [only] => &only.drawing,
            _ => &set[dice.below(set.len() as u32) as usize].drawing,
        };
        (&set[0], Vec::from_iter((0..count).map(draw)))
    }));
    let drawings = Vec::from_iter(counts.iter().flat_map(|(_, drawn)| drawn).copied());
    let (shelved, floor_row) = stamps::shelved(size, &counts);
    for wall_percent in [wall_percent, wall_percent / 2, 0] {
        let mut open = match generator {
            Generator::Caves => fields::caves(size, wall_percent, dice),
            Generator::Noise => fields::noise(size, wall_percent, dice),
            Generator::Rooms => rooms::rooms(size, wall_percent, dice),
            Generator::Maze => maze::maze(size, wall_percent, dice),
        };
        let stamps = stamps::scattered(size, &drawings, dice).unwrap_or_else(|| shelved.clone());
        stamps::clear_ground(&mut open, &stamps);
        connect::connect(&mut open);
        let mut scatter = Scatter::over_generated(&open, &stamps, dice);
        if scatter.place_all(pack, wanted, dice).is_ok() {
            return (scatter, stamps);
        }
    }
    (Scatter::packed(pack, size, (&shelved, floor_row), wanted, dice), shelved)
}
