//! Finds places for hand-drawn rooms. Each has a path all round it, so it cuts nothing off and any
//! gap in its walls is a way in.

use crate::pack::{Drawing, Grid, Pos, Room, Size, shelve};
use crate::world::Dice;

/// How many places are tried for a room, and for how many rooms at most, before they are shelved.
const TRIES: usize = 60;
const MOST_SCATTERED: usize = 500;

/// A room and its top left corner.
#[derive(Clone, Copy)]
pub(super) struct Stamp<'a> {
    pub drawing: &'a Drawing,
    pub corner: Pos,
}

impl Stamp<'_> {
    /// Where a tile of the drawing is in the zone.
    pub fn place(self, pos: Pos) -> Pos {
        Pos::new(self.corner.x + pos.x, self.corner.y + pos.y)
    }

    pub fn tiles(self) -> impl Iterator<Item = Pos> {
        self.drawing.terrain.size().positions().map(move |pos| self.place(pos))
    }

    /// Its tiles and the path round them.
    pub fn with_path(self) -> impl Iterator<Item = Pos> {
        let Size { width, height } = self.drawing.terrain.size();
        Size { width: width + 2, height: height + 2 }
            .positions()
            .map(move |pos| self.place(pos).offset(-1, -1))
    }

    /// Whether there is no room for a path between the two.
    fn crowds(self, other: Self) -> bool {
        let is_before = |first: Self, next: Self| {
            let size = first.drawing.terrain.size();
            first.corner.x + size.width < next.corner.x
                || first.corner.y + size.height < next.corner.y
        };
        !is_before(self, other) && !is_before(other, self)
    }
}

/// Each room somewhere at random, if that can be done.
pub(super) fn scattered<'a>(
    zone: Size,
    rooms: &[&'a Drawing],
    dice: &mut Dice,
) -> Option<Vec<Stamp<'a>>> {
    let mut stamps: Vec<Stamp<'a>> = Vec::new();
    for &drawing in Some(rooms).filter(|rooms| rooms.len() <= MOST_SCATTERED)? {
        let size = drawing.terrain.size();
        let mut along = |zone: u16, room: u16| 2 + dice.below((zone - room - 3).into()) as u16;
        let mut tries = (0..TRIES).map(|_| Stamp {
            drawing,
            corner: Pos::new(along(zone.width, size.width), along(zone.height, size.height)),
        });
        stamps.push(tries.find(|stamp| !stamps.iter().any(|other| other.crowds(*stamp)))?);
    }
    Some(stamps)
}

/// The rooms where the loader found that the most of each would fit, and the row of floor below.
/// `wanted` has each room with the drawings that came for it.
pub(super) fn shelved<'a>(
    zone: Size,
    wanted: &[(&Room, Vec<&'a Drawing>)],
) -> (Vec<Stamp<'a>>, u16) {
    let slots = wanted.iter().flat_map(|(room, drawn)| {
        (0..room.count.most() as usize).map(|nth| (room.drawing.terrain.size(), drawn.get(nth)))
    });
    let (corners, floor_row) =
        shelve(zone, slots.clone().map(|(size, _)| size)).unwrap_or_default();
    let stamp = |((_, drawing), corner): ((Size, Option<&&'a Drawing>), Pos)| {
        Some(Stamp { drawing: drawing?, corner })
    };
    (slots.zip(corners).filter_map(stamp).collect(), floor_row)
}

pub(super) fn clear_ground(open: &mut Grid<bool>, stamps: &[Stamp<'_>]) {
    stamps.iter().flat_map(|stamp| stamp.with_path()).for_each(|pos| open[pos] = true);
}
