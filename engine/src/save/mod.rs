//! Games as text and back: the [`native`] format, which holds everything, and the [`classic`] one
//! of other Malloc World programs. Both are read into whatever the pack has become since, and say
//! what that changed. This module touches no file, and imports `game` and all below.

pub mod classic;
mod fitting;
pub mod native;

use crate::game::Game;
use crate::pack::{ItemId, KindId, ZoneId};
use crate::source::{Diagnostic, Diagnostics};

/// The largest save that is read, and so the largest that is written.
pub const MAX_BYTES: u64 = 64 << 20;

/// A game that was read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Restored {
    /// The game.
    pub game: Game,
    /// How it differs from the file, and what is odd about it.
    pub notices: Vec<Notice>,
}

/// Something that the player should know about a game that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Notice {
    /// The pack no longer has the record with this id, which so many items, things or zones were.
    Vanished { id: String, count: u64 },
    /// The player's zone is gone, and they are in this one.
    Displaced(ZoneId),
    /// The player's tile is a wall, and they are on the nearest free one.
    Unwalled,
    /// The pack has this zone and the save did not, so it was made.
    NewZone(ZoneId),
    /// This zone's plan was edited during the game, so it was made afresh.
    Redrawn(ZoneId),
    /// A number was outside what the pack allows.
    Adjusted { what: Quantity, was: i64, now: u32 },
    /// These did not fit the bag's rules, and are in the chest.
    Overflowed { item: ItemId, count: u32 },
    /// The bag or the chest listed none of this item.
    NoneOf(ItemId),
    /// The pack has no monster with this code, so those of a zone became another.
    StandIn { code: i64, zone: ZoneId, kind: KindId },
    /// A section of this name, at this line, was not read.
    SkippedSection { name: String, line: usize },
    /// Nothing in the world wins the game.
    NothingWins,
    /// This portal, in this zone, has no other end to arrive at.
    DeadPortal { portal: KindId, zone: ZoneId },
    /// This portal is nowhere in the world.
    NoPortal(KindId),
    /// The player owns no weapon and no tool.
    NoGear,
}

/// A number that a save holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// The player's level.
    Level,
    /// Their xp.
    Xp,
    /// The xp that their next level takes.
    Threshold,
    /// Their hit points.
    Hp,
    /// Their maximum hit points.
    MaxHp,
    /// The uses left of this item.
    Durability(ItemId),
}

impl Notice {
    /// Whether the file holds something that the game now lacks, and so is worth keeping as it is.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Vanished { .. } | Self::Adjusted { what: Quantity::Level, .. })
    }
}

/// Refuses a file of this many bytes if it is past the limit.
pub fn check_size(name: &str, bytes: u64) -> Result<(), Diagnostics> {
    let problem =
        || format!("`{name}` is larger than the limit of {} MiB for a save", MAX_BYTES >> 20);
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Diagnostic::error(&problem(), None).into()) }
}
