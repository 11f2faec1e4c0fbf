//! A sweep: a curve for one key, and a heat map for two.

use std::fmt::{self, Display, Formatter};

use super::{SHADES, STUCK_NOTE, figure, table};
use crate::metric::Reading;
use crate::sweep::{Cliff, Point, Sweep};

const CURVE_WIDTH: usize = 30;

/// A mark on a line for the value, with its interval round it.
fn plot(reading: &Reading, [least, most]: [f64; 2]) -> String {
    let column = |value: f64| {
        (((value - least) / (most - least).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
            * (CURVE_WIDTH - 1) as f64)
            .round() as usize
    };
    let Some(value) = reading.value.map(column) else { return String::new() };
    let [low, high] = reading.interval().map_or([value; 2], |it| it.map(column));
    let mark = |it| {
        if it == value {
            '●'
        } else if (low..=high).contains(&it) {
            '─'
        } else {
            ' '
        }
    };
    format!("│{}│", String::from_iter((0..CURVE_WIDTH).map(mark)))
}

impl Sweep {
    /// What was played, in a line.
    pub(crate) fn title(&self) -> String {
        let (runs, keys) = (
            figure(self.plan.runs.get().into()),
            Vec::from_iter(self.knobs.iter().map(|it| &*it.key)),
        );
        format!(
            "{}: {runs} games for each value by the {} bot, from seed {}",
            keys.join(" and "),
            self.plan.bot,
            self.plan.first_seed
        )
    }

    /// The ends of a metric's axis.
    pub(crate) fn scale(&self, metric: usize) -> [f64; 2] {
        self.metrics[metric]
            .full()
            .map(|full| [0.0, full])
            .or_else(|| self.span(metric))
            .unwrap_or([0.0, 1.0])
    }

    /// A cliff, in words.
    pub fn describe(&self, cliff: Cliff) -> String {
        let [from, to] = cliff.points.map(|it| &self.points[it]);
        let moved = (0..self.knobs.len()).find(|&it| from.values[it] != to.values[it]).unwrap_or(0);
        let (knob, shown) = (&self.knobs[moved], |it: &Point| {
            it.reading(cliff.metric).map(Reading::shown).unwrap_or_default()
        });
        let others = self.knobs.iter().zip(&from.values).enumerate().filter(|it| it.0 != moved);
        let others =
            String::from_iter(others.map(|(_, (knob, &value))| {
                format!(", with {} at {}", knob.key, knob.label(value))
            }));
        let [before, after] = [from, to].map(|it| knob.label(it.values[moved]));
        format!(
            "{} goes from {} to {} between {} = {before} and {after}{others}",
            self.metrics[cliff.metric],
            shown(from),
            shown(to),
            knob.key
        )
    }

    fn curve(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let knob = &self.knobs[0];
        let names = self.metrics.iter().flat_map(|it| [it.to_string(), "95% sure of".to_owned()]);
        let row = |point: &Point| {
            let is_now = knob.now() == Some(point.values[0]);
            let label =
                format!("{} {}", if is_now { '*' } else { ' ' }, knob.label(point.values[0]));
            let Some(results) = &point.results else {
                return vec![label, "does not load".to_owned()];
            };
            let figures = results.iter().flat_map(|it| [it.shown(), it.shown_interval()]);
            [label].into_iter().chain(figures).chain([plot(&results[0], self.scale(0))]).collect()
        };
        let rows = [[String::new()].into_iter().chain(names).collect()]
            .into_iter()
            .chain(self.points.iter().map(row));
        table(f, &Vec::from_iter(rows), 2 * self.metrics.len())?;
        knob.now().map_or(Ok(()), |now| writeln!(f, "It is {} in the pack.", knob.label(now)))
    }

    fn heat_map(&self, f: &mut Formatter<'_>, metric: usize) -> fmt::Result {
        let ([least, most], [rows, columns]) =
            (self.scale(metric), [0, 1].map(|it| self.values(it)));
        let cell = |values: [i64; 2]| match self.at(&values).and_then(|it| it.reading(metric)) {
            Some(reading @ &Reading { value: Some(value), .. }) => {
                let share = (value - least) / (most - least).max(f64::MIN_POSITIVE);
                let shade = SHADES[((share * SHADES.len() as f64) as usize).min(SHADES.len() - 1)];
                format!("{} {shade}{shade}", reading.shown())
            }
            _ => "-   ".to_owned(),
        };
        let heading = [String::new()]
            .into_iter()
            .chain(columns.iter().map(|&it| self.knobs[1].label(it) + "   "));
        let row = |&row: &i64| {
            [self.knobs[0].label(row)]
                .into_iter()
                .chain(columns.iter().map(|&it| cell([row, it])))
                .collect()
        };
        writeln!(
            f,
            "{}, with {} down and {} across",
            self.metrics[metric], self.knobs[0].key, self.knobs[1].key
        )?;
        table(
            f,
            &Vec::from_iter([heading.collect()].into_iter().chain(rows.iter().map(row))),
            columns.len(),
        )?;
        let reaches = self
            .points
            .iter()
            .filter_map(|it| it.reading(metric)?.interval())
            .map(|[low, high]| (high - low) / 2.0);
        reaches.reduce(f64::max).map_or(Ok(()), |it| {
            writeln!(f, "Each figure is 95% sure to within {} either way.", super::fine(it))
        })
    }
}

impl Display for Sweep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        match self.knobs.len() {
            1 => writeln!(f).and_then(|()| self.curve(f))?,
            _ => (0..self.metrics.len())
                .try_for_each(|metric| writeln!(f).and_then(|()| self.heat_map(f, metric)))?,
        }
        if self
            .points
            .iter()
            .flat_map(|it| &it.results)
            .flatten()
            .any(|it| it.is_decided_by_stuck_games)
        {
            writeln!(f, "{STUCK_NOTE}")?;
        }
        self.cliffs
            .iter()
            .try_for_each(|&cliff| writeln!(f, "\nA cliff: {}.", self.describe(cliff)))
    }
}
