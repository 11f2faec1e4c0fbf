//! Weapons against foes, for a pack and not for a game.

use super::blow::{Arm, Blow, blows_to_deal};
use super::fighter::Fighter;
use super::side_effects::{Lens, Side, Toll};
use crate::pack::formula::{Number, Reading, Who};
use crate::pack::{Amount, Condition, ElementId, ItemId, KindId, Pack, Threat};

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
    /// With no weapon, it is bare hands. `None` if the blows do no harm, or the kind is no monster.
    pub fn of(pack: &Pack, weapon: Option<ItemId>, kind: KindId) -> Option<Self> {
        let (foe, lens) = (pack[kind].body.as_ref()?, Newcomer { pack, weapon, kind });
        let edge = weapon.map_or(Some((pack.fight.unarmed_damage, None)), |item| {
            Some((pack[item].weapon?, pack[item].element))
        })?;
        let fighters @ [player, monster] = &[Fighter::newcomer(pack), Fighter::of_kind(Some(foe))];
        let hit_percent =
            |side| pack.fight.hit_percent.map_or(100, |it| lens.size(it, side, None).usual());
        let roll = lens.size(edge.0, Side::Player, edge.1.map(|it| (Side::Foe, it)));
        let deals_hundredths = Blow::new(roll, Some(player), monster)
            .aimed(hit_percent(Side::Player))
            .mean_hundredths();
        let hp = lens.size(foe.hp, Side::Player, None).usual();
        let blows = blows_to_deal([Arm { deals_hundredths, uses: None }], hp).ok()?;
        let uses = weapon.and_then(|item| pack[item].durability);
        let copies = uses.map_or(1, |uses| blows.div_ceil(uses.max(1).into()));
        let most_carried = pack.player.max_weapons.unwrap_or(u32::MAX).min(pack.player.slots);
        let blow = Blow::new(lens.size(foe.damage, Side::Foe, None), Some(monster), player)
            .aimed(hit_percent(Side::Foe));
        let answer = Toll::of_blow(blow).and(Toll::of(&lens, &foe.on_hit, Side::Foe, fighters, hp));
        Some(Self {
            blows,
            copies,
            can_be_carried: weapon.is_none() || copies <= most_carried.into(),
            expected_damage: answer.times(blows.saturating_sub(1)).mean_hundredths.div_ceil(100),
        })
    }
}

/// A new player with a weapon, and a whole foe. Every condition is taken to hold.
struct Newcomer<'a> {
    pack: &'a Pack,
    weapon: Option<ItemId>,
    kind: KindId,
}

impl Lens for Newcomer<'_> {
    fn pack(&self) -> &Pack {
        self.pack
    }

    fn holds(&self, _: Condition, _: Side) -> bool {
        true
    }

    fn size(&self, amount: Amount, actor: Side, victim: Option<(Side, ElementId)>) -> Amount {
        let (pack, foe) = (self.pack, &self.pack[self.kind]);
        let read = |reading| {
            let Reading::Of(who, number) = reading else { return 0 };
            let is_foes = who != Who::Player && (who == Who::Own) == (actor == Side::Foe);
            match number {
                Number::Counter(id) if is_foes => foe.influence.stat(id),
                Number::Counter(id) => {
                    i64::from(pack[id].start)
                        + self.weapon.map_or(0, |it| pack[it].influence.stat(id))
                }
                Number::Hp | Number::MaxHp => {
                    if is_foes { foe.full_hp() } else { pack.max_hp(1) }.into()
                }
                Number::Level => {
                    foe.body.as_ref().filter(|_| is_foes).map_or(1, |body| body.level).into()
                }
                Number::Column | Number::Row | Number::Has(_) | Number::Carries(_) => 0,
            }
        };
        let resisted = victim
            .filter(|(side, _)| *side == Side::Foe)
            .map_or(0, |(_, it)| foe.influence.resistance(Threat::Element(it)));
        pack.size(amount, &read).at_percent((100 - resisted.min(100)) as u32)
    }
}
