//! Changing a player's numbers, and paying for lessons.

use crate::pack::{Amount, CounterId, Gauge, Id, ItemId, percent_with};
use crate::rules::{Rules, Situation, Swap, check_swap};
use crate::state::{Count, Event, Origin, Refusal};

impl Situation<'_> {
    /// What the player would pay for one more point, if anyone sells it.
    pub fn price_of(&self, id: CounterId) -> Option<Vec<(ItemId, u32)>> {
        let mut price = self.pack[id].price.as_ref()?.after(self.player.powers[id]);
        let percent = self.price_percent(id);
        price.iter_mut().for_each(|(_, count)| *count = Amount::scale(*count, percent));
        price.retain(|&(_, count)| count > 0);
        Some(price)
    }

    /// Whether one more point could be paid for.
    pub fn check_lesson(&self, id: CounterId) -> Result<(), Refusal> {
        let price = self.price_of(id).ok_or(Refusal::NotTaught(id))?;
        if self.player.powers[id] >= self.pack[id].max {
            return Err(Refusal::AtMaximum(id));
        }
        self.pack[id].perk.iter().try_for_each(|perk| self.check_all(&perk.when))?;
        check_swap(self.pack, self.player, Swap { needs: &price, makes: &[] }, Count::ONE).map(drop)
    }
}

impl Rules<'_> {
    /// Within its bounds. A gauge changes all the time, and has no event.
    pub fn change_counter(&mut self, id: CounterId, change: impl FnOnce(u32) -> u32) {
        let (pack, powers) = (self.pack, &mut self.player().powers);
        let (before, value) = (powers[id], change(powers[id]).min(powers.max(pack, id)));
        powers.values[id.index()] = value;
        if value != before && pack[id].gauge.is_none() {
            self.tell(Event::Counted { counter: id, before, value });
            self.refresh_player();
        }
    }

    pub fn learn(&mut self, id: CounterId) {
        let price = self.situation().price_of(id).unwrap_or_default();
        self.swap(Swap { needs: &price, makes: &[] }, 1, Origin::Purchase);
        self.change_counter(id, |value| value + 1);
        self.pack[id]
            .perk
            .iter()
            .for_each(|perk| self.apply(&perk.on_buy, self.cause(self.actor())));
    }

    /// Each gauge becomes what `change` makes of it.
    pub fn change_gauges(&mut self, change: impl Fn(&Gauge, u32) -> u32) {
        for (id, gauge) in self
            .pack
            .counters
            .iter()
            .filter_map(|(id, counter)| Some((id, counter.gauge.as_ref()?)))
        {
            self.change_counter(id, |value| change(gauge, value));
        }
    }

    /// What a turn does to the gauges.
    pub fn refill_gauges(&mut self) {
        let rewards_fighting = self.pack.counters.iter().any(|(_, counter)| {
            counter.gauge.as_ref().is_some_and(|gauge| gauge.per_turn_unhit > 0)
        });
        let is_fighting = rewards_fighting && self.situation().pursuers().next().is_some();
        let powers = &mut self.player().powers;
        let percent = if std::mem::take(&mut powers.has_paid) {
            0
        } else {
            percent_with(powers.modifiers.refill_percent)
        };
        let is_unhit = !std::mem::take(&mut powers.was_hit) && is_fighting;
        self.change_gauges(|gauge, value| {
            value
                .saturating_add(Amount::scale(gauge.refill, percent))
                .saturating_add(gauge.per_turn_unhit * u32::from(is_unhit))
        });
    }
}
