//! Two runs on the same seeds, and which of their results differ by more than noise.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::game::{Ending, Played};
use crate::sim::Run;
use crate::spread::{Moments, Z_95, t_for};
use crate::summary::{Milestone, Summary, describe};

/// The two headline results are held to 95%. There are dozens of others, so that at that bar one or
/// two would pass by luck: theirs is 99.9%.
const Z_DETAIL: f64 = 3.29;
/// With fewer games than this, the normal curve is no guide.
const LEAST_GAMES: u64 = 10;

/// One result, on either side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shift {
    /// What it is. A name that ends in `_percent` is a share of the games, and any other a mean.
    pub result: String,
    /// In the first run.
    pub a: f64,
    /// In the second.
    pub b: f64,
    /// The largest difference that luck would explain, unless there are too few games to tell.
    pub noise: Option<f64>,
    /// Whether the difference is larger than that.
    pub significant: bool,
}

/// How two runs differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The first run.
    pub a: Summary,
    /// The second.
    pub b: Summary,
    /// The win rate and the length of a game first, and then every other result.
    pub results: Vec<Shift>,
    /// If so, the win rate is left out of those, and the share that was stuck comes first.
    pub is_decided_by_stuck_games: bool,
}

impl Shift {
    pub(crate) fn verdict(&self) -> &'static str {
        match (self.significant, self.noise) {
            (true, _) if self.b > self.a => "up",
            (true, _) => "down",
            (false, Some(_)) => "within noise",
            (false, None) => "no telling",
        }
    }
}

impl Comparison {
    /// The two headline results, and each other that is significant.
    pub fn worth_telling(&self) -> impl Iterator<Item = &Shift> {
        self.results
            .iter()
            .enumerate()
            .filter(|(index, shift)| *index < 2 || shift.significant)
            .map(|(_, shift)| shift)
    }
}

/// `a` and `b` are to be of the same plan.
pub fn compare(a: &Run, b: &Run) -> Comparison {
    let summaries = [a, b].map(Summary::of);
    let paired = |result: String, z: f64, value: &dyn Fn(&Run, &Played) -> i64| {
        let [first, second]: [Moments; 2] =
            [a, b].map(|run| run.games.iter().map(|game| value(run, game)).collect());
        let gaps: Moments = a
            .games
            .iter()
            .zip(&b.games)
            .map(|(one, other)| value(b, other) - value(a, one))
            .collect();
        // The same seed often gives the same game, so the noise is that of the gaps. One game
        // more or less is never a finding.
        let least = if result.ends_with("_percent") { 100.0 / gaps.count as f64 } else { 0.0 };
        shift(result, [first, second], t_for(z, gaps.count) * gaps.doubt().sqrt() + least)
    };
    let mut results = vec![
        paired("win_percent".to_owned(), Z_95, &|_, game| {
            100 * i64::from(game.ending == Ending::Won)
        }),
        paired("turns".to_owned(), Z_95, &|_, game| game.turns.into()),
        paired("stuck_percent".to_owned(), Z_DETAIL, &|_, game| {
            100 * i64::from(matches!(game.ending, Ending::Stuck(_)))
        }),
    ];
    results.push(paired("deaths_per_game".to_owned(), Z_DETAIL, &|_, game| game.deaths.into()));
    for killer in
        summaries.iter().flat_map(|summary| summary.deaths.keys()).collect::<IndexSet<_>>()
    {
        let is_by = |run: &Run, game: &Played| {
            matches!(game.ending, Ending::Lost(_)) && describe(&run.pack, game.ending) == *killer
        };
        results.push(paired(format!("deaths.{killer}_percent"), Z_DETAIL, &|run, game| {
            100 * i64::from(is_by(run, game))
        }));
    }
    for (index, (name, _)) in summaries[0].turns_spent.named().into_iter().enumerate() {
        results.push(paired(format!("turns_spent.{name}"), Z_DETAIL, &|_, game| {
            game.spent.named()[index].1.into()
        }));
    }
    results.push(paired("fight_rounds".to_owned(), Z_DETAIL, &|_, game| game.rounds.into()));
    let [first, second] = summaries;
    results.extend(milestones("levels", &first.levels, &second.levels).chain(milestones(
        "zones",
        &first.zones,
        &second.zones,
    )));
    for recipe in first.recipes.keys().chain(second.recipes.keys()).collect::<IndexSet<_>>() {
        let made = [&first, &second].map(|summary| {
            let games = summary.recipes.get(recipe).copied().unwrap_or(0);
            (0..summary.runs).map(|game| 100 * i64::from(game < games)).collect()
        });
        results.push(unpaired(format!("recipes.{recipe}_percent"), made));
    }
    let is_decided_by_stuck_games =
        [&first, &second].iter().any(|it| it.win_rate.is_decided_by(it.stuck, it.runs));
    if is_decided_by_stuck_games {
        results.swap(0, 2);
        results.remove(2);
    }
    Comparison { a: first, b: second, results, is_decided_by_stuck_games }
}

fn milestones<'a>(
    table: &'a str,
    a: &'a IndexMap<String, Milestone>,
    b: &'a IndexMap<String, Milestone>,
) -> impl Iterator<Item = Shift> + 'a {
    let both = a.iter().filter_map(|(id, first)| Some((id, [first.moments, b.get(id)?.moments])));
    both.filter(|(_, both)| both.iter().all(|side| side.count > 0))
        .map(move |(id, both)| unpaired(format!("{table}.{id}.turns"), both))
}

/// For what has no row a game. It overstates the noise, if anything.
fn unpaired(result: String, sides: [Moments; 2]) -> Shift {
    shift(
        result,
        sides,
        t_for(Z_DETAIL, sides[0].count.min(sides[1].count))
            * (sides[0].doubt() + sides[1].doubt()).sqrt(),
    )
}

fn shift(result: String, [a, b]: [Moments; 2], noise: f64) -> Shift {
    let noise = Some(noise).filter(|_| a.count.min(b.count) >= LEAST_GAMES);
    let tenths = |number: f64| (number * 10.0).round() / 10.0;
    let significant = noise.is_some_and(|noise| (b.mean() - a.mean()).abs() > noise.max(0.05));
    Shift {
        result,
        a: tenths(a.mean()),
        b: tenths(b.mean()),
        noise: noise.map(tenths),
        significant,
    }
}
