//! Changing a player's numbers, and paying for lessons.

use crate::pack::{Amount, CounterId, Gauge, ItemId, percent_with};
use crate::rules::{Rules, Situation, Swap, check_swap};
use crate::state::{Count, Event, Origin, Refusal};

impl Situation<'_> {
    /// Whether teachers list a lesson.
    pub fn check_on_offer(&self, id: CounterId) -> Result<(), Refusal> {
        self.pack[id].price.iter().try_for_each(|price| self.check_all(&price.when))
    }

    /// What the player would pay for one more point, if anyone sells it.
    pub fn price_of(&self, id: CounterId) -> Option<Vec<(ItemId, u32)>> {
        let written = self.pack[id].price.as_ref()?;
        let growth =
            written.growth_percent.saturating_mul(self.player.powers.own(id)).saturating_add(100);
        let mut price = Vec::from_iter(
            self.reckon(&written.items).map(|(item, count)| (item, Amount::scale(count, growth))),
        );
        let percent = self.price_percent(id);
        price.iter_mut().for_each(|(_, count)| *count = Amount::scale(*count, percent));
        price.retain(|&(_, count)| count > 0);
        Some(price)
    }

    /// Whether one more point could be paid for.
    pub fn check_lesson(&self, id: CounterId) -> Result<(), Refusal> {
        let price = self.price_of(id).ok_or(Refusal::NotTaught(id))?;
        if self.player.powers.own(id) >= self.pack[id].max {
            return Err(Refusal::AtMaximum(id));
        }
        self.check_on_offer(id)?;
        if let Some(perk) = &self.pack[id].perk {
            self.check_all(&perk.when)?;
            // To have one more is nothing in itself, unless some rule counts them.
            if !perk.on_buy.is_empty() && !self.pack[id].is_read {
                self.check_worthwhile(&perk.on_buy, self.cause(self.player.actor))?;
            }
        }
        check_swap(self.pack, self.player, Swap::new(&price, &[]), Count::ONE).map(drop)
    }
}

impl Rules<'_> {
    /// Within its bounds. A gauge changes all the time, and has no event.
    pub fn change_counter(&mut self, id: CounterId, change: impl FnOnce(u32) -> u32) {
        let (pack, powers) = (self.pack, &mut self.player().powers);
        let (before, own) = (powers[id], change(powers.own(id)).min(powers.max(pack, id)));
        powers.set(pack, id, own);
        let value = powers[id];
        if value != before && pack[id].gauge.is_none() {
            self.tell(Event::Counted { counter: id, before, value });
            if pack[id].per_point.is_some() || pack[id].is_grown_with {
                let was_growing = self.is_growing;
                self.is_growing |= !pack[id].can_fall;
                self.refresh_player();
                self.is_growing = was_growing;
            }
        }
    }

    pub fn learn(&mut self, id: CounterId) {
        let price = self.situation().price_of(id).unwrap_or_default();
        self.swap(Swap::new(&price, &[]), 1, Origin::Purchase);
        self.raise(id);
    }

    pub fn raise(&mut self, id: CounterId) {
        self.change_counter(id, |value| value + 1);
        self.pack[id]
            .perk
            .iter()
            .for_each(|perk| self.apply(&perk.on_buy, self.cause(self.actor())));
    }

    /// Each gauge becomes what `change` makes of it.
    pub fn change_gauges(&mut self, change: impl Fn(&Gauge, u32) -> u32) {
        let pack = self.pack;
        for (id, gauge) in pack.gauges.iter().filter_map(|&id| Some((id, pack[id].gauge.as_ref()?)))
        {
            self.change_counter(id, |value| change(gauge, value));
        }
        self.chain.add_work(pack.gauges.len());
    }

    /// What a turn does to the gauges.
    #[inline(always)]
    pub fn refill_gauges(&mut self) {
        if !self.pack.gauges.is_empty() {
            self.refill_each_gauge();
        }
        let powers = &mut self.player().powers;
        (powers.has_paid, powers.was_hit) = (false, false);
    }

    fn refill_each_gauge(&mut self) {
        let mut gauges = self.pack.gauges.iter().flat_map(|&id| &self.pack[id].gauge);
        let is_fighting =
            gauges.any(|gauge| gauge.per_turn_unhit > 0) && self.situation().is_fighting();
        let powers = &mut self.player().powers;
        let percent =
            if powers.has_paid { 0 } else { percent_with(powers.modifiers.refill_percent) };
        let is_unhit = !powers.was_hit && is_fighting;
        self.change_gauges(|gauge, value| {
            value
                .saturating_add(Amount::scale(gauge.refill, percent))
                .saturating_add(gauge.per_turn_unhit * u32::from(is_unhit))
        });
    }
}
