//! Which of a pack's numbers move a metric, and which only seem to.

use serde::Serialize;
use tomlquest_engine::pack::Number;
use tomlquest_engine::source::nearest;

use crate::knob::Knob;
use crate::metric::{Metric, Reading};
use crate::sim::{Lab, Plan, SimError};
use crate::spread::{Z_SURE, rounded};
use crate::subject::{Sample, Subject, if_it_loads};

/// Each number first gets one in so many of the games,
const FIRST_SHARE: u32 = 6;
const LEAST_GAMES: u32 = 32;
/// and the rest only if it then differs by so many standard errors.
const WORTH_MORE: f64 = 1.0;
const MOST_NUMBERS: usize = 5000;

/// A metric with one number changed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tried {
    /// The number, as the pack would hold it.
    pub value: String,
    /// What the games gave.
    pub result: Reading,
    /// How far that is from what the same games give without the change. There is none if only one of the two has a figure.
    pub effect: Option<f64>,
    /// The largest that luck would explain, unless there are too few games to tell.
    pub noise: Option<f64>,
    /// Whether the effect is larger.
    pub significant: bool,
    #[serde(skip)]
    is_unchanged: bool,
    #[serde(skip)]
    is_worth_more: bool,
}

/// What one number does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// Its dotted key.
    pub key: String,
    /// What it holds.
    pub now: String,
    /// With less of it, if the pack loads so.
    pub down: Option<Tried>,
    /// With more.
    pub up: Option<Tried>,
    /// The larger of the two effects.
    pub effect: f64,
    /// Whether either is more than noise.
    pub significant: bool,
    /// Whether neither changed the metric at all.
    pub is_idle: bool,
}

/// Numbers by their effect.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// What was measured.
    pub metric: Metric,
    /// With nothing changed.
    pub usual: Reading,
    /// How far each number was moved either way, though by 1 at least.
    pub by_percent: u32,
    /// Those that matter first, and the largest effect first.
    pub numbers: Vec<Influence>,
    /// How many more were not tried, since it was stopped.
    pub untried: usize,
}

/// `*` stands for anything, and a key's start for all that is under it.
fn matches(pattern: &str, key: &str) -> bool {
    match pattern.split_once('*') {
        None => {
            key.strip_prefix(pattern).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        }
        Some((start, pattern)) => key.strip_prefix(start).is_some_and(|rest| {
            let pattern = pattern.trim_start_matches('*');
            pattern.is_empty() || rest.char_indices().any(|(at, _)| matches(pattern, &rest[at..]))
        }),
    }
}

/// Those that are written, or with patterns, those that match one.
fn numbers_of(subject: &Subject, patterns: &[String]) -> Result<Vec<Number>, SimError> {
    let all = subject.written.numbers();
    if let Some(pattern) =
        patterns.iter().find(|pattern| !all.iter().any(|it| matches(pattern, &it.key)))
    {
        let words = || all.iter().flat_map(|it| it.key.split('.'));
        let mended = pattern.split('.').map(|word| {
            let is_known = word.contains('*') || words().any(|it| it == word);
            if is_known { word } else { nearest(word, words()).unwrap_or(word) }
        });
        let mended = Some(Vec::from_iter(mended).join("."))
            .filter(|it| all.iter().any(|number| matches(it, &number.key)));
        let help = mended.map_or(
            "write a key, its start, or a pattern such as 'monsters.*.hp'".to_owned(),
            |it| format!("did you mean `{it}`?"),
        );
        return Err(SimError::input(
            &format!("no number of the pack matches `{pattern}`"),
            Some(&help),
        ));
    }
    let is_wanted = |it: &Number| match patterns {
        [] => !it.is_inherited,
        _ => patterns.iter().any(|pattern| matches(pattern, &it.key)),
    };
    let numbers = Vec::from_iter(all.into_iter().filter(is_wanted));
    if numbers.len() > MOST_NUMBERS {
        let problem = format!(
            "there are {} numbers, and at most {MOST_NUMBERS} are ranked at once",
            numbers.len()
        );
        return Err(SimError::input(&problem, Some("choose some with --keys")));
    }
    Ok(numbers)
}

impl Tried {
    fn new(value: String, result: Reading, usual: &Reading) -> Self {
        let effect = result.value.zip(usual.value).map(|(new, old)| new - old);
        let passes = |z| {
            effect
                .map_or(result.value != usual.value, |it| it.abs() > result.noise_against(usual, z))
        };
        let noise = Some(result.noise_against(usual, Z_SURE)).filter(|it| it.is_finite());
        Self {
            effect: effect.map(|it| rounded(it, 2)),
            noise: noise.map(|it| rounded(it, 2)),
            significant: passes(Z_SURE),
            is_unchanged: result.is_same_as(usual),
            is_worth_more: passes(WORTH_MORE),
            value,
            result,
        }
    }
}

impl Influence {
    fn new(knob: &Knob, [down, up]: [Option<Tried>; 2]) -> Self {
        let both = || down.iter().chain(&up);
        let size = |it: &Tried| it.effect.or(it.result.value).unwrap_or(0.0).abs();
        Self {
            key: knob.key.clone(),
            now: knob.label(knob.now().unwrap_or(0)),
            effect: both().map(size).fold(0.0, f64::max),
            significant: both().any(|it| it.significant),
            is_idle: both().all(|it| it.is_unchanged),
            down,
            up,
        }
    }
}

/// Moves each number down and up, one at a time, on the same seeds.
pub fn rank(
    lab: &Lab<'_>,
    subject: &Subject,
    (patterns, by_percent): (&[String], u32),
    metric: Metric,
    plan: Plan,
) -> Result<Ranking, SimError> {
    let knobs = Vec::from_iter(numbers_of(subject, patterns)?.into_iter().map(Knob::of));
    let (metrics, all) = ([metric.clone()], plan.runs.get());
    let first =
        Some((all / FIRST_SHARE).max(LEAST_GAMES)).filter(|it| 2 * it <= all).unwrap_or(all);
    let sample = |settings| Sample::new(subject, settings, &metrics, plan);
    // About a quarter get all the games.
    let expected = |knobs: usize| 2 * knobs as u64 * u64::from(first + (all - first) / 4);
    lab.progress.expect("ranking", u64::from(all) + expected(knobs.len()));
    let usual = [
        sample(Vec::new()).read(lab, first)?.remove(0),
        sample(Vec::new()).read(lab, all)?.remove(0),
    ];
    let try_value = |knob: &Knob, value: i64| {
        let (mut sample, mut tried) = (sample(vec![knob.setting(value)]), None::<Tried>);
        for usual in &usual {
            if tried.as_ref().is_none_or(|it| it.is_worth_more) {
                sample.play(lab, |_| usual.games as u32)?;
                tried =
                    sample.reading(0).map(|it| Tried::new(knob.label(value), it.clone(), usual));
            }
        }
        Ok(tried)
    };
    let influence = |knob: &Knob| {
        let now = knob.now().unwrap_or(0);
        let step = (knob.at_percent(by_percent.into())).abs().max(1);
        let [down, up] = [now - step, now + step].map(|value| if_it_loads(try_value(knob, value)));
        Ok::<_, SimError>(Influence::new(knob, [down?.flatten(), up?.flatten()]))
    };
    let mut numbers = Vec::new();
    let ranked = knobs.iter().try_for_each(|knob| {
        lab.progress.expect(&knob.key, expected(knobs.len() - numbers.len()));
        influence(knob).map(|it| numbers.push(it))
    });
    SimError::was_stopped(ranked)?;
    let untried = knobs.len() - numbers.len();
    numbers.sort_by(|one, other| {
        let sort = |it: &Influence| (!it.significant, it.is_idle);
        sort(one).cmp(&sort(other)).then(other.effect.total_cmp(&one.effect))
    });
    let [_, usual] = usual;
    Ok(Ranking { metric, usual, by_percent, numbers, untried })
}
