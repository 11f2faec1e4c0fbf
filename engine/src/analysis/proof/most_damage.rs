//! The most damage that can be brought to one fight scene. A foe is whole again after each, so that is
//! also the most health that can be beaten.

use super::facts::ENDLESS;
use crate::pack::formula::{Number, Range, Reading, Who};
use crate::pack::{
    Amount, Asset, Consequence, Counter, CounterId, Effect, Id, Item, KindId, Modifiers, Pack,
    Status, Trigger,
};
use crate::rules::{Blow, Fighter};
use crate::state::Affixes;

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
    item.on_use.iter().filter(|effect| effect.area.needs_a_foe()).filter_map(Effect::harm)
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
        let throws = if item.is_kept_when_used() { uses } else { 1 };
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
            // A foe's wounds stay while the player goes for more, and rich fights have many ways to add to a blow.
            1.. if fight.on_map || self.pack.has_rich_fights() => ENDLESS,
            _ if fight.critical_damage.is_some() => ENDLESS,
            _ if needs_weapon && self.arms.iter().all(|(item, _)| item.weapon.is_none()) => 0,
            _ => carried,
        }
    }
}

/// Whether every plain blow and every missile comes to 0 against a foe, whatever the player's numbers may become.
pub(super) fn is_proof_against_blows(pack: &Pack, foe: KindId, ranges: &[Range]) -> bool {
    let of_statuses = |id, sign: i64| {
        pack.statuses.iter().map(|(_, it)| (sign * it.influence.stat(id)).max(0)).sum::<i64>()
            * sign
    };
    let read = |reading| match reading {
        Reading::Of(Who::Foe, Number::Counter(id)) => {
            [-1, 1].map(|sign| (pack[foe].influence.stat(id) + of_statuses(id, sign)).max(0)).into()
        }
        Reading::Of(_, Number::Counter(id)) => ranges[id.index()],
        Reading::Of(Who::Own | Who::Player, Number::Level) => (1, pack.last_level().into()),
        _ => reading.range(),
    };
    let arms = pack.items.iter().flat_map(|(_, item)| item.weapon.into_iter().chain(thrown(item)));
    let mut blows = arms.chain([pack.fight.unarmed_damage]).chain(pack.fight.critical_damage);
    blows.all(|it| it.formula.map_or(it.high.into(), |id| pack.formulas.range(id, &read).1) <= 0)
}

/// The least and the most that each of the player's numbers can be.
pub(super) fn counter_ranges(pack: &Pack) -> Vec<Range> {
    let mut most = Vec::from_iter(pack.counters.iter().map(|(_, it)| {
        let is_open = it.is_lasting || it.price.is_some() || it.perk.is_some();
        i64::from(if it.gauge.is_some() {
            u32::MAX
        } else if is_open {
            it.max
        } else {
            it.start
        })
    }));
    let mut add =
        |id: CounterId, more: i64| most[id.index()] = most[id.index()].saturating_add(more.max(0));
    for (trigger, effects) in pack.triggers() {
        for consequence in Effect::accounts(effects) {
            if let Consequence::Gives(Asset::Counter(id), draw) = consequence {
                add(
                    id,
                    if matches!(trigger, Trigger::Reaching(_)) {
                        draw.most()
                    } else {
                        pack[id].max
                    }
                    .into(),
                );
            }
        }
    }
    pack.levels
        .iter()
        .flat_map(|level| &level.perks)
        .chain(pack.songs.iter().flat_map(|(_, it)| &it.best))
        .for_each(|&id| add(id, pack[id].max.into()));
    let places = pack.player.wears.iter().map(|(_, &count)| i64::from(count)).sum::<i64>() + 1;
    let influences = (pack.items.iter().map(|(_, it)| {
        (&it.influence, it.worn.first().map_or(1, |&place| pack.player.wears[place].into()))
    }))
    .chain(pack.statuses.iter().map(|(_, it)| (&it.influence, 1)))
    .chain(
        pack.affixes.iter().map(|(_, it)| (&it.influence, places * i64::from(Affixes::MOST_POWER))),
    );
    for (influence, times) in influences {
        influence.stats.iter().for_each(|&(id, each)| add(id, times.saturating_mul(each.into())));
    }
    let cap =
        |id: CounterId| if pack[id].gauge.is_some() { u32::MAX } else { pack[id].max_with_bonuses };
    pack.counters.ids().map(|id| (0, most[id.index()].min(cap(id).into()))).collect()
}
