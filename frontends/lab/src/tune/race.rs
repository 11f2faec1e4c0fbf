//! Tells the best of some sets of values in few games. Each begins with a handful, and gets more only
//! while it would be the best if its luck had been bad.

use rustc_hash::FxHashMap;

use super::{Job, Trial};
use crate::knob::Knob;
use crate::metric::Reading;
use crate::sim::{Lab, Plan, SimError};
use crate::subject::{Sample, Subject, if_it_loads};
use crate::target::Target;

const FIRST_GAMES: u32 = 16;
/// No result is taken as sure from fewer games, unless the plan has fewer.
const LEAST_SURE: u32 = 48;
/// How many units a target is missed by when there is no result, and besides when stuck games decide it.
const NO_RESULT: f64 = 12.0;
const STUCK: f64 = 4.0;
/// Change counts for so little that it only tells apart values that miss alike.
const CHANGE: f64 = 0.002;

struct Candidate<'a> {
    values: Vec<i64>,
    /// There is none if the pack does not load with them.
    sample: Option<Sample<'a>>,
}

pub(super) struct Race<'a> {
    pub lab: &'a Lab<'a>,
    subject: &'a Subject,
    job: Job<'a>,
    pub plan: Plan,
    tried: Vec<Candidate<'a>>,
    places: FxHashMap<Vec<i64>, usize>,
    /// The places of the targets that count now.
    pub wanted: Vec<usize>,
    /// The most games that any gets now.
    pub cap: u32,
    pub games: u64,
    /// Past so many games in all, no more are played.
    pub budget: u64,
}

/// Whether more games would hardly change what a reading says of its target.
pub(super) fn is_clear(target: &Target, reading: &Reading, may_be_outside: bool) -> bool {
    let Some(value) = reading.value else { return may_be_outside };
    let ([low, high], error) = (target.accepted(), reading.error());
    let depth = (value - low).min(if target.metric.full().is_some_and(|it| high >= it) {
        f64::INFINITY
    } else {
        high - value
    });
    error <= target.unit().min((high - low) / 2.0) / 4.0
        || (!target.is_single() && depth >= 3.0 * error)
        || (may_be_outside && depth <= -3.0 * error)
}

/// What a miss of so many units costs.
pub(super) fn loss(units: f64) -> f64 {
    units + units * units
}

impl<'a> Race<'a> {
    pub fn new(lab: &'a Lab<'a>, subject: &'a Subject, job: Job<'a>, plan: Plan) -> Self {
        let (tried, places) = Default::default();
        Self {
            lab,
            subject,
            job,
            plan,
            tried,
            places,
            wanted: Vec::new(),
            cap: 0,
            games: 0,
            budget: 0,
        }
    }

    pub fn knobs(&self) -> &'a [Knob] {
        self.job.0
    }

    pub fn targets(&self) -> &'a [Target] {
        self.job.1
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.tried.len()
    }

    pub fn values(&self, id: usize) -> &[i64] {
        &self.tried[id].values
    }

    pub fn reading(&self, id: usize, target: usize) -> Option<&Reading> {
        self.tried[id].sample.as_ref()?.reading(target)
    }

    pub fn trial(&self, id: usize) -> Option<Trial> {
        Trial::of(self.values(id), self.tried[id].sample.as_ref()?, self.targets(), self.plan)
    }

    pub fn trials(&self) -> Vec<Trial> {
        self.all().filter_map(|id| self.trial(id)).collect()
    }

    pub fn is_spent(&self) -> bool {
        self.games >= self.budget
    }

    /// Plays the first games of some values, unless they have been tried.
    pub fn enter(&mut self, values: Vec<i64>) -> Result<usize, SimError> {
        if let Some(&id) = self.places.get(&values) {
            return Ok(id);
        }
        let sample =
            Sample::new(self.subject, Knob::settings(self.knobs(), &values), self.job.2, self.plan);
        let (id, first) = (self.tried.len(), FIRST_GAMES.min(self.plan.runs.get()));
        self.places.insert(values.clone(), id);
        self.tried.push(Candidate { values, sample: Some(sample) });
        self.play(id, |_| first).map(|()| id)
    }

    fn play(
        &mut self,
        id: usize,
        runs: impl Fn(tomlquest_bots::Temperament) -> u32,
    ) -> Result<(), SimError> {
        let Some(sample) = &mut self.tried[id].sample else { return Ok(()) };
        let before = sample.games();
        let loads = if_it_loads(sample.play(self.lab, runs))?.is_some();
        self.games += sample.games() - before;
        self.tried[id].sample.take_if(|_| !loads);
        Ok(())
    }

    /// Doubles the games that a target has had.
    pub fn play_more(&mut self, id: usize, targets: &[usize]) -> Result<(), SimError> {
        let more = |&nth: &usize| {
            Some((
                self.targets()[nth].metric.bot,
                (2 * self.reading(id, nth)?.games as u32).min(self.cap),
            ))
        };
        let more = Vec::from_iter(targets.iter().filter_map(more));
        self.play(id, |bot| more.iter().find(|it| it.0 == bot).map_or(0, |it| it.1))
    }

    /// Whether a target is worth more games.
    pub fn is_open(&self, id: usize, target: usize) -> bool {
        self.reading(id, target).is_some_and(|it| {
            let is_early = (it.games as u32) < LEAST_SURE.min(self.plan.runs.get());
            (it.games as u32) < self.cap
                && (is_early || !is_clear(&self.targets()[target], it, false))
        })
    }

    /// What a search aims for, with results as noisy as this one's.
    pub fn aim(&self, id: usize, target: usize) -> [f64; 2] {
        let error = self.reading(id, target).map_or(0.0, |it| {
            it.error() * (it.games as f64 / (4.0 * f64::from(self.plan.runs.get()))).sqrt()
        });
        self.targets()[target].aim(error)
    }

    /// How far a result is above its aim, or below 0 if it is under.
    pub fn excess(&self, id: usize, target: usize) -> Option<f64> {
        Some(Target::excess(self.reading(id, target)?.value?, self.aim(id, target)))
    }

    /// `luck` is how many standard errors better each open result is taken to be.
    pub fn miss(&self, id: usize, luck: impl Fn(usize) -> f64) -> f64 {
        let of_target = |&nth: &usize| {
            let Some(reading) = self.reading(id, nth) else { return f64::INFINITY };
            let (unit, luck) = (self.targets()[nth].unit(), luck(nth));
            let doubt =
                if luck == 0.0 { 0.0 } else { luck * (reading.error() / unit).min(NO_RESULT) };
            let units =
                self.excess(id, nth).map_or(NO_RESULT, |it| (it.abs() / unit - doubt).max(0.0));
            loss(units + if reading.is_decided_by_stuck_games { STUCK } else { 0.0 })
        };
        self.wanted.iter().map(of_target).sum()
    }

    /// What it costs to move the keys from their values in the pack: each by its share, and a little for moving at all.
    pub fn change(&self, values: &[i64]) -> f64 {
        let of_knob = |(knob, &value): (&Knob, &i64)| {
            let now = knob.now().unwrap_or(knob.at_share(0.5));
            let scale = now.abs().max((knob.high - knob.low) / 10).max(1);
            (value - now).abs() as f64 / scale as f64 + if value == now { 0.0 } else { 0.05 }
        };
        CHANGE * self.knobs().iter().zip(values).map(of_knob).sum::<f64>().ln_1p()
    }

    pub fn score(&self, id: usize) -> f64 {
        self.miss(id, |_| 0.0) + self.change(self.values(id))
    }

    fn least(&self, luck: f64) -> Option<usize> {
        let score = |id| {
            self.miss(id, |nth| if self.is_open(id, nth) { luck } else { 0.0 })
                + self.change(self.values(id))
        };
        let scores = self.all().map(|id| (score(id), id)).filter(|it| it.0.is_finite());
        scores.min_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1)
    }

    /// The best, if those with few games have only been lucky.
    pub fn surest(&self) -> Option<usize> {
        self.least(-1.0)
    }

    /// The best of all that have been entered.
    pub fn best(&mut self) -> Result<usize, SimError> {
        loop {
            let id = if self.is_spent() { self.surest() } else { self.least(1.0) };
            let id = id.ok_or_else(|| {
                SimError::input("the pack loads with none of the values that were tried", None)
            })?;
            let open =
                Vec::from_iter(self.wanted.iter().copied().filter(|&nth| self.is_open(id, nth)));
            if open.is_empty() || self.is_spent() {
                return Ok(id);
            }
            self.play_more(id, &open)?;
        }
    }
}
