//! Traps: states in which the game goes on, and can no longer be won.

use tomlquest_engine::game::{Event, Events, Game, SeatId};
use tomlquest_engine::world::Tile;

use super::graph::{Graph, StateId, Status};
use super::walkthrough::Walkthrough;

/// No more are told of.
const MOST_TRAPS: usize = 5;
/// The ways into no more than this many are played, to find those that differ.
const MOST_LOOKED_AT: usize = 200;

/// A way to make the game unwinnable.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Trap {
    /// The shortest way into it, a sentence for each errand. By the last, the game cannot be won.
    pub way: Vec<String>,
    /// What is lost by that.
    pub cost: Cost,
    /// The turn by which it is done.
    pub turn: u64,
}

/// What the last move into a trap costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cost {
    /// Something is spent or settled.
    Choice,
    /// Only health.
    Health,
    /// Only time.
    Time,
}

impl Cost {
    pub(super) fn of(events: &Events, after: &Game) -> Self {
        let (player, events) =
            (after.view(SeatId::FIRST).player().actor, events.seen_by(SeatId::FIRST));
        let settles = |event| {
            matches!(event, Event::Spent { .. } | Event::Used { .. } | Event::Broke { .. })
                || matches!(
                    event,
                    Event::Opened { .. } | Event::Cleared { .. } | Event::Defeated { .. }
                )
        };
        let hurts = |event| {
            matches!(event, Event::Damaged { thing, .. } if thing == player)
                || matches!(event, Event::Engaged { .. } | Event::Fled | Event::FailedToFlee)
        };
        let is_plain = |tile: &Tile| after.pack()[tile.terrain].on_stand.is_empty();
        match events.clone().next() {
            Some(Event::Waited) => Self::Time,
            _ if events.clone().any(hurts) && !events.clone().any(settles) => Self::Health,
            // A push or a slide cannot be walked back.
            _ if after.pack().has_puzzles() => Self::Choice,
            Some(Event::Moved { to, .. })
                if after.view(SeatId::FIRST).map().get(to).is_some_and(is_plain) =>
            {
                Self::Time
            }
            _ => Self::Choice,
        }
    }
}

/// For each state, those with a move to it.
struct Sources {
    starts: Vec<u32>,
    all: Vec<StateId>,
}

impl Sources {
    fn of(graph: &Graph) -> Self {
        let mut starts = vec![0; graph.states.len() + 1];
        graph.edges.iter().for_each(|&(_, to)| starts[to as usize] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut all = vec![0; graph.edges.len()];
        for &(from, to) in &graph.edges {
            starts[to as usize] -= 1;
            all[starts[to as usize] as usize] = from;
        }
        Self { starts, all }
    }

    /// Marks each state that `is_first`, and then each with a move to a marked one, if `follows` says so.
    fn spread(
        &self,
        is_first: impl Fn(usize) -> bool,
        mut follows: impl FnMut(usize) -> bool,
    ) -> Vec<bool> {
        let mut is_marked = Vec::from_iter((0..self.starts.len() - 1).map(is_first));
        let mut next = Vec::from_iter((0..is_marked.len()).filter(|&state| is_marked[state]));
        while let Some(state) = next.pop() {
            for &from in &self.all[self.starts[state] as usize..self.starts[state + 1] as usize] {
                if !is_marked[from as usize] && follows(from as usize) {
                    is_marked[from as usize] = true;
                    next.push(from as usize);
                }
            }
        }
        is_marked
    }
}

/// Those that the graph is sure of, the nearest first. A state that can only end in defeat is no trap: the
/// player finds out.
pub(super) fn find(graph: &Graph) -> Vec<Trap> {
    let (sources, states) = (Sources::of(graph), &graph.states);
    let may_win =
        sources.spread(|it| matches!(states[it].status, Status::Won | Status::Open), |_| true);
    let mut ways_out = vec![0_u32; states.len()];
    graph.edges.iter().for_each(|&(from, _)| ways_out[from as usize] += 1);
    let is_doomed = sources.spread(
        |it| states[it].status == Status::Lost,
        |from| {
            ways_out[from] -= 1;
            ways_out[from] == 0 && !states[from].is_at_rest
        },
    );
    let is_entrance = |&state: &usize| {
        !may_win[state]
            && !is_doomed[state]
            && states[state].origin.is_some_and(|(from, _)| may_win[from as usize])
    };
    let mut entrances = Vec::from_iter((0..states.len()).filter(is_entrance));
    entrances.sort_by_key(|&state| states[state].cost);
    let (mut traps, mut gists) = (Vec::new(), Vec::new());
    for state in entrances.into_iter().take(MOST_LOOKED_AT) {
        let (mut game, mut story) = (graph.start.clone(), Walkthrough::default());
        for step in graph.way_to(state as StateId) {
            _ = graph.moves.play(&mut game, step, |before, command, events| {
                story.add(before, command, events)
            });
        }
        let cost = states[state].cost;
        let gist = (cost, story.last_deed().filter(|_| cost == Cost::Choice));
        if traps.len() < MOST_TRAPS && !gists.contains(&gist) {
            gists.push(gist);
            traps.push(Trap { way: story.finish(), cost, turn: game.view(SeatId::FIRST).turn() });
        }
    }
    traps
}
