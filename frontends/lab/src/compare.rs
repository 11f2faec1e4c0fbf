//! Two runs on the same seeds, and which of their results differ by more than noise.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::game::{Ending, Played};
use crate::sim::{Lab, Plan, Run, SimError, Start};
use crate::spread::{Moments, Z_95, Z_SURE, rounded, t_for};
use crate::summary::{Milestone, Summary, describe};
use crate::tally::Tallies;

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

/// For each result that every game has, its values on the two sides and the gaps between them.
#[derive(Default)]
struct Pairs(IndexMap<String, [Moments; 3]>);

impl Pairs {
    fn add_pair(&mut self, result: &str, [a, b]: [i64; 2]) {
        if !self.0.contains_key(result) {
            self.0.insert(result.to_owned(), Default::default());
        }
        self.0[result]
            .iter_mut()
            .zip([a, b, b - a])
            .for_each(|(moments, value)| moments.add(value));
    }

    fn add(&mut self, starts: [&Start; 2], games: [&Played; 2]) {
        let percent = |holds: bool| 100 * i64::from(holds);
        self.add_pair("win_percent", games.map(|it| percent(it.ending == Ending::Won)));
        self.add_pair("turns", games.map(|it| it.turns.into()));
        self.add_pair(
            "stuck_percent",
            games.map(|it| percent(matches!(it.ending, Ending::Stuck(_)))),
        );
        self.add_pair("deaths_per_game", games.map(|it| it.deaths.into()));
        for (index, (name, _)) in games[0].spent.named().into_iter().enumerate() {
            self.add_pair(
                &format!("turns_spent.{name}"),
                games.map(|it| it.spent.named()[index].1.into()),
            );
        }
        self.add_pair("fight_rounds", games.map(|it| it.rounds.into()));
        let killers = [0, 1].map(|side| {
            matches!(games[side].ending, Ending::Lost(_))
                .then(|| describe(starts[side].pack(), games[side].ending))
        });
        for killer in killers.iter().flatten().collect::<IndexSet<_>>() {
            self.add_pair(
                &format!("deaths.{killer}_percent"),
                killers.each_ref().map(|it| percent(it.as_ref() == Some(killer))),
            );
        }
    }

    /// The same seed often gives the same game, so the noise is that of the gaps.
    fn shifts(self, games: u64) -> Vec<Shift> {
        let of = |(index, (result, moments)): (usize, (String, [Moments; 3]))| {
            let [a, b, gaps] = moments.map(|it| it.padded(games));
            // One game more or less is never a finding.
            let least = if result.ends_with("_percent") { 100.0 / games as f64 } else { 0.0 };
            let z = if index < 2 { Z_95 } else { Z_SURE };
            shift(result, [a, b], t_for(z, games) * gaps.doubt().sqrt() + least)
        };
        self.0.into_iter().enumerate().map(of).collect()
    }
}

/// How the win rate and the length of a game differ, over the seeds that both sides have played.
pub(crate) fn headlines(starts: [&Start; 2], [a, b]: [&[Played]; 2]) -> Vec<Shift> {
    let mut pairs = Pairs::default();
    a.iter().zip(b).for_each(|(a, b)| pairs.add(starts, [a, b]));
    pairs.shifts(a.len().min(b.len()) as u64).into_iter().take(2).collect()
}

/// Plays a plan from two starts. `each` is given each game with its side and its seed.
pub fn compare(
    lab: &Lab<'_>,
    starts: [&Start; 2],
    plan: Plan,
    each: &mut dyn FnMut(usize, u64, &Played),
) -> Result<([Run; 2], Comparison), SimError> {
    let (mut tallies, mut pairs) = ([(); 2].map(|()| Tallies::new(true)), Pairs::default());
    lab.progress.expect("playing", 2 * u64::from(plan.runs.get()));
    while tallies[0].games < plan.runs.get() {
        let (first, mut next, mut games) =
            (tallies[0].games, tallies.clone(), [Vec::new(), Vec::new()]);
        // The batches grow, so that a stop loses at most half of the work.
        let batch = plan.of((first + first.clamp(16, lab.batch())).min(plan.runs.get()));
        let played = (0..2).try_for_each(|side| {
            lab.play(starts[side], batch, &mut next[side], &mut |_, it| games[side].push(*it))
        });
        if SimError::was_stopped(played)? {
            break;
        }
        tallies = next;
        for (index, (a, b)) in (first..).zip(games[0].iter().zip(&games[1])) {
            pairs.add(starts, [a, b]);
            [a, b]
                .into_iter()
                .enumerate()
                .for_each(|(side, game)| each(side, plan.seed(index), game));
        }
    }
    let runs = [Run::of(starts[0], plan, &tallies[0])?, Run::of(starts[1], plan, &tallies[1])?];
    let comparison =
        comparison(runs.each_ref().map(Summary::of), pairs.shifts(tallies[0].games.into()));
    Ok((runs, comparison))
}

fn comparison(summaries: [Summary; 2], mut results: Vec<Shift>) -> Comparison {
    let [first, second] = summaries;
    results.extend(milestones("levels", &first.levels, &second.levels).chain(milestones(
        "zones",
        &first.zones,
        &second.zones,
    )));
    for recipe in first.recipes.keys().chain(second.recipes.keys()).collect::<IndexSet<_>>() {
        let made = [&first, &second].map(|summary| {
            let games = summary.recipes.get(recipe).copied().unwrap_or(0);
            std::iter::repeat_n(100, games).collect::<Moments>().padded(summary.runs as u64)
        });
        results.push(unpaired(format!("recipes.{recipe}_percent"), made));
    }
    let is_decided_by_stuck_games =
        [&first, &second].iter().any(|it| it.is_decided_by_stuck_games());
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
        t_for(Z_SURE, sides[0].count.min(sides[1].count))
            * (sides[0].doubt() + sides[1].doubt()).sqrt(),
    )
}

fn shift(result: String, [a, b]: [Moments; 2], noise: f64) -> Shift {
    let noise = Some(noise).filter(|_| a.count.min(b.count) >= LEAST_GAMES);
    let tenths = |number: f64| rounded(number, 1);
    let significant = noise.is_some_and(|noise| (b.mean() - a.mean()).abs() > noise.max(0.05));
    Shift {
        result,
        a: tenths(a.mean()),
        b: tenths(b.mean()),
        noise: noise.map(tenths),
        significant,
    }
}
