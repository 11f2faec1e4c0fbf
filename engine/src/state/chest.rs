//! A player's storage, which has no limit and is the same at every NPC.

use std::collections::BTreeMap;

use super::bag::Stack;
use crate::pack::ItemId;

/// One entry for each item, state of wear and set of affixes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chest(Vec<Stack>);

impl Chest {
    pub(crate) const EMPTY: Self = Self(Vec::new());

    /// Those that then are alike become one entry.
    pub(crate) fn rename(&mut self, rename: impl Fn(&mut Stack)) {
        let mut stacks = std::mem::take(&mut self.0);
        stacks.iter_mut().for_each(rename);
        self.add_all(stacks);
    }

    /// Its entries, in the order in which they were stored.
    pub fn stacks(&self) -> &[Stack] {
        &self.0
    }

    /// How many of an item it holds.
    pub fn count(&self, item: ItemId) -> u32 {
        self.0
            .iter()
            .filter(|stack| stack.item == item)
            .fold(0, |sum, stack| sum.saturating_add(stack.count))
    }

    pub(crate) fn add(&mut self, added: Stack) {
        if added.count == 0 {
            return;
        }
        let has_room = |stack: &&mut Stack| {
            stack.sort() == added.sort() && stack.count.checked_add(added.count).is_some()
        };
        match self.0.iter_mut().find(has_room) {
            Some(stack) => stack.count += added.count,
            None => self.0.push(added),
        }
    }

    /// The same for many at once, each of which is cut to what its entry can count.
    pub(crate) fn add_all(&mut self, added: impl IntoIterator<Item = Stack>) {
        let mut entries: BTreeMap<_, usize> = self.0.iter().map(Stack::sort).zip(0..).collect();
        for stack in added {
            let entry = *entries.entry(stack.sort()).or_insert(self.0.len());
            match self.0.get_mut(entry) {
                Some(old) => old.count = old.count.saturating_add(stack.count),
                None => self.0.push(stack),
            }
        }
    }

    /// Takes up to `count` from one entry.
    pub(crate) fn remove_from(&mut self, entry: usize, count: u32) -> Stack {
        let stack = &mut self.0[entry];
        let removed = Stack { count: count.min(stack.count), ..*stack };
        stack.count -= removed.count;
        if stack.count == 0 {
            self.0.remove(entry);
        }
        removed
    }

    /// Takes up to `count` of an item, the plain and the least worn first, handing each part to `removed`.
    pub(crate) fn remove(&mut self, item: ItemId, mut count: u32, mut removed: impl FnMut(Stack)) {
        while count > 0 {
            let entries = self.0.iter().enumerate().rev().filter(|(_, stack)| stack.item == item);
            let Some((entry, _)) =
                entries.max_by_key(|(_, stack)| (stack.affixes.is_empty(), stack.durability))
            else {
                return;
            };
            let part = self.remove_from(entry, count);
            count -= part.count;
            removed(part);
        }
    }
}
