//! The shape of `[counters]`, `[stats]`, `[gauges]`, `[skills]` and `[statuses]`.

use serde::Deserialize;

use super::{Chance, Counts, Effect, Fixed, When};
use crate::pack::Modifiers;

/// A number that effects change and conditions read. A flag is one that is 0 or 1.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Counter {
    /// What it is in a new game. 0 when absent.
    pub start: Option<u32>,
    /// The most that it can be.
    pub max: Option<u32>,
    /// The player sees it whenever it is above 0.
    #[serde(default)]
    pub shown: bool,
    /// Its highest value carries over to later games, as an unlock or a record does.
    #[serde(default)]
    pub lasting: bool,
}

/// A number whose every point makes the player better at something.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Stat {
    /// What it is in a new game. 0 when absent.
    pub start: Option<u32>,
    /// The most that it can be. When absent it is 10, or there is none if it has no `price` and a formula or a `stats` names it.
    pub max: Option<u32>,
    /// What each point gives.
    pub per_point: Option<Modifiers>,
    /// What a teacher asks for the first point.
    pub price: Option<Counts<Fixed>>,
    /// What must be so for a teacher to offer it.
    pub taught_when: Option<When>,
    /// What each point that is had adds to the price.
    pub price_growth_percent: Option<u32>,
}

/// A bar that skills draw on.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Gauge {
    /// What it holds in a new game. It is full when absent.
    pub start: Option<u32>,
    /// The most that it holds. 100 when absent.
    pub max: Option<u32>,
    /// What it gains on a turn when no skill was paid for.
    pub refill: Option<u32>,
    /// What each point of these stats adds to its most.
    #[serde(default)]
    pub grows_with: Counts<u32>,
    /// The share of damage dealt that it gains.
    pub per_damage_percent: Option<u32>,
    /// What it gains on a turn in a fight without being hit.
    pub per_turn_unhit: Option<u32>,
    /// What a hit takes from it.
    pub lost_when_hit: Option<u32>,
}

/// Something that a player or a monster does on the map.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Skill {
    /// The player's level in it in a new game. At 0, the default, they do not know it.
    pub start: Option<u32>,
    /// Its highest level. 1 when absent.
    pub max: Option<u32>,
    /// What it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What one use takes from the player's gauges or counters.
    #[serde(default)]
    pub cost: Counts<Fixed>,
    /// The turns to wait after it.
    pub cooldown: Option<u32>,
    /// What must be so to use it.
    pub when: Option<When>,
    /// What each level after the first adds to its amounts and to its statuses' turns.
    pub per_level_percent: Option<u32>,
    /// How many times in a row it can be used before its cooldown starts. 1 when absent.
    pub sustain: Option<u32>,
    /// What each repeat in a row adds.
    pub combo: Option<Buildup>,
    /// What each turn of charging adds. Each costs as much as a use.
    pub charge: Option<Buildup>,
    /// A monster shows where it will land, a turn before.
    #[serde(default)]
    pub warns: bool,
    /// The player uses it before any foe acts, whatever `fight.initiative` says.
    #[serde(default)]
    pub quick: bool,
    /// What a teacher asks for the first level.
    pub price: Option<Counts<Fixed>>,
    /// What must be so for a teacher to offer it.
    pub taught_when: Option<When>,
    /// What each level that is had adds to the price.
    pub price_growth_percent: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Buildup {
    /// The most steps.
    pub most: u32,
    /// What each adds to the skill's amounts.
    pub percent: u32,
}

/// Something that a player or a monster is under for a while.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Status {
    /// How long it lasts. Until it is cured when absent.
    pub turns: Option<u32>,
    /// What it changes meanwhile.
    pub modifiers: Option<Modifiers>,
    /// The chance that its bearer loses each action. 0 when absent.
    pub skips_percent: Option<Chance>,
    /// The chance that each of its bearer's actions is a blow at their own side. 0 when absent.
    pub strays_percent: Option<Chance>,
    /// The ids or tags of the skills and items that its bearer cannot use.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub forbids: Vec<String>,
    /// A player who has it crosses low terrain, and stands on none.
    #[serde(default)]
    pub flies: bool,
    /// Its bearer takes no damage.
    #[serde(default)]
    pub immune: bool,
    /// It takes the next damage in its bearer's place, and ends.
    #[serde(default)]
    pub shields: bool,
    /// What happens to its bearer each turn.
    #[serde(default)]
    pub on_turn: Vec<Effect>,
    /// What happens when its time is up.
    #[serde(default)]
    pub on_end: Vec<Effect>,
}
