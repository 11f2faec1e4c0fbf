//! A list of errands that was found to work, and whether it still does.

use std::collections::VecDeque;

use tomlquest_engine::game::{Game, Luck, Scene, View};

use crate::errands::{End, Leg, Runner};
use crate::trials::Trials;

/// After each errand, so many of those to come are tried again.
const WINDOW: usize = 16;
/// Up to so many errands in a row are left out at once, such as a walk there and back.
const LONGEST_DETOUR: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub legs: VecDeque<Leg>,
    /// Whether its last errand wins. If not, it only leads to where the bot can go on.
    pub wins: bool,
}

impl Leg {
    pub fn run(self, game: &mut Game, trials: &mut Trials) -> (End, Runner) {
        trials.luck = self.luck;
        game.assume(self.luck);
        let mut runner = Runner::new(self.errand, self.tactic, game.view(trials.seat));
        let end = runner.run(game, trials);
        let is_back = self.may_fall && !matches!(game.view(trials.seat).scene(), Scene::Over(_));
        (if end == End::Fell && is_back { End::Done } else { end }, runner)
    }
}

/// Whether each can be done in turn, or else the game is won before one that cannot.
fn play<'a>(legs: impl IntoIterator<Item = &'a Leg>, game: &mut Game, trials: &mut Trials) -> bool {
    legs.into_iter().all(|leg| trials.is_won(game) || leg.run(game, trials).0 == End::Done)
}

impl Plan {
    /// Whether it works from a game, as far ahead as is worth looking.
    fn works(&self, game: &Game, window: usize, trials: &mut Trials) -> bool {
        let mut game = game.clone();
        let is_whole = self.legs.len() <= window;
        play(self.legs.iter().take(window), &mut game, trials)
            && (!(self.wins && is_whole) || trials.is_won(&game))
    }

    /// Says whether it works from where the player stands now, if need be with an errand that has just
    /// been done tried again, or with its next few left out.
    pub fn mend(&mut self, view: View<'_>, last: Option<Leg>, trials: &mut Trials) -> bool {
        if self.legs.is_empty() && !self.wins {
            return false;
        }
        // Where creatures move at random, one copy on which it fails is no proof.
        let has_creatures = !view.world().active(view.actor().zone).is_empty();
        for sample in (1..3).filter(|_| has_creatures && !self.legs.is_empty()) {
            if self.works(&trials.imagine(view, sample), WINDOW, trials) {
                return true;
            }
        }
        let game = trials.imagine(view, 0);
        let again =
            last.into_iter().flat_map(|leg| (1..=3).map(move |times| (0, times, Some(leg))));
        let changes = [(0, 0, None)].into_iter().chain(again);
        for (left_out, times, leg) in
            changes.chain((1..=LONGEST_DETOUR).map(|count| (count, 0, None)))
        {
            let added = leg.into_iter().flat_map(|leg| std::iter::repeat_n(leg, times));
            let legs = VecDeque::from_iter(added.chain(self.legs.iter().copied().skip(left_out)));
            let changed = Self { legs, wins: self.wins };
            if !changed.legs.is_empty() && changed.works(&game, WINDOW + times, trials) {
                *self = changed;
                return true;
            }
        }
        false
    }

    /// Whether it wins on a copy whose dice are rolled.
    pub fn wins_by_chance(&self, mut game: Game, trials: &mut Trials) -> bool {
        let fair =
            Vec::from_iter(self.legs.iter().map(|&leg| Leg { luck: Luck::default(), ..leg }));
        play(&fair, &mut game, trials) && trials.is_won(&game)
    }

    /// Leaves out each errand that the win does not need. It goes from the end, so that what was only
    /// for something needless goes too.
    pub fn shorten(&mut self, start: &Game, trials: &mut Trials) {
        let (mut legs, mut games) = (Vec::from(self.legs.clone()), vec![start.clone()]);
        for leg in &legs {
            let mut game = games[games.len() - 1].clone();
            leg.run(&mut game, trials);
            games.push(game);
        }
        for first in (0..legs.len()).rev() {
            let mut count = 1;
            while count <= LONGEST_DETOUR && first + count < legs.len() && !trials.is_spent() {
                let mut game = games[first].clone();
                if play(&legs[first + count..], &mut game, trials) && trials.is_won(&game) {
                    legs.drain(first..first + count);
                    count = 0;
                }
                count += 1;
            }
        }
        self.legs = legs.into();
    }
}
