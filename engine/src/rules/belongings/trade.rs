//! Selling. (Buying is a swap, as crafting is.)

use super::swap::{Swap, check_fit};
use super::using::{Lot, check_giving_up, unpack};
use crate::pack::{Deal, Pack};
use crate::rules::Rules;
use crate::state::{Count, Event, Origin, Pick, Player, Refusal};

/// What would be sold from the bag, and the deal among `deals` that it falls under.
pub(crate) fn check_sell(
    pack: &Pack,
    player: &Player,
    deals: &[Deal],
    pick: Pick,
    count: Count,
) -> Result<(Lot, usize), Refusal> {
    let item = pick.item_in(player.bag.stacks())?;
    let deal =
        deals.iter().position(|deal| deal.item == item).ok_or(Refusal::NotBoughtHere(item))?;
    let mut lot = check_giving_up(
        pack,
        player,
        (pick, count),
        deals[deal].price.iter().map(|&(item, _)| item),
    )?;
    let check_pay = |count: u32| {
        let mut bag = player.bag.clone();
        unpack(pack, &mut bag, lot.of(count), |_| {});
        check_fit(pack, bag, Swap::new(&[], &deals[deal].price), count)
    };
    if let Err(refusal) = check_pay(lot.count) {
        let (mut fitting, mut too_many) = (0, if count == Count::All { lot.count } else { 1 });
        while too_many - fitting > 1 {
            let middle = fitting.midpoint(too_many);
            *(if check_pay(middle).is_ok() { &mut fitting } else { &mut too_many }) = middle;
        }
        lot = Some(lot.of(fitting)).filter(|_| fitting > 0).ok_or(refusal)?;
    }
    Ok((lot, deal))
}

impl Rules<'_> {
    pub fn sell(&mut self, lot: Lot, deal: &Deal) {
        unpack(self.pack, &mut self.player().bag, lot, |_| {});
        self.tell(Event::Sold { item: lot.item, count: lot.count });
        self.swap(Swap::new(&[], &deal.price), lot.count, Origin::Payment);
    }
}
