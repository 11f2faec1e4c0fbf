//! A place in a game, and how its game ends.

use crate::pack::typed_index;

typed_index! {
    /// One player's place in a game. Commands come from a seat, and views and events go to one.
    SeatId,
}

impl SeatId {
    /// The only seat of most games.
    pub const FIRST: Self = Self(std::num::NonZeroU32::MIN);
}

/// How a game ended for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// In victory.
    Won,
    /// In defeat.
    Lost,
}

impl SeatId {
    /// From 0. There are never many.
    pub(crate) fn number(self) -> u8 {
        crate::pack::Id::index(self) as u8
    }
}
