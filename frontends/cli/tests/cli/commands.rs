//! `packs`, `show`, `map` and `sim`, and exit statuses.

use serde_json::json;

use crate::{run, run_in, write};

#[test]
fn packs_are_found_under_content_then_in_the_data_folder_then_built_in() {
    let home = tempfile::tempdir().unwrap();
    let overlay = |id: &str, name: &str| {
        format!("[pack]\nid = '{id}'\nname = '{name}'\nextends = 'malloc-world'")
    };
    write(home.path(), "content/any-name/p.toml", &overlay("mine", "Near"));
    write(home.path(), ".local/share/tomlquest/packs/mine/p.toml", &overlay("mine", "Far"));
    let packs = run_in(home.path(), "packs --json", "").json().remove(0);
    assert_eq!(packs[0], json!({ "id": "mine", "name": "Near", "path": "content/any-name" }));
    assert!(
        packs
            .as_array()
            .unwrap()
            .contains(&json!({ "id": "malloc-world", "name": "Malloc World", "path": null }))
    );
    assert_eq!(
        run_in(home.path(), "show mine --key pack.name", "").out,
        format!("{:44} # content/any-name/p.toml:3\n", "\"Near\"")
    );
}

#[test]
fn an_edit_under_content_takes_effect_without_a_rebuild() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "content/malloc-world/all.toml", &run("show --set levels.1.hp=77", "").out);
    assert_eq!(run_in(home.path(), "play --json", "").json()[0]["player"]["hp"], 77);
    write(home.path(), "content/malloc-world/all.toml", "[pack\n");
    let broken = run_in(home.path(), "play --json", "");
    assert!(
        broken.code == Some(1) && broken.err.contains("content/malloc-world/all.toml:1:"),
        "{}",
        broken.err
    );
}

#[test]
fn show_prints_merged_tables_or_one_key() {
    let tables = run("show --json --set monsters.boss.damage=20", "").json().remove(0);
    assert_eq!(
        (&tables["monsters"]["boss"]["damage"], &tables["items"]["iron-sword"]["durability"]),
        (&json!(20), &json!(10))
    );
    assert_eq!(tables["items"].as_object().unwrap().len(), 34);
    assert_eq!(
        run("show --json --key recipes.potion-1", "").json(),
        [json!({ "needs": { "herb": 2 } })]
    );
}

#[test]
fn map_shows_the_world_that_play_starts_in() {
    let world = run("map --json --seed 18446744073709551615", "").json().remove(0);
    assert_eq!(
        world.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["zone-1", "zone-2", "zone-3"]
    );
    assert_eq!(
        run("play --json --seed 18446744073709551615", "map").json()[1]["map"],
        world["zone-1"]
    );
    assert!(run("map --zone zone-3", "").out.contains("Ω Segmentation Fault"));
}

#[test]
fn a_recorded_win_piped_into_play_wins() {
    let home = tempfile::tempdir().unwrap();
    let summary =
        run_in(home.path(), "sim --runs 1 --seed 7 --json --record win.txt", "").json().remove(0);
    let answers = run_in(
        home.path(),
        "play --seed 7 --json",
        std::fs::read(home.path().join("win.txt")).unwrap(),
    )
    .json();
    let last = answers.last().unwrap();
    assert!(answers.iter().all(|answer| answer["ok"] == true));
    assert_eq!(
        (&last["scene"], &last["turn"], json!(answers.len() - 1)),
        (&json!("won"), &summary["turns"]["p50"], summary["commands"].clone())
    );
}

#[test]
fn faulty_input_exits_1_with_the_cause_and_a_wrong_call_exits_2() {
    let cases = [
        ("play mallocworld", 1, "did you mean `malloc-world`?"),
        ("show --key monsters.bos", 1, "did you mean `boss`?"),
        ("map --zone zone-9", 1, "zone-9"),
        ("sim --set monsters.boss.hp=lots", 1, "--set:1:"),
        ("sim --runs 1 --record no/such/folder", 1, "no/such/folder"),
        ("play --seed -1", 2, "-1"),
        ("play --lang 42", 2, "42"),
        ("show --set nonsense", 2, "="),
        ("sim --runs 0", 2, "--runs"),
    ];
    for (args, code, cause) in cases {
        let failed = run(args, "");
        assert!(
            failed.code == Some(code) && failed.err.contains(cause) && failed.out.is_empty(),
            "{args}: {}",
            failed.err
        );
    }
}
