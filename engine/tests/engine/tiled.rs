//! Zones drawn in Tiled.

use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Folder, Loaded, Loader, Pos};
use tomlquest_engine::source::Diagnostics;

use crate::faults::assert_one;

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

/// Four tiles of 16 pixels.
fn sheet() -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 64, 16)
        .write_header()
        .unwrap()
        .write_image_data(&[200; 64 * 16])
        .unwrap();
    bytes
}

fn files(map: &str, tileset: &str, settings: &str) -> Vec<(&'static str, Vec<u8>)> {
    let template = r#"<template><tileset firstgid="7" source="tiles.tsx"/><object gid="9" width="16" height="16"/></template>"#;
    let pack = PACK.replace("tiled =", &format!("{settings} tiled ="));
    let texts = [
        ("pack.toml", &*pack),
        ("maps/town.tmx", map),
        ("tiles.tsx", tileset),
        ("rat.tx", template),
    ];
    texts
        .map(|(name, text)| (name, text.into()))
        .into_iter()
        .chain([("sheet.png", sheet())])
        .collect()
}

fn load(map: &str, tileset: &str) -> Result<Loaded, Diagnostics> {
    Loader::new(Folder::in_memory("test", files(map, tileset, ""))).load()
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
        "<data encoding=\"base64\" compression=\"zstd\">KLUv/QRYwQAAAQAAAAIAAAAAAAAAAQAAgAIAAAACAAAA5sN6VQ==</data>",
        "<data encoding=\"csv\"><chunk x=\"0\" y=\"0\" width=\"3\" height=\"1\">1,2,0</chunk><chunk x=\"0\" y=\"1\" width=\"3\" height=\"1\">1,2,2</chunk></data>",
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
        ("1,2,0,", "1,2,", "4:2 .. the 6 tiles"),
        ("\"csv\"", "\"base64\" compression=\"zstd\"", "4:2 .. damaged"),
        ("orthogonal", "isometric", "2:1 .. is isometric"),
        ("orthogonal", "hexagonal", "2:1 .. is hexagonal"),
        (
            "width=\"3\" height=\"2\" tile",
            "width=\"2000000000\" height=\"2\" tile",
            "2:1 .. 1024 x 1024",
        ),
        ("type=\"smith\"", "type=\"@\"", "13:3 .. a second `@`"),
        ("<map ", "<!DOCTYPE map [<!ENTITY a 'b'>]><map ", "2:16 .. entity"),
        ("name=\"Old Tom\"", "template=\"gone.tx\"", "13:3 .. the template `gone.tx` is not in"),
        ("x=\"40\"", "x=\"400\"", "11:3 .. outside the map"),
        ("name=\"@\"", "", "has no `@` .. object named `@`"),
        ("../tiles.tsx", "../Tiles.tsx", "3:2 .. spelt `tiles.tsx`"),
        ("x=\"32\" y=\"16\"", "x=\"16\" y=\"16\"", "13:3 .. has a thing already"),
        ("</layer>", "</lair>", "9:1 .. not XML"),
        ("</map>", &"<a b='/>'>".repeat(100_000), "deeper than the limit"),
    ] {
        assert_one(&load(&MAP.replace(from, to), TILESET).unwrap_err(), fault);
    }
    let faults = load(MAP, &TILESET.replace("moss", "mos")).unwrap().warnings;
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

#[test]
fn an_object_that_the_pack_does_not_know_is_one_warning_for_each_kind() {
    let more =
        r#"<objectgroup><object type="smyth"/><object type="smyth" x="16"/></objectgroup></map>"#;
    assert_one(
        &load(&MAP.replace("</map>", more), TILESET).unwrap().warnings,
        "class `smyth` .. `smith`?",
    );
}

/// A map of 6 x 4 with these layers, as rows: `#` blocks, `r` is a rat, and `@` the player.
fn plan(layers: &str, tileset: &str, settings: &str) -> String {
    let map = format!(
        r#"<!DOCTYPE map SYSTEM "map.dtd"><map width="6" height="4" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../tiles.tsx"/>{layers}</map>"#
    );
    rows(files(&map, tileset, &format!("start = [5, 3], wall = 'hedge', {settings}")))
}

fn rows(files: Vec<(&'static str, Vec<u8>)>) -> String {
    let loaded = Loader::new(Folder::in_memory("test", files))
        .load()
        .unwrap_or_else(|faults| panic!("{faults}"));
    let of = |loaded: &Loaded| {
        let game = Game::new(loaded.pack.clone(), 0).unwrap();
        let view = game.view(SeatId::FIRST);
        let glyph = |tile: &tomlquest_engine::world::Tile| match tile.thing {
            Some(thing) if thing == view.player().actor => '@',
            Some(_) => 'r',
            None if tile.blocks => '#',
            None => '.',
        };
        Vec::from_iter(view.map().rows().map(|row| String::from_iter(row.iter().map(glyph))))
            .join(" ")
    };
    // A recording has no pictures, and must give the same map.
    assert_eq!(of(&Loader::of_rules(&loaded.rules()).load().unwrap()), of(&loaded));
    of(&loaded)
}

fn layer(attributes: &str, first_row: &str) -> String {
    format!(
        r#"<layer {attributes}><data encoding="csv">{first_row}{}</data></layer>"#,
        ",0".repeat(18)
    )
}

#[test]
fn objects_of_every_shape_cover_the_tiles_that_tiled_shows_them_on() {
    for (object, wanted) in [
        (
            r#"type="hedge" x="32" width="48" height="16" rotation="90">"#,
            ".#.... .#.... .#.... .....@",
        ),
        (r#"type="hedge" x="16"><polygon points="0,0 48,0 0,44"/>"#, ".##... .#.... ...... .....@"),
        (r#"type="hedge" width="64" height="64"><ellipse/>"#, ".##... ####.. ####.. .##..@"),
        (
            r#"type="hedge" x="8" y="8"><polyline points="0,0 32,0 32,16"/>"#,
            "###... ..#... ...... .....@",
        ),
        (r#"type="hedge" x="-100" y="20" width="140" height="2">"#, "...... ###... ...... .....@"),
        (
            r#"type="hedge" x="32" y="30" width="3" height="3" rotation="45">"#,
            "...... ...... ..#... .....@",
        ),
        (r#"gid="1" y="32" width="32" height="32">"#, "##.... ##.... ...... .....@"),
        (r#"template="../rat.tx" x="32" y="32">"#, "...... ..r... ...... .....@"),
    ] {
        assert_eq!(
            plan(&format!("<objectgroup><object {object}</object></objectgroup>"), TILESET, ""),
            wanted,
            "{object}"
        );
    }
    let (rat, from_the_top) = (
        r#"<objectgroup><object gid="3" x="32" y="32"/></objectgroup>"#,
        r#"objectalignment="topleft" name="#,
    );
    assert_eq!(
        plan(rat, &TILESET.replacen("name=", from_the_top, 1), ""),
        "...... ...... ..r... .....@"
    );
}

#[test]
fn walls_come_from_a_class_a_property_a_shape_a_layer_or_a_name() {
    let with = |tile: &str| TILESET.replace("</tileset>", &format!("{tile}</tileset>"));
    let (fourth, walled) = (layer("name='Trees'", "4,0,0,0,0,0"), "#..... ...... ...... .....@");
    let solid = with(
        r#"<tile id="3"><properties><property name="solid" value="true"/></properties></tile>"#,
    );
    let shaped = with(
        r#"<tile id="3"><objectgroup><object y="12" width="16" height="4"/></objectgroup></tile>"#,
    );
    for (layers, tileset, means) in [
        (&*fourth, &*with(r#"<tile id="3" type="Oak"/>"#), "means.classes.Oak = 'hedge',"),
        (&fourth, &solid, "means.properties.solid = 'hedge',"),
        (&fourth, &solid, "means.properties.'solid=true' = 'hedge',"),
        (&fourth, &shaped, ""),
        (&fourth, TILESET, "means.layers.Trees = 'hedge',"),
        (
            &format!("<group name='All' visible='0'>{fourth}</group>"),
            TILESET,
            "means.layers.All = 'hedge',",
        ),
        (
            r#"<objectgroup><object name="Gate" x="3" y="3"/></objectgroup>"#,
            TILESET,
            "means.names.Gate = 'hedge',",
        ),
    ] {
        assert_eq!(plan(layers, tileset, means), walled, "{means}");
    }
    assert_eq!(plan(&fourth, TILESET, ""), walled.replace('#', "."));
    assert_eq!(plan(&fourth, &shaped, "means.shapes = '',"), walled.replace('#', "."));
    assert_eq!(plan(&fourth, TILESET, "means.empty = 'hedge',"), ".##### ###### ###### #####@");
}

#[test]
fn what_lies_on_a_wall_leaves_it_a_wall_unless_it_is_meant_as_a_way_through() {
    let layers = layer("", "1,1,1,1,0,0")
        + &layer("", "2,4,3,0,0,0")
        + &layer("name='Bridge'", "0,0,0,4,0,0");
    assert_eq!(
        plan(&layers, TILESET, "means.layers.Bridge = 'moss',"),
        "##r... ...... ...... .....@"
    );
}

#[test]
fn the_json_forms_read_as_the_xml_does() {
    let new =
        r#""tiles": [{"id": 1, "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#;
    for tiles in [new, r#""tileproperties": {"1": {"solid": true}}"#] {
        let map = format!(
            r#"{{"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": true, "orientation": "orthogonal",
            "tilesets": [{{"firstgid": 1, "image": "..\/sheet.png", "tilewidth": 16, "tileheight": 16, {tiles}}}],
            "layers": [{{"type": "group", "layers": [{{"type": "tilelayer", "chunks": [{{"x": -3, "y": 0, "width": 3, "height": 2, "data": [2, 1, 1, 1, 1, 1]}}]}}]}},
              {{"type": "objectgroup", "objects": [{{"name": "@", "x": -8, "y": 24, "point": true}},
                {{"type": "hedge", "x": -40, "y": 24, "polyline": [{{"x": 0, "y": 0}}, {{"x": 16, "y": 0}}]}}]}}]}}"#
        );
        assert_eq!(rows(files(&map, "", "means.properties.solid = 'hedge',")), "#.. ##@");
    }
}

#[test]
fn a_missing_picture_is_an_error_unless_the_map_has_only_records_and_so_did_without() {
    let tileset = TILESET.replace("sheet.png", "gone.png");
    assert_one(&load(MAP, &tileset).unwrap().warnings, "3:2 .. the picture `gone.png` is not in");
    assert_one(&load(&MAP.replace("1,2,0,", "1,4,0,"), &tileset).unwrap_err(), "3:2 .. `gone.png`");
}

#[test]
fn a_thing_takes_its_tile_for_a_sprite_and_a_changed_tile_is_no_longer_as_it_was_drawn() {
    let pack = load(MAP, TILESET).unwrap().pack;
    assert!(pack[pack.kinds.find("rat").unwrap()].look.sprite.is_some());
    let (art, terrain) =
        (pack[pack.player.start].art().unwrap(), |id| pack.terrain.find(id).unwrap());
    assert!(
        art.depicts(Pos::new(0, 0), terrain("hedge"))
            && !art.depicts(Pos::new(0, 0), terrain("grass"))
    );
}
