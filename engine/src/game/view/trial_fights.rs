//! The chance of winning a fight, found by fighting it many times with the real rules.

use super::View;
use crate::game::Game;
use crate::pack::{Id, KindId};
use crate::rules::{Party, Rules};
use crate::scenes::{Command, Scene};
use crate::state::{Event, Events, Outcome, Prompt, SeatId};

/// So many fights put the chance within 0.7 points, 19 times in 20.
const FIGHTS: u32 = 20_000;
/// If so many all end alike, that is the answer.
const FEW: u32 = 1000;
/// The commands and events of all of them together, and the rounds of one.
const MOST_WORK: usize = 1_500_000;
const MOST_ROUNDS: usize = 5000;

impl View<'_> {
    /// The chance, in thousandths, of beating a new monster of a kind from full health, by plain blows alone.
    /// There is none where it is not fought in the fight scene.
    pub fn chance_against(&self, kind: KindId) -> Option<u32> {
        let body = self.pack()[kind].body.as_ref()?;
        (!self.at.fights_on_map() && body.on_touch.is_empty() && self.round().is_none())
            .then_some(())?;
        let (mut start, seat) = (self.knowledge().imagine(0), self.seat());
        let mut events = Events::default();
        let mut rules = Rules::new(&start.pack, &mut start.state, &mut events, seat, None);
        rules.end_fight();
        rules.restore(rules.actor());
        let player = rules.player();
        (player.outcome, player.story.prompts) =
            (None, [Prompt::Foes { kind, count: 1, might_percent: 100 }].into());
        Some(share_won(start, seat, true))
    }

    /// The same for the fight that the seat is in, as it stands.
    pub fn chance_in_fight(&self) -> Option<u32> {
        self.at.foe.map(|_| share_won(self.knowledge().imagine(0), self.seat(), false))
    }
}

fn share_won(mut start: Game, seat: SeatId, must_begin: bool) -> u32 {
    let (mut fights, mut wins, mut work, mut events) = (0, 0, 0, Events::default());
    while fights < FIGHTS && work < MOST_WORK && !(fights == FEW && (wins == 0 || wins == FEW)) {
        let mut game = start.clone();
        events.clear();
        if must_begin {
            let scene = Scene::opening(&mut Rules::new(
                &game.pack,
                &mut game.state,
                &mut events,
                seat,
                None,
            ));
            game.scenes[seat.index()] = scene;
        }
        for _ in 0..MOST_ROUNDS {
            let view = game.view(seat);
            let Some(foe) = view.at.foe else { break };
            let best = || {
                view.at
                    .weapons_in_order(Party::Thing(foe))
                    .first()
                    .map(|&slot| Command::Wield(view.player().bag.pick(slot)))
            };
            let command =
                view.player().bag.in_hand().map_or_else(best, |_| None).unwrap_or(Command::Attack);
            if game.apply(seat, command, &mut events).is_err()
                || work + events.len() > 2 * MOST_WORK
            {
                break;
            }
        }
        let has_fallen = events.seen_by(seat).any(|event| matches!(event, Event::Revived { .. }));
        let has_escaped = events.seen_by(seat).any(|it| matches!(it, Event::RanOff { .. }))
            && !events.seen_by(seat).any(|it| matches!(it, Event::Defeated { .. }));
        let is_won = !has_fallen
            && !has_escaped
            && !matches!(game.view(seat).scene(), Scene::Fight(_) | Scene::Over(Outcome::Lost));
        (fights, wins, work) = (fights + 1, wins + u32::from(is_won), work + 1 + events.len());
        start
            .state
            .dice()
            .into_iter()
            .zip(game.state.dice())
            .for_each(|(next, last)| std::mem::swap(next, last));
    }
    (1000 * wins + fights / 2) / fights
}
