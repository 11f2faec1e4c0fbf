//! Joins all open tiles into one region.

use std::collections::VecDeque;

use crate::pack::{Direction, Grid, Pos};

/// Spreads from one open tile, through open tiles before walls. On meeting an open tile from a
/// wall, it digs back the way that it came, which is a short tunnel from what is already joined.
pub(super) fn connect(open: &mut Grid<bool>) {
    let size = open.size();
    let first =
        size.interior().find(|&pos| open[pos]).unwrap_or(Pos::new(size.width / 2, size.height / 2));
    open[first] = true;
    let mut came_by: Grid<Option<Direction>> = Grid::filled(size, None);
    came_by[first] = Some(Direction::Up);
    let mut frontier = VecDeque::from([first]);
    while let Some(pos) = frontier.pop_front() {
        for direction in Direction::ALL {
            let next = pos.step(direction);
            if !size.surrounds(next) || came_by[next].is_some() {
                continue;
            }
            came_by[next] = Some(direction);
            if !open[next] {
                frontier.push_back(next);
                continue;
            }
            frontier.push_front(next);
            let mut wall = pos;
            while let Some(step) = came_by[wall].filter(|_| !open[wall]) {
                open[wall] = true;
                wall = wall.step(step.opposite());
            }
        }
    }
}
