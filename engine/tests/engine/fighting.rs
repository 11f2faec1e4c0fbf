//! Fights, odds, levels and the end of a game.

use tomlquest_engine::game::{Event, Odds, Outcome, Refusal, Scene, Verdict};
use tomlquest_engine::pack::Direction;

use crate::scenario::{Scenario, Table, scenario};

fn against(hp: u32, items: &str) -> Scenario {
    scenario("@m").carrying(items).with(&format!("monsters.dummy.hp={hp}"))
}

#[test]
fn the_only_weapon_is_in_hand_and_a_fallen_monster_strikes_no_more() {
    let mut game = against(5, "stone-sword").start();
    assert_eq!((game.play("right, attack").foe_hp(), game.hp()), (Some(3), 90));
    assert_eq!((game.play("attack, attack").foe_hp(), game.hp()), (None, 80));
    assert_eq!((game.bag(), game.map()), ("stone-sword (7)".into(), "@.".into()));
}

#[test]
fn one_of_several_weapons_must_be_wielded_at_the_start_of_each_fight_for_free() {
    let mut game = scenario("m@m").carrying("wood-sword, iron-sword, fir").start();
    assert_eq!(game.play("right").refuses("attack"), Refusal::MustWield);
    assert_eq!(game.refuses("wield fir"), Refusal::NotAWeapon(game.item("fir")));
    assert_eq!(game.play("wield iron-sword").hp(), 100);
    assert_eq!(game.play("attack, left").refuses("attack"), Refusal::MustWield);
}

#[test]
fn changing_an_unbroken_weapon_takes_the_round() {
    let mut game = against(50, "wood-sword, iron-sword").start();
    assert_eq!(
        game.play("right, wield wood-sword").refuses("wield @1"),
        Refusal::AlreadyInHand(game.item("wood-sword"))
    );
    assert_eq!(
        game.play("wield iron-sword, wield wood-sword").hp(),
        100,
        "free until the first round"
    );
    assert_eq!((game.play("attack, wield iron-sword").hp(), game.foe_hp()), (80, Some(49)));
}

#[test]
fn after_a_break_choosing_is_free_and_automatic_if_one_is_left() {
    let mut game =
        against(500, "stone-hammer 2, iron-hammer").with("monsters.dummy.damage=1").start();
    assert_eq!(
        game.play("right, wield iron-hammer").repeat(5, "attack").refuses("attack"),
        Refusal::MustWield
    );
    assert_eq!(game.refuses("wield iron-hammer"), Refusal::Broken(game.item("iron-hammer")));
    assert_eq!(game.play("wield @2").hp(), 95);
    assert_eq!(game.repeat(10, "attack").foe_hp(), Some(410));
    assert_eq!(game.bag(), "stone-hammer (0), stone-hammer (0), iron-hammer (0)");
}

#[test]
fn with_no_weapon_left_only_potions_and_flight_remain_and_no_fight_starts() {
    let mut game = against(50, "stone-hammer, potion-1").with("fight.flee_percent=100").start();
    assert_eq!(game.play("right").repeat(5, "attack").refuses("attack"), Refusal::NoWeapon);
    assert_eq!(game.play("use potion-1, flee").refuses("right"), Refusal::NoWeapon);
}

#[test]
fn bare_hands_fight_if_the_pack_says_so() {
    let mut game = scenario("@m").with("fight.unarmed_damage=2").start();
    assert_eq!(game.play("right, attack").foe_hp(), Some(3));
}

#[test]
fn the_weapon_stays_in_hand_when_a_slot_before_it_empties() {
    let mut game = against(50, "potion-1, iron-sword, wood-sword").start();
    assert_eq!(
        game.play("right, wield iron-sword, attack, use potion-1, attack").bag(),
        "iron-sword (8), wood-sword (10)"
    );
}

#[test]
fn armour_takes_its_share_rounded_half_up_leaves_at_least_one_and_does_not_wear() {
    let taken = |blow: u32, percent: u32| {
        let armoured = against(50, "wood-sword, iron-chestplate")
            .with(&format!("monsters.dummy.damage={blow}"));
        let mut game =
            armoured.with(&format!("items.iron-chestplate.armor.resist_percent={percent}")).start();
        assert_eq!(game.play("right, attack").bag(), "wood-sword (9), iron-chestplate");
        100 - game.hp()
    };
    assert_eq!(
        [
            taken(10, 20),
            taken(15, 10),
            taken(14, 10),
            taken(4, 40),
            taken(1, 40),
            taken(9, 100),
            taken(0, 40)
        ],
        [8, 14, 13, 2, 1, 1, 0]
    );
}

#[test]
fn flight_works_three_times_in_ten_and_heals_the_monster() {
    let mut game = against(1000, "wood-sword").with("monsters.dummy.damage=0").start();
    game.play("right, attack");
    let mut escapes = 0;
    for _ in 0..5000 {
        if game.play("flee").foe_hp().is_none() {
            escapes += 1;
            assert_eq!(game.play("right").foe_hp(), Some(1000));
        }
    }
    assert!((1400..1600).contains(&escapes), "{escapes}");
}

#[test]
fn a_failed_flight_costs_a_blow_and_a_good_one_does_not() {
    let hp_after = |percent: u32| {
        against(50, "wood-sword")
            .with(&format!("fight.flee_percent={percent}"))
            .start()
            .play("right, flee")
            .hp()
    };
    assert_eq!((hp_after(0), hp_after(100)), (90, 100));
}

#[test]
fn a_potion_takes_the_round_stops_at_the_maximum_and_is_refused_at_full_health() {
    let mut game = against(50, "wood-sword, potion-1 2").start();
    assert_eq!(game.refuses("use potion-1"), Refusal::FullHealth);
    assert_eq!(game.refuses("use wood-sword"), Refusal::NotUsable(game.item("wood-sword")));
    assert_eq!(game.play("right").repeat(5, "attack").play("use potion-1").hp(), 70);
    assert_eq!(game.play("use potion-1").hp(), 90);
}

#[test]
fn death_ends_the_game() {
    let mut game = against(50, "wood-sword").with("monsters.dummy.damage=100").start();
    assert_eq!(
        (game.play("right, attack").view().scene(), game.hp()),
        (Scene::Over(Outcome::Lost), 0)
    );
    assert_eq!(game.refuses("wait"), Refusal::GameOver);
    assert!(game.view().choices().is_empty());
}

#[test]
fn the_boss_s_defeat_wins() {
    let mut game = scenario("@B").carrying("wood-sword").with("monsters.boss.hp=1").start();
    assert_eq!(game.play("right, attack").view().scene(), Scene::Over(Outcome::Won));
    assert_eq!(game.events.last(), Some(&Event::Ended { outcome: Outcome::Won }));
}

fn after_earning(xp: u32) -> Table {
    let levels = against(2, "wood-sword")
        .with("levels.2.xp=10")
        .with("levels.3.xp=20")
        .with("levels.4.xp=40");
    let mut game = levels.with(&format!("monsters.dummy.xp={xp}")).start();
    game.play("right, attack, attack");
    game
}

#[test]
fn a_level_heals_fully_and_the_surplus_carries_through_several() {
    assert_eq!(after_earning(9).progress(), (1, 9, 90, 100));
    assert_eq!(after_earning(10).progress(), (2, 0, 110, 110));
    assert_eq!(after_earning(35).progress(), (3, 5, 130, 130));
}

#[test]
fn at_the_last_level_xp_stays_zero() {
    let mut game = after_earning(1_000_000_000);
    assert_eq!(game.progress(), (10, 0, 500, 500));
    assert_eq!(game.wait(15).play("right, attack, attack").progress(), (10, 0, 490, 500));
}

fn odds(game: &Table) -> Odds {
    game.view().odds(game.view().tile_towards(Direction::Right).unwrap().thing.unwrap()).unwrap()
}

#[test]
fn the_odds_count_blows_damage_and_wear_with_the_strongest_weapon_first() {
    let game = against(30, "wood-sword, stone-spear").with("monsters.dummy.damage=[2, 6]").start();
    let odds = odds(&game);
    assert_eq!((odds.blows, odds.expected_damage, odds.worst_damage), (14, 52, Some(78)));
    assert_eq!(
        (odds.verdict, odds.first_weapon, odds.first_weapon_lasts),
        (Verdict::Safe, Some(1), false)
    );
}

#[test]
fn the_verdict_follows_the_dice() {
    let verdict = |hp, damage: &str| {
        odds(&against(hp, "wood-sword").with(&format!("monsters.dummy.damage={damage}")).start())
            .verdict
    };
    assert_eq!(verdict(10, "11"), Verdict::Safe);
    assert_eq!(verdict(10, "[1, 12]"), Verdict::Risky);
    assert_eq!(verdict(10, "12"), Verdict::Deadly);
    assert_eq!(verdict(11, "0"), Verdict::Unwinnable(10));
}
