//! Sprites, sounds and music.

use tomlquest_engine::pack::{Folder, Loaded, Loader, Pos, Sound};
use tomlquest_engine::source::Diagnostics;

use crate::faults::assert_one;
use crate::loading::SMALL;

/// Half a second of 441 Hz on the left, at 22,050 samples a second. So are the two beside it.
const OGG: &[u8] = include_bytes!("../sounds/tone.ogg");

/// 32 x 16: a red tile, and a half-clear green one.
fn sheet() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 32, 16);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = (0..32 * 16)
        .flat_map(|index| if index % 32 < 16 { [255, 0, 0, 255] } else { [0, 255, 0, 128] })
        .collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// Two frames of 8-bit stereo, after a chunk of an odd length.
fn wav() -> Vec<u8> {
    let format = b"fmt \x10\0\0\0\x01\0\x02\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x08\0";
    [&b"RIFF\x34\0\0\0WAVE"[..], format, b"bext\x03\0\0\0abc\0", b"data\x04\0\0\0\xc0\x40\x80\xa0"]
        .concat()
}

/// `ROWS` in the text stands for a picture whose top row starts with `ab`.
fn with(media: &str) -> Result<Loaded, Diagnostics> {
    let rows = format!("'''\nab{}\n{}'''", ".".repeat(14), "................\n".repeat(15));
    let files = [
        ("pack.toml", SMALL.into()),
        ("media.toml", media.replace("ROWS", &rows).into_bytes()),
        ("art/sheet.png", sheet()),
        ("cut.png", sheet()[..60].to_vec()),
        ("ding.wav", wav()),
        ("tone.ogg", OGG.to_vec()),
        ("cut.ogg", OGG[..OGG.len() - 200].to_vec()),
        ("tone.mp3", include_bytes!("../sounds/tone.mp3").to_vec()),
        ("tone.flac", include_bytes!("../sounds/tone.flac").to_vec()),
    ];
    let shelf = |(name, files)| (String::from(name), Folder::in_memory(name, files));
    Loader::new(Folder::in_memory("p", files))
        .stock(tomlquest_content::stock().map(shelf).collect())
        .load()
}

#[test]
fn a_record_takes_the_sprite_with_its_id_in_a_palette_that_it_can_recolour() {
    let media = "[palettes.p]\ncolors = { a = '#010101', b = '#020202' }\n[sprites.shape]\ntemplate = true\npalette = 'p'\nframes = [ROWS]\n\
                 [sprites.stick]\nlike = 'shape'\ncolors = { b = '#090909' }";
    let pack = with(media).unwrap().pack;
    let picture =
        &pack.sprites[pack[pack.items.find("stick").unwrap()].look.sprite.unwrap()].pictures[0];
    assert_eq!(
        [0, 1, 2].map(|x| picture[Pos::new(x, 0)]),
        [[1, 1, 1, 255], [9, 9, 9, 255], [0; 4]]
    );
    assert_eq!(pack[pack.items.find("twig").unwrap()].look.sprite, None);
}

#[test]
fn pictures_are_cut_from_a_sheet_and_recoloured() {
    let pack = with("[sprites.wasp]\nsheet = 'art/sheet.png'\nframes = [[1, 0], [0, 0]]\nrecolor = { '#ff0000' = '#0000ff' }").unwrap().pack;
    let pictures = &pack.sprites[pack.sprites.find("wasp").unwrap()].pictures;
    assert_eq!(
        [0, 1].map(|frame| pictures[frame][Pos::new(15, 15)]),
        [[0, 255, 0, 128], [0, 0, 255, 255]]
    );
}

#[test]
fn sounds_are_notes_or_a_wav_file() {
    let pack = with("[sounds.hit]\nfile = 'ding.wav'\n[music.yard]\nnotes = 'A4 - | . C#4 Bb3'")
        .unwrap()
        .pack;
    let Sound::Recorded { recording, .. } = &pack.sounds[pack.sounds.find("hit").unwrap()] else {
        panic!()
    };
    let (mut stream, mut frames) = (recording.open().unwrap(), Vec::new());
    while stream.read(&mut frames) {}
    assert_eq!((stream.rate(), frames), (8000, vec![[0.5, -0.5], [0.0, 0.25]]));
    let Sound::Notes { voices, .. } = &pack.music[pack.music.find("yard").unwrap()] else {
        panic!()
    };
    assert_eq!(
        voices[0].notes.iter().map(|note| (note.pitch, note.beats)).collect::<Vec<_>>(),
        [(Some(69), 2), (None, 1), (Some(61), 1), (Some(58), 1)]
    );
}

#[test]
fn each_fault_in_art_or_sound_names_its_cause_and_place() {
    let cases = [
        (
            "[sprites.s]\ncolors = { a = '#010101' }\nframes = [ROWS]",
            "4:2 .. `b`, which has no colour",
        ),
        (
            "[sprites.s]\ntile_size = 4\nframes = ['.................................']",
            "3:11 .. 33 x 1 .. 8 tiles",
        ),
        ("[sprites.s]\npalette = 'p'\nframes = [ROWS]", "2:11 .. not in `palettes`"),
        ("[sprites.s]", "1:10 .. needs the key `frames`"),
        ("[sprites.s]\nframes = [[0, 0]]", "1:10 .. needs the key `sheet`"),
        ("[sprites.s]\nsheet = 'art/Sheet.png'\nframes = [[0, 0]]", "2:9 .. write `art/sheet.png`"),
        ("[sprites.s]\nsheet = 'cut.png'\nframes = [[0, 0]]", "2:9 .. not a PNG"),
        ("[sprites.s]\nsheet = 'art/sheet.png'\nframes = [[2, 0]]", "3:11 .. outside .. 32 x 16"),
        ("[sounds.hit]\nnotes = 'C4 H4'", "2:13 .. `H4`"),
        ("[sounds.hit]\nnotes = 'C4'\nnote_ms = 999999999", "2:9 .. 10 minutes"),
        ("[sounds.hit]\nfile = 'cut.png'", "2:8 .. not in WAV"),
        ("[sounds.hit]\nfile = 'cut.ogg'", "2:8 .. `cut.ogg` .. cut short"),
        ("[fonts.f]\nfile = 'cut.png'", "2:8 .. not a TrueType"),
        ("[sounds.hit]\nlike = 'rpg/hitt'", "2:8 .. `rpg/hit`"),
        ("[art]\nstock = 'rgp'", "2:9 .. `rpg`"),
    ];
    for (media, wanted) in cases {
        assert_one(&with(media).expect_err(media), wanted);
    }
    assert_one(&with("[sounds.hurts]\nnotes = 'C4'").unwrap().warnings, "never played .. `hurt`?");
}

#[test]
fn all_of_malloc_world_has_a_picture_and_every_cue_a_sound() {
    let pack = crate::scenario::malloc_world();
    let looks = (pack.items.iter().map(|(_, item)| &item.look))
        .chain(pack.kinds.iter().map(|(_, kind)| &kind.look))
        .chain(pack.terrain.iter().map(|(_, terrain)| &terrain.look));
    assert!(
        looks.clone().all(|look| look.sprite.is_some())
            && pack.sounds.len() == tomlquest_engine::pack::CUES.len()
    );
}

#[test]
fn compressed_sound_is_decoded_to_its_exact_length_and_keeps_its_sides() {
    for file in ["tone.ogg", "tone.mp3", "tone.flac"] {
        let pack = with(&format!("music.yard.file = '{file}'")).unwrap().pack;
        let Sound::Recorded { recording, .. } = &pack.music[pack.music.find("yard").unwrap()]
        else {
            panic!()
        };
        let (mut stream, mut frames) = (recording.open().unwrap(), Vec::new());
        while stream.read(&mut frames) {}
        let peaks = [0, 1].map(|side| frames.iter().map(|it| it[side].abs()).fold(0.0, f32::max));
        assert!(
            frames.len() == 11_025 && peaks[0] > 0.4 && peaks[1] < 0.05,
            "{file}: {} {peaks:?}",
            frames.len()
        );
    }
}

#[test]
fn a_sheet_has_cells_of_any_size_with_a_margin_and_spacing() {
    let pack = with("[sprites.wasp]\nsheet = 'art/sheet.png'\ncell = [5, 7]\nmargin = 1\nspacing = 2\nframes = [[2, 0]]").unwrap().pack;
    let picture = &pack.sprites[pack.sprites.find("wasp").unwrap()].pictures[0];
    assert_eq!([0, 1].map(|x| picture[Pos::new(x, 6)]), [[255, 0, 0, 255], [0, 255, 0, 128]]);
}

#[test]
fn the_stock_is_taken_by_name_or_by_id_and_can_be_tinted() {
    let pictures = |media: &str| {
        let loaded = with(media).unwrap();
        assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
        let pack = loaded.pack;
        (pack.sprites[pack[pack.player.kind].look.sprite.unwrap()].clone(), pack.sounds.len())
    };
    let ((by_id, sounds), (by_like, _)) = (
        pictures("art = { stock = 'rpg', tile_size = 32 }"),
        pictures("sprites.player.like = 'rpg/player'"),
    );
    assert!(
        by_id.pictures == by_like.pictures
            && by_id.tile == 16
            && sounds == tomlquest_engine::pack::CUES.len()
    );
    let (red, _) = pictures("art.stock = 'rpg'\nsprites.player.tint = '#ff0000'");
    assert!(
        red.pictures[0]
            .rows()
            .flatten()
            .all(|&[red, green, blue, _]| green == blue && red >= green)
    );
    assert_ne!(red.pictures, by_id.pictures);
}

/// Packs depend on these names, so none may go.
#[test]
fn all_that_the_stock_has_had_is_still_there_and_loads() {
    let mut media = String::new();
    for line in include_str!("../stock.txt").lines() {
        let (table, names) = line.split_once(' ').unwrap();
        let (shelf, ids) = names.split_once(' ').unwrap();
        let is_played = if table == "sprites" { "" } else { ", template = true" };
        ids.split(' ').for_each(|id| {
            media += &format!("{table}.{shelf}-{id} = {{ like = '{shelf}/{id}'{is_played} }}\n")
        });
    }
    assert!(with(&media).unwrap_or_else(|faults| panic!("{faults}")).pack.sprites.len() > 800);
}

#[test]
fn an_overlays_record_replaces_its_bases_whichever_way_each_is_written() {
    let ways = [
        "notes = 'C4', wave = 'saw', volume_percent = 7",
        "voices = [{ notes = 'D4' }]",
        "file = 'ding.wav'",
        "like = 'hurt'",
    ];
    for (old, new) in ways.iter().flat_map(|old| ways.map(|new| (old, new))) {
        let pack = |id: &str, hit: &str| {
            let text = format!(
                "pack.id = 'p'\nterrain.f = {{}}\nzones.z = {{ floor = 'f', map = '@' }}\nsounds.hurt.notes = 'E4'\nsounds.hit = {{ {hit} }}"
            );
            Folder::in_memory(id, [("pack.toml", text.into_bytes()), ("ding.wav", wav())])
        };
        let overlay = format!("pack = {{ id = 'o', extends = 'p' }}\nsounds.hit = {{ {new} }}");
        let find = |_: &str| Some(pack("base", old));
        let over = Loader::new(Folder::in_memory("o", [("pack.toml", overlay.into_bytes())]))
            .find_bases(&find)
            .load();
        let [over, alone] = [over, Loader::new(pack("alone", new)).load()].map(|loaded| {
            let pack = loaded.unwrap().pack;
            format!("{:?}", pack.sounds[pack.sounds.find("hit").unwrap()])
        });
        assert_eq!(over, alone, "{new} over {old}");
    }
}
