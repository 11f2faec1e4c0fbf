//! The time of a frame at 1280x720, painted and then copied by SDL's software renderer.

use std::error::Error;
use std::time::{Duration, Instant};

use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use tomlquest_driver::settings::Settings;
use tomlquest_driver::{Driver, Options};
use tomlquest_sdl::{App, Canvas, Input, present};

const FRAMES: u64 = 600;
const HUGE: [&str; 3] = [
    "zones.zone-1.size=[1024, 1024]",
    "zones.zone-1.place.tree-1=20000",
    "zones.zone-1.place.stray-bit=20000",
];

/// A charge goes off each turn, and reaches every tile of an empty level.
const BLASTS: [&str; 5] = [
    "devices.bomb={ lasts = 1, effects = [{ damage = 1, area = 'radius', range = 20, through_walls = true }] }",
    "statuses.ready={ turns = 100000, immune = true, on_turn = [{ spawn = { bomb = 1 } }] }",
    "zones.yard.legend={ o = 'grass', 1 = 'grass', 2 = 'grass', 3 = 'grass', A = 'grass' }",
    "groups.yard-clutter.weights={ crate = 0, bricks = 0 }",
    "player.mode=level-1",
];

/// A cave with lights, and foes that keep the player company without end.
const DARK: [&str; 2] = ["player.start=heap-2", "levels.1.hp=100000"];

fn main() -> Result<(), Box<dyn Error>> {
    measure("walking", "malloc-world", &[], "wait", true)?;
    measure("crafting", "malloc-world", &[], "visit artisan\n1", false)?;
    measure("a fight", "malloc-world", &[], "fight stray", false)?;
    measure(
        "walking in the dark, among foes",
        "undefined-behaviour",
        &DARK,
        "choose purist",
        true,
    )?;
    println!("peak memory so far: {}", peak_memory());
    measure("a level full of explosions", "bomber", &BLASTS, "wait", false)?;
    measure("walking in a zone of 1024x1024", "malloc-world", &HUGE, "wait", true)?;
    println!("peak memory: {}", peak_memory());
    let folder = tempfile::tempdir()?;
    write_layered_pack(folder.path())?;
    measure(
        "walking in eight layers of a 4096-pixel tileset",
        &folder.path().to_string_lossy(),
        &[],
        "wait",
        true,
    )
}

/// No two tiles of its screen are alike, every layer is full, and all but the first are partly clear.
fn write_layered_pack(folder: &std::path::Path) -> std::io::Result<()> {
    let sheet = Canvas::from_fn(4096, 4096, |x, y| {
        let opacity = if y < 512 { 255 } else { [0, 0, 128, 255][((x / 4 + y / 4) % 4) as usize] };
        opacity << 24 | (x * 7919 + y * 104_729) as u32 & 0xff_ffff
    });
    sheet.write_png(std::io::BufWriter::new(std::fs::File::create(folder.join("sheet.png"))?))?;
    let layer = |nth: u32| {
        let numbers = Vec::from_iter(
            (0..256 * 256).map(|it| (1 + nth * 2048 + it * (2 * nth + 7) % 2039).to_string()),
        );
        format!("<layer name='{nth}'><data encoding='csv'>{}</data></layer>", numbers.join(","))
    };
    let tileset = "<tileset firstgid='1' tilewidth='32' tileheight='32'><image source='sheet.png'/></tileset>";
    let map = format!(
        "<map width='256' height='256' tilewidth='32' tileheight='32'>{tileset}{}</map>",
        String::from_iter((0..8).map(layer))
    );
    std::fs::write(folder.join("map.tmx"), map)?;
    let zone = "zones.z = { floor = 'floor', tiled = 'map.tmx', start = [20, 99], above = ['7'] }";
    std::fs::write(
        folder.join("pack.toml"),
        format!("pack.id = 'layers'\nterrain.floor = {{}}\n{zone}"),
    )
}

fn measure(
    name: &str,
    pack: &str,
    settings: &[&str],
    script: &str,
    walks: bool,
) -> Result<(), Box<dyn Error>> {
    let mut options = Options::default();
    options.pack = Some(pack.to_owned());
    (options.seed, options.settings) =
        (Some(1), settings.iter().map(|setting| setting.parse()).collect::<Result<_, _>>()?);
    let mut app = App::new(Driver::start(options)?.0, Settings::default(), None, str::to_owned);
    script.lines().for_each(|line| drop(app.submit(line)));
    let mut renderer = Surface::new(1280, 720, PixelFormatEnum::RGB888)?.into_canvas()?;
    let textures = renderer.texture_creator();
    let (mut texture, mut times) = (None, Vec::<Duration>::new());
    for frame in 0..FRAMES {
        let (start, now) = (Instant::now(), frame * 16);
        // A step every eighth frame, to and fro, with the goal that it makes the game work out.
        if walks && frame % 8 == 0 {
            // On a Tiled map it goes straight on, since new ground is what costs.
            let is_straight = app.driver().pack()[app.driver().view().actor().zone].art().is_some();
            let key = if frame % 16 == 0 || is_straight { "Right" } else { "Left" };
            [true, false].into_iter().for_each(|is_down| app.input(Input::Key(key, is_down), now));
        }
        present(app.frame(now), &mut renderer, &textures, &mut texture)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!(
        "{name}: median {:.2?}, 99th percentile {:.2?}, {} turns",
        times[times.len() / 2],
        times[times.len() * 99 / 100],
        app.driver().view().turn()
    );
    Ok(())
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .map_or("known only on Linux", str::trim)
        .to_owned()
}
