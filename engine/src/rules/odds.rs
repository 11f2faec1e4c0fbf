//! What a fight is likely to cost, worked out before it.

use super::{Bag, Situation, after_armor};
use crate::pack::{Amount, Body, ItemId, Pack};
use crate::world::ThingId;

/// A weapon as a fight sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub damage: Amount,
    /// `None` if it never wears.
    pub uses: Option<u32>,
}

/// The blows that it takes to deal `hp` with each arm in turn, or else all that they can deal.
/// `double_blow` says twice what one blow is counted as, so that a mean is a whole number.
pub(crate) fn blows_to_deal(
    arms: impl IntoIterator<Item = Arm>,
    hp: u32,
    double_blow: fn(Amount) -> u64,
) -> Result<u64, u32> {
    let (mut left, mut blows) = (2 * u64::from(hp), 0);
    for (each, uses) in arms
        .into_iter()
        .map(|arm| (double_blow(arm.damage), arm.uses))
        .filter(|&(each, _)| each > 0)
    {
        let needed = left.div_ceil(each);
        match uses.map(u64::from) {
            Some(uses) if uses < needed => (left, blows) = (left - uses * each, blows + uses),
            _ => return Ok(blows + needed),
        }
    }
    Err(hp - left.div_ceil(2) as u32)
}

/// A fight's prospects if the player only attacks, with the weapon in hand and then the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// In a word.
    pub verdict: Verdict,
    /// The blows to win, on average. 0 if the weapons cannot.
    pub blows: u64,
    /// The damage to expect meanwhile.
    pub expected_damage: u64,
    /// The most that it can come to, unless bad blows could wear out every weapon.
    pub worst_damage: Option<u64>,
    /// One blow of the foe's, through the player's armour.
    pub foe_blow: Amount,
    /// The slot of the weapon to start with, if any.
    pub first_weapon: Option<usize>,
    /// Whether that weapon is still unbroken after the fight.
    pub first_weapon_lasts: bool,
    /// Whether the foe could answer the next attack with a killing blow.
    pub next_blow_could_kill: bool,
}

/// How a fight is likely to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// In a win, whatever the dice do.
    Safe,
    /// In a win, unless the dice are bad.
    Risky,
    /// In death, without healing.
    Deadly,
    /// The weapons would all break first, having dealt this much.
    Unwinnable(u32),
}

impl Odds {
    pub(crate) fn of(pack: &Pack, bag: &Bag, hp: u32, foe_hp: u32, foe_damage: Amount) -> Self {
        let resisted = |blow| after_armor(blow, bag.resist_percent(pack));
        let foe_blow = Amount { low: resisted(foe_damage.low), high: resisted(foe_damage.high) };
        Self::with(pack, bag, (hp, None), (foe_hp, foe_blow))
    }

    /// `own_blow` takes the place of every weapon.
    fn with(
        pack: &Pack,
        bag: &Bag,
        (hp, own_blow): (u32, Option<Amount>),
        (foe_hp, foe_blow): (u32, Amount),
    ) -> Self {
        let arm = |slot: usize| {
            let stack = bag.stacks()[slot];
            let uses = stack.durability;
            Arm { damage: pack[stack.item].weapon.unwrap_or_default(), uses }
        };
        let mut slots: Vec<usize> =
            bag.sound_weapons(pack).filter(|_| own_blow.is_none()).collect();
        slots.sort_by_key(|&slot| {
            (bag.in_hand() != Some(slot), std::cmp::Reverse(arm(slot).damage.double_mean()))
        });
        let arms = slots
            .iter()
            .map(|&slot| arm(slot))
            .chain([Arm { damage: own_blow.unwrap_or(pack.fight.unarmed_damage), uses: None }]);
        let usual = blows_to_deal(arms.clone(), foe_hp, Amount::double_mean);
        let most = blows_to_deal(arms.clone(), foe_hp, |damage| 2 * u64::from(damage.low)).ok();
        let at_best = blows_to_deal(arms, foe_hp, |damage| 2 * u64::from(damage.high));

        let blows = usual.or(at_best).unwrap_or(0);
        // The last blow gets no answer.
        let expected_damage =
            blows.saturating_sub(1).saturating_mul(foe_blow.double_mean()).div_ceil(2);
        let worst_damage =
            most.map(|blows| blows.saturating_sub(1).saturating_mul(foe_blow.high.into()));
        let verdict = match at_best {
            Err(dealt) => Verdict::Unwinnable(dealt),
            Ok(_) if worst_damage.is_some_and(|worst| worst < hp.into()) => Verdict::Safe,
            Ok(_) if expected_damage < hp.into() => Verdict::Risky,
            Ok(_) => Verdict::Deadly,
        };
        let first_weapon = slots.first().copied();
        let first_uses = first_weapon.and_then(|slot| arm(slot).uses);
        Self {
            verdict,
            blows,
            expected_damage,
            worst_damage,
            foe_blow,
            first_weapon,
            first_weapon_lasts: blows > 0 && first_uses.is_none_or(|uses| u64::from(uses) > blows),
            next_blow_could_kill: foe_blow.high >= hp && most != Some(1),
        }
    }
}

impl Situation<'_> {
    /// Where the player strikes with a skill, each of their blows counts as halfway from that to their
    /// strongest, since the others must be paid for. A foe's counts as its strongest that gives no warning.
    pub fn odds(&self, id: ThingId) -> Option<Odds> {
        let (pack, foe, actor) = (self.pack, &self.state.world[id], self.player.actor);
        let body = pack[foe.kind].body.as_ref()?;
        let skills = body
            .skills
            .iter()
            .filter_map(|&skill| pack[skill].skill.as_ref().filter(|skill| !skill.warns)?.blow());
        let damage = skills.map(|(blow, _)| blow).fold(body.damage, |one, other| {
            std::cmp::max_by_key(one, other, |blow| blow.double_mean())
        });
        let dealt = |blow| self.state.dealt(pack, blow, Some(id), actor);
        let own_blow = pack.player.strike.filter(|_| pack.fight.on_map).and_then(|strike| {
            let known = pack
                .skills()
                .filter(|&(skill, _)| self.player.powers[skill] > 0)
                .filter_map(|(skill, _)| self.usual_blow(skill));
            let (plain, best) =
                (self.usual_blow(strike)?, known.max_by_key(|blow| blow.double_mean())?);
            Some(Amount { low: plain.low.midpoint(best.low), high: plain.high.midpoint(best.high) })
        });
        let foe_hp = if foe.hp == 0 { foe.full_hp(pack) } else { foe.hp };
        Some(Odds::with(
            pack,
            &self.player.bag,
            (self.actor.hp, own_blow),
            (foe_hp, Amount { low: dealt(damage.low), high: dealt(damage.high) }),
        ))
    }
}

/// One kind of weapon against one kind of foe, on average and with no armour.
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
        let damage = weapon.map_or(Some(pack.fight.unarmed_damage), |item| pack[item].weapon)?;
        let blows =
            blows_to_deal([Arm { damage, uses: None }], foe.hp, Amount::double_mean).ok()?;
        let copies = weapon
            .and_then(|item| pack[item].durability)
            .map_or(1, |uses| blows.div_ceil(uses.max(1).into()));
        Some(Self {
            blows,
            copies,
            can_be_carried: weapon.is_none()
                || copies
                    <= pack.player.max_weapons.unwrap_or(u32::MAX).min(pack.player.slots).into(),
            expected_damage: blows
                .saturating_sub(1)
                .saturating_mul(foe.damage.double_mean())
                .div_ceil(2),
        })
    }
}
