//! The bots' search, for one who may see everything.

use rustc_hash::FxHashSet;
use tomlquest_engine::analysis::Scope;
use tomlquest_engine::game::{Command, Game, SeatId};

use crate::errands::{Next, Runner};
use crate::search::{Search, Stakes};
use crate::trials::Trials;

/// Searches errands on a game itself, with its own dice, for so much work: a command is about 1. It is
/// no fair player. Gives the commands of a win, if it finds one.
pub fn win_outright(game: &Game, work: u64) -> Option<Vec<Command>> {
    let view = game.view(SeatId::FIRST);
    let scope = Scope::of(view);
    let (stakes, mut trials) = (Stakes::of(game.pack(), &scope), Trials::new(view, &scope));
    let history = FxHashSet::default();
    let mut plan =
        trials.within(work, |it| Search::new(&stakes, it, &history, None).run(game, None)).plan?;
    trials.within(work / 2, |trials| plan.shorten(game, trials));
    let (mut game, mut commands) = (game.clone(), Vec::new());
    for leg in plan.legs {
        let mut runner = Runner::new(leg.errand, leg.tactic, game.view(trials.seat));
        while let Next::Play(command) =
            runner.next(game.view(trials.seat), &mut trials, &mut || false)
        {
            trials.apply(&mut game, command);
            commands.push(command);
        }
    }
    trials.is_won(&game).then_some(commands)
}
