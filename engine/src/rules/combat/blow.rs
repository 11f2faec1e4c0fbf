//! One blow, between any two fighters. The rule rolls this value, and all that foretells a fight asks it.

use super::fighter::Fighter;
use crate::pack::{Amount, percent_with};

const MOST_RESISTED: i32 = 80;
const MOST_DODGED: i32 = 60;

/// A blow that has yet to be rolled, with all that the striker and the victim do to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    roll: Amount,
    power_percent: u32,
    taken_percent: u32,
    armor_percent: u32,
    dodge_percent: u32,
    is_warded: bool,
}

impl Blow {
    /// One with no striker, such as a poison's, cannot be dodged.
    #[inline]
    pub(crate) fn new(roll: Amount, striker: Option<&Fighter>, victim: &Fighter) -> Self {
        let power = |it: &Fighter| {
            Amount::scale(it.might_percent, percent_with(it.modifiers.damage_percent))
        };
        Self {
            roll,
            power_percent: striker.map_or(100, power),
            taken_percent: percent_with(
                -victim.modifiers.resist_percent.clamp(-1000, MOST_RESISTED),
            ),
            armor_percent: victim.armor_percent,
            dodge_percent: striker
                .map_or(0, |_| victim.modifiers.dodge_percent.clamp(0, MOST_DODGED) as u32),
            is_warded: victim.is_immune,
        }
    }

    /// The same for a plain blow, which has only some chance to be on target.
    #[inline]
    pub(crate) fn aimed(self, hit_percent: u32) -> Self {
        let landing = (100 - self.dodge_percent) * hit_percent;
        Self { dodge_percent: 100 - (landing / 100).max(landing.min(1)), ..self }
    }

    /// What the dice can show.
    pub(crate) fn roll(self) -> Amount {
        self.roll
    }

    /// What a roll comes to: by the striker's power, then the victim's resistance, then armour. Each
    /// rounds half up, and leaves at least 1 of a roll that was not 0.
    #[inline]
    pub(crate) fn dealt(self, rolled: u32) -> u32 {
        let resisted = Amount::scale(Amount::scale(rolled, self.power_percent), self.taken_percent);
        let through_armor = Amount::scale(resisted, 100 - self.armor_percent).max(rolled.min(1));
        if self.is_warded { 0 } else { through_armor }
    }

    /// What it deals when it lands.
    #[inline]
    pub fn range(self) -> Amount {
        let ends = Amount::between(self.dealt(self.roll.low), self.dealt(self.roll.high));
        match u32::try_from(self.roll.mean_hundredths()) {
            Ok(mean) if self.roll.is_skewed() => ends.with_mean(self.dealt(mean).into()),
            _ => ends,
        }
    }

    /// The chance that it misses.
    pub fn dodge_percent(self) -> u32 {
        self.dodge_percent
    }

    /// The least that it can deal, which is 0 if it can miss.
    pub(crate) fn least(self) -> u32 {
        if self.dodge_percent > 0 { 0 } else { self.dealt(self.roll.low) }
    }

    /// The most.
    pub fn most(self) -> u32 {
        self.dealt(self.roll.high)
    }

    /// The mean, with misses, in hundredths of a hit point.
    pub fn mean_hundredths(self) -> u64 {
        (self.range().mean_hundredths() * u64::from(100 - self.dodge_percent)).div_ceil(100)
    }
}

/// A way to strike, as a count of blows sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub deals_hundredths: u64,
    /// `None` if it never wears.
    pub uses: Option<u32>,
}

impl Arm {
    pub fn dealing(hit_points: u32, uses: Option<u32>) -> Self {
        Self { deals_hundredths: 100 * u64::from(hit_points), uses }
    }
}

/// The blows that it takes to deal `hp` with each arm in turn, or else all that they can deal.
pub(crate) fn blows_to_deal(arms: impl IntoIterator<Item = Arm>, hp: u32) -> Result<u64, u32> {
    let (mut left, mut blows) = (100 * u64::from(hp), 0);
    for Arm { deals_hundredths: each, uses } in
        arms.into_iter().filter(|arm| arm.deals_hundredths > 0)
    {
        let needed = left.div_ceil(each);
        match uses.map(u64::from) {
            Some(uses) if uses < needed => (left, blows) = (left - uses * each, blows + uses),
            _ => return Ok(blows + needed),
        }
    }
    Err(hp - left.div_ceil(100) as u32)
}

/// What one dose of healing is sure to be worth in a fight where a round costs at most `toll`: it is
/// taken at the last moment, and takes a round.
pub(crate) fn gain_from_dose(heals: u32, max_hp: u32, toll: u32) -> u64 {
    heals.min(max_hp.saturating_sub(toll)).saturating_sub(toll).into()
}
