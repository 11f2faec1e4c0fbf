//! The answers of `rank`, `why` and `balance`.

use std::fmt::{self, Display, Formatter};

use super::{STUCK_NOTE, figure, fine, heading, listed, table};
use crate::balance::{Balance, Standing};
use crate::rank::{Influence, Ranking, Tried};
use crate::why::{Explanation, Rival};

/// So many numbers that are only noise are listed.
const MOST_NOISE: usize = 10;

impl Display for Ranking {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { metric, usual, by_percent, .. } = self;
        writeln!(
            f,
            "{metric} is {} in {} games by the {} bot. Each number was moved {by_percent}% down and up.\n",
            usual.shown(),
            figure(usual.games as f64),
            metric.bot
        )?;
        let side = |it: &Option<Tried>| {
            let Some(it) = it else { return [String::new(), String::new()] };
            let mark = if it.result.is_decided_by_stuck_games { "?" } else { "" };
            let effect = it.effect.map_or(it.result.shown(), |it| {
                format!("{}{}{mark}", if it > 0.0 { "+" } else { "" }, fine(it))
            });
            [it.value.clone(), effect]
        };
        let row = |it: &Influence| {
            let verdict = if it.significant { "" } else { "only noise" };
            [it.key.clone(), it.now.clone()]
                .into_iter()
                .chain(side(&it.down))
                .chain(side(&it.up))
                .chain([verdict.to_owned()])
                .collect()
        };
        let (idle, moving): (Vec<_>, Vec<_>) = self.numbers.iter().partition(|it| it.is_idle);
        let shown = &moving
            [..moving.len().min(moving.iter().filter(|it| it.significant).count() + MOST_NOISE)];
        if !shown.is_empty() {
            table(
                f,
                &Vec::from_iter(
                    [heading(["number", "now", "down", "effect", "up", "effect"])]
                        .into_iter()
                        .chain(shown.iter().copied().map(row)),
                ),
                5,
            )?;
        }
        if moving.len() > shown.len() {
            writeln!(f, "{} more are only noise. --json lists them.", moving.len() - shown.len())?;
        }
        let fewest = shown
            .iter()
            .flat_map(|it| it.down.iter().chain(&it.up))
            .map(|it| it.result.games)
            .min();
        if let Some(games) = fewest.filter(|&it| it < usual.games) {
            writeln!(
                f,
                "A change that showed nothing in the first {games} games got no more, and its effect is of those."
            )?;
        }
        if !moving.is_empty() && moving.iter().all(|it| !it.significant) {
            writeln!(
                f,
                "Nothing stands out from the noise. Try more --runs, a larger --by, or a --metric that varies more."
            )?;
        }
        if !idle.is_empty() {
            writeln!(
                f,
                "no effect at all ({}): {}",
                idle.len(),
                listed(&Vec::from_iter(idle.iter().map(|it| it.key.clone())))
            )?;
        }
        if shown
            .iter()
            .flat_map(|it| it.down.iter().chain(&it.up))
            .any(|it| it.result.is_decided_by_stuck_games)
        {
            writeln!(f, "{STUCK_NOTE}")?;
        }
        if self.untried > 0 {
            writeln!(f, "It was stopped with {} more to try.", self.untried)
        } else {
            Ok(())
        }
    }
}

fn against(rival: &Rival) -> String {
    let differences = rival.differences.iter().map(|(key, theirs, own)| {
        format!(
            "{key} is {} there and {} here",
            theirs.as_deref().unwrap_or("none"),
            own.as_deref().unwrap_or("none")
        )
    });
    let differences = Some(Vec::from_iter(differences).join("; ")).filter(|it| !it.is_empty());
    format!(
        "  {}, in {}% of the games: {}",
        rival.id,
        fine(rival.percent),
        differences.as_deref().unwrap_or("the same numbers")
    )
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verb = if self.key.is_some() { "use it" } else { "be won" };
        writeln!(f, "{}\n", self.games)?;
        match &self.key {
            Some(key) => writeln!(f, "{key} is used in {}% of them.", fine(self.percent))?,
            None => writeln!(f, "{}% of them are won.", fine(self.percent))?,
        }
        self.downfall.iter().try_for_each(|it| write!(f, "\n{it}"))?;
        if !self.obstacles.is_empty() {
            writeln!(f, "\nno game had it\n  {}", self.obstacles.join("\n  "))?;
        }
        if !self.rivals.is_empty() && self.percent < self.wanted_percent {
            writeln!(
                f,
                "\nused instead\n{}",
                Vec::from_iter(self.rivals.iter().map(against)).join("\n")
            )?;
        }
        let (enough, futile): (Vec<_>, Vec<_>) =
            self.thresholds.iter().partition(|it| it.value.is_some());
        if !enough.is_empty() {
            writeln!(
                f,
                "\n{}% of the games or more would {verb} with any one of",
                fine(self.wanted_percent)
            )?;
            let row = |it: &&crate::Threshold| {
                vec![
                    format!("  {}", it.key),
                    it.now.clone(),
                    "→".to_owned(),
                    it.value.clone().unwrap_or_default(),
                    format!("{}%", fine(it.percent.unwrap_or(0.0))),
                ]
            };
            table(f, &Vec::from_iter(enough.iter().map(row)), 4)?;
        }
        if !futile.is_empty() {
            writeln!(f, "\nnot enough alone")?;
            futile.iter().try_for_each(|it| {
                writeln!(f, "  {}, from {} to {}", it.key, it.tried[0], it.tried[1])
            })?;
        }
        if self.untried > 0 {
            writeln!(f, "\nIt was stopped with {} more numbers to try.", self.untried)?;
        } else if enough.is_empty() && !futile.is_empty() {
            writeln!(f, "\n`tomlquest tune` can move several of these at once.")?;
        }
        Ok(())
    }
}

impl Display for Balance {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.findings.iter().map(|it| {
            let verdict = match it.standing {
                Standing::Met => "met",
                Standing::WithinNoise => "outside, within noise",
                Standing::Missed => "MISSED",
            };
            vec![
                it.id.clone(),
                it.target.wanted(),
                it.result.shown(),
                it.result.shown_interval(),
                figure(it.result.games as f64),
                verdict.to_owned(),
            ]
        });
        table(
            f,
            &Vec::from_iter(
                [heading(["target", "wanted", "is", "95% sure of", "games"])]
                    .into_iter()
                    .chain(rows),
            ),
            4,
        )?;
        if self.findings.iter().any(|it| it.result.is_decided_by_stuck_games) {
            writeln!(f, "{STUCK_NOTE}")?;
        }
        if self.unchecked > 0 {
            writeln!(f, "It was stopped with {} more to check.", self.unchecked)
        } else {
            Ok(())
        }
    }
}
