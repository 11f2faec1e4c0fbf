//! Edits to the pack of a game in play, and difficulties.

use std::sync::mpsc::channel;
use std::time::Duration;

use tomlquest_desktop::scaffold::{self, Start};
use tomlquest_driver::Driver;
use tomlquest_engine::game::Scene;

use crate::{Desk, owned, play, refusal, state};

/// A game of a new pack, in the desk's folder `pack`.
pub fn author(desk: &Desk, settings: &[&str]) -> Driver {
    if !desk.path("pack").exists() {
        scaffold::create(&Default::default(), &desk.path("pack"), Start::Game("starter")).unwrap();
    }
    let started = desk.try_start(|options| {
        options.pack = Some(desk.path("pack").display().to_string());
        options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    });
    started.unwrap().0
}

fn edit(desk: &Desk, file: &str, from: &str, to: &str) {
    let (path, text) = (format!("pack/{file}"), desk.read(&format!("pack/{file}")));
    assert!(text.contains(from));
    desk.write(&path, &text.replace(from, to));
}

#[test]
fn an_edit_applies_in_mid_fight_and_is_told() {
    let desk = Desk::new();
    let mut driver = author(&desk, &["player.slots=9"]);
    play(&mut driver, "fight rat, attack");
    let before = state(&mut driver);
    assert_eq!(play(&mut driver, "reload").remark.unwrap(), "Reloaded: the pack is as it was.");
    edit(&desk, "items.toml", "damage = 2", "damage = 4");
    assert_eq!(
        play(&mut driver, "reload").remark.unwrap(),
        "Reloaded: items.stick.weapon.damage 2 → 4."
    );
    assert_eq!((state(&mut driver), driver.pack().player.slots), (before, 9));
    play(&mut driver, "attack");
    assert_eq!(driver.view().scene(), Scene::Explore);
}

#[test]
fn a_broken_edit_shows_its_errors_and_leaves_the_game_as_it_was() {
    let desk = Desk::new();
    let mut driver = author(&desk, &[]);
    let before = state(&mut driver);
    edit(&desk, "things.toml", "hp = ", "hpp = ");
    let reply = driver.submit("reload").unwrap();
    assert!(reply.refusal.unwrap().contains("things.toml:14:1") && reply.warnings.len() == 3);
    assert_eq!(state(&mut driver), before);
}

#[test]
fn an_edited_map_is_drawn_again_and_what_was_opened_stays_open() {
    let desk = Desk::new();
    let mut driver = author(&desk, &["player.kit.key=1", "portals.gate.level=1"]);
    play(&mut driver, "enter gate, open iron door");
    edit(&desk, "zones.toml", "#......#....#", "#.r.r..#....#");
    assert!(
        play(&mut driver, "reload")
            .remark
            .unwrap()
            .ends_with("zones.keep.map changed. The Keep has been made afresh.")
    );
    let state = state(&mut driver);
    assert_eq!([&state["map"][3][2], &state["map"][2][7]], ["rat", "flagstone"]);
    assert_eq!([&state["player"]["x"], &state["player"]["y"]], [6, 2]);
}

#[test]
fn an_edit_that_takes_something_away_is_preceded_by_a_save_that_is_kept() {
    let desk = Desk::new();
    let mut driver = author(&desk, &[]);
    play(&mut driver, "gather wood");
    ["items.toml", "things.toml"].iter().for_each(|file| edit(&desk, file, "wood", "timber"));
    let warnings = play(&mut driver, "reload").warnings.join(" ");
    assert!(
        warnings.contains("no longer has “wood”") && warnings.contains("saved as “autosave"),
        "{warnings}"
    );
    play(&mut driver, "wait, quit");
    let saves: Vec<bool> = desk
        .files()
        .iter()
        .filter(|name| name.ends_with(".toml"))
        .map(|name| desk.read(name).contains("\"wood\""))
        .collect();
    assert!(saves.len() == 2 && saves.contains(&true));
}

#[test]
fn an_edit_that_puts_the_win_out_of_reach_applies_with_a_warning() {
    let desk = Desk::new();
    let mut driver = author(&desk, &[]);
    edit(&desk, "things.toml", "level = 2", "level = 9");
    assert!(
        play(&mut driver, "reload").warnings[0]
            .contains("gate needs level 9, and the last level is 3")
    );
}

#[test]
fn a_watched_pack_wakes_the_frontend_however_the_editor_saves() {
    let desk = Desk::new();
    let (mut driver, (wake, woken)) = (author(&desk, &[]), channel());
    assert_eq!(driver.watch(move || wake.send(()).unwrap_or_default()), None);
    assert!(driver.apply_edits().is_none());
    for slots in [9, 10] {
        desk.write(
            "pack/.pack.toml.swp",
            &desk
                .read("pack/pack.toml")
                .replace(&format!("slots = {}", slots - 1), &format!("slots = {slots}")),
        );
        std::fs::rename(desk.path("pack/.pack.toml.swp"), desk.path("pack/pack.toml")).unwrap();
        while driver.apply_edits().is_none() {
            woken.recv_timeout(Duration::from_secs(30)).unwrap();
        }
        assert_eq!(driver.pack().player.slots, slots);
    }
}

#[test]
fn a_difficulty_is_offered_at_the_title_and_kept_by_saves_and_recordings() {
    let desk = Desk::new();
    author(&desk, &[]);
    desk.write(
        "pack/difficulties/easy.toml",
        "[difficulty]\ndescription = 'Rich.'\n[player.kit]\ncoin = 99",
    );
    let started = desk.try_start(|options| {
        (options.pack, options.seed, options.is_interactive) =
            (Some(desk.path("pack").display().to_string()), None, true);
        options.record = Some(desk.path("game.rec"));
    });
    let mut driver = started.unwrap().0;
    play(&mut driver, "1");
    assert_eq!(
        driver.screen().menu.iter().map(|entry| entry.label.as_str()).collect::<Vec<_>>(),
        ["Easy", "Normal"]
    );
    play(&mut driver, "1, wait, save rich, new normal");
    assert_eq!(owned(&driver, "coin"), 0);
    assert!(refusal(&mut driver, "new hard").contains("hard"));
    assert!(
        tomlquest_driver::replay::replay(
            "game.rec",
            &std::fs::read_to_string(desk.path("game.rec")).unwrap(),
            Default::default(),
            None,
            Default::default()
        )
        .is_ok()
    );
    assert_eq!(desk.load("rich.toml", &[]).0.pack().difficulty, "easy");
    std::fs::remove_file(desk.path("pack/difficulties/easy.toml")).unwrap();
    let (driver, warnings) = desk.load("rich.toml", &[]);
    assert!(warnings.contains("--difficulty easy") && owned(&driver, "coin") == 99, "{warnings}");
}

#[test]
fn what_was_dropped_stays_when_its_zone_is_edited_and_what_cannot_stay_is_kept_in_a_save() {
    let desk = Desk::new();
    let draw = |map: &str| {
        desk.write(
            "pack/pack.toml",
            &format!(
                "pack.id = 'p'\nterrain.f = {{}}\nfight.unarmed_damage = 5\npickups.gem = {{}}
                monsters.imp = {{ hp = 1, on_defeat = [{{ spawn = {{ gem = 1 }} }}] }}
                zones.z = {{ floor = 'f', legend = {{ i = 'imp' }}, map = '{map}' }}"
            ),
        )
    };
    draw("@i..");
    let mut driver = author(&desk, &[]);
    play(&mut driver, "right, attack");
    draw("@i...");
    assert_eq!(play(&mut driver, "reload").warnings, [""; 0]);
    assert_eq!(state(&mut driver)["map"][0][1], "gem");
    draw("@...i");
    let warnings = play(&mut driver, "reload").warnings.join(" ");
    assert!(warnings.contains("undid") && warnings.contains("saved as “autosave”"), "{warnings}");
}

#[test]
fn watching_goes_on_when_the_pack_s_folder_is_replaced() {
    let desk = Desk::new();
    let (mut driver, (wake, woken)) = (author(&desk, &[]), channel());
    driver.watch(move || wake.send(()).unwrap_or_default());
    let mut await_slots = |slots: u32| {
        while driver.pack().player.slots != slots {
            woken.recv_timeout(Duration::from_secs(30)).unwrap();
            driver.apply_edits();
        }
    };
    std::fs::rename(desk.path("pack"), desk.path("old")).unwrap();
    scaffold::create(&Default::default(), &desk.path("pack"), Start::Game("starter")).unwrap();
    for slots in [9, 10] {
        edit(&desk, "pack.toml", &format!("slots = {}", slots - 1), &format!("slots = {slots}"));
        await_slots(slots);
    }
}
