//! The keys of a game in real time: which are down, and which wait their turn.

use std::collections::VecDeque;

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::{Chord, CounterId, Direction};

/// More taps than this in one step are taken for a slip.
const MOST_TAPS: usize = 4;

/// What a player does with the key of a direction, a button or a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Push {
    /// Presses it: one step as soon as can be, and more until it is let go.
    Hold,
    /// Lets it go.
    Release,
    /// Presses it, on a keyboard that will not say when it is let go.
    Tap,
    /// Is still holding it, on such a keyboard. It counts only if the player can step now.
    Repeat,
}

#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<Direction>,
    /// The steps that wait for the one under way, and whatever was asked for after them.
    taps: VecDeque<Command>,
    /// The skill whose key is down, if holding that does anything.
    pub skill: Option<(usize, CounterId)>,
    lanes_down: Chord,
    /// Tapped since the last beat, on a keyboard that does not say when a key is let go.
    lanes_typed: Chord,
}

impl Controls {
    /// Takes account of a direction's key, and says whether it asks for a step.
    pub fn steer(&mut self, direction: Direction, push: Push, is_mid_step: bool) -> bool {
        self.held.retain(|&held| held != direction);
        self.held.extend((push == Push::Hold).then_some(direction));
        match push {
            Push::Release => false,
            Push::Repeat => self.taps.is_empty() && !is_mid_step,
            Push::Hold | Push::Tap => self.taps.len() < MOST_TAPS,
        }
    }

    pub fn has_taps(&self) -> bool {
        !self.taps.is_empty()
    }

    pub fn tap(&mut self, command: Command) {
        self.taps.extend((self.taps.len() < MOST_TAPS).then_some(command));
    }

    /// The oldest, if it need not wait.
    pub fn next_tap(&mut self, must_wait: impl FnOnce(Command) -> bool) -> Option<Command> {
        self.taps.pop_front_if(|command| !must_wait(*command))
    }

    /// The way that the player will face once their keys have had their effect, if those say.
    pub fn way(&self) -> Option<Direction> {
        let tapped = self
            .taps
            .iter()
            .rev()
            .find_map(|it| if let Command::Move(way) = *it { Some(way) } else { None });
        self.held.last().copied().or(tapped)
    }

    /// The latest first.
    pub fn held_steps(&self) -> impl Iterator<Item = Command> {
        self.held.iter().rev().map(|&way| Command::Move(way))
    }

    pub fn finger(&mut self, lane: u8, push: Push) {
        match push {
            Push::Hold | Push::Release => {
                self.lanes_down = self.lanes_down.with(lane, push == Push::Hold)
            }
            Push::Tap | Push::Repeat => self.lanes_typed = self.lanes_typed.with(lane, true),
        }
    }

    pub fn chord(&self) -> Chord {
        self.lanes_down.lanes().chain(self.lanes_typed.lanes()).collect()
    }

    pub fn begin_beat(&mut self) {
        self.lanes_typed = Chord::default();
    }

    pub fn let_lanes_go(&mut self) {
        (self.lanes_down, self.lanes_typed) = Default::default();
    }
}
