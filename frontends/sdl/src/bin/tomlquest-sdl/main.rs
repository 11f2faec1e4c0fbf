//! `tomlquest-sdl`: plays packs in a window.

mod audio;
mod events;
mod window;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use tomlquest_desktop::args::GameArgs;
use tomlquest_desktop::files::{Inputs, Output, read_text};
use tomlquest_desktop::settings;
use tomlquest_driver::Driver;
use tomlquest_engine::source::{Diagnostic, Diagnostics, printable};
use tomlquest_sdl::{App, KeepSettings};

use self::window::Window;

/// Tile RPGs written in TOML, played in a window.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// A folder that holds a pack, or a pack's id
    pack: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Run these prompt commands first
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write a PNG of the window, after any script, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Print the completions for this shell, and exit
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    /// Print a hash of the pack format that it reads, by which `export` knows it, and exit
    #[arg(long, hide = true, exclusive = true)]
    schema_hash: bool,
    /// The window's size at first [default: 1280x720, or what fits the screen]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<(u32, u32)>,
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let size = text
        .split_once('x')
        .and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    let is_fit = |&(width, height): &(u32, u32)| {
        (window::LEAST_SIZE.0..=8192).contains(&width)
            && (window::LEAST_SIZE.1..=8192).contains(&height)
    };
    size.filter(is_fit).ok_or("write a size from 640x480 to 8192x8192")
}

fn fault(message: impl AsRef<str>) -> Diagnostics {
    Diagnostic::error(message.as_ref(), None).into()
}

fn complain(text: &str) {
    if !text.is_empty() {
        // With standard error gone, there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "{text}");
    }
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| complain(&format!("warning: {}", printable(warning))));
}

fn main() -> ExitCode {
    let args = Args::parse();
    if let Some(shell) = args.completions {
        // A closed pipe is no fault.
        let _ = io::stdout()
            .write_all(&tomlquest_desktop::args::completions::<Args>(shell, "tomlquest-sdl"));
        return ExitCode::SUCCESS;
    }
    if args.schema_hash {
        let _ = writeln!(
            io::stdout(),
            "{}",
            tomlquest_driver::fnv(tomlquest_engine::pack::SCHEMA.as_bytes())
        );
        return ExitCode::SUCCESS;
    }
    match run(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(faults) => {
            complain(&faults.render(false));
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<(), Diagnostics> {
    let settings_path = settings::usual_path();
    let (settings, faults) = settings_path.as_deref().map(settings::read).unwrap_or_default();
    warn(&faults.iter().map(Diagnostic::brief).collect::<Vec<_>>());
    let mut options = args.game.options(args.pack.clone());
    options.language = args
        .game
        .lang
        .clone()
        .or_else(|| settings.language.as_ref()?.parse().ok())
        .unwrap_or(options.language);
    (options.is_interactive, options.skips_title) = (true, args.script.is_some());
    options.inputs = args.script.iter().cloned().collect();
    tomlquest_desktop::places::prefer_own_game(&mut options)?;
    let script = args.script.as_deref().map(read_text).transpose()?;
    let (driver, first) = Driver::start(options)?;
    let inputs = Inputs::default().and(driver.inputs());
    inputs
        .check([&args.game.record, &args.screenshot].into_iter().flatten().map(PathBuf::as_path))?;
    complain(&driver.pack_warnings().render(false));
    warn(&first.warnings);

    let size = args.size.or(args.screenshot.as_ref().map(|_| window::USUAL_SIZE));
    let mut window = Window::open(driver.words().name(&driver.pack().about), size)?;
    let keep = |path: PathBuf| -> KeepSettings {
        Box::new(move |before, after| settings::write_changes(&path, before, after))
    };
    let mut app = App::new(driver, settings, settings_path.map(keep), events::key_label);
    app.warn(first.warnings);
    if args.game.watch {
        app.watch();
    }
    if let Some((path, script)) = args.script.as_deref().zip(script) {
        run_script(&mut app, path, &script);
    }
    let played = match &args.screenshot {
        Some(path) => window.size().and_then(|size| {
            app.resize(size);
            Output::write(path, &inputs, |file| app.frame(0).write_png(file))?.commit().map(drop)
        }),
        None => window.run(&mut app),
    };
    // Whatever ended it, the game is kept.
    warn(&app.close().warnings);
    played
}

fn run_script(app: &mut App, path: &Path, script: &str) {
    for (number, line) in (1..).zip(script.lines()) {
        let Some(reply) = app.submit(line) else { continue };
        let placed = |text| format!("{}:{number}: {text}", path.display());
        warn(&reply.refusal.iter().chain(&reply.warnings).map(placed).collect::<Vec<_>>());
        if reply.quits {
            break;
        }
    }
}
