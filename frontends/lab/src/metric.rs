//! One figure of a summary, by its path in the JSON, and how far it can be trusted.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use tomlquest_bots::Temperament;
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::nearest;

use crate::pace::Stage;
use crate::sim::{Plan, SimError};
use crate::spread::{Percentiles, Z_95, rounded, standard_error, t_for, wilson};
use crate::summary::{Summary, Usage};
use crate::tally::{Tallies, Tally};

/// These take more of a game than how it ended.
const DETAILS: &[&str] =
    &["levels", "zones", "revivals", "counters", "recipes", "items", "skills", "pace"];
const MOST_LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// A mean or a percentile.
    Plain,
    /// A number of games. It is given as if `--runs` had been played.
    Games,
    /// The same, as a percentage.
    Percent,
    /// Any other sum over the games, given likewise.
    Total,
}

/// A result of one bot's games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metric {
    /// Who plays.
    pub bot: Temperament,
    /// As it is shown.
    name: String,
    /// Where it is in a summary.
    path: Vec<String>,
    form: Form,
    runs: u32,
}

/// Every path that a summary of a pack's games can have.
fn shape(pack: &Pack) -> Value {
    let (tally, plan) = (Tally::default(), Plan::new(std::num::NonZeroU32::MIN, 0));
    let mut all = json!(Summary::in_brief(pack, plan, &tally).with_details(pack, &tally));
    fn each<'a>(ids: impl Iterator<Item = &'a str>, value: Value) -> Value {
        ids.map(|id| (id, value.clone())).collect()
    }
    let culprits = || pack.kinds.keys().chain(pack.terrain.keys()).chain(pack.statuses.keys());
    let shown =
        pack.counters.iter().filter(|(_, it)| it.is_shown).map(|(id, _)| pack.counters.key(id));
    let (spread, stage) = (json!(Percentiles::default()), json!(Stage::default()));
    for table in ["levels", "zones"] {
        all[table]
            .as_object_mut()
            .into_iter()
            .flat_map(Map::values_mut)
            .for_each(|it| it["turns"] = spread.clone());
    }
    all["deaths"] = each(culprits(), json!({ "games": 0 }));
    all["revivals"] = each(culprits(), json!(0));
    all["counters"] = each(shown, spread.clone());
    all["skills"] =
        each(pack.skills().map(|(id, _)| pack.counters.key(id)), json!(Usage::default()));
    let levels = Vec::from_iter((1..=pack.last_level()).map(|it| it.to_string()));
    all["pace"] = json!({ "zones": each(pack.zones.keys(), stage.clone()), "levels": each(levels.iter().map(String::as_str), stage) });
    all["turns_to_win"] = spread;
    all.as_object_mut()
        .into_iter()
        .for_each(|all| all.retain(|key, _| !["runs", "first_seed"].contains(&key.as_str())));
    all
}

fn has_figures(value: &Value) -> bool {
    value.is_number() || value.as_object().is_some_and(|it| it.values().any(has_figures))
}

/// Follows a path as far as a figure, and gives the keys that led there.
fn follow(shape: &Value, path: &str) -> Result<Vec<String>, SimError> {
    let (mut value, mut found, mut keys) =
        (shape, Vec::<String>::new(), path.split('.').map(str::trim));
    while let Some(inner) = value.as_object() {
        let known = || inner.iter().filter(|(_, it)| has_figures(it)).map(|(key, _)| key.as_str());
        let whole = |key: &str| format!("`{}`", [&found[..], &[key.to_owned()]].concat().join("."));
        let mut next = keys.next();
        // A share of the games that came somewhere needs no `games` before it.
        if next == Some("percent") && inner.contains_key("games") {
            (next, keys) = (Some("games"), "percent".split('.').map(str::trim));
        }
        let Some(key) = next.filter(|&key| known().any(|it| it == key)) else {
            let help = match next.and_then(|key| nearest(key, known())) {
                Some(near) => format!("did you mean {}?", whole(near)),
                None => {
                    let more = if known().nth(MOST_LISTED).is_some() && !found.is_empty() {
                        ", and so on"
                    } else {
                        ""
                    };
                    let listed =
                        known().take(if found.is_empty() { usize::MAX } else { MOST_LISTED });
                    format!("there are {}{more}", Vec::from_iter(listed.map(whole)).join(", "))
                }
            };
            let problem = match next {
                Some(_) => format!("there is no metric `{path}`"),
                None => format!("the metric `{path}` is not one figure"),
            };
            return Err(SimError::input(&problem, Some(&help)));
        };
        found.push(key.to_owned());
        value = &inner[key];
    }
    Ok(found.into_iter().chain(keys.map(str::to_owned)).collect())
}

impl Metric {
    /// The win rate's name.
    pub const WIN_RATE: &str = "win_rate.percent";

    /// Reads `PATH` or `BOT:PATH`. The plan has the usual bot.
    pub fn parse(text: &str, pack: &Pack, plan: Plan) -> Result<Self, SimError> {
        let (bot, name) = match text.split_once(':') {
            None => (plan.bot, text.trim()),
            Some((bot, name)) => {
                let unknown = |known: &str| {
                    let near = nearest(bot, Temperament::ALL.iter().map(|it| it.name()));
                    let help = near.map_or(known.to_owned(), |it| format!("did you mean `{it}`?"));
                    SimError::input(&format!("there is no bot `{bot}`"), Some(&help))
                };
                (bot.trim().parse().map_err(unknown)?, name.trim())
            }
        };
        let shape = shape(pack);
        let mut path = follow(&shape, name)?;
        let keys = Vec::from_iter(path.iter().map(String::as_str));
        let is_games = |keys: &[&str]| {
            matches!(
                keys,
                ["wins" | "losses" | "stuck"]
                    | ["sides" | "recipes", _]
                    | [_, .., "games" | "had" | "used"]
            )
        };
        let form = match keys[..] {
            ["win_rate", "percent"] => {
                path = vec!["wins".to_owned()];
                Form::Percent
            }
            [ref games @ .., "percent"] if is_games(games) => {
                path.pop();
                Form::Percent
            }
            ["commands"] | ["revivals", _] | ["pace", _, _, "falls"] => Form::Total,
            ref keys if is_games(keys) => Form::Games,
            _ => Form::Plain,
        };
        if path.iter().try_fold(&shape, |it, key| it.get(key)).is_none() {
            let figure = (1..path.len())
                .rev()
                .map(|it| path[..it].join("."))
                .find(|it| Self::parse(it, pack, plan).is_ok());
            let help = figure.map(|it| format!("did you mean `{it}`?"));
            return Err(SimError::input(&format!("there is no metric `{name}`"), help.as_deref()));
        }
        let name = if text.contains(':') { format!("{bot}:{name}") } else { name.to_owned() };
        Ok(Self { bot, name, path, form, runs: plan.runs.get() })
    }

    /// The same as a percentage of the games, if it counts games.
    pub(crate) fn as_percent(&self) -> Option<Self> {
        match self.form {
            Form::Games => Some(Self {
                name: format!("{}.percent", self.name),
                form: Form::Percent,
                ..self.clone()
            }),
            Form::Percent => Some(self.clone()),
            Form::Plain | Form::Total => self.name.ends_with("_percent").then(|| self.clone()),
        }
    }

    /// What it comes to when every game counts, if it counts games.
    pub(crate) fn full(&self) -> Option<f64> {
        match self.form {
            Form::Games => Some(self.runs.into()),
            Form::Percent => Some(100.0),
            Form::Plain | Form::Total => None,
        }
    }

    pub(crate) fn needs_details(&self) -> bool {
        DETAILS.contains(&self.path[0].as_str())
    }

    /// Whether a stuck game that might have been won or lost would change it.
    pub(crate) fn turns_on_wins(&self) -> bool {
        ["wins", "losses", "win_rate"].contains(&self.path[0].as_str())
    }

    fn value_in(&self, summary: &Value, games: usize) -> Option<f64> {
        let found =
            self.path.iter().try_fold(summary, |it, key| it.get(key)).and_then(Value::as_f64);
        match self.form {
            Form::Plain => found,
            _ => Some(
                found.unwrap_or(0.0) * self.full().unwrap_or(self.runs.into())
                    / games.max(1) as f64,
            ),
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Serialize for Metric {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

/// A metric, as some games gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// There is none if no game gave one, as for the turns to a win when none was won.
    pub value: Option<f64>,
    /// How many games were played.
    pub games: usize,
    /// How many of those were stuck.
    pub stuck: usize,
    /// Whether those decide it.
    pub is_decided_by_stuck_games: bool,
    /// See [`Metric::full`].
    full: Option<f64>,
    /// What each group of the games gave.
    groups: Vec<Option<f64>>,
}

impl Reading {
    /// Each of some metrics, from the same games.
    pub(crate) fn all<'a>(
        metrics: impl Iterator<Item = &'a Metric>,
        pack: &Pack,
        plan: Plan,
        tallies: &Tallies,
    ) -> Vec<Self> {
        let summary = |tally: &Tally| {
            let brief = Summary::in_brief(pack, plan, tally);
            if tallies.is_detailed { brief.with_details(pack, tally) } else { brief }
        };
        let (whole, metrics) = (summary(&tallies.whole()), Vec::from_iter(metrics));
        let values = |summary: &Summary| {
            let json = json!(summary);
            Vec::from_iter(metrics.iter().map(|it| it.value_in(&json, summary.runs)))
        };
        let groups = Vec::from_iter(tallies.groups.iter().map(|it| values(&summary(it))));
        let reading = |(nth, value): (usize, Option<f64>)| Self {
            value,
            games: whole.runs,
            stuck: whole.stuck,
            is_decided_by_stuck_games: metrics[nth].turns_on_wins()
                && whole.is_decided_by_stuck_games(),
            full: metrics[nth].full(),
            groups: groups.iter().map(|it| it[nth]).collect(),
        };
        values(&whole).into_iter().enumerate().map(reading).collect()
    }

    /// Where the truth may lie, `z` standard errors either side.
    pub(crate) fn bounds(&self, z: f64) -> Option<[f64; 2]> {
        let (value, games) = (self.value?, self.games as f64);
        if let Some(full) = self.full {
            return Some(wilson((value / full * games).round(), games, z).map(|it| it * full));
        }
        let groups = Vec::from_iter(self.groups.iter().flatten().copied());
        let reach = t_for(z, groups.len() as u64) * standard_error(&groups);
        Some([(value - reach).max(0.0), value + reach])
    }

    /// Where it is 95% sure to lie, unless there are too few games to tell.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.bounds(Z_95).filter(|[_, high]| high.is_finite())
    }

    pub(crate) fn error(&self) -> f64 {
        self.bounds(1.0).map_or(f64::INFINITY, |[low, high]| (high - low) / 2.0)
    }

    /// The largest difference from a reading of the same seeds that luck would explain.
    pub(crate) fn noise_against(&self, other: &Self, z: f64) -> f64 {
        let pairs = self.groups.iter().zip(&other.groups);
        let gaps = Vec::from_iter(pairs.filter_map(|(one, other)| Some((*one)? - (*other)?)));
        // One game more or less is never a finding.
        let least = self.full.map_or(0.0, |full| full / self.games as f64);
        t_for(z, gaps.len() as u64) * standard_error(&gaps) + least
    }

    pub(crate) fn is_noisy(&self) -> bool {
        self.groups.iter().any(|&it| it != self.value)
    }

    /// Whether the games of each group gave the same.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.groups == other.groups
    }
}

impl Serialize for Reading {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [value, low, high] =
            [self.value, self.interval().map(|it| it[0]), self.interval().map(|it| it[1])]
                .map(|it| Some(rounded(it?, 2)));
        json!({ "value": value, "low": low, "high": high, "runs": self.games, "stuck": self.stuck })
            .serialize(serializer)
    }
}
