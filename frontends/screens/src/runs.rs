//! What is kept of a player's games of one pack: how each ended, and how much help they want.

use serde::{Deserialize, Serialize};

/// Past so many runs, the oldest that is no best is dropped.
const MOST_RUNS: usize = 200;

/// How much the goal line gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hints {
    /// Nothing.
    None,
    /// What to work towards.
    Aim,
    /// And the next step.
    Step,
}

impl Hints {
    /// From the least help to the most.
    pub const ALL: [Self; 3] = [Self::None, Self::Aim, Self::Step];

    /// What is typed for it.
    pub fn word(self) -> &'static str {
        ["none", "aim", "step"][self as usize]
    }
}

/// A game that has ended. Records are named by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "each is as the summary has it")]
pub struct Run {
    pub date: String,
    pub won: bool,
    pub turns: u32,
    pub seconds: u32,
    pub level: u32,
    pub zone: String,
    pub depth: Option<u32>,
    /// In quotes, since it may pass what TOML's numbers hold.
    pub seed: String,
    pub class: Option<String>,
    pub difficulty: Option<String>,
    pub killer: Option<String>,
    /// Whether it was played under `--set`, or in part by a bot, and so is no best.
    pub assisted: bool,
}

/// All of it, for one pack.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    /// What the player has asked for, if they have.
    pub hints: Option<Hints>,
    /// The oldest first.
    pub runs: Vec<Run>,
}

impl Career {
    /// The win in fewest turns, the quickest win, and the run that went deepest.
    pub fn bests(&self) -> [Option<&Run>; 3] {
        let fair = || self.runs.iter().filter(|it| !it.assisted);
        let wins = || fair().filter(|it| it.won);
        [
            wins().min_by_key(|it| it.turns),
            wins().min_by_key(|it| it.seconds),
            fair().rev().filter(|it| it.depth.is_some()).max_by_key(|it| it.depth),
        ]
    }

    /// Adds one that has just ended.
    pub fn add(&mut self, run: Run) {
        self.runs.push(run);
        let is_spare =
            |run: &Run| !self.bests().into_iter().flatten().any(|best| std::ptr::eq(best, run));
        if let Some(oldest) =
            self.runs.iter().position(is_spare).filter(|_| self.runs.len() > MOST_RUNS)
        {
            self.runs.remove(oldest);
        }
    }
}

/// What a game has come to so far, for its summary.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// How many of each item were crafted, by id, in the order of the first.
    pub made: Vec<(String, u32)>,
    /// The same for the monsters that were beaten.
    pub beaten: Vec<(String, u32)>,
    /// The last blows that the player took, the latest last: what dealt each, if a thing did, and how much.
    pub last_blows: Vec<(Option<String>, u32)>,
    /// The time played.
    pub seconds: u64,
}
