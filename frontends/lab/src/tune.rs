//! Searches a range for the value that gives a win rate, and confirms it on seeds that had no part
//! in the search.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;
use tomlquest_engine::pack::Pack;

use crate::game::Ending;
use crate::sim::{Plan, SimError, run};
use crate::spread::Share;

/// A result this many points from the target will do.
const TOLERANCE: f64 = 5.0;
/// A value that is near the target gets up to this many times the plan's games, and so does the
/// confirmation.
const MOST_BATCHES: u32 = 8;
/// If the two ends are on one side of the target, the range is tried in ever finer steps, down to
/// this share of it.
const FINEST_PARTS: u64 = 32;

/// What to look for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// The values to try.
    pub range: RangeInclusive<u32>,
    /// The win rate wanted.
    pub win_percent: f64,
    /// The bot, the first seed, and the fewest games for a value.
    pub plan: Plan,
}

impl Search {
    /// A search of a range for a win rate.
    pub fn new(range: RangeInclusive<u32>, win_percent: f64, plan: Plan) -> Self {
        Self { range, win_percent, plan }
    }
}

/// The games played with one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The value.
    pub value: u32,
    /// The seed of the first game.
    pub first_seed: u64,
    /// How many were played.
    pub runs: usize,
    /// How many were won.
    pub wins: usize,
    /// How many were stuck, and so neither won nor lost.
    pub stuck: usize,
    /// As a share.
    pub win_rate: Share,
}

impl Trial {
    /// Whether so many were stuck that the win rate says more of the bot than of the game.
    pub fn is_decided_by_stuck_games(&self) -> bool {
        self.win_rate.is_decided_by(self.stuck, self.runs)
    }
}

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// Whether the confirmation is within five points of the target, and not for stuck games.
    pub found: bool,
    /// The value that came nearest, on fresh seeds.
    pub confirmation: Trial,
    /// Each value tried, in order of size.
    pub trials: Vec<Trial>,
}

/// `pack_at` gives the pack with a value in place. `progress` is told the value after each game.
pub fn tune<E: From<SimError>>(
    search: &Search,
    pack_at: &dyn Fn(u32) -> Result<Arc<Pack>, E>,
    progress: &(dyn Fn(u32) + Sync),
) -> Result<Tuned, E> {
    let mut tuner = Tuner { search, pack_at, progress, trials: BTreeMap::new() };
    let (low, high) = (*search.range.start(), *search.range.end());
    if let Some((mut low, mut high)) = tuner.bracket(low, high)? {
        while high - low > 1 && !tuner.is_on_target(low) && !tuner.is_on_target(high) {
            let middle = low.midpoint(high);
            *(if tuner.is_above(middle)? == tuner.is_above(low)? { &mut low } else { &mut high }) =
                middle;
        }
    }
    let miss = |trial: &Trial| (trial.win_rate.percent - search.win_percent).abs();
    let nearest = tuner
        .trials
        .values()
        .min_by(|one, other| miss(one).total_cmp(&miss(other)))
        .map_or(low, |trial| trial.value);
    let fresh = search
        .plan
        .first_seed
        .wrapping_add(u64::from(search.plan.runs.get()) * u64::from(MOST_BATCHES));
    let confirmation = tuner.trial(nearest, fresh, |trial| {
        (trial.win_rate.low - search.win_percent).max(search.win_percent - trial.win_rate.high)
            > 2.0 * TOLERANCE
    })?;
    Ok(Tuned {
        found: miss(&confirmation) <= TOLERANCE && !confirmation.is_decided_by_stuck_games(),
        confirmation,
        trials: tuner.trials.into_values().collect(),
    })
}

struct Tuner<'a, E> {
    search: &'a Search,
    pack_at: &'a dyn Fn(u32) -> Result<Arc<Pack>, E>,
    progress: &'a (dyn Fn(u32) + Sync),
    trials: BTreeMap<u32, Trial>,
}

impl<E: From<SimError>> Tuner<'_, E> {
    /// Plays batch after batch until `is_clear`, or until there have been the most.
    fn trial(
        &self,
        value: u32,
        first_seed: u64,
        is_clear: impl Fn(&Trial) -> bool,
    ) -> Result<Trial, E> {
        let (pack, progress) = ((self.pack_at)(value)?, self.progress);
        let mut trial =
            Trial { value, first_seed, runs: 0, wins: 0, stuck: 0, win_rate: Share::of(0, 0) };
        for _ in 0..MOST_BATCHES {
            let plan =
                Plan { first_seed: first_seed.wrapping_add(trial.runs as u64), ..self.search.plan };
            for game in run(&pack, plan, &|| progress(value))?.games {
                trial.wins += usize::from(game.ending == Ending::Won);
                trial.stuck += usize::from(matches!(game.ending, Ending::Stuck(_)));
            }
            trial.runs += plan.runs.get() as usize;
            trial.win_rate = Share::of(trial.wins, trial.runs);
            if is_clear(&trial) {
                break;
            }
        }
        Ok(trial)
    }

    /// Whether a value wins more than is wanted.
    fn is_above(&mut self, value: u32) -> Result<bool, E> {
        let target = self.search.win_percent;
        if !self.trials.contains_key(&value) {
            let is_clear =
                |trial: &Trial| !(trial.win_rate.low..=trial.win_rate.high).contains(&target);
            self.trials.insert(value, self.trial(value, self.search.plan.first_seed, is_clear)?);
        }
        Ok(self.trials[&value].win_rate.percent > target)
    }

    /// Whether a value that has been tried is so near that no other is worth trying.
    fn is_on_target(&self, value: u32) -> bool {
        (self.trials[&value].win_rate.percent - self.search.win_percent).abs() <= TOLERANCE / 5.0
    }

    /// Two values with the target between their win rates, if any are found.
    fn bracket(&mut self, low: u32, high: u32) -> Result<Option<(u32, u32)>, E> {
        let side = self.is_above(low)?;
        if self.is_above(high)? != side {
            return Ok(Some((low, high)));
        }
        let parts =
            std::iter::successors(Some(2), |&parts| (parts < FINEST_PARTS).then_some(2 * parts));
        let at = |part: u64, parts: u64| low + (u64::from(high - low) * part / parts) as u32;
        for value in parts.flat_map(|parts| (1..parts).step_by(2).map(move |part| at(part, parts)))
        {
            if self.trials.keys().any(|&tried| self.is_on_target(tried)) {
                break;
            }
            if self.is_above(value)? != side {
                let below = self.trials.range(..value).next_back().map_or(low, |(&tried, _)| tried);
                return Ok(Some((below, value)));
            }
        }
        Ok(None)
    }
}
