//! Each fault says where it is, what is wrong, and how to mend it.

use tomlquest_engine::pack::{Folder, Loader};
use tomlquest_engine::source::Diagnostics;

use crate::loading::{SMALL, write};
use crate::scenario::{folder, load};

/// Each fault as "line:column message / help".
fn brief(faults: &Diagnostics) -> Vec<String> {
    let each = faults.iter().map(|fault| {
        let place = fault.place.as_ref().map(|place| format!("{}:{} ", place.line, place.column));
        format!(
            "{}{} / {}",
            place.unwrap_or_default(),
            fault.message,
            fault.help.as_deref().unwrap_or_default()
        )
    });
    each.collect()
}

#[track_caller]
pub fn assert_one(faults: &Diagnostics, parts: &str) {
    let found = brief(faults);
    assert!(
        found.len() == 1 && parts.split(" .. ").all(|part| found[0].contains(part)),
        "wanted {parts:?}, found {found:#?}"
    );
}

#[test]
fn a_fault_is_shown_with_its_line() {
    let faults = load(&SMALL.replace("damage = 2", "damge = 2"), &[]).unwrap_err();
    let expected = "\
error: `items.stick.weapon` has no key `damge`
  --> test/pack.toml:13:12
   |
13 | weapon = { damge = 2 }
   |            ^^^^^ did you mean `damage`?";
    assert_eq!(faults.to_string(), expected);
}

#[test]
fn one_mistake_makes_one_fault_at_the_right_place() {
    let cases = [
        ("hp = 6", "hpp = 6", "22:1 .. no key `hpp` .. `hp`?"),
        ("hp = 6", "", "21:11 .. needs the key `hp`"),
        ("durability = 10", "durability = \"10\"", "12:14 .. whole number .. remove the quotes"),
        ("hp = 6", "hp = 6.5", "22:6 .. decimal"),
        ("hp = 6", "hp = 6,5", "22: .. comma"),
        ("hp = 6", "hp: 6", "22: .. with `=` and not `:`"),
        ("hp = 6", "hp = 6%", "22: .. no `%`"),
        ("hp = 6", "health = 6\nhp = 6", "22:1 .. `hp = 10`"),
        ("[1, 3]", "1-3", "23: .. [low, high]"),
        ("[1, 3]", "[1, 3", "23:10 .. `[` is never closed"),
        ("{ twig = 3 }", "{ twig = 3", "19:9 .. `{` is never closed .. add the `}`"),
        ("{ twig = 3 }", "{ twig = \"3 }", "19:18 .. `\"` is never closed"),
        ("{ twig = 3 }", "'twig'", "19:9 .. { twig = 1 }"),
        ("{ twig = 1 }", "{ twig = { chance = 5 } }", "24:20 .. `chance_percent`?"),
        ("\"wasp\" }", "\"wasp\", # = 'hedge' }", "34:10 .. as a key, write \"#\""),
        ("#####\n\"\"\"", "#####", "35:7 .. is never closed"),
        ("[monsters.wasp]", "[monster.wasp]", "21:2 .. `monsters`?"),
        ("[monsters.wasp]", "[monsters.big wasp]", "an id has no space"),
        ("hp = 6", "hp = -1", "22:6 .. 0 or more"),
        ("hp = 6", "hp = 0", "22:6 .. 1 or more"),
        ("hp = 6", "hp = 1000000001", "22:6 .. limit of 1,000,000,000"),
        ("hp = 6", "hp = 99999999999999999999", "22:6 .. limit"),
        ("hp = 6", "hp = 6\nhp = 7", "23:1 .. duplicate"),
        ("hp = 6", "like = 'bee'", "22:8 .. `bee`, which is not in `monsters`"),
        ("hp = 6", "like = 'wasp'", "22:8 .. cycle: wasp -> wasp"),
        ("hp = 6", "hp = 6\non_defeat = ['wim']", "23:14 .. `win`?"),
        ("hp = 6", "hp = 6\non_defeat = [{ hael = 3 }]", "23:16 .. `heal`?"),
        ("hp = 6", "hp = 6\non_defeat = 'win'", "23:13 .. brackets"),
        ("hp = 6", "hp = 6\ncolor = 'red'", "23:9 .. #rrggbb"),
        ("hp = 6", "hp = 6\nglyph = 'ab'", "23:9 .. one character"),
        ("[1, 3]", "[3, 1]", "23:10 .. write [1, 3]"),
        ("[1, 3]", "[1, 2, 3]", "23:10 .. [low, high]"),
        ("[1, 3]", "[1, 'x']", "23:14 .. whole number"),
        ("\"Bâton\"", "“Bâton”", "10:8 .. curly quotes"),
        ("{ twig = 3 }", "{ twog = 3 }", "19:11 .. not in `items` .. `twig`?"),
        ("{ twig = 3 }", "{ wasp = 3 }", "19:11 .. it is in `monsters`"),
        ("[recipes.stick]", "[recipes.stock]", "18:10 .. `stick`?"),
        ("[recipes.stick]", "[recipe.stick]", "18:2 .. `recipes`?"),
        ("[recipes.stick]", "[[recipes]]", "18:3 .. single brackets"),
        ("[terrain.grass]", "[terrain.grass]\n[terrain.'a b']", "27:10 .. no space"),
        ("[terrain.grass]", "[terrain.grass]\n[terrain.wasp]", "21:11 .. already taken"),
        ("start = \"yard\"", "start = \"yrad\"", "6:9 .. `yard`?"),
        ("{ stick = 1 }", "{ stick = 11 }", "7:7 .. 11 slots .. allows 10"),
        ("format = 1", "format = 2", "3:10 .. newer"),
        ("format = 1", "extends = 'nowhere'", "3:11 .. `nowhere`"),
        ("format = 1", "remove = ['items.x']", "3:11 .. `items.x`"),
        ("blocks = true", "", "32:8 .. does not block"),
        ("blocks = true", "blocks = 'true'", "28:10 .. true or false"),
        ("#@.w#", "#@.x#", "37:4 .. `x` .. legend"),
        ("#@.w#", "#@.w", "37:1 .. row of 4 characters"),
        ("#@.w#", "#@@w#", "37:3 .. second `@`"),
        ("#@.w#", "#..w#", "35:1 .. no `@`"),
        ("w = \"wasp\"", "w = \"wsap\"", "34:16 .. `wasp`?"),
        (
            "[terrain.grass]",
            "[levels]\n1 = { hp = 5 }\n3 = { xp = 1 }\n[terrain.grass]",
            "28:1 .. no level 2",
        ),
        ("[terrain.grass]", "[fight]\nflee_percent = 101\n[terrain.grass]", "27:16 .. 0 to 100"),
    ];
    for (sound, broken, wanted) in cases {
        assert_one(&load(&SMALL.replacen(sound, broken, 1), &[]).expect_err(broken), wanted);
    }
}

#[test]
fn all_the_faults_are_found_in_one_run() {
    let text = SMALL
        .replace("durability = 10", "durabilty = 10\nstack = 'x'\ntool = 3")
        .replace("twig = 1", "twog = 1")
        .replace("hp = 6", "hp = true");
    let lines: Vec<usize> = load(&text, &[])
        .unwrap_err()
        .iter()
        .map(|fault| fault.place.as_ref().unwrap().line)
        .collect();
    assert_eq!(lines, [12, 13, 14, 24, 26]);
}

#[test]
fn an_inherited_fault_is_reported_once_where_it_is_written() {
    let text = SMALL.replace("durability = 10", "durability = 'x'")
        + "[items.a]\nlike = 'stick'\n[items.b]\nlike = 'a'";
    assert_one(&load(&text, &[]).unwrap_err(), "12:14");
}

#[test]
fn a_record_in_two_files_shows_both() {
    let faults =
        Loader::new(folder(&[("a.toml", SMALL), ("b.toml", "\n[items.twig]")])).load().unwrap_err();
    let (place, first) =
        (faults[0].place.as_ref().unwrap(), &faults[0].related.as_ref().unwrap().0);
    assert_eq!(
        [(place.file.as_str(), place.line), (first.file.as_str(), first.line)],
        [("test/b.toml", 2), ("test/a.toml", 15)]
    );
}

#[test]
fn a_setting_at_fault_is_named_as_such() {
    let faults = load(SMALL, &["monsters.wsp.damage=2"]).unwrap_err();
    assert!(
        brief(&faults)
            .iter()
            .any(|fault| fault.contains("needs the key `hp`") && fault.contains("change `wasp`?"))
    );
    assert_one(
        &load(SMALL, &["monsters.wsp.hp=2"]).unwrap().warnings,
        "new record .. change `wasp`?",
    );
    assert_eq!(faults[0].place.as_ref().unwrap().file, "--set");
    assert_one(&load(SMALL, &["monsters.wasp.hp=[1"]).unwrap_err(), "not valid TOML");
}

#[test]
fn latin_1_is_named_at_its_first_odd_byte() {
    let bytes: Vec<u8> = SMALL.chars().map(|c| c as u8).collect();
    assert_one(
        &Loader::new(Folder::in_memory("p", [("pack.toml", bytes)])).load().unwrap_err(),
        "10:10 .. Latin-1 .. UTF-8",
    );
}

#[test]
fn nesting_and_chains_are_limited() {
    let mixed =
        format!("x = {}1{}", format!("{{ {}a = ", "a.".repeat(70)).repeat(70), " }".repeat(70));
    for deep in [mixed, format!("x = {}{}", "[".repeat(100_000), "]".repeat(100_000))] {
        assert_one(&load(&deep, &[]).unwrap_err(), "limit of 32");
    }
    let chain = |length: usize| {
        (1..=length).fold(SMALL.to_owned() + "[items.i0]\n", |text, n| {
            text + &format!("[items.i{n}]\nlike = 'i{}'\n", n - 1)
        })
    };
    assert!(load(&chain(32), &[]).is_ok());
    assert_one(&load(&chain(40), &[]).unwrap_err(), "limit of 32");
}

#[test]
fn zones_are_limited() {
    let zones = |count: usize, side: usize| {
        let zone =
            |n| format!("[zones.z{n}]\nfloor = 'grass'\nwall = 'hedge'\nsize = [{side}, 1024]\n");
        load(&(SMALL.to_owned() + &(0..count).map(zone).collect::<String>()), &[]).unwrap_err()
    };
    assert_one(&zones(1, 1025), "limit of 1024 x 1024");
    assert_one(&zones(30, 1024), "16 million");
}

#[test]
fn a_cycle_of_bases_is_printed() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        &[
            ("a/p.toml", "[pack]\nid = 'a'\nextends = '../b'"),
            ("b/p.toml", "[pack]\nid = 'b'\nextends = '../a'"),
        ],
    );
    assert_one(
        &Loader::new(Folder::on_disk(root.path().join("a"))).load().unwrap_err(),
        "cycle: a -> b -> a",
    );
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &[("pack.toml", SMALL)]);
    std::fs::File::create(root.path().join("big.toml")).unwrap().set_len(17 << 20).unwrap();
    assert_one(
        &Loader::new(Folder::on_disk(root.path())).load().unwrap_err(),
        "big.toml .. 16 MiB",
    );
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_into_a_base_but_nowhere_else() {
    let root = tempfile::tempdir().unwrap();
    let overlay = "[pack]\nid = 'o'\nextends = '../base'";
    write(
        root.path(),
        &[
            ("base/pack.toml", SMALL),
            ("base/extra/x.toml", "[items.x]"),
            ("elsewhere.toml", "[items.x]"),
            ("mod/pack.toml", overlay),
        ],
    );
    let load_with_link = |target: &str| {
        let link = root.path().join("mod/link.toml");
        let _ = std::fs::remove_file(&link);
        std::os::unix::fs::symlink(root.path().join(target), link).unwrap();
        Loader::new(Folder::on_disk(root.path().join("mod"))).load()
    };
    assert!(load_with_link("base/extra/x.toml").unwrap().pack.items.find("x").is_some());
    assert_one(&load_with_link("elsewhere.toml").unwrap_err(), "link.toml .. outside");
}

#[test]
fn a_fault_of_syntax_hides_no_other_and_causes_none() {
    let text = SMALL
        .replace("stack = 20", "stack = 2 0")
        .replace("hp = 6", "hpp = 6")
        .replace("\"hedge\"\ntags", "\"hedeg\"\ntags");
    let found = brief(&load(&text, &[]).unwrap_err());
    let starts = [
        "16:9 this is not valid TOML",
        "22:1 `monsters.wasp` has no key `hpp`",
        "32:8 `zones.yard.wall` names `hedeg`",
    ];
    assert!(
        found.len() == 3 && found.iter().zip(starts).all(|(fault, start)| fault.starts_with(start)),
        "{found:#?}"
    );
}

#[test]
fn a_file_or_a_folder_in_the_wrong_case_is_named() {
    let text = format!("{SMALL}[sounds.hit]\nfile = 'Sounds/hit.wav'");
    let faults =
        Loader::new(folder(&[("pack.toml", &text), ("sounds/Hit.WAV", "")])).load().unwrap_err();
    assert_one(&faults, "41:8 .. write `sounds/Hit.WAV`");
    let loaded =
        Loader::new(folder(&[("pack.toml", SMALL), ("Locale/fr.toml", "")])).load().unwrap();
    assert_one(&loaded.warnings, "`Locale` is not read .. rename it `locale`");
}

#[test]
fn a_translation_is_checked_against_what_it_translates() {
    let text = format!("{SMALL}[npcs.hermit]\nsays = ['Hm.', 'Go.']");
    let load =
        |french| Loader::new(folder(&[("pack.toml", &text), ("locale/fr.toml", french)])).load();
    assert_one(
        &load("npcs.hermit.says = ['Hum.']").unwrap().warnings,
        "1 line, and the pack's own has 2",
    );
    assert_one(&load("items.stick.says = ['Hum.']").unwrap_err(), "no text `says`");
    let pack = load("npcs.hermit.says = ['Hum.', 'Va.']").unwrap().pack;
    assert_eq!(
        pack[pack.kinds.find("hermit").unwrap()].npc.as_ref().unwrap().says[1].get("fr"),
        "Va."
    );
}

#[test]
fn what_would_grow_without_bound_is_limited() {
    let numbered = |count, line: &str| {
        (0..count).map(|n| line.replace('N', &n.to_string())).collect::<String>()
    };
    let zones = numbered(1100, "[zones.zN]\nlike = 'yard'\n");
    for (more, limit) in [
        (format!("[items.a]\ntags = [{}]", "1,".repeat(1_000_000)), "1,000,000 keys and values"),
        (
            zones
                + &numbered(
                    1000,
                    "[recipes.rN]\nlike = 'stick'\nmakes.twig = 1\nzones = ['outdoors']\n",
                ),
            "1,000,000 zones named",
        ),
        (
            numbered(
                3000,
                "[monsters.mN]\nhp = 1\n[adjust.aN]\ntable = 'monsters'\nkeys = ['hp']\npercent = 100\n",
            ),
            "5,000,000 adjusted",
        ),
    ] {
        assert_one(&load(&format!("{SMALL}{more}"), &[]).unwrap_err(), limit);
    }
    assert!(
        load(
            &format!("{SMALL}# {0}\n[items.a]\ndescription = '''{0}'''", "1,".repeat(1_000_000)),
            &[]
        )
        .is_ok()
    );
}

#[test]
fn a_file_that_was_meant_to_be_read_is_not_passed_over_in_silence() {
    for (file, warning) in [
        ("more.toml.txt", "ends in `.txt`"),
        ("monsters/crab.toml", "in a subfolder"),
        ("locale/french.toml", "no language's code"),
    ] {
        assert_one(
            &Loader::new(folder(&[("pack.toml", SMALL), (file, "")])).load().unwrap().warnings,
            warning,
        );
    }
    let pack =
        Loader::new(folder(&[("pack.toml", SMALL), ("locale/fr-FR.toml", "pack.name = 'Petit'")]))
            .load()
            .unwrap()
            .pack;
    assert_eq!(pack.about.name.get("fr"), "Petit");
}

#[test]
fn a_skill_that_cannot_be_paid_for_and_lives_that_start_at_none_are_warned_of() {
    let warnings = |settings: &[&str]| load(SMALL, settings).unwrap().warnings;
    let skill = "skills.blaze={ start = 1, cost.mana = 30, effects = [{ heal = 1 }] }";
    assert_one(&warnings(&[skill, "gauges.mana.max=20"]), "above the 20 that `mana` can hold");
    assert!(warnings(&[skill, "gauges.mana.max=30"]).is_empty());
    assert_one(&warnings(&["player.lives=lives", "counters.lives.shown=true"]), "starts at 0");
    assert!(warnings(&["player.lives=lives", "counters.lives.start=3"]).is_empty());
}

#[test]
fn a_sprite_whose_id_just_misses_a_record_is_warned_of() {
    let rows = "................\n".repeat(16);
    let text = |id| format!("{SMALL}[items.lantern]\n[sprites.{id}]\nframes = ['''\n{rows}''']");
    assert_one(&load(&text("lanterns"), &[]).unwrap().warnings, "did you mean `lantern`?");
    assert!(load(&text("lantern"), &[]).unwrap().warnings.is_empty());
}
