//! The search over errands, from its start to the plan that it found.

mod states;
mod trying;

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::ZoneId;

use super::plan::Plan;
use super::queues::{NodeId, Queues};
use super::stakes::{Fact, Stakes, Standing};
use crate::errands::{End, Errand, Leg};
use crate::trials::Trials;

/// With no new champion for this much work, and for as long as it took to find the last, it stops.
const LEAST_STALL: u64 = 40_000;
/// And after this much, whatever champions are left.
const MOST_STALL: u64 = 120_000;
/// Where an errand takes more work than this on average, too few could be tried.
const DEAREST_ERRAND: u64 = 3000;
/// When no safe way is found, the dice are trusted more and more.
const PESSIMISMS: [i32; 4] = [50, 0, -50, -100];
/// So many of the best-prepared failures are then tried again.
const MOST_RETRIED: usize = 24;
/// The usual play is tried from so many states, however soon the search ends.
const FEWEST_REHEARSALS: u32 = 4;

struct Node {
    parent: NodeId,
    leg: Option<Leg>,
    /// Kept for some. The others' are played again from the nearest that is.
    game: Option<Game>,
    /// The nearest that each ask has been on the way here.
    nearest: Vec<u16>,
    /// A hash of where the zone was entered, and of the particular things and tiles that were dealt with.
    entry: u64,
    zone: ZoneId,
    trail: u64,
    score: u64,
    worth: u64,
    changes: u64,
}

/// What a search came to.
pub(crate) struct Found {
    pub plan: Option<Plan>,
    /// Whether that counts on more luck than was asked for.
    pub is_gamble: bool,
    /// With no plan, a way to get further: to where the usual play goes on, or else, if the work ran
    /// out while the search was getting somewhere, to the best state that it came to.
    pub headway: Option<Plan>,
    pub errands: u64,
    /// Each that was tried from where the player stands, with how that ended.
    pub first_tries: Vec<(Errand, End)>,
}

/// How the bot's usual play would go on from a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    Well,
    /// It would get somewhere, and fail later.
    Further,
    Nowhere,
}

type Rehearsal<'a> = &'a mut dyn FnMut(&Game, &mut Trials) -> Sequel;

pub(crate) struct Search<'a> {
    stakes: &'a Stakes,
    trials: &'a mut Trials,
    /// The facts that the real game has had.
    history: &'a FxHashSet<Fact>,
    sequel: Option<Rehearsal<'a>>,
    unrehearsed: VecDeque<NodeId>,
    rehearsals: u32,
    sequel_work: u64,
    /// The work of errands in which options were compared.
    comparing_work: u64,
    began: u64,
    /// With none, the dice are the game's own.
    pessimism: Option<i32>,
    is_wary: bool,
    is_last_resort: bool,
    nodes: Vec<Node>,
    queues: Queues,
    /// For each exact standing, the best score and the fewest turns.
    seen: FxHashMap<u64, (u64, u64)>,
    /// The work done when a fact was last new, or the best score last rose.
    last_news: u64,
    top_score: u64,
    /// Errands that better luck might see through.
    setbacks: Vec<(NodeId, Errand)>,
    /// Hashes of errands, with all that the player brought, that no comparing of options saved.
    hopeless: FxHashSet<u64>,
    standing: Standing,
    goal: Option<(NodeId, bool)>,
    /// The first node from which the usual play gets further.
    restart: Option<NodeId>,
    /// The best with a fact that the real game has not had.
    headway: Option<NodeId>,
    errands: u64,
    first_tries: Vec<(Errand, End)>,
}

impl<'a> Search<'a> {
    pub fn new(
        stakes: &'a Stakes,
        trials: &'a mut Trials,
        history: &'a FxHashSet<Fact>,
        sequel: Option<Rehearsal<'a>>,
    ) -> Self {
        Self {
            began: trials.work,
            last_news: trials.work,
            stakes,
            trials,
            history,
            sequel,
            unrehearsed: VecDeque::new(),
            rehearsals: 0,
            sequel_work: 0,
            comparing_work: 0,
            pessimism: None,
            is_wary: false,
            is_last_resort: false,
            nodes: Vec::new(),
            queues: Queues::default(),
            seen: FxHashMap::default(),
            top_score: 0,
            setbacks: Vec::new(),
            hopeless: FxHashSet::default(),
            standing: Standing::default(),
            goal: None,
            restart: None,
            headway: None,
            errands: 0,
            first_tries: Vec::new(),
        }
    }

    /// Looks for a way to win that holds with the dice as bad as `pessimism`, and failing that with better ones.
    pub fn run(mut self, start: &Game, pessimism: Option<i32>) -> Found {
        (self.pessimism, self.is_wary) = (pessimism, pessimism > Some(0));
        self.add(None, start);
        self.nodes[0].game = Some(start.clone());
        let (budget, limit) = (self.trials.limit - self.began, self.trials.limit);
        self.trials.limit = self.began + budget / 3 * 2;
        self.grow(LEAST_STALL);
        if self.setbacks.is_empty() && self.trials.is_spent() {
            self.trials.limit = limit;
            self.grow(LEAST_STALL);
        }
        let (is_gamble, was_cut_short) = (self.goal.is_none(), self.trials.is_spent());
        while self.goal.is_none()
            && self.rehearsals < FEWEST_REHEARSALS
            && !self.unrehearsed.is_empty()
        {
            self.rehearse_one();
        }
        for rung in pessimism.into_iter().flat_map(|own| PESSIMISMS.map(|it| it.min(own))) {
            if self.goal.is_none()
                && !self.setbacks.is_empty()
                && (self.is_wary || Some(rung) < self.pessimism)
            {
                self.trials.limit = limit.min(self.trials.work + budget / 10);
                self.trust_the_dice(rung);
            }
        }
        self.trials.limit = limit;
        Found {
            plan: self.goal.map(|(node, wins)| self.plan_to(node, wins)),
            is_gamble,
            headway: (self.restart.or(self.headway.filter(|_| was_cut_short)))
                .map(|node| self.plan_to(node, false)),
            errands: self.errands,
            first_tries: self.first_tries,
        }
    }

    fn trust_the_dice(&mut self, pessimism: i32) {
        (self.pessimism, self.is_wary) = (Some(pessimism), false);
        self.is_last_resort = pessimism < 0;
        self.hopeless.clear();
        let mut setbacks = std::mem::take(&mut self.setbacks);
        setbacks.sort_by_key(|&(node, _)| Reverse(self.nodes[node].score));
        for &(node, errand) in setbacks.iter().take(MOST_RETRIED) {
            if let Some(game) = self.game_of(node) {
                self.attempt(node, &game, errand, &mut Vec::new());
            }
        }
        self.grow(0);
    }

    fn plan_to(&self, node: NodeId, wins: bool) -> Plan {
        let path =
            std::iter::successors(Some(node), |&node| (node > 0).then(|| self.nodes[node].parent));
        let legs = Vec::from_iter(path.filter_map(|node| self.nodes[node].leg));
        Plan { legs: legs.into_iter().rev().collect(), wins }
    }

    fn grow(&mut self, least_stall: u64) {
        let began = self.trials.work;
        for turn in 0.. {
            let stall = self.trials.work - self.last_news.max(began);
            let is_stalled = stall > least_stall.max(self.last_news.saturating_sub(began));
            let has_champions = self.queues.has_champions(stall <= 2 * least_stall);
            let spent = self.trials.work - self.began - self.sequel_work;
            let is_too_slow = spent > LEAST_STALL.max(DEAREST_ERRAND * self.errands);
            if self.goal.is_some()
                || self.trials.is_spent()
                || is_too_slow
                || (is_stalled && !has_champions)
                || stall > MOST_STALL
            {
                return;
            }
            let Some(node) = self.queues.pop(turn) else { return };
            self.expand(node);
            // In a small pack, the whole way to the win is found sooner.
            if self.goal.is_none()
                && 4 * self.sequel_work + LEAST_STALL / 2 <= self.trials.work - self.began
            {
                self.rehearse_one();
            }
        }
    }

    fn game_of(&mut self, node: NodeId) -> Option<Game> {
        let (mut legs, mut kept) = (Vec::new(), node);
        while self.nodes[kept].game.is_none() {
            legs.extend(self.nodes[kept].leg);
            kept = self.nodes[kept].parent;
        }
        let mut game = self.nodes[kept].game.clone()?;
        legs.iter().rev().all(|leg| leg.run(&mut game, self.trials).0 == End::Done).then_some(game)
    }

    /// Has the usual play go on from the next state that had something new: the oldest and the newest in turn.
    fn rehearse_one(&mut self) {
        let (before, is_odd) = (self.trials.work, self.rehearsals % 2 == 1);
        let node = if is_odd { self.unrehearsed.pop_back() } else { self.unrehearsed.pop_front() };
        let Some((node, game)) = node.and_then(|node| Some((node, self.game_of(node)?))) else {
            return;
        };
        match self.sequel.as_mut().map(|sequel| sequel(&game, self.trials)) {
            Some(Sequel::Well) => self.goal = self.goal.or(Some((node, false))),
            Some(Sequel::Further) => self.restart = self.restart.or(Some(node)),
            Some(Sequel::Nowhere) | None => {}
        }
        self.sequel_work += self.trials.work - before;
        self.rehearsals += 1;
    }
}
