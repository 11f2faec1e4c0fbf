//! How many pixels of each orthogonal example in Debian's `tiled` package match `tmxrasterizer`'s.

use std::error::Error;
use std::path::Path;
use std::process::Command;

const EXAMPLES: &str = "/usr/share/doc/tiled/examples";

fn run(folder: &Path, program: &str, args: &[&str]) -> std::io::Result<std::process::Output> {
    Command::new(program)
        .args(args)
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen")
        .output()
}

/// Each colour is multiplied by its opacity, so that what cannot be seen does not count.
fn pixels(path: &Path) -> Result<Vec<[u32; 4]>, Box<dyn Error>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path)?)).read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader.next_frame(&mut bytes)?.color_type.samples();
    let each = |pixel: &[u8]| {
        let opacity = u32::from(pixel.get(3).copied().unwrap_or(255));
        [pixel[0], pixel[1], pixel[2], 255].map(|it| (u32::from(it) * opacity + 127) / 255)
    };
    Ok(bytes.chunks(channels).map(each).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    if !Path::new(EXAMPLES).is_dir() {
        println!("Tiled's examples are not installed");
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let (home, ours) = (scratch.path(), env!("CARGO_BIN_EXE_tomlquest"));
    let unpack = format!(
        "cp -r {EXAMPLES} maps && gunzip -r maps; find maps -name '*.tmx' -o -name '*.json' | sort"
    );
    for (nth, map) in
        String::from_utf8(run(home, "sh", &["-c", &unpack])?.stdout)?.lines().enumerate()
    {
        let pack = nth.to_string();
        if !run(home, ours, &["new", &pack, "--from-tiled", map])?.status.success() {
            continue;
        }
        run(home, ours, &["map", &pack, "--png", "ours.png", "--bare", "--scale", "1"])?;
        // `tmxrasterizer` draws an editor's outline for an object that is no picture, and does not read templates.
        let copy = format!("{map}.detached.tmx");
        // Given a relative path to JSON, it writes wrong paths to the pictures.
        let whole = home.join(map).display().to_string();
        run(home, "tiled", &["--detach-templates", "--export-map", "tmx", &whole, &copy])?;
        let text = std::fs::read_to_string(home.join(&copy))?;
        let hidden = |line: &str| match line.contains("<object ")
            && !line.contains("gid=")
            && !line.contains("visible=")
        {
            true => line.replace("<object ", "<object visible=\"0\" "),
            false => line.to_owned(),
        };
        std::fs::write(
            home.join(&copy),
            String::from_iter(text.split_inclusive('\n').map(hidden)),
        )?;
        run(home, "tmxrasterizer", &[&copy, "theirs.png"])?;
        let [ours, theirs] = [pixels(&home.join("ours.png"))?, pixels(&home.join("theirs.png"))?];
        let share = |slack: u32| {
            let near = ours
                .iter()
                .zip(&theirs)
                .filter(|(a, b)| (0..4).all(|it| a[it].abs_diff(b[it]) <= slack));
            100.0 * near.count() as f64 / ours.len().max(theirs.len()) as f64
        };
        println!("{map}: {:.3}% the same, {:.3}% within 1 of 255", share(0), share(1));
    }
    Ok(())
}
