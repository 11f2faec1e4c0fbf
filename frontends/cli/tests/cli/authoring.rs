//! `check`, `new`, `schema` and `map --png`.

use crate::{Run, run, run_in, tomlquest, write};

#[test]
fn a_new_pack_passes_check_is_wired_to_its_schema_and_is_never_written_over() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    for (args, id) in [
        (&["new", "Été en forêt"][..], "été-en-forêt"),
        (&["new", "mods/soft", "--extends", "Été en forêt"], "soft"),
        (&["new", "again", "--copy", "mods/soft"], "again"),
        (&["new", "mine", "--copy", "malloc-world"], "mine"),
        (&["new", "tale", "--template", "quest"], "tale"),
        (&["new", "over", "--extends", "malloc-world"], "over"),
    ] {
        assert_eq!(Run::of(tomlquest(home, args), "").code, Some(0));
        let checked = &Run::of(tomlquest(home, &["check", args[1], "--json"]), "").json()[0];
        assert!(
            checked["diagnostics"] == serde_json::json!([])
                && checked["verdicts"]["normal"] == "winnable",
            "{checked}"
        );
        assert_eq!(
            Run::of(tomlquest(home, &["show", args[1], "--key", "pack.id", "--json"]), "").json()
                [0],
            id
        );
        let read = |name: &str| std::fs::read_to_string(home.join(args[1]).join(name)).unwrap();
        assert!(
            read("pack.toml").starts_with("#:schema ./schema.json\n#")
                && read("schema.json") == run("schema", "").out
        );
        let again = Run::of(tomlquest(home, args), "");
        assert!(again.code == Some(1) && again.err.contains("is not empty"));
    }
    assert!(
        std::fs::read_to_string(home.join("mine/locale/fr.toml"))
            .unwrap()
            .starts_with("#:schema ../schema.json")
    );
    assert!(
        run_in(home, "new other --copy nothing", "").code == Some(1)
            && !home.join("other").exists()
    );
}

#[test]
fn check_gives_each_fault_as_json_with_its_suggestion_and_covers_each_difficulty() {
    let home = tempfile::tempdir().unwrap();
    write(
        home.path(),
        "mod/pack.toml",
        "[pack]\nid = 'mod'\nextends = 'malloc-world'\n[items.gem]\ncode = 35",
    );
    write(home.path(), "mod/difficulties/cruel.toml", "[monsters.boss]\ndamge = 2");
    let checked = run_in(home.path(), "check mod --json", "");
    let answer: serde_json::Value = serde_json::from_str(&checked.out).unwrap();
    let [warning, error] = &answer["diagnostics"].as_array().unwrap()[..] else {
        panic!("{answer}")
    };
    assert!(
        checked.code == Some(1)
            && checked.err.contains("damge")
            && warning["severity"] == "warning"
    );
    let message =
        "at the difficulty `cruel`, `monsters.boss` has no key `damge`; did you mean `damage`?";
    assert_eq!(
        *error,
        serde_json::json!({
            "severity": "error", "file": "mod/difficulties/cruel.toml", "message": message,
            "line": 2, "column": 1, "end_line": 2, "end_column": 6,
            "fixes": [{ "line": 2, "column": 1, "end_line": 2, "end_column": 6, "text": "damage" }],
        })
    );
    assert_eq!(run_in(home.path(), "check mod --difficulty normal", "").code, Some(0));
}

#[test]
fn check_says_so_where_it_cannot_tell() {
    let checked = run("check --difficulty normal --set monsters.boss.damage=9000", "");
    assert!(
        checked.code == Some(0)
            && checked.err.contains("there is no telling whether the game can be won"),
        "{}",
        checked.err
    );
}

#[test]
fn a_map_is_drawn_as_a_picture() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(run_in(home.path(), "map --zone zone-1 --png map.png", "").code, Some(0));
    let png = std::fs::read(home.path().join("map.png")).unwrap();
    assert_eq!(
        (&png[1..4], &png[16..24]),
        (&b"PNG"[..], &[(28_u32 * 32).to_be_bytes(), (17_u32 * 32).to_be_bytes()].concat()[..])
    );
}

#[test]
fn check_lists_what_is_not_translated_when_asked() {
    let checked = run(
        "check --difficulty normal --untranslated fr --set items.fir.name=Pine --set items.gem.name=Gem",
        "",
    );
    assert!(
        checked.err.contains("`items.gem.name` is not translated")
            && checked.err.contains("`items.fir.name` is not translated")
            && !checked.err.contains("items.stone"),
        "{}",
        checked.err
    );
}
