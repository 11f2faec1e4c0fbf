//! Where things are pushed or slide, no errand is as good as another, so each move is searched.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use tomlquest_engine::analysis::{Move, Moves};
use tomlquest_engine::game::{Game, Luck, Scene};
use tomlquest_engine::pack::Mark;

use super::Plan;
use crate::errands::{Errand, Leg, Tactic};
use crate::trials::Trials;

/// Trying a move is worth so many commands.
const MOVE_WORK: u64 = 4;

/// The way to a win, or else into a zone that has not been entered.
pub(crate) fn solve_puzzle(imagined: &Game, trials: &mut Trials) -> Option<Plan> {
    let (start, seat) = (imagined.laid_open(), trials.seat);
    let moves = Moves::for_puzzles(&start)?;
    let is_further =
        |game: &Game| start.view(seat).count(Mark::Zone(game.view(seat).actor().zone)) == 0;
    let mut origins: Vec<Option<(usize, Move)>> = vec![None];
    let (mut seen, mut games) =
        (FxHashSet::from_iter([moves.position(&start)]), vec![Some(start.clone())]);
    let (mut queue, mut goal) = (BinaryHeap::from([Reverse((0, 0, 0))]), None);
    while let Some(Reverse((_, depth, node))) =
        queue.pop().filter(|_| goal.is_none() && !trials.is_spent())
    {
        moves.each(&games[node].take()?, &mut |step, after, _| {
            trials.work += MOVE_WORK;
            let is_won = trials.is_won(&after);
            if (is_won || !matches!(after.view(seat).scene(), Scene::Over(_)))
                && seen.insert(moves.position(&after))
            {
                goal = (is_won || is_further(&after)).then_some((origins.len(), is_won));
                queue.push(Reverse((2 * moves.rank(&after) + depth, depth + 1, origins.len())));
                origins.push(Some((node, step)));
                games.push(Some(after));
            }
            goal.is_none() && !trials.is_spent()
        });
    }
    let ((last, wins), mut game, mut commands) = (goal?, start.clone(), Vec::new());
    let way = Vec::from_iter(std::iter::successors(origins[last], |&(node, _)| origins[node]));
    for &(_, step) in way.iter().rev() {
        moves.play(&mut game, step, |_, command, _| commands.push(command)).ok()?;
    }
    let leg = |command| Leg {
        errand: Errand::Do(command),
        tactic: Tactic::Rush,
        luck: Luck::default(),
        may_fall: false,
    };
    Some(Plan { legs: commands.into_iter().map(leg).collect(), wins })
}
