//! `play`: one loop that hears lines, keys and signals, and shows the game after each.

mod display;
mod editor;
mod input;
mod tty;

use std::io::{self, IsTerminal};

use tomlquest_common::driver::{Driver, Options, Reply};
use tomlquest_common::library::DEFAULT_PACK;
use tomlquest_common::prompt::Request;
use tomlquest_common::screens::Stage;
use tomlquest_common::words::Language;
use tomlquest_engine::game::Command;
use tomlquest_engine::pack::Direction;

use self::display::{Display, Mode};
use self::input::{Input, Inputs};
use crate::args::{PackArgs, Play};
use crate::failure::Failure;

pub fn run(args: &Play) -> Result<(), Failure> {
    let flags = &args.options;
    let pack = PackArgs {
        pack: args.pack.as_deref().unwrap_or(DEFAULT_PACK).to_owned(),
        changes: flags.changes.clone(),
    };
    let loaded = pack.load()?;
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let has_editor =
        is_terminal && !flags.json && std::env::var("TERM").ok().is_none_or(|term| term != "dumb");
    let mode = match () {
        () if flags.json => Mode::Json,
        () if flags.plain => Mode::Prose,
        () if has_editor => Mode::FullScreen,
        () => Mode::Flowing,
    };
    let mut options = Options::default();
    options.seed = flags.seed;
    options.language = flags.lang.unwrap_or_else(Language::of_system);
    options.starts_at_title = is_terminal && !flags.json && flags.seed.is_none();
    options.numbers_whole_list = flags.json;
    let driver = Driver::new(loaded.pack, options)?;

    let _modes = has_editor.then(tty::Modes::hold);
    let inputs = if has_editor { Inputs::from_editor() } else { Inputs::from_lines() };
    let mut session = Session { driver, display: Display::new(mode, is_terminal && !has_editor)? };
    match session.run(&inputs) {
        // A terminal that has hung up cannot be written to, and that is no fault.
        Err(_) if is_terminal => Ok(()),
        result => Ok(result?),
    }
}

struct Session {
    driver: Driver,
    display: Display,
}

impl Session {
    fn run(&mut self, inputs: &Inputs) -> io::Result<()> {
        self.display.answer(&mut self.driver, &Reply::default())?;
        inputs.ask(|| self.driver.completions());
        loop {
            let reply = match inputs.next() {
                Input::End => break,
                Input::Resized => {
                    self.display.repaint(&mut self.driver, &inputs.typed())?;
                    continue;
                }
                Input::Line(line)
                    if line.trim().is_empty() && self.display.mode == Mode::FullScreen =>
                {
                    self.enter()
                }
                Input::Line(line) => self.driver.submit(&line),
                Input::Arrow(direction) => self.arrow(direction),
            };
            match reply {
                Some(reply) if reply.quits => break,
                Some(reply) => self.display.answer(&mut self.driver, &reply)?,
                None => self.display.repaint(&mut self.driver, "")?,
            }
            inputs.ask(|| self.driver.completions());
        }
        self.display.finish()
    }

    /// Enter alone turns the page, or else goes back.
    fn enter(&mut self) -> Option<Reply> {
        let can_go_back = matches!(self.display.stage, Stage::Sheet | Stage::Submenu);
        (!self.display.turn_page() && can_go_back).then(|| self.driver.perform(Request::Back))
    }

    /// An arrow moves, unless there is something to scroll. From a visit, it walks away.
    fn arrow(&mut self, direction: Direction) -> Option<Reply> {
        if self.display.stage != Stage::Explore && self.display.scroll_towards(direction) {
            return None;
        }
        let view = self.driver.view();
        if view.check(Command::Leave).is_ok() {
            view.tile_towards(direction).filter(|tile| tile.is_free())?;
            self.driver.perform(Request::Play(Command::Leave));
        }
        Some(self.driver.perform(Request::Play(Command::Move(direction))))
    }
}
