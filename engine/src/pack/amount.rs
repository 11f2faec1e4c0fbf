//! A number, or a range that one is drawn from.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Visitor};

use crate::source::{MAX_AMOUNT, grouped};

/// Any whole number from `low` to `high`, each as likely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Amount {
    /// The least.
    pub low: u32,
    /// The most.
    pub high: u32,
}

impl Amount {
    /// Always this number.
    pub const fn exactly(number: u32) -> Self {
        Self { low: number, high: number }
    }

    /// Twice the mean, which is a whole number.
    pub const fn double_mean(self) -> u64 {
        self.low as u64 + self.high as u64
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
            (Some(low), Some(high), None) if low <= high => Ok(Amount { low, high }),
            (Some(low), Some(high), None) => {
                Err(de::Error::custom(format!("is backwards: write [{high}, {low}]")))
            }
            _ => Err(de::Error::invalid_length(0, &self)),
        }
    }
}
