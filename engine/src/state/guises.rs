//! Items that are not yet known. One that is found comes as another item, its guise, until it is tried.

use std::collections::BTreeMap;

use super::State;
use crate::pack::{ItemId, Pack};
use crate::world::Dice;

/// For each item that is not yet known, its guise, unless that has yet to be drawn.
pub(crate) type Guises = BTreeMap<ItemId, Option<ItemId>>;

/// Those of a new game. What a player starts with, they know.
pub(super) fn at_first(pack: &Pack) -> Guises {
    let unknown = pack.items.iter().filter(|&(id, it)| {
        !it.appears_as.is_empty() && pack.player.kit.iter().all(|&(own, _)| own != id)
    });
    unknown.map(|(id, _)| (id, None)).collect()
}

impl State {
    /// Gives each item that has none a guise that no other has. Those that are about come first, so that each is something.
    pub fn draw_guises(&mut self, pack: &Pack, mut dice: Dice) {
        let mut about = Vec::new();
        self.each_stack(|stack| about.extend(pack[stack.item].is_a_guise.then_some(stack.item)));
        let mut undrawn = Vec::from_iter(
            self.guises.iter().filter(|(_, guise)| guise.is_none()).map(|(&item, _)| item),
        );
        while let Some(item) = dice.draw(&mut undrawn) {
            let is_free = |it: &ItemId| !self.guises.values().any(|&taken| taken == Some(*it));
            let (mut seen, mut others): (Vec<_>, Vec<_>) = pack[item]
                .appears_as
                .iter()
                .copied()
                .filter(is_free)
                .partition(|it| about.contains(it));
            match dice.draw(&mut seen).or_else(|| dice.draw(&mut others)) {
                None => self.guises.remove(&item),
                guise => self.guises.insert(item, guise),
            };
        }
    }

    /// What one that is found comes as.
    #[inline]
    pub fn guise_of(&self, item: ItemId) -> ItemId {
        self.guises.get(&item).copied().flatten().unwrap_or(item)
    }

    /// What a guise stands for, if anything.
    pub fn under_guise(&self, guise: ItemId) -> Option<ItemId> {
        self.guises.iter().find(|&(_, &own)| own == Some(guise)).map(|(&item, _)| item)
    }

    /// Shows every stack that there is, but for those of other floors.
    fn each_stack(&self, visit: impl FnMut(&super::Stack)) {
        let own =
            self.players.iter().flat_map(|it| it.bag.stacks().iter().chain(it.chest.stacks()));
        own.chain(self.ground.stacks())
            .chain(self.shops.values().flat_map(|it| it.shelf.stacks()))
            .for_each(visit);
    }

    /// Makes an item known, wherever it is. Gives its guise, if it had one.
    pub fn unmask_item(&mut self, pack: &Pack, item: ItemId) -> Option<ItemId> {
        let guise = self.guises.contains_key(&item).then(|| self.guises.remove(&item))???;
        let rename = |stack: &mut super::Stack| {
            if stack.item == guise {
                (stack.item, stack.durability) = (item, pack[item].durability);
            }
        };
        for player in &mut self.players {
            player.bag.rename(pack, item, rename);
            player.chest.rename(rename);
            player.memory.iter_mut().for_each(|it| it.ground.rename(rename));
        }
        self.ground.rename(rename);
        self.shops.values_mut().for_each(|it| it.shelf.rename(rename));
        self.floors.values_mut().for_each(|it| it.rename(rename));
        Some(guise)
    }
}
