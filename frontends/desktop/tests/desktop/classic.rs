//! The classic format: written to the letter, and read in each kind of dialect.

use serde_json::json;

use crate::{Desk, owned, play, refusal, state};

const SAMPLE: &str = include_str!("../samples/classic.txt");

/// The sample with some replacements, loaded.
#[track_caller]
fn load(edits: &[(&str, &str)]) -> (serde_json::Value, String) {
    let desk = Desk::new();
    desk.write("s.txt", &edited(edits));
    let (mut driver, warnings) = desk.load("s.txt", &[]);
    (state(&mut driver), warnings)
}

#[track_caller]
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(SAMPLE.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to)
    })
}

#[test]
fn the_sample_opens_whole_and_is_written_back_to_the_letter() {
    let desk = Desk::new();
    desk.write("s.txt", SAMPLE);
    let (mut driver, warnings) = desk.load("s.txt", &["levels.4.xp=300"]);
    let state = state(&mut driver);
    assert_eq!(
        state["player"],
        json!({ "level": 3, "xp": 12, "hp": 118, "max_hp": 130, "zone": "zone-1", "x": 1, "y": 2 })
    );
    assert_eq!(
        (&state["bag"][0], &state["chest"][0]["count"], warnings.as_str()),
        (&json!({ "item": "stone-sword", "count": 1, "durability": 7 }), &json!(25), "")
    );
    assert_eq!(state["map"][1], json!(["artisan", "meadow", "rock-1", "hedge"]));
    play(&mut driver, "save copy");
    assert_eq!(desk.read("copy.txt"), SAMPLE);
}

#[test]
fn what_is_yet_to_return_is_written_and_beside_the_player_if_they_stand_there() {
    let desk = Desk::new();
    desk.write("s.txt", SAMPLE);
    let (mut driver, _) = desk.load("s.txt", &[]);
    play(&mut driver, "up, right, save a, right, save b");
    assert!(
        desk.read("a.txt").contains("\n2 1 4 -1\n") && desk.read("b.txt").contains("\n2 4 1 -1\n")
    );
}

#[test]
fn each_way_of_spelling_the_same_save_reads_the_same() {
    let dialects: &[&[(&str, &str)]] = &[
        &[
            ("=== MAP ===", "=====Map ="),
            ("-- ZONE", "--- zone"),
            ("=== PLAYER ===", "== player =="),
            ("-- INVENTORY --", "-Inventory-"),
        ],
        &[("ZONE 1", "ZONE 0"), ("ZONE 2", "ZONE1"), ("ZONE 3", "ZONE  2")],
        &[("{", ""), ("}", "")],
        &[("\n", " \t\r\n\r\n"), ("=== MAP", "\u{feff}=== MAP"), (" ", "  ")],
        &[("{25}@{5}\n", "{25}@{5}")],
        &[("@{7}", "@{7.00}"), ("{118}", "{118,0}"), ("}@{", "} @ {")],
        &[("{0}@{0}@{0}", "{0}@{0}"), ("-- STORAGE --\n", "-- STORAGE --\n{0}@{0}\n")],
        &[("{14}@{6}@{0}", "{14}@{6}@{1}"), ("{25}@{5}", "{25}@{5}@{3}")],
        &[("{0}@{0}@{0}\n", "")],
        &[("{0}@{0}@{0}\n", "{0}@{0}@{0}\n{0}@{0}@{0}\n")],
        &[("{12}/{300}", "{12}"), ("{118}/{130}", "{118}")],
        &[("{12}/{300}\n{118}/{130}", "{118/130}\n{12/300}")],
    ];
    for dialect in dialects {
        assert_eq!(load(dialect), load(&[]), "{dialect:?}");
    }
    assert_eq!(load(&[("-- STORAGE --\n{25}@{5}\n", "")]).0["chest"], json!([]));
}

#[test]
fn the_pack_overrules_the_file_and_each_change_is_a_warning() {
    let cases = [
        (("{12}/{300}", "{999}/{1000}"), "/player/xp", json!(299), "Xp was 999"),
        (("{118}/{130}", "{140}/{150}"), "/player/hp", json!(130), "Maximum HP was 150"),
        (
            ("{1}@{8}@{7}", "{1}@{8}@{100}"),
            "/bag/0/durability",
            json!(10),
            "durability of Stone sword",
        ),
        (("{1}@{8}@{7}", "{5}@{8}@{7}"), "/chest/1/count", json!(2), "2 Stone swords did not fit"),
        (
            ("{14}@{6}@{0}", "{1000000000}@{15}@{0}"),
            "/chest/1/count",
            json!(999_999_992),
            "went to the chest",
        ),
        (("0 3 5 15", "0 3 5 98"), "/map/0/3", json!("endless-loop"), "no monster 98"),
        (
            ("=== PLAYER", "=== RESPAWN ===\n-- ZONE 1 --\nwhatever\n=== PLAYER"),
            "/player/level",
            json!(3),
            "“RESPAWN”",
        ),
        (("99", "0"), "/player/level", json!(3), "no boss"),
        (
            ("{1}@{8}@{7}\n{14}@{6}@{0}\n{1}@{2}@{9}\n", ""),
            "/bag",
            json!([]),
            "no weapon and no tool",
        ),
    ];
    for (edit, pointer, value, warning) in cases {
        let (state, warnings) = load(&[edit]);
        assert!(
            state.pointer(pointer) == Some(&value) && warnings.contains(warning),
            "{edit:?}: {:?}, {warnings}",
            state.pointer(pointer)
        );
    }
}

#[test]
fn a_portal_with_no_other_end_or_in_the_wrong_zone_loads_and_refuses() {
    for edit in [("-2 0 8", "0 0 8"), ("0 1 0 -2", "0 1 0 -3")] {
        let desk = Desk::new();
        desk.write("s.txt", &edited(&[edit]));
        let (mut driver, warnings) = desk.load("s.txt", &[]);
        play(&mut driver, "right, save a, load a");
        assert!(
            warnings.contains("leads nowhere")
                && refusal(&mut driver, "right").contains("no other end")
        );
        assert_eq!(owned(&driver, "fir"), 25);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause_and_the_line() {
    let cases = [
        (("0 1 0 -2", "0 0 0 -2"), "12: the map above has no player"),
        (("-2 0 8", "-2 1 8"), "7: the map has several players"),
        (("-- ZONE 2 --\n-2 0 8\n2 7 -3\n", ""), "9: the map is missing `-- ZONE 2 --`"),
        (("ZONE 3", "ZONE 7"), "9: the pack `malloc-world` has no zone"),
        (("ZONE 3", "ZONE 2"), "9: this section is in the file twice"),
        (
            ("=== PLAYER ===\n{3}\n{12}/{300}\n{118}/{130}\n", ""),
            "24: the file ends with no `=== PLAYER ===`",
        ),
        (("2 0 4 -1", "2 0 4"), "4: this row is ragged"),
        (("2 0 4 -1", "2 0 100 -1"), "4: unknown tile code 100"),
        (("{1}@{8}@{7}", "{1}@{35}@{7}"), "17: unknown item code 35"),
        (("{3}\n", "{11}\n"), "13: level 11 is outside"),
        (("{3}\n", "{LEVEL}\n"), "13: this line is not data"),
        (("{118}", "{0}"), "15: the player's HP is 0"),
        (
            ("=== MAP", "<<<<<<< HEAD\n=== MAP"),
            "1: this line is not data: it is a marker left by a merge",
        ),
        (("{25}@{5}\n", "{25}@{1"), "28: this line is not data: a brace is not closed"),
        (("{25}@{5}", "goodbye"), "28: this line is not data"),
    ];
    for (edit, cause) in cases {
        let refusal = Desk::new().refuses("s.txt", &edited(&[edit]));
        assert!(refusal.starts_with(cause), "{edit:?}: {refusal}");
    }
}

#[test]
fn a_pack_that_lacks_some_codes_gets_a_notice_in_place_of_the_file() {
    let desk = Desk::new();
    let reply = play(&mut desk.start(&["items.feather.stack=5"]), "save a");
    assert!(reply.warnings[0].contains("feather") && desk.files() == ["a.toml"]);
}

#[test]
fn save_says_what_the_classic_file_lacks() {
    let desk = Desk::new();
    let mut driver = desk.try_start(|options| options.difficulty = Some("hard".into())).unwrap().0;
    assert_eq!(
        play(&mut driver, "gather fir, save a").remark.unwrap(),
        "Saved as “a”. The classic copy, a.txt, cannot hold: the difficulty, the turn, timers."
    );
    assert_eq!(play(&mut desk.start(&[]), "save b").remark.unwrap(), "Saved as “b”.");
}

#[test]
fn a_classic_save_gains_a_new_zone_with_its_portal_and_what_takes_no_slot_comes_back_to_the_purse()
{
    let desk = Desk::new();
    let coin = ["items.coin={ code = 40, takes_slot = false }", "player.kit.coin=9"];
    play(&mut desk.start(&coin), "save a");
    let attic = "zones.attic={ floor = 'meadow', wall = 'hedge', size = [9, 9] }";
    let (mut driver, warnings) =
        desk.load("a.txt", &[coin[0], attic, "portals.ladder.between=['zone-1', 'attic']"]);
    play(&mut driver, "enter ladder");
    assert!(warnings.contains("attic is new"), "{warnings}");
    let state = state(&mut driver);
    assert_eq!([&state["player"]["zone"], &state["bag"][4]["item"]], ["attic", "coin"]);
}
