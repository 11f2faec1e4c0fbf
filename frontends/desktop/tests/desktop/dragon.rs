//! Each system of the dragon campaign.

use serde_json::json;
use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::Pack;

use crate::field::Field;
use crate::{Desk, owned, play};

const LEGEND: &[(char, &str)] = &[
    ('o', "post"),
    ('x', "brute"),
    ('w', "wolf"),
    ('a', "archer"),
    ('v', "villager"),
    ('B', "bear"),
    ('r', "hare"),
    ('W', "warden"),
    ('K', "cloud-king"),
    ('S', "shrine-vale"),
    ('c', "cairn"),
    ('E', "elder"),
    ('L', "landmark-vale"),
    ('~', "water"),
    ('^', "cliff"),
    ('T', "thatch-vale"),
    ('t', "tree"),
    ('=', "slate"),
];

/// The dragon has no stats, and bites for 10. `o` takes blows and gives none, and `x` deals 20 where it stands.
fn field(map: &str, settings: &[&str]) -> Field {
    let legend = LEGEND
        .iter()
        .filter(|(glyph, _)| map.contains(*glyph))
        .map(|(glyph, id)| format!("'{glyph}' = '{id}'"));
    let overlay = format!(
        "[pack]\nid = 'field'\nextends = 'dragon'\nremove = ['classes.fire.stats', 'zones.vale.rooms.hatching-place']\n\
        [player]\nstart = 'field'\n[modes.campaign]\non_start = ['checkpoint']\n\
        [skills.bite]\neffects = [{{ damage = 10, area = 'facing' }}]\n\
        [monsters]\npost = {{ hp = 9999 }}\nbrute = {{ hp = 9999, damage = 20, moves = {{ stance = 'hold' }} }}\n\
        [zones.field]\nfloor = 'grass'\nwall = 'rampart'\nlegend = {{ {} }}\nmap = '''\n{}'''",
        legend.collect::<Vec<_>>().join(", "),
        map.replace('/', "\n")
    );
    Field::of(&overlay, settings)
}

fn campaign(settings: &[&str]) -> Field {
    Field::of("[pack]\nid = 'whole'\nextends = 'dragon'", settings)
}

fn at_difficulty(id: &str) -> std::sync::Arc<Pack> {
    let mut choice = PackChoice::new("dragon", []);
    choice.difficulty = Some(id.to_owned());
    Library::default().load(&choice).unwrap().pack
}

#[test]
fn campaign_each_land_has_foes_prey_a_village_and_a_ruler() {
    let game = campaign(&[]);
    let (view, mut everyone) = (game.driver.view(), Vec::new());
    let pack = view.pack();
    let lands: Vec<_> =
        pack.zones.iter().filter_map(|(id, zone)| Some((id, zone.ruler?))).collect();
    assert_eq!(lands.len(), 5);
    for (land, ruler) in lands {
        let mut kinds: Vec<_> = view
            .world()
            .things()
            .filter(|(_, thing)| thing.zone == land)
            .map(|(_, thing)| thing.kind)
            .collect();
        kinds.sort();
        kinds.dedup();
        let ids: Vec<&str> = kinds.iter().map(|&kind| pack.kinds.key(kind)).collect();
        let returning =
            kinds.iter().filter(|&&kind| pack[kind].body.is_some() && pack[kind].respawn.is_some());
        assert!(
            returning.count() >= 4 && ids.contains(&"villager") && kinds.contains(&ruler),
            "{ids:?}"
        );
        assert!(
            kinds.iter().any(|&kind| pack[kind].harvest.is_some() && pack[kind].moves()),
            "{ids:?}"
        );
        everyone.extend(ids);
    }
    for id in ["wolf", "bear", "knight", "griffin", "phoenix", "unicorn"] {
        assert!(everyone.contains(&id), "{id}");
    }
}

#[test]
fn campaign_a_fallen_ruler_speaks_and_the_land_is_conquered() {
    let mut game = field("@W", &["monsters.warden.hp=10", "zones.field.ruler=warden"]);
    game.play("world").shows(&["The Warden"]);
    game.play("right");
    assert_eq!(game.get("talk/id"), "fall-vale");
    game.play("leave, world").shows(&["conquered"]);
}

#[test]
fn campaign_the_last_conversation_has_choices_and_ends_the_game() {
    let mut game = field("@K", &["monsters.cloud-king.hp=10"]);
    game.play("right");
    assert_eq!(
        game.get("choices").as_array().unwrap().len(),
        3,
        "two answers and `leave`: mercy must have been shown before"
    );
    game.refuses("say king-mercy");
    game.play("say king-truth, say the-end");
    assert_eq!(game.get("scene"), "won");
}

#[test]
fn dragons_are_chosen_after_an_ending_which_outlives_its_save() {
    let mut game = field("@K", &["monsters.cloud-king.hp=10"]);
    assert_eq!(game.get("player/class"), "fire");
    game.play("right, say king-truth, say the-end");
    let (folder, desk) = (game.desk.path("field").display().to_string(), game.desk);
    let same = vec!["monsters.cloud-king.hp=10".parse().unwrap()];
    let started = desk.try_start(|options| (options.pack, options.settings) = (Some(folder), same));
    let mut game = Field { driver: started.unwrap().0, desk, events: Vec::new() };
    game.play("choose campaign").shows(&[
        "Ice dragon",
        "Air dragon",
        "Strength 2",
        "Defence 5",
        "Agility 6",
        "Technique 2",
    ]);
    for locked in ["light", "dark", "celestial"] {
        game.refuses(&format!("choose {locked}"));
    }
    game.play("choose ice");
    assert_eq!((game.get("player/class"), game.counter("defence")), (json!("ice"), 5));
}

#[test]
fn dragons_are_unlocked_by_feats() {
    let feats = [
        "counters.endings.start=1",
        "counters.great-hunter.start=1",
        "counters.scourge.start=1",
        "counters.unfallen.start=1",
    ];
    let open = |settings: &[&str]| {
        let choices = field("@.", settings).play("choose campaign").get("choices");
        choices.as_array().unwrap().iter().filter(|choice| choice["enabled"] == true).count()
    };
    assert_eq!([open(&feats[..1]), open(&feats[..2]), open(&feats)], [3, 4, 5]);
    assert_eq!(open(&[&feats[..], &["counters.wave.start=20"]].concat()), 6);
}

#[test]
fn stats_strength_and_defence_change_blows() {
    let mut game = field("@x", &["stats.strength.start=5", "stats.defence.start=5"]);
    game.play("right");
    assert_eq!((game.blows_on("brute"), game.blows_on("player")), (vec![15], vec![16]));
}

#[test]
fn stats_agility_dodges_and_speeds_flight() {
    let settings = ["stats.agility.start=15", "levels.1.hp=99999"];
    let dodged = field("@x", &settings).repeat(400, "wait").told("dodged", "who").len();
    assert!((90..150).contains(&dodged), "{dodged} of 400, at 30%");
    assert_eq!(
        field("@............", &settings).play("take-off").repeat(12, "right").number("turn"),
        6
    );
}

#[test]
fn stats_technique_cheapens_skills_and_refills_the_bar() {
    let mut game = field("@o", &["stats.technique.start=10", "skills.aura.start=1"]);
    assert_eq!(game.play("aura").counter("fire"), 60 - 21);
    assert_eq!(game.play("wait").counter("fire"), 60 - 21 + 6);
}

#[test]
fn moving_a_flier_crosses_water_and_cliffs_and_lands_on_roofs() {
    let mut game = field("@~^=#/o####", &[]);
    game.refuses("right");
    game.play("take-off, bite down");
    assert_eq!(game.blows_on("post"), [10]);
    game.play("right").refuses("land");
    game.play("right, right").refuses("right");
    assert_eq!(game.play("land").get("player/statuses"), json!({}));
}

#[test]
fn healing_a_meal_takes_turns_and_a_bear_is_worth_more_than_a_villager() {
    let meal = |foe: &str, id: &str, turns: usize| {
        let mut game = field(
            &format!("@{foe}"),
            &[&format!("monsters.{id}.hp=1"), "player.on_start=[{damage=100}]"],
        );
        game.play("right, right");
        assert_eq!(game.told("worked", "left"), [turns - 1]);
        game.repeat(turns - 1, "right").told("healed", "amount")
    };
    assert_eq!(
        (meal("v", "villager", 2), meal("B", "bear", 5)),
        (vec![json!(12)], vec![json!(48)])
    );
    assert_eq!(
        field("@r", &["player.on_start=[{damage=100}]"]).play("right").number("player/hp"),
        30
    );
}

#[test]
fn healing_a_nap_on_open_ground_once_a_day_turns_the_sky() {
    let mut game = field("@=", &["player.on_start=[{damage=100}]"]);
    game.play("take-off, right, land").refuses("nap");
    game.play("left, nap");
    assert_eq!((game.number("player/hp"), game.get("night")), (120, json!(true)));
    game.refuses("nap");
    game.repeat(120, "wait");
    assert_eq!((game.number("day"), game.get("night")), (2, json!(false)));
    game.play("nap");
    field("@.w", &[]).refuses("nap");
}

#[test]
fn skills_breath_is_a_sustained_cone_that_burns_thatch_and_trees() {
    let mut game = field("..T.o/@.o../..t../..o..", &["skills.breath.start=1"]);
    game.play("breath right");
    assert_eq!(
        (game.blows_on("post").len(), game.tile(2, 0), game.tile(2, 2)),
        (2, "flames".into(), "flames".into())
    );
    assert_eq!(game.repeat(3, "breath right").counter("fire"), 20);
    game.refuses("breath");
    assert_eq!(game.repeat(3, "wait").tile(2, 0), "ash");
    game.play("breath");
}

#[test]
fn skills_bites_build_a_combo() {
    let mut game = field("@o", &[]);
    assert_eq!(game.repeat(5, "right").blows_on("post"), [10, 12, 14, 16, 16]);
    assert_eq!(game.play("wait, right").blows_on("post"), [10]);
}

#[test]
fn skills_a_fireball_is_charged_for_more() {
    let blow = |lines| {
        let settings = [
            "skills.fireball.start=1",
            "skills.fireball.effects=[{damage=10, area='target', range=6}]",
        ];
        field("@...o", &settings).play(lines).blows_on("post")
    };
    assert_eq!(
        (blow("fireball"), blow("charge fireball, charge fireball, fireball")),
        (vec![10], vec![28])
    );
}

#[test]
fn skills_the_whirl_shields_and_the_aura_strengthens_for_a_while() {
    let mut game = field("@x", &["skills.whirl.start=1", "skills.aura.start=1", "levels.1.hp=999"]);
    assert_eq!(game.play("whirl").blows_on("player"), [14]);
    assert_eq!(game.play("aura, right").blows_on("brute"), [14]);
    game.repeat(7, "wait").play("right");
    assert_eq!((game.blows_on("brute"), game.blows_on("player")), (vec![10], vec![20]));
}

#[test]
fn the_skill_bar_refills_when_unused_and_a_longer_one_takes_longer() {
    let turns_to_fill = |reserve: u32| {
        let mut game = field(
            "@.",
            &[
                &format!("stats.reserve.start={reserve}"),
                "gauges.fire.start=0",
                "skills.aura.start=1",
            ],
        );
        game.refuses("aura");
        (1..).find(|_| game.counter("fire") == game.play("wait").counter("fire")).unwrap() - 1
    };
    assert_eq!((turns_to_fill(0), turns_to_fill(3)), (20, 36));
}

#[test]
fn rage_fills_in_a_fight_and_buys_ten_turns_of_double_damage_and_speed() {
    let mut game = field("@.x/o..", &["gauges.rage.start=50"]);
    assert_eq!(game.play("wait").counter("rage"), 54);
    // Two fifths of a bite of 10, and another turn unhit.
    assert_eq!(game.play("down").counter("rage"), 62);
    assert_eq!(game.play("right").counter("rage"), 60);
    game.refuses("fury");
    let mut game = field("@o", &["gauges.rage.start=100", "skills.bite.combo.most=0"]);
    let blows = game.play("fury").repeat(19, "right").blows_on("post");
    assert_eq!((&blows[..18], blows[18], game.number("turn")), (&[20; 18][..], 10, 11));
}

#[test]
fn the_tortoises_song_rewards_the_first_success_alone() {
    let mut game = field("E@", &["songs.lullaby.chart='1 23'"]);
    let mut sing = |second: &str| {
        game.play("left, say ask-lullaby, say lullaby-sing, wait 8, strike 1, wait");
        game.play(&format!("strike {second}"));
        while game.get("rhythm/over") != true {
            game.play("wait");
        }
        while game.get("scene") != "explore" {
            game.play("leave");
        }
        game.counter("reserve")
    };
    assert_eq!([sing("1"), sing("23"), sing("23")], [0, 1, 1]);
}

#[test]
fn experience_comes_as_sparks_and_is_spent_at_shrines() {
    let mut game = field(
        "S@W",
        &["monsters.warden.hp=1", "monsters.warden.drops.spark=2650", "skills.breath.max=2"],
    );
    let sparks: Vec<u64> = game
        .play("right")
        .told("looted", "count")
        .iter()
        .map(|count| count.as_u64().unwrap())
        .collect();
    assert!(
        sparks.iter().sum::<u64>() == 2650
            && sparks.iter().all(|size| [50, 100, 500, 1000].contains(size)),
        "{sparks:?}"
    );
    game.play("leave").refuses("learn breath");
    game.play("left, learn breath, learn breath");
    assert_eq!((game.counter("breath"), owned(&game.driver, "spark")), (2, 2650 - 200 - 600));
    assert!(game.refuses("learn breath").contains("maximum"));
    game.play("1").shows(&["Fire breath ●● 2/2", "Bite ●○○○○○ 1/6"]);
}

#[test]
fn quests_are_offered_on_entering_a_land_and_may_be_refused() {
    let mut game = campaign(&[]);
    game.play("say hatching-go, leave").shows(&["The Warden of the Vale", "Goal", "Reward", "800"]);
    game.play("accept, refuse, accept");
    assert_eq!(
        game.get("quests").as_object().unwrap().keys().collect::<Vec<_>>(),
        ["raze-vale", "confront-vale"]
    );
}

#[test]
fn quests_are_finished_by_deeds_and_kept_in_a_journal() {
    let settings = [
        "player.on_start=[{assign='raze-vale'}, {assign='explore-vale'}]",
        "quests.raze-vale.change.thatch-vale=1",
        "quests.hunt-vale.clear.wolf=1",
        "monsters.wolf.hp=1",
        "skills.breath.start=1",
    ];
    let mut game = field("#S#/L@w/#T#", &settings);
    game.play("up, accept hunt-vale, accept grey-mane, leave, right, nap")
        .repeat(120, "wait")
        .play("breath down, left");
    assert_eq!(game.told("quest_done", "id"), ["raze-vale", "explore-vale"]);
    assert_eq!(owned(&game.driver, "spark"), 100 + 400 + 600 + 400);
    let mut order = |line: &str| {
        let page = game.play(line).screen();
        assert!(page.contains("day 1") && page.contains("day 2"), "{page}");
        let mut names = ["Grey Mane", "Thin the pack", "The last nest", "Tribute in smoke"];
        names.sort_by_key(|name| page.find(name).unwrap());
        names
    };
    assert_eq!(
        order("journal date"),
        ["Grey Mane", "The last nest", "Tribute in smoke", "Thin the pack"]
    );
    assert_eq!(
        order("journal name"),
        ["Grey Mane", "The last nest", "Thin the pack", "Tribute in smoke"]
    );
}

#[test]
fn defeat_goes_back_to_the_last_checkpoint() {
    let mut game = field("@....x/.c....", &["monsters.brute.damage=999"]);
    game.play("right, down, leave, right, right, right");
    assert_eq!(
        (game.told("revived", "zone").len(), game.place(), game.number("player/hp")),
        (1, (1, 0), 120)
    );
}

#[test]
fn difficulty_changes_foes_prey_prices_and_checkpoints() {
    let figures = ["easy", "normal", "hard", "merciless"].map(|id| {
        let pack = at_difficulty(id);
        let (kind, counter) =
            (|id| &pack[pack.kinds.find(id).unwrap()], |id| &pack[pack.counters.find(id).unwrap()]);
        let cairns = pack[pack.player.start]
            .place
            .iter()
            .find(|(what, _)| pack.key_of(*what) == "cairn")
            .map_or(0, |(_, count)| count.most());
        let tomlquest_engine::pack::Verb::HealPercent(meal) = kind("carcass").spoils()[0].verb
        else {
            panic!()
        };
        let price = counter("strength").price.as_ref().unwrap().items[0].1;
        format!(
            "{} {meal} {price} {cairns} {} {} {}",
            kind("wolf").full_hp(),
            pack.max_hp(1),
            counter("bite").start,
            Game::new(pack.clone(), 0).unwrap().view(SeatId::FIRST).player().powers
                [pack.counters.find("breath").unwrap()]
        )
    });
    assert_eq!(
        figures,
        ["15 30 113 5 120 1 0", "22 20 150 3 120 1 0", "26 14 188 1 120 1 0", "32 4 225 0 80 1 1"]
    );
}

#[test]
fn survival_has_growing_waves_a_new_arena_after_ten_and_keeps_the_best() {
    let settings = [
        "counters.endings.start=1",
        "player.class=fire",
        "levels.1.hp=99999",
        "skills.bite.effects=[{damage=9999, area='radius', range=30}]",
    ];
    let mut game = campaign(&settings);
    game.play("choose survival");
    let mut waves = Vec::new();
    for _ in 0..10 {
        waves.push(game.repeat(12, "wait").told("appeared", "id"));
        while game.play("bite").told("defeated", "id").len() + game.told("happened", "id").len()
            == 0
        {}
    }
    assert!(
        waves[9].len() > waves[0].len() && waves[0].iter().all(|id| !waves[4].contains(id)),
        "{waves:?}"
    );
    assert_eq!(
        (game.told("happened", "id"), game.counter("breath")),
        (vec![json!("arena-beaten"), json!("greater-breath")], 2)
    );
    assert_eq!(game.play("open rift").get("player/zone"), "ice-ring");
    assert!(game.desk.read("unlocks").contains("wave = 10"));
}

#[test]
fn menus_offer_continue_and_load_once_there_is_a_save() {
    let desk = Desk::new();
    let title = || {
        desk.try_start(|options| {
            (options.pack, options.seed, options.is_interactive) =
                (Some("dragon".into()), None, true)
        })
        .unwrap()
        .0
    };
    let labels = |driver: &mut tomlquest_driver::Driver| {
        driver
            .screen()
            .menu
            .iter()
            .filter(|entry| entry.refusal.is_none())
            .map(|entry| format!("{} {}\n", entry.label, entry.detail))
            .collect::<String>()
    };
    let mut driver = title();
    assert!(!labels(&mut driver).contains("Continue"));
    play(&mut driver, "new normal, save first");
    let mut driver = title();
    assert!(labels(&mut driver).contains("Continue"));
    play(&mut driver, "saves");
    let list = labels(&mut driver);
    assert!(list.contains("Fire dragon") && list.contains("0%"), "{list}");
}

#[test]
fn creatures_chase_shoot_flee_and_give_warning() {
    assert!(!field("@...w", &[]).repeat(4, "wait").blows_on("player").is_empty());
    let mut shot = field("@.....a", &[]);
    assert!(
        !shot.repeat(8, "wait").blows_on("player").is_empty() && shot.number("pursuers/0/x") >= 3
    );
    assert_eq!(
        field("@v....", &["monsters.villager.moves.speed_percent=100"])
            .play("right, wait")
            .tile(3, 0),
        "villager"
    );
    let mut warned = field("@.W/...", &["monsters.warden.skills=['cleave']"]);
    assert_eq!(warned.play("wait").get("threats"), json!([[0, 0], [1, 0]]));
    assert_eq!(warned.play("down").blows_on("player"), [0; 0]);
}

#[test]
fn effects_that_set_each_other_off_are_stopped_and_reported() {
    for forks in ["[{trigger='echo'}]", "[{trigger='echo'}, {trigger='echo'}]"] {
        let mut game = field(
            "@.",
            &[&format!("events.echo.effects={forks}"), "skills.nap.effects=[{trigger='echo'}]"],
        );
        assert_eq!(game.play("nap").told("runaway", "type").len(), 1);
        game.play("right");
    }
}

#[test]
fn an_edit_reaches_a_fight_in_progress() {
    let mut game = field("@x", &["skills.aura.start=1"]);
    game.play("aura, right");
    let edited = game.desk.read("field/pack.toml").replace("damage = 20", "damage = 3");
    game.desk.write("field/pack.toml", &edited);
    game.play("reload, right");
    assert_eq!((game.blows_on("player"), game.blows_on("brute")), (vec![3], vec![17]));
}

#[test]
fn an_overlay_gives_malloc_world_a_quest_a_poison_and_a_chaser() {
    let manual = include_str!("../../../../docs/action-and-story.md");
    let overlay =
        manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().replace(
            "extends =",
            "remove = ['zones.zone-1.place', 'portals.portal-1-2']\nextends =",
        );
    let map = "[zones.zone-1]\nmap = 'A@...m'\nlegend = { A = 'artisan', m = 'null-pointer' }";
    let mut game = Field::of(
        &(overlay + map),
        &["quests.debug.clear.null-pointer=1", "monsters.null-pointer.hp=2"],
    );
    game.play("left, accept debug, leave");
    while game.get("scene") == "explore" {
        game.play("wait");
    }
    assert_eq!(game.tile(2, 0), "null-pointer");
    assert_eq!(game.play("attack all").told("quest_done", "id"), ["debug"]);
    // The first of the poison's four turns was a round of the fight.
    assert_eq!(
        (game.repeat(6, "wait").blows_on("player"), owned(&game.driver, "potion-1")),
        (vec![1; 3], 1)
    );
}

#[test]
fn a_counter_with_no_most_is_told_by_its_value_alone() {
    let mut game = field("@.", &["counters.falls.start=3"]);
    let page = game.play("inspect falls").screen();
    assert!(page.contains('3') && !page.contains("1000000000"), "{page}");
}

#[test]
fn a_foe_that_fells_the_player_at_their_checkpoint_goes_home() {
    let chaser =
        ["monsters.brute.moves={ stance = 'chase', sight = 9 }", "monsters.brute.damage=999"];
    let mut game = field("@....x", &chaser);
    assert!((0..20).any(|_| !game.play("wait").told("revived", "zone").is_empty()));
    assert_eq!((game.tile(1, 0).as_str(), game.tile(5, 0).as_str()), ("grass", "brute"));
}
