//! The templates whose worlds are explored and changed.

use std::sync::Arc;
use std::time::Duration;

use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Folder, Loader, Pack};
use tomlquest_lab::{Ending, Question, Temperament, play_as, solve};

use crate::saving::assert_saving_changes_nothing;

fn template(name: &str) -> Arc<Pack> {
    let loaded = Loader::new(Folder::in_memory(name, tomlquest_content::template(name)))
        .stock(tomlquest_driver::library::stock())
        .load()
        .unwrap();
    assert!(loaded.warnings.is_empty() && loaded.untranslated("fr").is_empty(), "{name}");
    loaded.pack
}

#[test]
fn no_bot_sticks_in_any_and_most_games_are_won() {
    for (name, games, least) in [("dungeon", 20, 14), ("farm", 4, 4), ("adventure", 6, 6)] {
        let pack = template(name);
        for &bot in Temperament::ALL {
            let end =
                |seed| play_as(bot, &mut Game::new(pack.clone(), seed).unwrap(), |_, _| {}).ending;
            let endings = Vec::from_iter((0..games).map(end));
            assert!(
                !endings.iter().any(|it| matches!(it, Ending::Stuck { .. })),
                "{name} {endings:?}"
            );
            assert!(
                endings.iter().filter(|&it| *it == Ending::Won).count() >= least,
                "{name} {endings:?}"
            );
        }
    }
}

#[test]
fn solve_wins_the_puzzle() {
    let game = Game::new(template("puzzle"), 0).unwrap();
    assert!(solve(&game, Question::new(Duration::from_secs(600)), &|_| {}).win.is_some());
}

#[test]
fn saving_and_loading_changes_none_of_them() {
    for (name, every) in [("dungeon", 7), ("farm", 13), ("puzzle", 1), ("adventure", 11)] {
        assert_saving_changes_nothing(&template(name), every);
    }
}

#[test]
fn what_a_bot_does_does_not_depend_on_what_it_has_not_seen() {
    let commands = |map| {
        let text = format!(
            "pack.id = 'p'\nplayer.sight = 3\nterrain.floor = {{}}\npickups.prize.on_touch = ['win']\n\
             zones.z = {{ floor = 'floor', legend.x = 'prize', map = '{map}' }}"
        );
        let (mut game, mut commands) =
            (Game::new(Pack::from_toml(&text).unwrap(), 1).unwrap(), Vec::new());
        assert_eq!(
            play_as(Temperament::Careful, &mut game, |command, _| commands.push(command)).ending,
            Ending::Won
        );
        commands
    };
    let [left, right] = ["x..........@...........", "...........@..........x"].map(commands);
    assert_eq!(left[..7], right[..7]);
}
