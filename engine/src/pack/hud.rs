//! What the screen shows during play. No rule reads it.

use super::{CounterId, ItemId, Look, Pos, Size};

/// The `[hud]` table.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Hud {
    /// What is shown of the player, in order, unless it is the usual.
    pub shows: Option<Vec<Readout>>,
    /// Those that are drawn as a row of icons.
    pub rows: Vec<(Readout, IconRow)>,
    /// What the keys from 1 stand for, unless they are the usual. Each uses the first of its own that the player has.
    pub buttons: Vec<Vec<Button>>,
    /// The size of a room, if the camera moves from one to the next.
    pub room: Option<Size>,
}

impl Hud {
    /// The first tile and the size of the room that has a tile, in a zone of some size.
    pub fn room_at(&self, pos: Pos, zone: Size) -> Option<(Pos, Size)> {
        let Size { width, height } = self.room?;
        let corner = Pos::new(pos.x / width * width, pos.y / height * height);
        let width = width.min(zone.width.saturating_sub(corner.x));
        Some((corner, Size { width, height: height.min(zone.height.saturating_sub(corner.y)) }))
    }
}

/// One figure about the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readout {
    /// Their hit points.
    Health,
    /// Their progress to the next level.
    Experience,
    /// Their level.
    Level,
    /// The slots in use.
    Bag,
    /// The day, and the turn or the clock.
    Time,
    /// One of their numbers.
    Counter(CounterId),
    /// How many they have of an item.
    Item(ItemId),
}

/// A figure as so many icons, such as hearts.
#[derive(Debug)]
#[non_exhaustive]
pub struct IconRow {
    /// The points that one stands for. At least 1.
    pub each: u32,
    /// How a full one is drawn.
    pub look: Look,
}

/// What one key uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// A skill.
    Skill(CounterId),
    /// An item, which is used or else thrown.
    Item(ItemId),
}
