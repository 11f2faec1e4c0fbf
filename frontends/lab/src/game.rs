//! One whole game, played by a bot.

use tomlquest_bots::Bot;
use tomlquest_engine::game::{Command, Events, Game, Outcome, Scene, SeatId, View};

/// A game that lasts longer than this, plus two commands for each tile of its world, is stuck.
const USUAL_COMMAND_LIMIT: u64 = 200_000;

/// So is one in which this many commands in a row take no turn, outside a fight.
const MOST_IDLE_COMMANDS: u32 = 1000;

/// How a bot's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It won.
    Won,
    /// It lost.
    Lost,
    /// It gave up, or passed the limit on commands.
    Stuck,
}

/// What is kept of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// How it ended.
    pub ending: Ending,
    /// The turns that it took.
    pub turns: u64,
    /// The commands that the engine accepted.
    pub commands: u64,
}

/// Has the careful bot play a game to its end. `watch` sees each command, and the view after it.
pub fn play(game: &mut Game, watch: impl FnMut(Command, View<'_>)) -> Played {
    let tiles: usize = game.pack().zones.iter().map(|(_, zone)| zone.size.area()).sum();
    play_for(game, USUAL_COMMAND_LIMIT + 2 * tiles as u64, watch)
}

pub(crate) fn play_for(
    game: &mut Game,
    most_commands: u64,
    mut watch: impl FnMut(Command, View<'_>),
) -> Played {
    let seat = SeatId::FIRST;
    let (mut bot, mut events, mut commands) = (Bot::careful(game.view(seat)), Events::default(), 0);
    let (mut last_turn, mut idle) = (0, 0);
    while commands < most_commands && idle < MOST_IDLE_COMMANDS {
        events.clear();
        match bot.command(game.view(seat)) {
            Ok(command) if game.apply(seat, command, &mut events).is_ok() => {
                watch(command, game.view(seat))
            }
            _ => break,
        }
        commands += 1;
        let view = game.view(seat);
        let is_idle = std::mem::replace(&mut last_turn, view.turn()) == last_turn
            && !matches!(view.scene(), Scene::Fight(_));
        idle = if is_idle { idle + 1 } else { 0 };
    }
    let ending = match game.view(seat).scene() {
        Scene::Over(Outcome::Won) => Ending::Won,
        Scene::Over(_) => Ending::Lost,
        _ => Ending::Stuck,
    };
    Played { ending, turns: game.view(seat).turn(), commands }
}
