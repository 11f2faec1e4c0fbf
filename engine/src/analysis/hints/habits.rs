//! How warily a player plans.

use crate::pack::Amount;
use crate::rules::Blow;

/// The few numbers that tell one kind of player's plans from another's. The default leaves nothing
/// to luck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habits {
    /// How bad the dice are expected to be: 100 for the worst, 0 for the mean, -100 for the best.
    pub pessimism: i32,
    /// How hard a foe is thought to hit, as a share of the truth.
    pub respect_percent: u32,
    /// With no fight in view, health is restored once it is down to this share.
    pub heals_at_percent: u32,
    /// Whether better gear is made for its own sake, and not only for a foe that needs it.
    pub seeks_upgrades: bool,
    /// What has been learnt of fights that the odds do not see all of: more damage to allow for.
    pub caution_percent: u32,
}

impl Default for Habits {
    fn default() -> Self {
        Self::WARY
    }
}

impl Habits {
    pub(super) const WARY: Self = Self {
        pessimism: 100,
        respect_percent: 100,
        heals_at_percent: 33,
        seeks_upgrades: true,
        caution_percent: 0,
    };

    /// What their own blow is counted on to deal, in the long run.
    pub(super) fn counted_on(self, blow: Blow) -> u32 {
        Amount::scale(blow.range().at_luck(-self.pessimism), 100 - blow.dodge_percent())
    }

    /// The damage to allow for in a fight that usually costs so much.
    pub(super) fn allowance(self, usual: u64) -> u64 {
        let percent =
            u64::from(self.respect_percent.saturating_add_signed(self.pessimism * 3 / 10))
                * u64::from(100 + self.caution_percent)
                / 100;
        usual.saturating_mul(percent) / 100
    }

    /// What a foe's blow is expected to deal when it lands.
    pub fn expected_of(self, blow: Blow) -> u32 {
        let rolled = u64::from(blow.roll().at_luck(self.pessimism));
        blow.dealt(
            (rolled * u64::from(self.respect_percent)).div_ceil(100).min(u32::MAX.into()) as u32
        )
    }
}
