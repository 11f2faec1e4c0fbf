//! Packs that each ask something of the bot that Malloc World does not. Each file says what.

use tomlquest_engine::pack::Pack;

use crate::summary;

#[track_caller]
fn assert_always_won(text: &str) {
    let summary = summary(&Pack::from_toml(text).unwrap_or_else(|faults| panic!("{faults}")), 50);
    assert_eq!(summary.wins, 50, "{summary:?}");
}

#[test]
fn a_small_bag_an_unarmed_start_and_chained_recipes() {
    assert_always_won(include_str!("packs/castaway.toml"));
}

#[test]
fn gear_and_healing_that_come_only_from_monsters() {
    assert_always_won(include_str!("packs/hunter.toml"));
}

#[test]
fn a_drawn_dungeon_where_things_bar_the_way_and_nothing_returns() {
    assert_always_won(include_str!("packs/crypt.toml"));
}

#[test]
fn tools_that_nobody_repairs_and_a_win_without_a_fight() {
    assert_always_won(include_str!("packs/potter.toml"));
}

#[test]
fn healing_that_costs_health_to_earn() {
    assert_always_won(include_str!("packs/baker.toml"));
}

#[test]
fn the_example_in_the_manual() {
    let manual = include_str!("../../../../docs/pack-reference.md");
    assert_always_won(manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap());
}

#[test]
fn malloc_world_with_a_smaller_bag_or_no_chest() {
    for settings in [
        ["player.slots=7", "monsters.boss.damage=60"],
        ["npcs.artisan.services=['craft', 'repair']", "monsters.boss.damage=60"],
    ] {
        let choice = tomlquest_driver::library::PackChoice::new(
            "malloc-world",
            settings.map(|setting| setting.parse().unwrap()),
        );
        let summary =
            summary(&tomlquest_driver::library::Library::default().load(&choice).unwrap().pack, 20);
        assert_eq!(summary.wins, 20, "{settings:?}: {summary:?}");
    }
}

#[test]
fn shops_keys_tolls_groups_and_rare_drops() {
    assert_always_won(include_str!("packs/merchant.toml"));
}

#[test]
fn the_game_that_a_new_pack_starts_as() {
    let folder =
        tomlquest_engine::pack::Folder::in_memory("new", tomlquest_content::template("starter"));
    assert_eq!(
        summary(&tomlquest_engine::pack::Loader::new(folder).load().unwrap().pack, 200).wins,
        200
    );
}

#[test]
fn the_bots_keep_their_order() {
    for text in [
        include_str!("packs/hunter.toml"),
        include_str!("packs/merchant.toml"),
        include_str!("packs/baker.toml"),
    ] {
        let [careful, casual, reckless] = crate::win_rates(&Pack::from_toml(text).unwrap(), 100);
        assert!(careful > casual && casual > reckless, "{careful} {casual} {reckless}");
    }
}

#[test]
fn malloc_world_with_fights_on_the_map() {
    let summary = summary(&crate::malloc_world(&["fight.on_map=true".to_owned()]), 20);
    assert!(summary.wins >= 18, "{summary:?}");
}

#[test]
fn a_missile_that_no_weapon_could_stand_in_for() {
    assert_always_won(
        "pack.id = 'p'\nterrain.floor = {}\nplayer.kit = { stick = 1, dart = 1 }\n\
         items = { stick = { durability = 3, weapon.damage = 1 }, dart.on_use = [{ damage = 50 }] }\n\
         monsters.ogre = { hp = 50, on_defeat = ['win'] }\nzones.z = { floor = 'floor', legend.O = 'ogre', map = '@O' }",
    );
}
