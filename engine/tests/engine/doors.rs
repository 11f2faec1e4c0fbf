//! Doors, keys and locked portals.

use tomlquest_engine::game::{Outcome, Refusal, Scene};
use tomlquest_engine::save::native::{Header, Layer, SaveFile, write};

use crate::scenario::{Table, scenario};

fn saved_and_loaded(game: &Table) -> Table {
    let mut header = Header::default();
    header.packs.push(Layer::new("scenario".to_owned(), None));
    let text = write(&game.game, &header).unwrap();
    let restored =
        SaveFile::parse("save", text.as_bytes()).unwrap().restore(game.pack.clone()).unwrap();
    assert!(
        restored.game.view(tomlquest_engine::game::SeatId::FIRST).player().bag
            == game.view().player().bag
    );
    Table { game: restored.game, ..game.clone() }
}

#[test]
fn a_door_blocks_until_it_is_opened_and_then_is_gone() {
    let mut game = scenario("@+.").start();
    assert_eq!(game.refuses("right"), Refusal::Locked { item: game.item("key"), have: 0, need: 1 });
    let mut game = scenario("@+.").carrying("key, coin 3").start();
    assert_eq!((game.play("right").map().as_str(), game.bag().as_str()), ("@..", "key, coin 3"));
    assert_eq!(saved_and_loaded(&game).wait(50).play("right, right").map(), "..@");
}

#[test]
fn a_door_that_consumes_takes_what_it_requires_and_no_more() {
    let game =
        scenario("@++").with("doors.door={ requires = { key = 0, coin = 2 }, consumes = true }");
    let mut game = game.carrying("coin 3").start();
    assert_eq!(game.play("right, right").bag(), "coin");
    assert_eq!(
        game.refuses("right"),
        Refusal::Locked { item: game.item("coin"), have: 1, need: 2 }
    );
}

#[test]
fn a_key_in_the_chest_opens_nothing() {
    let mut game = scenario("A@+").carrying("key").start();
    assert!(matches!(game.play("left, store key, leave").refuses("right"), Refusal::Locked { .. }));
}

#[test]
fn opening_a_door_can_win() {
    let mut game = scenario("@+").with("doors.door.on_open=['win']").carrying("key").start();
    assert_eq!(game.play("right").view().scene(), Scene::Over(Outcome::Won));
}

#[test]
fn a_portal_is_paid_for_once_and_the_way_back_is_free() {
    let locked = || {
        scenario("@O")
            .with("portals.portal-1-2={ level = 1, requires = { key = 1 }, consumes = true }")
            .with("zones.zone-2={ map = 'O.K', legend = { O = 'portal-1-2', K = 'portal-2-3' }, place = { artisan = 0, plant-2 = 0, rock-2 = 0, tree-2 = 0, memory-leak = 0, dangling-pointer = 0, race-condition = 0, double-free = 0, fragment-golem = 0 } }")
    };
    assert!(matches!(locked().start().refuses("right"), Refusal::Locked { .. }));
    let mut game = locked().carrying("key").start();
    assert_eq!(game.play("right, left").bag(), "");
    let mut game = saved_and_loaded(&game);
    let zone = game.play("right").view().actor().zone;
    assert_eq!(game.pack.zones.key(zone), "zone-2");
}
