//! Whether a command could be the player's last.

use super::View;
use crate::rules::{Rules, Situation};
use crate::scenes::{Command, Scene};
use crate::state::{Event, Events, Outcome, State};
use crate::world::Rigging;

/// So many of the options of a draw are tried, such as a monster's skills or its ways to wander.
const MOST_PICKS: u32 = 8;

impl View<'_> {
    /// Whether the seat could fall, or lose, by giving a command. Whatever the cause, it is found by
    /// trying: with every blow at the seat as hard as it can be, and the other dice at their extremes.
    pub fn could_kill(&self, command: Command) -> bool {
        let mut asked = Rigging::default();
        for pick in 0..MOST_PICKS {
            for (rolls_high, has_luck) in
                [(false, false), (true, false), (false, true), (true, true)]
            {
                let rigging = Rigging { rolls_high, has_luck, pick };
                if rigging.is_within(asked) {
                    let mut state = self.at.state.clone();
                    state.dice().into_iter().for_each(|dice| dice.rig(rigging));
                    if self.falls_in(&mut state, command) {
                        return true;
                    }
                    asked =
                        state.dice().into_iter().fold(asked, |asked, dice| asked.or(dice.asked()));
                }
            }
        }
        // Extremes miss a fall that takes mixed luck, and an errand must not.
        asked != Rigging::default() && self.falls_in(&mut self.at.state.clone(), command)
    }

    fn falls_in(&self, state: &mut State, command: Command) -> bool {
        let (pack, seat, mut scene, mut events) =
            (self.pack(), self.seat(), self.scene(), Events::default());
        let Ok(deed) = scene.check(Situation::new(pack, state, seat, scene.foe()), command) else {
            return false;
        };
        let foe = scene.foe();
        scene.perform(&mut Rules::new(pack, state, &mut events, seat, foe), deed);
        let is_out = state.round.is_none() && scene == Scene::Over(Outcome::Lost);
        is_out || events.seen_by(seat).any(|event| matches!(event, Event::Revived { .. }))
    }
}
