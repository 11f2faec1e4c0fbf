//! A number, or a range that one is drawn from, and the same with a chance of nothing at all.

use std::fmt;
use std::num::NonZeroU32;

use super::FormulaId;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::source::{MAX_AMOUNT, OR_OTHER_FORMS, grouped, keys_of};

/// A whole number from `low` to `high`. Each is as likely, unless it comes of a formula: then these are its bounds
/// in any game, and a `View` says what it is now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Amount {
    /// The least.
    pub low: u32,
    /// The most.
    pub high: u32,
    pub(crate) formula: Option<FormulaId>,
    /// Where the mean is not halfway: 1 more than it, in hundredths.
    pub(super) skew: Option<NonZeroU32>,
}

impl Amount {
    /// The least at -100, the mean at 0, and the most at 100.
    pub(crate) fn at_luck(self, luck: i32) -> u32 {
        let share = (luck.clamp(-100, 100) + 100) as u64;
        if self.is_skewed() {
            let (end, weight) =
                if luck < 0 { (self.low, 100 - share) } else { (self.high, share - 100) };
            return ((100 * u64::from(end) * weight
                + self.mean_hundredths() * (100 - weight)
                + 5000)
                / 10_000) as u32;
        }
        self.low + ((u64::from(self.high - self.low) * share + 100) / 200) as u32
    }

    /// Always this number.
    pub(crate) const fn exactly(number: u32) -> Self {
        Self::between(number, number)
    }

    pub(crate) const fn between(low: u32, high: u32) -> Self {
        Self { low, high, formula: None, skew: None }
    }

    pub(crate) fn with_mean(self, hundredths: u64) -> Self {
        let mean = hundredths.clamp(100 * u64::from(self.low), 100 * u64::from(self.high));
        let skew =
            u32::try_from(mean + 1).ok().and_then(NonZeroU32::new).filter(|_| self.low < self.high);
        Self { skew, ..self }
    }

    /// A formula's result, brought into the range of its key.
    pub(crate) fn within(self, value: i64) -> u32 {
        value.clamp(self.low.into(), self.high.into()) as u32
    }

    pub(crate) const fn is_skewed(self) -> bool {
        self.skew.is_some()
    }

    /// The mean, in hundredths.
    #[inline]
    pub const fn mean_hundredths(self) -> u64 {
        match self.skew {
            Some(skew) => skew.get() as u64 - 1,
            None => 50 * (self.low as u64 + self.high as u64),
        }
    }

    /// The mean, rounded up.
    pub const fn usual(self) -> u32 {
        self.mean_hundredths().div_ceil(100) as u32
    }

    /// Twice the mean, rounded up.
    pub const fn double_mean(self) -> u64 {
        self.mean_hundredths().div_ceil(50)
    }

    /// A number at a percentage, rounded half up.
    pub fn scale(number: u32, percent: u32) -> u32 {
        ((u64::from(number) * u64::from(percent) + 50) / 100).min(MAX_AMOUNT.into()) as u32
    }

    /// Both ends at a percentage.
    #[must_use]
    pub fn at_percent(self, percent: u32) -> Self {
        let ends = Self::between(Self::scale(self.low, percent), Self::scale(self.high, percent));
        if self.is_skewed() {
            ends.with_mean(self.mean_hundredths() * u64::from(percent) / 100)
        } else {
            ends
        }
    }

    /// Whether it is always 0.
    pub const fn is_zero(self) -> bool {
        self.high == 0
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            self.low.fmt(f)
        } else {
            write!(f, "{}-{}", self.low, self.high)
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AmountVisitor)
    }
}

struct AmountVisitor;

impl<'de> Visitor<'de> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number or a range [low, high]")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Amount, E> {
        match u32::try_from(number) {
            Ok(number) if number <= MAX_AMOUNT => Ok(Amount::exactly(number)),
            _ if number < 0 => Err(E::custom(format!("must be 0 or more, not {number}"))),
            _ => Err(E::custom(format!("is above the limit of {}", grouped(MAX_AMOUNT)))),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Amount, A::Error> {
        match (list.next_element()?, list.next_element()?, list.next_element::<IgnoredAny>()?) {
            (Some(low), Some(high), None) if low <= high => Ok(Amount::between(low, high)),
            (Some(low), Some(high), None) => {
                Err(de::Error::custom(format!("is backwards: write [{high}, {low}]")))
            }
            _ => Err(de::Error::invalid_length(0, &self)),
        }
    }
}

/// An amount that may come only by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Draw {
    /// How many, if any come.
    pub count: Amount,
    /// The chance that they do.
    pub chance_percent: u32,
}

impl Draw {
    /// The least that can come.
    pub(crate) const fn least(self) -> u32 {
        if self.chance_percent < 100 { 0 } else { self.count.low }
    }

    /// The most that a zone must have room for. Of a formula's count, it takes as many as fit.
    pub(crate) const fn most_written(self) -> u32 {
        if self.count.formula.is_some() { self.least() } else { self.most() }
    }

    /// The most that can come.
    pub const fn most(self) -> u32 {
        if self.chance_percent == 0 { 0 } else { self.count.high }
    }
}

impl From<Amount> for Draw {
    fn from(count: Amount) -> Self {
        Self { count, chance_percent: 100 }
    }
}

/// A rare amount.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct DrawTable {
    /// How many, if any come. 1 when absent.
    count: Option<Amount>,
    /// The chance that they do. 100 when absent.
    chance_percent: Option<Percent>,
}

impl<'de> Deserialize<'de> for Draw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum(OR_OTHER_FORMS, keys_of::<DrawTable>(), DrawVisitor)
    }
}

struct DrawVisitor;

impl<'de> Visitor<'de> for DrawVisitor {
    type Value = Draw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, a range [low, high] or { count = 1, chance_percent = 5 }")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Draw, E> {
        AmountVisitor.visit_i64(number).map(Draw::from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Draw, A::Error> {
        AmountVisitor.visit_seq(list).map(Draw::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Draw, A::Error> {
        let table = DrawTable::deserialize(MapAccessDeserializer::new(table))?;
        Ok(Draw {
            count: table.count.unwrap_or(Amount::exactly(1)),
            chance_percent: table.chance_percent.map_or(100, |percent| percent.0),
        })
    }
}

/// 100 and a modifier, never below 0.
pub(crate) fn percent_with(modifier: i32) -> u32 {
    100_u32.saturating_add_signed(modifier)
}

/// From 0 to 100.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Percent(pub u32);

impl TryFrom<u32> for Percent {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        if number <= 100 {
            Ok(Self(number))
        } else {
            Err(format!("must be from 0 to 100, not {number}"))
        }
    }
}
