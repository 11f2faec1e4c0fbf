//! Which state a search follows next. For each fact that has been seen, the best state that has it is a
//! champion, and champions come first. So a search climbs as a player who does everything would, and yet
//! keeps the state in which a scarce key is still unspent.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::stakes::{Fact, is_of_a_resource, scramble};

pub(super) type NodeId = usize;

/// Champions are of one fact, or of an errand and a resource together.
const OF_FACTS: usize = 0;
const OF_PAIRS: usize = 1;

#[derive(Clone, Copy)]
enum Queue {
    BestChampion,
    OldestChampion,
    BestOfPairs,
    SoonestOfPairs,
    Best,
    Soonest,
}

use Queue::{Best, BestChampion, BestOfPairs, OldestChampion, Soonest, SoonestOfPairs};

/// They take turns, since each has packs that defeat it.
const ROTA: [Queue; 14] = [
    BestChampion,
    OldestChampion,
    BestOfPairs,
    BestChampion,
    SoonestOfPairs,
    BestChampion,
    BestOfPairs,
    SoonestOfPairs,
    Best,
    BestChampion,
    OldestChampion,
    BestOfPairs,
    SoonestOfPairs,
    Soonest,
];

#[derive(Clone, Copy, Default)]
struct Entry {
    score: u64,
    turns: u64,
    /// How many of each sort it holds.
    titles: [u32; 2],
    is_expanded: bool,
}

#[derive(Default)]
pub(super) struct Queues {
    entries: Vec<Entry>,
    /// For each fact or pair, the node with the best score, and the soonest.
    champions: FxHashMap<Fact, [NodeId; 2]>,
    best_champions: BinaryHeap<(u64, Reverse<NodeId>)>,
    oldest_champions: VecDeque<NodeId>,
    best_of_pairs: BinaryHeap<(u64, Reverse<NodeId>)>,
    soonest_of_pairs: BinaryHeap<Reverse<(u64, NodeId)>>,
    best: BinaryHeap<(u64, Reverse<NodeId>)>,
    soonest: BinaryHeap<Reverse<(u64, NodeId)>>,
}

impl Queues {
    /// Adds a node, with its facts and the errand that led to it. Says whether any of the facts is new.
    pub fn add(
        &mut self,
        (id, score, turns): (NodeId, u64, u64),
        (facts, errand): (&[Fact], u64),
        is_sooner_better: bool,
    ) -> bool {
        self.entries.resize(id, Entry::default());
        self.entries.push(Entry { score, turns, ..Entry::default() });
        let mut is_news = false;
        for &fact in facts {
            is_news |= self.contend(id, (fact, OF_FACTS), is_sooner_better);
            if is_of_a_resource(fact) {
                self.contend(id, (scramble(fact ^ errand) | 1 << 63, OF_PAIRS), is_sooner_better);
            }
        }
        if self.entries[id].titles[OF_FACTS] > 0 {
            self.best_champions.push((score, Reverse(id)));
            self.oldest_champions.push_back(id);
        }
        if self.entries[id].titles[OF_PAIRS] > 0 {
            self.best_of_pairs.push((score, Reverse(id)));
            self.soonest_of_pairs.push(Reverse((turns, id)));
        }
        self.best.push((score, Reverse(id)));
        self.soonest.push(Reverse((turns, id)));
        is_news
    }

    /// Makes a node a champion, if it is better or sooner. Says whether the title is new.
    fn contend(
        &mut self,
        id: NodeId,
        (title, sort): (Fact, usize),
        is_sooner_better: bool,
    ) -> bool {
        let (Entry { score, turns, .. }, mut is_new) = (self.entries[id], false);
        let holders = self.champions.entry(title).or_insert_with(|| {
            (is_new, self.entries[id].titles[sort]) = (true, self.entries[id].titles[sort] + 2);
            [id; 2]
        });
        let wins = [
            score > self.entries[holders[0]].score,
            is_sooner_better && turns < self.entries[holders[1]].turns,
        ];
        for (holder, _) in holders.iter_mut().zip(wins).filter(|&(_, wins)| wins) {
            self.entries[*holder].titles[sort] -= 1;
            self.entries[id].titles[sort] += 1;
            *holder = id;
        }
        is_new
    }

    pub fn mark_expanded(&mut self, node: NodeId) {
        self.entries.get_mut(node).into_iter().for_each(|entry| entry.is_expanded = true);
    }

    pub fn has_champions(&self, counts_pairs: bool) -> bool {
        !self.best_champions.is_empty() || (counts_pairs && !self.best_of_pairs.is_empty())
    }

    /// The node to follow on a turn of the rota.
    pub fn pop(&mut self, turn: usize) -> Option<NodeId> {
        [ROTA[turn % ROTA.len()], BestChampion, BestOfPairs, Best]
            .into_iter()
            .find_map(|it| self.pop_from(it))
    }

    fn pop_from(&mut self, queue: Queue) -> Option<NodeId> {
        loop {
            let (node, sort) = match queue {
                BestChampion => (self.best_champions.pop()?.1.0, Some(OF_FACTS)),
                OldestChampion => (self.oldest_champions.pop_front()?, Some(OF_FACTS)),
                BestOfPairs => (self.best_of_pairs.pop()?.1.0, Some(OF_PAIRS)),
                SoonestOfPairs => (self.soonest_of_pairs.pop()?.0.1, Some(OF_PAIRS)),
                Best => (self.best.pop()?.1.0, None),
                Soonest => (self.soonest.pop()?.0.1, None),
            };
            let entry = &self.entries[node];
            if !entry.is_expanded && sort.is_none_or(|sort| entry.titles[sort] > 0) {
                return Some(node);
            }
        }
    }
}
