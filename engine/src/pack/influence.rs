//! What a record does for whoever has it: a piece that is worn, an affix on one, a status, or their own nature.

use super::{About, Amount, CounterId, Effect, ElementId, Guard, Modifiers, StatusId};

/// Its numbers and its triggers.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Influence {
    /// What it adds to these stats and skills, and to the most of these gauges.
    pub stats: Vec<(CounterId, i32)>,
    /// What else it changes.
    pub modifiers: Modifiers,
    /// The share of an element's damage that it keeps off, or its chance to keep a status off.
    pub resists: Vec<(Threat, i32)>,
    /// What it keeps off from the front.
    pub guard: Guard,
    /// What happens when. No list is empty.
    pub reactions: Vec<(Moment, Vec<Effect>)>,
}

impl Influence {
    /// Whether it does nothing.
    pub fn is_empty(&self) -> bool {
        self.stats.is_empty()
            && self.resists.is_empty()
            && self.guard.is_empty()
            && self.reactions.is_empty()
            && self.modifiers == Modifiers::default()
    }

    /// What happens at a moment.
    pub fn on(&self, moment: Moment) -> &[Effect] {
        self.reactions.iter().find(|(own, _)| *own == moment).map_or(&[], |(_, effects)| effects)
    }

    #[inline]
    pub(crate) fn stat(&self, id: CounterId) -> i64 {
        self.stats.iter().find(|&&(own, _)| own == id).map_or(0, |&(_, value)| value.into())
    }

    pub(crate) fn resistance(&self, threat: Threat) -> i64 {
        self.resists
            .iter()
            .find(|&&(own, _)| own == threat)
            .map_or(0, |&(_, percent)| percent.into())
    }
}

/// Something that can be resisted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Threat {
    /// A kind of damage.
    Element(ElementId),
    /// A status.
    Status(StatusId),
}

/// Something that happens to a fighter, and that an [`Influence`] can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moment {
    /// A turn passes, or a round of a fight.
    Turn,
    /// They take a step.
    Step,
    /// Their plain blow lands.
    Hit,
    /// Another's damage takes hit points from them.
    Hurt,
    /// They defeat a monster.
    Kill,
    /// They gain a level.
    Level,
    /// They lose their last hit point.
    Death,
}

impl Moment {
    /// What files call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Turn => "on_turn",
            Self::Step => "on_step",
            Self::Hit => "on_hit",
            Self::Hurt => "on_hurt",
            Self::Kill => "on_kill",
            Self::Level => "on_level",
            Self::Death => "on_death",
        }
    }
}

/// A kind of damage.
#[derive(Debug)]
#[non_exhaustive]
pub struct Element {
    /// Its name and description.
    pub about: About,
}

/// Something that one piece of gear can have, and another of the same item not.
#[derive(Debug)]
#[non_exhaustive]
pub struct Affix {
    /// Its name follows the piece's.
    pub about: About,
    /// What it does. Its numbers count once for each point of its power.
    pub influence: Influence,
    /// What is rolled for that.
    pub(crate) power: Amount,
    /// Whether a piece that has it cannot be taken off.
    pub is_cursed: bool,
    /// What each point adds to what a shop pays.
    pub(crate) price_percent: i32,
}
