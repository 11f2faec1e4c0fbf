//! A game in real time: sends the clock's ticks, and steers the player between them.

use tomlquest_engine::game::{Command, Event, Judgement, Refusal, Scene};
use tomlquest_engine::pack::{Direction, Pos};
use tomlquest_screens::Timing;

use super::Driver;
use crate::display::Cover;
use crate::play::{Autoplay, Controls};
use crate::{Push, Reply};

impl Driver {
    /// Lets time pass of itself in scenes that are in real time, or pauses it. It is paused at first,
    /// and then each `wait` is one turn. With other people, time passes whatever this says.
    pub fn set_running(&mut self, is_running: bool) {
        self.live.is_running = is_running;
        if !self.is_ticking() {
            self.live.metronome.stop();
        }
        if !self.is_live() {
            self.let_go();
        }
    }

    /// Whether the game is on show and running, so that keys act as they are pressed.
    pub fn is_live(&self) -> bool {
        self.live.is_running && self.menus.is_clear() && self.view().pace().is_some()
    }

    /// Whether a menu of a running showdown is open, where there is no time to press Enter after a number.
    pub fn is_picking(&self) -> bool {
        self.live.is_running && self.menus.is_at_a_showdowns() && self.menus.cover.is_none()
    }

    /// Whether time is passing of itself: [`Driver::keep_time`] must then be called when it is due.
    pub fn is_ticking(&self) -> bool {
        self.is_live()
            || (self.is_in_party() && !self.menus.is_at_title && self.view().pace().is_some())
    }

    /// When [`Driver::keep_time`] is next due, if it is.
    pub fn next_tick_at(&self, now: u64) -> Option<u64> {
        (self.is_ticking() && !self.is_guest())
            .then(|| self.live.metronome.next_beat().unwrap_or(now))
    }

    /// When the last tick was, while time is passing.
    pub fn last_tick_at(&self) -> Option<u64> {
        self.live.metronome.last_beat().filter(|_| self.is_ticking())
    }

    /// Plays the turns that are due by now, in milliseconds from any fixed moment. Nothing, if none is.
    pub fn keep_time(&mut self, now: u64) -> Option<Reply> {
        self.live.now = now;
        self.set_running(self.live.is_running);
        let pace = self.view().pace().filter(|_| self.is_ticking() && !self.is_guest())?;
        let (due, mut reply) = (self.live.metronome.due(now, pace), Reply::default());
        self.session.count_time();
        for _ in 0..due * u64::from(self.bot_pace()) {
            if self.is_ticking() && self.view().pace() == Some(pace) {
                reply.absorb(self.tick());
            }
        }
        (due > 0).then_some(reply)
    }

    fn tick(&mut self) -> Reply {
        let mut reply = self.bot_until_tick();
        let waited = if self.is_bot_playing() {
            self.apply(Command::Wait)
        } else {
            self.play(Command::Wait)
        };
        reply.absorb(self.logged(waited.unwrap_or_default()));
        reply.absorb(self.after_tick());
        reply
    }

    /// What the player's keys, or their bot, do with a new turn.
    pub(super) fn after_tick(&mut self) -> Reply {
        self.dismiss_bot_at_the_end();
        self.session.autoplay.iter_mut().for_each(Autoplay::note_tick);
        match self.view().scene() {
            _ if self.is_bot_playing() => self.bot_until_tick(),
            Scene::Rhythm => {
                self.live.controls.begin_beat();
                self.try_command(Command::Hold(self.live.controls.chord(), None))
            }
            _ => self.step_on(),
        }
    }

    /// Takes account of a direction's key, and steps at once if the player can.
    pub fn steer(&mut self, direction: Direction, push: Push) -> Reply {
        let is_mid_step = self.is_mid_step();
        if !self.live.controls.steer(direction, push, is_mid_step) || !self.is_live() {
            return Reply::default();
        }
        self.interrupt();
        if self.is_charging() {
            return self.try_command(Command::Face(direction));
        }
        self.live.controls.tap(Command::Move(direction));
        self.step_on()
    }

    /// Takes account of the key of a lane, which is counted from 0.
    pub fn finger(&mut self, lane: u8, push: Push) -> Reply {
        self.live.controls.finger(lane, push);
        self.try_command(Command::Hold(self.live.controls.chord(), None))
    }

    /// Strikes the lanes that are held.
    pub fn strike(&mut self) -> Reply {
        let (lateness, pace) = (self.lateness_ms(), self.view().pace());
        let reply = self.act(Command::Strike(self.live.controls.chord(), None));
        let is_right = |it: &Event| {
            matches!(it, Event::Judged { judgement: Judgement::Hit | Judgement::Holding, .. })
        };
        if let Some((ms, pace)) = lateness.zip(pace).filter(|_| reply.events.iter().any(is_right)) {
            let timing = &mut self.live.afterglow.timing;
            timing.last_ms = Some(ms);
            timing.counts[Timing::side(ms, pace.per_ms)] += 1;
        }
        reply
    }

    /// In a running song, how long ago the middle of the beat was, when time was last kept. That is when its row is on the line.
    pub(super) fn lateness_ms(&self) -> Option<i32> {
        let beat_ms = self.pack()[self.view().performance()?.song].beat_ms;
        Some(
            self.live.now.saturating_sub(self.last_tick_at()?).min(beat_ms.into()) as i32
                - beat_ms as i32 / 2,
        )
    }

    /// Whether the keyboard is known to say when a key is let go.
    pub fn hears_releases(&self) -> bool {
        self.live.hears_releases
    }

    /// Takes it to do so from here on.
    pub fn expect_releases(&mut self) {
        self.live.hears_releases = true;
    }

    /// Gives a command as soon as the player is free, and has taken the steps that were tapped before it. If it is refused
    /// then, nothing is said.
    pub fn act(&mut self, command: Command) -> Reply {
        self.interrupt();
        if self.live.controls.has_taps()
            || matches!(self.view().check(command), Err(Refusal::Busy(_)))
        {
            self.live.controls.tap(command);
            return Reply::default();
        }
        self.try_command(command)
    }

    pub(super) fn try_command(&mut self, command: Command) -> Reply {
        // A step into a wall still turns the player.
        let command = match (command, self.view().check(command)) {
            (Command::Move(way), Err(_)) => Command::Face(way),
            _ => command,
        };
        let reply = self.view().check(command).ok().and_then(|()| self.play(command).ok());
        self.logged(reply.unwrap_or_default())
    }

    pub(super) fn is_mid_step(&self) -> bool {
        self.view().turns_to_act(self.view().player().actor) > 0 || self.is_awaiting_host()
    }

    /// No key is held any more.
    pub fn let_go(&mut self) {
        self.live.controls = Controls::default();
    }

    /// The oldest tap that leads anywhere, or else the latest held key that does, so that holding
    /// two keys takes the next turning.
    fn step_on(&mut self) -> Reply {
        if self.is_mid_step() || !self.is_ticking() {
            return Reply::default();
        }
        if self.session.errand.is_some() {
            return self.advance();
        }
        let mut reply = Reply::default();
        loop {
            let (view, is_mid_step) = (self.session.view(), self.is_mid_step());
            let must_wait = |it| {
                is_mid_step
                    && (matches!(it, Command::Move(_))
                        || matches!(view.check(it), Err(Refusal::Busy(_))))
            };
            let Some(command) = self.live.controls.next_tap(must_wait) else { break };
            reply.absorb(self.try_command(command));
        }
        let steps = self.live.controls.held_steps().filter(|_| !self.is_charging());
        let held = self
            .held_skill()
            .into_iter()
            .chain(steps)
            .find(|&it| !self.is_mid_step() && self.view().check(it).is_ok());
        held.into_iter().for_each(|command| reply.absorb(self.try_command(command)));
        reply
    }

    /// The tiles that the last command struck, or in real time the last third of a second.
    pub fn swept(&self) -> impl Iterator<Item = Pos> {
        self.live.afterglow.swept()
    }

    /// What some events mean for the keys and the menus.
    pub(super) fn react_to(&mut self, events: &[Event]) {
        self.live.afterglow.note(self.session.view(), events);
        for event in events {
            match *event {
                // A key that was held into a defeat must not run on into the next.
                Event::Revived { .. } => self.let_go(),
                Event::SongBegun { .. } => self.live.controls.let_lanes_go(),
                Event::PhaseBegun { .. } => self.menus.close_a_showdowns(),
                // With other people nothing waits, and a duellist needs their keys.
                Event::Called { seats }
                    if seats.contains(&self.session.seat) && self.is_in_party() =>
                {
                    self.menus.uncover(|cover| matches!(cover, Cover::Sheet(..)));
                    self.live.is_running = true;
                }
                _ => {}
            }
        }
    }
}
