//! The exact answer for one seed: a search of the game itself, seeing everything.
//!
//! One graph has the dice fall in every way. It is the game's own if nothing is left to chance, and
//! otherwise shows what no luck could change. A second then follows the seed's dice. A third takes shortcuts,
//! in a pack that allows them. The bots' play and
//! their search find wins that lie too deep for either.

mod graph;
mod measure;
mod traps;
mod walkthrough;

use std::time::{Duration, Instant};

use tomlquest_bots::{Temperament, win_outright};
use tomlquest_engine::analysis::Freedom;
use tomlquest_engine::game::{Command, Events, Game, Outcome, Scene, SeatId};

use self::graph::Graph;
pub use self::measure::Measure;
pub use self::traps::{Cost, Trap};
use self::walkthrough::Walkthrough;
pub(crate) use self::walkthrough::deed;
use crate::game::{Budget, Ending, Step, play_for};

/// What the graphs may take between them. With what it takes to read them, the whole stays under 1 GiB.
const MOST_BYTES: usize = 500 << 20;
/// The moves that are tried before anything else, and for traps once a win is found.
const BRIEF: u64 = 60_000;
/// The moves between two looks at the clock.
const STRETCH: u64 = 20_000;
/// The work of the bots' search, for each second that there is.
const SEARCH_WORK_A_SECOND: u64 = 100_000;
const MOST_SEARCH_WORK: u64 = 3_000_000;

/// What to find out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Question {
    /// What to have most of at the win. Without it, any win will do.
    pub maximize: Option<Measure>,
    /// Whether to go on looking for traps once the rest is answered.
    pub wants_all_traps: bool,
    /// The time that it may take.
    pub time: Duration,
}

impl Question {
    /// Whether the game can be won, within a time.
    pub fn new(time: Duration) -> Self {
        Self { maximize: None, wants_all_traps: false, time }
    }
}

/// Why a search did not try everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// Its time ran out.
    Time,
    /// Its memory did.
    Memory,
    /// Some state has more moves, or more ways for the dice to fall, than are tried.
    Moves,
    /// The game has other seats, whose play is not searched.
    Seats,
}

/// A way to win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Win {
    /// Each with the seat that gives it.
    pub commands: Vec<(SeatId, Command)>,
    /// What the measure is then, or 0.
    pub value: i64,
    /// The turns that it takes.
    pub turns: u64,
}

/// What was found out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// The best that was found.
    pub win: Option<Win>,
    /// A sentence for each errand of that.
    pub walkthrough: Vec<String>,
    /// Whether everything was tried. With no win, the game is then unwinnable; with one, none is better.
    pub is_exhaustive: bool,
    /// Whether other dice would win a game that is unwinnable with its own.
    pub is_bad_luck: bool,
    /// What stopped the search before the question was answered.
    pub limit: Option<Limit>,
    /// The states that it came to.
    pub states: u64,
    /// The traps that it is sure of, in a game that can be won.
    pub traps: Vec<Trap>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Which {
    AnyDice,
    OwnDice,
    Short,
}

struct Solver<'a> {
    /// With nothing hidden.
    start: &'a Game,
    /// As a player has it.
    veiled: &'a Game,
    question: Question,
    began: Instant,
    progress: &'a dyn Fn(u64),
    any_dice: Graph,
    own_dice: Option<Graph>,
    short: Option<Graph>,
    answer: Answer,
}

/// Searches a game. `progress` is told the states so far.
pub fn solve(start: &Game, question: Question, progress: &dyn Fn(u64)) -> Answer {
    let (start, veiled) = (&start.laid_open(), start);
    let mut solver = Solver::new([start, veiled], question, progress);
    if start.view(SeatId::FIRST).round().is_some() {
        solver.ask_the_bot();
        return Answer { limit: Some(Limit::Seats), ..solver.answer };
    }
    while solver.any_dice.work < BRIEF
        && !solver.is_out_of_time()
        && solver.grow(Which::AnyDice, STRETCH)
    {}
    solver.short = Graph::with_shortcuts(start, question.maximize);
    while solver.short.as_ref().is_some_and(|it| it.work < 4 * BRIEF)
        && solver.must_go_on()
        && solver.grow(Which::Short, STRETCH)
    {}
    if !solver.is_settled() {
        solver.ask_the_bot();
    }
    if solver.answer.win.is_none() && solver.must_go_on() {
        let work = SEARCH_WORK_A_SECOND.saturating_mul(question.time.as_millis() as u64) / 1000;
        win_outright(start, work.min(MOST_SEARCH_WORK))
            .into_iter()
            .for_each(|it| solver.offer_commands(it));
    }
    solver.finish()
}

/// What a brief search finds. It counts moves and not time, so it finds the same anywhere.
pub(crate) fn solve_briefly(start: &Game, moves: u64) -> Answer {
    let (start, veiled) = (&start.laid_open(), start);
    let mut solver = Solver::new([start, veiled], Question::new(Duration::MAX), &|_| {});
    while solver.any_dice.work < moves
        && solver.grow(Which::AnyDice, (moves - solver.any_dice.work).min(STRETCH))
    {}
    solver.short = Graph::with_shortcuts(start, None);
    while solver.short.as_ref().is_some_and(|it| it.work < 4 * moves)
        && solver.must_go_on()
        && solver.grow(Which::Short, STRETCH)
    {}
    let traps =
        std::cmp::max_by_key(traps::find(&solver.any_dice), solver.answer.traps.clone(), Vec::len);
    Answer { is_exhaustive: solver.is_exhaustive(), traps, ..solver.answer }
}

impl<'a> Solver<'a> {
    fn new([start, veiled]: [&'a Game; 2], question: Question, progress: &'a dyn Fn(u64)) -> Self {
        let any_dice = Graph::new(start, question.maximize, Freedom::Hold, false);
        let (began, answer) = (Instant::now(), Answer::default());
        Self {
            start,
            veiled,
            question,
            began,
            progress,
            any_dice,
            own_dice: None,
            short: None,
            answer,
        }
    }

    fn is_out_of_time(&self) -> bool {
        self.began.elapsed() >= self.question.time
    }

    fn bytes(&self) -> usize {
        self.own_dice.iter().chain(&self.short).chain([&self.any_dice]).map(Graph::bytes).sum()
    }

    /// Whether nothing that was not tried could change the answer.
    fn is_exhaustive(&self) -> bool {
        let found = self.answer.win.as_ref().map(|win| win.value);
        let has_the_best = self.any_dice.best.map(|(_, value)| value) == found;
        (self.any_dice.is_complete() && has_the_best)
            || self.own_dice.iter().chain(&self.short).any(Graph::is_complete)
    }

    fn is_settled(&self) -> bool {
        self.is_exhaustive() || (self.answer.win.is_some() && self.question.maximize.is_none())
    }

    fn must_go_on(&self) -> bool {
        !self.is_settled() && !self.is_out_of_time()
    }

    /// Says whether that graph had anything left to try.
    fn grow(&mut self, which: Which, moves: u64) -> bool {
        let (began, time) = (self.began, self.question.time);
        let graph = match (which, &mut self.short) {
            (Which::AnyDice, _) => &mut self.any_dice,
            (Which::OwnDice, _) => self.own_dice.get_or_insert_with(|| {
                Graph::new(self.start, self.question.maximize, Freedom::Hold, true)
            }),
            (Which::Short, Some(graph)) => graph,
            (Which::Short, None) => return false,
        };
        if let Some(wider) = graph.widened() {
            if which == Which::AnyDice {
                self.answer.traps = traps::find(graph);
            }
            *graph = wider;
        }
        if graph.has_ended() {
            return false;
        }
        let (states, best) = (graph.states.len(), graph.best);
        graph.grow(moves, &|| began.elapsed() >= time);
        self.answer.states += (graph.states.len() - states) as u64;
        (self.progress)(self.answer.states);
        if let Some((state, _)) = graph.best.filter(|_| graph.best != best) {
            let (mut game, mut commands) = (self.start.clone(), Vec::new());
            for step in graph.way_to(state) {
                _ = graph.moves.play(&mut game, step, |_, command, _| commands.push(command));
            }
            self.offer_commands(commands);
        }
        self.short = self.short.take().and_then(Graph::mended);
        true
    }

    fn ask_the_bot(&mut self) {
        let (mut game, mut commands) = (self.veiled.clone(), Vec::new());
        let budget = Budget {
            until: self.began.checked_add(self.question.time),
            ..Budget::usual(game.pack())
        };
        let played =
            play_for(Temperament::Careful, &mut game, budget, |Step { seat, command, .. }| {
                commands.push((seat, command))
            });
        if played.0.ending == Ending::Won {
            self.offer(commands);
        }
    }

    fn offer_commands(&mut self, commands: Vec<Command>) {
        self.offer(commands.into_iter().map(|command| (SeatId::FIRST, command)).collect());
    }

    /// Keeps some commands, if they win with the game's own dice, and no better win is known.
    fn offer(&mut self, commands: Vec<(SeatId, Command)>) {
        let (mut game, mut events) = (self.start.clone(), Events::default());
        let is_accepted = commands.iter().all(|&(seat, command)| {
            events.clear();
            game.apply(seat, command, &mut events).is_ok()
        });
        let view = game.view(SeatId::FIRST);
        let value = self.question.maximize.map_or(0, |measure| measure.of(view));
        let is_better = self.answer.win.as_ref().is_none_or(|best| value > best.value);
        if is_accepted && view.scene() == Scene::Over(Outcome::Won) && is_better {
            self.answer.win = Some(Win { commands, value, turns: view.turn() });
        }
    }

    fn finish(mut self) -> Answer {
        // A game may be won before its first command.
        self.offer(Vec::new());
        self.answer.states += 1;
        self.answer.limit = loop {
            let wants_traps = self.question.wants_all_traps
                && self.answer.win.is_some()
                && !self.any_dice.is_complete();
            if self.is_settled() && !wants_traps {
                break None;
            } else if self.is_out_of_time() {
                break Some(Limit::Time);
            } else if self.bytes() > MOST_BYTES {
                break Some(Limit::Memory);
            }
            if !self.is_settled() && self.grow(Which::Short, STRETCH) {
                continue;
            }
            let needs_own_dice = self.any_dice.doubts.has_luck && !self.is_settled();
            if !(self.grow(Which::AnyDice, STRETCH)
                | (needs_own_dice && self.grow(Which::OwnDice, STRETCH)))
            {
                break Some(Limit::Moves);
            }
        };
        self.answer.is_exhaustive = self.is_exhaustive();
        self.answer.is_bad_luck =
            self.answer.win.is_none() && self.answer.is_exhaustive && self.any_dice.best.is_some();
        (self.own_dice, self.short) = (None, None);
        let Some(win) = &self.answer.win else {
            return Answer { traps: Vec::new(), ..self.answer };
        };
        let own = Vec::from_iter(win.commands.iter().map(|&(_, command)| command));
        let traps = std::cmp::max_by_key(self.answer.traps, traps::find(&self.any_dice), Vec::len);
        Answer { walkthrough: Walkthrough::of(self.start, &own), traps, ..self.answer }
    }
}
