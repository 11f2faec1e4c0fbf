//! Facts, the ways to make each true from others, and the cheapest way to every one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::pack::{Id, typed_index};
use crate::sorting::Sort;

typed_index! {
    /// A fact's position in its graph.
    FactId,
}

/// One way to a fact. It costs `effort` plus `times` the cost of all that it needs.
#[derive(Clone, Debug)]
pub(super) struct Way<How> {
    pub gives: FactId,
    pub needs: Vec<FactId>,
    pub effort: u64,
    pub times: u64,
    pub how: How,
}

#[derive(Clone, Debug)]
pub(super) struct Graph<How> {
    ways: Vec<Way<How>>,
    /// For each fact, the ways that need it.
    needed_by: Vec<Vec<u32>>,
    /// And the ways that give it.
    given_by: Vec<Vec<u32>>,
}

impl<How> Default for Graph<How> {
    fn default() -> Self {
        Self { ways: Vec::new(), needed_by: Vec::new(), given_by: Vec::new() }
    }
}

impl<How> Graph<How> {
    pub fn add_fact(&mut self) -> FactId {
        self.needed_by.push(Vec::new());
        self.given_by.push(Vec::new());
        FactId::from_index(self.needed_by.len() - 1)
    }

    /// A way needs at least one fact.
    pub fn add_way(&mut self, way: Way<How>) {
        for need in &way.needs {
            self.needed_by[need.index()].push(self.ways.len() as u32);
        }
        self.given_by[way.gives.index()].push(self.ways.len() as u32);
        self.ways.push(way);
    }

    /// Every way to a fact, in the order in which they were added.
    pub fn ways_to(&self, fact: FactId) -> impl Iterator<Item = &Way<How>> + Clone {
        self.given_by[fact.index()].iter().map(|&way| &self.ways[way as usize])
    }
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    cost: u64,
    /// `None` for a fact that was granted.
    way: Option<u32>,
    is_settled: bool,
}

/// What follows from the facts granted so far (Knuth's generalisation of Dijkstra's algorithm).
/// A fact's way needs only facts that were settled before it, so following ways down always ends.
#[derive(Clone, Debug)]
pub(super) struct Solution<How> {
    graph: Arc<Graph<How>>,
    facts: Vec<Standing>,
    /// For each way, how many of its needs are not settled, and the cost of those that are.
    waiting: Vec<(u32, u64)>,
    queue: BinaryHeap<Reverse<(u64, FactId)>>,
}

impl<How> Solution<How> {
    pub fn new(graph: &Arc<Graph<How>>) -> Self {
        Self {
            graph: graph.clone(),
            facts: vec![
                Standing { cost: u64::MAX, way: None, is_settled: false };
                graph.needed_by.len()
            ],
            waiting: graph.ways.iter().map(|way| (way.needs.len() as u32, 0)).collect(),
            queue: BinaryHeap::new(),
        }
    }

    pub fn grant(&mut self, fact: FactId, cost: u64) {
        if !self.facts[fact.index()].is_settled {
            self.facts[fact.index()] = Standing { cost, way: None, is_settled: true };
            self.pass_on(fact, cost);
        }
    }

    pub fn solve(&mut self) {
        while self.settle_next().is_some() {}
    }

    /// Settles the cheapest fact that follows from those so far, if any does.
    pub fn settle_next(&mut self) -> Option<FactId> {
        while let Some(Reverse((cost, fact))) = self.queue.pop() {
            if !std::mem::replace(&mut self.facts[fact.index()].is_settled, true) {
                self.pass_on(fact, cost);
                return Some(fact);
            }
        }
        None
    }

    fn pass_on(&mut self, fact: FactId, cost: u64) {
        for &index in &self.graph.needed_by[fact.index()] {
            let (unsettled, sum) = &mut self.waiting[index as usize];
            (*unsettled, *sum) = (*unsettled - 1, sum.saturating_add(cost));
            if *unsettled > 0 {
                continue;
            }
            let way = &self.graph.ways[index as usize];
            let cost = sum.saturating_mul(way.times).saturating_add(way.effort).min(u64::MAX - 1);
            let standing = &mut self.facts[way.gives.index()];
            if !standing.is_settled && cost < standing.cost {
                (standing.cost, standing.way) = (cost, Some(index));
                self.queue.push(Reverse((cost, way.gives)));
            }
        }
    }

    pub fn cost(&self, fact: FactId) -> Option<u64> {
        let standing = self.facts[fact.index()];
        standing.is_settled.then_some(standing.cost)
    }

    /// Every way to a fact whose needs are all in reach, the cheapest first.
    pub fn open_ways(&self, fact: FactId) -> impl Iterator<Item = &Way<How>> {
        let price = |way: &Way<How>| {
            let sum = way
                .needs
                .iter()
                .try_fold(0_u64, |sum, &need| Some(sum.saturating_add(self.cost(need)?)))?;
            Some(sum.saturating_mul(way.times).saturating_add(way.effort))
        };
        let mut ways: SmallVec<[_; 8]> =
            self.graph.ways_to(fact).filter_map(|way| Some((price(way)?, way))).collect();
        ways.order_by(|&(cost, _)| cost);
        ways.into_iter().map(|(_, way)| way)
    }

    /// The cheapest way to a fact, unless it is out of reach or was granted.
    pub fn way(&self, fact: FactId) -> Option<&Way<How>> {
        Some(&self.graph.ways[self.facts[fact.index()].way? as usize])
    }
}
