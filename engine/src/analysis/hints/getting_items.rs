//! The planner's requirements on what is owned: gathering, crafting, buying and selling.

use super::needs::{Fact, How};
use super::planner::{Halt, Keep, Planner, Progress};
use crate::pack::{Deal, ItemId, KindId, Service};
use crate::rules::{Swap, check_swap};
use crate::scenes::Command;
use crate::sorting::Sort;
use crate::state::{Count, Pick, Refusal};

impl Planner<'_> {
    /// Bag and chest together hold `count` of an item.
    pub fn own(&mut self, item: ItemId, count: u64) -> Progress {
        let missing = count.saturating_sub(self.view.player().owned(item));
        if missing == 0 { Ok(()) } else { self.obtain(item, missing, count) }
    }

    /// Gets more of an item, keeping `kept` of those that are owned.
    pub fn obtain(&mut self, item: ItemId, missing: u64, kept: u64) -> Progress {
        self.pursue(Fact::Supply(item), |this| {
            this.keep.push(Keep::Owned(item, kept));
            let surest = this.reachable.way(Fact::Supply(item)).ok_or(Halt::Stuck)?.how;
            for how in this.reachable.ways(Fact::Supply(item)) {
                if how == surest || this.detours > 0 {
                    this.detours -= u32::from(how != surest);
                    match this.obtain_by(how, item, missing) {
                        Err(Halt::Stuck) => {}
                        progress => return progress,
                    }
                }
            }
            Err(Halt::Stuck)
        })
    }

    pub fn obtain_by(&mut self, how: How, item: ItemId, missing: u64) -> Progress {
        let (pack, kept) = (self.pack, self.keep.len());
        (self.lack, self.errand) = (Some((item, missing)), None);
        let progress = match how {
            How::Clearing(kind) => self.clear(kind, Some(item)),
            How::Using(used) => self.use_one(used, Some(item)),
            How::Crafting(id) => {
                self.swap((&pack[id]).into(), (item, missing), Fact::Offered(id), |count| {
                    Command::Craft(id, count)
                })
            }
            How::Buying(npc, deal) => {
                let deal = &pack[npc].npc.as_ref().ok_or(Halt::Stuck)?.sells[deal];
                let (price, left) =
                    (&*self.view.situation().price(deal), self.view.stock(npc, deal));
                let missing = Some(left.map_or(missing, |left| missing.min(left.into())))
                    .filter(|&it| it > 0)
                    .ok_or(Halt::Stuck)?;
                // Money is spent in order to earn money only on what sells for more.
                let offers = || {
                    pack.kinds
                        .iter()
                        .filter_map(|(_, kind)| kind.npc.as_ref())
                        .flat_map(|npc| &npc.buys)
                        .filter(|deal| deal.item == item)
                };
                let pays_off = |pay, cost| {
                    offers()
                        .flat_map(|deal| &deal.price)
                        .any(|&(same, paid)| same == pay && paid > cost)
                };
                if price.iter().any(|&(pay, cost)| {
                    self.open.contains(&Fact::Supply(pay)) && !pays_off(pay, cost)
                }) {
                    return Err(Halt::Stuck);
                }
                let goods = [(item, 1)];
                let swap = Swap::new(price, &goods);
                self.swap(swap, (item, missing), Fact::Meet(npc), |count| Command::Buy(item, count))
            }
            How::Selling(npc, deal) => self.sell(
                npc,
                &pack[npc].npc.as_ref().ok_or(Halt::Stuck)?.buys[deal],
                (item, missing),
            ),
            _ => Err(Halt::Stuck),
        };
        self.keep.truncate(kept);
        progress
    }

    /// Crafts or buys towards what is `wanted`, at the NPC that `site` is reached at.
    fn swap(
        &mut self,
        swap: Swap<'_>,
        wanted: (ItemId, u64),
        site: Fact,
        command: impl Fn(Count) -> Command,
    ) -> Progress {
        let (pack, player, (item, missing)) = (self.pack, self.view.player(), wanted);
        let each = swap.makes.iter().find(|&&(made, _)| made == item).map_or(1, |&(_, each)| each);
        let mut times = missing.div_ceil(each.into());
        let has_chest = self.reachable.is_served(Service::Storage);
        if !has_chest {
            // The ingredients' own slots are the only room that can be counted on.
            let room = player.bag.room_for(pack, item).0.max(pack[item].stack);
            let in_one_stack = swap.needs.iter().map(|&(need, each)| pack[need].stack / each);
            times = times.min(in_one_stack.fold(room / each, u32::min).max(1).into());
        }
        self.keep.extend(
            swap.needs
                .iter()
                .map(|&(need, each)| Keep::Owned(need, times.saturating_mul(each.into()))),
        );
        // What is made comes first, while the bag is not yet full of what is gathered, and while
        // its price may still be spent.
        let is_made = |need| {
            let how = self.reachable.way(Fact::Supply(need)).map(|way| way.how);
            matches!(how, Some(How::Crafting(_) | How::Buying(..)))
        };
        let mut needs = swap.needs.to_vec();
        needs.order_by(|&(need, _)| !is_made(need));
        for batch in [times, 1] {
            match needs
                .iter()
                .try_for_each(|&(need, each)| self.own(need, batch.saturating_mul(each.into())))
            {
                Err(Halt::Stuck) if batch > 1 => continue,
                progress => progress?,
            }
            break;
        }
        self.lack = Some(wanted);
        let check = |count| check_swap(pack, player, swap, count);
        match check(Count::All)
            .and_then(|most| check(Count::Exactly(times.min(most.into()) as u32)))
        {
            Ok(times) => self.at_npc(site, command(Count::Exactly(times))),
            Err(refusal) => {
                if !has_chest && matches!(refusal, Refusal::NoRoom(_)) {
                    swap.needs.iter().try_for_each(|&(need, _)| self.drop_surplus(need))?;
                }
                self.make_room(refusal)
            }
        }
    }

    /// Sells what nothing else counts on, a stack at a time. One of any gear is kept.
    fn sell(&mut self, npc: KindId, deal: &Deal, (pay, missing): (ItemId, u64)) -> Progress {
        let (player, goods) = (self.view.player(), &self.pack[deal.item]);
        let each = deal.price.iter().find(|&&(item, _)| item == pay).map_or(1, |&(_, each)| each);
        let kept = self.kept(deal.item).max(goods.is_gear().into());
        let batch = missing.div_ceil(each.into()).min(goods.stack.into());
        let count = match self.own(deal.item, kept + batch) {
            Err(Halt::Stuck) if player.owned(deal.item) > kept => player.owned(deal.item) - kept,
            progress => progress.map(|()| batch)?,
        } as u32;
        self.lack = Some((pay, missing));
        self.carry(deal.item, count)?;
        let (pick, count) = (Pick::Item(deal.item), Count::Exactly(count));
        match self.view.situation().check_sell(deal, pick, count) {
            Ok(_) => self.at_npc(Fact::Meet(npc), Command::Sell(pick, count)),
            Err(refusal) => self.make_room(refusal),
        }
    }
}
