//! Zones drawn in Tiled.

use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Loaded, Loader};
use tomlquest_engine::source::Diagnostics;

use crate::faults::assert_one;
use crate::scenario::folder;

const PACK: &str = "pack.id = 'p'\nterrain = { grass = {}, moss = {}, hedge.blocks = true }\nmonsters.rat.hp = 1\nnpcs.smith = {}\n\
                    zones.z = { floor = 'grass', tiled = 'maps/town.tmx' }";
const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="sheet.png" width="64" height="16"/>
 <tile id="0" type="hedge"><objectgroup><object id="1" x="0" y="0" name="collision"/></objectgroup></tile>
 <tile id="1" class="moss"/>
 <tile id="2" type="rat"/>
</tileset>"#;
const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" source="../tiles.tsx"/>
 <layer id="1" name="ground" width="3" height="2">
  <data encoding="csv">
1,2,0,
2147483649,2,2
</data>
 </layer>
 <objectgroup id="2" name="things">
  <object id="1" name="@" x="40" y="8"><point/></object>
  <object id="2" gid="3" x="16" y="32" width="16" height="16"/>
  <object id="3" name="Old Tom" type="smith" x="32" y="16" width="16" height="16"/>
  <object id="4" name="a note" x="0" y="0"><text>Mind the rat</text></object>
 </objectgroup>
 <objectgroup id="3" visible="0"><object id="5" type="rat" x="16" y="0"/></objectgroup>
</map>"#;
const CSV: &str = "<data encoding=\"csv\">\n1,2,0,\n2147483649,2,2\n</data>";

fn load(map: &str, tileset: &str) -> Result<Loaded, Diagnostics> {
    Loader::new(folder(&[("pack.toml", PACK), ("maps/town.tmx", map), ("tiles.tsx", tileset)]))
        .load()
}

fn drawn(map: &str) -> String {
    let pack = load(map, TILESET).unwrap_or_else(|faults| panic!("{faults}")).pack;
    let game = Game::new(pack.clone(), 0).unwrap();
    let view = game.view(SeatId::FIRST);
    let tiles = view.map().rows().flatten().map(|tile| {
        let thing =
            tile.thing.map(|thing| format!("+{}", pack.kinds.key(view.world()[thing].kind)));
        format!("{}{}", pack.terrain.key(tile.terrain), thing.unwrap_or_default())
    });
    tiles.collect::<Vec<_>>().join(" ")
}

#[test]
fn tiles_and_objects_stand_for_their_class_in_every_format_of_layer() {
    for data in [
        CSV,
        "<data encoding=\"base64\">\n   AQAAAAIAAAAAAAAAAQAAgAIAAAACAAAA\n  </data>",
        "<data encoding=\"base64\" compression=\"zlib\">eJxjZGBgYGKAAEYGhgYmKB8ABPwAiQ==</data>",
        "<data encoding=\"base64\" compression=\"gzip\">H4sIAAAAAAACA2NkYGBgYoAARgaGBiYoHwBdWvb9GAAAAA==</data>",
        "<data><tile gid=\"1\"/><tile gid=\"2\"/><tile/><tile gid=\"1\"/><tile gid=\"2\"/><tile gid=\"2\"/></data>",
    ] {
        assert_eq!(
            drawn(&MAP.replace(CSV, data).replace('\n', "\r\n")),
            "hedge moss grass+.player hedge moss+rat moss+smith",
            "{data}"
        );
    }
}

#[test]
fn a_fault_is_shown_on_its_line_of_the_map_or_the_tileset() {
    for (from, to, fault) in [
        ("\"smith\"", "\"smyth\"", "13:3 .. `smith`?"),
        ("1,2,0,", "1,4,0,", "4:2 .. tile 4, at x 1, y 0, has no class"),
        ("1,2,0,", "1,2,", "4:2 .. the map's 6 tiles"),
        ("\"csv\"", "\"base64\" compression=\"zstd\"", "4:2 .. CSV"),
        ("infinite=\"0\"", "infinite=\"1\"", "2:1 .. Infinite"),
        (
            "width=\"3\" height=\"2\" tile",
            "width=\"2000000000\" height=\"2\" tile",
            "2:1 .. limit of 1024 x 1024",
        ),
        ("x=\"40\"", "x=\"400\"", "11:3 .. outside the map"),
        ("name=\"@\"", "", "has no `@` .. object named `@`"),
        ("../tiles.tsx", "../Tiles.tsx", "3:2 .. spelt `tiles.tsx`"),
        ("x=\"32\" y=\"16\"", "x=\"16\" y=\"16\"", "13:3 .. has a thing already"),
        ("name=\"ground\"", "offsetx=\"-32\"", "4:2 .. shifted"),
        ("</layer>", "</lair>", "9:1 .. not XML"),
        ("</map>", &"<a b='/>'>".repeat(100_000), "deeper than the limit"),
    ] {
        assert_one(&load(&MAP.replace(from, to), TILESET).unwrap_err(), fault);
    }
    let faults = load(MAP, &TILESET.replace("moss", "mos")).unwrap_err();
    assert_one(&faults, "5:2 .. `moss`?");
    assert!(faults[0].place.as_ref().unwrap().file.ends_with("tiles.tsx"));
}

#[test]
fn an_object_is_where_tiled_shows_it_and_a_rectangle_covers_its_tiles() {
    let more = r#"<objectgroup offsetx="-16"><object type="grass" x="16" y="0" width="32" height="16"/></objectgroup></map>"#;
    assert_eq!(
        drawn(&MAP.replace("</map>", more)),
        "grass grass grass+.player hedge moss+rat moss+smith"
    );
}
