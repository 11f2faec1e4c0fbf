//! A pack that is being studied: the same games, with other values.

use tomlquest_bots::Temperament;
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Draft, Loaded, Setting, Written};
use tomlquest_engine::save::native::refit;

use crate::metric::{Metric, Reading};
use crate::sim::{Lab, Plan, SimError, Start};
use crate::tally::Tallies;

/// A pack at a difficulty, and the save that its games go on from, if any.
#[derive(Clone)]
pub struct Subject {
    draft: Draft,
    pub(crate) difficulty: Option<String>,
    save: Option<Game>,
    /// Its values.
    pub written: Written,
    /// The pack as it is.
    pub loaded: Loaded,
}

impl Subject {
    /// Loads it.
    pub fn new(
        draft: Draft,
        difficulty: Option<&str>,
        save: Option<Game>,
    ) -> Result<Self, SimError> {
        let loaded = draft.clone().compile(difficulty)?;
        let written = draft.clone().written(difficulty)?;
        Ok(Self { draft, difficulty: difficulty.map(str::to_owned), save, written, loaded })
    }

    /// The same at another difficulty, with more settings.
    pub(crate) fn varied(
        &self,
        difficulty: Option<&str>,
        settings: &[Setting],
    ) -> Result<Self, SimError> {
        Self::new(self.draft.clone().set(settings.iter().cloned()), difficulty, self.save.clone())
    }

    /// The pack with some values changed, and nothing beside them.
    pub fn load(&self, settings: &[Setting]) -> Result<Loaded, SimError> {
        Ok(self
            .draft
            .clone()
            .set(self.written.exactly(settings))
            .compile(self.difficulty.as_deref())?)
    }

    /// What its games begin from, with some values changed.
    pub fn start(&self, settings: &[Setting]) -> Result<Start, SimError> {
        let pack =
            if settings.is_empty() { self.loaded.pack.clone() } else { self.load(settings)?.pack };
        Ok(match &self.save {
            Some(save) => refit(save, pack)?.game.into(),
            None => pack.into(),
        })
    }
}

/// The games that have been played with some values, by each bot that some metrics need.
pub(crate) struct Sample<'a> {
    subject: &'a Subject,
    metrics: &'a [Metric],
    plan: Plan,
    settings: Vec<Setting>,
    tallies: Vec<(Temperament, Tallies)>,
    /// One for each metric, once its bot has played.
    readings: Vec<Option<Reading>>,
}

impl<'a> Sample<'a> {
    pub fn new(
        subject: &'a Subject,
        settings: Vec<Setting>,
        metrics: &'a [Metric],
        plan: Plan,
    ) -> Self {
        let of_bot = |&bot: &Temperament| {
            let mut own = metrics.iter().filter(|it| it.bot == bot).peekable();
            own.peek()?;
            Some((bot, Tallies::new(own.any(Metric::needs_details))))
        };
        let tallies = Temperament::ALL.iter().filter_map(of_bot).collect();
        Self { subject, metrics, plan, settings, tallies, readings: vec![None; metrics.len()] }
    }

    /// Has each bot play until it has as many games as `runs` says. The pack is loaded anew, since a
    /// search could not keep hundreds.
    pub fn play(
        &mut self,
        lab: &Lab<'_>,
        runs: impl Fn(Temperament) -> u32,
    ) -> Result<(), SimError> {
        if self.tallies.iter().all(|(bot, it)| it.games >= runs(*bot)) {
            return Ok(());
        }
        if lab.progress.is_stopped() {
            return Err(SimError::Stopped);
        }
        let start = self.subject.start(&self.settings)?;
        for (bot, tallies) in self.tallies.iter_mut().filter(|(bot, it)| it.games < runs(*bot)) {
            let plan = Plan { bot: *bot, ..self.plan.of(runs(*bot)) };
            lab.play(&start, plan, tallies, &mut |_, _| {})?;
            let own = self.metrics.iter().enumerate().filter(|(_, it)| it.bot == *bot);
            let readings = Reading::all(own.clone().map(|(_, it)| it), start.pack(), plan, tallies);
            own.zip(readings).for_each(|((nth, _), reading)| self.readings[nth] = Some(reading));
        }
        Ok(())
    }

    /// The readings of so many games by each bot.
    pub fn read(mut self, lab: &Lab<'_>, runs: u32) -> Result<Vec<Reading>, SimError> {
        self.play(lab, |_| runs)?;
        Ok(self.readings.into_iter().flatten().collect())
    }

    pub fn reading(&self, metric: usize) -> Option<&Reading> {
        self.readings[metric].as_ref()
    }

    pub fn tallies(&self) -> impl Iterator<Item = &(Temperament, Tallies)> {
        self.tallies.iter()
    }

    pub fn games(&self) -> u64 {
        self.tallies.iter().map(|(_, it)| u64::from(it.games)).sum()
    }
}

/// How many bots some metrics need.
pub(crate) fn bots_of(metrics: &[Metric]) -> u64 {
    Temperament::ALL.iter().filter(|&&bot| metrics.iter().any(|it| it.bot == bot)).count() as u64
}

/// The readings, unless the pack does not load with the values that were tried, or has no room for its things.
pub(crate) fn if_it_loads<T>(result: Result<T, SimError>) -> Result<Option<T>, SimError> {
    match result {
        Err(SimError::Input(_) | SimError::World(..)) => Ok(None),
        other => other.map(Some),
    }
}
