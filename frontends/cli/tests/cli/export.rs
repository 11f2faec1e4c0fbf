//! `export`, with a stand-in for the runtime. `frontends/web/tests` has the real one in a browser.

use std::fs;
use std::path::Path;

use crate::{Run, run_in, tomlquest, write};

const BASE: &str = "# A private note.\npack.id = 'base'\nterrain.f = {}\npickups.flag = { on_touch = ['win'], sprite = 'rpg/star' }
zones.z = { floor = 'f', tiled = 'maps/z.tmx' }\n";
const MAP: &str = r#"<map width="4" height="1" tilewidth="1" tileheight="1"><objectgroup>
<object name="@" x="0" y="0" width="1" height="1"/><object name="flag" x="2" y="0" width="1" height="1"/></objectgroup></map>"#;
/// Nothing, gzipped.
const WASM: [u8; 20] = [31, 139, 8, 0, 0, 0, 0, 0, 0, 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0];

fn home() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    for (path, text) in [
        ("base/pack.toml", BASE),
        ("base/maps/z.tmx", MAP),
        ("base/maps/CREDITS.md", "The map is Ours."),
        ("base/diary.txt", "A private note."),
        (
            "p/pack.toml",
            "pack = { id = 'p', name = 'A </title> & B', extends = '../base', credits = ['By us'] }",
        ),
        ("p/difficulties/hard.toml", "levels.1.hp = 3"),
        ("runtime/page.js", "start()"),
        ("runtime/page.css", ""),
        ("runtime/schema.json", tomlquest_engine::pack::SCHEMA),
    ] {
        write(home.path(), path, text);
    }
    fs::write(home.path().join("runtime/game.wasm.gz"), WASM).unwrap();
    home
}

fn export(home: &Path, args: &str) -> Run {
    let mut command =
        tomlquest(home, &Vec::from_iter(["export"].into_iter().chain(args.split(' '))));
    command.env("TOMLQUEST_RUNTIME", home.join("runtime"));
    Run::of(command, "")
}

fn text(home: &Path, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(home.join(name)).unwrap()).into_owned()
}

#[test]
fn a_page_has_the_title_icon_credits_and_licences_and_is_the_same_each_time() {
    let home = home();
    let home = home.path();
    assert_eq!(export(home, "p --web a.html --zip a.zip").code, Some(0));
    let page = text(home, "a.html");
    for part in [
        "<title>A &lt;/title&gt; &amp; B</title>",
        "rel=\"icon\"",
        "By us",
        "The map is Ours.",
        "Mozilla Public",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(&fs::read(home.join("a.zip")).unwrap()[30..40], b"index.html");
    assert_eq!((export(home, "p --web a.html").code, text(home, "a.html")), (Some(0), page));
}

#[test]
fn a_failed_export_says_why_and_leaves_what_was_there() {
    let home = home();
    let home = home.path();
    write(home, "a.html", "earlier");
    let fails = |args: &str, code: i32, cause: &str| {
        let run = export(home, args);
        assert!(run.code == Some(code) && run.err.contains(cause), "{args}: {}", run.err);
        assert!(
            text(home, "a.html") == "earlier"
                && text(home, "base/pack.toml") == BASE
                && !home.join("new").exists()
        );
    };
    fails("p", 2, "--web");
    fails("p --web a.html --folder new --set levels.1.hpp=1", 1, "did you mean `hp`");
    fails("p --web a.html --set pickups.flag.when.level=99", 1, "is not exported");
    fails(
        "p --web a.html --zip no/such/a.zip",
        1,
        "a.zip` cannot be written: its folder does not exist",
    );
    write(home, "notes.txt", "precious");
    fails("p --web notes.txt", 1, "it is no export");
    fails("p --web a.html --folder base", 1, "is not empty");
    fails("p --web base/pack.toml", 1, "would be lost");
    write(home, "runtime/game.wasm.gz", "cut short");
    fails("p --web a.html --folder new", 1, "cannot be read");
    write(home, "runtime/schema.json", "{}");
    fails("p --web a.html", 1, "another version");
    fs::remove_dir_all(home.join("runtime")).unwrap();
    fails("p --web a.html", 1, "./with-web");
}

#[test]
fn a_folder_plays_its_game_alone_and_holds_nothing_private() {
    let home = home();
    let home = home.path();
    run_in(home, "play p --seed 1 --saves kept", "right\nsave mid\n");
    write(home, "given/.hidden", "");
    for args in ["p --folder given", "p --folder given --set player.slots=2"] {
        assert_eq!(export(home, args).code, Some(0));
    }
    let mut bundle = Vec::new();
    let packed = fs::File::open(home.join("given/game.tomlquest")).unwrap();
    std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut bundle).unwrap();
    let bundle = String::from_utf8_lossy(&bundle);
    assert!(
        !bundle.contains("private")
            && !bundle.contains("../base")
            && !bundle.contains("Segmentation")
    );

    ["p", "base"].iter().for_each(|it| fs::remove_dir_all(home.join(it)).unwrap());
    let program =
        ["given/p-terminal", "given/p"].map(|it| home.join(it)).into_iter().find(|it| it.exists());
    let play = |args: &str| {
        let mut command = assert_cmd::Command::new(program.as_ref().unwrap());
        let output = command
            .current_dir(home)
            .args(args.split(' '))
            .write_stdin("right\nright\n")
            .output()
            .unwrap();
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (hard, loaded) =
        (play("--json --saves s --difficulty hard"), play("--json --saves s --load kept/mid.toml"));
    assert!(hard.0.contains("\"max_hp\":3") && hard.0.contains("\"won\""), "{hard:?}");
    assert!(loaded.0.contains("\"won\"") && !loaded.1.contains("was in"), "{loaded:?}");
}
