//! Several files, `like`, `extends`, `--set`, and files as people save them.

use std::fs;
use std::path::Path;

use tomlquest_engine::pack::{Folder, Loaded, Loader, Pack};

use crate::scenario::{folder, load};

pub const SMALL: &str = r#"[pack]
id = "small"
format = 1

[player]
start = "yard"
kit = { stick = 1 }

[items.stick]
name = "Bâton"
code = 4
durability = 10
weapon = { damage = 2 }

[items.twig]
stack = 20

[recipes.stick]
needs = { twig = 3 }

[monsters.wasp]
hp = 6
damage = [1, 3]
drops = { twig = 1 }

[terrain.grass]
[terrain.hedge]
blocks = true

[zones.yard]
floor = "grass"
wall = "hedge"
tags = ["outdoors"]
legend = { w = "wasp" }
map = """
#####
#@.w#
#####
"""
"#;

/// The value under a key, less the comments that say where it came from.
pub fn shown(loaded: &Loaded, key: &str) -> String {
    let Ok(value) = loaded.tables.get(key) else { return "absent".to_owned() };
    let text = value.to_string();
    text.lines()
        .map(|line| line.split(" # ").next().unwrap().trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}

fn small_with(more: &str) -> Loaded {
    load(&format!("{SMALL}\n{more}"), &[]).unwrap_or_else(|faults| panic!("{faults}"))
}

pub fn write(root: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
}

#[test]
fn every_toml_file_adds_to_the_tables_and_others_are_passed_over() {
    let files = [
        ("pack.toml", SMALL),
        ("MORE.TOML", "[items.pebble]"),
        (".#pack.toml", "junk"),
        ("pack.toml~", "junk"),
        ("old/x.toml", "junk"),
    ];
    let pack = Loader::new(folder(&files)).load().unwrap().pack;
    assert_eq!(pack.items.keys().collect::<Vec<_>>(), ["pebble", "stick", "twig"]);
}

#[test]
fn like_takes_whole_values_but_never_a_name_a_code_or_being_a_template() {
    let loaded = small_with(
        "[items.club]\nlike = 'heavy'\n[items.heavy]\ntemplate = true\nlike = 'stick'\nweapon = { damage = 5 }\n\
         [monsters.hornet]\nlike = 'wasp'\ndrops = { stick = 1 }",
    );
    assert_eq!(
        shown(&loaded, "items.club"),
        "[items.club]\nweapon = { damage = 5 }\ndurability = 10"
    );
    assert_eq!(shown(&loaded, "monsters.hornet.drops"), "[monsters.hornet.drops]\nstick = 1");
    assert_eq!(
        (shown(&loaded, "items.heavy"), loaded.pack.items.find("heavy")),
        ("absent".to_owned(), None)
    );
    assert_eq!(loaded.pack[loaded.pack.items.find("club").unwrap()].about.name.get("en"), "club");
}

#[test]
fn an_overlay_merges_tables_replaces_lists_and_is_resolved_before_like() {
    let overlay = "[pack]\nid = 'o'\nextends = 'malloc-world'\nremove = ['recipes.diamond-hammer', 'player.max_armor']\n\
                   [items.sword]\ndurability = 30\n[recipes.iron-sword]\nneeds = { beech = 0, oak = 1 }\nzones = ['zone-1']";
    let loaded = load(overlay, &[]).unwrap();
    assert_eq!(shown(&loaded, "items.iron-sword.durability"), "30");
    assert_eq!(
        shown(&loaded, "recipes.iron-sword"),
        "[recipes.iron-sword]\nneeds = { iron = 4, oak = 1 }\nzones = [\"zone-1\"]"
    );
    assert_eq!(
        (loaded.pack.recipes.len(), loaded.pack.player.max_armor, loaded.pack.id.as_str()),
        (24, None, "o")
    );
}

#[test]
fn bases_merge_in_order_and_each_only_once() {
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        &[
            ("base/pack.toml", SMALL),
            (
                "left/pack.toml",
                "[pack]\nid = 'left'\nextends = '../base'\n[monsters.wasp]\nhp = 7\nxp = 1",
            ),
            (
                "right/pack.toml",
                "[pack]\nid = 'right'\nextends = '../base'\n[monsters.wasp]\nxp = 2",
            ),
            ("both/pack.toml", "[pack]\nid = 'both'\nextends = ['../left', '../right']"),
        ],
    );
    let loaded = Loader::new(Folder::on_disk(root.path().join("both"))).load().unwrap();
    assert_eq!(
        [shown(&loaded, "monsters.wasp.hp"), shown(&loaded, "monsters.wasp.xp")],
        ["7", "2"]
    );
}

#[test]
fn settings_apply_last_and_in_order() {
    let settings = [
        "monsters.wasp.hp=8",
        "monsters.wasp.hp = 9",
        "monsters.wasp.name=Big wasp",
        "monsters.wasp.drops.twig=0",
        "items.épée.stack=2",
    ];
    let loaded = load(SMALL, &settings).unwrap();
    assert_eq!(
        shown(&loaded, "monsters.wasp"),
        "[monsters.wasp]\nhp = 9\ndamage = [1, 3]\ndrops = {}\nname = \"Big wasp\""
    );
    assert!(loaded.pack.items.find("épée").is_some());
}

#[test]
fn a_recipe_s_zones_may_be_tags() {
    let pack = small_with("[recipes.twig]\nneeds = {}\nzones = ['outdoors']").pack;
    assert_eq!(pack[pack.recipes.find("twig").unwrap()].zones, Some(vec![pack.player.start]));
}

#[test]
fn what_is_shown_loads_as_the_same_pack() {
    for text in [SMALL, "[pack]\nid = 'o'\nextends = 'malloc-world'"] {
        let once = load(text, &[]).unwrap().tables;
        let twice = load(&once.to_string(), &[]).unwrap().tables;
        assert_eq!(serde_json::to_string(&twice).unwrap(), serde_json::to_string(&once).unwrap());
    }
}

#[test]
fn a_locale_translates_under_the_same_keys() {
    let pack = Loader::new(folder(&[
        ("pack.toml", SMALL),
        ("locale/fr.toml", "[items.twig]\nname = 'Brindille'"),
    ]))
    .load()
    .unwrap()
    .pack;
    let name = &pack[pack.items.find("twig").unwrap()].about.name;
    assert_eq!([name.get("fr"), name.get("en"), name.get("de")], ["Brindille", "twig", "twig"]);
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{SMALL}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let clean = load(SMALL, &[]).unwrap();
    let indented = SMALL.replace("\n#", "\n\t  #").replace("#\n", "#  \n");
    for bytes in [
        format!("\u{feff}{SMALL}").into(),
        SMALL.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        indented.into(),
    ] {
        let pack = Loader::new(Folder::in_memory("p", [("pack.toml", bytes)])).load().unwrap().pack;
        assert_eq!(format!("{pack:?}"), format!("{:?}", clean.pack));
    }
}

#[test]
fn control_characters_in_a_pack_s_text_go_no_further() {
    let loaded = small_with("[items.trap]\nname = \"a\\u001b[2Jb\\nc\"");
    assert_eq!(
        loaded.pack[loaded.pack.items.find("trap").unwrap()].about.name.get("en"),
        "a\u{fffd}[2Jb c"
    );
    assert!(loaded.warnings.len() == 1 && !loaded.tables.to_string().contains('\u{1b}'));
}

#[test]
fn a_pack_needs_only_an_id_and_a_zone() {
    let pack = Pack::from_toml("[pack]\nid = 'p'\n[terrain.t]\n[zones.z]\nfloor = 't'\nmap = '@.'")
        .unwrap();
    assert_eq!((pack.player.slots, pack.max_hp(1), pack.fight.flee_percent.low), (10, 100, 30));
}
