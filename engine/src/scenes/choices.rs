//! Entries that the menus of several scenes share.

use super::command::Command;
use crate::pack::ItemId;
use crate::rules::Situation;
use crate::state::{Pick, Stack};

impl Situation<'_> {
    /// One pick for each thing in the bag that differs from the others: by item where that is
    /// enough to tell, and else by slot.
    pub(super) fn bag_picks(&self) -> impl Iterator<Item = (ItemId, Pick)> {
        distinct_picks(self.player.bag.stacks())
    }

    /// A `use` of each item in the bag that has one.
    pub(super) fn uses(&self) -> impl Iterator<Item = Command> {
        let usable = self
            .bag_picks()
            .filter(|&(item, _)| !self.pack[item].on_use.is_empty() || self.pack[item].is_a_guise);
        usable.map(|(_, pick)| Command::Use(pick))
    }

    /// An `equip` of each piece that is not on, and an `unequip` of each that is.
    pub(super) fn changes_of_gear(&self) -> impl Iterator<Item = Command> {
        let stacks = self.player.bag.stacks();
        let gear =
            (!self.pack.player.wears.is_empty()).then(|| self.bag_picks()).into_iter().flatten();
        gear.filter(|&(item, _)| !self.pack[item].worn.is_empty()).flat_map(move |(item, pick)| {
            let mut meant = (0..).zip(stacks).filter(move |&(slot, it)| {
                it.item == item && (pick == Pick::Item(item) || pick == Pick::Slot(slot))
            });
            let (worn, count) =
                meant.next().map_or((0, 0), |(_, it)| (u32::from(it.worn), it.count));
            [
                (count > worn).then_some(Command::Equip(pick)),
                (worn > 0).then_some(Command::Unequip(pick)),
            ]
            .into_iter()
            .flatten()
        })
    }

    /// A `cast` of each skill that is known, and a `charge` of each that has one.
    pub(super) fn casts(&self) -> impl Iterator<Item = Command> {
        let known = self.pack.skills().filter(|&(id, _)| self.player.powers[id] > 0);
        let both = known.map(|(id, skill)| {
            [Some(Command::Cast(id, None)), skill.charge.map(|_| Command::Charge(id))]
        });
        both.flatten().flatten()
    }
}

pub(super) fn distinct_picks(stacks: &[Stack]) -> impl Iterator<Item = (ItemId, Pick)> {
    let mut sorts: indexmap::IndexMap<_, indexmap::IndexMap<_, u32>> = indexmap::IndexMap::new();
    for (slot, stack) in (0..).zip(stacks) {
        sorts.entry(stack.item).or_default().entry((stack.sort(), stack.worn)).or_insert(slot);
    }
    sorts.into_iter().flat_map(|(item, slots)| {
        let is_alone = slots.len() == 1;
        slots
            .into_values()
            .map(move |slot| (item, if is_alone { Pick::Item(item) } else { Pick::Slot(slot) }))
    })
}
