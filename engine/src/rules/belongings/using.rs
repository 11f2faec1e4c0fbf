//! Using, dropping, storing and taking what the player owns.

use crate::pack::{Item, ItemId, Pack};
use crate::rules::{Cause, Rules};
use crate::state::{Bag, Count, Event, Pick, Player, Refusal, Stack};
use crate::world::ThingId;

/// Belongings that a command has been found to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lot {
    pub item: ItemId,
    pub count: u32,
    slot: Option<usize>,
}

impl Lot {
    /// So many of the same.
    pub fn of(self, count: u32) -> Self {
        Self { count, ..self }
    }
}

impl Pick {
    /// The item that it means, among these stacks.
    pub(crate) fn item_in(self, stacks: &[Stack]) -> Result<ItemId, Refusal> {
        Ok(whole_lot(stacks, self)?.item)
    }
}

/// All that a pick covers in a bag or a chest.
fn whole_lot(stacks: &[Stack], pick: Pick) -> Result<Lot, Refusal> {
    match pick {
        Pick::Item(item) => {
            let count = stacks
                .iter()
                .filter(|stack| stack.item == item)
                .fold(0_u32, |sum, stack| sum.saturating_add(stack.count));
            Ok(Lot { item, count, slot: None })
        }
        Pick::Slot(slot) => {
            let stack = stacks.get(slot as usize).ok_or(Refusal::NoSuchSlot(slot))?;
            Ok(Lot { item: stack.item, count: stack.count, slot: Some(slot as usize) })
        }
    }
}

/// The one slot that a pick means.
pub(crate) fn slot_for(bag: &Bag, pick: Pick) -> Result<usize, Refusal> {
    let lot = whole_lot(bag.stacks(), pick)?;
    lot.slot
        .or_else(|| bag.first_to_go(lot.item))
        .ok_or(Refusal::NotInBag { item: lot.item, have: 0 })
}

pub(crate) fn check_store(player: &Player, pick: Pick, count: Count) -> Result<Lot, Refusal> {
    let lot = whole_lot(player.bag.stacks(), pick)?;
    let count =
        count.within(&[(lot.count, Refusal::NotInBag { item: lot.item, have: lot.count })])?;
    Ok(Lot { count, ..lot })
}

pub(crate) fn check_drop(
    pack: &Pack,
    player: &Player,
    pick: Pick,
    count: Count,
) -> Result<Lot, Refusal> {
    let lot = whole_lot(player.bag.stacks(), pick)?;
    let carried = (lot.count, Refusal::NotInBag { item: lot.item, have: lot.count });
    let spare = (spare(pack, player, &pack[lot.item]), Refusal::LastGear(lot.item));
    Ok(Lot { count: count.within(&[carried, spare])?, ..lot })
}

pub(crate) fn check_take(
    pack: &Pack,
    player: &Player,
    pick: Pick,
    count: Count,
) -> Result<Lot, Refusal> {
    let lot = whole_lot(player.chest.stacks(), pick)?;
    let stored = (lot.count, Refusal::NotInChest { item: lot.item, have: lot.count });
    Ok(Lot { count: count.within(&[stored, player.bag.room_for(pack, lot.item)])?, ..lot })
}

/// How many of an item could go and leave the player a weapon, and a tool of each kind that they
/// have. Broken ones and the chest count.
fn spare(pack: &Pack, player: &Player, item: &Item) -> u32 {
    let all_but_one = |is_alike: &dyn Fn(&Item) -> bool| {
        let owned = player
            .bag
            .stacks()
            .iter()
            .chain(player.chest.stacks())
            .filter(|stack| is_alike(&pack[stack.item]));
        owned.fold(0_u32, |sum, stack| sum.saturating_add(stack.count)).saturating_sub(1)
    };
    let weapons = item.weapon.map(|_| all_but_one(&|other| other.weapon.is_some()));
    let tools = item
        .tool
        .map(|tool| all_but_one(&|other| other.tool.is_some_and(|other| other.kind == tool.kind)));
    weapons
        .into_iter()
        .chain(tools)
        .min()
        .filter(|_| pack.player.keep_last_gear)
        .unwrap_or(u32::MAX)
}

/// The slot that `use` would take from.
pub(crate) fn check_use(
    pack: &Pack,
    player: &Player,
    hp: u32,
    pick: Pick,
    has_foe: bool,
) -> Result<usize, Refusal> {
    let slot = slot_for(&player.bag, pick)?;
    let item = player.bag.stacks()[slot].item;
    match &pack[item] {
        record if record.on_use.is_empty() => Err(Refusal::NotUsable(item)),
        record if record.remedy().is_some() && hp >= player.max_hp(pack) => {
            Err(Refusal::FullHealth)
        }
        record if !has_foe && record.needs_foe => Err(Refusal::NotFighting),
        _ => Ok(slot),
    }
}

impl Rules<'_> {
    pub fn use_item(&mut self, slot: usize, foe: Option<ThingId>) {
        let item = self.player().bag.remove_from(slot, 1).item;
        self.tell(Event::Used { item });
        self.apply(&self.pack[item].on_use, Cause { foe, ..self.cause(self.actor()) });
    }

    pub fn drop_lot(&mut self, lot: Lot) {
        unpack(&mut self.player().bag, lot, |_| {});
        self.tell(Event::Dropped { item: lot.item, count: lot.count });
    }

    pub fn store(&mut self, lot: Lot) {
        let Player { bag, chest, .. } = self.player();
        unpack(bag, lot, |stack| chest.add(stack));
        self.tell(Event::Stored { item: lot.item, count: lot.count });
    }

    pub fn take(&mut self, lot: Lot) {
        let pack = self.pack;
        let Player { bag, chest, .. } = self.player();
        match lot.slot {
            Some(entry) => bag.add(pack, chest.remove_from(entry, lot.count)),
            None => chest.remove(lot.item, lot.count, |stack| bag.add(pack, stack)),
        }
        self.tell(Event::Taken { item: lot.item, count: lot.count });
    }

    pub fn repair(&mut self) {
        let pack = self.pack;
        let count = self.player().bag.repair(pack);
        self.tell(Event::Repaired { count });
    }

    /// Wears the tool or weapon in a slot, and says whether it broke.
    pub fn wear(&mut self, slot: usize, amount: u32) -> bool {
        let bag = &mut self.player().bag;
        let (item, broke) = (bag.stacks()[slot].item, bag.wear(slot, amount));
        if broke {
            self.tell(Event::Broke { item });
        }
        broke
    }
}

pub(crate) fn unpack(bag: &mut Bag, lot: Lot, mut removed: impl FnMut(Stack)) {
    match lot.slot {
        Some(slot) => removed(bag.remove_from(slot, lot.count)),
        None => drop(bag.remove(lot.item, lot.count, removed)),
    }
}
