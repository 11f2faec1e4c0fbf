//! The search over errands. For each fact that has been seen, the best state that has it is a champion,
//! and champions are followed first. So it climbs as a player who does everything would, and yet keeps
//! the state in which a scarce key is still unspent.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};
use tomlquest_engine::game::{Command, Game, Luck, Pick, Scene, View};
use tomlquest_engine::pack::{Id, ItemId, Mark, Pos, ZoneId};

use super::plan::Plan;
use super::stakes::{Fact, Stakes, Standing, is_of_a_resource, scramble};
use crate::errands::{
    End, Errand, Leg, Options, Tactic, is_restless, means_at_hand, menu, worth_waiting,
};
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
/// An errand that keeps gaining is repeated up to so many times, before anything else is tried.
const MOST_REPEATS: usize = 120;
/// So many menus and zones are gone through as part of one state's options.
const MOST_PASSED: usize = 80;

/// The usual play is tried from so many states, however soon the search ends.
const FEWEST_REHEARSALS: u32 = 4;

type NodeId = usize;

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
    turns: u64,
    changes: u64,
    /// Of how many facts it is the champion, and of how many pairs of an errand and a resource.
    titles: [u32; 2],
    is_expanded: bool,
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
    /// For each fact, the node with the best score, and the soonest.
    champions: FxHashMap<Fact, [NodeId; 2]>,
    /// For each exact standing, the best score and the fewest turns.
    seen: FxHashMap<u64, (u64, u64)>,
    best_champions: BinaryHeap<(u64, Reverse<NodeId>)>,
    oldest_champions: VecDeque<NodeId>,
    best_of_pairs: BinaryHeap<(u64, Reverse<NodeId>)>,
    soonest_of_pairs: BinaryHeap<Reverse<(u64, NodeId)>>,
    best: BinaryHeap<(u64, Reverse<NodeId>)>,
    soonest: BinaryHeap<Reverse<(u64, NodeId)>>,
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
            champions: FxHashMap::default(),
            seen: FxHashMap::default(),
            best_champions: BinaryHeap::new(),
            oldest_champions: VecDeque::new(),
            best_of_pairs: BinaryHeap::new(),
            soonest_of_pairs: BinaryHeap::new(),
            best: BinaryHeap::new(),
            soonest: BinaryHeap::new(),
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

    /// The queues take turns, the champions' most often.
    fn grow(&mut self, least_stall: u64) {
        let began = self.trials.work;
        for turn in 0.. {
            let stall = self.trials.work - self.last_news.max(began);
            let is_stalled = stall > least_stall.max(self.last_news.saturating_sub(began));
            let has_champions = !self.best_of_pairs.is_empty() && stall <= 2 * least_stall
                || !self.best_champions.is_empty();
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
            let first = [0, 1, 2, 0, 3, 0, 2, 3, 4, 0, 1, 2, 3, 5][turn % 14];
            let Some(node) = [first, 0, 2, 4].into_iter().find_map(|queue| self.pop(queue)) else {
                return;
            };
            self.expand(node);
            // In a small pack, the whole way to the win is found sooner.
            if self.goal.is_none()
                && 4 * self.sequel_work + LEAST_STALL / 2 <= self.trials.work - self.began
            {
                self.rehearse_one();
            }
        }
    }

    fn pop(&mut self, queue: usize) -> Option<NodeId> {
        loop {
            let node = match queue {
                0 => self.best_champions.pop()?.1.0,
                1 => self.oldest_champions.pop_front()?,
                2 => self.best_of_pairs.pop()?.1.0,
                3 => self.soonest_of_pairs.pop()?.0.1,
                4 => self.best.pop()?.1.0,
                _ => self.soonest.pop()?.0.1,
            };
            if !self.nodes[node].is_expanded
                && self.nodes[node].titles.get(queue / 2).is_none_or(|&titles| titles > 0)
            {
                return Some(node);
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

    /// Tries all that can be done from a state, through any menu and into any other zone.
    fn expand(&mut self, first: NodeId) {
        self.nodes[first].game = self.game_of(first);
        let mut passing = VecDeque::from_iter(self.nodes[first].game.clone().map(|it| (first, it)));
        let mut zones = Vec::<ZoneId>::new();
        for _ in 0..MOST_PASSED {
            let Some((node, game)) = passing.pop_front().filter(|_| self.goal.is_none()) else {
                return;
            };
            let view = game.view(self.trials.seat);
            let errands = match view.scene() {
                Scene::Npc(_) if node != first => menu(view),
                Scene::Explore | Scene::Npc(_) if zones.contains(&view.actor().zone) => continue,
                Scene::Explore | Scene::Npc(_) => {
                    zones.push(view.actor().zone);
                    self.nodes[node].is_expanded = true;
                    let (mut outside, is_visit) = (game.clone(), view.scene() != Scene::Explore);
                    if is_visit {
                        self.trials.apply(&mut outside, Command::Leave);
                    }
                    let mut all = Options::on_the_map(outside.view(self.trials.seat), self.trials);
                    all.extend(if is_visit && node == 0 { menu(view) } else { Vec::new() });
                    all
                }
                Scene::Fight(foe) => vec![Errand::Touch(foe)],
                Scene::Rhythm => vec![Errand::Wait(0)],
                _ => {
                    self.nodes[node].is_expanded = true;
                    menu(view)
                }
            };
            let mut further = Vec::new();
            errands.into_iter().for_each(|errand| self.attempt(node, &game, errand, &mut further));
            passing.extend(further);
        }
    }

    /// Tries an errand plainly, and then in each other way that could end otherwise.
    fn attempt(
        &mut self,
        node: NodeId,
        game: &Game,
        errand: Errand,
        passing: &mut Vec<(NodeId, Game)>,
    ) {
        if self.goal.is_some() || self.trials.is_spent() {
            return;
        }
        let luck = Luck::new(self.pessimism, self.pessimism.map(|_| false));
        let (leg, view) = (
            Leg { errand, tactic: Tactic::Plain, luck, may_fall: false },
            game.view(self.trials.seat),
        );
        let mut after = game.clone();
        let (mut end, runner) = leg.run(&mut after, self.trials);
        let is_hurt = after.view(self.trials.seat).actor().hp < view.actor().hp;
        let has_struggled = end == End::Fell || (end == End::Failed && runner.has_fought());
        let mut could_be_luckier = has_struggled && has_luck_mattered(&after);
        self.errands += 1;
        self.keep(node, game, leg, (end, after), passing);

        let has_options = || means_at_hand(view).next().is_some() || has_means_in_a_fight(view);
        let is_restless = is_restless(view, self.trials);
        let can_compare = 5 * self.comparing_work.saturating_sub(LEAST_STALL)
            <= 2 * (self.trials.work - self.began);
        let signature = (has_struggled && can_compare).then(|| self.signature(view, errand));
        let is_new = signature.is_some_and(|it| !self.hopeless.contains(&it));
        let tactics = [
            (Tactic::Frugal, runner.has_spent),
            (Tactic::Rush, runner.was_diverted),
            (Tactic::Sparing, is_new && (is_restless || has_options())),
            (
                Tactic::Lavish,
                can_compare && end == End::Done && is_hurt && runner.has_fought() && has_options(),
            ),
        ];
        for (tactic, _) in tactics.into_iter().filter(|&(_, could_differ)| could_differ) {
            let (leg, mut after) = (Leg { tactic, ..leg }, game.clone());
            let (before, (other_end, _)) = (self.trials.work, leg.run(&mut after, self.trials));
            if matches!(tactic, Tactic::Sparing | Tactic::Lavish) {
                self.comparing_work += self.trials.work - before;
            }
            could_be_luckier |= other_end != End::Done && has_luck_mattered(&after);
            end = if other_end == End::Done { other_end } else { end };
            self.keep(node, game, leg, (other_end, after), passing);
        }
        if end != End::Done {
            self.hopeless.extend(signature);
            self.setbacks.extend(could_be_luckier.then_some((node, errand)));
        }
        if node == 0 && self.first_tries.iter().all(|&(other, _)| other != errand) {
            self.first_tries.push((errand, end));
        }
    }

    /// Of an errand, and all that could decide a struggle in it.
    fn signature(&self, view: View<'_>, errand: Errand) -> u64 {
        let (pack, player) = (view.pack(), view.player());
        let gear = player
            .bag
            .stacks()
            .iter()
            .filter(|it| pack[it.item].is_gear() || !pack[it.item].on_use.is_empty());
        let gear =
            gear.flat_map(|it| [it.item.index() as u32, it.count, it.durability.unwrap_or(0)]);
        let statuses = view.statuses(player.actor).map(|(status, _)| status.index() as u32);
        let numbers = pack.counters.ids().map(|id| player.powers[id]);
        let timing = view.turns_to_next_change().filter(|_| self.trials.can_time_harm);
        let place = place(view.actor().zone, timing.map_or(Pos::default(), |_| view.actor().pos));
        let own = [view.actor().hp, player.level, place as u32];
        let all = gear.chain(statuses).chain(numbers).chain(own);
        all.fold(identity(view, errand), |hash, it| scramble(hash ^ u64::from(it)))
    }

    /// Adds what came of a leg, and of the same with windfalls if those could have made a difference.
    fn keep(
        &mut self,
        node: NodeId,
        game: &Game,
        leg: Leg,
        (end, after): (End, Game),
        passing: &mut Vec<(NodeId, Game)>,
    ) {
        let mut outcomes = vec![(leg, end, after)];
        if outcomes[0].2.have_windfalls_mattered() {
            let (lucky, mut after) =
                (Leg { luck: Luck::new(self.pessimism, Some(true)), ..leg }, game.clone());
            let (lucky_end, _) = lucky.run(&mut after, self.trials);
            let can_try_again = matches!(leg.errand, Errand::Meet(kind) if game.pack()[kind].respawn.is_some())
                || matches!(leg.errand, Errand::Wait(_));
            if self.is_wary && (lucky_end == End::Fell || end == End::Fell) {
                return self.setbacks.push((node, leg.errand));
            }
            match self.is_wary && !can_try_again {
                true => self.setbacks.push((node, leg.errand)),
                false => outcomes.push((lucky, lucky_end, after)),
            }
        }
        for (leg, end, after) in outcomes {
            // A fall may be a way forward, where coming back does something.
            let is_back = !matches!(after.view(self.trials.seat).scene(), Scene::Over(_));
            match end {
                End::Done => self.follow(node, game, leg, after, passing),
                End::Fell if is_back && !game.pack().player.on_revive.is_empty() => {
                    match self.is_last_resort {
                        true => _ = self.add(Some((node, Leg { may_fall: true, ..leg })), &after),
                        false => self.setbacks.push((node, leg.errand)),
                    }
                }
                End::Fell | End::Failed => {}
            }
        }
    }

    /// Adds the state after a leg, and repeats the leg for as long as that gains something.
    fn follow(
        &mut self,
        mut node: NodeId,
        before: &Game,
        mut leg: Leg,
        mut game: Game,
        passing: &mut Vec<(NodeId, Game)>,
    ) {
        let seat = self.trials.seat;
        let (scene, zone) = (before.view(seat).scene(), before.view(seat).actor().zone);
        for repeats in 0..MOST_REPEATS {
            let (child, is_new) = self.add(Some((node, leg)), &game);
            let view = game.view(seat);
            let is_visit =
                matches!(view.scene(), Scene::Npc(_)) && !matches!(leg.errand, Errand::Do(_));
            let is_passage = view.actor().zone != zone
                || !matches!(view.scene(), Scene::Explore | Scene::Npc(_));
            if is_visit || (is_new && is_passage) {
                return passing.push((child, game));
            }
            let has_gained = self.nodes[child].worth > self.nodes[node].worth;
            leg.errand = match leg.errand {
                _ if self.goal.is_some() => return,
                _ if !is_new => return drop(self.nodes.pop()),
                Errand::Wait(1) if repeats < 3 || has_gained => Errand::Wait(1),
                Errand::Wait(2..) if repeats < 3 || has_gained => {
                    Errand::Wait(worth_waiting(view).unwrap_or(1))
                }
                Errand::Do(_)
                    if view.scene() == scene
                        && scene != Scene::Explore
                        && (repeats < 12 || has_gained) =>
                {
                    leg.errand
                }
                Errand::Meet(_) | Errand::Do(_) | Errand::DoAt(..) if has_gained => leg.errand,
                _ => return,
            };
            self.nodes[child].game = (repeats % 16 == 15).then(|| game.clone());
            if leg.run(&mut game, self.trials).0 != End::Done {
                return;
            }
            (node, self.errands) = (child, self.errands + 1);
        }
    }

    /// Says whether the state is one to go on from, and not one that has been seen.
    fn add(&mut self, from: Option<(NodeId, Leg)>, game: &Game) -> (NodeId, bool) {
        let (view, id) = (game.view(self.trials.seat), self.nodes.len());
        self.stakes.weigh(view, &mut self.standing);
        self.trials.work += self.stakes.work();
        let (mut nearest, mut entry, mut trail, mut deed) =
            (self.standing.nearness.clone(), 0, 0, None);
        if let Some((parent, leg)) = from {
            let (parent, here) = (&self.nodes[parent], view.actor());
            nearest.iter_mut().zip(&parent.nearest).for_each(|(now, &then)| *now = then.max(*now));
            let is_particular = matches!(
                leg.errand,
                Errand::Touch(_) | Errand::DoAt(..) | Errand::Walk(_)
            ) || matches!(leg.errand, Errand::Meet(kind) if view.pack()[kind].body.is_some() && view.count(Mark::Kind(kind)) == 0);
            deed = is_particular.then(|| identity(view, leg.errand));
            let has_jumped = here.zone != parent.zone || matches!(leg.errand, Errand::Walk(_));
            entry = if has_jumped { place(here.zone, here.pos) } else { parent.entry };
            let has_changed_it =
                self.standing.changes > parent.changes && !matches!(leg.errand, Errand::Meet(_));
            trail = parent.trail.wrapping_add(deed.filter(|_| has_changed_it).unwrap_or(0));
            self.standing.facts.extend(deed.map(|deed| deed | 1 << 63));
        }
        let worth = self.standing.worth + nearest.iter().map(|&it| u64::from(it)).sum::<u64>();
        let (score, turns) = (worth + self.standing.worth_of_health, view.turn());
        let scene = match view.scene() {
            Scene::Talk(line) => 1 + line.index() as u64,
            Scene::Offer(quest) => !(quest.index() as u64),
            Scene::Choosing(facet) => (1 + facet as u64) << 32,
            _ => 0,
        };
        let whereabouts = if self.trials.can_time_harm || view.player().powers.flies {
            place(view.actor().zone, view.actor().pos)
        } else {
            entry
        };
        let is_left_undone = from.is_some_and(|(parent, _)| self.nodes[parent].trail == trail);
        let key = [trail, scene, whereabouts, deed.filter(|_| is_left_undone).unwrap_or(0)]
            .into_iter()
            .fold(self.standing.digest, |key, it| scramble(key ^ it));
        let is_won = self.trials.is_won(game);
        let is_new = is_won
            || self.seen.get(&key).is_none_or(|&(best, soonest)| {
                score > best || (self.trials.can_time_harm && turns < soonest)
            });
        self.nodes.push(Node {
            parent: from.map_or(0, |(parent, _)| parent),
            leg: from.map(|(_, leg)| leg),
            game: None,
            nearest,
            entry,
            zone: view.actor().zone,
            trail,
            score,
            worth,
            turns,
            changes: self.standing.changes,
            titles: [0; 2],
            is_expanded: !is_new,
        });
        if is_won {
            self.goal = self.goal.or(Some((id, true)));
        } else if is_new {
            let (best, soonest) = self.seen.entry(key).or_insert((score, turns));
            (*best, *soonest) = (score.max(*best), turns.min(*soonest));
            self.rank(id, game, from.map_or(0, |(_, leg)| identity(view, leg.errand)));
        }
        (id, is_new)
    }

    /// Makes a node the champion of a fact, if it is better or sooner. Says whether the fact is new.
    fn contend(&mut self, id: NodeId, fact: Fact, tier: usize) -> bool {
        let (score, turns, mut is_new) = (self.nodes[id].score, self.nodes[id].turns, false);
        let holders = self.champions.entry(fact).or_insert_with(|| {
            (is_new, self.nodes[id].titles[tier]) = (true, self.nodes[id].titles[tier] + 2);
            [id; 2]
        });
        let wins = [
            score > self.nodes[holders[0]].score,
            self.trials.can_time_harm && turns < self.nodes[holders[1]].turns,
        ];
        for (holder, _) in holders.iter_mut().zip(wins).filter(|&(_, wins)| wins) {
            self.nodes[*holder].titles[tier] -= 1;
            self.nodes[id].titles[tier] += 1;
            *holder = id;
        }
        is_new
    }

    fn rank(&mut self, id: NodeId, game: &Game, errand: u64) {
        let (score, turns, facts) =
            (self.nodes[id].score, self.nodes[id].turns, std::mem::take(&mut self.standing.facts));
        let (mut is_news, mut is_unheard_of) = (false, false);
        for &fact in &facts {
            is_unheard_of |= fact >> 63 == 0 && !self.history.contains(&fact);
            is_news |= self.contend(id, fact, 0);
            if is_of_a_resource(fact) {
                self.contend(id, scramble(fact ^ errand) | 1 << 63, 1);
            }
        }
        self.trials.work += facts.len() as u64 / 12;
        self.standing.facts = facts;
        if self.nodes[id].titles[0] > 0 {
            self.best_champions.push((score, Reverse(id)));
            self.oldest_champions.push_back(id);
        }
        if self.nodes[id].titles[1] > 0 {
            self.best_of_pairs.push((score, Reverse(id)));
            self.soonest_of_pairs.push(Reverse((turns, id)));
        }
        self.best.push((score, Reverse(id)));
        self.soonest.push(Reverse((turns, id)));
        if is_news || score > self.top_score {
            (self.last_news, self.top_score) = (self.trials.work, score.max(self.top_score));
        }
        if is_unheard_of && score > self.nodes[self.headway.unwrap_or(0)].score {
            self.headway = Some(id);
        }
        let is_on_the_map =
            matches!(game.view(self.trials.seat).scene(), Scene::Explore | Scene::Npc(_));
        self.unrehearsed.extend((id > 0 && is_news && is_on_the_map).then_some(id));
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

fn has_luck_mattered(game: &Game) -> bool {
    game.has_pessimism_mattered() || game.have_windfalls_mattered()
}

/// Whether there may be more to do in a fight than to strike with the best weapon and to heal.
pub(crate) fn has_means_in_a_fight(view: View<'_>) -> bool {
    let (pack, player) = (view.pack(), view.player());
    let is_special =
        |item: ItemId| !pack[item].on_use.is_empty() && view.healing_of(item).is_none();
    player.bag.stacks().iter().any(|stack| is_special(stack.item))
        || pack.skills().any(|(id, _)| player.powers[id] > 0)
}

fn place(zone: ZoneId, pos: Pos) -> u64 {
    scramble((zone.index() as u64) << 32 | u64::from(pos.y) << 16 | u64::from(pos.x))
}

/// Tells apart what errands are aimed at, and how hurt that is.
fn identity(view: View<'_>, errand: Errand) -> u64 {
    let (zone, world) = (view.actor().zone, view.world());
    let hurt_at = |pos: Pos| {
        let thing =
            view.map().get(pos).and_then(|tile| tile.thing).filter(|&it| it != view.player().actor);
        u64::from(world.terrain_hp(zone, pos).unwrap_or(0))
            + thing.map_or(0, |it| u64::from(world[it].hp))
    };
    let (sort, what) = match errand {
        Errand::Meet(kind) => (1, kind.index() as u64),
        Errand::Touch(thing) => (2, thing.index() as u64),
        Errand::Walk(pos) => (3, place(zone, pos)),
        Errand::DoAt(pos, facing, command) => {
            let way = if let Command::Cast(_, way) = command { way } else { facing };
            let hurt: u64 = pos.neighbours().map(hurt_at).iter().sum();
            let means =
                identity(view, Errand::Do(command)).wrapping_add(way.map_or(4, |it| it as u64));
            (4, place(zone, pos) ^ hurt ^ scramble(means))
        }
        Errand::Do(Command::Learn(id) | Command::Cast(id, _)) => (5, id.index() as u64),
        Errand::Do(Command::Say(line)) => (6, line.index() as u64),
        Errand::Do(Command::Craft(recipe, _)) => (7, recipe.index() as u64),
        Errand::Do(command) => match command.pick() {
            Some(Pick::Item(item)) => {
                (8 + u64::from(matches!(command, Command::Buy(..))), item.index() as u64)
            }
            _ => (10, 0),
        },
        Errand::Wait(_) => (11, 0),
    };
    scramble(scramble(sort) ^ what)
}
