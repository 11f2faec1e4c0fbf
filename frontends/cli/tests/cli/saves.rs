//! Saves and replays, where they take a real process.

use serde_json::{Value, json};

use crate::{Run, run_in, tomlquest, write};

#[test]
fn saves_go_under_the_checkout_or_else_the_data_folder() {
    let home = tempfile::tempdir().unwrap();
    run_in(home.path(), "play --json", "save a\n");
    assert!(home.path().join(".local/share/tomlquest/saves/malloc-world/a.toml").exists());
    assert!(run_in(home.path(), "paths", "").out.contains(".local/share/tomlquest/saves"));
    write(home.path(), "Cargo.toml", "");
    write(home.path(), "content/README", "");
    run_in(home.path(), "play --json", "wait\n");
    assert_eq!(
        run_in(home.path(), "play --json --load saves/malloc-world/autosave.toml", "").json()[0]["turn"],
        1
    );
}

#[test]
fn replay_checks_a_recording_and_writes_nothing() {
    let home = tempfile::tempdir().unwrap();
    run_in(home.path(), "sim --runs 1 --record win.txt", "");
    let same = run_in(home.path(), "replay win.txt", "");
    assert!(
        same.code == Some(0) && same.out.contains("the same") && same.out.contains("won"),
        "{}",
        same.err
    );
    let differing = run_in(home.path(), "replay win.txt --set levels.2.hp=11", "");
    assert!(differing.code == Some(1) && differing.err.contains("first differs at line"));
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_hang_up_or_a_termination_makes_an_autosave() {
    use rustix::process::Signal;

    for signal in [Signal::HUP, Signal::TERM] {
        let home = tempfile::tempdir().unwrap();
        let mut terminal =
            crate::terminal::Terminal::open(home.path(), "play --seed 3 --saves here", &[]);
        terminal.type_until("wait\r", "Turn 1");
        terminal.signal(signal);
        terminal.assert_ends_cleanly("");
        assert_eq!(
            run_in(home.path(), "play --json --load here/autosave.toml", "").json()[0]["turn"],
            1
        );
    }
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_the_earlier_save_whole_and_the_game_going() {
    let home = tempfile::tempdir().unwrap();
    run_in(home.path(), "play --json --saves .", "save a\n");
    let before = std::fs::read(home.path().join("a.toml")).unwrap();
    let mut limited = std::process::Command::new("sh");
    limited
        .current_dir(home.path())
        .args(["-c", "ulimit -f 4; exec \"$0\" play --json --lang en --saves ."])
        .arg(env!("CARGO_BIN_EXE_tomlquest"));
    let run = Run::of(limited, "wait\nsave a\nwait\n");
    let answers = run.json();
    assert!(
        answers[2]["error"].as_str().unwrap().contains("could not be saved")
            && answers[3]["turn"] == 2
            && run.err.contains("autosave failed")
    );
    assert!(
        std::fs::read(home.path().join("a.toml")).unwrap() == before
            && home.path().read_dir().unwrap().count() == 2
    );
}

/// Other people's saves cannot be kept here. `CLASSIC_SAVES` names a folder of them, with their
/// right readings in `expected.json`.
#[test]
#[ignore = "needs CLASSIC_SAVES"]
fn other_programs_saves_give_their_expected_readings() {
    let (home, folder) = (
        tempfile::tempdir().unwrap(),
        std::path::PathBuf::from(std::env::var("CLASSIC_SAVES").unwrap()),
    );
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let items = run_in(home.path(), "show --json --key items", "").json().remove(0);
    for (name, reading) in expected.as_object().unwrap() {
        let run = Run::of(
            tomlquest(
                home.path(),
                &["play", "--json", "--saves", name, "--load", folder.join(name).to_str().unwrap()],
            ),
            "save copy\n",
        );
        if reading["loads"] == false {
            assert!(
                run.code == Some(1) && run.err.contains(&format!("{name}:")),
                "{name}: {}",
                run.err
            );
            continue;
        }
        let state = run.json().remove(0);
        let mut owned = serde_json::Map::new();
        for stack in ["bag", "chest"].iter().flat_map(|list| state[list].as_array().unwrap()) {
            let count = owned
                .entry(items[stack["item"].as_str().unwrap()]["code"].to_string())
                .or_insert(json!(0));
            *count = json!(count.as_u64().unwrap() + stack["count"].as_u64().unwrap());
        }
        let copy = std::fs::read_to_string(home.path().join(name).join("copy.txt")).unwrap();
        let zones = copy.split("=== PLAYER").next().unwrap().split("-- ZONE").skip(1);
        let sizes: Vec<_> = zones
            .map(|zone| [zone.lines().nth(1).unwrap().split(' ').count(), zone.lines().count() - 1])
            .collect();
        let (player, zone) = (
            &state["player"],
            state["player"]["zone"].as_str().unwrap()[5..].parse::<u8>().unwrap(),
        );
        let found = json!({ "level": player["level"], "hp": player["hp"], "zone": zone, "x": player["x"], "y": player["y"], "sizes": sizes, "owned": owned });
        found
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(value, &reading[key], "{key} of {name}"));
    }
}
