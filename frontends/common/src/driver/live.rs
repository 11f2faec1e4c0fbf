//! A game in real time: sends the clock's ticks, and steers the player between them.

use std::collections::VecDeque;

use tomlquest_engine::game::{Command, Event};
use tomlquest_engine::pack::{Direction, Pos};

use super::{Driver, Reply};
use crate::metronome::Metronome;

/// More taps than this in one step are taken for a slip.
const MOST_TAPS: usize = 3;
/// A bot that gives this many commands without letting a turn pass has had its turn.
const MOST_BOT_COMMANDS: u32 = 20;

/// What a player does with a direction's key.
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
pub(super) struct Live {
    pub is_running: bool,
    metronome: Metronome,
    held: Vec<Direction>,
    taps: VecDeque<Direction>,
    /// The tiles that have just been struck, each with its turn.
    swept: Vec<(Pos, u64)>,
}

impl Live {
    pub fn running(is_running: bool) -> Self {
        Self { is_running, ..Self::default() }
    }
}

impl Reply {
    pub(super) fn absorb(&mut self, next: Self) {
        self.events.extend(next.events);
        self.warnings.extend(next.warnings);
        self.remark = next.remark.or(self.remark.take());
    }
}

impl Driver {
    /// Lets time pass of itself in scenes that are in real time, or pauses it. It is paused at first,
    /// and then each `wait` is one turn.
    pub fn set_running(&mut self, is_running: bool) {
        self.live.is_running = is_running;
        if !self.is_live() {
            self.live.metronome.stop();
            self.let_go();
        }
    }

    /// Whether time is passing of itself: [`Driver::keep_time`] must then be called when it is due.
    pub fn is_live(&self) -> bool {
        self.live.is_running && self.menus.is_clear() && self.view().turns_per_second().is_some()
    }

    /// When a turn is next due, if time is passing.
    pub fn next_turn_at(&self, now: u64) -> Option<u64> {
        self.is_live().then(|| self.live.metronome.next_beat().unwrap_or(now))
    }

    /// Plays the turns that are due by now, in milliseconds from any fixed moment. Nothing, if none is.
    pub fn keep_time(&mut self, now: u64) -> Option<Reply> {
        self.set_running(self.live.is_running);
        let rate = self.view().turns_per_second().filter(|_| self.is_live())?;
        let (due, mut reply) = (self.live.metronome.due(now, rate), Reply::default());
        self.session.count_time();
        for _ in 0..due * u64::from(self.bot_pace()) {
            if self.is_live() {
                reply.absorb(self.tick());
            }
        }
        (due > 0).then_some(reply)
    }

    fn tick(&mut self) -> Reply {
        let (turn, mut reply) = (self.view().turn(), Reply::default());
        for _ in 0..MOST_BOT_COMMANDS {
            if self.is_bot_playing() && self.view().turn() == turn {
                reply.absorb(self.bot_command());
            }
        }
        if self.view().turn() == turn && !self.is_bot_playing() {
            let waited = self.play(Command::Wait).unwrap_or_default();
            reply.absorb(self.logged(waited));
            reply.absorb(self.step_on());
        }
        reply
    }

    /// Takes account of a direction's key, and steps at once if the player can.
    pub fn steer(&mut self, direction: Direction, push: Push) -> Reply {
        self.live.held.retain(|&held| held != direction);
        self.live.held.extend((push == Push::Hold).then_some(direction));
        let counts = match push {
            Push::Release => false,
            Push::Repeat => self.live.taps.is_empty() && !self.is_mid_step(),
            Push::Hold | Push::Tap => self.live.taps.len() < MOST_TAPS,
        };
        if !counts || !self.is_live() {
            return Reply::default();
        }
        self.interrupt();
        self.live.taps.push_back(direction);
        self.step_on()
    }

    /// No key is held any more.
    pub fn let_go(&mut self) {
        self.live.held.clear();
        self.live.taps.clear();
    }

    pub(super) fn is_mid_step(&self) -> bool {
        self.view().turns_to_act(self.view().player().actor) > 0
    }

    /// The oldest tap that leads anywhere, or else the latest held key that does, so that holding
    /// two keys takes the next turning.
    fn step_on(&mut self) -> Reply {
        if self.is_mid_step() || !self.is_live() {
            return Reply::default();
        }
        if self.errand.is_some() {
            return self.advance();
        }
        let (view, live) = (self.session.game.view(self.seat), &mut self.live);
        let mut ways =
            std::iter::from_fn(|| live.taps.pop_front()).chain(live.held.iter().rev().copied());
        let step = ways.find(|&way| view.check(Command::Move(way)).is_ok());
        let reply = step.and_then(|way| self.play(Command::Move(way)).ok()).unwrap_or_default();
        self.logged(reply)
    }

    /// The tiles that the last command struck, or in real time the last third of a second.
    pub fn swept(&self) -> impl Iterator<Item = Pos> {
        self.live.swept.iter().map(|&(pos, _)| pos)
    }

    pub(super) fn note_for_live(&mut self, events: &[Event]) {
        let (turn, linger) = (
            self.view().turn(),
            self.pack().clock.map_or(0, |clock| clock.turns_per_second.div_ceil(3)),
        );
        self.live.swept.retain(|&(_, then)| (then..then + u64::from(linger)).contains(&turn));
        for event in events {
            match *event {
                Event::Swept { pos } => self.live.swept.push((pos, turn)),
                // A key that was held into a defeat must not run on into the next.
                Event::Revived { .. } => self.let_go(),
                _ => {}
            }
        }
    }
}
