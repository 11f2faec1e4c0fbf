//! Finds the values that meet some targets with the least change, and confirms them on seeds that had
//! no part in the search.
//!
//! Games are dear and their results are noisy, whole-numbered and full of plateaus and cliffs. So `race`
//! spends games only on values that could still be the best, `search` chooses which to try, and `slopes`
//! guesses from those that were.

mod race;
mod search;
mod slopes;

use crate::game::Ending;
use crate::knob::Knob;
use crate::metric::{Metric, Reading};
use crate::sim::{Lab, Plan, SimError};
use crate::subject::{Sample, Subject, bots_of};
use crate::target::Target;
use race::Race;

/// A value gets up to so many times the plan's games in a search, and so does its confirmation.
const MOST_TIMES: u32 = 8;
/// If fresh seeds disagree with the search, it goes on with more games, and other seeds are tried.
const CONFIRMATIONS: u32 = 3;
/// The games that a search may play for each key and one more, as a multiple of the plan's.
const BUDGET_TIMES: u64 = 20;

/// The games played with one set of values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// One for each key.
    pub values: Vec<i64>,
    /// The games of the first target's bot, or of the plan's if it played.
    pub plan: Plan,
    /// How many of those were won.
    pub wins: usize,
    /// How many were stuck.
    pub stuck: usize,
    /// One for each target.
    pub results: Vec<Reading>,
}

impl Trial {
    fn of(values: &[i64], sample: &Sample<'_>, targets: &[Target], plan: Plan) -> Option<Self> {
        let of_bot = |bot| sample.tallies().find(|it| it.0 == bot);
        let (bot, tallies) = of_bot(plan.bot).or_else(|| of_bot(targets[0].metric.bot))?;
        let whole = tallies.whole();
        Some(Self {
            values: values.to_vec(),
            plan: Plan { bot: *bot, ..plan.of(tallies.games) },
            wins: whole.games_that(|it| it == Ending::Won),
            stuck: whole.games_that(|it| matches!(it, Ending::Stuck(_))),
            results: (0..targets.len())
                .map(|nth| sample.reading(nth).cloned())
                .collect::<Option<_>>()?,
        })
    }

    /// Whether every target is met.
    pub fn meets(&self, targets: &[Target]) -> bool {
        targets.iter().zip(&self.results).all(|(target, it)| target.is_met_by(it))
    }
}

/// Targets that no values were found to meet together, though they meet any fewer of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conflict {
    /// Their places in the list. One alone is out of reach.
    pub targets: Vec<usize>,
    /// For each, the values that serve it best alone.
    pub alone: Vec<Trial>,
}

/// What a search came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The keys.
    pub knobs: Vec<Knob>,
    /// The targets.
    pub targets: Vec<Target>,
    /// Whether fresh seeds met every target.
    pub found: bool,
    /// Whether it was stopped. Then `best` is of the search's own seeds.
    pub was_stopped: bool,
    /// The values that came nearest, on fresh seeds.
    pub best: Trial,
    /// Why none were found, if the search's own seeds missed too.
    pub conflicts: Vec<Conflict>,
    /// Each set of values that was tried, in order of size.
    pub trials: Vec<Trial>,
}

/// Searches the keys' ranges. There must be a key and a target.
pub fn tune(
    lab: &Lab<'_>,
    subject: &Subject,
    knobs: Vec<Knob>,
    targets: Vec<Target>,
    plan: Plan,
) -> Result<Tuned, SimError> {
    if knobs.is_empty() || targets.is_empty() {
        return Err(SimError::input("a search needs a key and a target", None));
    }
    for (nth, one) in targets.iter().enumerate() {
        let is_apart = |other: &&Target| {
            let ([low, high], [least, most]) = (one.accepted(), other.accepted());
            (one.metric.bot, one.metric.to_string()) == (other.metric.bot, other.metric.to_string())
                && (high < least || most < low)
        };
        if let Some(other) = targets[..nth].iter().find(is_apart) {
            let problem = format!("the targets conflict: no result is both {other} and {one}");
            return Err(SimError::input(
                &problem,
                Some("leave one out, or name another bot, as in casual:win_rate.percent=60"),
            ));
        }
    }
    let metrics = Vec::from_iter(targets.iter().map(|it| it.metric.clone()));
    let mut race = Race::new(lab, subject, (&knobs, &targets, &metrics), plan);
    let budget = BUDGET_TIMES * (knobs.len() as u64 + 1) * u64::from(plan.runs.get().max(100));
    let (mut confirmed, mut conflicts, mut best) = (None, Vec::new(), None);
    let mut work = || {
        for attempt in 0..CONFIRMATIONS {
            let chosen =
                race.search(Vec::from_iter(0..targets.len()), budget >> attempt, attempt > 0)?;
            let games = u64::from(plan.runs.get()) * u64::from(MOST_TIMES);
            let fresh = Plan { first_seed: plan.seed(games * (u64::from(attempt) + 1)), ..plan };
            best = race.trial(chosen);
            let trial =
                confirm(lab, subject, (&knobs, &targets, &metrics), race.values(chosen), fresh)?;
            let is_met = trial.meets(&targets);
            confirmed = Some(trial);
            if is_met {
                break;
            } else if !best.as_ref().is_some_and(|it| it.meets(&targets)) {
                conflicts = race.conflicts(chosen, budget / 6)?;
                break;
            }
        }
        Ok(())
    };
    let was_stopped = SimError::was_stopped(work())?;
    let so_far = || best.or_else(|| race.trial(race.surest()?));
    let best = if was_stopped { so_far() } else { confirmed }.ok_or(SimError::Stopped)?;
    let mut trials = race.trials();
    trials.sort_by(|one, other| one.values.cmp(&other.values));
    let found = !was_stopped && best.meets(&targets);
    Ok(Tuned {
        found,
        was_stopped,
        best,
        conflicts,
        trials,
        knobs: knobs.clone(),
        targets: targets.clone(),
    })
}

type Job<'a> = (&'a [Knob], &'a [Target], &'a [Metric]);

/// Plays more and more games, until each result is sure enough either way.
fn confirm(
    lab: &Lab<'_>,
    subject: &Subject,
    (knobs, targets, metrics): Job<'_>,
    values: &[i64],
    plan: Plan,
) -> Result<Trial, SimError> {
    let (mut sample, runs) =
        (Sample::new(subject, Knob::settings(knobs, values), metrics, plan), plan.runs.get());
    lab.progress.expect(
        "confirming on fresh seeds",
        bots_of(metrics) * u64::from(runs) * u64::from(MOST_TIMES),
    );
    for times in 1..=MOST_TIMES {
        let is_open = |(nth, target): &(usize, &Target)| {
            sample.reading(*nth).is_none_or(|it| !race::is_clear(target, it, true))
        };
        let open =
            Vec::from_iter(targets.iter().enumerate().filter(is_open).map(|(_, it)| it.metric.bot));
        sample.play(lab, |bot| if open.contains(&bot) { runs.saturating_mul(times) } else { 0 })?;
    }
    Trial::of(values, &sample, targets, plan).ok_or(SimError::Stopped)
}
