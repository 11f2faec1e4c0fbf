//! The shape of a `when`.
#![expect(dead_code, reason = "ids are read from the tree, where each has its place")]

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::{Counts, OneOrMore};
use crate::source::{OR_OTHER_FORMS, keys_of};

/// A table of conditions, or a formula, which leaves the table empty.
pub(in crate::pack) struct When(pub WhenTable);

impl<'de> Deserialize<'de> for When {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TableOrFormula;

        impl<'de> Visitor<'de> for TableOrFormula {
            type Value = WhenTable;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a formula in quotes, or a table such as { level = 2 }")
            }

            fn visit_str<E: de::Error>(self, _: &str) -> Result<WhenTable, E> {
                Ok(WhenTable::default())
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<WhenTable, A::Error> {
                WhenTable::deserialize(MapAccessDeserializer::new(table))
            }
        }

        deserializer
            .deserialize_enum(OR_OTHER_FORMS, keys_of::<WhenTable>(), TableOrFormula)
            .map(Self)
    }
}

/// Conditions on the player, all of which must hold.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(rename = "When"))]
pub(in crate::pack) struct WhenTable {
    /// This formula is not 0.
    pub formula: Option<String>,
    /// They have this level or more.
    pub level: Option<u32>,
    /// Their bag holds these items.
    #[serde(default)]
    pub carries: Counts<u32>,
    /// They have defeated, harvested, opened or visited so many of these things.
    #[serde(default)]
    pub cleared: Counts<u32>,
    /// These counters, stats, gauges or skills are at this or above.
    #[serde(default)]
    pub at_least: Counts<u32>,
    /// These are at this or below.
    #[serde(default)]
    pub at_most: Counts<u32>,
    /// These are multiples of this, and not 0.
    #[serde(default)]
    pub every: Counts<u32>,
    /// They have these statuses.
    pub with: Option<OneOrMore>,
    /// They have none of these statuses.
    pub without: Option<OneOrMore>,
    /// They have finished these quests.
    pub done: Option<OneOrMore>,
    /// They are in this zone.
    pub zone: Option<String>,
    /// They chose this class, this mode, or both.
    pub chose: Option<OneOrMore>,
    /// It is night.
    pub night: Option<bool>,
    /// No foe is after them.
    pub calm: Option<bool>,
    /// They stand on a floor that does nothing to them.
    pub open_ground: Option<bool>,
    /// So many seats are out, or more.
    pub seats_out: Option<u32>,
    /// They have stood in a duel.
    pub duelled: Option<bool>,
}
