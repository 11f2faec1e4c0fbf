//! What is worn, and the affixes of one piece.

use tomlquest_engine::game::{Command, Events, SeatId};
use tomlquest_engine::save::native::{Header, Layer, SaveFile, write};

use crate::scenario::{Scenario, Table, scenario};

fn wardrobe(map: &str) -> Scenario {
    let settings = [
        "player.wears=['hand', 'arm', 'ring', 'ring']",
        "stats.might={}",
        "affixes.keen={ stats.might = 10, power = [2, 9] }",
        "items.dirk={ worn = 'hand', stats.might = 1 }",
        "items.buckler={ worn = 'arm', stats.might = 2 }",
        "items.pike={ worn = ['hand', 'arm'], stats.might = 4 }",
        "items.band={ worn = 'ring', stats.might = 8, affixes.keen = 100 }",
        "items.fetter={ worn = 'arm', cursed = true }",
        "items.charm.on_use=[{ unequip = 'arm' }]",
        "npcs.pedlar.buys.band.coin=1",
        "npcs.pedlar.buys.fetter.coin=1",
        "monsters.dummy.drops.band=1",
    ];
    settings.into_iter().fold(scenario(map), Scenario::with)
}

fn might(game: &Table) -> u32 {
    game.view().player().powers[game.pack.counters.find("might").unwrap()]
}

#[test]
fn a_piece_takes_the_place_of_all_that_is_in_its_way() {
    let mut game = wardrobe("@.").carrying("dirk, buckler, pike, band 3").start();
    assert_eq!(might(game.play("equip dirk, equip buckler")), 3);
    assert_eq!(might(game.play("equip pike")), 4);
    assert_eq!(might(game.play("equip buckler")), 2);
    assert_eq!(might(game.play("equip band, equip band")), 18);
    assert_eq!(might(game.play("drop buckler")), 16);
}

#[test]
fn a_cursed_piece_leaves_by_no_way_but_an_effect() {
    let mut game = wardrobe("A@P").carrying("fetter, pike, charm").start();
    game.play("equip fetter");
    let curse = game.refuses("unequip fetter");
    assert_eq!([game.refuses("equip pike"), game.refuses("drop fetter")], [curse; 2]);
    assert_eq!(game.play("left").refuses("store fetter"), curse);
    assert_eq!(game.play("leave, right").refuses("sell fetter"), curse);
    assert_eq!(might(game.play("leave, use charm, equip pike")), 4);
}

#[test]
fn rolled_affixes_survive_the_ground_the_chest_the_shop_and_a_save() {
    let mut game =
        wardrobe("A@P/.m.").with("player.discards=false").carrying("iron-sword, coin 99").start();
    let rolled = might(game.play("down, attack, equip band"));
    assert!(rolled >= 28);
    let mut header = Header::default();
    header.packs.push(Layer::new("scenario".to_owned(), None));
    let reload = |game: &mut Table| {
        let text = write(&game.game, &header).unwrap();
        game.game = SaveFile::parse("save", text.as_bytes())
            .unwrap()
            .restore(game.pack.clone())
            .unwrap()
            .game;
    };
    reload(game.play("drop band"));
    reload(game.play("take band, left, store band"));
    reload(game.play("take band, leave, right, sell band"));
    game.game.apply(SeatId::FIRST, Command::BuyBack(0), &mut Events::default()).unwrap();
    reload(game.play("equip band"));
    assert_eq!(might(&game), rolled);
}
