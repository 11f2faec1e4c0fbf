//! What a search came to.

use std::fmt::{self, Display, Formatter};

use super::{figure, heading, table};
use crate::tune::{Conflict, Trial, Tuned};

impl Tuned {
    /// Some values, with their keys, but for those that are as in the pack.
    fn changes(&self, trial: &Trial) -> String {
        let changed = self
            .knobs
            .iter()
            .zip(&trial.values)
            .filter(|&(knob, &value)| knob.now() != Some(value));
        let changes = Vec::from_iter(
            changed.map(|(knob, &value)| format!("{} = {}", knob.key, knob.label(value))),
        );
        if changes.is_empty() { "no change".to_owned() } else { changes.join(", ") }
    }

    /// The best results in a line, for a comment.
    pub fn in_brief(&self) -> String {
        let results = self.targets.iter().zip(&self.best.results).map(|(target, it)| {
            format!("{} {} in {} games", target.metric, it.shown(), figure(it.games as f64))
        });
        let seeds = if self.was_stopped {
            "It was stopped, and fresh seeds have not confirmed this".to_owned()
        } else {
            format!("The seeds were from {}", self.best.plan.first_seed)
        };
        format!(
            "From `tomlquest tune`, with the {} bot: {}. {seeds}.",
            self.best.plan.bot,
            Vec::from_iter(results).join("; ")
        )
    }

    fn conflict(&self, conflict: &Conflict) -> String {
        let alone = conflict.targets.iter().zip(&conflict.alone);
        match (&conflict.targets[..], &conflict.alone[..]) {
            (&[only], [nearest]) => {
                let values = match &self.knobs[..] {
                    [knob] => format!(
                        "{} values of `{}` that were tried, from {} to {},",
                        self.trials.len(),
                        knob.key,
                        knob.low,
                        knob.high
                    ),
                    _ => format!("{} sets of values that were tried", self.trials.len()),
                };
                format!(
                    "none of the {values} puts {}: the nearest is {}, with {}",
                    self.targets[only],
                    nearest.results[only].shown(),
                    self.changes(nearest)
                )
            }
            _ => {
                let each = alone.map(|(&nth, it)| {
                    format!("{} is met with {}", self.targets[nth], self.changes(it))
                });
                format!(
                    "the targets conflict: {}, but no values that were tried meet them together",
                    Vec::from_iter(each).join(", and ")
                )
            }
        }
    }

    /// If nothing was found, each reason with what to try.
    pub fn faults(&self) -> Vec<(String, &'static str)> {
        let is_stuck = |it: &Trial| it.results.iter().any(|it| it.is_decided_by_stuck_games);
        let advice = |conflict: &Conflict| {
            let is_at_an_end = |(knob, &value): (&crate::Knob, &i64)| {
                knob.now() != Some(value) && [knob.low, knob.high].contains(&value)
            };
            let is_near = |(target, it): (&crate::Target, &crate::Reading)| {
                let [least, most] = target.accepted();
                target.is_met_by(it)
                    || it.interval().is_some_and(|[low, high]| low <= most && least <= high)
            };
            let [only] = conflict.targets[..] else {
                if self.targets.iter().zip(&self.best.results).all(is_near) {
                    return "the nearest misses by no more than the noise: widen the target that it misses a little, or try more --runs";
                } else if self.knobs.iter().zip(&self.best.values).any(is_at_an_end) {
                    return "the nearest has a key at the end of its range: widen that range, or one of these targets";
                }
                return "widen one of these targets, or vary another key: `tomlquest rank` finds those that move a metric";
            };
            let sides = || {
                self.trials
                    .iter()
                    .filter_map(|it| it.results[only].value)
                    .map(|it| it > self.targets[only].bounds[0])
            };
            match sides().any(|it| it) && sides().any(|it| !it) {
                true => {
                    "the result jumps over it, as `tomlquest sweep` shows: try another key, or another bot"
                }
                false => {
                    "try a wider range, or another key: `tomlquest rank` finds those that move a metric"
                }
            }
        };
        let mut faults =
            Vec::from_iter(self.conflicts.iter().map(|it| (self.conflict(it), advice(it))));
        if is_stuck(&self.best) {
            let problem = format!(
                "stuck games decide the win rate with {}, which came nearest",
                self.changes(&self.best)
            );
            faults.insert(
                0,
                (problem, "`tomlquest sim` with that --set says where the bot is stuck"),
            );
        } else if faults.is_empty() {
            faults.push((
                "the search's seeds met the targets, and fresh ones did not".to_owned(),
                "so few games cannot tell: try more --runs, or wider targets",
            ));
        }
        faults
    }
}

impl Display for Tuned {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let value = |(knob, &value): (&crate::Knob, &i64)| {
            let now = knob.now().map_or("absent".to_owned(), |it| knob.label(it));
            let note = if knob.now() == Some(value) {
                "unchanged"
            } else if value == knob.low || value == knob.high {
                "at the end of its range"
            } else {
                ""
            };
            vec![format!("  {}", knob.key), now, knob.label(value), note.to_owned()]
        };
        let title = if self.found {
            "found"
        } else if self.was_stopped {
            "best so far"
        } else {
            "nearest"
        };
        let rows = [heading(["values", "now", title])]
            .into_iter()
            .chain(self.knobs.iter().zip(&self.best.values).map(value));
        table(f, &Vec::from_iter(rows), 2)?;
        let before = self.trials.iter().find(|it| {
            self.knobs.iter().zip(&it.values).all(|(knob, &value)| knob.now() == Some(value))
        });
        let result = |(nth, (target, it)): (usize, (&crate::Target, &crate::Reading))| {
            let was =
                before.map(|it| it.results[nth].shown()).unwrap_or_else(|| "untried".to_owned());
            let verdict = if target.is_met_by(it) { "met" } else { "missed" };
            vec![
                format!("  {}", target.metric),
                target.wanted(),
                was,
                it.shown(),
                it.shown_interval(),
                figure(it.games as f64),
                verdict.to_owned(),
            ]
        };
        let results = self.targets.iter().zip(&self.best.results).enumerate().map(result);
        writeln!(f)?;
        table(
            f,
            &Vec::from_iter(
                [heading(["results", "wanted", "was about", "is", "95% sure of", "games"])]
                    .into_iter()
                    .chain(results),
            ),
            5,
        )?;
        let seeds = match self.was_stopped {
            true => "It was stopped, so fresh seeds have not confirmed these".to_owned(),
            false => format!(
                "These are from seeds that had no part in the search, from seed {}",
                self.best.plan.first_seed
            ),
        };
        writeln!(f, "\n{seeds}. Sets of values tried: {}.", self.trials.len())
    }
}
