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
        let usable = self.bag_picks().filter(|&(item, _)| !self.pack[item].on_use.is_empty());
        usable.map(|(_, pick)| Command::Use(pick))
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
        sorts.entry(stack.item).or_default().entry(stack.durability).or_insert(slot);
    }
    sorts.into_iter().flat_map(|(item, slots)| {
        let is_alone = slots.len() == 1;
        slots
            .into_values()
            .map(move |slot| (item, if is_alone { Pick::Item(item) } else { Pick::Slot(slot) }))
    })
}
