//! How a command names belongings.

use super::refusal::Refusal;
use crate::pack::ItemId;

/// Which belongings a command means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// Any of this item.
    Item(ItemId),
    /// Those in this slot in use, from 0. For `take`, this entry of the chest.
    Slot(u32),
}

/// How many a command means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// This many, or it is refused.
    Exactly(u32),
    /// As many as can be, and at least one.
    All,
}

impl Count {
    /// A single one.
    pub const ONE: Self = Self::Exactly(1);

    /// The number meant, if it is within every limit. Each limit comes with its refusal.
    pub(crate) fn within(self, limits: &[(u32, Refusal)]) -> Result<u32, Refusal> {
        let least = match self {
            Self::Exactly(0) => return Err(Refusal::ZeroCount),
            Self::Exactly(count) => count,
            Self::All => 1,
        };
        match (limits.iter().find(|&&(most, _)| most < least), self) {
            (Some(&(_, refusal)), _) => Err(refusal),
            (None, Self::All) => Ok(limits.iter().map(|&(most, _)| most).min().unwrap_or(least)),
            (None, Self::Exactly(_)) => Ok(least),
        }
    }
}
