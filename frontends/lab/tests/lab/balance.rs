//! What Malloc World promises its players, measured with the bot.

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Folder, Loader};
use tomlquest_lab::{Ending, Lab, Plan, Standing, Subject, Summary, Temperament, balance, play};

use crate::{lab, malloc_world, plan, summary, win_rates};

#[test]
fn the_three_bots_are_in_their_bands_and_each_difficulty_is_harder_than_the_last() {
    let [easy, normal, hard] = ["easy", "normal", "hard"].map(|id| {
        let mut choice = PackChoice::new("malloc-world", []);
        choice.difficulty = Some(id.to_owned());
        win_rates(&Library::default().load(&choice).unwrap().pack, 200)
    });
    assert!(
        normal[0] >= 99.0 && (50.0..=85.0).contains(&normal[1]) && normal[2] < 25.0,
        "{normal:?}"
    );
    assert!(easy[1] > normal[1] && normal[1] > hard[1], "{easy:?} {normal:?} {hard:?}");
    assert!(easy[2] > normal[2] && (50.0..normal[0]).contains(&hard[0]), "{easy:?} {hard:?}");
}

#[test]
fn the_careful_bot_wins_games_of_a_good_length_and_is_never_stuck() {
    let summary = summary(&malloc_world(&[]), 1000);
    assert!(
        summary.wins >= 990 && summary.stuck == 0 && (1500..=4000).contains(&summary.turns.p50),
        "{summary:?}"
    );
}

/// Undefined Behaviour's are checked with the rest of its balance, since its games are slow.
#[test]
#[ignore = "long: CI runs it"]
fn each_bundled_game_meets_its_targets() {
    for id in tomlquest_content::ids() {
        let draft = Library::default().read(&PackChoice::new(id, [])).unwrap();
        let subject = Subject::new(draft, None, None).unwrap();
        assert!(!subject.loaded.pack.targets.is_empty(), "{id}");
        if id != "undefined-behaviour" {
            let checked = balance(&lab(), &subject, plan(Temperament::Careful, 40, 0)).unwrap();
            assert!(
                checked.findings.iter().all(|it| it.standing != Standing::Missed),
                "{id}\n{checked}"
            );
        }
    }
}

#[test]
fn each_tier_of_gear_is_worth_making() {
    let without = |tier: &str| {
        let gear = ["sword", "spear", "hammer", "chestplate"]
            .map(|piece| format!("recipes.{tier}-{piece}.zones=[]"));
        summary(&malloc_world(&gear), 40)
    };
    let usual = summary(&malloc_world(&[]), 40).turns.p50;
    assert!(without("stone").turns.p50 * 10 > usual * 11);
    assert!(without("iron").turns.p50 * 10 > usual * 11);
    assert_eq!(without("diamond").wins, 0);
}

#[test]
fn the_results_do_not_depend_on_the_threads() {
    let on = |threads: usize| {
        let mut plan = Plan::new(12.try_into().unwrap(), u64::MAX - 5);
        plan.bot = Temperament::Casual;
        let lab = Lab::new(threads.try_into().ok(), &()).unwrap();
        Summary::of(&lab.run(&malloc_world(&[]).into(), plan, &mut |_, _| {}).unwrap())
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_pack_that_cannot_be_won_is_given_up() {
    let summary = summary(&malloc_world(&["monsters.boss.hp=361".to_owned()]), 2);
    assert!(summary.stuck == 2 && summary.commands < 10_000, "{summary:?}");
    assert_eq!(
        summary.stuck_on.keys().collect::<Vec<_>>(),
        ["get the gear or the health to beat boss"]
    );
    let fight = summary.downfall.unwrap().fight.unwrap();
    assert_eq!((fight.foe_hp, fight.runs_out_at, fight.weapons.len()), (361, Some(360), 3));
}

#[test]
fn a_copy_with_every_id_renamed_plays_the_same_game() {
    let pack = malloc_world(&[]);
    let tables = [
        pack.items.keys().collect::<Vec<_>>(),
        pack.kinds.keys().collect(),
        pack.terrain.keys().collect(),
        pack.zones.keys().collect(),
        pack.tool_kinds.keys().collect(),
    ];
    let ids = [tables.concat(), vec!["malloc-world"]].concat();
    // Spelt backwards, so that their alphabetical order changes too.
    let rename = |text: &[u8]| -> Vec<u8> {
        let is_in_id = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let words = str::from_utf8(text).unwrap().split_inclusive(|c| !is_in_id(c));
        let renamed = words.map(|word| match word.trim_end_matches(|c| !is_in_id(c)) {
            id if ids.contains(&id) => {
                format!("x{}{}", id.chars().rev().collect::<String>(), &word[id.len()..])
            }
            _ => word.to_owned(),
        });
        renamed.collect::<String>().into()
    };
    let files = tomlquest_content::files("malloc-world")
        .unwrap()
        .into_iter()
        .map(|(name, bytes)| (name, rename(bytes)));
    let copy = Loader::new(Folder::in_memory("copy", files)).load().unwrap().pack;
    assert!(copy.items.find("fir").is_none() && copy.items.find("xrif").is_some());
    for seed in 0..5 {
        let [original, renamed] = [&pack, &copy].map(|pack| {
            let (mut game, mut commands) = (Game::new(pack.clone(), seed).unwrap(), Vec::new());
            assert_eq!(play(&mut game, |command, _| commands.push(command)).ending, Ending::Won);
            (game, commands)
        });
        assert!(original == renamed);
    }
}
