//! Makes a world from a pack and a seed.
//!
//! The promise for a generated zone: with every thing in its place, all free tiles are connected
//! and every thing touches one. `connect` makes it true of the bare floor, and `scatter` keeps it.

mod connect;
mod fields;
mod maze;
mod rooms;
mod scatter;

use self::scatter::{Cell, Scatter};
use super::{Dice, Presence, Stream, ThingId, Tile, World};
use crate::pack::{
    Drawing, Generator, Grid, KindId, Layout, Pack, Placeable, Pos, Size, Zone, ZoneId,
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
    pub zone: String,
    /// How many things found no tile.
    pub shortfall: u64,
}

/// What `place` asks for, with its amounts rolled.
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
        let (zone, mut dice) = (&pack[id], Dice::new(seed, Stream::Zone(id)));
        let wanted: Vec<_> =
            zone.place.iter().map(|&(what, amount)| (what, dice.roll(amount))).collect();
        let plan = match zone.layout {
            Layout::Generated { generator, wall_percent } => {
                Ok(plan_generated(pack, zone.size, generator, wall_percent, &wanted, &mut dice))
            }
            Layout::Drawn(ref drawing) => plan_drawn(pack, drawing, &wanted, &mut dice),
        };
        let plan = plan
            .map_err(|shortfall| ZoneTooFull { zone: pack.zones.key(id).to_owned(), shortfall })?;
        self.build(pack, id, zone, &plan);
        Ok(plan.start)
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

    fn build(&mut self, pack: &Pack, id: ZoneId, zone: &Zone, plan: &Scatter) {
        let (mut map, drawn) = match &zone.layout {
            Layout::Drawn(drawing) => (
                Grid::from_fn(zone.size, |pos| Tile::of(pack, drawing.terrain[pos])),
                &drawing.things[..],
            ),
            Layout::Generated { .. } => {
                let [floor, wall] = [zone.floor, zone.wall.unwrap_or(zone.floor)]
                    .map(|terrain| Tile::of(pack, terrain));
                (
                    Grid::from_fn(zone.size, |pos| {
                        if plan.cells[pos] == Cell::Wall { wall } else { floor }
                    }),
                    &[][..],
                )
            }
        };
        let mut things = drawn.to_vec();
        for &(pos, what) in &plan.placed {
            match what {
                Placeable::Terrain(terrain) => map[pos] = Tile::of(pack, terrain),
                Placeable::Thing(kind) => things.push((pos, kind)),
            }
        }
        self.add_map(map);
        for (pos, kind) in things {
            self.spawn(pack, kind, id, pos);
        }
    }
}

/// Thins the walls until everything fits. The last resort always does, as the loader has checked.
fn plan_generated(
    pack: &Pack,
    size: Size,
    generator: Generator,
    wall_percent: u32,
    wanted: &Wanted,
    dice: &mut Dice,
) -> Scatter {
    for wall_percent in [wall_percent, wall_percent / 2, 0] {
        let mut open = match generator {
            Generator::Caves => fields::caves(size, wall_percent, dice),
            Generator::Noise => fields::noise(size, wall_percent, dice),
            Generator::Rooms => rooms::rooms(size, wall_percent, dice),
            Generator::Maze => maze::maze(size, wall_percent, dice),
        };
        connect::connect(&mut open);
        let mut scatter = Scatter::over_generated(&open, dice);
        if scatter.place_all(pack, wanted, dice).is_ok() {
            return scatter;
        }
    }
    Scatter::packed(pack, size, wanted, dice)
}

fn plan_drawn(
    pack: &Pack,
    drawing: &Drawing,
    wanted: &Wanted,
    dice: &mut Dice,
) -> Result<Scatter, u64> {
    let mut scatter = Scatter::over_drawn(pack, drawing);
    scatter.place_all(pack, wanted, dice)?;
    Ok(scatter)
}
