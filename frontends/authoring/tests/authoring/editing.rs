//! Changing merged values by writing as little as can be.

use tomlquest_authoring::edit::Edit;

use crate::{open, write};

const BASE: &str = "pack.id = 'base'\nterrain.floor = {}\nzones.hall = { floor = 'floor', map = '@' }\n\
    items = { coin = {}, gem = {} }\nmonsters.rat = { hp = 1, drops = { coin = 1, gem = 2 } }\n";
const OWN: &str =
    "# Mine\n[pack]\nid = 'own'\nextends = '../base'\n\n[monsters.mouse] # small\nlike = 'rat'\n";

fn edited(change: impl FnOnce(&mut Edit<'_>) -> Result<(), String>) -> (String, serde_json::Value) {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "base/pack.toml", BASE);
    write(root.path(), "own/pack.toml", OWN);
    let project = open(&root.path().join("own"));
    let mut edit = Edit::new(&project);
    change(&mut edit).unwrap();
    let [(_, text)] = &edit.finish()[..] else { panic!() };
    write(root.path(), "own/pack.toml", text);
    let loaded = open(&root.path().join("own")).draft().unwrap().compile(None).unwrap();
    (text.clone(), serde_json::to_value(loaded.tables).unwrap()["monsters"].take())
}

#[test]
fn an_overlay_gets_only_what_differs_from_its_base() {
    let (text, monsters) =
        edited(|edit| edit.set(&["monsters", "rat", "drops"], "{ coin = 1, gem = 5 }"));
    assert_eq!(text, format!("{OWN}\n[monsters.rat]\ndrops.gem = 5\n"));
    assert_eq!(monsters["mouse"]["drops"], serde_json::json!({ "coin": 1, "gem": 5 }));
}

#[test]
fn what_the_base_has_is_taken_out_with_remove() {
    let (text, monsters) = edited(|edit| edit.set(&["monsters", "rat", "drops"], "{ gem = 2 }"));
    assert_eq!(text, OWN.replace("base'\n", "base'\nremove = [\"monsters.rat.drops.coin\"]\n"));
    assert_eq!(monsters["rat"]["drops"], serde_json::json!({ "gem": 2 }));
}

#[test]
fn a_part_of_what_like_brought_changes_without_the_rest_or_the_parent() {
    let (text, monsters) = edited(|edit| edit.set(&["monsters", "mouse", "drops", "gem"], "9"));
    assert_eq!(text, format!("{OWN}drops = {{ coin = 1, gem = 9 }}\n"));
    assert_eq!(monsters["rat"]["drops"]["gem"], 2);
}
