//! Crafting: from the bag first and then the chest, all or nothing.

use super::{Bag, Count, Event, Origin, Player, Refusal, Rules};
use crate::pack::{Pack, Recipe, RecipeId, ZoneId};
use crate::source::MAX_AMOUNT;

/// How many times the recipe would be made.
pub(crate) fn check_craft(
    pack: &Pack,
    player: &Player,
    zone: ZoneId,
    id: RecipeId,
    count: Count,
) -> Result<u32, Refusal> {
    let recipe = &pack[id];
    if !recipe.is_offered_in(zone) {
        return Err(Refusal::NotCraftedHere(id));
    }
    let times = match count {
        Count::Exactly(0) => return Err(Refusal::ZeroCount),
        Count::Exactly(times) => times,
        Count::All => most_times(pack, player, recipe).max(1),
    };
    for &(item, each) in &recipe.needs {
        let (have, need) = (player.owned(item), u64::from(each) * u64::from(times));
        if have < need || need > u64::from(u32::MAX) {
            return Err(Refusal::Lacks { item, have, need });
        }
    }
    check_fit(pack, without_ingredients(&player.bag, recipe, times), recipe, times)?;
    Ok(times)
}

fn without_ingredients(bag: &Bag, recipe: &Recipe, times: u32) -> Bag {
    let mut bag = bag.clone();
    for &(item, each) in &recipe.needs {
        bag.remove(item, each.saturating_mul(times), |_| {});
    }
    bag
}

fn check_fit(pack: &Pack, mut bag: Bag, recipe: &Recipe, times: u32) -> Result<(), Refusal> {
    recipe.makes.iter().try_for_each(|&(item, each)| {
        bag.check_room(pack, item, u64::from(each) * u64::from(times))?;
        bag.add_new(pack, item, each * times);
        Ok(())
    })
}

/// The largest count that would be accepted. Making more frees more slots, so a count may fit
/// where a smaller one does not: it comes down from the top, to what fits in the room so freed.
fn most_times(pack: &Pack, player: &Player, recipe: &Recipe) -> u32 {
    const MOST_DESCENTS: usize = 200;
    let affordable = recipe
        .needs
        .iter()
        .map(|&(item, each)| player.owned(item).min(u32::MAX.into()) as u32 / each);
    let mut times = affordable.min().unwrap_or(MAX_AMOUNT);
    for _ in 0..MOST_DESCENTS {
        let freed = without_ingredients(&player.bag, recipe, times);
        let (mut fitting, mut too_many) = (0, u64::from(times) + 1);
        while too_many - u64::from(fitting) > 1 {
            let middle = u64::from(fitting).midpoint(too_many);
            match check_fit(pack, freed.clone(), recipe, middle as u32) {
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
    pub fn craft(&mut self, id: RecipeId, times: u32) {
        let pack = self.pack;
        for &(item, each) in &pack[id].needs {
            let (count, player) = (each * times, self.player());
            let from_bag = player.bag.remove(item, count, |_| {});
            player.chest.remove(item, count - from_bag, |_| {});
            self.tell(Event::Spent { item, count });
        }
        for &(item, each) in &pack[id].makes {
            self.player().bag.add_new(pack, item, each * times);
            self.tell(Event::Gained { item, count: each * times, origin: Origin::Craft });
        }
    }
}
