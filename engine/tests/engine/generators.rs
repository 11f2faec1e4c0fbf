//! The promise of a generated zone, and zones too small to keep it.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Grid, Pack, Pos};
use tomlquest_engine::source::Diagnostics;
use tomlquest_engine::world::Map;

use crate::scenario::{load, malloc_world};

pub const GENERATORS: [&str; 4] = ["caves", "rooms", "noise", "maze"];

pub fn zone(keys: &str) -> Result<Arc<Pack>, Diagnostics> {
    Pack::from_toml(&format!(
        "[pack]\nid = 'p'\n[terrain.floor]\n[terrain.moss]\n[terrain.wall]\nblocks = true\n[terrain.pond]\nblocks = true\n\
         [monsters.rat]\nhp = 1\n[npcs.smith]\n[zones.z]\nfloor = 'floor'\nwall = 'wall'\n{keys}"
    ))
}

/// All free tiles are connected, and every thing touches one. Returns the things, less the player.
#[track_caller]
pub fn assert_promise(game: &Game) -> usize {
    let view = game.view(SeatId::FIRST);
    for zone in game.pack().zones.ids() {
        let map = view.world().map(zone);
        let is_free = |pos: &Pos| {
            map.get(*pos)
                .is_some_and(|tile| tile.is_free() || tile.thing == Some(view.player().actor))
        };
        let free: Vec<Pos> = map.size().positions().filter(is_free).collect();
        let (mut reached, mut frontier) = (Grid::filled(map.size(), false), vec![free[0]]);
        while let Some(pos) = frontier.pop() {
            if !std::mem::replace(&mut reached[pos], true) {
                frontier.extend(pos.neighbours().into_iter().filter(is_free));
            }
        }
        assert!(
            free.iter().all(|&pos| reached[pos]),
            "seed {}: free tiles are cut off",
            game.seed()
        );
        for (id, thing) in view.world().things().filter(|(_, thing)| thing.zone == zone) {
            assert!(!map[thing.pos].blocks && map[thing.pos].thing == Some(id));
            assert!(
                id == view.player().actor || thing.pos.neighbours().iter().any(is_free),
                "seed {}: a thing is shut in",
                game.seed()
            );
        }
    }
    view.world().things().count() - 1
}

fn first_map(game: &Game) -> &Map {
    game.view(SeatId::FIRST).map()
}

#[test]
fn every_generator_keeps_the_promise_over_thousands_of_seeds() {
    for generator in GENERATORS {
        let pack = zone(&format!("size = [24, 16]\ngenerator = '{generator}'\nplace = {{ rat = 45, smith = 1, pond = 4, moss = 9 }}")).unwrap();
        for seed in 0..3000 {
            assert_eq!(assert_promise(&Game::new(pack.clone(), seed).unwrap()), 46);
        }
    }
}

#[test]
fn malloc_world_keeps_the_promise() {
    let pack = malloc_world();
    assert!((0..2000).all(|seed| assert_promise(&Game::new(pack.clone(), seed).unwrap()) > 90));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_zone_that_loads_holds_everything_at_any_size_and_density(
        width in 3..20_usize, height in 3..20_usize, generator in 0..4_usize, walls in 0..=100, fill in 0..75_usize, seed: u64,
    ) {
        let rats = (width - 2) * (height - 2) * fill / 100;
        let keys = format!("size = [{width}, {height}]\ngenerator = '{}'\nwall_percent = {walls}\nplace = {{ rat = {rats} }}", GENERATORS[generator]);
        match zone(&keys) {
            Ok(pack) => prop_assert_eq!(assert_promise(&Game::new(pack, seed).unwrap()), rats),
            Err(faults) => prop_assert!(faults[0].message.contains("too small"), "{}", faults),
        }
    }
}

#[test]
fn a_zone_too_small_for_its_contents_names_the_shortfall() {
    let faults = zone("size = [5, 5]\nplace = { rat = [2, 40] }").unwrap_err();
    assert!(
        faults[0].message.contains("room for 6 things")
            && faults[0].message.contains("34 too many"),
        "{faults}"
    );
    assert!(
        zone("size = [1024, 1024]\nplace = { rat = 1000000000 }").unwrap_err()[0]
            .message
            .contains("too small")
    );
}

#[test]
fn things_can_be_scattered_over_a_drawn_zone_as_long_as_they_fit() {
    let drawn = |rats: u32| {
        Game::new(zone(&format!("map = \"@....\\n.....\"\nplace = {{ rat = {rats} }}")).unwrap(), 4)
    };
    assert_eq!(assert_promise(&drawn(2).unwrap()), 2);
    assert!(
        matches!(drawn(20), Err(tomlquest_engine::game::StartError::World(full)) if full.shortfall >= 11)
    );
}

#[test]
fn wall_percent_is_about_the_share_of_wall() {
    for generator in GENERATORS {
        for wanted in [20, 40] {
            let pack = zone(&format!(
                "size = [62, 44]\ngenerator = '{generator}'\nwall_percent = {wanted}"
            ))
            .unwrap();
            let game = Game::new(pack, 1).unwrap();
            let walls = first_map(&game).rows().flatten().filter(|tile| tile.blocks).count()
                - 2 * (62 + 42);
            assert!(
                (walls * 100 / (60 * 42)).abs_diff(wanted) <= 10,
                "{generator} at {wanted}: {walls}"
            );
        }
    }
}

#[test]
fn seeds_and_generators_give_different_maps() {
    let mut maps = HashSet::new();
    for generator in GENERATORS {
        let pack = zone(&format!("size = [24, 16]\ngenerator = '{generator}'")).unwrap();
        for seed in [0, 1, 1 << 32, u64::MAX] {
            let game = Game::new(pack.clone(), seed).unwrap();
            assert!(maps.insert(
                first_map(&game).rows().flatten().map(|tile| tile.blocks).collect::<Vec<_>>()
            ));
        }
    }
}

#[test]
fn changing_a_monster_or_another_zone_does_not_redraw_a_map() {
    let overlay = "[pack]\nid = 'o'\nextends = 'malloc-world'";
    let changed =
        load(overlay, &["monsters.stray-bit.damage=[1, 50]", "zones.zone-3.size=[70, 70]"])
            .unwrap()
            .pack;
    assert_eq!(
        first_map(&Game::new(changed, 5).unwrap()),
        first_map(&Game::new(malloc_world(), 5).unwrap())
    );
}
