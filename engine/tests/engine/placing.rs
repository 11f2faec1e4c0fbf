//! Rare amounts, weighted groups, layered legends and stamped rooms.

use std::sync::Arc;

use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Pack, Pos};

use crate::faults::assert_one;
use crate::generators::{GENERATORS, assert_promise, zone};
use crate::scenario::scenario;

/// The id of what is on each tile of the first zone, or else of its terrain.
fn ids(pack: &Arc<Pack>, seed: u64) -> Vec<Vec<String>> {
    let game = Game::new(pack.clone(), seed).unwrap();
    let view = game.view(SeatId::FIRST);
    let id = |tile: &tomlquest_engine::world::Tile| {
        tile.thing
            .map_or(pack.terrain.key(tile.terrain), |thing| {
                pack.kinds.key(view.world()[thing].kind)
            })
            .to_owned()
    };
    view.map().rows().map(|row| row.iter().map(id).collect()).collect()
}

fn count(pack: &Arc<Pack>, seed: u64, id: &str) -> usize {
    ids(pack, seed).concat().iter().filter(|other| *other == id).count()
}

#[test]
fn a_rare_drop_comes_as_often_as_it_says_and_whole() {
    let game = scenario("@m").with("monsters.dummy={ hp = 1, damage = 0, respawn = 1, drops.coin = { count = 3, chance_percent = 5 } }");
    let mut game = game.with("fight.unarmed_damage=1").start();
    game.repeat(2000, "right, attack, wait");
    let coins = game.view().player().bag.count(game.item("coin"));
    assert!(coins.is_multiple_of(3) && (70..=130).contains(&(coins / 3)), "{coins}");
}

#[test]
fn a_rare_thing_is_placed_in_some_worlds() {
    let pack = zone("size = [9, 9]\nplace = { rat = { count = [2, 3], chance_percent = 25 }, smith.chance_percent = 0 }").unwrap();
    let rats: Vec<usize> = (0..400).map(|seed| count(&pack, seed, "rat")).collect();
    assert!(rats.iter().all(|rats| [0, 2, 3].contains(rats)) && count(&pack, 0, "smith") == 0);
    assert!((70..=130).contains(&rats.iter().filter(|&&rats| rats > 0).count()));
}

#[test]
fn each_one_of_a_group_is_drawn_by_weight() {
    let groups = "[groups]\npests.weights = { rat = 3, rare = 1 }\nrare.weights = { smith = 1, pond = 1, moss = 0 }";
    let pack =
        zone(&format!("size = [99, 99]\nwall_percent = 0\nplace.pests = 2000\n{groups}")).unwrap();
    let [rats, smiths, ponds] = ["rat", "smith", "pond"].map(|id| count(&pack, 1, id));
    assert!(
        rats + smiths + ponds == 2000
            && (1420..1580).contains(&rats)
            && smiths.abs_diff(ponds) < 80
    );
    let pack = zone(&format!("map = '@gg'\nlegend.g = ['moss', 'pests']\n{groups}")).unwrap();
    assert!((0..40).any(|seed| ids(&pack, seed)[0][1] != ids(&pack, seed)[0][2]));
}

#[test]
fn a_group_at_fault_says_how() {
    let faults = |groups: &str| zone(&format!("size = [9, 9]\n[groups]\n{groups}")).unwrap_err();
    assert_one(&faults("a.weights.b = 1\nb.weights.a = 1"), "cycle: a -> b -> a");
    assert_one(&faults("a.weights.rat = 0"), "nothing to draw");
    assert_one(&faults("a.weights.rta = 1"), "`rat`?");
    assert_one(&faults("rat.weights.smith = 1"), "already taken");
}

#[test]
fn a_legend_lays_a_thing_on_a_terrain() {
    let pack = zone(
        "map = '@R_r'\nlegend = { R = ['moss', 'rat'], _ = 'moss', r = ['rat'], '@' = 'moss' }",
    )
    .unwrap();
    let game = Game::new(pack.clone(), 0).unwrap();
    let row = game.view(SeatId::FIRST).map().rows().next().unwrap();
    let tiles: Vec<_> =
        row.iter().map(|tile| (pack.terrain.key(tile.terrain), tile.thing.is_some())).collect();
    assert_eq!(tiles, [("moss", true), ("moss", true), ("moss", false), ("floor", true)]);
    assert_one(
        &zone("map = '@R'\nlegend.R = ['rat', 'moss']").unwrap_err(),
        "a terrain and then a thing",
    );
    assert_one(
        &zone("map = '@R'\nlegend.R = ['pond', 'rat']").unwrap_err(),
        "`pond`, which blocks",
    );
}

const HUT: &str =
    "[rooms.hut]\nfloor = 'moss'\nlegend.S = 'smith'\nmap = \"#####\\n#.S.#\\n#...#\\n##.##\"";

#[test]
fn a_room_is_stamped_whole_and_cuts_nothing_off() {
    for generator in GENERATORS {
        let pack = zone(&format!(
            "size = [26, 18]\ngenerator = '{generator}'\nplace.rat = 30\nrooms.hut = 2\n{HUT}"
        ))
        .unwrap();
        let mut corners = std::collections::HashSet::new();
        for seed in 0..300 {
            assert_eq!(assert_promise(&Game::new(pack.clone(), seed).unwrap()), 32);
            let ids = ids(&pack, seed);
            let smith = pack
                .zones
                .iter()
                .next()
                .unwrap()
                .1
                .size
                .positions()
                .find(|pos| ids[pos.y as usize][pos.x as usize] == "smith")
                .unwrap();
            let Pos { x, y } = smith.offset(-2, -1);
            let rows: Vec<String> = (0..4)
                .map(|row| {
                    ids[y as usize + row][x as usize..][..5].iter().map(|id| &id[..1]).collect()
                })
                .collect();
            assert_eq!(rows, ["wwwww", "wmsmw", "wmmmw", "wwmww"]);
            corners.insert((x, y));
        }
        assert!(corners.len() > 50);
    }
}

#[test]
fn a_zone_that_loads_with_its_rooms_holds_them_and_all_its_things_on_every_seed() {
    let mut loaded = 0;
    for (width, height, rats) in (9..17).flat_map(|width| {
        (8..16).flat_map(move |height| [0, 3, 12, 25].map(|rats| (width, height, rats)))
    }) {
        match zone(&format!(
            "size = [{width}, {height}]\nplace.rat = {rats}\nrooms.hut = [1, 2]\n{HUT}"
        )) {
            Ok(pack) => {
                loaded += 1;
                assert!((0..10).all(|seed| {
                    (rats + 1..=rats + 2)
                        .contains(&assert_promise(&Game::new(pack.clone(), seed).unwrap()))
                }));
            }
            Err(faults) => assert_one(&faults, "is too small"),
        }
    }
    assert!(loaded > 30, "{loaded}");
}

#[test]
fn a_room_may_hold_the_start_or_a_portal() {
    let rooms = "[rooms.cell]\nlegend.G = 'gate'\nmap = 'G@'\n[portals.gate]\nbetween = ['z', 'y']\n[zones.y]\nlike = 'z'\nrooms = {}";
    let pack = zone(&format!("size = [12, 12]\nrooms.cell = 1\n{rooms}")).unwrap();
    let row =
        ids(&pack, 5).into_iter().find(|row| row.contains(&"gate".to_owned())).unwrap().join(" ");
    assert!(row.contains("gate .player") && count(&pack, 5, "gate") == 1, "{row}");
}
