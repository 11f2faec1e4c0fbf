//! Items that lie on tiles.

use std::collections::BTreeMap;

use super::bag::Stack;
use super::chest::Chest;
use crate::pack::{ItemId, Pack, Pos, ZoneId};
use crate::world::Shared;
use crate::world::{Presence, World};

/// The items on one tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pile {
    /// What was given and did not fit. It goes into the bag of whoever stands here, as there is room.
    pub(crate) owed: Chest,
    /// What was put down on purpose, and stays until it is asked for.
    pub(crate) dropped: Chest,
}

impl World {
    /// Whether what lies on a tile is inside a container, be that there or away.
    pub(crate) fn is_shut(&self, pack: &Pack, zone: ZoneId, pos: Pos) -> bool {
        let away = self
            .active(zone)
            .iter()
            .copied()
            .filter(|&it| self[it].presence == Presence::Away && self[it].pos == pos);
        pack.needs.containers
            && self.map(zone)[pos]
                .thing
                .into_iter()
                .chain(away)
                .any(|it| pack[self[it].kind].contents.is_some())
    }
}

impl Pile {
    /// All that is in it.
    pub fn stacks(&self) -> impl Iterator<Item = &Stack> + Clone {
        self.owed.stacks().iter().chain(self.dropped.stacks())
    }

    /// What goes into the bag of whoever steps here, as there is room.
    pub fn loose(&self) -> &[Stack] {
        self.owed.stacks()
    }

    pub(crate) fn rename(&mut self, rename: impl Fn(&mut Stack) + Copy) {
        [&mut self.owed, &mut self.dropped].into_iter().for_each(|part| part.rename(rename));
    }

    /// How many of an item it holds.
    pub fn count(&self, item: ItemId) -> u32 {
        self.owed.count(item).saturating_add(self.dropped.count(item))
    }
}

/// Each pile, by zone, row and column. None is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ground(Shared<BTreeMap<(ZoneId, u16, u16), Pile>>);

impl Ground {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn at(&self, zone: ZoneId, pos: Pos) -> Option<&Pile> {
        self.0.get(&(zone, pos.y, pos.x))
    }

    /// In reading order.
    pub fn piles(&self, zone: ZoneId) -> impl Iterator<Item = (Pos, &Pile)> + Clone {
        self.piles_in_rows(zone, (0, u16::MAX))
    }

    pub fn piles_in_rows(
        &self,
        zone: ZoneId,
        (first, last): (u16, u16),
    ) -> impl Iterator<Item = (Pos, &Pile)> + Clone {
        let piles = self.0.range((zone, first, 0)..=(zone, last, u16::MAX));
        piles.map(|(&(_, y, x), pile)| (Pos::new(x, y), pile))
    }

    pub fn change(&mut self, zone: ZoneId, pos: Pos, change: impl FnOnce(&mut Pile)) {
        let pile = self.0.entry((zone, pos.y, pos.x)).or_default();
        change(pile);
        if pile.stacks().next().is_none() {
            self.0.remove(&(zone, pos.y, pos.x));
        }
    }

    /// Moves a pile onto another tile, and any that is there.
    pub fn shift(&mut self, zone: ZoneId, from: Pos, to: Pos) {
        let Some(Pile { owed, dropped }) = self.0.remove(&(zone, from.y, from.x)) else { return };
        self.change(zone, to, |pile| {
            pile.owed.add_all(owed.stacks().iter().copied());
            pile.dropped.add_all(dropped.stacks().iter().copied());
        });
    }

    pub fn stacks(&self) -> impl Iterator<Item = &Stack> {
        self.0.values().flat_map(Pile::stacks)
    }

    pub fn take_zone(&mut self, zone: ZoneId) -> Vec<(Pos, Pile)> {
        let piles = self.0.extract_if((zone, 0, 0)..=(zone, u16::MAX, u16::MAX), |_, _| true);
        piles.map(|((_, y, x), pile)| (Pos::new(x, y), pile)).collect()
    }

    pub fn rename(&mut self, rename: impl Fn(&mut Stack) + Copy) {
        self.0.values_mut().for_each(|pile| pile.rename(rename));
    }

    pub fn keep_only(&mut self, is_kept: impl Fn(ZoneId) -> bool) {
        if !self.0.keys().all(|&(zone, ..)| is_kept(zone)) {
            self.0.retain(|&(zone, ..), _| is_kept(zone));
        }
    }
}
