//! Games as text and back: the [`native`] format, which holds everything, and the [`classic`] one
//! of other Malloc World programs. Both are read into whatever the pack has become since, and say
//! what that changed. This module touches no file, and imports `game` and all below.

mod checksum;
pub mod classic;
mod fitting;
pub mod native;
mod plan;

pub use checksum::{checksum, world_checksum, world_checksum_interval};

use crate::game::Game;
use crate::pack::{CounterId, ItemId, KindId, ZoneId};
use crate::source::{Diagnostic, Diagnostics};

/// The largest save that is read. A world at the limits on packs takes under a third of it.
pub const MAX_BYTES: u64 = 1 << 30;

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
    /// The world lacked an end of this portal, so it was placed.
    NewPortal(KindId),
    /// This zone is not as the pack now makes it, and is kept as it was saved.
    Outdated(ZoneId),
    /// This zone was made afresh.
    Redrawn(ZoneId),
    /// And that undid something which had been done there.
    Undone(ZoneId),
    /// A timer had longer to run than the pack now gives it.
    TimerCut,
    /// A fight, a conversation or a song no longer fits the pack, and has ended or starts again.
    Interrupted,
    /// A number was outside what the pack allows.
    Adjusted { what: Quantity, was: i64, now: u32 },
    /// These did not fit the bag's rules, and are in the chest.
    Overflowed { item: ItemId, count: u32 },
    /// This was worn, and the pack has no place for it now. It is in the bag.
    TakenOff(ItemId),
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
    /// This counter, stat, gauge or skill.
    Counter(CounterId),
    /// The hit points of a thing of this kind.
    ThingHp(KindId),
}

impl Notice {
    /// Whether the file holds something that the game now lacks, and so is worth keeping as it is.
    pub fn is_loss(&self) -> bool {
        match self {
            Self::Adjusted { what, .. } => !matches!(what, Quantity::Threshold | Quantity::MaxHp),
            Self::Vanished { .. }
            | Self::Displaced(_)
            | Self::Unwalled
            | Self::Undone(_)
            | Self::TimerCut
            | Self::Interrupted
            | Self::Overflowed { .. }
            | Self::TakenOff(_)
            | Self::StandIn { .. } => true,
            Self::NewZone(_)
            | Self::NewPortal(_)
            | Self::Outdated(_)
            | Self::Redrawn(_)
            | Self::NoneOf(_)
            | Self::SkippedSection { .. }
            | Self::NothingWins
            | Self::DeadPortal { .. }
            | Self::NoPortal(_)
            | Self::NoGear => false,
        }
    }
}

/// Refuses a file of this many bytes if it is past the limit.
pub fn check_size(name: &str, bytes: u64) -> Result<(), Diagnostics> {
    let problem =
        || format!("`{name}` is larger than the limit of {} GiB for a save", MAX_BYTES >> 30);
    if bytes <= MAX_BYTES { Ok(()) } else { Err(Diagnostic::error(&problem(), None).into()) }
}
