//! The skills and items that the number keys stand for on the map.

use tomlquest_engine::game::{Choice, Command};
use tomlquest_engine::pack::Button;

use crate::{Entry, Scribe};

/// The number keys go no further.
const MOST_BUTTONS: usize = 9;

impl Scribe<'_> {
    /// Each that the player has, with its number from 1. Unless the pack has chosen, they are the skills and then the items.
    pub fn buttons(&self) -> Vec<(usize, Entry)> {
        let choices = self.view.choices().into_iter().filter(|it| !Self::is_moot(it.refusal));
        let mut at_hand =
            Vec::from_iter(choices.filter_map(|it| Some((self.button_for(it.command)?, it))));
        let chosen: Vec<Option<Choice>> = if self.pack.hud.buttons.is_empty() {
            // Those that are learnt come later, so that learning one leaves the usual keys as they were.
            at_hand.sort_by_key(|&(button, _)| match button {
                Button::Skill(id) => u8::from(self.pack[id].start == 0),
                Button::Item(_) => 2,
            });
            at_hand.into_iter().map(|it| Some(it.1)).take(MOST_BUTTONS).collect()
        } else {
            let choice_for = |button: &Button| Some(at_hand.iter().find(|it| it.0 == *button)?.1);
            self.pack.hud.buttons.iter().map(|all| all.iter().find_map(choice_for)).collect()
        };
        (1..)
            .zip(chosen)
            .filter_map(|(number, choice)| Some((number, self.entry(choice?))))
            .collect()
    }

    fn button_for(&self, command: Command) -> Option<Button> {
        match command {
            Command::Cast(skill, _) => Some(Button::Skill(skill)),
            Command::Use(_) | Command::Throw(..) => Some(Button::Item(self.picked(command)?.item)),
            _ => None,
        }
    }
}
