//! A game in real time: its keys, its pauses, and its turns as they fall due.

use tomlquest_driver::Push;
use tomlquest_screens::Lanes;
use tomlquest_screens::prompt::Request;

use super::{App, Input};
use crate::controls::{Control, control_for, lane_buttons};
use crate::motion::Ms;
use crate::screens::control_of;
use crate::ui::{Action, Page};

/// On a controller, those for the buttons after the first.
const PAD_BUTTONS: [Control; 7] = [
    Control::Wait,
    Control::Bag,
    Control::Back,
    Control::Recipes,
    Control::Skills,
    Control::Face,
    Control::Explore,
];

fn push(is_down: bool) -> Push {
    if is_down { Push::Hold } else { Push::Release }
}

impl App {
    /// Alone, time stands still under any of the window's own pages.
    pub(super) fn keep_time(&mut self, now: Ms) {
        self.driver.set_running(self.pages.is_empty());
        if let Some(reply) = self.driver.keep_time(now) {
            self.absorb(reply, now);
        }
        self.keep_song_in_time(now);
    }

    /// Says whether it was one of a song's own. Lanes go by place, whatever else those keys are bound to.
    pub(super) fn song_input(&mut self, input: Input<'_>, now: Ms) -> bool {
        let view = self.driver.view();
        let Some(lanes) = view
            .performance()
            .filter(|_| self.driver.is_live() && !self.driver.is_bot_playing())
            .map(|performance| view.pack()[performance.song].lanes)
        else {
            return false;
        };
        let (lane, strikes, is_down) = match input {
            Input::Key(key, is_down) => (
                Lanes::places(lanes).iter().position(|&place| place == key),
                key == "Space" || control_for(&self.settings, key) == Some(Control::Confirm),
                is_down,
            ),
            Input::Button(control, is_down) => (
                lane_buttons(lanes).iter().position(|&(button, _)| button == control),
                matches!(control, Control::Confirm | Control::Move(_)),
                is_down,
            ),
            _ => return false,
        };
        self.uses_controller = matches!(input, Input::Button(..));
        // A key is judged by the beat that it is pressed on, even between two frames.
        self.keep_time(now);
        let reply = match lane {
            Some(lane) => self.driver.finger(lane as u8, push(is_down)),
            None if strikes && is_down => self.driver.strike(),
            None => return strikes,
        };
        self.absorb(reply, now);
        true
    }

    /// Says whether it was one of a live game's own.
    pub(super) fn live_control(&mut self, control: Control, is_down: bool, now: Ms) -> bool {
        self.driver.set_running(self.pages.is_empty());
        match control {
            _ if !self.driver.is_live() || self.driver.is_bot_playing() => return false,
            Control::Move(direction) => {
                let reply = self.driver.steer(direction, push(is_down));
                self.absorb(reply, now);
            }
            _ if self.driver.view().round().is_some() => return false,
            Control::Confirm => self.press_button(1, push(is_down), now),
            Control::Number(number) => self.press_button(number, push(is_down), now),
            _ if self.uses_controller
                && let Some(place) = PAD_BUTTONS.iter().position(|&it| it == control) =>
            {
                let numbers =
                    Vec::from_iter(self.driver.scribe().buttons().into_iter().map(|it| it.0));
                let Some(&number) =
                    numbers.get(place + 1).or(numbers.first().filter(|_| place == 0))
                else {
                    return false;
                };
                self.press_button(number, push(is_down), now)
            }
            Control::Wait => self.press_button(1, push(is_down), now),
            _ => return false,
        }
        true
    }

    /// Says whether it stands for an entry of a showdown's menu. A controller has X to vote, LB to speak and Y for
    /// perks, and F5 opens those too.
    pub(super) fn showdown_control(&mut self, control: Control, now: Ms) -> bool {
        let control = match control {
            Control::Wait => Control::Vote,
            Control::Bag | Control::Reload => Control::Perks,
            Control::Recipes => Control::Talk,
            control => control,
        };
        let entry = self.screen.menu.iter().find(|entry| {
            self.is_on_map()
                && self.driver.view().round().is_some()
                && control_of(&entry.request) == Some(control)
        });
        match entry.map(|entry| (entry.request.clone(), entry.refusal.is_some())) {
            Some((Request::Open(_), true)) => self.cue("refuse"),
            Some((request, _)) => self.ask(request, now),
            // The key that opened one of its menus closes it.
            None if self.driver.view().round().is_some()
                && self.pages.is_empty()
                && matches!(
                    control,
                    Control::Vote | Control::Perks | Control::Talk | Control::Map
                ) =>
            {
                self.ask(Request::Back, now)
            }
            None => return false,
        }
        true
    }

    pub(super) fn press_button(&mut self, number: usize, push: Push, now: Ms) {
        let reply = self.driver.press_button(number, push);
        self.absorb(reply, now);
    }

    /// A game that has just been saved or loaded waits to be taken up.
    pub(super) fn hold_on(&mut self) {
        if self.driver.is_live() && !self.driver.is_in_party() && self.pages.is_empty() {
            self.pages.push(Page::Menu);
            self.refresh();
        }
    }

    /// The window or a controller has been lost.
    pub(super) fn look_away(&mut self, now: Ms) {
        self.held.clear();
        self.fingers = Default::default();
        self.driver.let_go();
        if self.driver.is_live() && self.pages.is_empty() && !self.driver.is_in_party() {
            self.act(Action::Open(Page::Menu), now);
        }
    }
}
