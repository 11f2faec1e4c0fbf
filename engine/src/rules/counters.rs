//! A player's numbers: counters, stats, gauges and the levels of skills.

use super::{Count, Event, Origin, Refusal, Rules, Situation, Streak, Swap, check_swap};
use crate::pack::{Amount, CounterId, Direction, Gauge, Id, ItemId, Modifiers, Pack};

/// A player's numbers, which a [`CounterId`] indexes, and how their skills stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Powers {
    pub(crate) values: Vec<u32>,
    /// The tick from which each skill can be used again.
    pub(crate) ready_at: Vec<u64>,
    /// In real time, the tick from which they can act again.
    pub(crate) busy_until: u64,
    /// The skill that their last actions were spent on.
    pub streak: Option<Streak>,
    /// The way that they last stepped or aimed.
    pub facing: Direction,
    /// All that their stats and statuses change.
    pub modifiers: Modifiers,
    /// Whether a status keeps them in the air.
    pub flies: bool,
    /// Whether they have paid for a skill this turn, and whether they have been hit.
    pub(crate) has_paid: bool,
    pub(crate) was_hit: bool,
}

impl Powers {
    pub(crate) fn new(pack: &Pack) -> Self {
        let (values, ready_at) =
            pack.counters.iter().map(|(_, counter)| (counter.start, 0)).unzip();
        let mut powers = Self {
            values,
            ready_at,
            busy_until: 0,
            streak: None,
            facing: Direction::Right,
            modifiers: Modifiers::default(),
            flies: false,
            has_paid: false,
            was_hit: false,
        };
        powers.modifiers = powers.of_stats(pack);
        powers
    }

    pub(super) fn of_stats(&self, pack: &Pack) -> Modifiers {
        let stats =
            pack.counters.iter().filter_map(|(id, counter)| Some((counter.per_point?, self[id])));
        stats.fold(Modifiers::default(), |sum, (each, points)| sum.plus(each, points))
    }

    /// The most that a counter can be now.
    pub fn max(&self, pack: &Pack, id: CounterId) -> u32 {
        let growth = pack[id].gauge.iter().flat_map(|gauge| &gauge.grows_with);
        growth.fold(pack[id].max, |max, &(stat, each)| {
            max.saturating_add(each.saturating_mul(self[stat]))
        })
    }

    /// The sum of some counters, each times a number.
    pub(super) fn weighted(&self, weights: &[(CounterId, u32)]) -> u32 {
        weights.iter().fold(0, |sum: u32, &(counter, each)| {
            sum.saturating_add(each.saturating_mul(self[counter]))
        })
    }
}

impl std::ops::Index<CounterId> for Powers {
    type Output = u32;

    fn index(&self, id: CounterId) -> &u32 {
        &self.values[id.index()]
    }
}

/// 100 and a modifier, never below 0.
pub(super) fn percent_with(modifier: i32) -> u32 {
    100_u32.saturating_add_signed(modifier)
}

impl Situation<'_> {
    /// What the player would pay for one more point, if anyone sells it.
    pub fn price_of(&self, id: CounterId) -> Option<Vec<(ItemId, u32)>> {
        let mut price = self.pack[id].price.as_ref()?.after(self.player.powers[id]);
        for &(_, percent) in self
            .player
            .secrets
            .role
            .iter()
            .flat_map(|&role| &self.pack[role].price_percent)
            .filter(|&&(perk, _)| perk == id)
        {
            price.iter_mut().for_each(|(_, count)| *count = Amount::scale(*count, percent));
        }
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
    pub(super) fn change_counter(&mut self, id: CounterId, change: impl FnOnce(u32) -> u32) {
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
    pub(super) fn change_gauges(&mut self, change: impl Fn(&Gauge, u32) -> u32) {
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
    pub(super) fn refill_gauges(&mut self) {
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
