//! Recording a game, and playing it back.

use tomlquest_driver::library::Library;
use tomlquest_driver::replay::{Replayed, replay};

use crate::{Desk, play};

/// The replay, or where it first differs as "line: message".
fn played_back(desk: &Desk, settings: &[&str]) -> Result<Replayed, String> {
    let set = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    let changes = tomlquest_driver::replay::Changes { set, difficulty: None };
    replay("game.rec", &desk.read("game.rec"), Library::default(), None, changes).map_err(
        |faults| format!("{}: {}", faults[0].place.as_ref().unwrap().line, faults[0].message),
    )
}

fn record(desk: &Desk, lines: &str) -> u64 {
    let recording = desk.try_start(|options| {
        (options.record, options.settings) =
            (Some(desk.path("game.rec")), vec!["levels.1.hp=60".parse().unwrap()])
    });
    let mut driver = recording.unwrap().0;
    play(&mut driver, lines);
    driver.view().turn()
}

#[test]
fn a_recording_of_format_1_still_wins() {
    let desk = Desk::new();
    desk.write("game.rec", include_str!("../samples/recording-1.txt"));
    let replayed = played_back(&desk, &[]).unwrap();
    assert_eq!((replayed.scene, replayed.checksums), ("won", replayed.commands + 1));
}

#[test]
fn a_replay_follows_new_and_loaded_games_with_no_other_file() {
    let desk = Desk::new();
    let turn = record(
        &desk,
        "gather fir 3, look, save a, wait, new 9, gather herb, load a, fight stray, attack all",
    );
    desk.files()
        .iter()
        .filter(|file| *file != "game.rec")
        .for_each(|file| std::fs::remove_file(desk.path(file)).unwrap());
    let replayed = played_back(&desk, &[]).unwrap();
    assert_eq!((replayed.turn, replayed.skipped, desk.files().len()), (turn, 0, 1));
}

#[test]
fn a_replay_names_the_first_line_that_differs() {
    let desk = Desk::new();
    record(&desk, "fight null pointer, attack all");
    let text = desk.read("game.rec");
    let line = text.lines().position(|line| line == "attack").unwrap() + 1;
    assert!(
        played_back(&desk, &["monsters.null-pointer.damage=1"])
            .unwrap_err()
            .starts_with(&format!("{line}: the replay first differs"))
    );
    desk.write("game.rec", &text.replacen("attack", "repair", 1));
    assert!(played_back(&desk, &[]).unwrap_err().contains(&format!("line {line} ")));
}

#[test]
fn a_replay_runs_only_game_commands() {
    let desk = Desk::new();
    record(&desk, "wait");
    desk.write(
        "game.rec",
        &(desk.read("game.rec") + "save a\nload a\ndelete a\nquit\nwait\n").replace('\n', "\r\n"),
    );
    let replayed = played_back(&desk, &[]).unwrap();
    assert_eq!((replayed.skipped, replayed.turn), (4, 2));
}

#[test]
fn what_is_not_a_recording_of_this_version_is_refused() {
    let desk = Desk::new();
    for (text, cause) in [
        ("up\n", "not a recording"),
        ("", "not a recording"),
        ("# tomlquest recording 3\n", "newer"),
        ("# seed -1\n", "damaged"),
    ] {
        desk.write("game.rec", text);
        assert!(played_back(&desk, &[]).unwrap_err().contains(cause), "{text}");
    }
}

#[test]
fn a_recording_does_not_replace_a_save() {
    let desk = Desk::new();
    play(&mut desk.start(&[]), "save a");
    for file in ["a.toml", "a.txt"] {
        assert!(
            desk.try_start(|options| options.record = Some(desk.path(file))).is_err()
                && !desk.read(file).is_empty()
        );
    }
}

#[test]
fn a_song_and_a_showdown_replay_and_play_the_same_when_typed() {
    for pack in ["keyboard-hero", "sheriff"] {
        let desk = Desk::new();
        let start = |record| {
            desk.try_start(|options| {
                (options.pack, options.record, options.outside) =
                    (Some(pack.into()), record, tomlquest_desktop::outside(Default::default()))
            })
            .unwrap()
            .0
        };
        let (mut recorded, mut typed) = (start(Some(desk.path("game.rec"))), start(None));
        play(&mut recorded, "auto casual");
        assert_eq!(played_back(&desk, &[]).unwrap().turn, recorded.view().turn());
        desk.read("game.rec").lines().for_each(|line| {
            assert!(typed.submit(line).is_none_or(|reply| reply.refusal.is_none()), "{line}")
        });
        assert_eq!(crate::state(&mut typed), crate::state(&mut recorded));
    }
}

#[test]
fn a_recording_goes_on_through_a_change_to_a_showdown() {
    use tomlquest_screens::prompt::Request;
    let desk = Desk::new();
    let mut driver =
        desk.try_start(|options| options.record = Some(desk.path("game.rec"))).unwrap().0;
    play(&mut driver, "wait");
    driver.perform(Request::Title(Some("sheriff".into())));
    assert_eq!(play(&mut driver, "new 4").warnings, [] as [String; 0]);
    play(&mut driver, "wait 30");
    let replayed = played_back(&desk, &[]).unwrap();
    assert_eq!((replayed.scene, replayed.turn), ("showdown", 30));
}

#[test]
fn the_release_s_recordings_of_the_other_games_still_replay() {
    for (text, scene) in [
        (include_str!("../samples/recording-1-dragon.txt"), "won"),
        (include_str!("../samples/recording-2-song.txt"), "won"),
        (include_str!("../samples/bomber-1.txt"), "won"),
        (include_str!("../samples/recording-1-song.txt"), "won"),
        (include_str!("../samples/recording-1-showdown.txt"), "showdown"),
    ] {
        let desk = Desk::new();
        desk.write("game.rec", text);
        let replayed = played_back(&desk, &[]).unwrap();
        assert!(replayed.scene == scene && replayed.checksums > 500, "{replayed:?}");
    }
}

#[test]
fn a_recording_carries_its_rules_across_an_edit_and_holds_no_path() {
    let desk = Desk::new();
    let pack = |gold: u32| {
        desk.write(
            "mod/pack.toml",
            &format!(
                "# made in {}\n[pack]\nid = 'mod'\nextends = {:?}\nremove = ['sprites.fir']
                [counters.gold]\n[resources.tree-1]\non_harvest = [{{ add = {{ gold = {gold} }} }}]",
                desk.path("").display(),
                desk.path("base")
            ),
        )
    };
    desk.write("base/pack.toml", "[pack]\nid = 'base'\nextends = 'malloc-world'");
    pack(1);
    let started = desk.try_start(|options| {
        options.pack = Some(desk.path("mod").display().to_string());
        options.record = Some(desk.path("game.rec"));
    });
    let mut driver = started.unwrap().0;
    play(&mut driver, "gather fir, save a");
    pack(50);
    play(&mut driver, "reload, gather fir, load a, gather fir, quit");
    std::fs::remove_dir_all(desk.path("mod")).unwrap();
    assert!(!desk.read("game.rec").contains(desk.path("").to_str().unwrap()));
    assert_eq!(played_back(&desk, &[]).unwrap().turn, driver.view().turn());
    // Neither a counter nor a timer is on the screen.
    for change in ["resources.tree-1.on_harvest=[]", "resources.tree-1.respawn=11"] {
        assert!(played_back(&desk, &[change]).unwrap_err().contains("first differs"), "{change}");
    }
}
