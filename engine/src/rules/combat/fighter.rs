//! The numbers that a blow depends on, which a player and a monster have alike.

use crate::pack::{Body, Modifiers, Pack};
use crate::state::{Player, Powers, State};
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
    /// A usual monster, under no status.
    pub fn of_kind(body: Option<&Body>) -> Self {
        Self { modifiers: body.map(|body| body.modifiers).unwrap_or_default(), ..Self::default() }
    }

    /// A player as a game begins, with nothing on.
    pub fn newcomer(pack: &Pack) -> Self {
        Self { modifiers: Powers::new(pack).modifiers, ..Self::default() }
    }
}

impl State {
    /// A thing as it stands now.
    #[inline]
    pub fn fighter(&self, pack: &Pack, thing: ThingId) -> Fighter {
        self.fighter_of(pack, thing, self.seat_of(thing).map(|seat| self.player(seat)))
    }

    #[inline]
    pub fn fighter_of(&self, pack: &Pack, thing: ThingId, player: Option<&Player>) -> Fighter {
        Fighter {
            might_percent: self.world[thing].might_percent,
            modifiers: player
                .map_or_else(|| self.modifiers(pack, thing), |player| player.powers.modifiers),
            armor_percent: player.map_or(0, |player| player.bag.resist_percent(pack)),
            is_immune: self.statuses_of(thing).any(|(status, _)| pack[status].is_immune),
        }
    }
}
