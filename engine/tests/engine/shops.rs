//! Money, buying, selling, and what an NPC chooses to craft.

use tomlquest_engine::game::{Command, Refusal};
use tomlquest_engine::pack::Service;

use crate::scenario::scenario;

#[test]
fn money_takes_no_slot_and_comes_after_those_that_are_used() {
    let mut game = scenario("@P").with("player.slots=1").carrying("coin 1000000, fir 20").start();
    assert_eq!(game.bag(), "fir 20, coin 1000000");
    game.play("right, sell @1 all");
    assert_eq!((game.bag().as_str(), game.view().player().bag.slots().len()), ("coin 1000040", 0));
    assert_eq!(game.play("buy potion-1").bag(), "potion-1, coin 1000035");
    assert_eq!(game.refuses("buy potion-1"), Refusal::NoRoom(game.item("potion-1")));
}

#[test]
fn a_full_bag_still_takes_money_that_is_dropped() {
    let game = scenario("@m").with("player.slots=1").with("monsters.dummy.drops.coin=7");
    assert_eq!(
        game.carrying("iron-sword").start().play("right, attack").bag(),
        "iron-sword (9), coin 7"
    );
}

#[test]
fn buying_is_all_or_nothing_and_all_means_what_can_be_paid_for() {
    let mut game = scenario("@P").carrying("coin 17").start();
    let coin = game.item("coin");
    assert_eq!(game.refuses("buy potion-1"), Refusal::NotVisiting);
    game.play("right");
    assert_eq!(game.refuses("buy potion-1 4"), Refusal::Lacks { item: coin, have: 17, need: 20 });
    assert_eq!(game.refuses("buy fir"), Refusal::NotSoldHere(game.item("fir")));
    assert_eq!(game.play("buy potion-1 all").bag(), "potion-1, potion-1, potion-1, coin 2");
    assert_eq!(game.view().turn(), 1);
}

#[test]
fn selling_takes_from_the_bag_only_what_the_npc_buys() {
    let mut game = scenario("@P").carrying("fir 3, stone 2").start();
    game.play("right");
    assert_eq!(game.refuses("sell stone"), Refusal::NotBoughtHere(game.item("stone")));
    assert_eq!(game.refuses("sell fir 4"), Refusal::NotInBag { item: game.item("fir"), have: 3 });
    assert_eq!(game.play("sell fir 2").bag(), "fir, stone 2, coin 4");
}

#[test]
fn a_payment_has_to_fit_and_the_last_tool_is_not_sold() {
    let game =
        scenario("@P").with("npcs.pedlar.buys={ fir = { potion-1 = 1 }, wood-axe = { coin = 1 } }");
    let mut game = game.with("player.slots=4").carrying("fir 9, wood-axe").start();
    game.play("right");
    assert_eq!(game.refuses("sell wood-axe"), Refusal::LastGear(game.item("wood-axe")));
    assert_eq!(game.refuses("sell fir 3"), Refusal::NoRoom(game.item("potion-1")));
    assert_eq!(game.play("sell fir all").bag(), "fir 7, wood-axe (10), potion-1, potion-1, coin 4");
}

#[test]
fn only_a_trader_trades() {
    let mut game = scenario("@A").carrying("coin 9").start();
    assert_eq!(game.play("right").refuses("buy potion-1"), Refusal::NotOffered(Service::Trade));
}

#[test]
fn an_npc_s_own_recipes_replace_those_of_the_zone() {
    let game = scenario("@A").with("npcs.artisan.recipes=['iron-sword']");
    let mut game = game.carrying("beech 2, iron 4, fir 3").start();
    game.play("right");
    let crafts = game
        .view()
        .choices()
        .into_iter()
        .filter(|choice| matches!(choice.command, Command::Craft(..)));
    assert_eq!(crafts.count(), 1);
    assert!(matches!(game.refuses("craft wood-axe"), Refusal::NotTheirCraft(_)));
    assert_eq!(game.play("craft iron-sword").bag(), "fir 3, iron-sword (10)");
}
