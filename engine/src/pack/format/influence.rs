//! The shape of what gear, statuses and fighters do for whoever has them, and of `[affixes]` and `[elements]`.

use serde::Deserialize;

use super::{Counts, Effect, OneOrMore, Rolled};
use crate::pack::Modifiers;

/// These keys stand among a record's own.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Influence {
    /// What it adds to these stats and skills, and to the most of these gauges. For a monster, its values of them.
    #[serde(default)]
    pub stats: Counts<i32>,
    /// What else it changes.
    pub modifiers: Option<Modifiers>,
    /// The percentage of each element's damage that is kept off, or the chance to keep each status off. Below 0 is a weakness.
    #[serde(default)]
    pub resists: Counts<i32>,
    /// What is kept off when it comes from the way that they face: "blows", "shots", or the ids of some shots.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub guards: Option<OneOrMore>,
    /// What happens each turn, and each round of a fight.
    #[serde(default)]
    pub on_turn: Vec<Effect>,
    /// What happens on each of the player's steps.
    #[serde(default)]
    pub on_step: Vec<Effect>,
    /// What else a plain blow does, when it lands.
    #[serde(default)]
    pub on_hit: Vec<Effect>,
    /// What happens on losing hit points to another.
    #[serde(default)]
    pub on_hurt: Vec<Effect>,
    /// What happens on defeating a monster.
    #[serde(default)]
    pub on_kill: Vec<Effect>,
    /// What happens on gaining a level.
    #[serde(default)]
    pub on_level: Vec<Effect>,
    /// What happens on losing the last hit point. Whoever it heals goes on.
    #[serde(default)]
    pub on_death: Vec<Effect>,
}

/// Those of its keys that the records of a table may have, besides any that they read themselves.
pub(in crate::pack) fn influence_keys(table: &str) -> &'static [&'static str] {
    match table {
        "items" | "affixes" => crate::source::keys_of::<Influence>(),
        "statuses" => &[
            "stats", "resists", "guards", "on_step", "on_hit", "on_hurt", "on_kill", "on_level",
            "on_death",
        ],
        "player" => &[
            "resists", "guards", "on_turn", "on_step", "on_hit", "on_hurt", "on_kill", "on_level",
            "on_death",
        ],
        "monsters" => &["stats", "modifiers", "resists", "guards", "on_hurt"],
        _ => &[],
    }
}

/// Something that one piece of gear can have. Its name follows the piece's.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Affix {
    /// How many times its numbers count, rolled for each piece. 1 when absent.
    pub power: Option<Rolled>,
    /// A piece that has it cannot be taken off.
    #[serde(default)]
    pub cursed: bool,
    /// What each point of power adds to what a shop pays for the piece.
    pub price_percent: Option<i32>,
}

/// A kind of damage.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Element {}
