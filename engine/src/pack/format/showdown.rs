//! The shape of `[showdown]`, `[phases]`, `[teams]`, `[roles]`, `[perks]` and `[seats]`.
#![expect(dead_code, reason = "ids are read from the tree, where each has its place")]

use serde::Deserialize;

use super::{Counts, Effect, When};
use crate::pack::{Activity, Opening};

/// Makes the game one of many seats with secret roles, played in rounds in the first zone.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Showdown {
    /// How many seats a game has, unless the host says otherwise. 8 when absent.
    pub seats: Option<u32>,
    /// The fewest that it may have. 4 when absent.
    pub min_seats: Option<u32>,
    /// The most, up to 12. 12 when absent.
    pub max_seats: Option<u32>,
    /// The item whose every gain counts towards a team's score.
    pub points: Option<String>,
    /// What a shot takes from the perks or counters of whoever fires.
    #[serde(default)]
    pub shot: Counts<u32>,
    /// The most remarks that a seat makes in a round. 3 when absent, and at most 10.
    pub remarks: Option<u32>,
    /// The terrain that camps gather around.
    pub camps_at: Option<String>,
    /// The terrain that duellists stand on.
    pub duel_at: Option<String>,
}

/// One part of a round. They follow each other in the order in which they are written.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Phase {
    /// How long it lasts.
    pub turns: Option<u32>,
    /// What is done with the seats as it begins.
    pub begins: Option<Opening>,
    /// What they may do.
    #[serde(default)]
    pub allows: Vec<Activity>,
    /// What happens to each one that is still in, as it begins.
    #[serde(default)]
    pub on_start: Vec<Effect>,
}

/// The seats that win together. Of two that would win at once, the first does.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Team {
    /// Its members are told each other's roles, and their score.
    #[serde(default)]
    pub knows_each_other: bool,
    /// Its ways to win, any of which will do.
    pub wins: Option<Victory>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Victory {
    /// No other team has a seat left.
    #[serde(default)]
    pub last_standing: bool,
    /// It has as many left as all the others.
    #[serde(default)]
    pub parity: bool,
    /// Its members have earned this much together, from so many seats on: { 4 = 500, 7 = 800 }.
    #[serde(default)]
    pub score: Counts<u32>,
}

/// What a seat secretly is.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Role {
    /// The team that it wins with.
    pub team: Option<String>,
    /// How many are dealt, from so many seats on: { 4 = 1, 7 = 2 }. Every seat left over when absent.
    pub count: Option<Counts<u32>>,
    /// What it pays for these perks, as a share of their price.
    #[serde(default)]
    pub price_percent: Counts<u32>,
    /// What happens to a seat that is dealt it.
    #[serde(default)]
    pub on_start: Vec<Effect>,
}

/// A number that any seat can raise by paying, in a phase that allows it.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Perk {
    /// What it is in a new game. 0 when absent.
    pub start: Option<u32>,
    /// The most that it can be. 1 when absent.
    pub max: Option<u32>,
    /// What the first costs. Nothing when absent.
    #[serde(default)]
    pub price: Counts<super::Fixed>,
    /// What each one that is had adds to the price.
    pub price_growth_percent: Option<u32>,
    /// What must be so to buy it.
    pub when: Option<When>,
    /// It leaves the menu once it is at its most.
    #[serde(default)]
    pub once: bool,
    /// What buying it does.
    #[serde(default)]
    pub on_buy: Vec<Effect>,
}

/// The name and the look of one seat. They go to the seats in the order in which they are written.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Seat {}
