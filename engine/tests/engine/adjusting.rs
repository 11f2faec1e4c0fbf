//! `[adjust]`, difficulties, and where a value came from.

use tomlquest_engine::pack::{Loaded, Loader};
use tomlquest_engine::source::Diagnostics;

use crate::faults::assert_one;
use crate::loading::{SMALL, shown};
use crate::scenario::{built_in, folder, load};

fn adjusted(keys: &str) -> Result<Loaded, Diagnostics> {
    load(&format!("[pack]\nid = 'p'\nextends = 'malloc-world'\n[adjust.a]\n{keys}"), &[])
}

#[test]
fn it_scales_the_tagged_records_half_up_and_never_to_nothing() {
    let loaded =
        adjusted("table = 'monsters'\ntag = 'zone-1'\nkeys = ['hp', 'damage']\npercent = 25")
            .unwrap();
    let values =
        ["stray-bit.hp", "off-by-one.hp", "null-pointer.hp", "off-by-one.damage", "boss.hp"];
    assert_eq!(
        values.map(|key| shown(&loaded, &format!("monsters.{key}"))),
        ["1", "2", "3", "[1, 1]", "300"]
    );
    assert_eq!(shown(&loaded, "adjust"), "absent");
}

#[test]
fn it_comes_after_like_so_that_an_inherited_value_is_scaled_once() {
    let loaded = adjusted(
        "table = 'items'\nkeys = ['durability', 'weapon.damage', 'on_use', 'armor']\npercent = 300",
    )
    .unwrap();
    let values = [
        "iron-sword.durability",
        "iron-sword.weapon.damage",
        "potion-1.on_use",
        "diamond-chestplate.armor.resist_percent",
    ];
    assert_eq!(
        values.map(|key| shown(&loaded, &format!("items.{key}"))),
        ["30", "15", "[{ heal = 90 }]", "100"]
    );
}

#[test]
fn several_apply_in_turn_and_leave_a_chance_alone() {
    let more = "[adjust.b]\ntable = 'monsters'\nkeys = ['drops']\npercent = 150\n[monsters.boss]\ndrops.oak = { count = 2, chance_percent = 5 }";
    let loaded =
        adjusted(&format!("table = 'monsters'\nkeys = ['drops']\npercent = 200\n{more}")).unwrap();
    assert_eq!(
        ["count", "chance_percent"]
            .map(|key| shown(&loaded, &format!("monsters.boss.drops.oak.{key}"))),
        ["6", "5"]
    );
}

#[test]
fn a_slip_in_an_adjustment_is_never_passed_over() {
    for (keys, fault) in [
        ("table = 'monster'\nkeys = ['hp']\npercent = 1", "5:9 .. `monsters`?"),
        ("table = 'monsters'\ntag = 'zone_2'\nkeys = ['hp']\npercent = 1", "6:7 .. `zone-2`?"),
        ("table = 'monsters'\nkeys = ['damge']\npercent = 1", "6:9 .. `damage`?"),
        ("table = 'items'\nkeys = ['weapon.damge']\npercent = 1", "6:9 .. `weapon.damage`?"),
        ("table = 'monsters'\nkeys = ['hp']", "4:9 .. needs the key `percent`"),
        ("table = 'monsters'\nkeys = ['hp']\npercent = 1.2", "7:11 .. whole number"),
    ] {
        assert_one(&adjusted(keys).unwrap_err(), fault);
    }
}

fn at(difficulty: Option<&str>, files: &[(&str, &str)]) -> Result<Loaded, Diagnostics> {
    let base = folder(&[
        ("pack.toml", SMALL),
        (
            "difficulties/hard.toml",
            "[difficulty]\nname = 'Cruel'\n[monsters.wasp]\nhp = 60\nxp = 2",
        ),
        ("difficulties/easy.TOML", "[difficulty]\nremove = ['monsters.wasp.damage']"),
        ("locale/fr.toml", "difficulties.hard.name = 'Dur'"),
    ]);
    let overlay = tomlquest_engine::pack::Folder::in_memory(
        "top",
        files.iter().map(|(name, text)| (*name, text.as_bytes().to_vec())),
    );
    let find = |id: &str| if id == "small" { Some(base.clone()) } else { built_in(id) };
    Loader::new(if files.is_empty() { base.clone() } else { overlay })
        .find_bases(&find)
        .difficulty(difficulty.map(str::to_owned))
        .load()
}

#[test]
fn a_difficulty_is_an_overlay_that_applies_only_when_it_is_chosen() {
    let values = |id| {
        ["hp", "damage"].map(|key| shown(&at(id, &[]).unwrap(), &format!("monsters.wasp.{key}")))
    };
    assert_eq!(
        [None, Some("normal"), Some("hard"), Some("easy")].map(values),
        [["6", "[1, 3]"], ["6", "[1, 3]"], ["60", "[1, 3]"], ["6", "absent"]]
    );
    let pack = at(None, &[]).unwrap().pack;
    let names: Vec<_> =
        pack.difficulties.iter().map(|(id, about)| (id.as_str(), about.name.get("fr"))).collect();
    assert_eq!(names, [("easy", ""), ("normal", ""), ("hard", "Dur")]);
    assert_one(&at(Some("hadr"), &[]).unwrap_err(), "no difficulty `hadr` .. `hard`?");
}

#[test]
fn an_overlay_has_its_base_s_difficulties_and_may_change_them() {
    let files = [
        ("pack.toml", "pack = { id = 'top', extends = 'small' }\nmonsters.wasp.hp = 7"),
        ("difficulties/hard.toml", "monsters.wasp.xp = 9"),
    ];
    let loaded = at(Some("hard"), &files).unwrap();
    assert_eq!(
        ["hp", "xp"].map(|key| shown(&loaded, &format!("monsters.wasp.{key}"))),
        ["60", "9"]
    );
}

#[test]
fn each_value_says_where_it_came_from() {
    let more = "[items.club]\nlike = 'stick'\n[adjust.sharper]\ntable = 'items'\nkeys = ['weapon.damage']\npercent = 200";
    let tables = load(&format!("{SMALL}{more}"), &["monsters.wasp.hp=9"]).unwrap().tables;
    let origin =
        |key| tables.get(key).unwrap().to_string().rsplit_once(" # ").unwrap().1.trim().to_owned();
    assert_eq!(origin("items.stick.durability"), "test/pack.toml:12");
    assert_eq!(origin("items.club.weapon.damage"), "test/pack.toml:13, like stick, adjust sharper");
    assert_eq!(origin("monsters.wasp.hp"), "--set");
}

#[test]
fn it_scales_percentages_above_100_and_below_0_and_marks_only_what_it_changed() {
    let loaded = load(
        "[pack]\nid = 'p'\nextends = 'malloc-world'
        [statuses.s]\nmodifiers = { damage_percent = 300, resist_percent = -30, dodge_percent = 0 }
        [adjust]\na = { table = 'statuses', keys = ['modifiers'], percent = 150 }
        b = { table = 'items', keys = ['armor'], percent = 1000 }",
        &[],
    )
    .unwrap();
    assert_eq!(
        ["damage", "resist"]
            .map(|key| shown(&loaded, &format!("statuses.s.modifiers.{key}_percent"))),
        ["450", "-45"]
    );
    assert_eq!(shown(&loaded, "items.iron-chestplate.armor.resist_percent"), "100");
    let text = loaded.tables.get("statuses.s.modifiers").unwrap().to_string();
    assert!(
        text.lines().any(|line| line.starts_with("dodge") && !line.contains("adjust")),
        "{text}"
    );
}

#[test]
fn an_overlay_s_new_text_outdates_its_base_s_translation_and_like_passes_the_picture_on() {
    let loaded = load(
        "[pack]\nid = 'p'\nextends = 'malloc-world'
        [items]\nfir.name = 'Pine'\nherb.stack = 5\nspruce.like = 'fir'\nlarch.like = 'spruce'",
        &[],
    )
    .unwrap();
    let item = |id| &loaded.pack[loaded.pack.items.find(id).unwrap()];
    assert_eq!(["fir", "herb"].map(|id| item(id).about.name.get("fr")), ["Pine", "Herbe"]);
    assert!(
        item("larch").look.sprite.is_some() && item("larch").look.sprite == item("fir").look.sprite
    );
    assert!(loaded.missing_codes()[0].brief().contains("`items.larch.code = 36`"));
}
