//! `new --from-tiled`, and `map --bare`.

use std::path::Path;

use tomlquest_paint::Canvas;

use crate::{run_in, write};

const MAP: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="../sets/tiles.tsx"/><tileset firstgid="9" source="unused.tsx"/>
 <layer name="Ground"><data encoding="csv">1,1,1,1,1,1</data></layer>
 <layer name="Collisions" visible="0"><data encoding="csv">1,0,0,0,0,0</data></layer>
 <objectgroup><object name="PlayerSpawn" x="12" y="4"/></objectgroup></map>"#;

fn picture(width: i32, height: i32) -> Vec<u8> {
    let mut bytes = Vec::new();
    Canvas::from_fn(width, height, |x, y| {
        0xff00_0000 | (x as u32 % 8) << 20 | (y as u32 % 8) << 12
    })
    .write_png(&mut bytes)
    .unwrap();
    bytes
}

/// The map, whose tileset lies elsewhere and names its picture by a whole path.
fn scatter(home: &Path, image: &[u8]) {
    write(home, "game/maps/town.tmx", MAP);
    std::fs::write(home.join("tiles.png"), image).unwrap();
    let source = home.join("tiles.png");
    write(
        home,
        "game/sets/tiles.tsx",
        &format!(
            r#"<tileset tilewidth="8" tileheight="8"><image source="{}"/></tileset>"#,
            source.display()
        ),
    );
}

#[test]
fn a_map_is_copied_with_all_that_it_needs_and_can_be_walked_at_once() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    scatter(home, &picture(8, 8));
    let said = run_in(home, "new mine --from-tiled game/maps/town.tmx", "").out;
    assert!(
        ["`Collisions` is a wall", "`PlayerSpawn`", "`unused.tsx` was not found"]
            .iter()
            .all(|it| said.contains(it)),
        "{said}"
    );
    std::fs::remove_dir_all(home.join("game")).unwrap();
    std::fs::remove_file(home.join("tiles.png")).unwrap();
    let answers = run_in(home, "play mine --json", "left\ndown").json();
    assert!(answers[1]["ok"] == false && answers[2]["player"]["y"] == 1);
    run_in(home, "map mine --png bare.png --bare --scale 1", "");
    assert_eq!(std::fs::read(home.join("bare.png")).unwrap(), picture(24, 16));
}

#[test]
fn a_map_cannot_have_any_other_file_copied() {
    let home = tempfile::tempdir().unwrap();
    scatter(home.path(), b"a secret");
    let run = run_in(home.path(), "new mine --from-tiled game/maps/town.tmx", "");
    assert!(
        run.code == Some(1)
            && run.err.contains("is not a picture")
            && !home.path().join("mine").exists()
    );
}

#[test]
fn a_tile_beyond_its_picture_is_told_once() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    scatter(home, &picture(8, 8));
    write(home, "game/maps/town.tmx", &MAP.replace("1,1,1,1,1,1", "1,1,2,3,1,1"));
    run_in(home, "new mine --from-tiled game/maps/town.tmx", "");
    let faults = run_in(home, "check mine", "").err;
    assert_eq!(faults.matches("has no picture for tile").count(), 1, "{faults}");
}
