//! The chance of each result of a formula. Floats are only added, multiplied and divided, which every machine does alike.

use smallvec::SmallVec;

use super::{Formulas, Operator, Part, Reading};
use crate::pack::{Amount, FormulaId, Pack};

/// One roll is told apart into so many results.
const MOST_FACES: usize = 256;
/// The pairs of results that are gone through for one part, and for a whole formula.
const MOST_PAIRS: usize = 1024;
const MOST_PAIRS_IN_ALL: usize = 40_000;

/// Each result, the least first, with its chance.
#[derive(Clone, Debug)]
pub(crate) struct Chances {
    pub results: SmallVec<[(i64, f64); 8]>,
    /// If not, there were too many, and neighbours stand for each other.
    pub is_exact: bool,
}

impl Chances {
    fn sure(value: i64) -> Self {
        Self { results: SmallVec::from_slice(&[(value, 1.0)]), is_exact: true }
    }

    fn even(low: i64, high: i64, most: usize) -> Self {
        let span = i128::from(high) - i128::from(low) + 1;
        let count = span.min(most as i128);
        let face = |index: i128| match count == span {
            true => low + index as i64,
            false => (i128::from(low) + (2 * index + 1) * span / (2 * count)) as i64,
        };
        Self {
            results: (0..count).map(|it| (face(it), 1.0 / count as f64)).collect(),
            is_exact: count == span,
        }
    }

    fn gathered(results: impl Iterator<Item = (i64, f64)>, is_exact: bool) -> Self {
        let mut results = SmallVec::<[(i64, f64); 8]>::from_iter(results);
        results.sort_by_key(|&(value, _)| value);
        results.dedup_by(|next, first| {
            first.1 += if next.0 == first.0 { next.1 } else { 0.0 };
            next.0 == first.0
        });
        Self { results, is_exact }
    }

    pub fn map(&self, change: impl Fn(i64) -> i64) -> Self {
        Self::gathered(
            self.results.iter().map(|&(value, chance)| (change(value), chance)),
            self.is_exact,
        )
    }

    fn at_most(self, most: usize) -> Self {
        if self.results.len() <= most {
            return self;
        }
        let merged = self.results.chunks(self.results.len().div_ceil(most)).map(|near| {
            let chance: f64 = near.iter().map(|it| it.1).sum();
            let mean = near.iter().map(|it| it.0 as f64 * it.1).sum::<f64>() / chance;
            ((mean.round() as i64).clamp(near[0].0, near[near.len() - 1].0), chance)
        });
        Self::gathered(merged, false)
    }

    /// Each with so few results that there are at most so many pairs.
    fn paired(self, other: Self, pairs: usize) -> (Self, Self) {
        let own = self.at_most(pairs.isqrt().max(pairs / other.results.len()));
        let other = other.at_most(pairs / own.results.len());
        (own, other)
    }

    fn with(self, operator: Operator, other: Self, pairs: usize) -> Self {
        let (own, other) = self.paired(other, pairs);
        let all = own.results.iter().flat_map(|&(left, one)| {
            other.results.iter().map(move |&(right, two)| (operator.apply(left, right), one * two))
        });
        Self::gathered(all, own.is_exact && other.is_exact)
    }

    fn mixed(parts: impl Iterator<Item = (Self, f64)>, is_exact: bool) -> Self {
        let parts = Vec::from_iter(parts);
        let all = parts.iter().flat_map(|(part, share)| {
            part.results.iter().map(move |&(value, chance)| (value, chance * share))
        });
        Self::gathered(all, is_exact && parts.iter().all(|(part, _)| part.is_exact))
    }
}

impl Formulas {
    pub fn chances(&self, id: FormulaId, read: &dyn Fn(Reading) -> i64) -> Chances {
        self.chances_with(
            id,
            read,
            (MOST_PAIRS_IN_ALL / self.outline(id).size as usize).clamp(16, MOST_PAIRS),
        )
    }

    fn chances_with(&self, id: FormulaId, read: &dyn Fn(Reading) -> i64, pairs: usize) -> Chances {
        let inner = |id| self.chances_with(id, read, pairs);
        match self.part(id) {
            Part::Constant(value) => Chances::sure(value),
            Part::Read(reading) => Chances::sure(read(reading)),
            _ if !self.outline(id).has_dice => {
                Chances::sure(self.value(id, &read, &mut |low, _| low))
            }
            Part::Both(operator, left, right) => inner(left).with(operator, inner(right), pairs),
            Part::Abs(only) => inner(only).map(i64::saturating_abs),
            Part::If(test, then, other) => {
                let test = inner(test).map(|value| (value != 0).into());
                let branches = test
                    .results
                    .iter()
                    .map(|&(holds, chance)| (inner(if holds != 0 { then } else { other }), chance));
                Chances::mixed(branches, test.is_exact)
            }
            Part::Dice(count, sides) => {
                let die = Chances::even(1, sides.into(), MOST_FACES);
                (0..u32::BITS - count.leading_zeros()).rev().fold(Chances::sure(0), |sum, bit| {
                    let doubled = sum.clone().with(Operator::Add, sum, MOST_PAIRS);
                    if count >> bit & 1 == 1 {
                        doubled.with(Operator::Add, die.clone(), MOST_PAIRS)
                    } else {
                        doubled
                    }
                })
            }
            Part::Roll(one, other) => {
                let (one, other) = inner(one).paired(inner(other), pairs.isqrt());
                let faces = (pairs / (one.results.len() * other.results.len())).min(MOST_FACES);
                let ends = one
                    .results
                    .iter()
                    .flat_map(|one| other.results.iter().map(move |other| (one, other)));
                let rolls = ends.map(|(one, other)| {
                    (Chances::even(one.0.min(other.0), one.0.max(other.0), faces), one.1 * other.1)
                });
                Chances::mixed(rolls, one.is_exact && other.is_exact)
            }
            Part::Swapped(only) => {
                self.chances_with(only, &|reading| read(reading.swapped()), pairs)
            }
        }
    }
}

impl Pack {
    /// An amount's bounds and mean, given what its formula reads.
    pub(crate) fn size(&self, amount: Amount, read: &dyn Fn(Reading) -> i64) -> Amount {
        let (formulas, Some(id)) = (&self.formulas, amount.formula) else { return amount };
        if !formulas.outline(id).has_dice {
            return Amount::exactly(amount.within(formulas.value(id, &read, &mut |low, _| low)));
        }
        formulas.remembered(amount, id, read, || formulas.size(amount, id, read))
    }
}

impl Formulas {
    fn size(&self, amount: Amount, id: FormulaId, read: &dyn Fn(Reading) -> i64) -> Amount {
        let Chances { results, is_exact } = self.chances(id, read);
        let (low, high) = match is_exact {
            true => (results[0].0, results[results.len() - 1].0),
            false => self.range(id, &|reading| (read(reading), read(reading))),
        };
        let mean: f64 =
            results.iter().map(|&(value, chance)| f64::from(amount.within(value)) * chance).sum();
        Amount::between(amount.within(low), amount.within(high))
            .with_mean((100.0 * mean).round() as u64)
    }
}
