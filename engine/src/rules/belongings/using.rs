//! Using, dropping, storing and taking what the player owns.

use super::parting::spare;
use crate::pack::{ItemId, Pack};
use crate::rules::{Cause, Rules, Situation};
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

    pub fn pick(self) -> Pick {
        self.slot.map_or(Pick::Item(self.item), |slot| Pick::Slot(slot as u32))
    }

    /// How many of it are not kept on by a curse.
    fn loose(self, pack: &Pack, bag: &Bag) -> (u32, Refusal) {
        let own =
            bag.stacks().iter().enumerate().filter(|&(slot, it)| {
                it.item == self.item && self.slot.is_none_or(|own| own == slot)
            });
        (
            self.count
                - own
                    .filter(|(_, it)| it.is_stuck(pack))
                    .map(|(_, it)| u32::from(it.worn))
                    .sum::<u32>(),
            Refusal::Cursed(self.item),
        )
    }
}

impl Pick {
    /// The item that it means, among these stacks.
    pub(crate) fn item_in(self, stacks: &[Stack]) -> Result<ItemId, Refusal> {
        Ok(whole_lot(stacks, self)?.item)
    }
}

/// All that a pick covers in a bag or a chest.
pub(super) fn whole_lot(stacks: &[Stack], pick: Pick) -> Result<Lot, Refusal> {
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
pub(crate) fn slot_for(pack: &Pack, bag: &Bag, pick: Pick) -> Result<usize, Refusal> {
    let lot = whole_lot(bag.stacks(), pick)?;
    lot.slot
        .or_else(|| bag.first_to_go(pack, lot.item))
        .ok_or(Refusal::NotInBag { item: lot.item, have: 0 })
}

pub(crate) fn check_store(
    pack: &Pack,
    player: &Player,
    pick: Pick,
    count: Count,
) -> Result<Lot, Refusal> {
    let lot = whole_lot(player.bag.stacks(), pick)?;
    let count = count.within(&[
        (lot.count, Refusal::NotInBag { item: lot.item, have: lot.count }),
        lot.loose(pack, &player.bag),
    ])?;
    Ok(Lot { count, ..lot })
}

/// What would leave the bag, for some pay.
pub(super) fn check_giving_up(
    pack: &Pack,
    player: &Player,
    (pick, count): (Pick, Count),
    pay: impl Iterator<Item = ItemId> + Clone,
) -> Result<Lot, Refusal> {
    let lot = whole_lot(player.bag.stacks(), pick)?;
    let carried = (lot.count, Refusal::NotInBag { item: lot.item, have: lot.count });
    let spare = spare(pack, player, &[(lot.item, 1)], pay);
    Ok(Lot { count: count.within(&[carried, lot.loose(pack, &player.bag), spare])?, ..lot })
}

impl Situation<'_> {
    /// A gift that waits at hand for room may take the place of the last of its sort.
    pub fn check_drop(&self, pick: Pick, count: Count) -> Result<Lot, Refusal> {
        let waiting = self.piles_in_reach().flat_map(|(_, pile)| pile.owed.stacks());
        check_giving_up(self.pack, self.player, (pick, count), waiting.map(|stack| stack.item))
    }

    /// The slot that `use` would take from. Of several that wear, it is the most worn that still works.
    pub fn check_use(&self, pick: Pick, foe: Option<ThingId>) -> Result<usize, Refusal> {
        let (bag, mut slot) = (&self.player.bag, slot_for(self.pack, &self.player.bag, pick)?);
        let (item, record) = (bag.stacks()[slot].item, &self.pack[bag.stacks()[slot].item]);
        if record.has_charges() {
            let may_be = |&(other, stack): &(usize, &Stack)| {
                stack.item == item
                    && !stack.is_broken()
                    && (other == slot || pick == Pick::Item(item))
            };
            let working = bag.stacks().iter().enumerate().filter(may_be);
            slot =
                working.min_by_key(|(_, stack)| stack.durability).ok_or(Refusal::Broken(item))?.0;
        }
        if record.on_use.is_empty() {
            return if record.is_a_guise { Ok(slot) } else { Err(Refusal::NotUsable(item)) };
        }
        self.check_allowed(self.player.actor, |(_, items)| items.binary_search(&item).is_ok())?;
        self.check_all(&record.when)?;
        if !record.worn.is_empty() {
            slot = (0..bag.stacks().len())
                .find(|&it| {
                    bag.stacks()[it].item == item
                        && bag.stacks()[it].worn > 0
                        && !bag.stacks()[it].is_broken()
                })
                .ok_or(Refusal::NotWorn(item))?;
        }
        if foe.is_none() && record.needs_foe {
            return Err(Refusal::NotFighting);
        }
        self.check_worthwhile(&record.on_use, self.cause_against(foe))?;
        self.check_price(&record.on_use, Some(item).filter(|_| !record.is_kept_when_used()))
            .map(|()| slot)
    }

    /// The player's doing. In the fight scene they face the foe.
    fn cause_against(&self, foe: Option<ThingId>) -> Cause {
        let mut cause = Cause { foe, ..self.cause(self.player.actor) };
        let way = self.foe.and_then(|foe| self.way_to(self.state.world[foe].pos));
        cause.aim.direction = way.unwrap_or(cause.aim.direction);
        cause
    }
}

impl Rules<'_> {
    pub fn use_item(&mut self, slot: usize, foe: Option<ThingId>) {
        let (pack, item) = (self.pack, self.player().bag.stacks()[slot].item);
        if let Some(real) = self.state.under_guise(item) {
            return self.try_out(real, foe);
        }
        self.tell(Event::Used { item });
        if pack[item].has_charges() {
            self.wear(slot, 1);
        } else if !pack[item].is_kept_when_used() {
            unpack(pack, &mut self.player().bag, Lot { item, count: 1, slot: Some(slot) }, |_| {});
        }
        self.apply(&pack[item].on_use, self.situation().cause_against(foe));
    }

    /// What was not known is put on, or used whether or not that does any good.
    fn try_out(&mut self, item: ItemId, foe: Option<ThingId>) {
        self.identify(item);
        let (at, record) = (self.situation(), &self.pack[item]);
        if let Ok(slot) = at.check_equip(Pick::Item(item)) {
            self.equip(slot);
        } else if let Ok(slot) = slot_for(self.pack, &at.player.bag, Pick::Item(item))
            && record.worn.is_empty()
            && !record.on_use.is_empty()
            && at.check_all(&record.when).is_ok()
        {
            self.use_item(slot, foe);
        }
    }

    pub fn drop_lot(&mut self, lot: Lot) {
        let (pack, zone, mut dropped) = (self.pack, self.situation().actor.zone, Vec::new());
        unpack(pack, &mut self.player().bag, lot, |stack| {
            dropped.extend((!pack.player.discards).then_some(stack))
        });
        if !dropped.is_empty() {
            let pos = self.place_for_a_pile();
            self.state.ground.change(zone, pos, |pile| {
                dropped.into_iter().for_each(|stack| pile.dropped.add(stack))
            });
        }
        self.tell(Event::Dropped { item: lot.item, count: lot.count });
    }

    pub fn repair(&mut self) {
        let pack = self.pack;
        let count = self.player().bag.repair(pack);
        self.tell(Event::Repaired { count });
    }

    /// Wears the item in a slot, and says whether it broke.
    pub fn wear(&mut self, slot: usize, amount: u32) -> bool {
        let bag = &mut self.player().bag;
        let (item, broke) = (bag.stacks()[slot].item, bag.wear(slot, amount));
        if broke {
            self.tell(Event::Broke { item });
            self.refresh_gear();
        }
        broke
    }
}

pub(crate) fn unpack(pack: &Pack, bag: &mut Bag, lot: Lot, mut removed: impl FnMut(Stack)) {
    match lot.slot {
        Some(slot) => removed(bag.remove_from(slot, lot.count)),
        None => drop(bag.remove(pack, lot.item, lot.count, removed)),
    }
    bag.merge(pack, lot.item);
}
