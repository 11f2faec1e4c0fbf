//! A shot on its way.

use crate::pack::{Direction, Pos, ShotId};
use crate::world::ThingId;

/// A shot that is flying in the player's zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flight {
    /// What it is.
    pub shot: ShotId,
    /// Whose it is. They may be gone.
    pub shooter: ThingId,
    /// Its tile.
    pub pos: Pos,
    /// The way that it flies.
    pub heading: Direction,
    /// The tiles that it has flown.
    pub(crate) flown: u8,
    /// Whether it has turned back.
    pub is_returning: bool,
    /// Whether it has struck the tile that it is on.
    pub(crate) has_struck: bool,
    /// How near its next tile is, in ticks times its pace.
    pub(crate) energy: u32,
    /// Of the amounts that are written.
    pub(crate) percent: u32,
}
