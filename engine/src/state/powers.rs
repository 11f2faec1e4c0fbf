//! A player's numbers: counters, stats, gauges and the levels of skills.

use crate::pack::{CounterId, Direction, Id, Modifiers, Pack};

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
    pub(crate) modifiers: Modifiers,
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

    pub(crate) fn of_stats(&self, pack: &Pack) -> Modifiers {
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
    pub(crate) fn weighted(&self, weights: &[(CounterId, u32)]) -> u32 {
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

/// Actions in a row that went on one skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Streak {
    /// The skill.
    pub skill: CounterId,
    /// How many times it was used.
    pub uses: u32,
    /// How many times it has been charged since.
    pub charges: u32,
}
