//! What must be so, for an effect to happen or for something to be on offer.

use super::{
    CounterId, DialogueId, FormulaId, ItemId, KindId, QuestId, StartId, StatusId, TerrainId, ZoneId,
};

/// Something of which a player has a number.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub enum Mark {
    /// Things of this kind defeated, harvested, opened or visited.
    Kind(KindId),
    /// Tiles of this terrain changed.
    Terrain(TerrainId),
    /// Times that this zone was entered.
    Zone(ZoneId),
    /// Times that this was said.
    Dialogue(DialogueId),
    /// How many of this item the bag holds now.
    Item(ItemId),
}

/// One thing that must be true of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// They have this level or more.
    Level(u32),
    /// They have so many of this or more.
    Has(Mark, u32),
    /// A counter is at this or above.
    AtLeast(CounterId, u32),
    /// It is at this or below.
    AtMost(CounterId, u32),
    /// It is a multiple of this, and not 0.
    Every(CounterId, u32),
    /// They have this status.
    With(StatusId),
    /// They do not.
    Without(StatusId),
    /// They have finished this quest.
    Done(QuestId),
    /// They are in this zone.
    In(ZoneId),
    /// They chose this class or this mode.
    Chose(StartId),
    /// It is night, or it is not.
    Night(bool),
    /// No foe is after them, or one is.
    Calm(bool),
    /// They stand on a floor that does nothing to them, or they do not.
    OpenGround(bool),
    /// So many seats are out, or more.
    SeatsOut(u32),
    /// They have stood in a duel, or they have not.
    Duelled(bool),
    /// This formula is not 0.
    Holds(FormulaId),
}
