//! `rooms`: the zone is cut into plots, each gets a room, and corridors join neighbouring rooms.

use std::ops::Range;

use crate::pack::{Grid, Pos, Size};
use crate::world::Dice;

const PLOT: Size = Size { width: 10, height: 7 };
/// The chance of a corridor to the room above. With those along each row, it makes loops.
const SHAFT_PERCENT: u32 = 60;

pub(super) fn rooms(size: Size, wall_percent: u32, dice: &mut Dice) -> Grid<bool> {
    let mut open = Grid::filled(size, false);
    let plots = Size {
        width: (size.width / PLOT.width).max(1),
        height: (size.height / PLOT.height).max(1),
    };
    // A room's sides shrink by the square root, so that its area is the share of floor.
    let side_percent = (100 * (100 - wall_percent)).isqrt();
    let doors = Grid::from_fn(plots, |plot| {
        let columns = extent(plot.x, plots.width, size.width, side_percent, dice);
        let rows = extent(plot.y, plots.height, size.height, side_percent, dice);
        for y in rows.clone() {
            columns.clone().for_each(|x| open[Pos::new(x, y)] = true);
        }
        let mut within = |range: Range<u16>| range.start + dice.below(range.len() as u32) as u16;
        Pos::new(within(columns), within(rows))
    });
    for plot in plots.positions() {
        if let Some(&left) = doors.get(plot.offset(-1, 0)) {
            dig(&mut open, left, doors[plot]);
        }
        if let Some(&above) =
            doors.get(plot.offset(0, -1)).filter(|_| plot.x == 0 || dice.chance(SHAFT_PERCENT))
        {
            dig(&mut open, above, doors[plot]);
        }
    }
    open
}

/// The columns or rows of the room in one plot of a line of `plots`.
fn extent(plot: u16, plots: u16, length: u16, side_percent: u32, dice: &mut Dice) -> Range<u16> {
    let edge = |plot: u16| 1 + u32::from(plot) * u32::from(length - 1) / u32::from(plots);
    // The plot's last tile is the wall before the next.
    let (first, room) = (edge(plot), edge(plot + 1) - edge(plot) - 1);
    let side = ((room + 1) * side_percent / 100 + dice.below(3)).saturating_sub(1).clamp(1, room);
    let start = first + dice.below(room - side + 1);
    start as u16..(start + side) as u16
}

fn dig(open: &mut Grid<bool>, from: Pos, to: Pos) {
    (from.x.min(to.x)..=from.x.max(to.x)).for_each(|x| open[Pos::new(x, from.y)] = true);
    (from.y.min(to.y)..=from.y.max(to.y)).for_each(|y| open[Pos::new(to.x, y)] = true);
}
