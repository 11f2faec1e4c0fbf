//! The most damage that can be brought to one fight. A foe is whole again after each, so that is
//! also the most health that can be beaten.

use super::stocks::ENDLESS;
use crate::pack::{Area, Effect, Item, Pack, Verb};

/// What some slots of one item deal, each.
#[derive(Clone, Copy)]
struct Load {
    damage: u64,
    slots: u64,
    is_weapon: bool,
}

pub(super) struct Arsenal<'a> {
    pack: &'a Pack,
    /// The best way to fill the bag, the strongest first.
    loads: Vec<Load>,
    /// From what takes no slot, or never runs out.
    besides: u64,
    /// Whether a fight can be begun at all.
    is_armed: bool,
}

/// The most that one of an item deals before it is broken or used up.
pub(super) fn potential(pack: &Pack, item: &Item) -> u64 {
    let uses = item.durability.map_or(ENDLESS, u64::from);
    let blows = item.weapon.map_or(0, |damage| uses.saturating_mul(damage.high.into()));
    let thrown = |effect: &Effect| match effect.verb {
        Verb::Damage(amount) if effect.area == Area::Foe => amount.high.into(),
        // It may hand over more arms in the middle of a fight.
        Verb::Give(gift, _) if pack[gift].weapon.is_some() || !pack[gift].on_use.is_empty() => {
            ENDLESS
        }
        _ => 0,
    };
    item.on_use.iter().map(thrown).fold(blows, u64::saturating_add)
}

impl<'a> Arsenal<'a> {
    pub fn new(pack: &'a Pack) -> Self {
        Self {
            pack,
            loads: Vec::new(),
            is_armed: !pack.fight.unarmed_damage.is_zero(),
            besides: if pack.fight.unarmed_damage.is_zero() { 0 } else { ENDLESS },
        }
    }

    /// Allows for up to `most` of an item.
    pub fn add(&mut self, item: &Item, most: u64) {
        let (rules, each, is_weapon) =
            (&self.pack.player, potential(self.pack, item), item.weapon.is_some());
        self.is_armed |= is_weapon;
        if each == 0 || (is_weapon && rules.max_weapons == Some(0)) {
            return;
        }
        if !item.takes_slot {
            self.besides = self.besides.saturating_add(each.saturating_mul(most));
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

    pub fn damage(&self) -> u64 {
        let loads = self.loads.iter().map(|load| load.damage.saturating_mul(load.slots));
        if self.is_armed { loads.fold(self.besides, u64::saturating_add) } else { 0 }
    }
}
