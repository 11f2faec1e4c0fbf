//! The earlier moments that a player may go back to, where the pack allows it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Game;
use crate::scenes::{Command, Scene};
use crate::state::{Event, Events, Refusal, SeatId, State};
use crate::world::Shared;

/// So many commands can be taken back.
const MOST_UNDONE: usize = 1000;

#[derive(Debug)]
pub(crate) struct Moment {
    pub state: State,
    pub scene: Scene,
    /// Where `restart` led from there.
    entry: Option<Arc<Moment>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Past {
    /// Before each command, the latest last.
    steps: Shared<VecDeque<Arc<Moment>>>,
    /// When the player came onto this floor of this zone.
    pub entry: Option<Arc<Moment>>,
}

impl Past {
    pub fn from(state: State, scene: Scene) -> Self {
        Self {
            steps: Shared::default(),
            entry: Some(Arc::new(Moment { state, scene, entry: None })),
        }
    }

    /// The moment that `undo` or `restart` goes back to.
    pub fn check<'a>(
        past: Option<&'a Self>,
        game: (&crate::pack::Pack, &State),
        command: Command,
    ) -> Result<&'a Arc<Moment>, Refusal> {
        let (rules, now) = (&game.0.player, game.1);
        let past = past
            .filter(|_| if command == Command::Undo { rules.can_undo } else { rules.can_restart });
        let past = past.ok_or(Refusal::NoGoingBack)?;
        let moment = if command == Command::Undo {
            past.steps.back()
        } else {
            past.entry.as_ref().filter(|it| it.state.clock.now != now.clock.now)
        };
        moment.ok_or(Refusal::NothingToUndo)
    }
}

impl Game {
    /// A game of one seat has a past, if its pack lets that be gone back to.
    pub(crate) fn begin_past(&mut self) {
        let rules = &self.pack.player;
        let is_allowed = (rules.can_undo || rules.can_restart) && self.scenes.len() == 1;
        self.past = is_allowed.then(|| Past::from(self.state.clone(), self.scenes[0]));
    }

    pub(super) fn moment(&self) -> Option<Moment> {
        Some(Moment {
            entry: self.past.as_ref()?.entry.clone(),
            state: self.state.clone(),
            scene: self.scenes[0],
        })
    }

    /// A command has led on from a moment.
    pub(super) fn remember(&mut self, before: Moment, has_arrived: bool) {
        let Some(past) = &mut self.past else { return };
        if has_arrived {
            past.entry = Past::from(self.state.clone(), self.scenes[0]).entry;
        }
        if self.pack.player.can_undo {
            past.steps.push_back(Arc::new(before));
            let surplus = past.steps.len().saturating_sub(MOST_UNDONE);
            past.steps.drain(..surplus);
        }
    }

    /// A restart can itself be undone.
    pub(super) fn go_back(
        &mut self,
        seat: SeatId,
        command: Command,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        let moment = Past::check(self.past.as_ref(), (&self.pack, &self.state), command)?.clone();
        match (command, self.moment(), &mut self.past) {
            (Command::Undo, _, Some(past)) => {
                (_, past.entry) = (past.steps.pop_back(), moment.entry.clone())
            }
            (_, now, _) => now.into_iter().for_each(|now| self.remember(now, false)),
        }
        (self.state, self.scenes[0]) = (moment.state.clone(), moment.scene);
        events.push(Some(seat), Event::WentBack { is_restart: command == Command::Restart });
        Ok(())
    }
}
