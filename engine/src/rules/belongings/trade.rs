//! Buying and selling: prices as they stand, stock that runs out, and pieces that can be bought back.

use std::borrow::Cow;

use super::swap::{Swap, check_fit, check_swap};
use super::using::{Lot, check_giving_up, slot_for, unpack};
use crate::pack::{Amount, Deal, ItemId, KindId, Pack, percent_with};
use crate::rules::{Rules, Situation};
use crate::state::{Alarm, Count, Event, Origin, Pick, Player, Refusal, Stack, TICKS_PER_TURN};

/// Where each changes the price of the next, so many change hands in one command.
const MOST_ONE_BY_ONE: u32 = 1000;

type Price<'a> = Cow<'a, [(ItemId, u32)]>;

impl Deal {
    fn follows_the_bag(&self, pack: &Pack) -> bool {
        self.asked
            .iter()
            .filter_map(|(_, it)| it.formula)
            .any(|it| pack.formulas.outline(it).reads_the_bag)
    }

    /// Whether two that are sold together may not fetch the same.
    fn varies(&self, pack: &Pack) -> bool {
        self.follows_the_bag(pack) || !pack.affixes.is_empty() && pack[self.item].is_gear()
    }
}

impl<'a> Situation<'a> {
    /// Of one, as things stand.
    pub fn price<'d>(&self, deal: &'d Deal) -> Price<'d> {
        match deal.asked.iter().any(|(_, it)| it.formula.is_some()) {
            true => self.reckon(&deal.asked).collect(),
            false => Cow::Borrowed(&deal.price),
        }
    }

    /// What a trader pays for one piece, with its affixes.
    pub fn pay_for<'d>(&self, deal: &'d Deal, piece: &Stack) -> Price<'d> {
        let (price, each) = (self.price(deal), piece.affixes.iter());
        let more = each
            .map(|(affix, power)| self.pack[affix].price_percent.saturating_mul(power as i32))
            .fold(0, i32::saturating_add);
        let scaled =
            price.iter().map(|&(item, count)| (item, Amount::scale(count, percent_with(more))));
        if more == 0 { price } else { scaled.filter(|&(_, count)| count > 0).collect() }
    }

    /// How many a seller has left, unless they never run out.
    pub fn stock(&self, seller: KindId, deal: &Deal) -> Option<u32> {
        let sold = self.state.shops.get(&seller).and_then(|shop| shop.sold.get(&deal.item));
        Some(deal.stock?.saturating_sub(sold.copied().unwrap_or(0)))
    }

    /// The pieces that can be bought back from a trader.
    pub fn shelf(&self, trader: KindId) -> &'a [Stack] {
        self.state.shops.get(&trader).map_or(&[], |shop| shop.shelf.stacks())
    }

    /// How many times a step can be taken, each from what the last has left. It is shown the player twice: to ask, and to change.
    fn one_by_one(
        &self,
        count: Count,
        most: u32,
        step: impl Fn(Situation<'_>, &mut Player) -> Result<(), Refusal>,
    ) -> Result<u32, Refusal> {
        let (mut player, mut limit) = (
            self.player.clone(),
            (most.min(MOST_ONE_BY_ONE), Refusal::TooManyAtOnce(MOST_ONE_BY_ONE)),
        );
        for done in 0..limit.0.min(if let Count::Exactly(count) = count { count } else { u32::MAX })
        {
            if let Err(refusal) = step(Situation { player: &player.clone(), ..*self }, &mut player)
            {
                limit = (done, refusal);
                break;
            }
        }
        count.within(&[limit])
    }

    /// How many would be bought.
    pub fn check_buy(&self, seller: KindId, deal: &Deal, count: Count) -> Result<u32, Refusal> {
        let (pack, goods, left) =
            (self.pack, [(deal.item, 1)], self.stock(seller, deal).unwrap_or(u32::MAX));
        count.within(&[(left, Refusal::SoldOut { item: deal.item, left })])?;
        if deal.follows_the_bag(pack) {
            return self.one_by_one(count, left, |at, player| {
                let price = at.price(deal);
                check_swap(pack, player, Swap::new(&price, &goods), Count::ONE)
                    .map(|_| player.swap(pack, Swap::new(&price, &goods), 1))
            });
        }
        let price = self.price(deal);
        match check_swap(pack, self.player, Swap::new(&price, &goods), count)? {
            times if times > left => {
                check_swap(pack, self.player, Swap::new(&price, &goods), Count::Exactly(left))
            }
            times => Ok(times),
        }
    }

    /// What would be sold from the bag.
    pub fn check_sell(&self, deal: &Deal, pick: Pick, count: Count) -> Result<Lot, Refusal> {
        let (pack, player) = (self.pack, self.player);
        let lot =
            check_giving_up(pack, player, (pick, count), deal.price.iter().map(|&(item, _)| item))?;
        if deal.varies(pack) {
            let times = self.one_by_one(count, lot.count, |at, player| {
                let pay =
                    at.pay_for(deal, &player.bag.stacks()[slot_for(pack, &player.bag, pick)?]);
                unpack(pack, &mut player.bag, lot.of(1), |_| {});
                check_fit(pack, player.bag.clone(), Swap::new(&[], &pay), 1)
                    .map(|()| player.swap(pack, Swap::new(&[], &pay), 1))
            });
            return times.map(|times| lot.of(times));
        }
        let pay = self.price(deal);
        let check_pay = |count: u32| {
            let mut bag = player.bag.clone();
            unpack(pack, &mut bag, lot.of(count), |_| {});
            check_fit(pack, bag, Swap::new(&[], &pay), count)
        };
        let Err(refusal) = check_pay(lot.count) else { return Ok(lot) };
        let (mut fitting, mut too_many) = (0, if count == Count::All { lot.count } else { 1 });
        while too_many - fitting > 1 {
            let middle = fitting.midpoint(too_many);
            *(if check_pay(middle).is_ok() { &mut fitting } else { &mut too_many }) = middle;
        }
        Some(lot.of(fitting)).filter(|_| fitting > 0).ok_or(refusal)
    }

    /// A piece on a trader's shelf goes for what they would pay for it.
    pub fn price_of_return(
        &self,
        trader: KindId,
        entry: u32,
    ) -> Result<(Stack, Price<'a>), Refusal> {
        let piece = *self.shelf(trader).get(entry as usize).ok_or(Refusal::NotOnOffer)?;
        let deal = self.pack[trader]
            .npc
            .iter()
            .flat_map(|npc| &npc.buys)
            .find(|deal| deal.item == piece.item);
        Ok((piece, deal.map(|deal| self.pay_for(deal, &piece)).unwrap_or_default()))
    }

    pub fn check_buy_back(&self, trader: KindId, entry: u32) -> Result<(), Refusal> {
        let (piece, price) = self.price_of_return(trader, entry)?;
        check_swap(self.pack, self.player, Swap::new(&price, &[(piece.item, 1)]), Count::ONE)
            .map(drop)
    }
}

impl Rules<'_> {
    pub fn buy(&mut self, seller: KindId, deal: &Deal, count: u32) {
        let (batches, each) = if deal.follows_the_bag(self.pack) { (count, 1) } else { (1, count) };
        for _ in 0..batches {
            self.swap(
                Swap::new(&self.situation().price(deal), &[(deal.item, 1)]),
                each,
                Origin::Purchase,
            );
        }
        if deal.stock.is_some() {
            *self.state.shops.entry(seller).or_default().sold.entry(deal.item).or_default() +=
                count;
            let turns = self.pack[seller].npc.as_ref().and_then(|npc| npc.restock);
            turns.into_iter().for_each(|turns| {
                self.state.clock.hasten(u64::from(turns) * TICKS_PER_TURN, Alarm::Restock(seller))
            });
        }
    }

    pub fn restock(&mut self, seller: KindId) {
        self.state.change_shop(seller, |shop| shop.sold.clear());
    }

    pub fn sell(&mut self, buyer: KindId, lot: Lot, deal: &Deal) {
        let (pack, (batches, each)) =
            (self.pack, if deal.varies(self.pack) { (lot.count, 1) } else { (1, lot.count) });
        for _ in 0..batches {
            let (at, mut piece) = (self.situation(), None);
            let Ok(slot) = slot_for(pack, &at.player.bag, lot.pick()) else { return };
            let pay = at.pay_for(deal, &at.player.bag.stacks()[slot]);
            unpack(pack, &mut self.player().bag, lot.of(each), |stack| piece = Some(stack));
            if let Some(piece) = piece.filter(|it| !it.affixes.is_empty()) {
                self.state.change_shop(buyer, |shop| shop.shelf.add(piece));
            }
            self.tell(Event::Sold { item: lot.item, count: each });
            self.swap(Swap::new(&[], &pay), each, Origin::Payment);
        }
    }

    pub fn buy_back(&mut self, trader: KindId, entry: u32) {
        let Ok((piece, price)) = self.situation().price_of_return(trader, entry) else { return };
        let (pack, price) = (self.pack, price.into_owned());
        self.swap(Swap::new(&price, &[]), 1, Origin::Purchase);
        self.state.change_shop(trader, |shop| _ = shop.shelf.remove_from(entry as usize, 1));
        self.player().bag.add(pack, Stack { count: 1, ..piece });
        self.tell(Event::Gained { item: piece.item, count: 1, origin: Origin::Purchase });
    }
}
