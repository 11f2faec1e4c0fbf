//! The vocabulary of effects, beyond what Malloc World uses of it.

use tomlquest_engine::game::{Event, Outcome, Refusal, Scene};

use crate::scenario::{Table, scenario};

fn holding_a_potion_that_does(effects: &str) -> Table {
    scenario("@m")
        .carrying("wood-sword, potion-1, fir 3")
        .with(&format!("items.potion-1.on_use={effects}"))
        .start()
}

#[test]
fn an_item_s_damage_needs_a_foe_and_a_kill_by_it_gives_the_spoils() {
    let mut game = holding_a_potion_that_does("[{ damage = 5 }]");
    assert_eq!(game.refuses("use potion-1"), Refusal::NotFighting);
    assert_eq!(game.play("right, use potion-1").progress(), (1, 4, 100, 100));
    assert_eq!(game.view().scene(), Scene::Explore);
}

#[test]
fn effects_run_in_order_and_stop_when_the_game_ends() {
    let mut game = holding_a_potion_that_does(
        "[{ take = { fir = 5 } }, { give = { herb = 2 }, xp = 3 }, 'win', { give = { oak = 1 } }]",
    );
    assert_eq!(game.play("use potion-1").bag(), "wood-sword (10), herb 2");
    assert!(game.events.contains(&Event::Spent { item: game.item("fir"), count: 3 }));
    assert_eq!((game.view().scene(), game.view().player().xp), (Scene::Over(Outcome::Won), 3));
}

#[test]
fn damage_to_oneself_goes_through_armour_and_can_kill() {
    let thorny = |damage: u32| {
        let rock = scenario("@r").carrying("wood-pickaxe, iron-chestplate");
        rock.with(&format!("resources.rock-1.on_harvest=[{{ damage = {damage} }}]"))
            .start()
            .play("right")
            .clone()
    };
    assert_eq!(thorny(10).hp(), 92);
    assert_eq!(thorny(125).view().scene(), Scene::Over(Outcome::Lost));
}

#[test]
fn drops_obey_the_bag_s_limits() {
    let mut game = scenario("@m")
        .carrying("iron-sword 2")
        .with("monsters.dummy.drops={ wood-sword = 2, fir = 3 }")
        .start();
    assert_eq!(
        game.play("right, wield @1, attack").bag(),
        "iron-sword (9), iron-sword (10), wood-sword (10), fir 3"
    );
    assert!(game.events.contains(&Event::LeftBehind { item: game.item("wood-sword"), count: 1 }));
}

#[test]
fn fights_and_harvests_draw_from_streams_of_their_own() {
    let yields = |damage: &str| {
        let start = scenario("r@m").carrying("wood-pickaxe, wood-sword").seed(9);
        let mut game = start.with(&format!("monsters.dummy.damage={damage}")).start();
        game.play("right")
            .repeat(5, "attack")
            .repeat(8, "left, wait, wait, wait, wait, wait, wait, wait, wait, wait, wait")
            .bag()
    };
    assert_eq!(yields("1"), yields("[1, 9]"));
}
