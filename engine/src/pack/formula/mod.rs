//! Formulas, compiled. One has no loop and no assignment, and each mention of a name is worked out afresh,
//! so its parts are independent and its bounds and its chances can be known.

mod chances;
mod memo;
mod operator;
pub(super) mod syntax;
mod trend;
pub(super) mod vocabulary;

pub(crate) use operator::{Operator, Range};

use super::{CounterId, FormulaId, Id, ItemId, StatusId};

/// Whose number a formula reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Own,
    Foe,
    Player,
}

/// A number that any fighter has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Hp,
    MaxHp,
    Level,
    Column,
    Row,
    Counter(CounterId),
    Has(StatusId),
    Carries(ItemId),
}

/// Something that a formula asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Of(Who, Number),
    Turn,
    Depth,
    Day,
    Hour,
    Round,
    Dealt,
}

impl Reading {
    fn swapped(self) -> Self {
        match self {
            Self::Of(Who::Own, number) => Self::Of(Who::Foe, number),
            Self::Of(Who::Foe, number) => Self::Of(Who::Own, number),
            Self::Of(Who::Player, _)
            | Self::Turn
            | Self::Depth
            | Self::Day
            | Self::Hour
            | Self::Round
            | Self::Dealt => self,
        }
    }

    /// All that it can be, in any game.
    pub fn range(self) -> Range {
        match self {
            Self::Of(_, Number::Has(_)) => (0, 1),
            Self::Turn => (0, i64::MAX),
            Self::Hour => (0, 23),
            Self::Of(..) | Self::Depth | Self::Day | Self::Round | Self::Dealt => {
                (0, u32::MAX.into())
            }
        }
    }

    /// Whether the blows of a fight can change it.
    fn is_volatile(self) -> bool {
        matches!(
            self,
            Self::Of(_, Number::Hp | Number::Has(_)) | Self::Round | Self::Dealt | Self::Turn
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Constant(i64),
    Read(Reading),
    Both(Operator, FormulaId, FormulaId),
    Abs(FormulaId),
    If(FormulaId, FormulaId, FormulaId),
    /// So many, of so many sides.
    Dice(u32, u32),
    Roll(FormulaId, FormulaId),
    /// With `self` and `foe` changing places.
    Swapped(FormulaId),
}

/// What is known of a formula before any game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// Its parts once names are expanded, with each die as one.
    pub size: u32,
    pub depth: u32,
    pub has_dice: bool,
    pub is_volatile: bool,
    pub reads_the_bag: bool,
    pub range: Range,
    /// What it comes to for a new player, with each die at its middle.
    pub usual: i64,
}

/// The parts of all of a pack's formulas. A formula is known by its outermost part.
#[derive(Debug, Default)]
pub(crate) struct Formulas {
    parts: Vec<Part>,
    outlines: Vec<Outline>,
    serial: memo::Serial,
    /// One for each amount and each condition that is a formula.
    pub uses: Vec<FormulaId>,
    /// Those of `[formulas]`. While the pack is compiled, one that is at fault has none.
    pub named: std::collections::HashMap<String, Option<FormulaId>>,
}

impl Formulas {
    pub fn part(&self, id: FormulaId) -> Part {
        self.parts[id.index()]
    }

    #[inline]
    pub fn outline(&self, id: FormulaId) -> &Outline {
        &self.outlines[id.index()]
    }

    /// Whether it is not flat in what some readings give.
    pub fn reads(&self, id: FormulaId, is_it: impl Fn(Reading) -> bool) -> bool {
        !self.trend(id, &is_it).is_flat()
    }

    /// All that any of them reads.
    pub fn readings(&self) -> impl Iterator<Item = Reading> {
        self.parts
            .iter()
            .filter_map(|&it| if let Part::Read(reading) = it { Some(reading) } else { None })
    }

    /// `usual` is what it reads for a new player, if it reads anything.
    pub fn add(&mut self, part: Part, usual: i64) -> FormulaId {
        let (inner, own_size): (&[FormulaId], u32) = match part {
            Part::Constant(_) | Part::Read(_) => (&[], 1),
            Part::Dice(count, _) => (&[], count.max(1)),
            Part::Abs(only) | Part::Swapped(only) => (&[only], 1),
            Part::Both(_, left, right) | Part::Roll(left, right) => (&[left, right], 1),
            Part::If(test, then, other) => (&[test, then, other], 1),
        };
        let inner = || inner.iter().map(|&id| self.outline(id));
        let of = |id| self.outline(id).usual;
        let outline = Outline {
            size: inner().fold(own_size, |sum, it| sum.saturating_add(it.size)),
            depth: 1 + inner().map(|it| it.depth).max().unwrap_or(0),
            has_dice: matches!(part, Part::Dice(..) | Part::Roll(..))
                || inner().any(|it| it.has_dice),
            is_volatile: matches!(part, Part::Read(it) if it.is_volatile())
                || inner().any(|it| it.is_volatile),
            reads_the_bag: matches!(part, Part::Read(Reading::Of(_, Number::Carries(_))))
                || inner().any(|it| it.reads_the_bag),
            range: range_of(part, Reading::range, |id| self.outline(id).range),
            usual: match part {
                Part::Constant(value) => value,
                Part::Read(_) => usual,
                Part::Both(operator, left, right) => operator.apply(of(left), of(right)),
                Part::Abs(only) => of(only).saturating_abs(),
                Part::If(test, then, other) => of(if of(test) != 0 { then } else { other }),
                Part::Dice(count, sides) => {
                    i64::from(count).saturating_mul(1 + i64::from(sides)) / 2
                }
                Part::Roll(low, high) => of(low).midpoint(of(high)),
                Part::Swapped(only) => of(only),
            },
        };
        self.parts.push(part);
        self.outlines.push(outline);
        FormulaId::from_index(self.parts.len() - 1)
    }

    /// `roll` gives a number from its first argument to its second, which is no less.
    #[inline]
    pub fn value(
        &self,
        id: FormulaId,
        read: &impl Fn(Reading) -> i64,
        roll: &mut impl FnMut(i64, i64) -> i64,
    ) -> i64 {
        self.value_as(id, false, read, roll)
    }

    /// Half of all parts are leaves, which so cost no call.
    #[inline(always)]
    fn value_as(
        &self,
        id: FormulaId,
        is_swapped: bool,
        read: &impl Fn(Reading) -> i64,
        roll: &mut impl FnMut(i64, i64) -> i64,
    ) -> i64 {
        match self.parts[id.index()] {
            Part::Constant(value) => value,
            Part::Read(reading) if !is_swapped => read(reading),
            Part::Read(_)
            | Part::Both(..)
            | Part::Abs(_)
            | Part::If(..)
            | Part::Dice(..)
            | Part::Roll(..)
            | Part::Swapped(_) => self.work_out(id, is_swapped, read, roll),
        }
    }

    fn work_out(
        &self,
        id: FormulaId,
        is_swapped: bool,
        read: &impl Fn(Reading) -> i64,
        roll: &mut impl FnMut(i64, i64) -> i64,
    ) -> i64 {
        match self.parts[id.index()] {
            Part::Constant(value) => value,
            Part::Read(reading) => read(if is_swapped { reading.swapped() } else { reading }),
            Part::Both(operator, left, right) => {
                let left = self.value_as(left, is_swapped, read, roll);
                operator.settled_by(left).unwrap_or_else(|| {
                    operator.apply(left, self.value_as(right, is_swapped, read, roll))
                })
            }
            Part::Abs(only) => self.value_as(only, is_swapped, read, roll).saturating_abs(),
            Part::If(test, then, other) => {
                let taken =
                    if self.value_as(test, is_swapped, read, roll) != 0 { then } else { other };
                self.value_as(taken, is_swapped, read, roll)
            }
            Part::Dice(count, sides) => (0..count).map(|_| roll(1, sides.into())).sum(),
            Part::Roll(one, other) => {
                let (one, other) = (
                    self.value_as(one, is_swapped, read, roll),
                    self.value_as(other, is_swapped, read, roll),
                );
                roll(one.min(other), one.max(other))
            }
            Part::Swapped(only) => self.value_as(only, !is_swapped, read, roll),
        }
    }

    /// Bounds on it, given bounds on what it reads.
    pub fn range(&self, id: FormulaId, read: &dyn Fn(Reading) -> Range) -> Range {
        match self.part(id) {
            Part::Swapped(only) => self.range(only, &|reading| read(reading.swapped())),
            part @ (Part::Constant(_)
            | Part::Read(_)
            | Part::Both(..)
            | Part::Abs(_)
            | Part::If(..)
            | Part::Dice(..)
            | Part::Roll(..)) => range_of(part, read, |id| self.range(id, read)),
        }
    }
}

fn range_of(
    part: Part,
    read: impl Fn(Reading) -> Range,
    inner: impl Fn(FormulaId) -> Range,
) -> Range {
    let either = |one: Range, other: Range| (one.0.min(other.0), one.1.max(other.1));
    match part {
        Part::Constant(value) => (value, value),
        Part::Read(reading) => read(reading),
        Part::Both(operator, left, right) => operator.range(inner(left), inner(right)),
        Part::Abs(only) => {
            let (low, high) = inner(only);
            (0.clamp(low, high).saturating_abs(), low.saturating_abs().max(high.saturating_abs()))
        }
        Part::If(test, then, other) => match operator::truth(inner(test)) {
            (1, _) => inner(then),
            (_, 0) => inner(other),
            _ => either(inner(then), inner(other)),
        },
        Part::Dice(count, sides) => (count.into(), i64::from(count).saturating_mul(sides.into())),
        Part::Roll(low, high) => either(inner(low), inner(high)),
        Part::Swapped(only) => inner(only),
    }
}
