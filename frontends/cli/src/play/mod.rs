//! `play`, `host` and `join`: setting a game up in the terminal, and winding it down.

mod display;
mod editor;
mod heard;
mod input;
mod live;
mod releases;
mod session;
mod tty;

use std::io::{self, IsTerminal};

use tomlquest_desktop::places::{prefer_own_game, usual_library};
use tomlquest_desktop::{Place, outside, system_language};
use tomlquest_driver::{Driver, Options};
use tomlquest_engine::source::Diagnostic;
use tomlquest_screens::prompt::{Request, Together};
use tomlquest_screens::together::{Hosting, Joining};

use self::display::{Display, Mode};
use self::input::Inputs;
use self::session::Session;
use crate::args::{Host, Join, Output, Play, Seat};
use crate::failure::{Failure, warn};

pub fn run(args: &Play) -> Result<(), Failure> {
    let flags = &args.options;
    play(flags.game.options(args.pack.clone()), flags.output, flags.game.watch, None)
}

fn options_of(seat: &Seat) -> Options {
    let mut options = Options::default();
    (options.library, options.bot, options.stays_at_title) = (usual_library(), seat.bot, true);
    options.outside = outside(Place::Nowhere);
    options.language = seat.lang.clone().unwrap_or_else(system_language);
    options
}

pub fn host(args: Host) -> Result<(), Failure> {
    let mut options = options_of(&args.seat);
    (options.pack, options.seed, options.record) = (args.pack, args.seed, args.record);
    (options.settings, options.difficulty) = (args.changes.set, args.changes.difficulty);
    let hosting = Hosting {
        listen: args.listen,
        ask_code: args.ask_code,
        name: args.name,
        at_difficulty: None,
    };
    play(options, args.seat.output, false, Some(Together::Host(hosting)))
}

pub fn join(args: Join) -> Result<(), Failure> {
    let Join { address, code, name, pack, seat } = args;
    play(
        options_of(&seat),
        seat.output,
        false,
        Some(Together::Join(Joining { address, code, name, pack })),
    )
}

fn play(
    mut options: Options,
    output: Output,
    watches: bool,
    together: Option<Together>,
) -> Result<(), Failure> {
    prefer_own_game(&mut options)?;
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    // The line editor gives up on these, and would read with the echo off.
    let term = std::env::var("TERM").unwrap_or_default().to_lowercase();
    let has_editor = is_terminal && !output.json && !["dumb", "emacs", "cons25"].contains(&&*term);
    let mode = match () {
        () if output.json => Mode::Json,
        () if output.plain => Mode::Prose,
        () if has_editor => Mode::FullScreen,
        () => Mode::Flowing,
    };
    options.is_interactive = is_terminal && !output.json;
    options.numbers_whole_list = output.json;
    let (mut driver, mut first) = Driver::start(options)?;
    warn(driver.pack_warnings());
    if mode == Mode::FullScreen {
        first.warnings.extend(driver.pack_warnings().iter().map(Diagnostic::brief));
    }
    let mut inputs = Inputs::new();
    driver.on_news(inputs.on_news());
    if let Some(refusal) =
        together.and_then(|request| driver.perform(Request::Together(request)).refusal)
    {
        return Err(Failure::new(refusal));
    }
    let modes = has_editor.then(tty::Modes::hold);
    inputs.start(has_editor);
    first.warnings.extend(watches.then(|| driver.watch(inputs.on_edit())).flatten());
    // A game that is loaded waits to be taken up.
    driver.set_running(mode == Mode::FullScreen && driver.view().turn() == 0);
    let mut session = Session::new(driver, Display::new(mode, is_terminal && !has_editor)?, inputs);
    let ended = session.run(first);
    // Whatever ended it, even output that failed, the game is kept.
    let last = ended.as_ref().ok().and_then(Clone::clone).unwrap_or_else(|| session.driver.close());
    drop(modes);
    let finished = session.display.finish(&last);
    match (ended.and(finished), last.refusal) {
        // A terminal that has hung up cannot be written to, and that is no fault.
        (Err(_), _) if is_terminal => Ok(()),
        (result, None) => Ok(result?),
        (_, Some(cause)) => Err(Failure::new(cause)),
    }
}
