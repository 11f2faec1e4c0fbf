//! The page on which a delay is measured: its clicks, and the player's taps.

use super::{App, Input};
use crate::calibration::{BEAT_MS, Sense};
use crate::controls::{Control, control_for};
use crate::motion::Ms;
use crate::ui::Page;

impl App {
    pub(super) fn click_on_the_beat(&mut self, now: Ms) {
        let beat = now / BEAT_MS * BEAT_MS;
        let is_due = std::mem::replace(&mut self.taps.last_click, beat) + BEAT_MS == beat;
        if is_due && self.pages.last() == Some(&Page::Measuring(Sense::Sound)) {
            self.cue(if self.pack.sounds.find("hit").is_some() { "hit" } else { "select" });
        }
    }

    /// Says whether it was a tap.
    pub(super) fn tap(&mut self, input: Input<'_>, now: Ms) -> bool {
        let Some(&Page::Measuring(sense)) = self.pages.last() else { return false };
        let is_a_tap = match input {
            Input::Key(key, true) => control_for(&self.settings, key) == Some(Control::Confirm),
            Input::Button(control, true) => control == Control::Confirm,
            _ => false,
        };
        if let Some(delay) = is_a_tap.then(|| self.taps.add(now)).flatten() {
            sense.set_delay(&mut self.settings, delay);
            self.pages.pop();
            self.deaf_until = now + 2 * BEAT_MS;
            self.keep_settings();
            self.refresh();
        }
        is_a_tap
    }
}
