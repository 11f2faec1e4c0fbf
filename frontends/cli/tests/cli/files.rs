//! What commands may write over, and what a pack may make them read.

use std::fs;
use std::path::Path;

use crate::{Run, run_in, tomlquest, write};

const PACK: &str = "pack.id = 'p'\nterrain.f = {}\npickups.flag.on_touch = ['win']
zones.z = { floor = 'f', tiled = 'maps/z.xml' }\n";
const MAP: &str = r#"<map width="4" height="1" tilewidth="1" tileheight="1"><objectgroup>
<object name="@" x="0" y="0" width="1" height="1"/><object name="flag" x="1" y="0" width="1" height="1"/>
</objectgroup><imagelayer><image source="/home/someone/sketch.png"/></imagelayer></map>"#;

fn home_with_pack() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), "p/pack.toml", PACK);
    write(home.path(), "p/maps/z.xml", MAP);
    home
}

fn read(home: &Path, name: &str) -> Vec<u8> {
    fs::read(home.join(name)).unwrap()
}

#[test]
fn no_output_replaces_a_pack_s_file_a_save_or_an_input() {
    let home = home_with_pack();
    let home = home.path();
    run_in(home, "play --json --saves s", "save a\n");
    let classic = String::from_utf8(read(home, "s/a.txt")).unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}\n{classic}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(home.join("wide"), utf16).unwrap();
    fs::hard_link(home.join("p/maps/z.xml"), home.join("twin")).unwrap();
    let outputs = [
        "map p --png",
        "sim p --runs 1 --csv",
        "compare p p --runs 1 --html",
        "play p --json --record",
    ];
    for file in ["p/maps/z.xml", "p/../p/pack.toml", "twin", "s/a.toml", "s/a.txt", "wide"] {
        let before = read(home, file);
        for command in outputs.into_iter().chain((file != "twin").then_some("map --png")) {
            let run = run_in(home, &format!("{command} {file}"), "");
            assert!(
                run.code == Some(1) && read(home, file) == before,
                "{command} {file}: {}",
                run.err
            );
        }
    }
    write(home, "script", "wait\n");
    let mut piped = tomlquest(home, &["play", "--record", "script"]);
    let status = piped.stdin(fs::File::open(home.join("script")).unwrap()).output().unwrap().status;
    assert!(status.code() == Some(1) && read(home, "script") == b"wait\n");
    assert!(run_in(home, "sim p --csv x --html ./x", "").err.contains("named twice"));
}

#[test]
fn an_earlier_output_is_replaced_by_a_command_that_succeeds_and_by_no_other() {
    let home = home_with_pack();
    let home = home.path();
    for _ in 0..2 {
        assert_eq!(run_in(home, "map p --png p/preview.png", "").code, Some(0));
    }
    write(home, "old", "earlier");
    for failing in ["host p --listen 127.0.0.1:0 --record old", "sim p --csv old --html no/such"] {
        assert!(run_in(home, failing, "").code == Some(1) && read(home, "old") == b"earlier");
    }
    run_in(home, "play p --json --saves p --record old", "wait\n");
    assert!(!String::from_utf8(read(home, "old")).unwrap().contains("/home/someone"));
    assert!(run_in(home, "replay old", "").out.contains("the same"));
    assert_eq!(run_in(home, "check p", "").code, Some(0), "the autosave is no part of the pack");
}

#[cfg(unix)]
#[test]
fn a_copy_has_every_file_and_names_what_it_may_not_read() {
    use std::os::unix::fs::symlink;
    let home = home_with_pack();
    let home = home.path();
    write(home, "mod/pack.toml", "[pack]\nid = 'mod'\nextends = '../p'");
    write(home, "p/more/frail.toml", "[levels.1]\nhp = 7");
    write(home, "mod/.art/a/b/c/d/e/f/g/h/i/sketch", "deep");
    write(home, "private", "secret");
    symlink("../p/more/frail.toml", home.join("mod/frail.toml")).unwrap();
    symlink("../private", home.join("mod/notes")).unwrap();
    let run = run_in(home, "new copy --copy mod", "");
    assert!(run.err.contains("`notes` is not copied") && !home.join("copy/notes").exists());
    assert_eq!(read(home, "copy/.art/a/b/c/d/e/f/g/h/i/sketch"), b"deep");
    assert!(run_in(home, "show copy --key levels.1.hp", "").out.starts_with('7'));
}

#[cfg(unix)]
#[test]
fn a_pack_shows_nothing_of_what_is_outside_it_and_no_name_reaches_the_terminal_raw() {
    let home = home_with_pack();
    let home = home.path();
    write(home, "private/diary.toml", "secret = oh no");
    let check = |text: &str| {
        write(home, "x/pack.toml", &format!("[pack]\nid = 'x'\n{text}"));
        let run = run_in(home, "check x", "");
        assert!(
            run.code == Some(1) && !run.err.contains("secret") && !run.err.contains("diary"),
            "{}",
            run.err
        );
    };
    check("extends = '../private'");
    check("extends = '../p'\n[zones.z]\ntiled = '../private/dairy.toml'");
    check("extends = '../p'\n[zones.z]\ntiled = '../private/DIARY.toml'");
    std::os::unix::fs::symlink("../private", home.join("x/locale")).unwrap();
    check("extends = '../p'");

    for name in ["difficulties/\u{1b}]0;x\u{7}.toml", "locale/\u{1b}[2J.toml", "\u{1b}[1m.toml.txt"]
    {
        write(home, &format!("p/{name}"), "");
    }
    for command in
        ["check p", "check p --json", "show p", "new c --copy p", "play p --difficulty x"]
    {
        let run = run_in(home, command, "");
        assert!(!(run.out + &run.err).contains('\u{1b}'), "{command}");
    }
}

#[test]
fn compare_names_a_map_that_differs() {
    let home = home_with_pack();
    write(home.path(), "q/pack.toml", PACK);
    write(home.path(), "q/maps/z.xml", &MAP.replace("x=\"1\"", "x=\"3\""));
    assert!(run_in(home.path(), "compare p q --runs 10", "").out.contains("maps/z.xml: "));
}

#[test]
fn the_overlay_from_tune_holds_its_value_at_the_usual_difficulty_and_a_narrow_peak_is_found() {
    let home = home_with_pack();
    write(home.path(), "p/maps/z.xml", &MAP.replace("flag", "gate"));
    write(home.path(), "p/gate.toml", "counters.n = {}\ndoors.gate.on_open = ['win']");
    write(
        home.path(),
        "p/difficulties/normal.toml",
        "counters.n.start = 0\ndoors.gate.when = { at_least = { n = 66 }, at_most = { n = 70 } }",
    );
    let tuned = run_in(
        home.path(),
        "tune p --vary counters.n.start=0..100 --win-percent 100 --runs 4 --out o",
        "",
    );
    assert_eq!(tuned.code, Some(0), "{}", tuned.err);
    assert_eq!(run_in(home.path(), "sim o --runs 4 --json", "").json()[0]["wins"], 4);
}

#[test]
fn a_release_s_recording_replays_after_its_pack_is_retuned() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    run_in(home, "new content/malloc-world --copy malloc-world", "");
    run_in(home, "sim --runs 1 --record new.txt", "");
    write(home, "old.txt", include_str!("../../../desktop/tests/samples/recording-1.txt"));
    write(home, "content/malloc-world/difficulties/normal.toml", "levels.1.hp = 99");
    assert!(run_in(home, "replay old.txt", "").out.contains("the same"));
    assert!(run_in(home, "replay new.txt", "").out.contains("add --pack malloc-world"));
    for file in ["old.txt", "new.txt"] {
        assert!(
            run_in(home, &format!("replay {file} --pack malloc-world"), "")
                .err
                .contains("first differs")
        );
    }
}

#[test]
fn programs_that_end_together_keep_both_games_and_both_unlocks() {
    let home = home_with_pack();
    let home = home.path();
    let items = "a = { stack = 99, on_use = [{ add = { a = 1 } }] }, b = { like = 'a', on_use = [{ add = { b = 1 } }] }";
    let counters = "counters = { a.lasting = true, b.lasting = true }";
    write(
        home,
        "p/more.toml",
        &format!("player.kit = {{ a = 40, b = 40 }}\nitems = {{ {items} }}\n{counters}"),
    );
    run_in(home, "play p --json --saves s", "wait\n");
    fs::copy(home.join("s/autosave.toml"), home.join("start")).unwrap();
    std::thread::scope(|scope| {
        for item in ["a", "b"] {
            scope.spawn(move || {
                run_in(
                    home,
                    "play --json --saves s --load start",
                    format!("use {item}\n").repeat(40),
                )
            });
        }
    });
    let counters = |args: &str| {
        run_in(home, &format!("play p --json --saves s {args}"), "").json()[0]["player"]["counters"]
            .to_string()
    };
    let mut games =
        ["autosave", "autosave-2"].map(|name| counters(&format!("--load s/{name}.toml")));
    games.sort();
    assert_eq!(games, [r#"{"a":0,"b":40}"#, r#"{"a":40,"b":0}"#]);
    assert_eq!(counters(""), r#"{"a":40,"b":40}"#);
}

#[test]
fn text_that_is_not_utf_8_and_has_no_mark_is_refused_with_the_cause() {
    let home = home_with_pack();
    let wide: Vec<u8> = PACK.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in
        [(wide, "UTF-16 with no byte order mark"), (b"\n# caf\xe9".to_vec(), "Latin-1")]
    {
        fs::write(home.path().join("p/pack.toml"), bytes).unwrap();
        assert!(run_in(home.path(), "check p", "").err.contains(cause));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_first_locale_variable_that_is_set_decides_the_language() {
    let home = tempfile::tempdir().unwrap();
    for (variables, is_french) in [
        (&[("LANG", "fr_FR.UTF-8")][..], true),
        (&[("LANG", "fr_FR.UTF-8"), ("LC_ALL", "C"), ("LANGUAGE", "fr")], false),
        (&[("LANG", "fr_FR.UTF-8"), ("LC_MESSAGES", "de_DE")], false),
        (&[("LANG", "de_DE"), ("LANGUAGE", "de:fr")], true),
    ] {
        let mut command = tomlquest(home.path(), &["play", "--json"]);
        command.envs(variables.iter().copied());
        let refusal = Run::of(command, "load x\n").json()[1]["error"].to_string();
        assert_eq!(refusal.contains("sauvegarde"), is_french, "{variables:?}");
    }
}
