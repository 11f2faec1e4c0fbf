//! `maze`: a depth-first maze, with walls knocked through until few enough are left.

use crate::pack::{Direction, Grid, Pos, Size};
use crate::world::Dice;

pub(super) fn maze(size: Size, wall_percent: u32, dice: &mut Dice) -> Grid<bool> {
    let mut open = Grid::filled(size, false);
    let mut trail = vec![Pos::new(1, 1)];
    open[trail[0]] = true;
    let mut ways = Vec::with_capacity(4);
    while let Some(&pos) = trail.last() {
        let beyond = |direction| pos.step(direction).step(direction);
        ways.clear();
        ways.extend(
            Direction::ALL
                .into_iter()
                .filter(|&way| size.surrounds(beyond(way)) && !open[beyond(way)]),
        );
        match dice.draw(&mut ways) {
            Some(way) => {
                open[pos.step(way)] = true;
                open[beyond(way)] = true;
                trail.push(beyond(way));
            }
            None => drop(trail.pop()),
        }
    }
    knock_through(&mut open, wall_percent, dice);
    open
}

/// Walls between two corridors go first, which makes loops; the pillars at the crossings go last.
fn knock_through(open: &mut Grid<bool>, wall_percent: u32, dice: &mut Dice) {
    let inside = open.size().interior();
    let (mut pillars, mut walls): (Vec<Pos>, Vec<Pos>) =
        inside.clone().filter(|&pos| !open[pos]).partition(|pos| pos.x % 2 == 0 && pos.y % 2 == 0);
    let kept = inside.count() * wall_percent as usize / 100;
    for _ in kept..pillars.len() + walls.len() {
        if let Some(pos) = dice.draw(&mut walls).or_else(|| dice.draw(&mut pillars)) {
            open[pos] = true;
        }
    }
}
