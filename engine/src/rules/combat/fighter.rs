//! The numbers that a blow depends on, which a player and a monster have alike.

use crate::pack::{Modifiers, Pack};
use crate::state::{Powers, State};
use crate::world::ThingId;

/// A player, a monster or a device, as it strikes or is struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fighter {
    pub might_percent: u32,
    pub modifiers: Modifiers,
    pub armor_percent: u32,
    pub is_immune: bool,
}

impl Default for Fighter {
    fn default() -> Self {
        Self {
            might_percent: 100,
            modifiers: Modifiers::default(),
            armor_percent: 0,
            is_immune: false,
        }
    }
}

impl Fighter {
    /// A player as a game begins, with nothing on.
    pub fn newcomer(pack: &Pack) -> Self {
        Self { modifiers: Powers::new(pack).modifiers, ..Self::default() }
    }
}

impl State {
    /// A thing as it stands now.
    #[inline]
    pub fn fighter(&self, pack: &Pack, thing: ThingId) -> Fighter {
        let armor = self.seat_of(thing).map(|seat| self.player(seat).bag.resist_percent(pack));
        Fighter {
            might_percent: self.world[thing].might_percent,
            modifiers: self.modifiers(pack, thing),
            armor_percent: armor.unwrap_or(0),
            is_immune: self.statuses_of(thing).any(|(status, _)| pack[status].is_immune),
        }
    }
}
