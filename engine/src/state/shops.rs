//! What traders have run out of, and what they have bought.

use std::collections::BTreeMap;

use super::chest::Chest;
use crate::pack::ItemId;

/// All NPCs of one kind share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shop {
    /// How many of each item have gone since the stock was whole. None is 0.
    pub sold: BTreeMap<ItemId, u32>,
    /// The pieces with affixes that a player has sold here, and can buy back.
    pub shelf: Chest,
}
