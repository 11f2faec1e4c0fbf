//! Native saves, and what becomes of them when the pack is edited.

use serde_json::json;
use tomlquest_driver::library::{Library, PackChoice};

use crate::{Desk, owned, play, refusal, state};

/// Each value of the older file's game is in the newer one.
#[track_caller]
fn assert_holds_all_of(desk: &Desk, newer: &str, older: &str) {
    fn holds(newer: Option<&toml::Value>, older: &toml::Value) -> bool {
        match (newer, older) {
            (Some(newer), toml::Value::Table(older)) => {
                older.iter().all(|(key, value)| key == "save" || holds(newer.get(key), value))
            }
            (Some(toml::Value::Array(newer)), toml::Value::Array(older)) => {
                newer.len() == older.len()
                    && newer.iter().zip(older).all(|(a, b)| holds(Some(a), b))
            }
            (None, toml::Value::Array(older)) => older.is_empty(),
            _ => newer == Some(older),
        }
    }
    let [newer, older] = [newer, older].map(|name| toml::from_str(&desk.read(name)).unwrap());
    assert!(holds(Some(&newer), &older), "{newer}");
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let desk = Desk::new();
    desk.write("s.toml", include_str!("../../../../saves/sample.toml"));
    let (mut driver, warnings) = desk.load("s.toml", &[]);
    let state = state(&mut driver);
    assert_eq!(
        (warnings.as_str(), &state["scene"], &state["turn"]),
        ("", &json!("fight"), &json!(67))
    );
    assert_eq!(
        (&state["player"], &state["foe"]),
        (
            &json!({ "level": 1, "xp": 16, "hp": 59, "max_hp": 100, "zone": "zone-1", "x": 22, "y": 10 }),
            &json!({ "id": "stack-smasher", "hp": 11 })
        )
    );
    play(&mut driver, "save again");
    assert_holds_all_of(&desk, "again.toml", "s.toml");
}

/// A whole copy of Malloc World in one file, with the id `mine`.
fn copy_of_the_pack() -> String {
    let choice = PackChoice::new("malloc-world", []);
    Library::default().load(&choice).unwrap().tables.to_string().replace("malloc-world", "mine")
}

/// A desk with that copy in `pack/`, and a save `s` made in a fight.
fn desk_with_save() -> Desk {
    let desk = Desk::new();
    desk.write("pack/all.toml", &copy_of_the_pack());
    let (mut driver, _) = desk
        .try_start(|options| options.pack = Some(desk.path("pack").display().to_string()))
        .unwrap();
    play(&mut driver, "gather fir 3, gather stone, fight null pointer, attack, save s");
    desk
}

fn edit(desk: &Desk, change: impl FnOnce(String) -> String) {
    desk.write("pack/all.toml", &change(desk.read("pack/all.toml")));
}

#[test]
fn a_save_finds_its_pack_its_bases_and_its_settings_by_itself() {
    let desk = desk_with_save();
    desk.write("mod/p.toml", "[pack]\nid = 'mod'\nextends = '../pack'\n[levels]\n1 = { hp = 55 }");
    let (mut driver, _) = desk
        .try_start(|options| {
            options.pack = Some(desk.path("mod").display().to_string());
            options.settings = vec!["player.slots=4".parse().unwrap()];
        })
        .unwrap();
    play(&mut driver, "save m");
    let (driver, _) = desk.load("m.toml", &[]);
    assert_eq!((driver.view().max_hp(), driver.view().pack().player.slots), (55, 4));
}

#[test]
fn reordering_and_adding_records_changes_nothing() {
    let desk = desk_with_save();
    let going_on = |desk: &Desk| {
        let (mut driver, warnings) = desk.load("s.toml", &[]);
        play(&mut driver, "attack all, gather herb 5, gather stone 5");
        (state(&mut driver), warnings)
    };
    let before = going_on(&desk);
    edit(&desk, |text| {
        format!(
            "[items.new]\n[monsters.newt]\nhp = 1\n[terrain.neon]\n{}",
            text.rsplit("\n\n").collect::<Vec<_>>().join("\n\n")
        )
    });
    assert_eq!(going_on(&desk), before);
}

#[test]
fn changed_numbers_apply() {
    let desk = desk_with_save();
    let (mut driver, _) = desk.load(
        "s.toml",
        &[
            "monsters.null-pointer.hp=4",
            "items.wood-sword.durability=5",
            "items.fir.stack=1",
            "player.slots=6",
            "levels.1.hp=50",
        ],
    );
    let state = state(&mut driver);
    assert_eq!(
        [&state["foe"]["hp"], &state["bag"][0]["durability"], &state["player"]["hp"]],
        [4, 5, 50]
    );
    assert_eq!((state["bag"].as_array().unwrap().len(), owned(&driver, "fir")), (6, 4));
}

#[test]
fn a_record_is_found_by_its_former_ids() {
    let desk = desk_with_save();
    edit(&desk, |text| {
        let renamed = [
            ("items", "fir", "pine"),
            ("monsters", "null-pointer", "nil"),
            ("zones", "zone-1", "field"),
            ("terrain", "hedge", "fence"),
        ];
        renamed.iter().fold(text, |text, (table, old, new)| {
            let text = text
                .replace(&format!(" {old} ="), &format!(" {new} ="))
                .replace(&format!("\"{old}\""), &format!("\"{new}\""));
            text.replace(
                &format!("[{table}.{old}]"),
                &format!("[{table}.{new}]\nformer_ids = ['{old}']"),
            )
        })
    });
    let (mut driver, warnings) = desk.load("s.toml", &[]);
    assert_eq!((warnings.as_str(), owned(&driver, "pine")), ("", 4));
    assert_eq!(
        [&state(&mut driver)["foe"]["id"], &state(&mut driver)["player"]["zone"]],
        ["nil", "field"]
    );
}

#[test]
fn what_no_longer_exists_is_named_and_the_file_is_left_as_it_was() {
    let desk = desk_with_save();
    play(&mut desk.load("s.toml", &[]).0, "attack, quit");
    let before = desk.read("autosave.toml");
    edit(&desk, |text| text.replace("null-pointer", "nil").replace("wood-axe", "hatchet"));
    let (mut driver, warnings) = desk.load("autosave.toml", &[]);
    assert!(warnings.contains("“null-pointer”") && warnings.contains("“wood-axe”"), "{warnings}");
    assert!(refusal(&mut driver, "save autosave").contains("no longer has"));
    play(&mut driver, "wait, quit");
    assert!(desk.read("autosave.toml") == before && desk.path("autosave-2.toml").exists());
}

#[test]
fn a_new_zone_is_added_with_its_portal_and_a_lost_one_puts_the_player_at_the_start() {
    let desk = desk_with_save();
    let whole = desk.read("pack/all.toml");
    edit(&desk, |text| {
        text + "[zones.attic]\nfloor = 'meadow'\nwall = 'hedge'\nsize = [9, 9]\n[portals.ladder]\nbetween = ['zone-1', 'attic']"
    });
    let (mut driver, warnings) = desk.load("s.toml", &[]);
    play(&mut driver, "attack all, enter ladder, save up");
    assert!(warnings.contains("attic is new") && state(&mut driver)["player"]["zone"] == "attic");
    desk.write("pack/all.toml", &whole);
    let (mut driver, warnings) = desk.load("up.toml", &[]);
    assert!(
        warnings.contains("you are in The Stack")
            && state(&mut driver)["player"]["zone"] == "zone-1",
        "{warnings}"
    );
}

#[test]
fn a_setting_that_no_longer_fits_is_named_and_the_others_stay() {
    let desk = desk_with_save();
    play(&mut desk.load("s.toml", &["monsters.deadlock.xp=1", "player.slots=9"]).0, "save s");
    edit(&desk, |text| text.replace("deadlock", "gridlock"));
    let (driver, warnings) = desk.load("s.toml", &[]);
    assert!(
        warnings.contains("monsters.deadlock.xp=1") && driver.view().pack().player.slots == 9,
        "{warnings}"
    );
}

#[test]
fn a_pack_that_has_moved_is_named_and_can_be_given() {
    let desk = desk_with_save();
    std::fs::rename(desk.path("pack"), desk.path("moved")).unwrap();
    assert!(desk.refuses("t.toml", &desk.read("s.toml")).contains("`mine`, which was in"));
    let given = desk.try_start(|options| {
        (options.load, options.pack) =
            (Some(desk.path("s.toml")), Some(desk.path("moved").display().to_string()))
    });
    assert_eq!(owned(&given.unwrap().0, "fir"), 4);
}

#[test]
fn a_stand_in_for_a_pack_that_is_gone_and_a_step_out_of_a_wall_are_both_told() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "save s");
    desk.write(
        "s.toml",
        &desk
            .read("s.toml")
            .replace("\"malloc-world\" }", "\"malloc-world\", folder = \"gone\" }")
            .replacen("\nx = 12", "\nx = 0", 1),
    );
    let (driver, warnings) = desk.load("s.toml", &[]);
    assert!(
        warnings.contains("was in gone")
            && warnings.contains("left as it was")
            && warnings.contains("nearest safe tile"),
        "{warnings}"
    );
    assert!(!driver.view().map()[driver.view().actor().pos].blocks);
}

/// A zone that the pack has redrawn since is kept whole, and is only told of.
fn losses(warnings: &str) -> Vec<&str> {
    warnings
        .lines()
        .filter(|it| {
            !it.ends_with("is here as you saved it.") && !it.starts_with("`refresh` makes")
        })
        .collect()
}

#[test]
fn saves_of_format_1_with_a_story_a_fuse_and_a_song_still_open_whole() {
    for (text, key, value) in [
        (include_str!("../samples/save-1-dragon.toml"), "/quests/raze-vale/done", json!(false)),
        (include_str!("../samples/save-1-bomber.toml"), "/devices/0/turns", json!(42)),
        (include_str!("../samples/save-1-song.toml"), "/rhythm/beat", json!(9)),
    ] {
        let desk = Desk::new();
        desk.write("s.toml", text);
        let (mut driver, warnings) = desk.load("s.toml", &[]);
        assert_eq!((losses(&warnings), state(&mut driver).pointer(key)), (vec![], Some(&value)));
        play(&mut driver, "save again");
        assert_holds_all_of(&desk, "again.toml", "s.toml");
    }
}

#[test]
fn a_changed_zone_is_told_whatever_the_save_s_format_and_can_be_made_afresh() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "wait, save new");
    desk.write("old.toml", include_str!("../../../../saves/sample.toml"));
    let bosses = |driver: &tomlquest_driver::Driver| {
        let (view, boss) = (driver.view(), driver.pack().kinds.find("boss"));
        view.world().things().filter(|(_, thing)| Some(thing.kind) == boss).count()
    };
    for file in ["new.toml", "old.toml"] {
        let (mut driver, warnings) = desk.load(file, &["zones.zone-3.place.boss=2"]);
        assert!(
            warnings.matches("has changed").count() == 1 && warnings.contains("`refresh`"),
            "{warnings}"
        );
        assert!(refusal(&mut driver, "refresh zone-1").contains("No such zone"));
        play(&mut driver, &format!("save kept {file}"));
        let (mut driver, warnings) = desk.load(&format!("kept {file}"), &[]);
        assert!(warnings.contains("has changed") && bosses(&driver) == 1);
        let said = play(&mut driver, "refresh").remark.unwrap();
        assert!(
            said.contains("made afresh") && said.contains("saved as “kept") && bosses(&driver) == 2,
            "{said}"
        );
    }
}

#[test]
fn a_value_that_equals_the_pack_s_default_is_held_and_one_that_is_cut_is_told() {
    let desk = Desk::new();
    let lives = |start: u32, max: u32| format!("counters.lives={{ start = {start}, max = {max} }}");
    play(&mut desk.start(&[&lives(3, 9)]), "wait, quit");
    let (mut driver, _) = desk.load("autosave.toml", &[&lives(1, 9)]);
    assert_eq!(state(&mut driver)["player"]["counters"]["lives"], 3);
    let before = desk.read("autosave.toml");
    let (mut driver, warnings) = desk.load("autosave.toml", &[&lives(1, 2)]);
    play(&mut driver, "wait, quit");
    assert!(warnings.contains("lives was 3") && desk.read("autosave.toml") == before, "{warnings}");
}

#[test]
fn a_showdown_played_alone_goes_on_from_a_save_as_it_would_have() {
    let desk = Desk::new();
    let mut steady = desk.try_start(|options| options.pack = Some("sheriff".into())).unwrap().0;
    let mut loads = 0;
    while state(&mut steady)["scene"] == "showdown" {
        play(&mut steady, "save s");
        let (mut loaded, warnings) = desk.load("s.toml", &[]);
        for _ in 0..173 {
            [&mut steady, &mut loaded].into_iter().for_each(|driver| drop(driver.submit("wait")));
        }
        assert_eq!((warnings.as_str(), state(&mut loaded)), ("", state(&mut steady)));
        loads += 1;
    }
    assert!(loads > 5);
}

#[test]
fn saves_of_format_2_open_whole() {
    for text in [
        include_str!("../samples/save-2-dragon.toml"),
        include_str!("../samples/save-2-showdown.toml"),
    ] {
        let desk = Desk::new();
        desk.write("s.toml", text);
        let (mut driver, warnings) = desk.load("s.toml", &[]);
        play(&mut driver, "save again");
        assert_eq!(losses(&warnings), [""; 0]);
        assert_holds_all_of(&desk, "again.toml", "s.toml");
    }
}
