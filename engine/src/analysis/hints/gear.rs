//! What to bring to a fight: weapons that will last, armour, and enough healing.

use std::cell::OnceCell;
use std::cmp::Reverse;

use smallvec::{SmallVec, smallvec};

use super::habits::Habits;
use super::sums::Sums;
use crate::game::View;
use crate::pack::{Amount, Body, Effect, Item, ItemId, Pack};
use crate::rules::{Arm, Blow, Fighter, Party, blows_to_deal, gain_from_dose};
use crate::state::Stack;

/// Nobody carries more weapons, or doses, to one fight than this.
const MOST_WEAPONS: u32 = 24;
const MOST_DOSES: u32 = 60;

/// The last blow gets no answer, but on the map the step up to a foe does.
fn answers_to(pack: &Pack, blows: u64) -> u64 {
    blows - u64::from(!pack.fight.on_map)
}

/// One weapon that is owned or could be had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weapon {
    pub item: ItemId,
    pub deals: u32,
    pub uses: Option<u32>,
    pub is_owned: bool,
}

impl Weapon {
    fn capacity(&self) -> u64 {
        u64::from(self.deals) * u64::from(self.uses.unwrap_or(u32::MAX))
    }
}

/// An item that heals, and how many could be had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remedy {
    pub item: ItemId,
    pub heals: u32,
    pub most: u32,
}

/// What to have in the bag, and the hit points to start with.
#[derive(Clone, Debug, Default)]
pub(super) struct Gear {
    pub weapons: Vec<ItemId>,
    /// Those of the weapons that are yet to be made.
    pub new_weapons: Vec<ItemId>,
    pub armor: Option<ItemId>,
    /// With `most` as the number to bring.
    pub remedy: Option<Remedy>,
    pub hp: u32,
    pub blows: u64,
    pub expected_damage: u64,
}

/// What can be had for fights, at one stage of a plan.
pub(super) struct Armory<'a> {
    pack: &'a Pack,
    habits: Habits,
    is_gamble: bool,
    fighter: Fighter,
    unarmed: Arm,
    /// The strongest first, and of two alike the one that is owned.
    weapons: Vec<Weapon>,
    /// What each can deal, the most first, and whether it is owned.
    capacities: Vec<(u64, bool)>,
    pub owned_armor: Option<ItemId>,
    pub best_armor: Option<ItemId>,
    pub remedy: Option<Remedy>,
    slots: u32,
    hp: u32,
    max_hp: u32,
}

/// What the rest of the plan allows.
pub(super) struct Means<F> {
    /// Whether more of an item can be had.
    pub is_supplied: F,
    pub can_repair: bool,
    pub can_store: bool,
    /// Whether something on the map heals, again and again.
    pub can_rest: bool,
    /// Whether there was no way forward with the usual margin, so that all there is is brought.
    pub is_gamble: bool,
    /// Slots to leave free, for making what goes in the others.
    pub spare_slots: u32,
}

impl<'a> Armory<'a> {
    pub fn new(view: View<'a>, habits: Habits, means: &Means<impl Fn(ItemId) -> bool>) -> Self {
        let (pack, player) = (view.pack(), view.player());
        let owned = || player.bag.stacks().iter().chain(player.chest.stacks());
        let supplied = |is_wanted: fn(&Item) -> bool| {
            pack.items.iter().filter(move |&(id, it)| is_wanted(it) && (means.is_supplied)(id))
        };
        // With nowhere to leave them, the tools come to every fight.
        let tools =
            player.bag.slots().iter().filter(|stack| {
                pack[stack.item].tool.is_some() && pack[stack.item].weapon.is_none()
            });
        let slots = pack.player.slots.saturating_sub(
            means.spare_slots + if means.can_store { 0 } else { tools.count() as u32 },
        );
        let most_weapons = slots.min(pack.player.max_weapons.unwrap_or(u32::MAX)).min(MOST_WEAPONS);

        let (mut sorts, fighter) = (SmallVec::<[(Weapon, u32); 16]>::new(), view.fighter());
        let deals = |roll| habits.counted_on(Blow::new(roll, Some(&fighter), &Fighter::default()));
        let mut add = |item: ItemId, damage: Amount, uses, count: u32, is_owned| {
            let weapon = Weapon { item, deals: deals(damage), uses, is_owned };
            if damage.double_mean() > pack.fight.unarmed_damage.double_mean()
                && weapon.capacity() > 0
            {
                sorts.push((weapon, count.min(most_weapons)));
            }
        };
        for (stack, damage) in owned().filter_map(|it| Some((it, pack[it.item].weapon?))) {
            let uses =
                if means.can_repair { pack[stack.item].durability } else { stack.durability };
            add(stack.item, damage, uses, stack.count, true);
        }
        for (id, item) in supplied(|it| it.weapon.is_some()) {
            item.weapon
                .into_iter()
                .for_each(|damage| add(id, damage, item.durability, u32::MAX, false));
        }
        let each = |&(weapon, count): &(Weapon, u32)| std::iter::repeat_n(weapon, count as usize);
        let count = sorts.iter().map(|it| it.1 as usize).sum();
        let (mut weapons, mut capacities) = (Vec::with_capacity(count), Vec::with_capacity(count));
        sorts.sort_by_key(|(it, _)| (Reverse((it.deals, it.capacity())), !it.is_owned));
        sorts.iter().for_each(|it| weapons.extend(each(it)));
        sorts.sort_by_key(|(it, _)| Reverse(it.capacity()));
        sorts
            .iter()
            .for_each(|it| capacities.extend(each(it).map(|it| (it.capacity(), it.is_owned))));

        let is_armor = |item: &ItemId| {
            pack[*item].armor.is_some_and(|percent| percent > 0) && pack.player.max_armor != Some(0)
        };
        let owned_armor =
            owned().map(|stack| stack.item).filter(is_armor).max_by_key(|&item| pack[item].armor);
        let best_armor = supplied(|it| it.armor.is_some())
            .map(|(id, _)| id)
            .filter(is_armor)
            .chain(owned_armor)
            .max_by_key(|&item| pack[item].armor);

        let remedy_of = |item: ItemId, most| {
            Some(Remedy {
                item,
                heals: pack[item].remedy(view.max_hp()).filter(|&heals| heals > 0)?,
                most,
            })
        };
        let stocked = owned().filter_map(|stack| {
            remedy_of(stack.item, player.owned(stack.item).min(MOST_DOSES.into()) as u32)
        });
        let remedy = supplied(|it| !it.on_use.is_empty())
            .filter_map(|(id, _)| remedy_of(id, u32::MAX))
            .max_by_key(|remedy| remedy.heals);
        let remedy = remedy.or_else(|| {
            stocked.max_by_key(|remedy| u64::from(remedy.heals) * u64::from(remedy.most))
        });
        let hp = if means.can_rest || remedy.is_some_and(|remedy| remedy.most == u32::MAX) {
            view.max_hp()
        } else {
            view.actor().hp
        };
        Self {
            pack,
            habits,
            is_gamble: means.is_gamble,
            fighter,
            unarmed: Arm::dealing(deals(pack.fight.unarmed_damage), None),
            weapons,
            capacities,
            owned_armor,
            best_armor,
            remedy,
            slots,
            hp,
            max_hp: view.max_hp(),
        }
    }

    /// The least new gear with which a foe is beaten. When the dice must be trusted, the best.
    pub fn gear_against(&self, foe: &Body) -> Option<Gear> {
        // Nothing is gained by saving effort on the last fight.
        let armor = if self.habits.seeks_upgrades && Effect::wins(&foe.on_defeat) {
            self.best_armor
        } else {
            self.owned_armor
        };
        let all = [(true, armor), (false, armor), (false, self.best_armor), (false, None)];
        let all = &all[if self.is_gamble { 2 } else { 0 }..];
        let mut distinct = (0..all.len()).filter(|&nth| !all[..nth].contains(&all[nth]));
        distinct.find_map(|nth| {
            let (only_owned, armor) = all[nth];
            let free_slots = self.slots.checked_sub(armor.map_or(0, |_| 1))?;
            let mut most = free_slots
                .min(self.pack.player.max_weapons.unwrap_or(u32::MAX))
                .min(MOST_WEAPONS) as usize;
            // Each weapon fewer is a slot more for healing.
            loop {
                let weapons = self.weapons_for(foe.hp.high, most, only_owned);
                let arms = weapons.iter().map(|weapon| Arm::dealing(weapon.deals, weapon.uses));
                let blows = blows_to_deal(arms.chain([self.unarmed]), foe.hp.high).ok()?;
                most = match self.with_healing(foe, blows, armor, free_slots - weapons.len() as u32)
                {
                    Some(gear) => {
                        let new_weapons = weapons
                            .iter()
                            .filter(|weapon| !weapon.is_owned)
                            .map(|weapon| weapon.item)
                            .collect();
                        return Some(Gear {
                            weapons: weapons.iter().map(|weapon| weapon.item).collect(),
                            new_weapons,
                            ..gear
                        });
                    }
                    None => weapons.len().checked_sub(1)?,
                };
            }
        })
    }

    /// With the best armour, the weapons that end it soonest, and healing in every slot that is left.
    pub fn best_sums(&self, foe: &Body) -> Sums {
        let slots = self.slots.saturating_sub(self.best_armor.map_or(0, |_| 1));
        let most = slots.min(self.pack.player.max_weapons.unwrap_or(u32::MAX)).min(MOST_WEAPONS);
        let weapons = self.weapons_for(foe.hp.high, most as usize, false);
        let arms = weapons.iter().map(|weapon| Arm::dealing(weapon.deals, weapon.uses));
        let blows = blows_to_deal(arms.chain([self.unarmed]), foe.hp.high);
        let blow = self.habits.expected_of(self.blow_of(foe, self.best_armor));
        let healing = self.remedy.map_or(0, |remedy| {
            let doses = self.doses_that_fit(remedy, slots - weapons.len() as u32);
            gain_from_dose(remedy.heals, self.max_hp, blow) * u64::from(doses)
        });
        Sums {
            foe_hp: foe.hp.high,
            weapons: weapons.iter().map(|weapon| weapon.item).collect(),
            runs_out_at: blows.err().map(u64::from),
            blows: blows.unwrap_or(0),
            damage: blows.map_or(0, |it| answers_to(self.pack, it).saturating_mul(blow.into())),
            health: self.hp,
            healing,
        }
    }

    fn blow_of(&self, foe: &Body, armor: Option<ItemId>) -> Blow {
        let armor_percent = armor.and_then(|armor| self.pack[armor].armor).unwrap_or(0);
        Blow::new(foe.damage, Some(&Fighter::default()), &Fighter { armor_percent, ..self.fighter })
    }

    fn doses_that_fit(&self, remedy: Remedy, free_slots: u32) -> u32 {
        let item = &self.pack[remedy.item];
        free_slots
            .max((!item.takes_slot).into())
            .saturating_mul(item.stack)
            .min(remedy.most)
            .min(MOST_DOSES)
    }

    /// At most `most` weapons that deal `hp` in few blows, or else those that deal the most.
    pub fn weapons_for(&self, hp: u32, most: usize, only_owned: bool) -> SmallVec<[Weapon; 4]> {
        let usable = self.weapons.iter().copied().filter(|weapon| weapon.is_owned || !only_owned);
        if let Some(best) =
            usable.clone().next().filter(|best| most > 0 && best.capacity() >= hp.into())
        {
            return smallvec![best];
        }
        let mut pool = SmallVec::<[Weapon; 64]>::new();
        let mut capacities = SmallVec::<[u64; 64]>::new();
        usable.for_each(|it| pool.push(it));
        self.capacities
            .iter()
            .filter(|it| it.1 || !only_owned)
            .for_each(|it| capacities.push(it.0));
        let (mut chosen, mut left) = (SmallVec::<[Weapon; 4]>::new(), u64::from(hp));
        while chosen.len() < most && left > 0 && !pool.is_empty() {
            let picks = (most - chosen.len()).min(pool.len());
            let at_most = capacities[..picks]
                .iter()
                .fold(0_u64, |sum, &capacity| sum.saturating_add(capacity));
            // The strongest weapon that leaves the rest able to finish, and so the most lasting if none does.
            let spare = at_most.saturating_sub(left);
            let least = if at_most < left {
                capacities[0]
            } else {
                capacities[picks - 1].saturating_sub(spare)
            };
            let weapon =
                pool.remove(pool.iter().position(|weapon| weapon.capacity() >= least).unwrap_or(0));
            capacities.remove(
                capacities.iter().position(|&capacity| capacity == weapon.capacity()).unwrap_or(0),
            );
            left = left.saturating_sub(weapon.capacity());
            chosen.push(weapon);
        }
        chosen.sort_by_key(|weapon| Reverse(weapon.deals));
        chosen
    }

    fn with_healing(
        &self,
        foe: &Body,
        blows: u64,
        armor: Option<ItemId>,
        free_slots: u32,
    ) -> Option<Gear> {
        let foe_blow = self.blow_of(foe, armor);
        let blow = self.habits.expected_of(foe_blow);
        let answers = answers_to(self.pack, blows);
        let needed = answers.saturating_mul(blow.into()).saturating_add(1);
        let mean_blow = Habits { pessimism: 0, ..self.habits }.expected_of(foe_blow);
        let gear = Gear {
            armor,
            blows,
            expected_damage: answers.saturating_mul(mean_blow.into()),
            ..Gear::default()
        };
        let shortfall = needed.saturating_sub(self.hp.into());
        let Some(remedy) = self.remedy else {
            return (shortfall == 0).then_some(Gear { hp: needed as u32, ..gear });
        };
        let fit = self.doses_that_fit(remedy, free_slots);
        let (doses, hp) = match gain_from_dose(remedy.heals, self.max_hp, blow) {
            gain if shortfall > gain * u64::from(fit) => return None,
            _ if self.is_gamble => (fit, self.hp),
            _ if shortfall == 0 => (0, needed as u32),
            gain => {
                let doses = shortfall.div_ceil(gain);
                (doses as u32, needed.saturating_sub(doses * gain).max(1) as u32)
            }
        };
        Some(Gear { remedy: Some(Remedy { most: doses, ..remedy }), hp, ..gear })
    }
}

/// How a foe would go with the bag as it is, as the player sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Readiness {
    Ready,
    ReadyWithHealing,
    Unready,
}

/// The bag as a plain fight sees it, worked out once for any number of foes.
pub(super) struct Loadout<'a> {
    view: View<'a>,
    habits: Habits,
    /// The arms, with the strongest first and bare hands last, and their bearer.
    known: OnceCell<(SmallVec<[Arm; 4]>, Fighter)>,
}

impl<'a> Loadout<'a> {
    pub fn new(view: View<'a>, habits: Habits) -> Self {
        Self { view, habits, known: OnceCell::new() }
    }

    fn work_out(&self) -> (SmallVec<[Arm; 4]>, Fighter) {
        let (at, fighter) = (self.view.situation(), self.view.fighter());
        let arm = |slot: Option<usize>| {
            let blow = Blow::new(
                at.weapon_roll(slot, Party::Nobody).0,
                Some(&fighter),
                &Fighter::default(),
            );
            Arm::dealing(
                self.habits.counted_on(blow),
                slot.and_then(|slot| at.player.bag.stacks()[slot].durability),
            )
        };
        let arms = match at.pack.has_rich_fights() {
            true => SmallVec::new(),
            false => at
                .weapons_in_order(Party::Nobody)
                .into_iter()
                .map(Some)
                .chain([None])
                .map(arm)
                .collect(),
        };
        (arms, fighter)
    }

    pub fn readiness(&self, foe: &Body) -> Readiness {
        let (arms, fighter) = self.known.get_or_init(|| self.work_out());
        let Ok(blows) = blows_to_deal(arms.iter().copied(), foe.hp.high) else {
            return Readiness::Unready;
        };
        let foe_blow = Blow::new(foe.damage, Some(&Fighter::default()), fighter);
        let (view, blow) = (self.view, self.habits.expected_of(foe_blow));
        let (hp, damage) = (
            u64::from(view.actor().hp),
            answers_to(view.pack(), blows).saturating_mul(blow.into()),
        );
        let gain = |stack: &Stack| {
            gain_from_dose(
                view.pack()[stack.item].remedy(view.max_hp()).unwrap_or(0),
                view.max_hp(),
                blow,
            )
            .saturating_mul(stack.count.into())
        };
        match damage {
            _ if damage < hp => Readiness::Ready,
            _ if damage
                < view.player().bag.stacks().iter().map(gain).fold(hp, u64::saturating_add) =>
            {
                Readiness::ReadyWithHealing
            }
            _ => Readiness::Unready,
        }
    }
}
