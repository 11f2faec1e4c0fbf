//! Nothing is destroyed or wasted, and nobody is trapped: a small pack for each promise.

use serde_json::{Value, json};
use tomlquest_driver::Driver;

use crate::reloading::author;
use crate::{Desk, owned, play, refusal, state};

const RECORDS: &str = "
pack.id = 'promises'
fight.unarmed_damage = 5
[terrain]
floor = {}
wall.blocks = true
lava.on_stand = [{ damage = 500 }]
water = { blocks = true, low = true }
[items]
key = {}
pebble = {}
ore.stack = 5
coin.takes_slot = false
pick = { durability = 1, tool.kind = 'pick' }
[monsters]
rat.hp = 1
[resources]
rock = { tool.kind = 'pick', wear_percent = 100 }
[npcs]
smith.services = ['craft', 'repair', 'trade']
[doors]
door.requires.key = 1
";

fn text(map: &str) -> String {
    let legend = "{ r = 'rat', R = 'rock', S = 'smith', D = 'door', L = 'lava', '~' = 'water' }";
    format!(
        "{RECORDS}[zones.home]\nfloor = 'floor'\nwall = 'wall'\nlegend = {legend}\nmap = '''\n{}'''",
        map.replace('/', "\n")
    )
}

fn game(map: &str, settings: &[&str]) -> (Desk, Driver) {
    let desk = Desk::new();
    desk.write("pack/pack.toml", &text(map));
    let driver = author(&desk, settings);
    (desk, driver)
}

fn place(driver: &Driver) -> (u16, u16) {
    (driver.view().actor().pos.x, driver.view().actor().pos.y)
}

fn log(driver: &mut Driver) -> String {
    play(driver, "log");
    driver.screen().to_text()
}

fn ground(driver: &mut Driver) -> Value {
    state(driver)["ground"].clone()
}

#[test]
fn a_reward_that_does_not_fit_waits_through_a_save_and_comes_when_there_is_room() {
    let settings = ["player={ slots = 1, kit.pebble = 1 }", "monsters.rat.drops.key=1"];
    let (_desk, mut driver) = game("..@r", &settings);
    play(&mut driver, "right, attack");
    assert!(log(&mut driver).contains("at your feet"));
    play(&mut driver, "left, left, save s, load s, drop pebble");
    assert_eq!(owned(&driver, "key"), 0);
    play(&mut driver, "right, right");
    assert_eq!(owned(&driver, "key"), 1);
    assert_eq!(
        ground(&mut driver),
        json!([{ "item": "pebble", "count": 1, "durability": null, "x": 0, "y": 0 }])
    );
}

#[test]
fn a_reward_is_set_down_where_the_same_deed_leaves_the_player() {
    let far = "zones.far={ floor = 'floor', map = '.@' }";
    let spoils = "monsters.rat.on_defeat=[{ give.key = 1 }, { teleport = 'far' }]";
    let (_desk, mut driver) = game("@r", &["player={ slots = 1, kit.pebble = 1 }", far, spoils]);
    play(&mut driver, "right, attack, drop pebble");
    assert_eq!(owned(&driver, "key"), 1);
}

#[test]
fn what_is_dropped_is_fetched_again_with_its_wear_unless_the_pack_discards_it() {
    let (_desk, mut driver) = game("R@....", &["player.kit.pick=1"]);
    play(&mut driver, "left, drop pick, right, right, right, right, take pick");
    assert_eq!(
        (state(&mut driver)["bag"][0]["durability"].clone(), place(&driver)),
        (json!(0), (2, 0))
    );
    let (_desk, mut driver) = game("@.", &["player={ kit.pick = 1, discards = true }"]);
    play(&mut driver, "drop pick");
    assert_eq!(ground(&mut driver), json!([]));
}

#[test]
fn a_purse_holds_its_stack_and_the_rest_waits() {
    let (_desk, mut driver) = game(
        "@S",
        &["items.coin.stack=255", "player.kit.coin=300", "npcs.smith.sells.key.coin=40"],
    );
    assert_eq!((owned(&driver, "coin"), ground(&mut driver)[0]["count"].clone()), (255, json!(45)));
    play(&mut driver, "right, buy key");
    assert_eq!((owned(&driver, "coin"), ground(&mut driver)[0]["count"].clone()), (255, json!(5)));
}

#[test]
fn what_is_spawned_with_no_room_comes_later_and_a_crowd_keeps_out_no_other_kind() {
    let gem = "pickups.gem={ gives.coin = 1 }";
    let (_desk, mut driver) = game("@r", &[gem, "monsters.rat.on_defeat=[{ spawn.gem = 3 }]"]);
    play(&mut driver, "right, attack, save s, load s, right, left, right");
    assert_eq!(owned(&driver, "coin"), 3);
    let crowd = "player.on_start=[{ spawn.gem = 1000 }, { spawn.rock = 1 }]";
    let (_desk, mut driver) = game(&format!("@{}", ".".repeat(1020)), &[gem, crowd]);
    assert_eq!(state(&mut driver)["map"][0][1001], "rock");
}

#[test]
fn a_long_chain_runs_to_its_end_and_an_endless_one_spares_the_rest_of_its_list() {
    let steps =
        "events.step={ when.at_most.n = 199, effects = [{ add.n = 1 }, { trigger = 'step' }] }";
    let endless = "events.ever.effects=[{ trigger = 'ever' }]";
    let spoils =
        "monsters.rat.on_defeat=[{ trigger = 'step' }, { trigger = 'ever' }, { give.key = 1 }]";
    let (_desk, mut driver) = game("@r", &["counters.n={}", steps, endless, spoils]);
    play(&mut driver, "right, attack");
    assert_eq!(
        (state(&mut driver)["player"]["counters"]["n"].clone(), owned(&driver, "key")),
        (json!(200), 1)
    );
}

#[test]
fn what_would_change_nothing_is_refused_with_its_reason() {
    for (effects, reason) in [
        ("[{ heal_percent = 50 }]", "full health"),
        ("[{ xp = 5 }]", "last level"),
        ("[{ cure = 'ill' }]", "no ill to end"),
        ("[{ status = 'calm' }]", "already"),
        ("[{ add.full = 1 }, { heal = 1 }]", "would stay at 3"),
        ("[{ set.full = 3 }]", "would stay at 3"),
        ("[{ damage = 9, area = 'radius', range = 1 }]", "in reach"),
        ("[{ change.wall = 'floor', area = 'facing' }]", "in reach"),
        ("[{ give.key = 1, when.level = 2 }]", "level 2"),
        ("[{ take.coin = 1, heal = 9 }]", "full health"),
        ("[{ teleport = 'home' }]", "change nothing"),
    ] {
        let (item, skill) = (
            format!("items.pebble.on_use={effects}"),
            format!("skills.spell={{ start = 1, cooldown = 3, effects = {effects} }}"),
        );
        let player = "player={ kit = { pebble = 1, coin = 1 }, on_start = [{ status = 'calm' }] }";
        let rest = ["statuses={ ill = {}, calm = {} }", "counters.full={ start = 3, max = 3 }"];
        let (_desk, mut driver) = game("@..r", &[&item, &skill, player, rest[0], rest[1]]);
        for command in ["use pebble", "cast spell"] {
            let said = refusal(&mut driver, command);
            assert!(said.contains(reason), "{effects}: {said}");
        }
    }
}

#[test]
fn an_inn_takes_no_money_from_one_who_is_whole() {
    let rest = "dialogues.rest.effects=[{ take.coin = 2, heal_percent = 100 }]";
    let (_desk, mut driver) =
        game("@S", &[rest, "npcs.smith.topics=['rest']", "player.kit.coin=5"]);
    play(&mut driver, "right");
    assert!(refusal(&mut driver, "say rest").contains("full health"));
}

#[test]
fn the_last_tool_leaves_by_no_way_unless_another_takes_its_place() {
    let (_desk, mut driver) = game(
        "D/@/S",
        &[
            "player={ keep_last_gear = true, kit.pick = 1 }",
            "items={ drill.tool.kind = 'pick', pick.on_use = [{ give.ore = 1 }] }",
            "npcs.smith={ sells.key.pick = 1, buys.pick.coin = 1, topics = ['hand'], teaches = ['luck'] }",
            "recipes={ ore.needs.pick = 1, drill.needs.pick = 1 }",
            "dialogues.hand.effects=[{ take.pick = 1, give.coin = 1 }]",
            "stats.luck.price.pick=1",
            "doors.door={ requires = { key = 0, pick = 1 }, consumes = true }",
        ],
    );
    for command in [
        "drop pick",
        "use pick",
        "up",
        "",
        "sell pick",
        "buy key",
        "craft ore",
        "say hand",
        "learn luck",
    ] {
        match command {
            "" => _ = play(&mut driver, "down"),
            _ => assert!(refusal(&mut driver, command).contains("last of its sort"), "{command}"),
        }
    }
    play(&mut driver, "craft drill");
}

#[test]
fn a_tool_that_a_recipe_hands_back_keeps_its_wear_and_serves_a_batch() {
    let recipes = "recipes={ coin = { needs = { ore = 1, pick = 1 }, makes = { coin = 1, pick = 1 } }, pick.needs = { ore = 1, pick = 1 } }";
    let (_desk, mut driver) = game("R@S", &["player.kit={ pick = 1, ore = 5 }", recipes]);
    play(&mut driver, "left, right, craft coin 3");
    assert_eq!(
        (state(&mut driver)["bag"][0]["durability"].clone(), owned(&driver, "coin")),
        (json!(0), 3)
    );
    play(&mut driver, "craft pick");
    assert!(refusal(&mut driver, "craft pick").contains("change nothing"));
}

#[test]
fn part_stacks_merge() {
    let (_desk, mut driver) = game("@.", &["player.kit.ore=10"]);
    play(&mut driver, "drop @1 4, drop @1 1, drop @1 2");
    assert_eq!(
        state(&mut driver)["bag"],
        json!([{ "item": "ore", "count": 3, "durability": null }])
    );
    let (_desk, mut driver) = game("@.", &["player.kit.ore=10"]);
    play(&mut driver, "drop @1 4, drop @2 4");
    assert_eq!(state(&mut driver)["bag"].as_array().unwrap().len(), 1);
}

#[test]
fn a_name_that_ends_in_a_number_is_one_in_either_case_and_a_recording_tells_them_apart() {
    let items = "items={ tea.stack = 9, green = { name = 'Tea 2', stack = 9 } }";
    let (_desk, mut driver) = game("@S", &[items, "npcs.smith.sells={ tea = {}, green = {} }"]);
    play(&mut driver, "right, buy Tea 2, buy tea 2, buy tea x2, buy tea 3");
    assert_eq!((owned(&driver, "green"), owned(&driver, "tea")), (2, 5));
    use tomlquest_engine::game::{Command, Count};
    let pack = driver.view().pack();
    let command = Command::Buy(pack.items.find("tea").unwrap(), Count::Exactly(2));
    assert_eq!(tomlquest_screens::prompt::spell(pack, command), "buy tea x2");
}

#[test]
fn an_errand_stops_before_the_step_that_could_kill() {
    let poison =
        ["statuses.ill.on_turn=[{ damage = [1, 30] }]", "player.on_start=[{ status = 'ill' }]"];
    let hunger = [
        "counters.food.start=6",
        "events.starve={ when.at_most.food = 0, effects = ['lose'] }",
        "statuses.ill.on_turn=[{ subtract.food = 1 }, { trigger = 'starve' }]",
        poison[1],
    ];
    let long = "@..............................r";
    for (map, settings) in [(long, &poison[..]), (long, &hunger[..]), ("@.L.r", &[][..])] {
        let (_desk, mut driver) = game(map, settings);
        assert!(play(&mut driver, "fight rat").remark.unwrap().contains("could be your last"));
        driver.submit("wait 99");
        assert_eq!(state(&mut driver)["scene"], "explore");
    }
}

#[test]
fn a_foe_that_hurts_to_touch_is_struck_or_left_alone() {
    let thorny = ["fight.on_map=true", "monsters.rat.on_touch=[{ damage = 60 }]"];
    let (_desk, mut driver) = game("@..r", &thorny);
    assert!(refusal(&mut driver, "fight rat").contains("touches it"));
    let slash = "skills.slash={ start = 1, effects = [{ damage = 1 }] }";
    let (_desk, mut driver) = game("@..r", &[thorny[0], thorny[1], slash, "player.strike='slash'"]);
    play(&mut driver, "fight rat");
    assert_eq!(
        (state(&mut driver)["map"][0][3].clone(), driver.view().actor().hp),
        (json!("floor"), 100)
    );
}

#[test]
fn a_teleport_ends_on_a_safe_tile_where_a_traveller_would_arrive() {
    let scroll = ["items.pebble.on_use=[{ teleport = 'far' }]", "player.kit.pebble=1"];
    let far = |map: &str| {
        format!(
            "zones.far={{ floor = 'floor', wall = 'wall', legend = {{ L = 'lava', D = 'door', r = 'rat', O = 'arch' }}, map = '{map}' }}"
        )
    };
    let arch = ["portals.arch.between=['home', 'far']", "zones.home.legend.O='arch'"];
    let (_desk, mut driver) =
        game("@.O", &[scroll[0], scroll[1], &far("O.D.....r"), arch[0], arch[1]]);
    play(&mut driver, "use pebble");
    assert_eq!(place(&driver), (1, 0));
    for (map, x) in [("...L..r", 4), ("r..#.#...", 2)] {
        let (_desk, mut driver) =
            game("@.", &[scroll[0], scroll[1], &far(map).replace(", O = 'arch'", "")]);
        play(&mut driver, "use pebble");
        assert_eq!(place(&driver), (x, 0), "{map}");
    }
}

#[test]
fn a_revival_is_not_onto_ground_that_has_since_turned_deadly() {
    let flood = "items.pebble.on_use=[{ change.floor = 'lava', area = 'self' }]";
    let (_desk, mut driver) =
        game("@..", &["player={ on_start = ['checkpoint'], kit.pebble = 1 }", flood]);
    play(&mut driver, "use pebble");
    assert_eq!((place(&driver), driver.view().actor().hp), ((1, 0), 100));
}

#[test]
fn a_reload_leaves_nobody_in_a_pocket_or_over_water_and_cuts_a_status_to_its_new_length() {
    let (desk, mut driver) = game("r@....#./......##", &[]);
    play(&mut driver, "right, right, right, right");
    desk.write("pack/pack.toml", &text("r@.###.#/...#####"));
    play(&mut driver, "reload");
    assert_eq!(place(&driver), (2, 0));

    let flier = |status: &str| {
        format!(
            "{}\n[statuses.aloft]\n{status}\n[player]\non_start = [{{ status = 'aloft' }}]",
            text("@~~~~~.r")
        )
    };
    desk.write("pack/pack.toml", &flier("turns = 50\nflies = true"));
    let mut driver = author(&desk, &[]);
    play(&mut driver, "right, right");
    desk.write("pack/pack.toml", &flier("turns = 3"));
    play(&mut driver, "reload");
    assert_eq!(
        (place(&driver), state(&mut driver)["player"]["statuses"]["aloft"].clone()),
        ((6, 0), json!(3))
    );
}

#[test]
fn nothing_grows_back_that_would_shut_in_one_who_cannot_clear_it() {
    let (_desk, mut driver) = game("S@R...", &["player.kit.pick=1", "resources.rock.respawn=3"]);
    play(&mut driver, "right, right, right, wait 20, visit smith, repair, leave, wait");
    assert_eq!(state(&mut driver)["map"][0][2], "rock");
    let hedge = [
        "terrain.gap={ becomes = 'wall', lasts = 3 }",
        "items.pebble.on_use=[{ change.wall = 'gap' }]",
    ];
    let (_desk, mut driver) = game("S@#..", &[hedge[0], hedge[1], "player.kit.pebble=1"]);
    play(&mut driver, "use pebble, right, right, wait 20, visit smith");
}

#[test]
fn any_talk_can_be_left_and_a_question_that_would_not_come_again_stays_open() {
    let ring = "dialogues={ hi.choices = ['more'], more.choices = ['hi'], yes.effects = [{ give.key = 1 }], ask.choices = ['yes'] }";
    let (_desk, mut driver) = game(
        "S@r",
        &[ring, "npcs.smith.topics=['hi']", "monsters.rat.on_defeat=[{ talk = 'ask' }]"],
    );
    play(
        &mut driver,
        "left, say hi, 1, 1, leave, right, attack, leave, save s, load s, right, say yes",
    );
    assert_eq!(owned(&driver, "key"), 1);
    refusal(&mut driver, "say yes");
}

#[test]
fn a_goal_counts_a_foe_that_was_spawned_or_whose_time_ran_out() {
    let quest = [
        "quests.hunt={ clear.imp = 1, reward = [{ give.key = 1 }] }",
        "npcs.smith.quests=['hunt']",
    ];
    let imp = [
        "monsters.imp={ hp = 1, respawn = 5, lasts = 9 }",
        "monsters.rat.on_defeat=[{ spawn.imp = 1 }]",
    ];
    for ending in ["fight imp, attack", "wait 9"] {
        let (_desk, mut driver) = game(
            "S@r",
            &[quest[0], quest[1], imp[0], imp[1], "zones.home.on_clear=[{ give.coin = 1 }]"],
        );
        play(&mut driver, &format!("right, attack, {ending}, visit smith, accept hunt"));
        assert_eq!((owned(&driver, "key"), owned(&driver, "coin")), (1, 1), "{ending}");
    }
}

#[test]
fn a_zone_is_cleared_once_when_one_fall_brings_another() {
    let blast = "monsters.rat.on_defeat=[{ damage = 9, area = 'radius', range = 2 }]";
    let (_desk, mut driver) = game(
        &format!("@{}", "r".repeat(80)),
        &[blast, "monsters.rat.drops.coin=1", "zones.home.on_clear=[{ give.ore = 1 }]"],
    );
    play(&mut driver, "right, attack");
    assert_eq!((owned(&driver, "coin"), owned(&driver, "ore")), (80, 1));
}

#[test]
fn a_shorter_dose_cuts_no_longer_one_and_a_change_of_maximum_heals_nobody() {
    let ward = "skills.ward={ start = 3, max = 3, per_level_percent = 200, effects = [{ status = 'hard' }] }";
    let tonic = "items.pebble.on_use=[{ status = 'hard', give.coin = 1 }]";
    let (_desk, mut driver) =
        game("@.", &["statuses.hard.turns=4", ward, tonic, "player.kit.pebble=1"]);
    play(&mut driver, "cast ward, use pebble, save s, load s");
    assert_eq!(state(&mut driver)["player"]["statuses"]["hard"], 18);
    for change in [-50, 50] {
        let status = format!("statuses.odd={{ turns = 2, modifiers.max_hp = {change} }}");
        let (_desk, mut driver) = game(
            "@.",
            &[
                &status,
                "player.on_start=[{ damage = 60 }]",
                "player.kit.pebble=1",
                "items.pebble.on_use=[{ status = 'odd' }]",
            ],
        );
        play(&mut driver, "use pebble");
        assert_eq!(driver.view().actor().hp, 40);
        play(&mut driver, "wait 2");
        assert_eq!((driver.view().actor().hp, driver.view().max_hp()), (40, 100));
    }
}

#[test]
fn a_device_is_laid_again_on_its_own_tile() {
    let device = "devices.post={ lasts = 2, solid = true, effects = [{ spawn.post = 1 }] }";
    let (_desk, mut driver) =
        game("@../...", &[device, "player.on_start=[{ spawn.post = 1, area = 'facing' }]"]);
    play(&mut driver, "wait 9");
    assert_eq!(
        state(&mut driver)["devices"],
        json!([{ "id": "post", "x": 1, "y": 0, "turns": 1 }])
    );
}

#[test]
fn in_a_showdown_an_event_comes_to_each_seat_that_set_it_off() {
    for seed in 1..5 {
        let desk = Desk::new();
        let settings = [
            "events.pay={ after = 2, effects = [{ give.points = 60 }] }",
            "roles.villager.on_start=[{ trigger = 'pay' }]",
        ];
        let started = desk.try_start(|options| {
            (options.pack, options.seed) = (Some("sheriff".to_owned()), Some(seed));
            options.settings = settings.map(|it| it.parse().unwrap()).to_vec();
        });
        let mut driver = started.unwrap().0;
        play(&mut driver, "wait, save s, load s, wait 2");
        let is_villager = state(&mut driver)["showdown"]["role"] == "villager";
        assert_eq!(owned(&driver, "points") >= 60, is_villager);
    }
}

/// A corridor whose only way out is the portal at its left end.
fn corridor(map: &str, settings: &[&str]) -> (Desk, Driver) {
    let way_out = [
        "portals.arch.between=['home', 'yard']",
        "zones.home.legend.A=arch",
        "zones.yard={ floor = 'floor', legend.A = 'arch', map = 'A..' }",
    ];
    game(map, &[&way_out, settings].concat())
}

fn is_away(driver: &Driver) -> bool {
    driver.view().pack().zones.key(driver.view().actor().zone) == "yard"
}

#[test]
fn nothing_comes_back_that_the_player_would_wear_out_against() {
    let rocks = [
        "player.kit.pick=1",
        "items.pick.durability=3",
        "resources.rock={ respawn = 6, wear_percent = 33 }",
    ];
    let (_desk, mut driver) = corridor("A@RR...", &rocks);
    play(&mut driver, "right, right, right, right, right, right, wait 15");
    for _ in 0..6 {
        if !is_away(&driver) {
            play(&mut driver, "left");
        }
    }
    assert!(is_away(&driver));

    let foe = [
        "fight.unarmed_damage=0",
        "items.club={ durability = 3, weapon.damage = 5 }",
        "player.kit.club=1",
        "monsters.rat={ hp = 10, respawn = 3 }",
    ];
    let (_desk, mut driver) = corridor("A@r...", &foe);
    play(&mut driver, "right, attack, attack, right, right, wait 15, enter arch");
    assert!(is_away(&driver));
}

#[test]
fn a_bridge_over_lava_lasts_while_it_is_the_only_way_back() {
    let ice = [
        "terrain.ice={ becomes = 'lava', lasts = 4 }",
        "items.frost.on_use=[{ change.lava = 'ice', area = 'line', range = 2 }]",
        "player.kit.frost=1",
    ];
    let (_desk, mut driver) = corridor("A@LL..", &ice);
    play(&mut driver, "use frost, right, right, right, wait 10, enter arch");
    assert!(is_away(&driver));
}

#[test]
fn the_last_weapon_can_be_dropped_for_one_that_waits_for_its_place() {
    let settings = [
        "player={ max_weapons = 1, keep_last_gear = true, kit.club = 1 }",
        "items={ club.weapon.damage = 1, sword.weapon.damage = 9 }",
        "monsters.rat.drops.sword=1",
    ];
    let (_desk, mut driver) = game("@r", &settings);
    play(&mut driver, "right, attack, drop club");
    assert_eq!(owned(&driver, "sword"), 1);
    assert!(refusal(&mut driver, "drop sword").contains("last"));
}

#[test]
fn a_gift_that_may_not_come_does_not_stand_in_for_the_last_weapon() {
    let settings = [
        "player={ keep_last_gear = true, kit = { club = 1, wand = 1 } }",
        "items.club.weapon.damage=1",
        "items.wand.on_use=[{ take.club = 1 }, { give.club = 1, when.carries.club = 1 }, { give.ore = 1 }]",
    ];
    let (_desk, mut driver) = game("@.", &settings);
    assert!(refusal(&mut driver, "use wand").contains("last"));
}

#[test]
fn a_monsters_status_waits_while_the_player_is_in_another_zone() {
    let settings = [
        "statuses.doom={ turns = 5, on_end = [{ damage = 99 }] }",
        "skills.curse={ start = 1, effects = [{ status = 'doom', area = 'facing' }] }",
        "monsters.rat.on_defeat=['win']",
    ];
    let (_desk, mut driver) = corridor("A@r", &settings);
    play(&mut driver, "cast curse right, left, wait 20, save s, load s, left");
    assert_eq!(state(&mut driver)["scene"], "explore");
    play(&mut driver, "wait 5");
    assert_eq!(state(&mut driver)["scene"], "won");
}

#[test]
fn a_heal_that_comes_to_nothing_is_neither_used_nor_charged() {
    let settings = [
        "levels.1.hp=10",
        "player={ kit = { drop = 1, herb = 1, ore = 1 }, on_start = [{ damage = 5, area = 'self' }] }",
        "items.drop.on_use=[{ heal_percent = 1 }]",
        "items.herb.on_use=[{ take.ore = 1 }, { heal = 5, when.carries.ore = 1 }]",
        "skills.mend={ start = 1, charge = { most = 3, percent = 50 }, effects = [{ heal = 5 }] }",
    ];
    let (_desk, mut driver) = game("@.", &settings);
    for line in ["use drop", "use herb"] {
        assert!(!refusal(&mut driver, line).is_empty());
    }
    play(&mut driver, "charge mend, cast mend");
    assert_eq!(refusal(&mut driver, "charge mend"), refusal(&mut driver, "cast mend"));
}

#[test]
fn a_reload_leaves_nobody_on_lethal_ground_and_nothing_out_of_reach() {
    let (desk, mut driver) = game(
        "@.,...",
        &[
            "terrain.moss={}",
            "zones.home.legend={ ',' = 'moss' }",
            "player.on_start=[{ give = { key = 1, pebble = 1, ore = 1 } }]",
        ],
    );
    let edit =
        |map: &str, more: &str| desk.write("pack/pack.toml", &text(map).replace("[terrain]", more));
    play(&mut driver, "right, right");
    edit("@.,...", "[terrain]\nmoss.on_stand = [{ damage = 500 }]");
    play(&mut driver, "reload, wait");
    assert_ne!(place(&driver), (2, 0));

    edit("@.,...", "[terrain]");
    play(&mut driver, "reload");
    let walk = |driver: &mut Driver, x: u16| {
        while place(driver).0 != x {
            play(driver, if place(driver).0 < x { "right" } else { "left" });
        }
    };
    walk(&mut driver, 5);
    play(&mut driver, "drop key");
    walk(&mut driver, 0);
    edit("@.,#..", "player.slots = 1\n[terrain]");
    play(&mut driver, "reload");
    let lying = ground(&mut driver);
    assert_eq!(lying.as_array().unwrap().len(), 2, "{lying}");
    assert!(lying.as_array().unwrap().iter().all(|it| it["x"] == 0), "{lying}");
}

#[test]
fn the_hint_leads_back_to_a_key_that_lies_on_the_ground() {
    let (_desk, mut driver) =
        game("@...Dr", &["player.kit.key=1", "monsters.rat.on_defeat=['win']"]);
    play(&mut driver, "drop key, right, right, right");
    for _ in 0..12 {
        if let Some(line) = driver.goal().and_then(|goal| goal.command) {
            play(&mut driver, &line);
        }
    }
    assert_eq!(state(&mut driver)["scene"], "won");
}

#[test]
fn a_fee_in_a_counter_is_not_taken_for_nothing_but_a_burden_is_lifted() {
    let settings = [
        "counters.gold.start=9",
        "counters.sin.start=1",
        "dialogues.bed.effects=[{ subtract.gold = 3 }, { heal = 5 }]",
        "dialogues.confess.effects=[{ subtract.sin = 1 }, { heal = 5 }]",
        "npcs.smith.topics=['bed', 'confess']",
        "doors.door.when.at_most.sin=0",
    ];
    let (_desk, mut driver) = game("@S", &settings);
    play(&mut driver, "right");
    assert!(refusal(&mut driver, "say bed").contains("health"));
    play(&mut driver, "say confess");
    let view = driver.view();
    let values = view.pack().counters.ids().map(|id| view.player().powers[id]);
    assert_eq!(Vec::from_iter(values), [9, 0]);
}

#[test]
fn a_spawned_foe_that_a_rebuilt_zone_loses_counts_for_its_quest() {
    let settings = [
        "player.on_start=[{ assign = 'hunt' }, { spawn.rat = 1, area = 'radius', range = 3 }]",
        "quests.hunt={ clear.rat = 1, reward = [{ give.key = 1 }] }",
        "skills.reset={ start = 1, effects = ['rebuild'] }",
    ];
    let (_desk, mut driver) = game("@...", &settings);
    play(&mut driver, "cast reset");
    assert_eq!(owned(&driver, "key"), 1);
}

#[test]
fn a_list_whose_every_effect_is_dear_is_cut_short_but_for_its_rewards() {
    let each = |write: fn(u32) -> String| (0..8000).map(write).collect::<String>();
    let statuses = each(|number| format!("s{number}.modifiers.damage_percent = 1\n"));
    let effects = each(|number| format!("{{ status = 's{number}' }}, "));
    let skill = format!("[skills.all]\nstart = 1\neffects = [{effects}{{ give.key = 1 }}]");
    let desk = Desk::new();
    desk.write("pack/pack.toml", &format!("{}\n{skill}\n[statuses]\n{statuses}", text("@.")));
    let mut driver = author(&desk, &[]);
    play(&mut driver, "cast all");
    let borne = driver.view().statuses(driver.view().player().actor).count();
    assert!((1000..8000).contains(&borne), "{borne}");
    assert_eq!(owned(&driver, "key"), 1);
}
