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
    let (item, pos) = (game.item("wood-sword"), game.view().actor().pos);
    assert!(game.events.contains(&Event::SetDown { item, count: 1, pos }));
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

#[test]
fn an_effect_with_a_condition_needs_a_foe_all_the_same() {
    let mut game = holding_a_potion_that_does("[{ damage = 5, chance_percent = 100 }]");
    assert_eq!(game.refuses("use potion-1"), Refusal::NotFighting);
}

#[test]
fn a_device_warns_of_a_blow_that_is_left_to_chance() {
    let mine = "devices.mine={ lasts = 3, effects = [{ damage = 1, chance_percent = 50 }] }";
    let start = scenario("@.").carrying("potion-1").with(mine);
    let mut game = start.with("items.potion-1.on_use=[{ spawn.mine = 1 }]").start();
    assert_eq!(game.play("use potion-1").view().threats(), [game.view().actor().pos]);
}

#[test]
fn an_item_is_aimed_the_way_that_the_player_last_stepped() {
    let start = scenario("m.@").carrying("potion-1");
    let mut game = start.with("items.potion-1.on_use=[{ damage = 5, area = 'facing' }]").start();
    assert_eq!(game.play("left, use potion-1").map(), ".@.");
}

#[test]
fn a_teleport_ends_a_fight_before_the_foe_strikes_and_a_visit_too() {
    let mut game = holding_a_potion_that_does("[{ teleport = 'zone-2' }]");
    game.play("right, use potion-1");
    assert_eq!((game.view().scene(), game.hp()), (Scene::Explore, 100));
    let mut game = scenario("@P").with("npcs.pedlar.on_visit=[{ teleport = 'zone-2' }]").start();
    assert_eq!(game.play("right").view().scene(), Scene::Explore);
}

#[test]
fn a_billion_draws_that_make_nothing_come_to_an_end() {
    let start = scenario("@.").carrying("potion-1").with("groups.turf.weights.meadow=1");
    let mut game = start.with("items.potion-1.on_use=[{ spawn.turf = 1000000000 }]").start();
    assert_eq!(game.play("use potion-1").map(), "@.");
}
