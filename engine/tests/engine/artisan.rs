//! Crafting, repair and the chest.

use tomlquest_engine::game::Refusal;
use tomlquest_engine::pack::Service;

use crate::scenario::{Table, scenario};

fn visiting(items: &str, slots: u32) -> Table {
    let mut game = scenario("A@r").carrying(items).with(&format!("player.slots={slots}")).start();
    game.play("left");
    game
}

#[test]
fn a_craft_takes_from_the_bag_first_and_then_the_chest() {
    let mut game = visiting("fir 5, stone 5", 10);
    game.play("store fir 4, store stone, craft stone-sword");
    assert_eq!(
        (game.bag(), game.chest()),
        ("stone, stone-sword (10)".into(), "fir 3, stone".into())
    );
}

#[test]
fn a_craft_is_all_or_nothing() {
    let mut game = visiting("fir 5, stone 2", 10);
    assert_eq!(
        game.refuses("craft stone-sword"),
        Refusal::Lacks { item: game.item("stone"), have: 2, need: 3 }
    );
    assert_eq!(
        game.refuses("craft wood-axe 2"),
        Refusal::Lacks { item: game.item("fir"), have: 5, need: 6 }
    );
}

#[test]
fn a_slot_that_the_ingredients_free_counts_as_room() {
    assert_eq!(visiting("fir 3", 1).play("craft wood-axe").bag(), "wood-axe (10)");
    let mut game = visiting("fir 4", 1);
    assert_eq!(game.refuses("craft wood-axe"), Refusal::NoRoom(game.item("wood-axe")));
}

#[test]
fn craft_all_makes_as_many_as_can_be() {
    assert_eq!(
        visiting("herb 7", 10).play("craft potion-1 all").bag(),
        "herb, potion-1, potion-1, potion-1"
    );
    assert_eq!(
        visiting("herb 20", 3).play("craft potion-1 all").bag(),
        "herb 16, potion-1, potion-1"
    );
    assert_eq!(
        visiting("herb 6", 3).play("craft potion-1 all").bag(),
        "potion-1, potion-1, potion-1"
    );
    assert!(matches!(visiting("herb", 3).refuses("craft potion-1 all"), Refusal::Lacks { .. }));
}

#[test]
fn craft_all_finds_a_count_that_fits_when_one_does_not() {
    let mut game = scenario("A@")
        .carrying("herb 6")
        .with("player.slots=1")
        .with("items.potion-1.stack=5")
        .start();
    assert!(matches!(game.play("left").refuses("craft potion-1"), Refusal::NoRoom(_)));
    assert_eq!(game.play("craft potion-1 all").bag(), "potion-1 3");
}

#[test]
fn a_recipe_is_offered_only_in_its_zones() {
    let mut game = visiting("beech 2, iron 4", 10);
    assert!(matches!(game.refuses("craft iron-sword"), Refusal::NotCraftedHere(_)));
}

#[test]
fn the_bag_holds_three_weapons_of_any_kinds() {
    let mut game = visiting("wood-sword 2, fir 20, stone 4", 10);
    assert_eq!(game.refuses("craft wood-sword 2"), Refusal::TooManyWeapons(3));
    game.play("craft stone-spear, store wood-sword, craft wood-sword all");
    assert_eq!(game.refuses("take wood-sword"), Refusal::TooManyWeapons(3));
    assert_eq!(game.bag(), "wood-sword (10), fir 14, stone-spear (8), wood-sword (10)");
}

#[test]
fn the_bag_holds_one_chestplate() {
    let mut game = visiting("iron-chestplate, stone 20", 10);
    assert_eq!(game.refuses("craft stone-chestplate"), Refusal::TooMuchArmor(1));
    assert_eq!(
        game.play("store iron-chestplate, craft stone-chestplate").refuses("take iron-chestplate"),
        Refusal::TooMuchArmor(1)
    );
}

#[test]
fn repair_mends_the_bag_and_the_chest_keeps_durability() {
    let mut game = visiting("wood-pickaxe 2", 10);
    game.play("leave, right, drop stone all, left, store @1, leave")
        .wait(10)
        .play("right, drop stone all, left, repair");
    assert_eq!((game.bag(), game.chest()), ("wood-pickaxe (10)".into(), "wood-pickaxe (9)".into()));
    assert_eq!(game.play("take wood-pickaxe").bag(), "wood-pickaxe (10), wood-pickaxe (9)");
}

#[test]
fn the_chest_has_no_limit_and_take_all_fills_the_room_there_is() {
    let mut game = visiting("fir 40, stone 20", 3);
    assert_eq!(game.play("store fir all, store stone all").chest(), "fir 40, stone 20");
    assert_eq!(
        game.play("take stone, take fir 21").refuses("take fir 20"),
        Refusal::NotInChest { item: game.item("fir"), have: 19 }
    );
    assert_eq!(game.play("store stone, take fir all, take stone all").chest(), "");
    let mut game = visiting("fir 40", 2);
    game.play("store fir all, craft wood-axe");
    assert_eq!(game.refuses("take fir 21"), Refusal::NoRoom(game.item("fir")));
    assert_eq!(game.play("take fir all").chest(), "fir 17");
}

#[test]
fn the_chest_is_the_same_at_every_artisan() {
    let mut game = scenario("A@A").carrying("fir 3").start();
    assert_eq!(game.play("left, store fir all, leave, right, take fir 2").bag(), "fir 2");
}

#[test]
fn an_npc_does_only_what_they_offer() {
    let mut game =
        scenario("A@").carrying("fir 3").with("npcs.artisan.services=['repair']").start();
    assert_eq!(
        game.play("left, repair").refuses("craft wood-axe"),
        Refusal::NotOffered(Service::Craft)
    );
    assert_eq!(game.refuses("store fir"), Refusal::NotOffered(Service::Storage));
}
