//! An author's own maps, pictures, sound files and type, as the window shows and plays them.

use tomlquest_engine::pack::Pos;
use tomlquest_sdl::Canvas;

use crate::Bench;
use crate::options::listen;

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const BLUE: u32 = 0xff00_00ff;
const GREY: u32 = 0xff80_8080;

/// With `sheet.png`, which is four tiles of 32 pixels in those colours. Each has a white corner.
fn bench(pack: &str, files: &[(&str, &[u8])]) -> (Bench, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let pixel = |x: i32, y: i32| {
        if x % 32 >= 24 && y >= 24 { u32::MAX } else { [RED, GREEN, BLUE, GREY][x as usize / 32] }
    };
    Canvas::from_fn(128, 32, pixel)
        .write_png(std::fs::File::create(folder.path().join("sheet.png")).unwrap())
        .unwrap();
    let pack = format!("pack.id = 'own'\nterrain.floor = {{}}\n{pack}");
    for (name, bytes) in files.iter().chain(&[("pack.toml", pack.as_bytes())]) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    (Bench::with(|options| options.pack = Some(folder.path().display().to_string())), folder)
}

/// The colour at so many pixels across and down from the middle of a tile of the first row.
fn color(bench: &mut Bench, column: u16, by: i32) -> u32 {
    bench.frame(0);
    let (x, y) = bench.app.pixel_of(Pos::new(column, 0)).unwrap();
    bench.frame(0).rows().nth((y + by) as usize).unwrap()[(x + by) as usize]
}

const HALL: &str = "zones.hall = { floor = 'floor', map = '.@...' }\n";

#[test]
fn a_terrain_shows_the_whole_of_a_large_picture() {
    let (mut bench, _folder) = bench(
        &format!(
            "{HALL}sprites.floor = {{ sheet = 'sheet.png', size = [32, 32], frames = [[2, 0]] }}"
        ),
        &[],
    );
    assert_eq!([0, 24].map(|by| color(&mut bench, 3, by)), [GREEN, u32::MAX]);
}

#[test]
fn a_sprite_faces_the_way_that_it_last_went() {
    let walks = "walks = { down = [[0, 0]], right = [[1, 0]], left = [[2, 0]] }";
    let (mut bench, _folder) = bench(
        &format!("{HALL}art.tile_size = 32\nsprites.player = {{ sheet = 'sheet.png', {walks} }}"),
        &[],
    );
    assert_eq!(color(&mut bench, 1, 0), RED);
    for (key, column, wanted) in [("Right", 2, GREEN), ("Left", 1, BLUE)] {
        bench.keys(key);
        assert_eq!(color(&mut bench, column, 0), wanted);
    }
}

#[test]
fn a_tiled_map_is_drawn_in_its_layers_with_their_flips_tints_and_animation() {
    let map = br##"<map width="6" height="1" tilewidth="32" tileheight="32">
      <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="sheet.png" trans="808080"/>
        <tile id="2"><animation><frame tileid="2" duration="2000"/><frame tileid="1" duration="2000"/></animation></tile></tileset>
      <layer><data encoding="csv">1,3221225473,3,1,1,1</data></layer>
      <group opacity="0.5"><layer tintcolor="#000000"><data encoding="csv">0,0,0,2,0,0</data></layer></group>
      <layer offsetx="32"><data encoding="csv">0,0,0,4,0,0</data></layer>
      <layer name="Marks"><data encoding="csv">0,0,0,0,0,2</data></layer>
      <layer name="Roof"><data encoding="csv">2,0,0,0,0,0</data></layer></map>"##;
    let zone = "zones.z = { floor = 'floor', tiled = 'm.tmx', start = [0, 0], above = ['Roof'], hide = ['Marks'] }";
    let (mut bench, _folder) = bench(zone, &[("m.tmx", map)]);
    let seen = [(0, 0), (1, -24), (2, 0), (3, 0), (4, 0), (4, 24), (5, 0)]
        .map(|(column, by)| color(&mut bench, column, by));
    assert_eq!(seen, [GREEN, u32::MAX, BLUE, 0xff80_0000, RED, u32::MAX, RED]);
    bench.frame(1500);
    assert_eq!(color(&mut bench, 2, 0), GREEN);
}

/// The greatest step from one sample to the next, against that of a pure tone of 441 Hz as loud.
fn roughness(samples: &[f32]) -> f32 {
    let most =
        |all: &mut dyn Iterator<Item = f32>| all.fold(0.0, |most: f32, it| most.max(it.abs()));
    let step = most(&mut samples.windows(2).map(|pair| pair[1] - pair[0]));
    step / (most(&mut samples.iter().copied()) * std::f32::consts::TAU / 100.0)
}

#[test]
fn a_file_at_another_rate_keeps_its_pitch_and_loops_with_no_step_or_gap() {
    // Forty whole waves of 441 Hz, at 8,820 samples a second.
    let samples = (0..800).flat_map(|it| {
        (((it as f32 / 20.0 * std::f32::consts::TAU).sin() * 2e4) as i16).to_le_bytes()
    });
    let header = b"RIFF\x64\x06\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x74\x22\0\0\xe8\x44\0\0\x02\0\x10\0data\x40\x06\0\0";
    let wav = Vec::from_iter(header.iter().copied().chain(samples));
    let (bench, _folder) =
        bench(&format!("{HALL}music.hall.file = 'tone.wav'"), &[("tone.wav", &wav)]);
    listen(&bench);
    let second = listen(&bench);
    let waves = second.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!(
        (440..=441).contains(&waves) && roughness(&second) < 1.02,
        "{waves} {}",
        roughness(&second)
    );
}

#[test]
fn one_tune_fades_into_the_next() {
    let pack = "zones.hall = { floor = 'floor', map = '@r', legend.r = 'rat' }\nmonsters.rat.hp = 99\nfight.unarmed_damage = 1\n\
        music = { hall = { wave = 'sine', note_ms = 8000, notes = 'A4' }, fight.notes = '.' }";
    let (mut bench, _folder) = bench(pack, &[]);
    let before = listen(&bench);
    bench.keys("Right");
    let after = listen(&bench);
    let peak = |part: &[f32]| part.iter().fold(0.0, |most: f32, it| most.max(it.abs()));
    assert!(roughness(&[&before[40_000..], &after].concat()) < 1.05);
    assert!(peak(&after[8000..9000]) > peak(&before) / 3.0 && peak(&after[30_000..]) == 0.0);
}

#[test]
fn a_packs_font_comes_before_the_programs() {
    let font = include_bytes!("../../../paint/fonts/Inter-Bold.otf");
    let frames = ["", "fonts.heavy.file = 'heavy.otf'"].map(|fonts| {
        let (mut bench, _folder) = bench(&format!("{HALL}{fonts}"), &[("heavy.otf", font)]);
        Vec::from_iter(bench.frame(0).rows().flatten().copied())
    });
    assert!(frames[0] != frames[1]);
}
