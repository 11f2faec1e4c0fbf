//! The shape of a number that may be a formula. A formula's text is read from the tree, where it has its place.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::Percent;
use crate::pack::Amount;
use crate::source::{OR_OTHER_FORMS, keys_of};

/// A number as it is written, or none for a formula.
pub(in crate::pack) struct OrFormula<T>(pub Option<Amount>, PhantomData<T>);

impl<T> Clone for OrFormula<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for OrFormula<T> {}

/// A whole number, a range or a formula.
pub(in crate::pack) type Rolled = OrFormula<Amount>;
/// The same with no range.
pub(in crate::pack) type Fixed = OrFormula<u32>;
/// From 0 to 100.
pub(in crate::pack) type Chance = OrFormula<Percent>;

pub(in crate::pack) trait Plain {
    const HAS_RANGES: bool = false;
    const IS_A_SHARE: bool = false;
}

impl Plain for u32 {}

impl Plain for Amount {
    const HAS_RANGES: bool = true;
}

impl Plain for Percent {
    const IS_A_SHARE: bool = true;
}

/// Not generic, so that it is compiled once.
struct NumberVisitor {
    has_ranges: bool,
    is_a_share: bool,
}

impl<'de> Visitor<'de> for NumberVisitor {
    type Value = Option<Amount>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = if self.has_ranges { ", a range [low, high]" } else { "" };
        write!(f, "a whole number{range} or a formula in quotes")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        let amount = Amount::deserialize(number.into_deserializer())?;
        if self.is_a_share {
            Percent::try_from(amount.high).map_err(E::custom)?;
        }
        Ok(Some(amount))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        match self.has_ranges {
            true => Amount::deserialize(SeqAccessDeserializer::new(list)).map(Some),
            false => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Self::Value, E> {
        Ok(None)
    }
}

impl<'de, T: Plain> Deserialize<'de> for OrFormula<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = NumberVisitor { has_ranges: T::HAS_RANGES, is_a_share: T::IS_A_SHARE };
        deserializer.deserialize_any(visitor).map(|amount| Self(amount, PhantomData))
    }
}

/// A rare amount, in play.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct FindTable {
    /// How many, if any come. 1 when absent.
    pub count: Option<Rolled>,
    /// The chance that they do. 100 when absent.
    pub chance_percent: Option<Chance>,
}

/// An amount that may come only by chance.
#[derive(Clone, Copy)]
pub(in crate::pack) struct Find(pub FindTable);

impl<'de> Deserialize<'de> for Find {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const AMOUNT: NumberVisitor = NumberVisitor { has_ranges: true, is_a_share: false };

        fn sure(count: Option<Amount>) -> FindTable {
            FindTable { count: Some(OrFormula(count, PhantomData)), chance_percent: None }
        }

        struct FindVisitor;

        impl<'de> Visitor<'de> for FindVisitor {
            type Value = FindTable;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, a range [low, high], a formula in quotes or { count = 1, chance_percent = 5 }")
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<FindTable, E> {
                AMOUNT.visit_i64(number).map(sure)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<FindTable, A::Error> {
                AMOUNT.visit_seq(list).map(sure)
            }

            fn visit_str<E: de::Error>(self, _: &str) -> Result<FindTable, E> {
                Ok(sure(None))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<FindTable, A::Error> {
                FindTable::deserialize(MapAccessDeserializer::new(table))
            }
        }

        deserializer.deserialize_enum(OR_OTHER_FORMS, keys_of::<FindTable>(), FindVisitor).map(Self)
    }
}
