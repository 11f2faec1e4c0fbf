//! Many games, on consecutive seeds.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use rayon::prelude::*;
use tomlquest_bots::Temperament;
use tomlquest_engine::game::{Game, StartError};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use crate::game::Played;
use crate::summary::Summary;
use crate::tally::{Tallies, Tally};
use crate::trace::play_traced;

/// Each thread has so many games to play before their traces are added up and dropped.
const BATCH: u32 = 128;
const MOST_THREADS: usize = 256;

/// Which games to play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// How many.
    pub runs: NonZeroU32,
    /// The seed of the first. After the last seed there is, they go on from 0.
    pub first_seed: u64,
    /// Who plays.
    pub bot: Temperament,
}

impl Plan {
    /// So many games from a seed, by the careful bot.
    pub fn new(runs: NonZeroU32, first_seed: u64) -> Self {
        Self { runs, first_seed, bot: Temperament::Careful }
    }

    /// The same with another number of games, or else one.
    #[must_use]
    pub fn of(self, runs: u32) -> Self {
        Self { runs: NonZeroU32::new(runs).unwrap_or(NonZeroU32::MIN), ..self }
    }

    /// The seed of the game with this place in it.
    pub fn seed(self, index: impl Into<u64>) -> u64 {
        self.first_seed.wrapping_add(index.into())
    }
}

/// Why the games could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// A world could not be made.
    #[error("on seed {0}, {1}")]
    World(u64, StartError),
    /// The system would not start the threads.
    #[error("the threads could not be started: {0}")]
    Threads(String),
    /// What was asked is at fault, or the pack is with a value that was tried.
    #[error("{}", .0.render(false))]
    Input(Diagnostics),
    /// The user had no more time.
    #[error("it was stopped")]
    Stopped,
}

impl From<Diagnostics> for SimError {
    fn from(faults: Diagnostics) -> Self {
        Self::Input(faults)
    }
}

impl From<Box<Diagnostic>> for SimError {
    fn from(fault: Box<Diagnostic>) -> Self {
        Self::Input((*fault).into())
    }
}

impl SimError {
    pub(crate) fn input(problem: &str, help: Option<&str>) -> Self {
        Self::Input(Diagnostic::error(problem, help).into())
    }

    /// Takes being stopped for an early end, and says whether that was it.
    pub(crate) fn was_stopped(result: Result<(), Self>) -> Result<bool, Self> {
        match result {
            Err(Self::Stopped) => Ok(true),
            other => other.map(|()| false),
        }
    }
}

/// What each game begins from.
#[derive(Clone, Debug)]
pub struct Start {
    pack: Arc<Pack>,
    save: Option<Game>,
}

impl From<Arc<Pack>> for Start {
    fn from(pack: Arc<Pack>) -> Self {
        Self { pack, save: None }
    }
}

impl From<Game> for Start {
    fn from(save: Game) -> Self {
        Self { pack: save.pack().clone(), save: Some(save) }
    }
}

impl Start {
    /// Its pack.
    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// Whether it is a game under way.
    pub fn is_a_save(&self) -> bool {
        self.save.is_some()
    }

    /// The new game of a seed, or the save with its dice.
    pub fn game(&self, seed: u64) -> Result<Game, SimError> {
        match &self.save {
            Some(save) => Ok(save.clone().with_dice_of(seed)),
            None => {
                Game::new(self.pack.clone(), seed).map_err(|error| SimError::World(seed, error))
            }
        }
    }
}

/// Whoever waits for long work. Each of these may be called from any thread.
pub trait Progress: Sync {
    /// One more game has been played.
    fn played(&self) {}
    /// The work turns to something, which should take about so many games more.
    fn expect(&self, _what: &str, _games: u64) {}
    /// Whether to end with what there is so far.
    fn is_stopped(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// Threads to play on. No result depends on how many they are.
pub struct Lab<'a> {
    pool: rayon::ThreadPool,
    pub(crate) progress: &'a dyn Progress,
}

/// Games that have been played.
#[derive(Debug)]
#[non_exhaustive]
pub struct Run {
    /// From what.
    pub start: Start,
    /// Which ones. They are fewer than were asked for if the work was stopped.
    pub plan: Plan,
    pub(crate) tally: Tally,
}

impl Run {
    pub(crate) fn of(start: &Start, plan: Plan, tallies: &Tallies) -> Result<Self, SimError> {
        let runs = NonZeroU32::new(tallies.games).ok_or(SimError::Stopped)?;
        Ok(Self { start: start.clone(), plan: Plan { runs, ..plan }, tally: tallies.whole() })
    }
}

impl<'a> Lab<'a> {
    /// With so many threads, or else one for each core.
    pub fn new(
        threads: Option<NonZeroUsize>,
        progress: &'a dyn Progress,
    ) -> Result<Self, SimError> {
        let threads = threads.map_or(0, |threads| threads.get().min(MOST_THREADS));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        Ok(Self { pool: pool.map_err(|error| SimError::Threads(error.to_string()))?, progress })
    }

    /// Has a bot play each game of a plan. `each` is given them with their seeds, in order.
    pub fn run(
        &self,
        start: &Start,
        plan: Plan,
        each: &mut dyn FnMut(u64, &Played),
    ) -> Result<Run, SimError> {
        let mut tallies = Tallies::new(true);
        self.progress.expect("playing", plan.runs.get().into());
        SimError::was_stopped(self.play(start, plan, &mut tallies, each))?;
        Run::of(start, plan, &tallies)
    }

    /// Plays those games of a plan that the tallies lack. If it is stopped, they keep the games up to there.
    pub(crate) fn play(
        &self,
        start: &Start,
        plan: Plan,
        tallies: &mut Tallies,
        each: &mut dyn FnMut(u64, &Played),
    ) -> Result<(), SimError> {
        let is_detailed = tallies.is_detailed;
        let one = |index: u32| {
            if self.progress.is_stopped() {
                return Err(SimError::Stopped);
            }
            let game = play_traced(plan.bot, &mut start.game(plan.seed(index))?, is_detailed);
            self.progress.played();
            Ok(game)
        };
        while tallies.games < plan.runs.get() {
            let batch =
                tallies.games..tallies.games.saturating_add(self.batch()).min(plan.runs.get());
            for game in self.each(batch.len(), |nth| one(batch.start + nth as u32)) {
                let (played, trace) = game?;
                each(plan.seed(tallies.games), &played);
                tallies.add(&played, trace);
            }
        }
        Ok(())
    }

    pub(crate) fn batch(&self) -> u32 {
        BATCH * self.pool.current_num_threads() as u32
    }

    /// Does so many jobs at once, and gives their results in order. They are begun in order too, so
    /// that those that were done before a stop are the first.
    pub(crate) fn each<T: Send>(&self, jobs: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let mut done: Vec<(usize, T)> =
            self.pool.install(|| (0..jobs).par_bridge().map(|nth| (nth, job(nth))).collect());
        done.sort_unstable_by_key(|&(nth, _)| nth);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

/// Has a bot play new games of a pack, on every core.
pub fn run(pack: &Arc<Pack>, plan: Plan) -> Result<Run, SimError> {
    Lab::new(None, &())?.run(&pack.clone().into(), plan, &mut |_, _| {})
}

/// The same, added up.
pub fn simulate(pack: &Arc<Pack>, plan: Plan) -> Result<Summary, SimError> {
    Ok(Summary::of(&run(pack, plan)?))
}
