//! How a run of games went, by ids. `docs/balance.md` describes its JSON, which is a promise.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;
use tomlquest_engine::analysis::Want;
use tomlquest_engine::pack::{ItemId, Pack};

use crate::downfall::Downfall;
use crate::game::{Activities, Ending};
use crate::pace::{Pace, Unreached};
use crate::sim::{Plan, Run};
use crate::spread::{Moments, Percentiles, Share, rounded};
use crate::stuck::Standstill;
use crate::tally::{Arrivals, Holders, Tally};

/// How the games went.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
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
    /// What games were lost to, the worst first. The id is that of a thing, a terrain or a status, or else empty.
    pub deaths: IndexMap<String, Cause>,
    /// How often the bot falls in a game, on average, whether or not it comes back.
    pub deaths_per_game: f64,
    /// How many defeats it came back from in all, by what they were to, the worst first.
    pub revivals: IndexMap<String, usize>,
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
    /// In how many games each item was had, and used.
    pub items: IndexMap<String, Usage>,
    /// The same for each skill that any game had.
    pub skills: IndexMap<String, Usage>,
    /// The course of a game, by zone and by level.
    pub pace: Pace,
    /// What no game came to.
    pub unreached: Unreached,
    /// Where few games are won, why.
    pub downfall: Option<Downfall>,
}

/// What games did with an item or a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// How many had it.
    pub had: usize,
    /// How many used, wore, struck with or spent it.
    pub used: usize,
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
        Ending::Lost(Some(culprit)) => culprit.id(pack).to_owned(),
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
    /// Puts a run into figures. Where few games were won, it plays one of the others again to see why.
    pub fn of(run: &Run) -> Self {
        let (pack, tally) = (&**run.start.pack(), &run.tally);
        let mut summary = Self::in_brief(pack, run.plan, tally).with_details(pack, tally);
        // A save has left some zones behind it.
        summary.unreached.zones.retain(|_| !run.start.is_a_save());
        Self { downfall: Downfall::of(run), ..summary }
    }

    /// All that follows from how each game ended.
    pub(crate) fn in_brief(pack: &Pack, plan: Plan, tally: &Tally) -> Self {
        let causes = |is_wanted: fn(Ending) -> bool| {
            let mut causes = IndexMap::<String, Cause>::new();
            for (&ending, it) in tally.endings.iter().filter(|&(&it, _)| is_wanted(it)) {
                let first = Cause {
                    games: 0,
                    seed: plan.seed(it.first),
                    standstill: it.standstill.clone(),
                };
                causes.entry(describe(pack, ending)).or_insert(first).games += it.games;
            }
            causes.sort_by_cached_key(|_, cause| Reverse(cause.games));
            causes
        };
        let (is_lost, is_stuck) =
            (|it| matches!(it, Ending::Lost(_)), |it| matches!(it, Ending::Stuck(_)));
        let wins = tally.games_that(|it| it == Ending::Won);
        let mean = |sum: u64, decimals| rounded(sum as f64 / tally.games.max(1) as f64, decimals);
        let side =
            |team| (pack.teams.key(team).to_owned(), tally.sides.get(&team).copied().unwrap_or(0));
        Self {
            pack: pack.id.clone(),
            difficulty: pack.difficulty.clone(),
            bot: plan.bot.name(),
            first_seed: plan.first_seed,
            runs: tally.games,
            wins,
            losses: tally.games_that(is_lost),
            stuck: tally.games_that(is_stuck),
            sides: pack.teams.ids().map(side).collect(),
            commands: tally.commands,
            win_rate: Share::of(wins, tally.games),
            turns: tally.turns.percentiles().unwrap_or_default(),
            turns_to_win: tally.turns_to_win.percentiles(),
            deaths: causes(is_lost),
            deaths_per_game: mean(tally.deaths, 2),
            stuck_on: causes(is_stuck),
            turns_spent: Activities::from_fn(|index| mean(tally.spent[index], 1)),
            fight_rounds: mean(tally.rounds, 1),
            ..Self::default()
        }
    }

    /// With all that takes the games' traces.
    pub(crate) fn with_details(self, pack: &Pack, tally: &Tally) -> Self {
        let milestone = |arrivals: Option<&Arrivals>| {
            let moments = arrivals.map(|it| it.turns.moments).unwrap_or_default();
            Milestone {
                games: moments.count,
                turns: arrivals.and_then(|it| it.turns.percentiles()),
                moments,
            }
        };
        let usage = |it: Option<&Holders>| {
            it.map(|it| Usage { had: it.had, used: it.used }).unwrap_or_default()
        };
        let zones = pack.zones.ids().filter(|&zone| zone != pack.player.start);
        let revivals =
            tally.revivals.iter().map(|(&it, &count)| (describe(pack, Ending::Lost(it)), count));
        let mut revivals = IndexMap::from_iter(revivals);
        revivals.sort_by_cached_key(|_, count| Reverse(*count));
        let counters = tally
            .counters
            .iter()
            .filter_map(|(&id, it)| Some((pack.counters.key(id).to_owned(), it.percentiles()?)));
        let made =
            |id| (pack.recipes.key(id).to_owned(), tally.recipes.get(&id).copied().unwrap_or(0));
        Self {
            levels: (2..=pack.last_level())
                .map(|it| (it.to_string(), milestone(tally.levels.get(&it))))
                .collect(),
            zones: zones
                .map(|it| (pack.zones.key(it).to_owned(), milestone(tally.zones.get(&it))))
                .collect(),
            revivals,
            counters: counters.collect(),
            recipes: pack.recipes.ids().map(made).collect(),
            never_made: unmade(pack, tally, true),
            out_of_reach: unmade(pack, tally, false),
            items: pack
                .items
                .ids()
                .map(|id| (pack.items.key(id).to_owned(), usage(tally.items.get(&id))))
                .collect(),
            skills: tally
                .skills
                .iter()
                .map(|(&id, it)| (pack.counters.key(id).to_owned(), usage(Some(it))))
                .collect(),
            pace: Pace::of(pack, tally),
            unreached: Unreached::of(pack, tally),
            ..self
        }
    }

    /// Whether so many games were stuck that the win rate says more of the bot than of the game.
    pub fn is_decided_by_stuck_games(&self) -> bool {
        self.win_rate.is_decided_by(self.stuck, self.runs)
    }
}

/// The items that have a recipe and that no game had: those that could have been made, or the others.
fn unmade(pack: &Pack, tally: &Tally, is_possible: bool) -> Vec<String> {
    let was_had = |item: ItemId| tally.items.contains_key(&item);
    let lists = pack.kinds.iter().filter_map(|(_, kind)| kind.npc.as_ref()?.recipes.as_ref());
    let listed = std::collections::BTreeSet::from_iter(lists.flatten());
    let mut could_be_made = IndexMap::new();
    for (id, recipe) in pack.recipes.iter() {
        let is_offered = recipe.zones.as_ref().is_none_or(|zones| !zones.is_empty())
            || listed.contains(&id)
            || recipe.is_by_hand;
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
