//! What sets one piece of gear apart from others of its item.

use crate::pack::{AffixId, Id};

/// A piece has at most so many.
const MOST: usize = 4;

/// Each affix of a piece with its power, in the order of the pack's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Affixes([(u16, u16); MOST]);

impl Affixes {
    /// The most power that one can have.
    pub(crate) const MOST_POWER: u32 = u16::MAX as u32;

    /// Whether the piece is a plain one.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0[0].1 == 0
    }

    /// Each, with its power.
    pub fn iter(self) -> impl Iterator<Item = (AffixId, u32)> + Clone {
        let own = self.0.into_iter().take_while(|&(_, power)| power > 0);
        own.map(|(index, power)| (AffixId::from_index(index.into()), power.into()))
    }

    /// The power of one, or 0.
    pub fn power(self, affix: AffixId) -> u32 {
        self.iter().find(|&(own, _)| own == affix).map_or(0, |(_, power)| power)
    }

    /// The same with one at a power, or at 0 without it. If there is no room for it, they are as they were.
    #[must_use]
    pub(crate) fn with(self, affix: AffixId, power: u32) -> Self {
        let mut all = Vec::from_iter(self.iter().filter(|&(own, _)| own != affix));
        all.extend((power > 0 && all.len() < MOST).then_some((affix, power.min(Self::MOST_POWER))));
        all.sort_unstable();
        Self(std::array::from_fn(|slot| {
            all.get(slot).map_or((0, 0), |&(id, power)| (id.index() as u16, power as u16))
        }))
    }
}
