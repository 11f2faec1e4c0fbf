//! Games added up. A tally's size follows the pack, and not how many games it holds.

use std::collections::BTreeMap;

use tomlquest_engine::game::Culprit;
use tomlquest_engine::pack::{CounterId, Id, ItemId, KindId, Pos, RecipeId, TeamId, ZoneId};

use crate::game::{Ending, Played};
use crate::spread::Spread;
use crate::stuck::Standstill;
use crate::trace::{Holding, Stay, Stays, Trace};

/// Games are dealt into so many tallies. How much those differ says how far a result can be trusted.
const GROUPS: usize = 16;

/// The games that ended in one way.
#[derive(Clone, Debug)]
pub(crate) struct Ended {
    pub games: usize,
    /// The place in the run of the first, and how that came to a stop if it was stuck.
    pub first: u32,
    pub standstill: Option<Standstill>,
}

/// The games that came to a zone or a level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrivals {
    pub turns: Spread,
    pub stay: Stay,
}

/// The games that had an item or a skill.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Holders {
    pub had: usize,
    pub used: usize,
    /// The most that any had at once.
    pub most: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub games: usize,
    pub endings: BTreeMap<Ending, Ended>,
    pub sides: BTreeMap<TeamId, usize>,
    pub turns: Spread,
    pub turns_to_win: Spread,
    pub commands: u64,
    pub rounds: u64,
    pub deaths: u64,
    /// In the order of [`crate::Activities::named`].
    pub spent: [u64; 6],
    pub zones: BTreeMap<ZoneId, Arrivals>,
    pub levels: BTreeMap<u32, Arrivals>,
    pub recipes: BTreeMap<RecipeId, usize>,
    pub items: BTreeMap<ItemId, Holders>,
    pub skills: BTreeMap<CounterId, Holders>,
    /// The games that cleared or visited a kind of thing.
    pub met: BTreeMap<KindId, usize>,
    pub revivals: BTreeMap<Option<Culprit>, usize>,
    pub falls: BTreeMap<(ZoneId, Pos), usize>,
    pub counters: BTreeMap<CounterId, Spread>,
}

fn count<Key: Ord>(counts: &mut BTreeMap<Key, usize>, keys: impl IntoIterator<Item = Key>) {
    keys.into_iter().for_each(|key| *counts.entry(key).or_default() += 1);
}

fn arrive<Key: Ord>(all: &mut BTreeMap<Key, Arrivals>, stays: Stays<Key>) {
    for (key, turn, stay) in stays {
        let arrivals = all.entry(key).or_default();
        arrivals.turns.add(turn);
        arrivals.stay.absorb(&stay);
    }
}

fn hold<Key: Id + Ord>(all: &mut BTreeMap<Key, Holders>, holdings: &[Holding]) {
    for (index, it) in holdings.iter().enumerate().filter(|(_, it)| it.most > 0 || it.is_used) {
        let one = Holders { had: 1, used: it.is_used.into(), most: it.most };
        all.entry(Key::from_index(index)).or_default().absorb(&one);
    }
}

fn merge<Key: Ord + Copy, Value: Default>(
    into: &mut BTreeMap<Key, Value>,
    from: &BTreeMap<Key, Value>,
    absorb: impl Fn(&mut Value, &Value),
) {
    from.iter().for_each(|(&key, value)| absorb(into.entry(key).or_default(), value));
}

impl Holders {
    fn absorb(&mut self, other: &Self) {
        *self = Self {
            had: self.had + other.had,
            used: self.used + other.used,
            most: self.most.max(other.most),
        }
    }
}

impl Arrivals {
    fn absorb(&mut self, other: &Self) {
        self.turns.absorb(&other.turns);
        self.stay.absorb(&other.stay);
    }
}

impl Tally {
    fn add(&mut self, index: u32, played: &Played, trace: Trace) {
        let first = Ended { games: 0, first: index, standstill: trace.standstill };
        self.endings.entry(played.ending).or_insert(first).games += 1;
        self.games += 1;
        count(&mut self.sides, played.winner);
        self.turns.add_exactly(played.turns.into());
        if played.ending == Ending::Won {
            self.turns_to_win.add_exactly(played.turns.into());
        }
        self.commands += u64::from(played.commands);
        self.rounds += u64::from(played.rounds);
        self.deaths += u64::from(played.deaths);
        self.spent
            .iter_mut()
            .zip(played.spent.named())
            .for_each(|(sum, (_, it))| *sum += u64::from(it));
        arrive(&mut self.zones, trace.zones);
        arrive(&mut self.levels, trace.levels);
        count(&mut self.recipes, trace.recipes);
        hold(&mut self.items, &trace.items);
        hold(&mut self.skills, &trace.skills);
        let met = trace.is_met.iter().enumerate().filter(|&(_, &it)| it);
        count(&mut self.met, met.map(|(index, _)| KindId::from_index(index)));
        count(&mut self.revivals, trace.revivals);
        count(&mut self.falls, trace.falls);
        trace
            .counters
            .into_iter()
            .for_each(|(id, it)| self.counters.entry(id).or_default().add(it.into()));
    }

    fn absorb(&mut self, other: &Self) {
        for (&ending, ended) in &other.endings {
            let own = self.endings.entry(ending).or_insert(Ended { games: 0, ..ended.clone() });
            let earlier = if ended.first < own.first { ended } else { &*own };
            *own = Ended { games: own.games + ended.games, ..earlier.clone() };
        }
        let sum = |own: &mut usize, more: &usize| *own += more;
        self.games += other.games;
        merge(&mut self.sides, &other.sides, sum);
        self.turns.absorb(&other.turns);
        self.turns_to_win.absorb(&other.turns_to_win);
        self.commands += other.commands;
        self.rounds += other.rounds;
        self.deaths += other.deaths;
        self.spent.iter_mut().zip(other.spent).for_each(|(sum, more)| *sum += more);
        merge(&mut self.zones, &other.zones, Arrivals::absorb);
        merge(&mut self.levels, &other.levels, Arrivals::absorb);
        merge(&mut self.recipes, &other.recipes, sum);
        merge(&mut self.items, &other.items, Holders::absorb);
        merge(&mut self.skills, &other.skills, Holders::absorb);
        merge(&mut self.met, &other.met, sum);
        merge(&mut self.revivals, &other.revivals, sum);
        merge(&mut self.falls, &other.falls, sum);
        merge(&mut self.counters, &other.counters, Spread::absorb);
    }

    pub fn games_that(&self, is_wanted: impl Fn(Ending) -> bool) -> usize {
        self.endings.iter().filter(|&(&it, _)| is_wanted(it)).map(|(_, it)| it.games).sum()
    }
}

/// The first so many games of a plan, dealt into groups by turns.
#[derive(Clone, Debug)]
pub(crate) struct Tallies {
    pub groups: Vec<Tally>,
    pub games: u32,
    /// Whether they hold more than how each game ended.
    pub is_detailed: bool,
}

impl Tallies {
    pub fn new(is_detailed: bool) -> Self {
        Self { groups: Vec::new(), games: 0, is_detailed }
    }

    pub fn add(&mut self, played: &Played, trace: Trace) {
        self.groups.resize_with((self.games as usize + 1).min(GROUPS), Tally::default);
        self.groups[self.games as usize % GROUPS].add(self.games, played, trace);
        self.games += 1;
    }

    pub fn whole(&self) -> Tally {
        let mut whole = Tally::default();
        self.groups.iter().for_each(|group| whole.absorb(group));
        whole
    }
}
