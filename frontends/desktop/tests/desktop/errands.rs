//! `go`, `gather`, `attack all` and their kin.

use tomlquest_driver::Driver;
use tomlquest_engine::game::Scene;
use tomlquest_engine::pack::Direction;

use crate::{english, owned, play, refusal};

fn is_beside(driver: &Driver, id: &str) -> bool {
    let view = driver.view();
    let mut things = Direction::ALL.into_iter().filter_map(|way| view.tile_towards(way)?.thing);
    things.any(|thing| view.pack().kinds.key(view.world()[thing].kind) == id)
}

#[test]
fn go_walks_up_to_the_nearest_and_says_where_it_is() {
    let mut driver = english(&[]);
    assert!(play(&mut driver, "go rock").remark.unwrap().starts_with("Boulder is "));
    let turn = driver.view().turn();
    play(&mut driver, "go stone");
    assert!(
        is_beside(&driver, "rock-1")
            && owned(&driver, "stone") == 0
            && driver.view().turn() == turn
    );
    play(&mut driver, "go the heap");
    assert!(is_beside(&driver, "portal-1-2"));
}

#[test]
fn an_errand_that_cannot_be_done_says_why_before_taking_a_step() {
    let mut driver = english(&[]);
    assert_eq!(
        refusal(&mut driver, "go boss"),
        "Segmentation Fault: not in this zone. Try The Kernel."
    );
    assert_eq!(refusal(&mut driver, "enter"), "Heap portal: Opens at level 3.");
    assert!(refusal(&mut driver, "go potion-1").contains("none to be found"));
    play(&mut driver, "fight stray");
    assert!(refusal(&mut driver, "go artisan").contains("fight"));
}

#[test]
fn gather_goes_on_until_it_has_enough_or_the_tool_breaks() {
    let mut driver = english(&[]);
    play(&mut driver, "visit, gather herb 6");
    assert!((6..10).contains(&owned(&driver, "herb")));
    assert!(
        play(&mut driver, "gather stone 99").remark.unwrap().contains("Wooden pickaxe is broken")
    );
}

#[test]
fn attack_all_stops_when_the_foe_falls_the_weapon_breaks_or_death_is_near() {
    let after = |hp: u32, damage: u32| {
        let mut driver = english(&[
            &format!("monsters.stray-bit.hp={hp}"),
            &format!("monsters.stray-bit.damage={damage}"),
            "player.kit.wood-sword=2",
        ]);
        play(&mut driver, "go stray, fight stray, attack all");
        driver
    };
    assert_eq!(after(6, 1).view().scene(), Scene::Explore);
    assert_eq!(after(20, 1).view().actor().hp, 90);
    let mut driver = after(20, 25);
    assert_eq!(driver.view().actor().hp, 25);
    assert!(refusal(&mut driver, "attack all").contains("could kill"));
}

#[test]
fn a_fight_without_end_does_not_hang_the_prompt() {
    let mut driver = english(&[
        "monsters.stray-bit={ hp = 1000000000, damage = 0 }",
        "items.wood-sword.durability=1000000000",
    ]);
    assert_eq!(
        play(&mut driver, "go stray, fight stray, attack all").remark.as_deref(),
        Some("You stop for breath.")
    );
}

#[test]
fn fight_takes_the_best_weapon_and_stops_short_of_a_foe_that_is_not_safe() {
    let mut driver = english(&["player.kit.stone-sword=1"]);
    assert!(play(&mut driver, "fight stack smasher").remark.unwrap().contains("stop short"));
    assert!(is_beside(&driver, "stack-smasher") && driver.view().scene() == Scene::Explore);
    play(&mut driver, "fight stack smasher");
    assert_eq!(driver.view().player().bag.in_hand(), Some(4));
}
