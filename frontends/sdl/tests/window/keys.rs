//! Each key of the tables of art and sound changes what is seen or heard. The other tables have their
//! cases among the terminal's tests.

use std::collections::BTreeSet;

use serde_json::Value;
use tomlquest_sdl::Canvas;

use crate::Bench;

const PACK: &str = "
pack.id = 'keys'
npcs.smith = {}
terrain = { floor = {}, wall.blocks = true }
zones.hall = { floor = 'floor', wall = 'wall', legend.s = 'smith', map = '''\n@..#s\n.....\n###.#\n###.#\n#...#''' }
palettes = { red.colors.a = '#ff0000', blue.colors.a = '#0000ff' }
sprites.player = { palette = 'red', frames = ['FULL', 'HALF'] }
sprites.floor = { sheet = 'one.png', frames = [[0, 0]] }
sprites.wall = { sheet = 'one.png', joins = { alone = [0, 0], row = [0, 0], column = [0, 0], cross = [0, 0], inside = [0, 0] } }
sounds.step.notes = 'C4 E4'
music.hall.notes = 'C3 G3'
";

/// Each key, with a setting of it and what must be removed for that.
const CASES: &[(&str, &str, &str)] = &[
    ("palettes.colors", "palettes.red.colors.a='#00ff00'", ""),
    ("sprites.palette", "sprites.player.palette='blue'", ""),
    ("sprites.colors", "sprites.player.colors.a='#00ff00'", ""),
    ("sprites.recolor", "sprites.player.recolor={ '#ff0000' = '#00ff00' }", ""),
    ("sprites.frames", "sprites.floor.frames=[[1, 0]]", ""),
    ("sprites.frame_ms", "sprites.player.frame_ms=130", ""),
    ("sprites.sheet", "sprites.floor.sheet='two.png'", ""),
    ("sprites.size", "sprites.floor.size=[32, 16]", ""),
    ("sprites.cell", "sprites.floor.cell=[8, 8]", ""),
    ("sprites.margin", "sprites.floor={ cell = [8, 8], margin = 2 }", ""),
    ("sprites.spacing", "sprites.floor={ cell = [8, 8], spacing = 2, frames = [[1, 0]] }", ""),
    ("sprites.tile_size", "sprites.player.tile_size=32", ""),
    ("sprites.tint", "sprites.player.tint='#00ff00'", ""),
    ("sprites.walks", "sprites.player={ sheet = 'one.png', walks.down = [[0, 0]] }", ""),
    ("art.tile_size", "art.tile_size=8", ""),
    ("art.stock", "art.stock='rpg'", ""),
    ("sprites.variants", "sprites.floor.variants=[[0, 0], [1, 0]]", ", frames = [[0, 0]]"),
    ("sprites.joins", "sprites.wall.joins={ alone = [1, 0], row = [1, 0] }", ""),
    ("Joins.alone", "sprites.wall.joins.alone=[1, 0]", ""),
    ("Joins.row", "sprites.wall.joins.row=[1, 0]", ""),
    ("Joins.column", "sprites.wall.joins.column=[1, 0]", ""),
    ("Joins.cross", "sprites.wall.joins.cross=[1, 0]", ""),
    ("Joins.inside", "sprites.wall.joins.inside=[1, 0]", ""),
    (
        "Wave.square",
        "music.hall.voices=[{ notes = 'C3 G3', wave = 'square' }, { notes = 'E3' }]",
        "music.hall.notes = 'C3 G3'",
    ),
    ("Wave.triangle", "music.hall.wave='triangle'", ""),
    ("Wave.saw", "music.hall.wave='saw'", ""),
    ("Wave.sine", "music.hall.wave='sine'", ""),
    ("Wave.noise", "music.hall.wave='noise'", ""),
];

/// Those that a record of `[sounds]`, one of `[music]` and a voice have alike.
const TONES: &[(&str, &str)] =
    &[("notes", "'D4'"), ("wave", "'saw'"), ("slide_semitones", "5"), ("volume_percent", "90")];

fn wav() -> Vec<u8> {
    let samples: Vec<u8> = (0..4000_u32).map(|index| (index * 7) as u8).collect();
    let numbers =
        |numbers: &[u32]| numbers.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let format = numbers(&[16, 0x1_0001, 8000, 8000, 0x8_0001]);
    [b"RIFF", &numbers(&[4036])[..], b"WAVEfmt ", &format, b"data", &numbers(&[4000]), &samples]
        .concat()
}

/// What is painted and played over a step and a second.
fn performance(text: &str, settings: &[&str]) -> (Vec<u32>, Vec<f32>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, tint) in [("one.png", 0), ("two.png", 0x80)] {
        let sheet = Canvas::from_fn(32, 16, |x, y| {
            0xff00_0000 | (x as u32) << 19 | (y as u32) << 11 | tint
        });
        sheet.write_png(std::fs::File::create(folder.path().join(name)).unwrap()).unwrap();
    }
    std::fs::write(folder.path().join("tone.wav"), wav()).unwrap();
    let picture = |row: &str| format!("\"{}\"", vec![row.repeat(8); 16].join("\\n"));
    let text = text.replace("'FULL'", &picture("aa")).replace("'HALF'", &picture("a."));
    std::fs::write(folder.path().join("pack.toml"), text).unwrap();
    let mut bench = Bench::with(|options| {
        options.pack = Some(folder.path().display().to_string());
        options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    });
    bench.frame(16);
    bench.keys("Right");
    let mut samples = vec![[0.0; 2]; 8000];
    bench.app.mixer().lock().unwrap().fill(&mut samples, 8000);
    let pixels = (0..4)
        .flat_map(|_| bench.frame(290).rows().flatten().step_by(3).copied().collect::<Vec<_>>());
    (pixels.collect(), samples.concat())
}

#[test]
fn each_key_of_art_and_sound_changes_what_is_seen_or_heard() {
    let mut cases: Vec<[String; 3]> =
        CASES.iter().map(|&(key, set, gone)| [key, set, gone].map(str::to_owned)).collect();
    for (table, id, notes) in [("sounds", "step", "C4 E4"), ("music", "hall", "C3 G3")] {
        let (own, mut add) = (format!("{table}.{id}.notes = '{notes}'"), |key, set, gone| {
            cases.push([key, set, gone])
        });
        for (key, value) in TONES.iter().chain(&[("note_ms", "70")]) {
            add(format!("{table}.{key}"), format!("{table}.{id}.{key}={value}"), String::new());
        }
        add(format!("{table}.file"), format!("{table}.{id}.file='tone.wav'"), own.clone());
        add(
            format!("{table}.voices"),
            format!("{table}.{id}.voices=[{{ notes = 'A4' }}]"),
            own.clone(),
        );
        for (key, value) in TONES {
            let notes =
                if *key == "notes" { String::new() } else { format!(", notes = '{notes}'") };
            add(
                format!("Voice.{key}"),
                format!("{table}.{id}.voices=[{{ {key} = {value}{notes} }}]"),
                own.clone(),
            );
        }
    }
    let plain = performance(PACK, &[]);
    for [key, setting, gone] in &cases {
        assert!(performance(&PACK.replacen(gone, "", 1), &[setting]) != plain, "{key}: {setting}");
    }

    let schema: Value = serde_json::from_str(tomlquest_engine::pack::SCHEMA).unwrap();
    let records = ["palettes", "sprites", "sounds", "music"]
        .map(|it| (it, &schema["properties"][it]["additionalProperties"]));
    let mut keys = BTreeSet::new();
    for (table, record) in records
        .into_iter()
        .chain([("art", &schema["properties"]["art"])])
        .chain(["Voice", "Joins", "Wave"].map(|it| (it, &schema["definitions"][it])))
    {
        let words =
            record["oneOf"].as_array().into_iter().flatten().filter_map(|it| it["const"].as_str());
        let own =
            record["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        let shared = ["name", "description", "tags", "former_ids", "like", "template"];
        keys.extend(
            own.chain(words)
                .filter(|key| !shared.contains(key))
                .map(|key| format!("{table}.{key}")),
        );
    }
    assert_eq!(keys, cases.into_iter().map(|[key, ..]| key).collect());
}
