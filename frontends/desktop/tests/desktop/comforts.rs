//! Chores, the pin, levels of hints, numbers that stay, the summary and the record of past games.

use tomlquest_driver::Driver;
use tomlquest_engine::game::{Event, Outcome, Scene};
use tomlquest_screens::runs::Hints;

use crate::{Desk, english, owned, play, refusal, state};

fn person(desk: &Desk, settings: &[&str]) -> Driver {
    let started = desk.try_start(|options| {
        options.is_interactive = true;
        options.settings = settings.iter().map(|it| it.parse().unwrap()).collect();
    });
    started.unwrap().0
}

fn labels(driver: &mut Driver) -> Vec<String> {
    driver.screen().menu.into_iter().map(|it| it.label).collect()
}

#[test]
fn make_gathers_repairs_and_crafts_and_ends_on_the_map() {
    let mut driver = english(&[]);
    let reply = play(&mut driver, "make stone chestplate");
    assert_eq!((owned(&driver, "stone-chestplate"), driver.view().scene()), (1, Scene::Explore));
    assert!(reply.events.iter().any(|it| matches!(it, Event::Repaired { .. })));
    play(&mut driver, "fetch potion i 3");
    assert!(owned(&driver, "herb") >= 6 && owned(&driver, "potion-1") == 0);
    assert_eq!(refusal(&mut driver, "fetch potion i"), "Nothing is missing.");
}

#[test]
fn make_makes_the_parts_first_and_says_what_is_out_of_reach() {
    let mut driver = english(&["recipes.stone-hammer.needs.stone-sword=1"]);
    play(&mut driver, "make stone hammer");
    assert_eq!((owned(&driver, "stone-hammer"), owned(&driver, "stone-sword")), (1, 0));
    let mut driver = english(&["recipes.stone-hammer.needs.relic=1", "items.relic={}"]);
    assert_eq!(refusal(&mut driver, "make stone hammer"), "You know no way to get relic yet.");
}

#[test]
fn a_chore_starts_no_fight() {
    let mut driver = english(&[
        "items.fang={}",
        "monsters.stray-bit.drops.fang=1",
        "recipes.wood-sword.needs={ fir = 0, fang = 1 }",
    ]);
    assert!(refusal(&mut driver, "make wooden sword").contains("yours to decide: Fight Stray bit"));
}

#[test]
fn tidy_repairs_and_stores_and_each_half_can_be_had_alone() {
    let is_worn = |driver: &mut Driver| {
        state(driver)["bag"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["durability"].as_u64().is_some_and(|left| left < 10))
    };
    let mut driver = english(&[]);
    assert_eq!(refusal(&mut driver, "tidy"), "Nothing needs it.");
    for (line, stays_worn, stays_carried) in
        [("store spare", true, false), ("repair all", false, true), ("tidy", false, false)]
    {
        play(&mut driver, &format!("gather stone, {line}"));
        let is_carried =
            state(&mut driver)["bag"].as_array().unwrap().iter().any(|it| it["item"] == "stone");
        assert_eq!((is_worn(&mut driver), is_carried), (stays_worn, stays_carried), "{line}");
    }
}

#[test]
fn following_the_hints_wins_with_few_inputs_for_chores() {
    for seed in [3, 7, 11] {
        let (mut driver, mut chores, mut all) =
            (crate::start(tomlquest_screens::words::Language::ENGLISH, seed, &[]), 0, 0);
        while let Some(line) = driver.goal().and_then(|it| it.command) {
            play(&mut driver, &line);
            let verb = line.split(' ').next().unwrap();
            (chores, all) = (
                chores
                    + u32::from(
                        ["visit", "repair", "store", "take", "leave", "tidy"].contains(&verb),
                    ),
                all + 1,
            );
            assert!(all < 2000);
        }
        println!("seed {seed}: {chores} of {all}");
        assert_eq!(driver.view().scene(), Scene::Over(Outcome::Won));
        assert!(chores <= 179 / 3, "{chores}");
    }
}

#[test]
fn a_pin_shows_what_is_lacking_and_is_kept_in_a_save() {
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    play(&mut driver, "pin stone sword, save a, pin");
    assert!(driver.screen().pinned.is_none());
    play(&mut driver, "load a");
    assert_eq!(driver.screen().pinned.unwrap().detail.to_string(), "Missing 2 Fir, 3 Stone.");
}

const DOOMED: [&str; 3] =
    ["monsters.stray-bit.damage=60", "monsters.stray-bit.hp=9", "player.kit.potion-1=1"];

fn die(driver: &mut Driver) {
    play(driver, "go stray bit");
    while !matches!(driver.view().scene(), Scene::Over(_)) {
        let line = if driver.view().scene() == Scene::Explore { "fight stray bit" } else { "1" };
        play(driver, line);
    }
}

#[test]
fn a_new_player_gets_steps_and_one_who_has_ended_a_game_gets_the_aim_unless_they_ask() {
    let (desk, command) =
        (Desk::new(), |driver: &mut Driver| driver.screen().goal.map(|it| it.command.is_some()));
    let mut driver = person(&desk, &DOOMED);
    assert_eq!(command(&mut driver), Some(true));
    die(&mut driver);
    let mut driver = person(&desk, &[]);
    assert_eq!((driver.hints(), command(&mut driver)), (Hints::Aim, Some(false)));
    play(&mut driver, "goal, back");
    assert_eq!(command(&mut driver), Some(true));
    play(&mut driver, "wait");
    assert_eq!(command(&mut driver), Some(false));
    play(&mut driver, "hints none");
    assert_eq!(command(&mut person(&desk, &[])), None);
    assert_eq!(command(&mut desk.start(&[])), Some(true));
}

#[test]
fn the_ending_sums_up_stays_up_under_the_same_number_and_goes_on_record() {
    let desk = Desk::new();
    let mut driver = person(&desk, &DOOMED);
    play(&mut driver, "make stone pickaxe");
    die(&mut driver);
    assert!(refusal(&mut driver, "1").contains("already being pressed"));
    let text = driver.screen().to_text();
    for part in [
        "Killed by: Stray bit.",
        "Stray bit 60, Stray bit 60",
        "Left unused: 1 Potion I.",
        "Made 1: Stone pickaxe.",
        "3",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    let mut driver = person(&desk, &[]);
    play(&mut driver, "runs");
    let text = driver.screen().to_text();
    assert!(
        text.contains("Games ended: 1. Won: 0.")
            && text.contains("Stray bit (The Stack)")
            && text.contains("assisted"),
        "{text}"
    );
}

#[test]
fn an_entry_keeps_its_number_and_the_first_change_of_weapon_is_free() {
    let desk = Desk::new();
    let kit = [
        "player.kit.stone-hammer=1",
        "player.kit.potion-1=1",
        "items.stone-hammer.durability=1",
        "monsters.stray-bit.hp=9",
    ];
    let mut driver = person(&desk, &kit);
    play(&mut driver, "fight stray bit");
    let first = labels(&mut driver);
    play(&mut driver, "wield wooden sword, wield stone hammer");
    assert_eq!(driver.view().actor().hp, 100);
    play(&mut driver, "attack");
    assert_eq!(labels(&mut driver)[..first.len()], first);
}
