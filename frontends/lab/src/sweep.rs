//! Results across the range of one key, or over a grid of two.

use serde::Serialize;

use crate::knob::Knob;
use crate::metric::{Metric, Reading};
use crate::sim::{Lab, Plan, SimError};
use crate::spread::Z_SURE;
use crate::subject::{Sample, Subject, bots_of, if_it_loads};

/// A step is steep if it makes this share of all the change along its line,
const STEEP: f64 = 0.4;
/// and so many times what an even slope would.
const TIMES_EVEN: f64 = 2.5;
/// It is halved for as long as one half keeps this share of it.
const KEPT: f64 = 0.75;
const MOST_HALVINGS: usize = 6;

/// The games of one set of values.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// One for each key.
    pub values: Vec<i64>,
    /// One for each metric, unless the pack does not load with these values.
    pub results: Option<Vec<Reading>>,
}

impl Point {
    pub(crate) fn reading(&self, metric: usize) -> Option<&Reading> {
        self.results.as_ref()?.get(metric)
    }

    pub(crate) fn value(&self, metric: usize) -> Option<f64> {
        self.reading(metric)?.value
    }
}

/// Two neighbouring points between which a metric makes much of its change.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cliff {
    /// The metric's place in the list.
    pub metric: usize,
    /// The points' places.
    pub points: [usize; 2],
}

/// What a sweep came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The one key, or the two.
    pub knobs: Vec<Knob>,
    /// What was measured.
    pub metrics: Vec<Metric>,
    /// The games of each point.
    pub plan: Plan,
    /// In order, the last key changing fastest. If it was stopped, some are missing.
    pub points: Vec<Point>,
    /// The steepest step of each metric that has a cliff.
    pub cliffs: Vec<Cliff>,
}

/// Evenly spaced, from the least to the most.
fn values_of(knob: &Knob, steps: usize) -> Vec<i64> {
    let mut values =
        Vec::from_iter((0..steps).map(|nth| knob.at_share(nth as f64 / (steps.max(2) - 1) as f64)));
    values.dedup();
    values
}

/// Plays the same seeds at `steps` values of each key, and with one key, at more round a cliff.
pub fn sweep(
    lab: &Lab<'_>,
    subject: &Subject,
    (knobs, steps): (Vec<Knob>, usize),
    metrics: Vec<Metric>,
    plan: Plan,
) -> Result<Sweep, SimError> {
    let grid = knobs.iter().fold(vec![Vec::new()], |grid: Vec<Vec<i64>>, knob| {
        let values = values_of(knob, steps);
        grid.iter()
            .flat_map(|start| values.iter().map(move |&it| [&start[..], &[it]].concat()))
            .collect()
    });
    let games = bots_of(&metrics) * u64::from(plan.runs.get());
    let point = |values: Vec<i64>| {
        let sample = Sample::new(subject, Knob::settings(&knobs, &values), &metrics, plan);
        Ok::<_, SimError>(Point {
            results: if_it_loads(sample.read(lab, plan.runs.get()))?,
            values,
        })
    };
    let mut sweep = Sweep {
        knobs: knobs.clone(),
        metrics: metrics.clone(),
        plan,
        points: Vec::new(),
        cliffs: Vec::new(),
    };
    lab.progress.expect("sweeping", games * grid.len() as u64);
    let played =
        grid.into_iter().try_for_each(|values| point(values).map(|it| sweep.points.push(it)));
    SimError::was_stopped(played)?;
    sweep.points.first().ok_or(SimError::Stopped)?;
    let mut steepest = Vec::from_iter(
        (0..metrics.len()).filter_map(|metric| Some((metric, sweep.steepest(metric)?))),
    );
    if let ([_], Some((metric, ends))) = (&knobs[..], steepest.first_mut()) {
        lab.progress.expect("narrowing a cliff", games * MOST_HALVINGS as u64 / 2);
        SimError::was_stopped(sweep.narrow(*metric, ends, point))?;
    }
    let place =
        |it: &Point| sweep.points.iter().position(|other| other.values == it.values).unwrap_or(0);
    sweep.cliffs = steepest
        .iter()
        .map(|(metric, ends)| Cliff { metric: *metric, points: ends.each_ref().map(place) })
        .collect();
    Ok(sweep)
}

fn jump(metric: usize, [one, other]: [&Point; 2]) -> Option<f64> {
    Some((one.value(metric)? - other.value(metric)?).abs())
}

impl Sweep {
    /// The values of a key that were played, in order.
    pub(crate) fn values(&self, knob: usize) -> Vec<i64> {
        std::collections::BTreeSet::from_iter(self.points.iter().map(|it| it.values[knob]))
            .into_iter()
            .collect()
    }

    pub(crate) fn at(&self, values: &[i64]) -> Option<&Point> {
        self.points
            .binary_search_by(|it| it.values[..].cmp(values))
            .ok()
            .map(|nth| &self.points[nth])
    }

    /// The least and the most that a metric came to.
    pub(crate) fn span(&self, metric: usize) -> Option<[f64; 2]> {
        let values = || self.points.iter().filter_map(|it| it.value(metric));
        Some([values().reduce(f64::min)?, values().reduce(f64::max)?])
    }

    fn steepest(&self, metric: usize) -> Option<[Point; 2]> {
        let [least, most] = self.span(metric)?;
        // A change of under a tenth is no cliff, however sudden.
        let floor = self.metrics[metric].full().unwrap_or(most) / 10.0;
        let mut steps = Vec::new();
        for knob in 0..self.knobs.len() {
            let values = self.values(knob);
            let bar = ((most - least)
                * STEEP.max(TIMES_EVEN / (values.len().max(2) - 1) as f64).min(0.9))
            .max(floor);
            for (point, pair) in self.points.iter().flat_map(|it| {
                values
                    .windows(2)
                    .filter(move |pair| pair[0] == it.values[knob])
                    .map(move |pair| (it, pair))
            }) {
                let mut next = point.values.clone();
                next[knob] = pair[1];
                let step = self.at(&next).filter(|_| values.len() > 2).and_then(|next| {
                    let size = jump(metric, [point, next])?;
                    let noise = point.reading(metric)?.noise_against(next.reading(metric)?, Z_SURE);
                    (size >= bar && size > noise).then_some((size, [point, next]))
                });
                steps.extend(step);
            }
        }
        steps
            .into_iter()
            .rev()
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, ends)| ends.map(Point::clone))
    }

    fn narrow(
        &mut self,
        metric: usize,
        ends: &mut [Point; 2],
        point: impl Fn(Vec<i64>) -> Result<Point, SimError>,
    ) -> Result<(), SimError> {
        let whole = jump(metric, ends.each_ref()).unwrap_or(0.0);
        for _ in 0..MOST_HALVINGS {
            let [low, high] = ends.each_ref().map(|it| it.values[0]);
            if high - low < 2 {
                break;
            }
            let middle = point(vec![low.midpoint(high)])?;
            self.points.insert(
                self.points.partition_point(|it| it.values < middle.values),
                middle.clone(),
            );
            let far_end =
                (0..2).find(|&end| jump(metric, [&ends[end], &middle]) >= Some(KEPT * whole));
            let Some(far_end) = far_end else { break };
            ends[1 - far_end] = middle;
        }
        Ok(())
    }
}
