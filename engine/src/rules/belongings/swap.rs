//! Crafting and buying: from the bag first and then the chest, all or nothing.

use crate::pack::{ItemId, Pack, Recipe};
use crate::rules::Rules;
use crate::source::MAX_AMOUNT;
use crate::state::{Bag, Count, Event, Origin, Player, Refusal};

/// Items for items.
#[derive(Clone, Copy)]
pub(crate) struct Swap<'a> {
    pub needs: &'a [(ItemId, u32)],
    pub makes: &'a [(ItemId, u32)],
}

impl<'a> From<&'a Recipe> for Swap<'a> {
    fn from(recipe: &'a Recipe) -> Self {
        Self { needs: &recipe.needs, makes: &recipe.makes }
    }
}

/// How many times the swap would be made.
pub(crate) fn check_swap(
    pack: &Pack,
    player: &Player,
    swap: Swap<'_>,
    count: Count,
) -> Result<u32, Refusal> {
    let times = match count {
        Count::Exactly(0) => return Err(Refusal::ZeroCount),
        Count::Exactly(times) => times,
        Count::All => most_times(pack, player, swap).max(1),
    };
    for &(item, each) in swap.needs {
        let (have, need) = (player.owned(item), u64::from(each) * u64::from(times));
        if have < need || need > u64::from(u32::MAX) {
            return Err(Refusal::Lacks { item, have, need });
        }
    }
    check_fit(pack, without_ingredients(&player.bag, swap, times), swap, times)?;
    Ok(times)
}

fn without_ingredients(bag: &Bag, swap: Swap<'_>, times: u32) -> Bag {
    let mut bag = bag.clone();
    for &(item, each) in swap.needs {
        bag.remove(item, each.saturating_mul(times), |_| {});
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
fn most_times(pack: &Pack, player: &Player, swap: Swap<'_>) -> u32 {
    const MOST_DESCENTS: usize = 200;
    let affordable = swap
        .needs
        .iter()
        .map(|&(item, each)| player.owned(item).min(u32::MAX.into()) as u32 / each);
    let mut times = affordable.min().unwrap_or(MAX_AMOUNT);
    for _ in 0..MOST_DESCENTS {
        let freed = without_ingredients(&player.bag, swap, times);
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

impl Rules<'_> {
    pub fn swap(&mut self, swap: Swap<'_>, times: u32, origin: Origin) {
        let pack = self.pack;
        for &(item, each) in swap.needs {
            let (count, player) = (each * times, self.player());
            let from_bag = player.bag.remove(item, count, |_| {});
            player.chest.remove(item, count - from_bag, |_| {});
            self.tell(Event::Spent { item, count });
        }
        for &(item, each) in swap.makes {
            self.player().bag.add_new(pack, item, each * times);
            self.tell(Event::Gained { item, count: each * times, origin });
        }
    }
}
