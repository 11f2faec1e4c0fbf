//! A player's numbers: counters, stats, gauges and the levels of skills.

use crate::pack::{CounterId, Direction, Id, Modifiers, Pack};

/// A player's numbers, which a [`CounterId`] indexes, and how their skills stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Powers {
    /// Their own, with no gear and no status.
    pub(crate) values: Vec<u32>,
    /// What those add to each, and what that makes it. Empty in a pack where nothing does.
    pub(crate) bonuses: Vec<(i64, u32)>,
    /// The tick from which each skill can be used again.
    pub(crate) ready_at: Vec<u64>,
    /// In real time, the tick from which they can act again.
    pub(crate) busy_until: u64,
    /// The skill that their last actions were spent on.
    pub streak: Option<Streak>,
    /// The way that they last stepped or aimed.
    pub facing: Direction,
    /// All that their stats and gear change.
    pub(crate) lasting: Modifiers,
    /// The same with their statuses.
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
            bonuses: Vec::new(),
            lasting: Modifiers::default(),
            busy_until: 0,
            streak: None,
            facing: Direction::Right,
            modifiers: Modifiers::default(),
            flies: false,
            has_paid: false,
            was_hit: false,
        };
        powers.lasting = powers.of_stats(pack);
        Self { modifiers: powers.lasting, ..powers }
    }

    /// A number with no gear and no status.
    #[inline]
    pub fn own(&self, id: CounterId) -> u32 {
        self.values[id.index()]
    }

    #[inline]
    pub(crate) fn set(&mut self, pack: &Pack, id: CounterId, value: u32) {
        self.values[id.index()] = value;
        if let Some((bonus, total)) = self.bonuses.get_mut(id.index()) {
            let sum = bonus.saturating_add(value.into()).clamp(0, pack[id].max_with_bonuses.into());
            *total = if pack[id].gauge.is_some() { value } else { sum as u32 };
        }
    }

    pub(crate) fn of_stats(&self, pack: &Pack) -> Modifiers {
        let stats =
            pack.counters.iter().filter_map(|(id, counter)| Some((counter.per_point?, self[id])));
        stats.fold(Modifiers::default(), |sum, (each, points)| sum.plus(each, points))
    }

    /// The most that a counter can be now.
    pub fn max(&self, pack: &Pack, id: CounterId) -> u32 {
        let growth = pack[id].gauge.iter().flat_map(|gauge| &gauge.grows_with);
        let bonus =
            self.bonuses.get(id.index()).filter(|_| pack[id].gauge.is_some()).map_or(0, |it| it.0);
        growth.fold(
            bonus.saturating_add(pack[id].max.into()).clamp(0, u32::MAX.into()) as u32,
            |max, &(stat, each)| max.saturating_add(each.saturating_mul(self[stat])),
        )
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
        self.bonuses.get(id.index()).map_or(&self.values[id.index()], |(_, total)| total)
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
