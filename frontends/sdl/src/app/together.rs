//! Other players: hearing them, and typing a name, an address or a line to them.

use tomlquest_screens::prompt::{Request, Together};

use super::{App, Input};
use crate::controls::Control;
use crate::motion::Ms;
use crate::ui::{Field, Page};

const LONGEST_TEXT: usize = 160;

impl App {
    /// Deals with what other players have sent. While there are any, it is to be called every few
    /// milliseconds.
    pub fn listen(&mut self, now: u64) {
        if let Some(reply) = self.driver.listen(now) {
            if reply.is_another_game {
                self.pages.clear();
            }
            self.absorb(reply, now);
        }
    }

    /// Whether [`Input::Letter`] is wanted.
    pub fn is_typing(&self) -> bool {
        matches!(self.pages.last(), Some(Page::Typing(_)))
    }

    /// Says whether a field took it.
    pub(super) fn type_in(&mut self, input: Input<'_>, now: Ms) -> bool {
        let Some(&Page::Typing(field)) = self.pages.last() else { return false };
        let text = &mut self.form[field as usize];
        match input {
            Input::Letter(letter)
                if !letter.is_control() && text.chars().count() < LONGEST_TEXT =>
            {
                text.push(letter)
            }
            Input::Key("Backspace", true) => _ = text.pop(),
            Input::Key("Return" | "Keypad Enter", true)
            | Input::Button(Control::Confirm, true)
            | Input::Click(..) => self.end_typing(field, true, now),
            Input::Key("Escape", true) | Input::Button(Control::Back, true) | Input::OtherClick => {
                self.end_typing(field, false, now)
            }
            _ => {}
        }
        true
    }

    fn end_typing(&mut self, field: Field, is_done: bool, now: Ms) {
        self.pages.pop();
        let text = std::mem::take(&mut self.form[field as usize]);
        let kept = match field {
            Field::Name => &mut self.settings.name,
            Field::Address => &mut self.settings.address,
            Field::Chat if is_done && !text.trim().is_empty() => {
                return self.ask(Request::Together(Together::Chat(text)), now);
            }
            // A code is kept nowhere else.
            Field::Code => {
                return {
                    self.form[field as usize] = text;
                    self.refresh()
                };
            }
            Field::Chat => &mut String::new(),
        };
        if is_done {
            *kept = text;
        }
        self.form[field as usize].clone_from(kept);
        if is_done && matches!(field, Field::Name | Field::Address) {
            self.keep_settings();
        }
        self.refresh();
    }
}
