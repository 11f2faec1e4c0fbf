//! The keys of skills and items in real time. What one does goes the way that the player faces.

use tomlquest_engine::game::Command;
use tomlquest_engine::pack::{CounterId, Direction, Skill};
use tomlquest_screens::prompt::Request;

use super::Driver;
use crate::{Push, Reply};

impl Driver {
    /// Takes account of a button, which is counted from 1. A skill that is held is kept up, or else charged until it is let go.
    pub fn press_button(&mut self, number: usize, push: Push) -> Reply {
        if push == Push::Release {
            let was_charging = self.is_charging();
            let skill =
                self.live.controls.skill.take_if(|it| it.0 == number).filter(|_| was_charging);
            return skill.map(|(_, id)| self.act(self.aimed(id))).unwrap_or_default();
        }
        let button = self.scribe().buttons().into_iter().find(|it| it.0 == number);
        let Some(Request::Play(command)) = button.map(|it| it.1.request) else {
            return Reply::default();
        };
        let command = match command {
            Command::Cast(id, _) => {
                let is_for_holding =
                    |it: &Skill| it.is_sustained() || it.combo.is_some() || it.charge.is_some();
                let is_held = push == Push::Hold
                    && self.pack()[id].skill.as_ref().is_some_and(is_for_holding);
                self.live.controls.skill = is_held.then_some((number, id));
                if self.is_charging() {
                    return Reply::default();
                }
                self.aimed(id)
            }
            Command::Throw(pick, _) => Command::Throw(
                pick,
                self.view().mark_towards(self.way(), self.view().range_of(pick)),
            ),
            command => command,
        };
        // A key that repeats by itself must not leave blows waiting.
        if push == Push::Repeat && (self.is_mid_step() || self.live.controls.has_taps()) {
            return Reply::default();
        }
        self.act(command)
    }

    /// Charges the first button's skill that can be, for a keyboard on which no key can be held.
    pub fn charge(&mut self) -> Reply {
        let can_charge = |(_, entry): (_, tomlquest_screens::Entry)| match entry.request {
            Request::Play(Command::Cast(id, _)) => {
                self.pack()[id].skill.as_ref()?.charge.map(|_| id)
            }
            _ => None,
        };
        let skill = self.scribe().buttons().into_iter().find_map(can_charge);
        skill.map(|id| self.act(Command::Charge(id))).unwrap_or_default()
    }

    fn way(&self) -> Direction {
        self.live.controls.way().unwrap_or(self.view().player().powers.facing)
    }

    fn aimed(&self, id: CounterId) -> Command {
        let is_aimed =
            self.pack()[id].skill.as_ref().and_then(Skill::area).is_some_and(|it| it.is_aimed());
        Command::Cast(id, is_aimed.then(|| self.way()))
    }

    /// Meanwhile a direction aims, since a step would lose the charge.
    pub(super) fn is_charging(&self) -> bool {
        self.live.controls.skill.is_some_and(|(_, id)| {
            self.pack()[id].skill.as_ref().is_some_and(|it| it.charge.is_some())
        })
    }

    /// What the key that is held asks for.
    pub(super) fn held_skill(&self) -> Option<Command> {
        let (_, id) = self.live.controls.skill?;
        Some(if self.is_charging() { Command::Charge(id) } else { self.aimed(id) })
    }
}
