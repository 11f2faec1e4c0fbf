//! Weapons against foes, for a pack and not for a game.

use super::blow::{Arm, Blow, blows_to_deal};
use super::fighter::Fighter;
use super::side_effects::{Side, Toll};
use crate::pack::{Body, ItemId, Pack};

/// One kind of weapon against one kind of foe, on average, for a new player with no armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Matchup {
    /// The blows to win.
    pub blows: u64,
    /// How many of the weapon those take, new.
    pub copies: u64,
    /// Whether the bag can hold so many.
    pub can_be_carried: bool,
    /// The damage taken meanwhile.
    pub expected_damage: u64,
}

impl Matchup {
    /// With no weapon, it is bare hands. `None` if the blows do no harm.
    pub fn of(pack: &Pack, weapon: Option<ItemId>, foe: &Body) -> Option<Self> {
        let roll = weapon.map_or(Some(pack.fight.unarmed_damage), |item| pack[item].weapon)?;
        let fighters @ [player, monster] = &[Fighter::newcomer(pack), Fighter::default()];
        let deals_hundredths = Blow::new(roll, Some(player), monster).mean_hundredths();
        let blows = blows_to_deal([Arm { deals_hundredths, uses: None }], foe.hp).ok()?;
        let uses = weapon.and_then(|item| pack[item].durability);
        let copies = uses.map_or(1, |uses| blows.div_ceil(uses.max(1).into()));
        let most_carried = pack.player.max_weapons.unwrap_or(u32::MAX).min(pack.player.slots);
        let answer = Toll::of_blow(Blow::new(foe.damage, Some(monster), player)).and(Toll::of(
            (pack, &|_| true),
            &foe.on_hit,
            Side::Foe,
            fighters,
            foe.hp,
        ));
        Some(Self {
            blows,
            copies,
            can_be_carried: weapon.is_none() || copies <= most_carried.into(),
            expected_damage: answer.times(blows.saturating_sub(1)).mean_hundredths.div_ceil(100),
        })
    }
}
