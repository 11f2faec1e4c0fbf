//! `play` with its input from a pipe.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::{Run, run, tomlquest};

#[test]
fn json_has_one_object_at_the_start_and_one_for_each_command() {
    let answers = run(
        "play --seed 3 --json",
        "\u{feff}# comment\r\n\r\ngather fir\r\nnonsense\nbag\n5\nquit\nwait\n",
    )
    .json();
    assert_eq!(
        answers.iter().map(|answer| answer["ok"].as_bool().unwrap()).collect::<Vec<_>>(),
        [true, true, false, true, true]
    );
    assert_eq!(
        (&answers[0]["scene"], &answers[0]["turn"], &answers[0]["foe"]),
        (&json!("explore"), &json!(0), &json!(null))
    );
    assert_eq!(
        answers[0]["bag"][1],
        json!({ "item": "wood-pickaxe", "count": 1, "durability": 10 })
    );
    let harvested = answers[1]["events"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&harvested["type"], &harvested["count"]),
        (&json!("harvested"), &answers[1]["bag"][4]["count"])
    );
    assert!(
        ["turn", "player", "bag", "choices"].iter().all(|key| answers[2][key] == answers[1][key])
    );
    assert_eq!(answers[4]["events"][0]["type"], "waited");
}

#[test]
fn a_lost_game_is_followed_by_one_from_the_beginning() {
    let answers = run(
        "play --seed 3 --json --set monsters.stray-bit.damage=100",
        "go stray\nfight stray\nattack\nup\nnew",
    )
    .json();
    assert_eq!(answers[2]["foe"], json!({ "id": "stray-bit", "hp": 3 }));
    assert_eq!(
        (&answers[3]["scene"], &answers[4]["ok"], &answers[5]),
        (&json!("lost"), &json!(false), &answers[0])
    );
}

#[test]
fn bytes_that_are_not_text_and_endless_lines_are_refused_and_play_goes_on() {
    let input = [b"\xff\xfe\x00\n".as_slice(), &vec![b'x'; 3 << 20], b"\nwait"].concat();
    let answers = run("play --json", input).json();
    assert_eq!(
        answers
            .iter()
            .map(|answer| (answer["ok"] == true, answer["turn"] == 1))
            .collect::<Vec<_>>(),
        [(true, false), (false, false), (false, false), (true, true)]
    );
}

#[test]
fn a_pipe_gets_frames_of_80_columns_with_no_escape_codes() {
    for language in ["en", "fr"] {
        let played = run(
            &format!("play --seed 3 --lang {language}"),
            "help\nrecipes\nmap\nlook\nvisit\n1\nfight stray\n\u{1b}[31m\n",
        );
        assert!(
            played.code == Some(0) && played.out.contains('@') && !played.out.contains('\u{1b}')
        );
        assert!(played.out.lines().all(|line| line.chars().count() <= 80));
    }
}

#[test]
fn plain_describes_the_surroundings_in_words() {
    let out = run("play --seed 3 --plain", "map\n").out;
    assert!(
        out.contains("HP 100/100")
            && out.contains("Fir tree, 2 steps (2 down, 1 right)")
            && out.contains("1. up: Step"),
        "{out}"
    );
    assert!(!out.contains(['▒', '█', '░']) && !out.contains("  "));
}

#[test]
fn the_language_comes_from_the_locale_unless_it_is_given() {
    let home = tempfile::tempdir().unwrap();
    let in_france = |args: &[&str]| {
        let mut command = tomlquest(home.path(), args);
        command.env("LANG", "fr_FR.UTF-8");
        Run::of(command, "").out
    };
    assert!(
        in_france(&["play"]).contains("La Pile")
            && in_france(&["play", "--lang", "en"]).contains("The Stack")
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let home = tempfile::tempdir().unwrap();
    let mut child = tomlquest(home.path(), &["play", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    // It may be gone already.
    let _ = child.stdin.as_mut().unwrap().write_all("wait\n".repeat(100).as_bytes());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), b"".as_slice()));
}
