//! The shape of a `when`.
#![expect(dead_code, reason = "ids are read from the tree, where each has its place")]

use serde::Deserialize;

use super::{Counts, OneOrMore};

/// Conditions on the player, all of which must hold.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct When {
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
