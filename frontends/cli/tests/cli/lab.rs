//! `sim`, `compare`, `tune`, and watching a bot.

use serde_json::json;

use crate::{run, run_in, write};

#[test]
fn a_row_of_the_csv_is_the_game_that_play_shows() {
    let home = tempfile::tempdir().unwrap();
    run_in(home.path(), "sim --bot casual --runs 3 --seed 40 --csv games.csv --json", "").json();
    for row in std::fs::read_to_string(home.path().join("games.csv")).unwrap().lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let end = run_in(
            home.path(),
            &format!("play --bot casual --seed {} --json --saves kept", cells[0]),
            "",
        )
        .json()
        .remove(0);
        assert_eq!(
            (&end["scene"], end["turn"].to_string()),
            (&json!(cells[4]), cells[6].to_owned())
        );
    }
    assert_eq!(
        home.path().join("kept").read_dir().into_iter().flatten().count(),
        0,
        "a bot's game was autosaved"
    );
}

#[test]
fn compare_names_the_values_that_differ() {
    let answer =
        run("compare malloc-world malloc-world --set-b player.slots=12 --runs 10 --json", "")
            .json()
            .remove(0);
    assert_eq!(
        answer["changes"],
        json!([{ "key": "player.slots", "before": "10", "after": "12" }])
    );
    assert_eq!(
        (&answer["a"]["runs"], &answer["results"][0]["result"]),
        (&json!(10), &json!("win_percent"))
    );
}

#[test]
fn the_overlay_that_tune_writes_plays_the_games_that_confirmed_it() {
    for difficulty in ["normal", "hard"] {
        let home = tempfile::tempdir().unwrap();
        let options = format!("--bot reckless --difficulty {difficulty} --json");
        let args = format!(
            "tune --set fight.flee_percent=1 --vary monsters.boss.damage=1..1 --win-percent 100 --set monsters.boss.hp=9 --set levels.1.hp=9000 --runs 3 --out mod {options}"
        );
        let tuned = run_in(home.path(), &args, "").json().remove(0);
        let games = &tuned["confirmation"];
        let again = run_in(
            home.path(),
            &format!("sim mod --seed {} --runs {} {options}", games["first_seed"], games["runs"]),
            "",
        )
        .json()
        .remove(0);
        assert_eq!((&again["wins"], &tuned["value"]), (&games["wins"], &json!([1, 1])));
        let shown = run_in(
            home.path(),
            &format!("show mod --difficulty {difficulty} --key fight.flee_percent --json"),
            "",
        )
        .json();
        assert_eq!(shown, [json!(1)]);
    }
}

#[test]
fn a_search_that_fails_or_cannot_start_writes_nothing() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "full/notes.txt", "mine");
    for (args, code, said) in [
        (
            "player.slots=10..11 --out new",
            1,
            "none of the 2 values of `player.slots` that were tried",
        ),
        ("player.slots=10..11 --out full", 1, "is not empty"),
        ("player.slots=10..11 --out new --csv no/such.csv", 1, "no/such.csv"),
        ("player.slot=10..11 --out new", 1, "did you mean `slots`?"),
        ("player.kit=1..2 --out new", 1, "is not a number or a range"),
        ("player.slots=11..10 --out new", 2, "the lower number comes first"),
    ] {
        let run = run_in(home.path(), &format!("tune --runs 8 --win-percent 50 --vary {args}"), "");
        assert!(run.code == Some(code) && run.err.contains(said), "{args}: {}", run.err);
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 1);
}

const ONE_KEY: &str = "pack.id = 'p'\nterrain.floor = {}\nitems.key = {}\nplayer.kit.key = 1\n\
    doors = { left = { requires.key = 1, consumes = true }, right.like = 'left' }\npickups.flag.on_touch = ['win']\n\
    zones.z = { floor = 'floor', legend = { L = 'left', R = 'right', F = 'flag' }, map = '.L@..RF' }";

#[test]
fn the_win_that_solve_records_can_be_piped_into_play() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "p/pack.toml", ONE_KEY);
    let answer =
        run_in(home.path(), "solve p --maximize hp --record win.txt --json", "").json().remove(0);
    assert_eq!(
        (&answer["result"], &answer["exhaustive"], &answer["best"]),
        (&json!("won"), &json!(true), &json!(100))
    );
    let win = std::fs::read_to_string(home.path().join("win.txt")).unwrap();
    assert_eq!(
        run_in(home.path(), "play p --seed 0 --json", win).json().pop().unwrap()["scene"],
        "won"
    );
    let answer =
        run_in(home.path(), "solve p --set doors.right.requires.key=2 --json", "").json().remove(0);
    assert_eq!(answer["result"], "unwinnable");
    assert!(run_in(home.path(), "solve p --maximize kye", "").err.contains("did you mean `key`?"));
}

#[test]
fn check_warns_of_a_trap() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "p/pack.toml", ONE_KEY);
    let found = run_in(home.path(), "check p --json", "").json().remove(0);
    assert_eq!(found["verdicts"]["normal"], "winnable");
    assert!(
        found["diagnostics"][0]["message"].as_str().unwrap().contains("Open left at 1,0"),
        "{found}"
    );
}

#[test]
fn stuck_games_are_told_of_and_decide_no_win_rate() {
    let (home, too_tough) = (tempfile::tempdir().unwrap(), "monsters.boss.hp=999");
    let report = run(&format!("sim --runs 2 --set {too_tough}"), "").out;
    for part in [
        "the bot found nothing to try",
        "it gave up at",
        "fight boss",
        "To watch a game",
        "tomlquest solve",
    ] {
        assert!(report.contains(part), "{part}: {report}");
    }
    let compared =
        run(&format!("compare malloc-world malloc-world --runs 10 --set-b {too_tough}"), "").out;
    assert!(compared.contains("stuck games decide") && !compared.contains("won, %"), "{compared}");
    let tuned = run_in(
        home.path(),
        "tune --vary monsters.boss.hp=999..999 --win-percent 0 --runs 2 --out mod",
        "",
    );
    assert!(
        tuned.err.contains("stuck games decide") && !home.path().join("mod").exists(),
        "{}",
        tuned.err
    );
}

const DUEL: &str = "# A duel.\r\npack.id = 'p'\r\nterrain.floor = {}\r\nfight.unarmed_damage = 1\r\nportals.gate.between = ['yard', 'pit']\r\n\
    [zones]\r\nyard = { floor = 'floor', legend.G = 'gate', map = '@...G' }\r\npit = { floor = 'floor', legend = { G = 'gate', R = 'rat' }, map = 'G.R' }\r\n\
    [monsters.rat]\r\nhp   = 5 # Soft.\r\non_defeat = ['win']\r\n[targets]\r\nlong = { metric = 'fight_rounds', least = 12 }\r\n";

#[test]
fn a_missed_target_fails_until_tune_has_written_one_value_into_the_pack() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "p/pack.toml", DUEL);
    let before = run_in(home.path(), "balance p --runs 8", "");
    assert!(before.code == Some(1) && before.err.contains("misses `long`"), "{}", before.err);
    assert_eq!(
        run_in(home.path(), "tune p --vary monsters.rat.hp=1..99 --runs 8 --write", "").code,
        Some(0)
    );
    let after = std::fs::read_to_string(home.path().join("p/pack.toml")).unwrap();
    assert_eq!(after, DUEL.replace("hp   = 5 #", "hp   = 12 #"));
    assert_eq!(run_in(home.path(), "balance p --runs 8", "").code, Some(0));
    let faulty = run_in(home.path(), "check p --set targets.long.metric=fight_round", "");
    assert!(
        faulty.code == Some(1) && faulty.err.contains("did you mean `fight_rounds`?"),
        "{}",
        faulty.err
    );
}

#[test]
fn games_go_on_from_a_save_under_the_values_that_are_tried() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "p/pack.toml", DUEL);
    run_in(home.path(), "sim p --runs 1 --save pit.toml --save-in pit", "");
    let late = run_in(home.path(), "sim --load pit.toml --runs 3 --record late.txt --json", "")
        .json()
        .remove(0);
    assert_eq!(
        (&late["wins"], &late["turns_spent"]["walking"], &late["pace"]["zones"]["yard"]),
        (&json!(3), &json!(0.0), &json!(null))
    );
    assert!(run_in(home.path(), "replay late.txt", "").out.contains("the same"));
    run_in(
        home.path(),
        "sweep --load pit.toml --vary monsters.rat.hp=7..8 --metric fight_rounds --runs 2 --csv rows.csv --html page.html",
        "",
    );
    assert_eq!(
        std::fs::read_to_string(home.path().join("rows.csv")).unwrap(),
        "monsters.rat.hp,fight_rounds,fight_rounds low,fight_rounds high,runs,stuck\n7,7,7,7,2,0\n8,8,8,8,2,0\n"
    );
    let compared = run_in(
        home.path(),
        "compare p p --load pit.toml --set-b monsters.rat.hp=9 --runs 2 --json",
        "",
    )
    .json()
    .remove(0);
    assert_eq!(
        (&compared["a"]["fight_rounds"], &compared["b"]["fight_rounds"]),
        (&json!(5.0), &json!(9.0))
    );
}

#[test]
fn set_and_show_reach_into_a_list() {
    let shown = run(
        "show --set items.potion-1.on_use[0].heal=7 --key items.potion-1.on_use.heal --json",
        "",
    );
    assert_eq!(shown.json(), [json!(7)]);
    assert!(run("show --set items.potion-1.on_use.4.heal=7", "").err.contains("the list has 1"));
}
