//! How far one number must move, alone, for enough games to do something.

use serde::Serialize;
use tomlquest_engine::pack::Number;

use crate::knob::Knob;
use crate::metric::Metric;
use crate::sim::{Lab, Plan, SimError};
use crate::spread::rounded;
use crate::subject::{Sample, Subject, if_it_loads};

/// The percentages of a number that are tried, each way, the nearest first.
const RUNGS: [[i64; 2]; 5] = [[75, 133], [50, 200], [20, 400], [5, 1000], [0, 3000]];
/// Each value gets so many games, after a first few that must not all fail.
const GAMES: u32 = 40;
const FIRST_GAMES: u32 = 8;

/// What one number can do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Threshold {
    /// Its dotted key.
    pub key: String,
    /// What it holds.
    pub now: String,
    /// The nearest value that is enough, if any that was tried is.
    pub value: Option<String>,
    /// The share of the games with that value.
    pub percent: Option<f64>,
    /// The least and the most that were tried.
    pub tried: [String; 2],
    #[serde(skip)]
    change: f64,
}

/// The smallest change first.
pub(super) fn of(
    lab: &Lab<'_>,
    subject: &Subject,
    numbers: Vec<Number>,
    (metric, wanted): (Metric, f64),
    plan: Plan,
) -> Result<Vec<Threshold>, SimError> {
    let (metrics, games) = ([metric], GAMES.min(plan.runs.get()));
    let fresh = Plan { first_seed: plan.seed(plan.runs.get()), ..plan };
    let share_with = |knob: &Knob, value: i64, plan| {
        let mut sample = Sample::new(subject, vec![knob.setting(value)], &metrics, plan);
        for games in [FIRST_GAMES.min(games), games] {
            if sample.reading(0).is_none_or(|it| it.value > Some(0.0) || wanted < 25.0) {
                sample.play(lab, |_| games)?;
            }
        }
        Ok::<_, SimError>(sample.reading(0).and_then(|it| it.value).unwrap_or(0.0))
    };
    let (mut all, count) = (Vec::new(), numbers.len());
    let searched = numbers.into_iter().map(Knob::of).try_for_each(|knob| {
        lab.progress.expect(&knob.key, ((count - all.len()) * 6) as u64 * u64::from(games));
        // Of so many tries, one is lucky. Each value that seems enough gets as many games again, on other seeds.
        let sure_share = |value| match share_with(&knob, value, plan)? {
            share if share < wanted => Ok(share),
            share => Ok(share.midpoint(share_with(&knob, value, fresh)?)),
        };
        search(&knob, wanted, |value| if_it_loads(sure_share(value))).map(|it| all.push(it))
    });
    SimError::was_stopped(searched)?;
    all.sort_by(|one, other| one.change.total_cmp(&other.change));
    Ok(all)
}

fn search(
    knob: &Knob,
    wanted: f64,
    share_with: impl Fn(i64) -> Result<Option<f64>, SimError>,
) -> Result<Threshold, SimError> {
    let now = knob.now().unwrap_or(0);
    let (mut tried, mut found) = ([now; 2], None);
    'rungs: for (rung, percents) in RUNGS.iter().enumerate() {
        for (side, way) in [-1, 1].into_iter().enumerate() {
            let step = (knob.at_percent(percents[side]) - now).abs().max(rung as i64 + 1);
            // Many keys may not be 0, and a count of 0 takes its entry out.
            let value = if now > 0 {
                (now + way * step).max(i64::from(now > 1 || side == 1))
            } else {
                now + way * step
            };
            let Some(share) =
                (value != tried[side]).then(|| share_with(value)).transpose()?.flatten()
            else {
                continue;
            };
            let mut too_near = std::mem::replace(&mut tried[side], value);
            if share < wanted {
                continue;
            }
            let mut enough = (value, share);
            while (enough.0 - too_near).abs() > (enough.0.abs() / 40).max(1) {
                let middle = enough.0.midpoint(too_near);
                match share_with(middle)?.filter(|&it| it >= wanted) {
                    Some(share) => enough = (middle, share),
                    None => too_near = middle,
                }
            }
            found = Some(enough);
            break 'rungs;
        }
    }
    Ok(Threshold {
        key: knob.key.clone(),
        now: knob.label(now),
        value: found.map(|it| knob.label(it.0)),
        percent: found.map(|it| rounded(it.1, 1)),
        tried: tried.map(|it| knob.label(it)),
        change: found.map_or(f64::INFINITY, |it| {
            ((it.0.abs() as f64).ln_1p() - (now.abs() as f64).ln_1p()).abs()
        }),
    })
}
