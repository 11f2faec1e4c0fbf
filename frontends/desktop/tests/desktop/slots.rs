//! Named saves, autosaves, and the title's menu of them.

use tomlquest_driver::Driver;

use crate::{Desk, play, refusal, state};

#[test]
fn a_name_cannot_reach_outside_the_folder() {
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    for name in
        ["../x", "/tmp/x", "a/b", "a\\b", "..", ".hidden", "a\u{0}b", "C:x", &"x".repeat(300)]
    {
        for verb in ["save", "load", "delete"] {
            assert!(refusal(&mut driver, &format!("{verb} {name}")).contains("cannot name a save"));
        }
    }
    play(&mut driver, "save Été 2.1, load E\u{301}te\u{301} 2.1, load Été 2.1.txt");
    assert_eq!(desk.files(), ["Été 2.1.toml", "Été 2.1.txt"]);
}

#[test]
fn an_autosave_is_made_on_changing_zone_and_on_quitting_in_the_game_s_own_file() {
    let desk = Desk::new();
    let mut driver = desk.start(&["portals.portal-1-2.level=1"]);
    play(&mut driver, "enter");
    assert_eq!(state(&mut desk.load("autosave.toml", &[]).0), state(&mut driver));
    play(&mut driver, "wait, quit");
    play(&mut desk.load("autosave.toml", &[]).0, "wait, quit");
    assert_eq!(
        (desk.files(), desk.load("autosave.toml", &[]).0.view().turn()),
        (vec!["autosave.toml".to_owned()], driver.view().turn() + 1)
    );
}

#[test]
fn an_autosave_replaces_neither_a_named_slot_nor_another_game_s() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "wait, save autosave, wait, quit");
    play(&mut desk.start(&[]), "wait, wait, wait, quit");
    let (mut one, mut other) =
        (desk.load("autosave-3.toml", &[]).0, desk.load("autosave-3.toml", &[]).0);
    play(&mut one, "wait, quit");
    play(&mut other, "wait, wait, quit");
    let turns = ["", "-2", "-3", "-4"]
        .map(|suffix| desk.load(&format!("autosave{suffix}.toml"), &[]).0.view().turn());
    assert_eq!(turns, [1, 2, 4, 5]);
}

#[test]
fn a_lost_game_is_not_saved_and_leaves_the_saves_alone() {
    let desk = Desk::new();
    let mut driver = desk.start(&["monsters.stray-bit.damage=100"]);
    play(&mut driver, "go stray, save a, fight stray, attack");
    assert!(refusal(&mut driver, "save a").contains("lost game"));
    play(&mut driver, "quit, load a");
    assert!(desk.files() == ["a.toml", "a.txt"] && driver.view().actor().hp == 100);
}

#[test]
fn a_new_game_sets_the_last_one_aside() {
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    assert!(play(&mut driver, "wait, new").remark.unwrap().contains("“autosave”"));
    play(&mut driver, "load autosave");
    assert_eq!(driver.view().turn(), 1);
}

#[test]
fn save_asks_before_replacing_what_is_not_its_own() {
    let desk = Desk::new();
    desk.write("other/pack.toml", "[pack]\nid = 'other'\nextends = 'malloc-world'");
    let other =
        desk.try_start(|options| options.pack = Some(desk.path("other").display().to_string()));
    play(&mut other.unwrap().0, "save a");
    desk.write("b.txt", "my notes");
    desk.write("c.toml", "[package]");
    let mut driver = desk.start(&[]);
    play(&mut driver, "save d, wait, save d");
    desk.write("d.txt", &(desk.read("d.txt") + "{9}@{28}\n"));
    for (name, file, cause) in [
        ("a", "a.toml", "another game, other"),
        ("b", "b.txt", "not written by"),
        ("c", "c.toml", "not written by"),
        ("d", "d.txt", "changed since"),
    ] {
        let before = desk.read(file);
        assert!(refusal(&mut driver, &format!("save {name}")).contains(cause));
        play(&mut driver, "no");
        assert!(
            refusal(&mut driver, "yes").contains("Nothing has been asked")
                && desk.read(file) == before
        );
        refusal(&mut driver, &format!("save {name}"));
        play(&mut driver, "yes");
        assert_ne!(desk.read(file), before);
    }
}

#[test]
fn a_write_that_fails_leaves_the_earlier_save_and_the_game() {
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    play(&mut driver, "save a, wait");
    let (before, mut permissions) =
        (desk.read("a.toml"), desk.path("a.txt").metadata().unwrap().permissions());
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("a.txt"), permissions).unwrap();
    assert!(refusal(&mut driver, "save a").contains("a.txt: the file is read-only"));
    assert!(desk.read("a.toml") == before && desk.files() == ["a.toml", "a.txt"]);
    play(&mut driver, "wait, save b");
}

#[test]
fn a_player_whose_autosave_fails_is_asked_before_quitting() {
    let desk = Desk::new();
    desk.write("file", "");
    let blocked =
        tomlquest_desktop::outside(tomlquest_desktop::Place::Folder(desk.path("file/saves")));
    let (mut driver, _) = desk
        .try_start(|options| (options.outside, options.is_interactive) = (blocked, true))
        .unwrap();
    play(&mut driver, "wait");
    assert!(refusal(&mut driver, "quit").contains("autosave failed"));
    assert!(play(&mut driver, "yes").quits);
}

#[test]
fn a_save_that_cannot_be_loaded_leaves_the_game_as_it_was() {
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    play(&mut driver, "save first, wait");
    desk.write("first.toml", &desk.read("first.toml")[..900]);
    assert!(refusal(&mut driver, "load first").contains("cut off"));
    assert!(refusal(&mut driver, "load frist").contains("Did you mean “first”?"));
}

#[test]
fn the_title_offers_to_continue_to_load_and_to_delete() {
    let desk = Desk::new();
    let labels = |driver: &mut Driver| {
        driver.screen().menu.into_iter().map(|entry| entry.label).collect::<Vec<_>>()
    };
    let at_title = || {
        desk.try_start(|options| (options.seed, options.is_interactive) = (None, true)).unwrap().0
    };
    let [classic, second] = ["New game: Classic", "Undefined Behaviour…"];
    assert_eq!(labels(&mut at_title()), [classic, second, "Other games…", "Help", "Quit"]);
    play(&mut desk.start(&[]), "save old, wait, wait, save young");
    let mut driver = at_title();
    assert_eq!(
        labels(&mut driver),
        ["Continue", classic, second, "Load…", "Other games…", "Help", "Quit"]
    );
    assert!(
        driver.screen().menu[0].detail.to_string().starts_with("Level 1, The Stack, 0 min, 20")
    );
    play(&mut driver, "4");
    assert_eq!(labels(&mut driver), ["young", "old", "Delete…"]);
    play(&mut driver, "3");
    assert!(refusal(&mut driver, "2").contains("Delete “old”"));
    play(&mut driver, "2, back, back, 1");
    assert_eq!(
        (desk.files(), driver.view().turn()),
        (vec!["young.toml".to_owned(), "young.txt".to_owned()], 2)
    );
}

#[test]
fn going_back_to_an_earlier_save_keeps_the_later_autosave() {
    let desk = Desk::new();
    play(
        &mut desk.start(&["portals.portal-1-2.level=1"]),
        "save early, enter, load early, wait, quit",
    );
    let zones = ["autosave.toml", "autosave-2.toml"]
        .map(|file| state(&mut desk.load(file, &[]).0)["player"]["zone"].clone());
    assert_eq!(zones, ["zone-2", "zone-1"]);
}

#[test]
fn a_person_is_asked_before_another_play_through_is_replaced_and_is_not_offered_a_cut_off_save() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "save a, save b");
    desk.write("b.toml", &desk.read("b.toml")[..3000]);
    let (mut driver, _) =
        desk.try_start(|options| (options.seed, options.is_interactive) = (None, true)).unwrap();
    assert_eq!(
        driver.screen().menu[0].request,
        tomlquest_screens::prompt::Request::Load("a".to_owned())
    );
    play(&mut driver, "new");
    assert!(refusal(&mut driver, "save a").contains("another play-through"));
}

#[test]
fn any_script_names_a_save_however_its_accents_are_stored_and_no_name_is_a_device_of_windows() {
    let desk = Desk::new();
    let mut driver = desk.start(&["items.gem={}"]);
    play(&mut driver, "save नमस्ते, save Con, load Con, save x");
    std::fs::rename(desk.path("x.toml"), desk.path("e\u{301}te\u{301}.toml")).unwrap();
    play(&mut driver, "load été, wait, save été");
    assert_eq!(desk.files(), ["Con_.toml", "e\u{301}te\u{301}.toml", "नमस्ते.toml"]);
}

#[cfg(unix)]
#[test]
fn a_save_that_is_a_link_or_is_private_stays_so() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    play(&mut driver, "save a");
    std::fs::rename(desk.path("a.toml"), desk.path("real")).unwrap();
    std::os::unix::fs::symlink("real", desk.path("a.toml")).unwrap();
    std::fs::set_permissions(desk.path("real"), PermissionsExt::from_mode(0o600)).unwrap();
    play(&mut driver, "wait, save a");
    assert!(desk.path("a.toml").is_symlink() && desk.read("real").contains("\nturn = 1\n"));
    assert_eq!(desk.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_load_keeps_the_later_game_and_a_save_keeps_what_it_has_not_moved_past() {
    let desk = Desk::new();
    let mut driver = desk.start(&[]);
    let said = play(&mut driver, "save a, wait 7, save b, wait, load a").remark.unwrap();
    assert_eq!(said, "Loaded “a”. Your last game is saved as “autosave”.");
    assert!(play(&mut driver, "save b").remark.unwrap().contains("kept as “b (2)”"));
    assert!(play(&mut desk.start(&[]), "save b").remark.unwrap().contains("kept as “b (3)”"));
    let turns = ["autosave.toml", "b (2).toml"].map(|file| desk.load(file, &[]).0.view().turn());
    assert_eq!(turns, [8, 7]);
}

#[test]
fn the_timer_autosaves_soon_and_then_twice_a_minute_and_spares_the_last_deliberate_one() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "wait, quit");
    let (mut driver, _) = desk.load("autosave.toml", &[]);
    let turn = |file| desk.load(file, &[]).0.view().turn();
    let mut saved = Vec::new();
    for now in (0..40_000).step_by(10_000) {
        play(&mut driver, "wait");
        [now, now + 1000]
            .into_iter()
            .for_each(|now| assert_eq!(driver.autosave_on_time(now), None));
        saved.push(turn("autosave.toml"));
    }
    assert_eq!((saved, turn("autosave-2.toml")), (vec![2, 2, 2, 5], 1));
    let listed = play(&mut driver, "saves");
    assert!(
        listed.refusal.is_none()
            && driver.screen().menu[1].detail.to_string().starts_with("On quitting, turn 1,")
    );
    play(&mut driver, "quit");
    assert_eq!(desk.files(), ["autosave.toml"]);
}

#[test]
fn playing_on_from_a_named_save_day_after_day_leaves_one_autosave() {
    let desk = Desk::new();
    play(&mut desk.start(&["items.gem={}"]), "wait, save a, quit");
    (0..4).for_each(|_| drop(play(&mut desk.load("a.toml", &[]).0, "wait, save a, quit")));
    assert_eq!(desk.files(), ["a.toml", "autosave.toml"]);
}

#[test]
fn a_renamed_pack_finds_its_saves_and_unlocks_and_what_a_start_unlocks_is_kept() {
    let desk = Desk::new();
    let start = |header: &str| {
        let rest =
            "terrain.f = {}\ncounters.runs.lasting = true\nzones.z = { floor = 'f', map = '@' }";
        desk.write(
            "p/p.toml",
            &format!("pack = {header}\nplayer.on_start = [{{ add = {{ runs = 1 }} }}]\n{rest}"),
        );
        let started = desk.try_start(|options| {
            options.pack = Some(desk.path("p").display().to_string());
            options.outside =
                tomlquest_desktop::outside(tomlquest_desktop::Place::Under(desk.path("saves")));
        });
        started.unwrap().0
    };
    // As a release wrote it.
    desk.write("saves/old/unlocks", "[old]\nruns = 4\n");
    play(&mut start("{ id = 'old' }"), "wait, save a");
    play(&mut start("{ id = 'new' }"), "save a");
    let mut driver = start("{ id = 'new', former_ids = ['old'] }");
    assert_eq!(state(&mut driver)["player"]["counters"]["runs"], 6);
    play(&mut driver, "load a (2)");
    assert_eq!(driver.view().turn(), 1);
}

const SMALL: &str =
    "terrain.f = {}\ncounters.best.lasting = true\nzones.z = { floor = 'f', map = '@' }";

fn start_small(desk: &Desk, folder: &str, settings: &[&str]) -> Driver {
    let started = desk.try_start(|options| {
        options.pack = Some(desk.path(folder).display().to_string());
        options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    });
    started.unwrap().0
}

#[test]
fn what_a_trial_unlocks_counts_only_in_that_trial() {
    let desk = Desk::new();
    desk.write("p/p.toml", &format!("pack.id = 'p'\n{SMALL}"));
    desk.write("unlocks", "[p]\nbest = 3\noops\n");
    let best = |settings| {
        state(&mut start_small(&desk, "p", settings))["player"]["counters"]["best"].clone()
    };
    let trial = &["player.on_start=[{ add = { best = 100 } }]"][..];
    assert_eq!([best(trial), best(&[]), best(trial)], [103, 3, 203]);
    assert_eq!(desk.read("unlocks.bak"), "[p]\nbest = 3\noops\n");
}

#[test]
fn load_keeps_the_folder_and_the_settings_that_were_named() {
    let desk = Desk::new();
    let write = |folder: &str, header: &str, hp: u32| {
        desk.write(
            &format!("{folder}/p.toml"),
            &format!("pack = {header}\nlevels.1.hp = {hp}\n{SMALL}"),
        )
    };
    write("first", "{ id = 'p' }", 50);
    write("second", "{ id = 'p' }", 60);
    write("renamed", "{ id = 'q', former_ids = ['p'] }", 70);
    write("other", "{ id = 'r' }", 90);
    play(&mut start_small(&desk, "first", &[]), "wait, save m");
    let max_hp = |folder, settings| {
        let mut driver = start_small(&desk, folder, settings);
        play(&mut driver, "load m");
        driver.view().max_hp()
    };
    let changed = &["levels.1.hp=80"][..];
    assert_eq!(
        [max_hp("second", &[]), max_hp("renamed", &[]), max_hp("first", changed)],
        [60, 70, 80]
    );
    assert_eq!(max_hp("other", changed), 50);
}

#[test]
fn a_save_is_known_under_a_long_comment() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "wait, save m");
    desk.write(
        "m.bak",
        &("# A note that I keep for myself.\n".repeat(3000) + &desk.read("m.toml")),
    );
    assert_eq!(desk.load("m.bak", &[]).0.view().turn(), 1);
}
