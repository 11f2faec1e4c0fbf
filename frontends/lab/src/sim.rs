//! Many games, on consecutive seeds.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use tomlquest_bots::Temperament;
use tomlquest_engine::game::{Command, Event, Game, SeatId, StartError};
use tomlquest_engine::pack::{Id, KindId, Pack};

use crate::game::{Budget, Ending, Played, fall, play_for};
use crate::spread::Spread;
use crate::stuck::Standstill;

/// The games are played so many at a time, so that only their rows outlast them.
const BATCH: u32 = 4096;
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
    /// How many at once, if not one for each core. The results do not depend on it.
    pub threads: Option<NonZeroUsize>,
}

impl Plan {
    /// So many games from a seed, by the careful bot, on every core.
    pub fn new(runs: NonZeroU32, first_seed: u64) -> Self {
        Self { runs, first_seed, bot: Temperament::Careful, threads: None }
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
}

/// Games that have been played.
#[derive(Debug)]
#[non_exhaustive]
pub struct Run {
    /// Of what.
    pub pack: Arc<Pack>,
    /// Which ones.
    pub plan: Plan,
    /// A row for each, in the order of their seeds.
    pub games: Vec<Played>,
    pub(crate) tally: Tally,
}

/// What is added up over the games, and has no row.
#[derive(Debug)]
pub(crate) struct Tally {
    /// The turn on which each level was reached, and each zone first entered.
    pub levels: Vec<Spread>,
    pub zones: Vec<Spread>,
    /// In how many games each recipe was made.
    pub recipes: Vec<usize>,
    /// Whether each item was ever had, in any game.
    pub was_had: Vec<bool>,
    /// The defeats that were come back from, by what they were to.
    pub revivals: BTreeMap<Option<KindId>, u64>,
    /// What each counter was at the end.
    pub counters: Vec<Spread>,
    /// For each way of being stuck, the first game that was, by its place in the run.
    pub standstills: BTreeMap<Ending, (u32, Standstill)>,
}

/// The same for one game, and only what happened in it.
#[derive(Default)]
struct Firsts {
    levels: Vec<(usize, u64)>,
    zones: Vec<(usize, u64)>,
    recipes: Vec<usize>,
    was_had: Vec<bool>,
    revivals: Vec<Option<KindId>>,
    counters: Vec<u32>,
    standstill: Option<Standstill>,
}

impl Tally {
    fn add(&mut self, index: u32, ending: Ending, firsts: Firsts) {
        let is_first = self.standstills.get(&ending).is_none_or(|&(first, _)| index < first);
        self.standstills
            .extend(firsts.standstill.filter(|_| is_first).map(|it| (ending, (index, it))));
        firsts.levels.into_iter().for_each(|(level, turn)| self.levels[level].add(turn));
        firsts.zones.into_iter().for_each(|(zone, turn)| self.zones[zone].add(turn));
        firsts.recipes.into_iter().for_each(|recipe| self.recipes[recipe] += 1);
        self.was_had.iter_mut().zip(firsts.was_had).for_each(|(ever, now)| *ever |= now);
        firsts
            .revivals
            .into_iter()
            .for_each(|killer| *self.revivals.entry(killer).or_default() += 1);
        self.counters
            .iter_mut()
            .zip(firsts.counters)
            .for_each(|(spread, value)| spread.add(value.into()));
    }
}

impl Run {
    /// Each game with its seed.
    pub fn seeded(&self) -> impl Iterator<Item = (u64, &Played)> {
        (0..).map(|index| self.plan.first_seed.wrapping_add(index)).zip(&self.games)
    }
}

/// Has a bot play each game of a plan. `progress` is called after each, from any thread.
pub fn run(pack: &Arc<Pack>, plan: Plan, progress: &(dyn Fn() + Sync)) -> Result<Run, SimError> {
    let threads = plan.threads.map_or(0, |threads| threads.get().min(MOST_THREADS));
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|error| SimError::Threads(error.to_string()))?;
    let spreads = |count| vec![Spread::default(); count];
    let tally = Mutex::new(Tally {
        levels: spreads(pack.levels.len()),
        zones: spreads(pack.zones.len()),
        recipes: vec![0; pack.recipes.len()],
        was_had: vec![false; pack.items.len()],
        revivals: BTreeMap::new(),
        standstills: BTreeMap::new(),
        counters: spreads(pack.counters.len()),
    });
    let one = |index: u32| {
        let seed = plan.first_seed.wrapping_add(index.into());
        let (played, firsts) =
            play_one(pack, plan.bot, seed).map_err(|error| SimError::World(seed, error))?;
        tally.lock().unwrap_or_else(PoisonError::into_inner).add(index, played.ending, firsts);
        progress();
        Ok(played)
    };
    let mut games = Vec::with_capacity(plan.runs.get() as usize);
    for first in (0..plan.runs.get()).step_by(BATCH as usize) {
        let batch = first..first.saturating_add(BATCH).min(plan.runs.get());
        // Collected whole, so that the failure told is that of the first seed.
        for played in pool.install(|| {
            batch
                .into_par_iter()
                .with_max_len(4)
                .map(one)
                .collect::<Vec<Result<Played, SimError>>>()
        }) {
            games.push(played?);
        }
    }
    Ok(Run {
        pack: pack.clone(),
        plan,
        games,
        tally: tally.into_inner().unwrap_or_else(PoisonError::into_inner),
    })
}

fn play_one(pack: &Arc<Pack>, bot: Temperament, seed: u64) -> Result<(Played, Firsts), StartError> {
    let (mut game, mut firsts) = (Game::new(pack.clone(), seed)?, Firsts::default());
    firsts.zones.push((game.view(SeatId::FIRST).actor().zone.index(), 0));
    firsts.was_had =
        pack.items.ids().map(|item| game.view(SeatId::FIRST).player().owned(item) > 0).collect();
    let (played, standstill) =
        play_for(bot, &mut game, Budget::usual(pack), |seat, command, events, game| {
            let view = game.view(seat);
            if let Command::Craft(recipe, _) = command {
                firsts
                    .recipes
                    .extend((!firsts.recipes.contains(&recipe.index())).then_some(recipe.index()));
            }
            for event in events.seen_by(SeatId::FIRST) {
                match event {
                    Event::LevelledUp { level, .. } => {
                        firsts.levels.push((level as usize - 1, view.turn()))
                    }
                    Event::Entered { zone }
                        if firsts.zones.iter().all(|&(seen, _)| seen != zone.index()) =>
                    {
                        firsts.zones.push((zone.index(), view.turn()))
                    }
                    Event::Gained { item, .. } => firsts.was_had[item.index()] = true,
                    Event::Revived { .. } => firsts.revivals.extend(fall(events, view)),
                    _ => {}
                }
            }
        });
    firsts.counters =
        pack.counters.ids().map(|id| game.view(SeatId::FIRST).player().powers[id]).collect();
    Ok((played, Firsts { standstill, ..firsts }))
}
