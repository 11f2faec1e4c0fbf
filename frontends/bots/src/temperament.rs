//! The kinds of player that bots stand for. Each is a few numbers, and none knows any pack.

use std::fmt;
use std::str::FromStr;

use tomlquest_engine::analysis::Habits;
use tomlquest_engine::game::{Blow, Luck, View};

/// A kind of player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Temperament {
    /// Prepares until a fight is won whatever the dice do.
    #[default]
    Careful,
    /// Prepares for a little bad luck and no more, and now and then forgets a repair or misses a danger.
    Casual,
    /// Counts on average luck, underrates foes, makes only what it must, and never runs.
    Reckless,
}

/// What a temperament comes to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub habits: Habits,
    /// The chance, in each round, of not noticing that the next blow could kill.
    pub lapse_percent: u32,
    /// The chance, at each visit, of not thinking to repair or to tidy the bag.
    pub forgets_percent: u32,
    /// Whether it runs from a fight that is going badly, and not only from one that cannot be won.
    pub flees: bool,
}

impl Traits {
    /// What it assumes when it compares the options of a round. Nothing survives the worst of a rich fight.
    pub fn luck(&self, view: View<'_>) -> Luck {
        Luck::new(
            Some(self.habits.pessimism / if view.pack().has_rich_fights() { 3 } else { 1 }),
            None,
        )
    }

    /// The health at which it takes the next blow for deadly. With the blows landing it no longer
    /// takes the foe for weaker than it is, but it still hopes for its usual luck.
    pub fn fears(&self, blow: Blow) -> u32 {
        let mut habits = self.habits;
        habits.respect_percent = 100;
        habits.expected_of(blow)
    }
}

impl Temperament {
    /// From the wariest.
    pub const ALL: &[Self] = &[Self::Careful, Self::Casual, Self::Reckless];

    /// What commands call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Careful => "careful",
            Self::Casual => "casual",
            Self::Reckless => "reckless",
        }
    }

    pub(crate) fn traits(self) -> Traits {
        let habits = |pessimism, respect_percent, heals_at_percent, seeks_upgrades| {
            let mut habits = Habits::default();
            (habits.pessimism, habits.respect_percent) = (pessimism, respect_percent);
            (habits.heals_at_percent, habits.seeks_upgrades) = (heals_at_percent, seeks_upgrades);
            habits
        };
        match self {
            Self::Careful => Traits {
                habits: Habits::default(),
                lapse_percent: 0,
                forgets_percent: 0,
                flees: true,
            },
            Self::Casual => Traits {
                habits: habits(25, 100, 33, true),
                lapse_percent: 3,
                forgets_percent: 15,
                flees: true,
            },
            Self::Reckless => Traits {
                habits: habits(0, 92, 25, false),
                lapse_percent: 15,
                forgets_percent: 30,
                flees: false,
            },
        }
    }
}

impl FromStr for Temperament {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .iter()
            .copied()
            .find(|bot| bot.name().eq_ignore_ascii_case(name))
            .ok_or("the bots are careful, casual and reckless")
    }
}

impl fmt::Display for Temperament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
