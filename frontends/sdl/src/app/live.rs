//! A game in real time: its keys, its pauses, and its turns as they fall due.

use tomlquest_common::driver::Push;

use super::App;
use crate::controls::Control;
use crate::motion::Ms;
use crate::ui::{Action, Page};

impl App {
    /// Time stands still under any of the window's own pages.
    pub(super) fn keep_time(&mut self, now: Ms) {
        self.driver.set_running(self.pages.is_empty());
        if let Some(reply) = self.driver.keep_time(now) {
            self.absorb(reply, now);
        }
    }

    /// Says whether it was one of a live game's own.
    pub(super) fn live_control(&mut self, control: Control, is_down: bool, now: Ms) -> bool {
        self.driver.set_running(self.pages.is_empty());
        match control {
            _ if !self.driver.is_live() || self.driver.is_bot_playing() => return false,
            Control::Move(direction) => {
                let reply =
                    self.driver.steer(direction, if is_down { Push::Hold } else { Push::Release });
                self.absorb(reply, now);
            }
            Control::Confirm | Control::Wait if is_down => self.use_first_skill(now),
            _ => return false,
        }
        true
    }

    pub(super) fn use_first_skill(&mut self, now: Ms) {
        match self.driver.scribe().skills_at_hand().into_iter().next() {
            Some(skill) if skill.refusal.is_none() => self.ask(skill.request, now),
            _ => self.cue("refuse"),
        }
    }

    /// The window or a controller has been lost.
    pub(super) fn look_away(&mut self, now: Ms) {
        self.held.clear();
        if self.driver.is_live() && self.pages.is_empty() {
            self.act(Action::Open(Page::Menu), now);
        }
    }
}
