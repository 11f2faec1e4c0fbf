//! The course of a game: where it is dangerous, where it drags, and what it never comes to.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;
use tomlquest_engine::pack::Pack;

use crate::spread::rounded;
use crate::tally::Tally;
use crate::trace::Stay;

/// A stage is a wall if there are so many falls for each hundred games that get there,
const WALL_PERCENT: f64 = 25.0;
/// and they are no fewer than this.
const LEAST_FALLS: u64 = 3;
/// Only a stage that takes this share of all turns can be dull.
const LONG_PERCENT: f64 = 10.0;
const WAITING_PERCENT: f64 = 25.0;
const WALKING_PERCENT: f64 = 85.0;
const UNTOUCHED_PERCENT: f64 = 90.0;
const MOST_SPOTS: usize = 500;

/// The time spent in one zone or at one level. The figures are means over the games that got there.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// How many did.
    pub games: u64,
    /// The turns spent there.
    pub turns: f64,
    /// The percentage of full health that is lost in a hundred turns.
    pub danger: f64,
    /// How low health gets.
    pub lowest_health_percent: f64,
    /// The defeats there and the games that were stuck there, in all.
    pub falls: u64,
    /// The most health, on leaving.
    pub max_hp: f64,
    /// What the best blow then deals.
    pub blow: f64,
    /// The experience that is gained in a hundred turns.
    pub xp: f64,
    /// And the items.
    pub items: f64,
    /// The share of its turns that go on waiting.
    pub waiting_percent: f64,
    /// And on walking.
    pub walking_percent: f64,
    /// Whether many games end there.
    pub is_a_wall: bool,
    /// If it is long and dull, in what way.
    pub dull: Option<&'static str>,
}

/// The course of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pace {
    /// Each zone that was come to, the earliest first.
    pub zones: IndexMap<String, Stage>,
    /// Each level.
    pub levels: IndexMap<String, Stage>,
    /// For each zone, the column and the row of each tile where games fell or were stuck, and how often. The worst come first.
    pub falls: IndexMap<String, Vec<(u16, u16, usize)>>,
}

impl Stage {
    /// `has_harm` is whether anything hurt the player anywhere.
    fn of(stay: &Stay, all_turns: u64, has_harm: bool) -> Self {
        let each_game =
            |sum: u64, unit: f64| rounded(sum as f64 / unit / stay.games.max(1) as f64, 1);
        let rate =
            |sum: u64, unit: f64| rounded(100.0 * sum as f64 / unit / stay.turns.max(1) as f64, 1);
        let (waiting_percent, walking_percent) = (rate(stay.waiting, 1.0), rate(stay.walking, 1.0));
        let lowest_health_percent = rounded(100.0 - each_game(stay.deepest_wound, 10.0), 1);
        let is_long = 100.0 * stay.turns as f64 >= LONG_PERCENT * all_turns as f64
            && stay.turns >= 30 * stay.games;
        let faults = [
            (waiting_percent >= WAITING_PERCENT, "much waiting"),
            (walking_percent >= WALKING_PERCENT, "little but walking"),
            (
                has_harm && lowest_health_percent >= UNTOUCHED_PERCENT && stay.falls == 0,
                "no danger",
            ),
        ];
        Self {
            games: stay.games,
            turns: each_game(stay.turns, 1.0),
            danger: rate(stay.harm, 10.0),
            lowest_health_percent,
            falls: stay.falls,
            max_hp: each_game(stay.max_hp, 1.0),
            blow: each_game(stay.blow, 100.0),
            xp: rate(stay.xp, 1.0),
            items: rate(stay.items, 1.0),
            waiting_percent,
            walking_percent,
            is_a_wall: stay.falls >= LEAST_FALLS
                && 100.0 * stay.falls as f64 >= WALL_PERCENT * stay.games as f64,
            dull: faults.into_iter().find(|&(holds, _)| holds && is_long).map(|(_, fault)| fault),
        }
    }
}

impl Pace {
    pub(crate) fn of(pack: &Pack, tally: &Tally) -> Self {
        let stays = || tally.zones.values().map(|it| it.stay);
        let (turns, has_harm) = (stays().map(|it| it.turns).sum(), stays().any(|it| it.harm > 0));
        let stage = |stay: &Stay| {
            let stage = Stage::of(stay, turns, has_harm);
            // In real time a player who stands still is not kept waiting.
            Stage { dull: stage.dull.filter(|_| pack.clock.is_none()), ..stage }
        };
        let mut zones = Vec::from_iter(&tally.zones);
        zones.sort_by(|one, other| {
            one.1.turns.moments.mean().total_cmp(&other.1.turns.moments.mean())
        });
        let mut falls = IndexMap::<String, Vec<_>>::new();
        for (&(zone, pos), &count) in &tally.falls {
            falls.entry(pack.zones.key(zone).to_owned()).or_default().push((pos.x, pos.y, count));
        }
        for spots in falls.values_mut() {
            spots.sort_by_key(|it| std::cmp::Reverse(it.2));
            spots.truncate(MOST_SPOTS);
        }
        Self {
            zones: zones
                .into_iter()
                .map(|(&id, it)| (pack.zones.key(id).to_owned(), stage(&it.stay)))
                .collect(),
            levels: tally
                .levels
                .iter()
                .map(|(level, it)| (level.to_string(), stage(&it.stay)))
                .collect(),
            falls,
        }
    }

    /// Each zone, and each level if there are several, with what to call it.
    pub(crate) fn stages(&self) -> impl Iterator<Item = (String, &Stage)> + Clone {
        let levels = self.levels.iter().filter(|_| self.levels.len() > 1);
        let zones = self.zones.iter().map(|(id, it)| (id.clone(), it));
        zones.chain(levels.map(|(level, it)| (format!("level {level}"), it)))
    }
}

/// What no game came to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unreached {
    /// The first and the last of the levels, if any.
    pub levels: Option<[u32; 2]>,
    /// The ids of the zones.
    pub zones: Vec<String>,
    /// Each tier of a kind of tool, as "axe 3".
    pub tiers: Vec<String>,
    /// The ids of the weapons, the armour and what is worn.
    pub gear: Vec<String>,
}

impl Unreached {
    pub(crate) fn of(pack: &Pack, tally: &Tally) -> Self {
        let next = tally.levels.keys().next_back().map_or(1, |level| level + 1);
        let tiers = |was_had: bool| {
            let items = pack.items.iter().filter(|(id, _)| tally.items.contains_key(id) == was_had);
            BTreeSet::from_iter(items.filter_map(|(_, it)| it.tool).map(|it| (it.kind, it.tier)))
        };
        let had = tiers(true);
        let is_beyond =
            |&(kind, tier): &_| had.range((kind, tier)..=(kind, u32::MAX)).next().is_none();
        let gear = pack.items.iter().filter(|(id, it)| {
            it.is_gear() && it.tool.is_none() && !it.is_a_guise && !tally.items.contains_key(id)
        });
        Self {
            levels: (next <= pack.last_level()).then_some([next, pack.last_level()]),
            zones: pack
                .zones
                .ids()
                .filter(|it| !tally.zones.contains_key(it))
                .map(|it| pack.zones.key(it).to_owned())
                .collect(),
            tiers: tiers(false)
                .into_iter()
                .filter(is_beyond)
                .map(|(kind, tier)| format!("{} {tier}", pack.tool_kinds.key(kind)))
                .collect(),
            gear: gear.map(|(id, _)| pack.items.key(id).to_owned()).collect(),
        }
    }
}
