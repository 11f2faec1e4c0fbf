//! The bot in real time.

use std::collections::HashSet;

use tomlquest_bots::{Bot, Temperament};
use tomlquest_engine::game::{Command, Event, Events, Game, Outcome, Scene, SeatId};
use tomlquest_engine::pack::{Direction, Pos};

use crate::{bundled, summary};

#[test]
fn the_careful_bot_wins_each_easy_level_and_fewer_hard_ones() {
    for level in ["player.mode=level-1", "player.mode=level-2", "player.mode=level-3"] {
        let [easy, hard] = ["easy", "hard"].map(|id| summary(&bundled("bomber", id, &[level]), 10));
        assert!(
            easy.wins >= 8 && hard.wins < easy.wins && easy.stuck + hard.stuck == 0,
            "{easy}{hard}"
        );
    }
}

/// Whether some steps and waits cost no life for so many turns. A step is tried every three turns.
fn can_last(game: &Game, turns: u64, seen: &mut HashSet<(u64, Pos)>) -> bool {
    let view = game.view(SeatId::FIRST);
    let moves = Direction::ALL.map(|it| Some(Command::Move(it)));
    turns == 0
        || moves.into_iter().chain([None]).filter(|it| it.is_none_or(|it| view.check(it).is_ok())).any(|step| {
            let (mut next, mut events) = (game.clone(), Events::default());
            let commands = step.into_iter().chain([Command::Wait; 3]);
            commands.for_each(|it| _ = next.apply(SeatId::FIRST, it, &mut events));
            let after = next.view(SeatId::FIRST);
            let is_hit = events.seen_by(SeatId::FIRST).any(|it| matches!(it, Event::Damaged { thing, .. } if thing == after.player().actor));
            let moment = turns * 8 + u64::from(after.turns_to_act(after.player().actor));
            after.scene() == Scene::Over(Outcome::Won)
                || (!is_hit && seen.insert((moment, after.actor().pos)) && can_last(&next, turns.saturating_sub(3), seen))
        })
}

#[test]
fn a_safe_move_exists_when_each_warning_appears_and_no_flame_comes_unannounced() {
    let mut warnings = 0;
    for (level, seed) in ["level-1", "level-2", "level-3"]
        .into_iter()
        .flat_map(|it| (0..4).map(move |seed| (it, seed)))
    {
        let pack = bundled("bomber", "hard", &[&format!("player.mode={level}")]);
        let (mut game, mut embers) = (Game::new(pack.clone(), seed).unwrap(), HashSet::new());
        let mut bot = Bot::new(Temperament::Casual, game.view(SeatId::FIRST), seed);
        while let Ok(command) = bot.command(game.view(SeatId::FIRST)) {
            let mut events = Events::default();
            game.apply(SeatId::FIRST, command, &mut events).unwrap();
            for event in events.seen_by(SeatId::FIRST) {
                let Event::Appeared { kind, pos, .. } = event else { continue };
                let (id, here) = (pack.kinds.key(kind), game.view(SeatId::FIRST).actor().pos);
                assert!(
                    id != "flame" || embers.iter().any(|it: &Pos| it.distance(pos) <= 1),
                    "{level} {seed}"
                );
                assert!(id != "ember" || pos.distance(here) >= 3);
                embers.extend((id == "ember").then_some(pos));
                if ["ember", "barrel"].contains(&id) {
                    warnings += 1;
                    let turns = u64::from(pack[kind].lasts.unwrap()) + 6;
                    let turn = game.view(SeatId::FIRST).turn();
                    assert!(
                        can_last(&game, turns, &mut HashSet::new())
                            || is_doomed_anyway(&game, pos, turns - 6),
                        "{level} {seed} {turn}"
                    );
                }
            }
        }
    }
    assert!(warnings > 200, "{warnings}");
}

/// Whether the player is already caught between flames, walls and their own bombs, before a warning that is far off
/// comes to anything.
fn is_doomed_anyway(game: &Game, warning: Pos, lasts: u64) -> bool {
    warning.distance(game.view(SeatId::FIRST).actor().pos) >= 3
        && !can_last(game, lasts, &mut HashSet::new())
}
