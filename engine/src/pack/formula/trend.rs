//! Which way a formula goes as something that it reads grows.

use super::{Formulas, Operator, Part, Reading};
use crate::pack::FormulaId;

/// What cannot be ruled out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trend {
    pub may_rise: bool,
    pub may_fall: bool,
}

impl Trend {
    pub fn is_flat(self) -> bool {
        self == Self::default()
    }

    fn or(self, other: Self) -> Self {
        Self {
            may_rise: self.may_rise || other.may_rise,
            may_fall: self.may_fall || other.may_fall,
        }
    }

    fn reversed(self) -> Self {
        Self { may_rise: self.may_fall, may_fall: self.may_rise }
    }

    fn either_way(self) -> Self {
        self.or(self.reversed())
    }
}

impl Formulas {
    /// Whether a condition that holds is sure to go on holding, as what it has this trend with grows.
    pub fn goes_on_holding(&self, id: FormulaId, trend: Trend) -> bool {
        !trend.may_fall && self.outline(id).range.0 >= 0
    }

    pub fn trend(&self, id: FormulaId, is_it: &dyn Fn(Reading) -> bool) -> Trend {
        let of = |id| self.trend(id, is_it);
        let times = |id, factor| match self.outline(factor).range {
            (0.., _) => of(id),
            (_, ..=0) => of(id).reversed(),
            _ => of(id).either_way(),
        };
        let truth = |id| if self.outline(id).range.0 >= 0 { of(id) } else { of(id).either_way() };
        match self.part(id) {
            Part::Constant(_) | Part::Dice(..) => Trend::default(),
            Part::Read(reading) => Trend { may_rise: is_it(reading), may_fall: false },
            Part::Swapped(only) => self.trend(only, &|reading| is_it(reading.swapped())),
            Part::Abs(only) => times(only, only),
            Part::If(test, then, other) => of(test).either_way().or(of(then)).or(of(other)),
            Part::Roll(low, high) => of(low).or(of(high)).either_way(),
            Part::Both(operator, left, right) => match operator {
                Operator::Add | Operator::Min | Operator::Max => of(left).or(of(right)),
                Operator::And | Operator::Or => truth(left).or(truth(right)),
                Operator::Subtract | Operator::AtLeast | Operator::More => {
                    of(left).or(of(right).reversed())
                }
                Operator::Less | Operator::AtMost => of(left).reversed().or(of(right)),
                Operator::Multiply => times(left, right).or(times(right, left)),
                Operator::Divide | Operator::Scale => times(left, right).or(of(right).either_way()),
                Operator::Remainder | Operator::Equal | Operator::Unequal => {
                    of(left).or(of(right)).either_way()
                }
            },
        }
    }
}
