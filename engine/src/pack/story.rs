//! What moves a game along: incidents, quests, dialogue, the ways to start, and the days.

use super::{
    About, Amount, Condition, CounterId, DialogueId, Effect, KindId, Look, Mark, ShotId, Text,
};

/// A list of effects that others set off: a record of `[events]`, or an effect that has conditions.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Incident {
    /// Its description, if it has one, is told when it happens.
    pub about: About,
    /// What must be so then.
    pub when: Vec<Condition>,
    /// The chance that it happens, unless it is sure to.
    pub chance_percent: Option<Amount>,
    /// Whether its effects are options, of which one is drawn. Each is then an incident with a weight.
    pub picks_one: bool,
    /// For such an option, how often it comes. Its chance is then only what the weights usually make it.
    pub(crate) weight: Option<Amount>,
    /// The turns between being set off and happening.
    pub after: u32,
    /// The percentage that each point of these counters adds to its amounts.
    pub(crate) per: Vec<(CounterId, u32)>,
    /// The same for the health and the blows of what it spawns.
    pub(crate) stronger: Vec<(CounterId, u32)>,
    /// Whether it is an effect that has conditions, and no record of its own.
    pub is_inline: bool,
    /// Whether the health and the statuses that it changes go untold.
    pub(crate) is_quiet: bool,
    /// Whether its description is shown large.
    pub is_announced: bool,
    /// The shot that it lets fly, and whether that goes all four ways. Its effects then only tell what the shot would do.
    pub shot: Option<(ShotId, bool)>,
    /// What happens.
    pub effects: Vec<Effect>,
}

/// Something to do for a reward, once.
#[derive(Debug)]
#[non_exhaustive]
pub struct Quest {
    /// Its title and its story.
    pub about: About,
    /// What must be so for it to be offered.
    pub(crate) when: Vec<Condition>,
    /// All that it takes.
    pub goals: Vec<(Mark, u32)>,
    /// What finishing it brings.
    pub reward: Vec<Effect>,
}

/// A goal line that the author wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Goal {
    /// Its name is the line.
    pub about: About,
    /// What must be so for it to be the goal.
    pub(crate) when: Vec<Condition>,
    /// What meets it. With nothing, it stands until the game ends.
    pub(crate) until: Vec<Condition>,
    /// Whether players are told no step towards it.
    pub is_secret: bool,
}

/// One turn of a conversation.
#[derive(Debug)]
#[non_exhaustive]
pub struct Dialogue {
    /// Its name is what the player says to get here.
    pub about: About,
    /// Who answers.
    pub speaker: Option<KindId>,
    /// What they say. With nothing, the conversation ends.
    pub says: Vec<Text>,
    /// What must be so for it to be said.
    pub(crate) when: Vec<Condition>,
    /// What saying it does.
    pub effects: Vec<Effect>,
    /// What the player may say next.
    pub(crate) choices: Vec<DialogueId>,
}

/// One of the two choices that begin a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Facet {
    /// What sort of game it is.
    Mode,
    /// Who the player is.
    Class,
}

impl Facet {
    /// In the order in which they are chosen.
    pub const ALL: &[Self] = &[Self::Mode, Self::Class];

    /// What files call it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Mode => "mode",
            Self::Class => "class",
        }
    }

    pub(crate) fn table(self) -> &'static str {
        match self {
            Self::Mode => "modes",
            Self::Class => "classes",
        }
    }
}

/// A class or a mode.
#[derive(Debug)]
#[non_exhaustive]
pub struct Start {
    /// Its name and description.
    pub about: About,
    /// A class's is the player's.
    pub look: Look,
    /// Which it is.
    pub facet: Facet,
    /// What unlocks it.
    pub when: Vec<Condition>,
    /// Its stats, and then whatever else choosing it does.
    pub on_start: Vec<Effect>,
}

/// The `[calendar]` table.
#[derive(Debug)]
#[non_exhaustive]
pub struct Calendar {
    /// The length of a day's light.
    pub(crate) day_turns: u32,
    /// And of its night.
    pub(crate) night_turns: u32,
    /// How far creatures see by night, as a share of by day.
    pub(crate) night_sight_percent: u32,
    /// What happens as a day begins, but for the first.
    pub(crate) on_dawn: Vec<Effect>,
    /// And as night falls.
    pub(crate) on_dusk: Vec<Effect>,
}

impl Incident {
    /// Whether nothing is left to chance.
    pub fn is_sure(&self) -> bool {
        self.chance_percent.is_none_or(|it| it.low >= 100)
    }

    /// Whether the player hears of it.
    pub(crate) fn is_told(&self) -> bool {
        !self.about.description.get("").is_empty()
    }
}
