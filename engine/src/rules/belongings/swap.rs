//! Crafting and buying: from the bag first and then the chest, all or nothing.

use super::parting::spare;
use crate::pack::{ItemId, Pack, Recipe};
use crate::rules::Rules;
use crate::source::MAX_AMOUNT;
use crate::state::{Bag, Count, Event, Origin, Player, Refusal, Stack};

/// Items for items.
#[derive(Clone, Copy)]
pub(crate) struct Swap<'a> {
    pub needs: &'a [(ItemId, u32)],
    pub makes: &'a [(ItemId, u32)],
    /// What must be at hand besides, however many times it is made.
    pub borrows: &'a [(ItemId, u32)],
}

impl<'a> Swap<'a> {
    pub fn new(needs: &'a [(ItemId, u32)], makes: &'a [(ItemId, u32)]) -> Self {
        Self { needs, makes, borrows: &[] }
    }

    /// How many of an item the player could spend on it.
    fn at_hand(&self, player: &Player, item: ItemId) -> u64 {
        player.owned(item).saturating_sub(count_of(self.borrows, item))
    }

    /// Whether all that it hands back are items that it took, and that were as good as new.
    fn is_idle(&self, pack: &Pack, player: &Player) -> bool {
        let is_no_gain = |&(item, count): &(ItemId, u32)| {
            let is_worn =
                |stack: &Stack| stack.item == item && stack.durability != pack[item].durability;
            count_of(self.needs, item) >= count.into() && !player.bag.stacks().iter().any(is_worn)
        };
        !self.makes.is_empty() && self.makes.iter().all(is_no_gain)
    }
}

fn count_of(counts: &[(ItemId, u32)], item: ItemId) -> u64 {
    counts.iter().find(|&&(other, _)| other == item).map_or(0, |&(_, count)| count.into())
}

impl<'a> From<&'a Recipe> for Swap<'a> {
    fn from(recipe: &'a Recipe) -> Self {
        Self { needs: &recipe.spends, makes: &recipe.adds, borrows: &recipe.borrows }
    }
}

/// How many times the swap would be made.
pub(crate) fn check_swap(
    pack: &Pack,
    player: &Player,
    swap: Swap<'_>,
    count: Count,
) -> Result<u32, Refusal> {
    let (most, guard) = spare(pack, player, swap.needs, swap.makes.iter().map(|&(item, _)| item));
    let times = match count {
        Count::Exactly(0) => return Err(Refusal::ZeroCount),
        Count::Exactly(times) => times,
        Count::All => most_times(pack, player, swap, most).max(1),
    };
    let spent = swap.needs.iter().map(|&(item, each)| (item, u64::from(each) * u64::from(times)));
    for (item, spent) in spent.chain(swap.borrows.iter().map(|&(item, _)| (item, 0))) {
        let (have, need) = (player.owned(item), spent + count_of(swap.borrows, item));
        if have < need || need > u64::from(u32::MAX) {
            return Err(Refusal::Lacks { item, have, need });
        }
    }
    if times > most {
        return Err(guard);
    }
    if swap.is_idle(pack, player) {
        return Err(Refusal::NoEffect);
    }
    check_fit(pack, without_ingredients(pack, &player.bag, swap, times), swap, times)?;
    Ok(times)
}

fn without_ingredients(pack: &Pack, bag: &Bag, swap: Swap<'_>, times: u32) -> Bag {
    let mut bag = bag.clone();
    for &(item, each) in swap.needs {
        bag.remove(pack, item, each.saturating_mul(times), |_| {});
    }
    bag
}

pub(crate) fn check_fit(
    pack: &Pack,
    mut bag: Bag,
    swap: Swap<'_>,
    times: u32,
) -> Result<(), Refusal> {
    swap.makes.iter().try_for_each(|&(item, each)| {
        bag.check_room(pack, item, u64::from(each) * u64::from(times))?;
        bag.add_new(pack, item, each * times);
        Ok(())
    })
}

/// The largest count that would be accepted. Making more frees more slots, so a count may fit
/// where a smaller one does not: it comes down from the top, to what fits in the room so freed.
fn most_times(pack: &Pack, player: &Player, swap: Swap<'_>, most: u32) -> u32 {
    const MOST_DESCENTS: usize = 200;
    let affordable = swap
        .needs
        .iter()
        .map(|&(item, each)| swap.at_hand(player, item).min(u32::MAX.into()) as u32 / each);
    let mut times = affordable.min().unwrap_or(MAX_AMOUNT).min(most);
    for _ in 0..MOST_DESCENTS {
        let freed = without_ingredients(pack, &player.bag, swap, times);
        let (mut fitting, mut too_many) = (0, u64::from(times) + 1);
        while too_many - u64::from(fitting) > 1 {
            let middle = u64::from(fitting).midpoint(too_many);
            match check_fit(pack, freed.clone(), swap, middle as u32) {
                Ok(()) => fitting = middle as u32,
                Err(_) => too_many = middle,
            }
        }
        if fitting == times {
            return times;
        }
        times = fitting;
    }
    0
}

impl Player {
    pub(crate) fn swap(&mut self, pack: &Pack, swap: Swap<'_>, times: u32) {
        for &(item, each) in swap.needs {
            let from_bag = self.bag.remove(pack, item, each * times, |_| {});
            self.chest.remove(item, each * times - from_bag, |_| {});
        }
        swap.makes.iter().for_each(|&(item, each)| self.bag.add_new(pack, item, each * times));
    }
}

impl Rules<'_> {
    pub fn swap(&mut self, swap: Swap<'_>, times: u32, origin: Origin) {
        let pack = self.pack;
        swap.makes.iter().for_each(|&(item, _)| self.identify(item));
        self.player().swap(pack, swap, times);
        swap.needs
            .iter()
            .for_each(|&(item, each)| self.tell(Event::Spent { item, count: each * times }));
        swap.makes.iter().for_each(|&(item, each)| {
            self.tell(Event::Gained { item, count: each * times, origin })
        });
    }
}
