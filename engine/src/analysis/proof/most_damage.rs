//! The most damage that can be brought to one fight scene. A foe is whole again after each, so that is
//! also the most health that can be beaten.

use super::facts::ENDLESS;
use crate::pack::{Amount, Area, Counter, Effect, Item, Modifiers, Pack, Status};
use crate::rules::{Blow, Fighter};

/// What some slots of one item deal, each.
#[derive(Clone, Copy)]
struct Load {
    damage: u64,
    slots: u64,
    is_weapon: bool,
}

#[derive(Clone)]
pub(super) struct MostDamage<'a> {
    pack: &'a Pack,
    /// Each item that can harm, and how many of it can be had.
    arms: Vec<(&'a Item, u64)>,
    /// All that stats and statuses can add to the player's damage, and take from a foe's resistance.
    stats: Modifiers,
    statuses: Modifiers,
    foe: Fighter,
    /// The best way to fill the bag with the first so many arms, the strongest first.
    loads: Vec<Load>,
    packed: usize,
    /// From what takes no slot.
    loose: u64,
}

/// What is rolled for each blow that using an item up strikes at the foe.
fn thrown(item: &Item) -> impl Iterator<Item = Amount> {
    item.on_use.iter().filter(|effect| effect.area == Area::Foe).filter_map(Effect::harm)
}

pub(super) fn can_harm(item: &Item) -> bool {
    item.weapon.is_some() || thrown(item).next().is_some()
}

impl<'a> MostDamage<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        let (stats, statuses, foe, arms, loads) = Default::default();
        let mut most = Self { pack, arms, stats, statuses, foe, loads, packed: 0, loose: 0 };
        for (_, counter) in pack.counters.iter() {
            most.add_points(counter, if counter.is_lasting { counter.max } else { counter.start });
        }
        most
    }

    /// Allows for up to `most` of an item.
    pub fn add_item(&mut self, item: &'a Item, most: u64) {
        self.arms.extend(can_harm(item).then_some((item, most)));
    }

    /// Allows for so many more points of a stat.
    pub fn add_points(&mut self, stat: &Counter, points: u32) {
        if let Some(each) = stat.per_point.filter(|each| each.damage_percent > 0) {
            self.stats = self.stats.plus(each, points);
            self.unpack();
        }
    }

    /// Allows for a status on the player.
    pub fn add_status(&mut self, status: &Status) {
        if status.modifiers.damage_percent > 0 {
            self.statuses = self.statuses.plus(status.modifiers, 1);
            self.unpack();
        }
    }

    /// And for one on the foe.
    pub fn add_foes_status(&mut self, status: &Status) {
        if status.modifiers.resist_percent < 0 {
            self.foe.modifiers = self.foe.modifiers.plus(status.modifiers, 1);
            self.unpack();
        }
    }

    fn unpack(&mut self) {
        (self.loads, self.packed, self.loose) = Default::default();
    }

    /// The most that one of an item deals before it is broken or used up.
    pub fn potential(&self, item: &Item) -> u64 {
        let player = Fighter { modifiers: self.stats.under(self.statuses), ..Fighter::default() };
        let most = |roll| u64::from(Blow::new(roll, Some(&player), &self.foe).most());
        let uses = item.durability.map_or(ENDLESS, u64::from);
        let blows = item.weapon.map_or(0, |roll| uses.saturating_mul(most(roll)));
        let throws = if item.has_charges() { uses } else { 1 };
        thrown(item).map(|roll| throws.saturating_mul(most(roll))).fold(blows, u64::saturating_add)
    }

    fn pack_one(&mut self, item: &Item, most: u64) {
        let (rules, each, is_weapon) =
            (&self.pack.player, self.potential(item), item.weapon.is_some());
        if each == 0 || (is_weapon && rules.max_weapons == Some(0)) {
            return;
        }
        if !item.takes_slot {
            self.loose = self.loose.saturating_add(each.saturating_mul(most));
            return;
        }
        let stack = u64::from(item.stack);
        let load = Load {
            damage: each.saturating_mul(stack.min(most)),
            slots: most.div_ceil(stack),
            is_weapon,
        };
        self.loads.insert(self.loads.partition_point(|other| other.damage >= load.damage), load);
        let (mut slots, mut weapons) =
            (u64::from(rules.slots), rules.max_weapons.map_or(ENDLESS, u64::from));
        self.loads.retain_mut(|load| {
            load.slots = load.slots.min(slots).min(if load.is_weapon { weapons } else { ENDLESS });
            slots -= load.slots;
            weapons -= if load.is_weapon { load.slots } else { 0 };
            load.slots > 0
        });
    }

    /// `needs_weapon` if no fight can begin without one.
    pub fn total(&mut self, needs_weapon: bool) -> u64 {
        while let Some(&(item, most)) = self.arms.get(self.packed) {
            self.pack_one(item, most);
            self.packed += 1;
        }
        let loads = self.loads.iter().map(|load| load.damage.saturating_mul(load.slots));
        let (fight, carried) = (&self.pack.fight, loads.fold(self.loose, u64::saturating_add));
        match carried {
            _ if !fight.unarmed_damage.is_zero() => ENDLESS,
            // A foe's wounds stay while the player goes for more.
            1.. if fight.on_map => ENDLESS,
            _ if needs_weapon && self.arms.iter().all(|(item, _)| item.weapon.is_none()) => 0,
            _ => carried,
        }
    }
}
