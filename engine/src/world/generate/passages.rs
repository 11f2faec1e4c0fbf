//! What a generated zone has in its passages, which are the floors that no open square of four takes in.

use super::scatter::{Cell, Scatter};
use crate::pack::{Direction, Pos};

impl Scatter {
    fn is_open(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|&cell| cell != Cell::Wall)
    }

    pub fn is_passage(&self, pos: Pos) -> bool {
        let is_square = |(dx, dy)| {
            [(dx, 0), (0, dy), (dx, dy)]
                .into_iter()
                .all(|(dx, dy)| self.is_open(pos.offset(dx, dy)))
        };
        self.is_open(pos) && ![(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().any(is_square)
    }

    /// A free tile of a passage, between two walls, from which it opens out.
    pub fn is_doorway(&self, pos: Pos) -> bool {
        let opens_out = |way: Direction| {
            let (ahead, behind) = (pos.step(way), pos.step(way.opposite()));
            self.is_open(ahead)
                && !self.is_passage(ahead)
                && self.cells.get(behind) == Some(&Cell::Free)
        };
        self.cells[pos] == Cell::Free
            && self.start != Some(pos)
            && pos.neighbours().into_iter().filter(|&it| self.is_open(it)).count() == 2
            && Direction::ALL.into_iter().any(opens_out)
    }
}
