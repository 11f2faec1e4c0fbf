//! Fights on the map: marked blows, chases, and errands among foes.

use tomlquest_driver::Driver;

use crate::worlds::{game, place};
use crate::{play, refusal, state};

const SMASH: [&str; 4] = [
    "player.sight=9",
    "skills.smash={ warns = true, cooldown = 50, effects = [{ damage = 6, area = 'line', range = 9 }] }",
    "monsters.rat.skills=['smash']",
    "monsters.rat.moves={ sight = 9, stance = 'hold' }",
];

fn hp(driver: &Driver) -> u32 {
    driver.view().actor().hp
}

fn wait_for_a_mark(driver: &mut Driver) -> u64 {
    let marked = |_| {
        play(driver, "wait");
        state(driver)["marked"][0]["actions"].as_u64()
    };
    (0..9).find_map(marked).unwrap()
}

#[test]
fn a_marked_blow_lands_when_its_countdown_says_at_any_speeds() {
    let mut countdowns = Vec::new();
    for (foe, own) in [(100, 0), (70, 0), (30, 0), (250, 0), (100, 10), (100, 100), (80, -50)] {
        let speeds = [
            format!("monsters.rat.moves.speed_percent={foe}"),
            format!("stats.haste={{ start = 1, per_point.speed_percent = {own} }}"),
        ];
        let (_desk, mut driver) = game("@...r", &[&SMASH[..], &[&speeds[0], &speeds[1]]].concat());
        let actions = wait_for_a_mark(&mut driver);
        for left in (1..=actions).rev() {
            let here = driver.view().actor().pos;
            assert_eq!((hp(&driver), u64::from(driver.view().countdowns()[&here])), (20, left));
            play(&mut driver, "wait");
        }
        assert_eq!(hp(&driver), 14, "{speeds:?}");
        countdowns.push(actions);
    }
    assert_eq!(countdowns, [1, 2, 4, 1, 2, 2, 1], "a fast foe too must leave time for a move");
}

#[test]
fn a_status_that_forbids_a_marked_blow_takes_its_marks_away() {
    let hush = [
        "statuses.hushed={ turns = 1, skips_percent = 100, forbids = ['smash'] }",
        "skills.hush={ start = 1, effects = [{ status = 'hushed', area = 'target', range = 9 }] }",
    ];
    let (_desk, mut driver) = game("@...r", &[&SMASH[..], &hush].concat());
    wait_for_a_mark(&mut driver);
    play(&mut driver, "cast hush");
    assert_eq!(driver.view().threats(), []);
    play(&mut driver, "wait");
    assert_eq!(hp(&driver), 20);
}

#[test]
fn a_walk_stops_at_a_mark_and_at_a_blow() {
    let (_desk, mut driver) = game("@......r/b.......", &SMASH);
    play(&mut driver, "go rat");
    assert_eq!((place(&driver), hp(&driver)), ((1, 0), 20));
    assert!(refusal(&mut driver, "go rat").contains("under attack"));

    let sting = "skills.smash={ effects = [{ damage = 1, area = 'line', range = 9 }] }";
    let (_desk, mut driver) = game("@......r", &[SMASH[0], sting, SMASH[2], SMASH[3]]);
    play(&mut driver, "go rat");
    assert_eq!(hp(&driver), 19);
}

#[test]
fn one_that_pursues_finds_its_way_round() {
    let moves = "monsters.rat.moves={ sight = 9, pursues = 5 }";
    let (_desk, mut driver) = game("..LL../@..Lr./..LL../......", &[moves]);
    (0..7).for_each(|_| drop(play(&mut driver, "wait")));
    assert_eq!(hp(&driver), 20);
    play(&mut driver, "wait");
    assert_eq!(hp(&driver), 19);
}

#[test]
fn explore_takes_what_is_free_but_not_what_ends_the_game() {
    let (_desk, mut driver) = game("@...g...x", &["player.sight=2", "zones.home.legend.g='ripe'"]);
    play(&mut driver, "explore");
    let gem = driver.pack().items.find("gem").unwrap();
    assert_eq!((place(&driver), driver.view().player().bag.count(gem)), ((6, 0), 1));
    assert!(refusal(&mut driver, "explore").contains("nothing more to see"));

    let fire = ["player.sight=2", "terrain.soil.on_stand=[{ damage = 1 }]"];
    let (_desk, mut driver) = game("@:....", &fire);
    assert!(refusal(&mut driver, "explore").contains("not safe"));
}

#[test]
fn a_chore_that_uses_up_the_last_ingredient_ends_well() {
    let recipe = ["recipes.dart={ needs.gem = 1, by_hand = true }", "player.kit.gem=1"];
    let (_desk, mut driver) = game("@.", &recipe);
    play(&mut driver, "make dart");
    let text = driver.screen().to_text();
    let darts = driver.view().player().bag.count(driver.pack().items.find("dart").unwrap());
    assert!(darts == 1 && !text.contains("no way"), "{text}");
}

#[test]
fn a_level_offers_a_few_of_its_perks_and_a_save_keeps_which() {
    let growth = [
        "stats={ a = {}, b = {}, c = {}, d = {}, e = {}, f = {} }",
        "growth={ last_level = 3, xp = 5, perks = ['a', 'b', 'c', 'd', 'e', 'f'], offers = 2 }",
        "monsters.rat={ hp = 1, xp = 5 }",
    ];
    let (_desk, mut driver) = game("@r", &growth);
    let offers = |driver: &Driver| driver.view().perks_on_offer().unwrap().1.to_vec();
    play(&mut driver, "right");
    let first = offers(&driver);
    play(&mut driver, "save one, load one");
    assert_eq!((first.len(), offers(&driver)), (2, first.clone()));
    let pack = driver.pack().clone();
    let other =
        ["a", "b", "c"].into_iter().find(|it| !first.contains(&pack.counters.find(it).unwrap()));
    refusal(&mut driver, &format!("learn {}", other.unwrap()));
    play(&mut driver, &format!("learn {}", pack.counters.key(first[1])));
    assert_eq!(driver.view().player().powers[first[1]], 1);
}
