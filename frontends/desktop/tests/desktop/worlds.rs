//! Sight, secrets, floors, the ground, building, growing, rooms and puzzles, through what a player types.

use serde_json::{Value, json};
use tomlquest_driver::Driver;
use tomlquest_engine::game::{Command, Events, Game, SeatId};
use tomlquest_engine::pack::{Pack, Pos};
use tomlquest_screens::prompt::Request;

use crate::reloading::author;
use crate::{Desk, owned, play, refusal, state};

const RECORDS: &str = "
pack.id = 'worlds'
levels.1.hp = 20
fight = { unarmed_damage = 5, on_map = true }
calendar = { day_turns = 100, night_turns = 20 }
counters.covered = {}
skills.search = { start = 1, effects = [{ reveal = 'secrets', area = 'radius', through_walls = true }] }
[terrain]
floor = {}
wall.blocks = true
secret.hidden_as = 'wall'
trap = { hidden_as = 'floor', on_step = [{ damage = 3 }] }
soil = {}
wet.overnight = 'soil'
ice.slides = 'onward'
plate = { on_cover = [{ add.covered = 1 }], on_uncover = [{ subtract.covered = 1 }] }
[items]
gem = {}
dart = { stack = 9, throw = { range = 4, effects = [{ damage = 2 }] } }
seed = { stack = 9, on_use = [{ place = 'sprout' }] }
can = { reusable = true, on_use = [{ change.soil = 'wet' }] }
[monsters]
rat = { hp = 9, damage = 1 }
hound = { hp = 50, damage = 1, moves = { sight = 5, wakes_percent = 0 } }
[pickups]
prize = { gives.gem = 1, on_touch = ['win'] }
[resources]
ripe.gives.gem = 1
[doors]
door = {}
[containers]
box.holds.gem = 1
[pushables]
cask = {}
[scenery]
lamp.light = 1
bed.on_touch = ['sleep']
down.on_touch = ['descend']
up.on_touch = ['ascend']
sprout = { placed_on = ['soil', 'wet'], grows = { days = 2, on = 'wet', into = 'ripe' } }
[zones.home]
floor = 'floor'
wall = 'wall'
[zones.home.legend]
r = 'rat'
h = 'hound'
x = 'prize'
'+' = 'door'
b = 'box'
0 = 'cask'
L = 'lamp'
B = 'bed'
S = 'secret'
'^' = 'trap'
':' = 'soil'
'~' = 'ice'
_ = 'plate'
";

fn text(map: &str) -> String {
    RECORDS
        .replace("[zones.home]", &format!("[zones.home]\nmap = '''\n{}'''", map.replace('/', "\n")))
}

pub fn game(map: &str, settings: &[&str]) -> (Desk, Driver) {
    let desk = Desk::new();
    desk.write("pack/pack.toml", &text(map));
    let driver = author(&desk, settings);
    (desk, driver)
}

/// The known map, with a letter for each id and `?` for what is unseen.
fn known(driver: &mut Driver) -> String {
    let letter = |tile: &Value| match tile.as_str() {
        None => '?',
        Some("floor") => '.',
        Some("wall") => '#',
        Some(id) => id.chars().next().unwrap(),
    };
    let rows = state(driver)["map"].as_array().unwrap().clone();
    Vec::from_iter(
        rows.iter().map(|row| String::from_iter(row.as_array().unwrap().iter().map(letter))),
    )
    .join("/")
}

pub fn place(driver: &Driver) -> (u16, u16) {
    (driver.view().actor().pos.x, driver.view().actor().pos.y)
}

fn last_words(driver: &Driver) -> String {
    driver.log().lines().next_back().unwrap().to_string()
}

/// All that a frontend or a script could come by, after each line.
fn all_that_is_told(driver: &mut Driver, lines: &[&str]) -> Vec<String> {
    let tell = |line: &&str| {
        let reply = driver.submit(line).unwrap();
        let (screen, completions) = (driver.screen(), driver.completions());
        let answer = tomlquest_driver::json::answer(driver, &reply);
        format!("{line}: {answer} {screen:?} {completions:?} {:?}", driver.scribe().nearby())
    };
    lines.iter().map(tell).collect()
}

#[test]
fn nothing_that_is_told_depends_on_what_has_not_been_seen() {
    let asking = [
        "look",
        "map",
        "goal",
        "world",
        "go rat",
        "go prize",
        "fight hound",
        "open box",
        "go 9,1",
        "take gem",
        "inspect rat",
        "inspect prize",
        "inspect home",
        "inspect box",
        "inspect secret",
        "throw dart 3,1",
    ];
    let lines = [&asking[..], &["up", "left", "right", "wait"], &asking].concat();
    let rooms = [
        "#S##########/#@...+..r.x#/#..^.#.b...#/############",
        "############/#@...+#h...#/#....#~.0x.#/############",
    ];
    let [one, other] = rooms.map(|map| {
        all_that_is_told(&mut game(map, &["player.sight=8", "player.kit.dart=5"]).1, &lines)
    });
    one.iter().zip(&other).for_each(|(one, other)| assert_eq!(one, other));
}

#[test]
fn a_floor_tile_sees_another_just_when_that_sees_it() {
    let rows =
        ["..#....#.", "....#....", ".#.....#.", "...##....", "#.....#..", "..#......"].join("/");
    let floors = Vec::from_iter(rows.match_indices('.').map(|(at, _)| at));
    let pos = |at: usize| Pos::new(at as u16 % 10, at as u16 / 10);
    let games = Vec::from_iter(floors.iter().map(|&at| {
        let map = format!("{}@{}", &rows[..at], &rows[at + 1..]);
        Game::new(Pack::from_toml(&format!("player.sight = 6\n{}", text(&map))).unwrap(), 0)
            .unwrap()
    }));
    let sees = |one: usize, other: usize| games[one].view(SeatId::FIRST).sees(pos(floors[other]));
    let pairs =
        Vec::from_iter((0..floors.len()).flat_map(|one| (0..one).map(move |other| (one, other))));
    assert!(pairs.iter().all(|&(one, other)| sees(one, other) == sees(other, one)));
    assert!((200..800).contains(&pairs.iter().filter(|&&(one, other)| sees(one, other)).count()));
}

#[test]
fn the_dark_shows_what_is_lit_and_a_door_hides_until_it_is_opened() {
    let (_desk, mut driver) = game("@.....L.+.r", &["player.sight=20", "player.light=1"]);
    assert_eq!(known(&mut driver), "..???.l.d??");
    let (_desk, mut driver) = game("@+.r", &["player.sight=5"]);
    assert_eq!(known(&mut driver), ".d??");
    play(&mut driver, "right");
    assert_eq!(known(&mut driver), "...r");
    assert!(last_words(&driver).ends_with("You see: rat (3 right)."), "{}", last_words(&driver));
}

#[test]
fn explore_stops_at_each_new_thing_and_says_when_all_is_seen() {
    let (_desk, mut driver) = game("@....+....b", &["player.sight=2"]);
    play(&mut driver, "explore");
    assert_eq!(place(&driver), (3, 0));
    play(&mut driver, "explore");
    assert_eq!(place(&driver), (8, 0));
    assert!(refusal(&mut driver, "explore").contains("nothing more to see"));
}

#[test]
fn a_secret_is_its_disguise_until_it_is_found() {
    let (_desk, mut driver) = game("S@^.", &[]);
    assert_eq!(known(&mut driver), "#...");
    assert!(refusal(&mut driver, "left").contains("wall"));
    play(&mut driver, "search");
    assert_eq!(known(&mut driver), "s.t.");
    play(&mut driver, "left");
    let (_desk, mut driver) = game("@^.", &[]);
    play(&mut driver, "right");
    assert_eq!((known(&mut driver), driver.view().actor().hp), (".t.".to_owned(), 17));
}

#[test]
fn a_sleeper_lies_still_until_it_is_hurt() {
    let (_desk, mut driver) = game("@...h", &["player.kit.dart=1"]);
    play(&mut driver, "wait 5");
    assert_eq!(known(&mut driver), "....h");
    play(&mut driver, "throw dart, wait");
    assert_eq!(known(&mut driver), "..h..");
}

#[test]
fn looks_are_drawn_for_each_game_and_known_by_use() {
    let items = "player.kit = { tonic = 2 }\n";
    let potions = "[items.tonic]\nstack = 5\nappears_as = ['red', 'blue']\non_use = [{ xp = 1 }]\n[items.red]\nstack = 5\n[items.blue]\nstack = 5\n";
    let pack = Pack::from_toml(&format!(
        "{}{}{potions}",
        items.replace("kit = { tonic = 2 }", "on_start = [{ give.tonic = 2 }]"),
        text("@.")
    ))
    .unwrap();
    let held = |game: &Game| {
        pack.items.key(game.view(SeatId::FIRST).player().bag.stacks()[0].item).to_owned()
    };
    let mut games = Vec::from_iter((0..12).map(|seed| Game::new(pack.clone(), seed).unwrap()));
    assert_eq!(
        Vec::from_iter(std::collections::BTreeSet::from_iter(games.iter().map(held))),
        ["blue", "red"]
    );
    games[0]
        .apply(
            SeatId::FIRST,
            Command::Use(tomlquest_engine::game::Pick::Slot(0)),
            &mut Events::default(),
        )
        .unwrap();
    assert_eq!(held(&games[0]), "tonic");
}

#[test]
fn a_throw_is_aimed_by_foe_way_or_tile_and_what_flew_can_be_picked_up() {
    let (_desk, mut driver) = game("...../.@..r/.....", &["player.kit.dart=5"]);
    for (line, (x, y)) in [
        ("throw", (4, 1)),
        ("shoot dart at rat", (4, 1)),
        ("throw dart up", (1, 0)),
        ("throw da 3,2", (3, 2)),
    ] {
        let reply = driver.submit(line).unwrap();
        let threw = json!({ "type": "threw", "item": "dart", "count": 1, "x": x, "y": y });
        assert_eq!(
            tomlquest_driver::json::answer(&mut driver, &reply)["events"][0],
            threw,
            "{line}"
        );
    }
    assert!(refusal(&mut driver, "throw dart 1,1").contains("another tile"));
    play(&mut driver, "take dart, take dart all, take dart all");
    assert!(owned(&driver, "dart") > 2);
}

#[test]
fn the_area_of_a_throw_starts_where_it_stops() {
    let bomb = "items.dart.throw.effects=[{ damage = 9, area = 'radius' }]";
    let (_desk, mut driver) = game("r...r/@..../.....", &["player.kit.dart=1", bomb]);
    play(&mut driver, "throw dart right");
    let reply = driver.submit("map").unwrap();
    let top = &tomlquest_driver::json::answer(&mut driver, &reply)["map"][0];
    assert_eq!((&top[0], &top[4]), (&json!("rat"), &json!("floor")));
}

#[test]
fn a_fire_spreads_a_tile_each_turn_as_far_as_its_fuel_goes() {
    let fire =
        "terrain.fire={ becomes = 'wet', on_end = [{ change.soil = 'fire', area = 'cross' }] }";
    let torch = "items.can.on_use=[{ change.soil = 'fire' }]";
    let (_desk, mut driver) = game("@.::::.:", &["player.kit.can=1", fire, torch]);
    let mut row_after = |commands| {
        play(&mut driver, commands);
        let reply = driver.submit("map").unwrap();
        let row = tomlquest_driver::json::answer(&mut driver, &reply)["map"][0].clone();
        String::from_iter(row.as_array().unwrap()[2..].iter().map(|it| match it.as_str() {
            Some("fire") => '*',
            Some("wet") => '_',
            Some("soil") => ':',
            _ => '.',
        }))
    };
    assert_eq!(row_after("right, use can"), "*:::.:");
    assert_eq!(row_after("wait"), "_*::.:");
    assert_eq!(row_after("wait, wait, wait"), "____.:");
}

#[test]
fn each_container_has_its_own_contents() {
    let (_desk, mut driver) = game("b@b", &["player.kit.dart=2"]);
    play(&mut driver, "left, take gem, store dart 2, leave, right");
    assert_eq!(
        state(&mut driver)["container"],
        json!([{ "item": "gem", "count": 1, "durability": null }])
    );
    play(&mut driver, "leave, left");
    assert_eq!(
        state(&mut driver)["container"],
        json!([{ "item": "dart", "count": 2, "durability": null }])
    );
}

#[test]
fn a_seed_needs_its_ground_and_grows_only_on_the_days_it_was_watered() {
    let (_desk, mut driver) = game(".B./:@./...", &["player.kit={ seed = 2, can = 1 }"]);
    assert_eq!(refusal(&mut driver, "use seed"), "The tile ahead must be soil.");
    play(&mut driver, "use seed left, use can, up, up");
    assert_eq!((known(&mut driver), owned(&driver, "seed")), (".b./s../...".to_owned(), 1));
    play(&mut driver, "use can left, up");
    assert_eq!(known(&mut driver), ".b./r../...");
}

#[test]
fn zones_join_at_their_edges_and_things_grow_meanwhile() {
    let east = "zones.east={ floor = 'floor', legend.B = 'bed', map = \"...\\n...\\n.B.\" }";
    let settings = [
        "player.kit.seed=1",
        "zones.home.edges.right=east",
        east,
        "scenery.sprout.grows={ days = 1, on = 'soil' }",
    ];
    let (_desk, mut driver) = game(".../.../.:@", &settings);
    play(&mut driver, "use seed left, right");
    assert_eq!(
        (state(&mut driver)["player"]["zone"].clone(), place(&driver)),
        (json!("east"), (0, 2))
    );
    play(&mut driver, "right, up, left");
    assert_eq!((known(&mut driver), place(&driver)), (".../.../.r.".to_owned(), (2, 1)));
}

const DEEP: &str = "zones.deep={ floor = 'floor', wall = 'wall', size = [20, 12], floors = 'kept', place = { up = 1, down = 1, lamp = 'depth' } }";

#[test]
fn a_floor_is_made_from_the_seed_and_its_depth_and_is_kept_or_forgotten() {
    for (floors, darts) in [("zones.deep.floors=kept", 1), ("zones.deep.floors=forgotten", 0)] {
        let (_desk, mut driver) =
            game("@", &[DEEP, floors, "player.start=deep", "player.kit.dart=1"]);
        assert!(refusal(&mut driver, "enter up").contains("no floor"));
        play(&mut driver, "enter down");
        let second = known(&mut driver);
        play(&mut driver, "drop dart, enter down");
        assert_eq!((known(&mut driver).matches('l').count(), driver.view().depth()), (3, 3));
        play(&mut driver, "enter up");
        assert_eq!(
            (known(&mut driver), state(&mut driver)["ground"].as_array().unwrap().len()),
            (second, darts)
        );
    }
}

#[test]
fn a_save_is_no_larger_for_the_floors_that_are_forgotten() {
    let (desk, mut driver) = game(
        "@",
        &[
            DEEP,
            "zones.deep.floors=forgotten",
            "zones.deep.place.lamp=3",
            "player.start=deep",
            "player.sight=20",
            "zones.deep.wall_percent=0",
        ],
    );
    let mut size_after = |floors, name: &str| {
        for _ in 0..floors {
            while driver.submit("enter down").unwrap().refusal.is_some() {
                play(&mut driver, "explore");
            }
        }
        play(&mut driver, &format!("save {name}"));
        let file = walk(&desk.path(""))
            .into_iter()
            .find(|it| it.file_stem().is_some_and(|it| it == name))
            .unwrap();
        file.metadata().unwrap().len()
    };
    let (few, many) = (size_after(10, "few"), size_after(200, "many"));
    assert!(many < few + few / 10, "{few}, then {many}");
}

fn walk(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    paths.flat_map(|it| if it.is_dir() { walk(&it) } else { vec![it] }).collect()
}

#[test]
fn pushes_slides_undo_and_restart() {
    let (_desk, mut driver) = game("@0_~~.#", &["player.undo=true", "player.restart=true"]);
    let covered =
        |driver: &mut Driver| state(driver)["player"]["counters"]["covered"].as_u64().unwrap_or(0);
    assert!(refusal(&mut driver, "undo").contains("nothing to take back"));
    play(&mut driver, "right");
    assert_eq!((known(&mut driver), covered(&mut driver)), ("..cii.#".to_owned(), 1));
    play(&mut driver, "right, right");
    assert_eq!(
        (known(&mut driver), covered(&mut driver), place(&driver)),
        ("..piic#".to_owned(), 0, (4, 0))
    );
    assert!(refusal(&mut driver, "right").contains("no room behind"));
    play(&mut driver, "undo, undo");
    assert_eq!((covered(&mut driver), place(&driver)), (1, (1, 0)));
    play(&mut driver, "restart");
    assert_eq!(known(&mut driver), ".cpii.#");
    play(&mut driver, "undo");
    assert_eq!(covered(&mut driver), 1);
}

#[test]
fn a_pack_allows_no_going_back_unless_it_says_so_and_may_name_a_skill_undo() {
    let (_desk, mut driver) = game("@.", &["skills.undo={ start = 1, effects = [{ xp = 1 }] }"]);
    play(&mut driver, "right");
    assert!(refusal(&mut driver, "restart").contains("no use for"));
    let request = tomlquest_screens::prompt::parse("undo", driver.view(), driver.words());
    assert!(matches!(request, Ok(Request::Play(Command::Cast(..)))));
}

#[test]
fn a_stun_of_one_turn_takes_one_action_whoever_has_acted_already() {
    let stun = [
        "statuses.stunned={ turns = 1, skips_percent = 100 }",
        "monsters.rat.hp=50",
        "monsters.rat.on_hit=[{ status = 'stunned', when = 'foe.hp == 19' }]",
    ];
    let (_desk, mut driver) = game("@r", &[&stun[..], &["fight.on_map=false"]].concat());
    play(&mut driver, "right, attack, attack, attack");
    assert_eq!(state(&mut driver)["foe"]["hp"], 40);
}

#[test]
fn what_is_in_a_container_does_not_lie_on_the_ground() {
    let (_desk, mut driver) = game("b@./...", &[]);
    play(&mut driver, "left, leave");
    assert!(refusal(&mut driver, "take gem").contains("gem"));
    assert_eq!(state(&mut driver)["ground"], json!([]));
}

#[test]
fn what_is_away_bars_no_way_in_from_the_next_room() {
    let east = "zones.east={ floor = 'floor', legend.L = 'lamp', map = 'L.' }";
    let (_desk, mut driver) = game(
        "@",
        &[east, "zones.home.edges.right=east", "scenery.lamp.present.at_least.covered=1"],
    );
    play(&mut driver, "right");
    assert_eq!(state(&mut driver)["player"]["zone"], "east");
}

#[test]
fn an_unknown_item_is_thrown_as_what_it_is_and_rolls_its_affixes_when_it_is_known() {
    let dart =
        ["items.twig.stack=9", "items.dart.appears_as=twig", "player.on_start=[{ give.dart = 1 }]"];
    let (_desk, mut driver) = game("@.r", &dart);
    play(&mut driver, "throw twig");
    assert!(last_words(&driver).contains("twig is dart"), "{}", last_words(&driver));
    let ring = [
        "player.wears=['hand']",
        "affixes.grim.cursed=true",
        "items.band={}",
        "items.gem={ worn = 'hand', appears_as = 'band', affixes.grim = 100 }",
        "player.on_start=[{ give.gem = 1 }]",
    ];
    let (_desk, mut driver) = game("@", &ring);
    play(&mut driver, "equip band");
    assert!(refusal(&mut driver, "unequip gem").contains("cursed"));
}
