//! How a run of games went, by ids. `docs/balance.md` describes its JSON, which is a promise.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use tomlquest_engine::analysis::Want;
use tomlquest_engine::pack::{Id, ItemId, Pack};

use crate::game::{Activities, Ending, Played};
use crate::sim::{self, Plan, Run, SimError};
use crate::spread::{Moments, Percentiles, Share, Spread};
use crate::stuck::Standstill;

/// How the games went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The pack's id.
    pub pack: String,
    /// The difficulty's.
    pub difficulty: String,
    /// Who played.
    pub bot: &'static str,
    /// The seed of the first game.
    pub first_seed: u64,
    /// The games played.
    pub runs: usize,
    /// Those won.
    pub wins: usize,
    /// Those in which the game beat the bot.
    pub losses: usize,
    /// Those in which it found nothing to try, or passed the limit on commands.
    pub stuck: usize,
    /// In a showdown, the games that each team won, by its id. The other figures are the first seat's.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub sides: IndexMap<String, usize>,
    /// The commands that the engine accepted, in all.
    pub commands: u64,
    /// The share won.
    pub win_rate: Share,
    /// The games' lengths.
    pub turns: Percentiles,
    /// Those of the games won, if any were.
    pub turns_to_win: Option<Percentiles>,
    /// Each level after the first, by its number.
    pub levels: IndexMap<String, Milestone>,
    /// Each zone but the first, by its id.
    pub zones: IndexMap<String, Milestone>,
    /// What games were lost to, the worst first. The id is empty where it was no thing's doing.
    pub deaths: IndexMap<String, Cause>,
    /// How often the bot falls in a game, on average, whether or not it comes back.
    pub deaths_per_game: f64,
    /// How many defeats it came back from in all, by what they were to, the worst first.
    pub revivals: IndexMap<String, u64>,
    /// What each counter that players see was at the end.
    pub counters: IndexMap<String, Percentiles>,
    /// What the bot was trying to get when it could not go on, as words that follow "trying to".
    pub stuck_on: IndexMap<String, Cause>,
    /// What a game's turns go on, on average.
    pub turns_spent: Activities<f64>,
    /// The rounds that a game's fights come to, on average.
    pub fight_rounds: f64,
    /// In how many games each recipe was made.
    pub recipes: IndexMap<String, usize>,
    /// The items that no game made or otherwise had, though their ingredients were found.
    pub never_made: Vec<String>,
    /// Those that no game could have made: nobody offers the recipe, or an ingredient was never found.
    pub out_of_reach: Vec<String>,
}

/// How many games got somewhere, and when.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Milestone {
    /// How many did.
    pub games: u64,
    /// On which turn, to three figures, if any did.
    pub turns: Option<Percentiles>,
    #[serde(skip)]
    pub(crate) moments: Moments,
}

/// The games that ended for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cause {
    /// How many.
    pub games: usize,
    /// The first, to watch again.
    pub seed: u64,
    /// How that one came to a stop, if it was stuck.
    #[serde(flatten)]
    pub standstill: Option<Standstill>,
}

/// What killed a game or what it was stuck for, by ids. Empty for a win.
pub fn describe(pack: &Pack, ending: Ending) -> String {
    match ending {
        Ending::Won | Ending::Lost(None) => String::new(),
        Ending::Lost(Some(kind)) => pack.kinds.key(kind).to_owned(),
        Ending::Stuck(Want::Item(item)) => format!("get {}", pack.items.key(item)),
        Ending::Stuck(Want::Overcome(kind)) if pack[kind].body.is_some() => {
            format!("get the gear or the health to beat {}", pack.kinds.key(kind))
        }
        Ending::Stuck(Want::Overcome(kind)) => format!("get at {}", pack.kinds.key(kind)),
        Ending::Stuck(Want::Level(level)) => format!("get to level {level}"),
        Ending::Stuck(Want::Quest(quest)) => format!("finish {}", pack.quests.key(quest)),
        Ending::Stuck(Want::Health) => "get its health back".to_owned(),
        Ending::Stuck(_) => "find a way to win".to_owned(),
    }
}

impl Summary {
    /// Adds a run up.
    pub fn of(run: &Run) -> Self {
        let (pack, games) = (&*run.pack, &run.games);
        let mut endings: BTreeMap<Ending, Cause> = BTreeMap::new();
        run.seeded().for_each(|(seed, game)| {
            let standstill = || run.tally.standstills.get(&game.ending).map(|(_, it)| it.clone());
            let first = || Cause { games: 0, seed, standstill: standstill() };
            endings.entry(game.ending).or_insert_with(first).games += 1
        });
        let causes = |is_wanted: fn(&Ending) -> bool| {
            let wanted = endings.iter().filter(|(ending, _)| is_wanted(ending));
            let mut causes: IndexMap<String, Cause> =
                wanted.map(|(&ending, cause)| (describe(pack, ending), cause.clone())).collect();
            causes.sort_by_cached_key(|_, cause| Reverse(cause.games));
            causes
        };
        let (deaths, stuck_on) = (
            causes(|ending| matches!(ending, Ending::Lost(_))),
            causes(|ending| matches!(ending, Ending::Stuck(_))),
        );
        let (wins, total) = (
            endings.get(&Ending::Won).map_or(0, |won| won.games),
            |causes: &IndexMap<String, Cause>| causes.values().map(|cause| cause.games).sum(),
        );
        let mean = |value: &dyn Fn(&Played) -> u32| {
            (games.iter().map(|game| i64::from(value(game))).collect::<Moments>().mean() * 10.0)
                .round()
                / 10.0
        };
        let milestone = |spread: &Spread| Milestone {
            games: spread.moments.count,
            turns: spread.percentiles(),
            moments: spread.moments,
        };
        let zones = pack.zones.ids().filter(|&zone| zone != pack.player.start);
        let mut revivals: IndexMap<String, u64> = run
            .tally
            .revivals
            .iter()
            .map(|(&killer, &count)| (describe(pack, Ending::Lost(killer)), count))
            .collect();
        revivals.sort_by_cached_key(|_, count| Reverse(*count));
        Self {
            pack: pack.id.clone(),
            difficulty: pack.difficulty.clone(),
            bot: run.plan.bot.name(),
            first_seed: run.plan.first_seed,
            runs: games.len(),
            wins,
            losses: total(&deaths),
            stuck: total(&stuck_on),
            sides: pack
                .teams
                .ids()
                .map(|team| {
                    (
                        pack.teams.key(team).to_owned(),
                        games.iter().filter(|game| game.winner == Some(team)).count(),
                    )
                })
                .collect(),
            commands: games.iter().map(|game| u64::from(game.commands)).sum(),
            win_rate: Share::of(wins, games.len()),
            turns: Percentiles::of(games.iter().map(|game| game.turns)).unwrap_or_default(),
            turns_to_win: Percentiles::of(
                games.iter().filter(|game| game.ending == Ending::Won).map(|game| game.turns),
            ),
            levels: (1..)
                .zip(&run.tally.levels)
                .skip(1)
                .map(|(level, spread): (u32, _)| (level.to_string(), milestone(spread)))
                .collect(),
            zones: zones
                .map(|zone| {
                    (pack.zones.key(zone).to_owned(), milestone(&run.tally.zones[zone.index()]))
                })
                .collect(),
            deaths,
            stuck_on,
            turns_spent: Activities::from_fn(|index| mean(&|game| game.spent.named()[index].1)),
            fight_rounds: mean(&|game| game.rounds),
            recipes: pack
                .recipes
                .keys()
                .map(str::to_owned)
                .zip(run.tally.recipes.iter().copied())
                .collect(),
            never_made: unmade(run, true),
            out_of_reach: unmade(run, false),
            deaths_per_game: (games
                .iter()
                .map(|game| i64::from(game.deaths))
                .collect::<Moments>()
                .mean()
                * 100.0)
                .round()
                / 100.0,
            revivals,
            counters: pack
                .counters
                .iter()
                .filter(|(_, counter)| counter.is_shown)
                .filter_map(|(id, _)| {
                    Some((
                        pack.counters.key(id).to_owned(),
                        run.tally.counters[id.index()].percentiles()?,
                    ))
                })
                .collect(),
        }
    }
}

/// The items that have a recipe and that no game had: those that could have been made, or the others.
fn unmade(run: &Run, is_possible: bool) -> Vec<String> {
    let (pack, was_had) = (&run.pack, |item: ItemId| run.tally.was_had[item.index()]);
    let listed: Vec<_> = pack
        .kinds
        .iter()
        .filter_map(|(_, kind)| kind.npc.as_ref()?.recipes.as_ref())
        .flatten()
        .collect();
    let mut could_be_made = IndexMap::new();
    for (id, recipe) in pack.recipes.iter() {
        let is_offered =
            recipe.zones.as_ref().is_none_or(|zones| !zones.is_empty()) || listed.contains(&&id);
        let can_make = is_offered && recipe.needs.iter().all(|&(item, _)| was_had(item));
        recipe
            .makes
            .iter()
            .for_each(|&(item, _)| *could_be_made.entry(item).or_insert(false) |= can_make);
    }
    could_be_made
        .into_iter()
        .filter(|&(item, could)| could == is_possible && !was_had(item))
        .map(|(item, _)| pack.items.key(item).to_owned())
        .collect()
}

/// Has a bot play each game of a plan, and adds them up.
pub fn simulate(pack: &std::sync::Arc<Pack>, plan: Plan) -> Result<Summary, SimError> {
    Ok(Summary::of(&sim::run(pack, plan, &|| {})?))
}
