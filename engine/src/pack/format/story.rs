//! The shape of `[events]`, `[quests]`, `[dialogues]`, `[classes]`, `[modes]` and `[calendar]`.
#![expect(dead_code, reason = "ids are read from the tree, where each has its place")]

use serde::Deserialize;

use super::{Chance, Counts, Effect, OneOrMore, Percent, When};

/// Effects that others set off by `trigger`. Its description is told when it happens.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Event {
    /// What happens.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What must be so then.
    pub when: Option<When>,
    /// The chance that it happens. 100 when absent.
    pub chance_percent: Option<Chance>,
    /// The turns between being set off and happening.
    pub after: Option<u32>,
    /// Its description is shown large, and the player glows.
    #[serde(default)]
    pub announced: bool,
    /// The percentage that each point of these counters adds to its amounts.
    #[serde(default)]
    pub per: Counts<u32>,
    /// The same for the health and the blows of what it spawns.
    #[serde(default)]
    pub stronger: Counts<u32>,
}

/// Something to do for a reward, once.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Quest {
    /// What must be so for it to be offered.
    pub when: Option<When>,
    /// The things to defeat, harvest, open or visit.
    #[serde(default)]
    pub clear: Counts<u32>,
    /// The tiles of terrain to change.
    #[serde(default)]
    pub change: Counts<u32>,
    /// The zones to enter.
    pub enter: Option<OneOrMore>,
    /// The items to have in the bag.
    #[serde(default)]
    pub carry: Counts<u32>,
    /// What finishing it brings.
    #[serde(default)]
    pub reward: Vec<Effect>,
}

/// A goal line, for players and bots. Its name is the line. The first that applies is shown.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Goal {
    /// What must be so for it to be the goal.
    pub when: Option<When>,
    /// What meets it. Without this, it stands until the game ends.
    pub until: Option<When>,
    /// Whether players are told no step towards it.
    #[serde(default)]
    pub secret: bool,
}

/// One turn of a conversation. Its name is what the player says to get here.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Dialogue {
    /// The thing that answers.
    pub speaker: Option<String>,
    /// What they say, a paragraph for each line. With nothing, the conversation ends.
    #[serde(default)]
    pub says: Vec<String>,
    /// What must be so for it to be said.
    pub when: Option<When>,
    /// What saying it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The dialogues that the player may go on with.
    #[serde(default)]
    pub choices: Vec<String>,
}

/// One of the ways to begin, which the player chooses once several are unlocked.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Start {
    /// What unlocks it, such as a lasting counter.
    pub when: Option<When>,
    /// The values that these stats, skills or counters start at.
    #[serde(default)]
    pub stats: Counts<u32>,
    /// What else choosing it does.
    #[serde(default)]
    pub on_start: Vec<Effect>,
}

/// Days and nights.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Calendar {
    /// The length of a day's light. 200 when absent.
    pub day_turns: Option<u32>,
    /// The length of a night. 100 when absent.
    pub night_turns: Option<u32>,
    /// How far creatures see by night, as a share of by day. 100 when absent.
    pub night_sight_percent: Option<Percent>,
    /// What happens as each day but the first begins.
    #[serde(default)]
    pub on_dawn: Vec<Effect>,
    /// What happens as night falls.
    #[serde(default)]
    pub on_dusk: Vec<Effect>,
}

/// A pack that the title offers as an edition of the same game. Its id is that pack's.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Edition {}
