//! The graph of a game's states, grown breadth first on every core. One with shortcuts leaves out states that
//! others outdo, so it tells the best win and no traps.

use std::collections::{BTreeMap, VecDeque};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use tomlquest_engine::analysis::{Doubts, Freedom, Move, Moves, Position};
use tomlquest_engine::game::{Game, Outcome, Scene, SeatId};

use super::measure::Measure;
use super::traps::Cost;

const SEAT: SeatId = SeatId::FIRST;
/// So many states are expanded at once, at most. The result does not depend on the cores.
const BATCH: usize = 256;
/// No more moves than this are tried from one state.
const MOST_MOVES: u64 = 50_000;
/// The games of the states that wait are kept in so many bytes. The others' are played again.
const CACHE_BYTES: usize = 128 << 20;

pub(super) type StateId = u32;
/// With its game, if there was room to keep that.
type Waiting = (StateId, Option<Box<Game>>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// Not all that can be done from it is in the graph.
    Open,
    Closed,
    Won,
    Lost,
}

#[derive(Clone, Copy)]
pub(super) struct State {
    /// How it was first come to, which is by the fewest moves.
    pub origin: Option<(StateId, Move)>,
    pub status: Status,
    pub is_at_rest: bool,
    /// What that move cost.
    pub cost: Cost,
    health: u32,
}

struct Successor {
    position: Position,
    state: State,
    rank: u32,
    /// Unless it is known already.
    game: Option<Game>,
}

pub(super) struct Graph {
    pub moves: Moves,
    pub freedom: Freedom,
    pub has_own_dice: bool,
    pub start: Game,
    measure: Option<Measure>,
    pub states: Vec<State>,
    pub edges: Vec<(StateId, StateId)>,
    ids: FxHashMap<Position, StateId>,
    /// By their rank.
    waiting: BTreeMap<u32, VecDeque<Waiting>>,
    expanded: u64,
    cached: usize,
    most_cached: usize,
    /// Those of all its states together.
    pub doubts: Doubts,
    /// The win that is worth most, and of those the nearest.
    pub best: Option<(StateId, i64)>,
    /// The moves that have been tried.
    pub work: u64,
}

impl Graph {
    pub fn new(
        start: &Game,
        measure: Option<Measure>,
        freedom: Freedom,
        has_own_dice: bool,
    ) -> Self {
        let moves = Moves::new(start.pack(), freedom, has_own_dice);
        Self { freedom, has_own_dice, ..Self::of(start, measure, moves) }
    }

    /// If the pack allows any, or has puzzles whose states are worth taking in some order.
    pub fn with_shortcuts(start: &Game, measure: Option<Measure>) -> Option<Self> {
        let prize =
            measure.and_then(|it| if let Measure::Formula(id) = it { Some(id) } else { None });
        let moves = Moves::with_shortcuts(start, prize).or_else(|| Moves::for_puzzles(start))?;
        Some(Self::of(start, measure, moves))
    }

    /// What is left of one with shortcuts, once those that were found not to hold are given up.
    pub fn mended(self) -> Option<Self> {
        if self.doubts.has_luck
            || self.doubts.is_partial
            || (self.has_ended() && self.doubts.needs > self.freedom)
        {
            return None;
        }
        let Some(limited) = self.doubts.limited else { return Some(self) };
        let moves = self.moves.without(&self.start, limited)?;
        Some(Self { work: self.work, ..Self::of(&self.start, self.measure, moves) })
    }

    fn of(start: &Game, measure: Option<Measure>, moves: Moves) -> Self {
        let view = start.view(SEAT);
        // A game shares its maps with others, but for a list of their rows and the rows that it has changed.
        let sides =
            start.pack().zones.iter().map(|(_, it)| usize::from(it.size.width.max(it.size.height)));
        let bytes = 8000
            + 100 * sides.max().unwrap_or(0)
            + view.world().things().count()
            + 16 * start.pack().counters.len();
        let position = moves.position(start);
        let mut graph = Self {
            moves,
            freedom: Freedom::Hold,
            has_own_dice: false,
            start: start.clone(),
            measure,
            states: Vec::new(),
            edges: Vec::new(),
            ids: FxHashMap::default(),
            waiting: BTreeMap::new(),
            expanded: 0,
            cached: 0,
            most_cached: CACHE_BYTES / bytes,
            doubts: Doubts::default(),
            best: None,
            work: 0,
        };
        let state = State {
            origin: None,
            status: status_of(start),
            is_at_rest: position.is_at_rest,
            cost: Cost::Choice,
            health: view.actor().hp,
        };
        graph.add(Successor { position, state, rank: 0, game: Some(start.clone()) });
        graph
    }

    /// Whether it has no state left to expand.
    pub fn has_ended(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether it holds all that can ever happen.
    pub fn is_complete(&self) -> bool {
        self.has_ended() && !self.doubts.is_partial && self.doubts.needs <= self.freedom
    }

    /// The same search with the freedom that it was found to need, if that is more.
    pub fn widened(&self) -> Option<Self> {
        let is_due = self.has_ended() && self.doubts.needs > self.freedom;
        is_due.then(|| Self {
            work: self.work,
            ..Self::new(&self.start, self.measure, self.doubts.needs, self.has_own_dice)
        })
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<State>()
            + self.edges.capacity() * size_of::<(StateId, StateId)>()
            + self.ids.capacity() * (size_of::<(Position, StateId)>() + 4)
            + self.waiting.values().map(|it| it.capacity() * 16).sum::<usize>()
            + CACHE_BYTES * self.cached / self.most_cached.max(1)
    }

    /// The moves from the start to a state.
    pub fn way_to(&self, state: StateId) -> Vec<Move> {
        let origins = std::iter::successors(self.states[state as usize].origin, |&(from, _)| {
            self.states[from as usize].origin
        });
        let mut way = Vec::from_iter(origins.map(|(_, step)| step));
        way.reverse();
        way
    }

    /// Expands the next few states, which should take about `work` moves at most.
    pub fn grow(&mut self, work: u64, must_stop: &(dyn Fn() -> bool + Sync)) {
        let affordable = (work.saturating_mul(self.expanded) / self.work.max(1)).min(self.expanded);
        let Some(mut first) = self.waiting.first_entry() else { return };
        let count = (affordable as usize).clamp(1, BATCH).min(first.get().len());
        let mut batch = Vec::from_iter(first.get_mut().drain(..count));
        if first.get().is_empty() {
            first.remove();
        }
        self.cached -= batch.iter().filter(|(_, game)| game.is_some()).count();
        batch.retain(|&(id, _)| self.states[id as usize].status == Status::Open);
        self.expanded += batch.len() as u64;
        let expand =
            |(id, game)| (id, self.expand(id, game, work.clamp(1000, MOST_MOVES), must_stop));
        for (id, (successors, doubts, work)) in
            batch.into_par_iter().map(expand).collect::<Vec<_>>()
        {
            if !doubts.is_partial && doubts.needs <= self.freedom {
                self.states[id as usize].status = Status::Closed;
            }
            self.doubts.needs = self.doubts.needs.max(doubts.needs);
            self.doubts.has_luck |= doubts.has_luck;
            self.doubts.is_partial |= doubts.is_partial;
            self.doubts.limited = self.doubts.limited.or(doubts.limited);
            self.work += work;
            for successor in successors {
                let to = self.add(successor);
                self.edges.push((id, to));
            }
        }
    }

    fn expand(
        &self,
        id: StateId,
        game: Option<Box<Game>>,
        most: u64,
        must_stop: &(dyn Fn() -> bool + Sync),
    ) -> (Vec<Successor>, Doubts, u64) {
        let game = game.map_or_else(|| self.replay(id), |game| *game);
        let (mut successors, mut seen, mut work) = (Vec::new(), FxHashSet::default(), 0);
        let doubts = self.moves.each(&game, &mut |step, after, events| {
            let position = self.moves.position(&after);
            let health = after.view(SEAT).actor().hp;
            if seen.insert((position, health)) {
                let (status, cost) = (status_of(&after), Cost::of(events, &after));
                let state = State {
                    origin: Some((id, step)),
                    status,
                    is_at_rest: position.is_at_rest,
                    cost,
                    health,
                };
                let is_needed = status == Status::Won
                    || (successors.len() < BATCH
                        && self
                            .ids
                            .get(&position)
                            .is_none_or(|&it| self.states[it as usize].health < health));
                let rank = self.moves.rank(&after);
                successors.push(Successor {
                    position,
                    state,
                    rank,
                    game: is_needed.then_some(after),
                });
            }
            work += 1;
            work < most && !(work % 64 == 0 && must_stop())
        });
        (successors, doubts, work)
    }

    fn replay(&self, state: StateId) -> Game {
        let mut game = self.start.clone();
        self.way_to(state).into_iter().for_each(|step| _ = self.moves.make(&mut game, step));
        game
    }

    fn add(&mut self, Successor { position, state, rank, game }: Successor) -> StateId {
        let id = self.states.len() as StateId;
        let known = self.ids.entry(position).or_insert(id);
        if let Some(rival) = self.states.get_mut(*known as usize) {
            if rival.health >= state.health {
                return *known;
            }
            (rival.status, *known) = (Status::Closed, id);
        }
        self.states.push(state);
        match (state.status, game) {
            (Status::Won, Some(game)) => {
                let value = self.measure.map_or(0, |measure| measure.of(game.view(SEAT)));
                self.best = self.best.filter(|&(_, best)| best >= value).or(Some((id, value)));
            }
            (Status::Open, game) => {
                let game = game.filter(|_| self.cached < self.most_cached).map(Box::new);
                self.cached += usize::from(game.is_some());
                self.waiting.entry(rank).or_default().push_back((id, game));
            }
            _ => {}
        }
        id
    }
}

fn status_of(game: &Game) -> Status {
    match game.view(SEAT).scene() {
        Scene::Over(Outcome::Won) => Status::Won,
        Scene::Over(_) => Status::Lost,
        _ => Status::Open,
    }
}
