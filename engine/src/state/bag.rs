//! The slots that a player carries.

use smallvec::SmallVec;

use super::affixes::Affixes;
use super::pick::Pick;
use super::refusal::Refusal;
use crate::pack::{Influence, Item, ItemId, Pack};

/// Some of one item, in a slot of the bag or in the chest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stack {
    /// The item.
    pub item: ItemId,
    /// At least 1.
    pub count: u32,
    /// The uses that each has left, if it wears. In the bag, the count is then 1.
    pub durability: Option<u32>,
    /// How many of them are being worn.
    pub worn: u8,
    /// What each has that others of the item may not.
    pub affixes: Affixes,
}

/// What tells stacks of one item apart.
pub(crate) type Sort = (ItemId, Option<u32>, Affixes);

impl Stack {
    /// So many that are plain, and have never been used.
    pub fn new(pack: &Pack, item: ItemId, count: u32) -> Self {
        Self {
            item,
            count,
            durability: pack[item].durability,
            worn: 0,
            affixes: Affixes::default(),
        }
    }

    pub(crate) fn sort(&self) -> Sort {
        (self.item, self.durability, self.affixes)
    }

    /// Whether it has a curse, of its own or by an affix.
    pub fn is_cursed(&self, pack: &Pack) -> bool {
        pack[self.item].is_cursed || self.affixes.iter().any(|(affix, _)| pack[affix].is_cursed)
    }

    /// Whether that keeps it on.
    #[inline]
    pub(crate) fn is_stuck(&self, pack: &Pack) -> bool {
        self.worn > 0 && self.is_cursed(pack)
    }

    /// What one does while it is worn or wielded, each part with how many times its numbers count.
    pub fn influences<'p>(
        &self,
        pack: &'p Pack,
    ) -> impl Iterator<Item = (&'p Influence, u32)> + Clone + use<'p> {
        [(&pack[self.item].influence, 1)]
            .into_iter()
            .chain(self.affixes.iter().map(|(affix, power)| (&pack[affix].influence, power)))
    }

    /// Whether it has worn down to nothing.
    pub fn is_broken(&self) -> bool {
        self.durability == Some(0)
    }
}

/// The slots in use, in the order in which they were filled, and then what takes no slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bag {
    stacks: Vec<Stack>,
    /// How many of the last stacks take no slot.
    loose: usize,
    /// The slot of the weapon in hand. It follows the weapon as other slots empty.
    in_hand: Option<usize>,
}

impl Bag {
    /// All that it holds: the slots in use, and then the purse.
    pub fn stacks(&self) -> &[Stack] {
        &self.stacks
    }

    /// The slots in use.
    pub fn slots(&self) -> &[Stack] {
        &self.stacks[..self.stacks.len() - self.loose]
    }

    /// What takes no slot, such as money.
    pub fn purse(&self) -> &[Stack] {
        &self.stacks[self.stacks.len() - self.loose..]
    }

    fn push(&mut self, pack: &Pack, stack: Stack) {
        let takes_slot = pack[stack.item].takes_slot;
        let slot = if takes_slot { self.slots().len() } else { self.stacks.len() };
        self.stacks.insert(slot, stack);
        self.loose += usize::from(!takes_slot);
        self.in_hand = self.in_hand.map(|held| held + usize::from(held >= slot));
    }

    /// The slot of the weapon in hand, during a fight.
    pub fn in_hand(&self) -> Option<usize> {
        self.in_hand
    }

    /// How a command names what is in a slot, as menus do: by its item if all of those are as
    /// worn, and else by the first slot that is just like it.
    pub fn pick(&self, slot: usize) -> Pick {
        let Some(stack) = self.stacks.get(slot) else { return Pick::Slot(slot as u32) };
        let mut alike = (0..).zip(&self.stacks).filter(|(_, other)| other.item == stack.item);
        match alike
            .clone()
            .all(|(_, other)| (other.sort(), other.worn) == (stack.sort(), stack.worn))
        {
            true => Pick::Item(stack.item),
            false => Pick::Slot(
                alike
                    .find(|(_, other)| (other.sort(), other.worn) == (stack.sort(), stack.worn))
                    .map_or(0, |(first, _)| first),
            ),
        }
    }

    /// How many of an item it holds.
    pub fn count(&self, item: ItemId) -> u32 {
        self.stacks
            .iter()
            .filter(|stack| stack.item == item)
            .fold(0, |sum, stack| sum.saturating_add(stack.count))
    }

    /// What all that is worn or in hand does, unless it is broken.
    pub(crate) fn influences<'p>(
        &self,
        pack: &'p Pack,
    ) -> impl Iterator<Item = (&'p Influence, u32)> {
        self.stacks.iter().enumerate().flat_map(move |(slot, stack)| {
            let pieces = if stack.is_broken() {
                0
            } else {
                stack.worn.max((self.in_hand == Some(slot)).into())
            };
            (0..pieces).flat_map(move |_| stack.influences(pack))
        })
    }

    /// The slots of the armour that is at work and will stand so many blows: all that is worn, and the best of the rest.
    #[inline]
    pub(crate) fn armor(&self, pack: &Pack, blows: u64) -> SmallVec<[usize; 4]> {
        let (mut slots, mut best) = (SmallVec::new(), None);
        for (slot, stack) in self.stacks.iter().enumerate() {
            let item = &pack[stack.item];
            if item.armor.is_none()
                || stack.durability.is_some_and(|left| u64::from(left) < blows.max(1))
            {
                continue;
            } else if stack.worn > 0 {
                slots.push(slot);
            }
            if item.worn.is_empty() && best.is_none_or(|(_, armor)| item.armor > armor) {
                best = Some((slot, item.armor));
            }
        }
        best.into_iter().for_each(|(slot, _)| slots.insert(0, slot));
        slots
    }

    /// The percentage of each of so many blows that it is sure to resist.
    pub(crate) fn resist_percent_for(&self, pack: &Pack, blows: u64) -> u32 {
        let each = self.armor(pack, blows).into_iter().map(|slot| &self.stacks[slot]);
        each.map(|it| pack[it.item].armor.unwrap_or(0) * u32::from(it.worn.max(1)))
            .sum::<u32>()
            .min(100)
    }

    /// The percentage of a blow that its unbroken armour resists.
    pub fn resist_percent(&self, pack: &Pack) -> u32 {
        self.resist_percent_for(pack, 1)
    }

    /// How many more of an item fit, and what refuses the one after that.
    pub(crate) fn room_for(&self, pack: &Pack, item: ItemId) -> (u32, Refusal) {
        let (rules, record) = (&pack.player, &pack[item]);
        let started = self.stacks.iter().filter(|stack| stack.item == item);
        let free_slots = match record.takes_slot {
            true => rules.slots.saturating_sub(self.slots().len() as u32),
            false => started.clone().next().map_or(1, |_| 0),
        };
        let in_slots = started.fold(free_slots.saturating_mul(record.stack), |room, stack| {
            room.saturating_add(record.stack.saturating_sub(stack.count))
        });
        let mut room = (in_slots, Refusal::NoRoom(item));
        let mut cap =
            |most: Option<u32>, is_of_sort: fn(&Item) -> bool, refusal: fn(u32) -> Refusal| {
                if let Some(most) = most.filter(|_| is_of_sort(record)) {
                    let held = self.stacks.iter().filter(|stack| is_of_sort(&pack[stack.item]));
                    let left = held.fold(most, |left, stack| left.saturating_sub(stack.count));
                    if left <= room.0 {
                        room = (left, refusal(most));
                    }
                }
            };
        cap(rules.max_weapons, |item| item.weapon.is_some(), Refusal::TooManyWeapons);
        cap(rules.max_armor, |item| item.armor.is_some(), Refusal::TooMuchArmor);
        room
    }

    pub(crate) fn check_room(&self, pack: &Pack, item: ItemId, count: u64) -> Result<(), Refusal> {
        let (room, refusal) = self.room_for(pack, item);
        if count <= room.into() { Ok(()) } else { Err(refusal) }
    }

    /// Adds items that have never been used. There must be room.
    pub(crate) fn add_new(&mut self, pack: &Pack, item: ItemId, count: u32) {
        self.add(pack, Stack::new(pack, item, count));
    }

    /// Tops up the started slots, then fills new ones. There must be room.
    pub(crate) fn add(&mut self, pack: &Pack, mut added: Stack) {
        let most = pack[added.item].stack;
        for stack in self.stacks.iter_mut().filter(|stack| stack.item == added.item) {
            let moved = added.count.min(most.saturating_sub(stack.count));
            stack.count += moved;
            added.count -= moved;
        }
        while added.count > 0 {
            let count = added.count.min(most);
            self.push(pack, Stack { count, worn: 0, ..added });
            added.count -= count;
        }
    }

    /// Gives a stack a slot of its own, whether or not there is room, and says which.
    pub(crate) fn add_apart(&mut self, pack: &Pack, stack: Stack) -> usize {
        let slot = if pack[stack.item].takes_slot { self.slots().len() } else { self.stacks.len() };
        self.push(pack, stack);
        slot
    }

    /// Fills a new slot with as many of a stack as the rules allow there, and says how many.
    pub(crate) fn add_slot(&mut self, pack: &Pack, stack: Stack) -> u32 {
        let has_slot = match pack[stack.item].takes_slot {
            true => self.slots().len() < pack.player.slots as usize,
            false => self.count(stack.item) == 0,
        };
        let count = stack.count.min(pack[stack.item].stack).min(self.room_for(pack, stack.item).0)
            * u32::from(has_slot);
        if count > 0 {
            self.push(pack, Stack { count, worn: 0, ..stack });
        }
        count
    }

    /// The slot that gives up an item first: one that is not on, then a plain one, the most worn out, the emptiest, the last.
    pub(crate) fn first_to_go(&self, pack: &Pack, item: ItemId) -> Option<usize> {
        let slots = self.stacks.iter().enumerate().rev().filter(|(_, stack)| stack.item == item);
        slots
            .min_by_key(|(_, stack)| {
                (
                    u32::from(stack.worn) == stack.count,
                    stack.is_stuck(pack),
                    !stack.affixes.is_empty(),
                    stack.durability,
                    stack.count,
                )
            })
            .map(|(slot, _)| slot)
    }

    /// Takes up to `count` from one slot.
    pub(crate) fn remove_from(&mut self, slot: usize, count: u32) -> Stack {
        let stack = &mut self.stacks[slot];
        let removed = Stack { count: count.min(stack.count), worn: 0, ..*stack };
        stack.count -= removed.count;
        stack.worn = stack.count.min(stack.worn.into()) as u8;
        if stack.count == 0 {
            self.loose -= usize::from(slot >= self.slots().len());
            self.stacks.remove(slot);
            self.in_hand = self
                .in_hand
                .filter(|&held| held != slot)
                .map(|held| held - usize::from(held > slot));
        }
        removed
    }

    /// Takes up to `count` of an item, handing each part to `removed`, and says how many it took.
    pub(crate) fn remove(
        &mut self,
        pack: &Pack,
        item: ItemId,
        count: u32,
        mut removed: impl FnMut(Stack),
    ) -> u32 {
        let mut left = count;
        while let Some(slot) = self.first_to_go(pack, item).filter(|_| left > 0) {
            let part = self.remove_from(slot, left);
            left -= part.count;
            removed(part);
        }
        count - left
    }

    /// Pours the part stacks of an item into the first of them.
    pub(crate) fn merge(&mut self, pack: &Pack, item: ItemId) {
        let most = pack[item].stack;
        loop {
            let is_part = |stack: &Stack| stack.item == item && stack.count < most;
            let parts =
                self.stacks.iter().position(is_part).zip(self.stacks.iter().rposition(is_part));
            let Some((first, last)) = parts.filter(|(first, last)| first != last) else { return };
            self.in_hand = self.in_hand.map(|held| if held == last { first } else { held });
            let (before, moved) =
                (self.stacks[last], self.remove_from(last, most - self.stacks[first].count).count);
            self.stacks[first].count += moved;
            self.stacks[first].worn +=
                u32::from(before.worn).saturating_sub(before.count - moved) as u8;
        }
    }

    /// Some become this item, which stacks as they do.
    pub(crate) fn rename(&mut self, pack: &Pack, item: ItemId, rename: impl Fn(&mut Stack)) {
        self.stacks.iter_mut().for_each(rename);
        self.merge(pack, item);
    }

    pub(crate) fn set_in_hand(&mut self, slot: Option<usize>) {
        self.in_hand = slot;
    }

    pub(crate) fn put_on(&mut self, slot: usize) {
        self.stacks[slot].worn += 1;
    }

    pub(crate) fn take_off(&mut self, slot: usize) {
        self.stacks[slot].worn -= 1;
        self.in_hand.take_if(|held| *held == slot && self.stacks[slot].worn == 0);
    }

    pub(crate) fn set_affixes(&mut self, slot: usize, affixes: Affixes) {
        self.stacks[slot].affixes = affixes;
    }

    /// Wears an item down, and says whether that broke it.
    pub(crate) fn wear(&mut self, slot: usize, amount: u32) -> bool {
        let stack = &mut self.stacks[slot];
        stack.durability = stack.durability.map(|left| left.saturating_sub(amount));
        stack.is_broken()
    }

    /// Mends everything, and says how many items were worn.
    pub(crate) fn repair(&mut self, pack: &Pack) -> u32 {
        let worn =
            self.stacks.iter_mut().filter(|stack| stack.durability != pack[stack.item].durability);
        worn.map(|stack| stack.durability = pack[stack.item].durability).count() as u32
    }
}
