//! A run, and two that are compared.

use std::fmt::{self, Display, Formatter};

use tomlquest_engine::pack::USUAL_DIFFICULTY;

use super::{figure, table};
use crate::compare::{Comparison, Shift};
use crate::summary::{Cause, Summary};

const MOST_CAUSES: usize = 8;

pub(crate) fn shift_label(shift: &Shift) -> String {
    let (name, unit) = shift
        .result
        .strip_suffix("_percent")
        .map_or((&*shift.result, ""), |name| (name, ", % of games"));
    let words = match name.split_once('.') {
        Some(("deaths", "")) => "lost to other harm".to_owned(),
        Some(("deaths", id)) => format!("lost to {id}"),
        Some(("turns_spent", activity)) => format!("turns spent {activity}"),
        Some(("levels", level)) => format!("turns to level {}", level.trim_end_matches(".turns")),
        Some(("zones", zone)) => format!("turns to {}", zone.trim_end_matches(".turns")),
        Some(("recipes", id)) => format!("made {id}"),
        _ if name == "win" => "won".to_owned(),
        _ if name == "turns" => "turns, on average".to_owned(),
        _ => name.replace('_', " "),
    };
    words + unit
}

impl Summary {
    /// What was played, by whom, in a line.
    pub fn title(&self) -> String {
        let Self { pack, difficulty, runs, bot, first_seed, .. } = self;
        let difficulty =
            if difficulty == USUAL_DIFFICULTY { String::new() } else { format!(", {difficulty}") };
        let games = if *runs == 1 { "game" } else { "games" };
        format!(
            "{pack}{difficulty}: {} {games} by the {bot} bot, from seed {first_seed}",
            figure(*runs as f64)
        )
    }

    /// How far the win rate can be trusted.
    pub(crate) fn confidence(&self) -> String {
        match self.is_decided_by_stuck_games() {
            true => "at least: the stuck games could have gone either way".to_owned(),
            false => format!("95% sure of {:.1} to {:.1}%", self.win_rate.low, self.win_rate.high),
        }
    }

    fn share(&self, games: usize) -> String {
        format!("{:.1}%", 100.0 * games as f64 / self.runs as f64)
    }

    fn endings(&self) -> Vec<Vec<String>> {
        let row = |label: String, games: usize, note: String| {
            vec![label, figure(games as f64), self.share(games), note]
        };
        let causes = |causes: &indexmap::IndexMap<String, Cause>,
                      label: &dyn Fn(&str) -> String| {
            let mut rows: Vec<_> = causes
                .iter()
                .take(MOST_CAUSES)
                .map(|(id, cause)| {
                    row(label(id), cause.games, format!("as on seed {}", cause.seed))
                })
                .collect();
            let rest: usize = causes.values().skip(MOST_CAUSES).map(|cause| cause.games).sum();
            rows.extend((rest > 0).then(|| row("  otherwise".to_owned(), rest, String::new())));
            rows
        };
        let note =
            |games: usize, text: &str| if games > 0 { text.to_owned() } else { String::new() };
        let killer = |id: &str| {
            if id.is_empty() { "  to other harm".to_owned() } else { format!("  to {id}") }
        };
        [
            vec![
                row("won".to_owned(), self.wins, self.confidence()),
                row("lost".to_owned(), self.losses, note(self.losses, "the game beat the bot")),
            ],
            if self.sides.is_empty() { causes(&self.deaths, &killer) } else { Vec::new() },
            vec![row(
                "stuck".to_owned(),
                self.stuck,
                note(self.stuck, "the bot found nothing to try"),
            )],
            causes(&self.stuck_on, &|want| format!("  trying to {want}")),
            self.sides
                .iter()
                .map(|(team, &games)| row(format!("won by {team}"), games, String::new()))
                .collect(),
        ]
        .concat()
    }

    fn milestones(&self) -> Vec<Vec<String>> {
        let levels = self.levels.iter().map(|(level, reached)| {
            (format!("level {level}"), reached.turns, reached.games as usize)
        });
        let zones = self
            .zones
            .iter()
            .map(|(zone, reached)| (zone.clone(), reached.turns, reached.games as usize));
        let ends = [
            ("a win".to_owned(), self.turns_to_win, self.wins),
            ("the end".to_owned(), Some(self.turns), self.runs),
        ];
        // What no game came to is told in a line.
        let rows =
            levels.chain(zones).filter(|it| it.2 > 0).chain(ends).map(|(label, turns, games)| {
                let turns = turns
                    .into_iter()
                    .flat_map(|turns| [turns.p10, turns.p50, turns.p90])
                    .map(|turns| figure(turns as f64));
                [format!("  {label}"), self.share(games)].into_iter().chain(turns).collect()
            });
        [["turns to", "games", "p10", "median", "p90"].map(str::to_owned).to_vec()]
            .into_iter()
            .chain(rows)
            .collect()
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.title())?;
        table(f, &self.endings(), 2)?;
        for Cause { seed, standstill, .. } in self.stuck_on.values().take(MOST_CAUSES) {
            standstill.iter().try_for_each(|it| writeln!(f, "\nOn seed {seed}, {it}."))?;
        }
        self.downfall.iter().try_for_each(|it| write!(f, "\n{it}"))?;
        writeln!(f)?;
        table(f, &self.milestones(), 4)?;
        let spent = self.turns_spent.named();
        let total: f64 = spent.iter().map(|(_, turns)| turns).sum();
        let shares = spent
            .iter()
            .filter(|(_, turns)| *turns > total / 200.0)
            .map(|(activity, turns)| format!("{:.0}% {activity}", 100.0 * turns / total));
        if total > 0.0 {
            writeln!(f, "\nturns spent: {}", shares.collect::<Vec<_>>().join(", "))?;
            writeln!(f, "rounds of fighting in a game: {}", figure(self.fight_rounds))?;
        }
        let revivals = self.revivals.iter().take(MOST_CAUSES).map(|(id, count)| {
            format!("{count} to {}", if id.is_empty() { "other things" } else { id })
        });
        if !self.revivals.is_empty() {
            writeln!(
                f,
                "deaths in a game: {}; in all, {}",
                self.deaths_per_game,
                revivals.collect::<Vec<_>>().join(", ")
            )?;
        }
        for (id, values) in self.counters.iter().filter(|(_, values)| values.p90 > 0) {
            writeln!(
                f,
                "{id} at the end: {} (80% of games: {} to {})",
                values.p50, values.p10, values.p90
            )?;
        }
        let lists =
            [("never worth making", &self.never_made), ("never within reach", &self.out_of_reach)];
        lists
            .iter()
            .filter(|(_, items)| !items.is_empty())
            .try_for_each(|(label, items)| writeln!(f, "{label}: {}", super::listed(items)))?;
        self.findings().iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.worth_telling().map(|shift| {
            let noise = shift.noise.map(|noise| format!("±{}", figure(noise))).unwrap_or_default();
            vec![
                format!("  {}", shift_label(shift)),
                figure(shift.a),
                figure(shift.b),
                noise,
                shift.verdict().to_owned(),
            ]
        });
        let rows: Vec<_> = [["results", "A", "B", "noise"].map(str::to_owned).to_vec()]
            .into_iter()
            .chain(rows)
            .collect();
        table(f, &rows, 3)?;
        if self.is_decided_by_stuck_games {
            writeln!(
                f,
                "The win rates are not compared, since stuck games decide them. `tomlquest sim` says where the bot was stuck."
            )?;
        }
        match self.results[0].noise {
            None => writeln!(f, "It takes 10 games or more to tell a change from noise."),
            Some(_) => writeln!(
                f,
                "The other {} results are within noise.",
                self.results.len() + 1 - rows.len()
            ),
        }
    }
}
