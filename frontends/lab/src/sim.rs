//! Many games, on consecutive seeds.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::Pack;
use tomlquest_engine::world::ZoneTooFull;

use crate::game::{Ending, Played, play};

/// Which games to play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// How many.
    pub runs: NonZeroU32,
    /// The seed of the first. After the last seed there is, they go on from 0.
    pub first_seed: u64,
    /// How many at once, if not one for each core. The results do not depend on it.
    pub threads: Option<NonZeroUsize>,
}

impl Plan {
    /// So many games from a seed, on every core.
    pub fn new(runs: NonZeroU32, first_seed: u64) -> Self {
        Self { runs, first_seed, threads: None }
    }
}

/// Why the games could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// A world could not be made.
    #[error(transparent)]
    World(#[from] ZoneTooFull),
    /// The system would not start the threads.
    #[error("the threads could not be started: {0}")]
    Threads(String),
}

/// How the games went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The games played.
    pub runs: usize,
    /// Those won.
    pub wins: usize,
    /// Those lost.
    pub losses: usize,
    /// Those given up, or that passed the limit on commands.
    pub stuck: usize,
    /// The commands that the engine accepted, in all.
    pub commands: u64,
    /// The games' lengths.
    pub turns: Percentiles,
}

/// Each is the least value that so many percent of the games do not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Percentiles {
    pub p10: u64,
    pub p50: u64,
    pub p90: u64,
}

/// Has the careful bot play each game of a plan.
pub fn simulate(pack: &Arc<Pack>, plan: Plan) -> Result<Summary, SimError> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(plan.threads.map_or(0, NonZeroUsize::get))
        .build();
    let one = |run: u32| {
        Ok(play(&mut Game::new(pack.clone(), plan.first_seed.wrapping_add(run.into()))?, |_, _| {}))
    };
    let games: Result<Vec<Played>, SimError> = pool
        .map_err(|error| SimError::Threads(error.to_string()))?
        .install(|| (0..plan.runs.get()).into_par_iter().map(one).collect());
    let mut games = games?;
    games.sort_by_key(|game| game.turns);
    let count = |ending| games.iter().filter(|game| game.ending == ending).count();
    let percentile = |percent: usize| games[(games.len() * percent).div_ceil(100) - 1].turns;
    Ok(Summary {
        runs: games.len(),
        wins: count(Ending::Won),
        losses: count(Ending::Lost),
        stuck: count(Ending::Stuck),
        commands: games.iter().map(|game| game.commands).sum(),
        turns: Percentiles { p10: percentile(10), p50: percentile(50), p90: percentile(90) },
    })
}
