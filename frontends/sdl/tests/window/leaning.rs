//! A player who presses one key again and again.

use tomlquest_engine::game::{Outcome, Scene};
use tomlquest_sdl::Input;

use crate::{Bench, WIN};

fn small(pack: &str, seed: u64, settings: &[&str]) -> Bench {
    let mut bench = Bench::with(|options| {
        (options.pack, options.seed) = (Some(pack.to_owned()), Some(seed));
        options.settings = settings.iter().map(|it| it.parse().unwrap()).collect();
    });
    bench.app.resize((640, 480));
    bench.script("hints step");
    bench
}

/// Six times a second.
fn drum(bench: &mut Bench, key: &str, times: usize) {
    for _ in 0..times {
        bench.frame(160);
        [true, false].into_iter().for_each(|is_down| bench.input(Input::Key(key, is_down)));
    }
}

fn scene(bench: &Bench) -> Scene {
    bench.app.driver().view().scene()
}

#[test]
fn enter_alone_wins_and_leaves_the_victory_up() {
    let short = Vec::from_iter((2..=10).map(|level| format!("levels.{level}.xp=20")));
    let mut bench = small("malloc-world", 7, &Vec::from_iter(short.iter().map(String::as_str)));
    for _ in 0..1500 {
        if matches!(scene(&bench), Scene::Over(_)) {
            break;
        }
        drum(&mut bench, "Return", 1);
        while bench.app.driver().is_busy() {
            bench.frame(400);
        }
    }
    drum(&mut bench, "Return", 40);
    assert_eq!(scene(&bench), Scene::Over(Outcome::Won), "{}", bench.app.screen().to_text());
}

#[test]
fn enter_in_a_hopeless_fight_drinks_the_potions_and_leaves_the_defeat_up() {
    let mut bench = small(
        "malloc-world",
        1,
        &[
            "player.kit.potion-2=3",
            "fight.flee_percent=0",
            "monsters.stray-bit.hp=900",
            "monsters.stray-bit.damage=30",
        ],
    );
    bench.script("fight stray bit, fight stray bit");
    drum(&mut bench, "Return", 80);
    let view = bench.app.driver().view();
    assert_eq!(view.scene(), Scene::Over(Outcome::Lost));
    assert_eq!(view.player().bag.count(view.pack().items.find("potion-2").unwrap()), 0);
}

/// From points all through a game.
#[test]
fn no_key_that_is_leant_on_ends_or_replaces_the_game() {
    const KEYS: &str =
        "Return Space Escape Tab Backspace Up Left C E F I J K N P Q R X Z 1 2 3 4 5 6 7 8 9";
    for lines in [0, 40, 300, 900] {
        for key in KEYS.split(' ') {
            let mut bench = small("malloc-world", 1, &[]);
            WIN.lines().take(lines).for_each(|line| drop(bench.app.submit(line)));
            let turn = bench.app.driver().view().turn();
            drum(&mut bench, key, 8);
            let text = format!("{key} after {lines}:\n{}", bench.app.screen().to_text());
            assert!(!bench.app.is_over() && bench.app.driver().view().turn() >= turn, "{text}");
        }
    }
}
