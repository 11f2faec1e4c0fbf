//! `caves` and `noise`: a smooth random height for each tile, with the highest made walls.

use crate::pack::{Grid, Pos, Size};
use crate::world::Dice;

/// Small features that run into each other, and a rim that thickens towards the edge.
pub(super) fn caves(size: Size, wall_percent: u32, dice: &mut Dice) -> Grid<bool> {
    let mut heights =
        Grid::from_fn(size, |pos| if size.surrounds(pos) { dice.bits() >> 24 } else { 0xa0 });
    for _ in 0..2 {
        let before = heights.clone();
        for pos in size.interior() {
            let around = |dy| {
                before[pos.offset(-1, dy)] + before[pos.offset(0, dy)] + before[pos.offset(1, dy)]
            };
            heights[pos] = (around(-1) + around(0) + around(1)) / 9;
        }
    }
    below_the_walls(&heights, wall_percent)
}

/// Broad masses with ragged edges.
pub(super) fn noise(size: Size, wall_percent: u32, dice: &mut Dice) -> Grid<bool> {
    let (broad, fine) = (Lattice::new(size, 6, dice), Lattice::new(size, 2, dice));
    let heights = Grid::from_fn(size, |pos| (2 * broad.height(pos) + fine.height(pos)) / 3);
    below_the_walls(&heights, wall_percent)
}

/// Random heights every few tiles, blended in between.
struct Lattice {
    spacing: u16,
    points: Grid<u32>,
}

impl Lattice {
    fn new(size: Size, spacing: u16, dice: &mut Dice) -> Self {
        let size = Size { width: size.width / spacing + 2, height: size.height / spacing + 2 };
        Self { spacing, points: Grid::from_fn(size, |_| dice.bits() >> 24) }
    }

    fn height(&self, pos: Pos) -> u32 {
        let spacing = u32::from(self.spacing);
        let corner = Pos::new(pos.x / self.spacing, pos.y / self.spacing);
        let blend = |from: u32, to: u32, along: u16| {
            let part = u32::from(along % self.spacing);
            from * (spacing - part) + to * part
        };
        let row =
            |dy| blend(self.points[corner.offset(0, dy)], self.points[corner.offset(1, dy)], pos.x);
        blend(row(0), row(1), pos.y) / (spacing * spacing)
    }
}

/// Opens the lowest tiles, leaving about `wall_percent` of the inside. Heights are below 256.
fn below_the_walls(heights: &Grid<u32>, wall_percent: u32) -> Grid<bool> {
    let size = heights.size();
    let mut tiles_at = [0_usize; 256];
    size.interior().for_each(|pos| tiles_at[heights[pos] as usize] += 1);
    let floors = tiles_at.iter().sum::<usize>() * (100 - wall_percent as usize) / 100;
    let (mut opened, mut level) = (0, 0);
    while opened < floors {
        opened += tiles_at[level as usize];
        level += 1;
    }
    Grid::from_fn(size, |pos| size.surrounds(pos) && heights[pos] < level)
}
