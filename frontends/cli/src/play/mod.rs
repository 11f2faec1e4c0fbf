//! `play`: one loop that hears lines, keys and signals, and shows the game after each.

mod display;
mod editor;
mod input;
mod live;
mod tty;

use std::io::{self, IsTerminal};
use std::time::Duration;

use tomlquest_common::driver::{Driver, Reply};
use tomlquest_common::prompt::Request;
use tomlquest_common::screens::Stage;
use tomlquest_engine::game::{Command, Event};
use tomlquest_engine::pack::Direction;
use tomlquest_engine::source::Diagnostic;

use self::display::{Display, Mode};
use self::input::{Input, Inputs};
use self::live::Keyboard;
use crate::args::Play;
use crate::failure::{Failure, warn};

/// How long a step of a bot is on show. What else it does stays longer.
const BOT_STEP: Duration = Duration::from_millis(40);

pub fn run(args: &Play) -> Result<(), Failure> {
    let flags = &args.options;
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let has_editor =
        is_terminal && !flags.json && std::env::var("TERM").ok().is_none_or(|term| term != "dumb");
    let mode = match () {
        () if flags.json => Mode::Json,
        () if flags.plain => Mode::Prose,
        () if has_editor => Mode::FullScreen,
        () => Mode::Flowing,
    };
    let mut options = flags.game.options(args.pack.clone());
    options.is_interactive = is_terminal && !flags.json;
    options.numbers_whole_list = flags.json;
    let (mut driver, mut first) = Driver::start(options)?;
    warn(driver.pack_warnings());
    if mode == Mode::FullScreen {
        first.warnings.extend(driver.pack_warnings().iter().map(Diagnostic::brief));
    }

    let modes = has_editor.then(tty::Modes::hold);
    let inputs = if has_editor { Inputs::from_editor() } else { Inputs::from_lines() };
    first.warnings.extend(flags.game.watch.then(|| driver.watch(inputs.on_edit())).flatten());
    driver.set_running(mode == Mode::FullScreen);
    let mut session = Session {
        driver,
        keyboard: Keyboard::new(),
        display: Display::new(mode, is_terminal && !has_editor)?,
    };
    let ended = session.run(&inputs, first);
    // Whatever ended it, even output that failed, the game is kept.
    let last = ended.as_ref().ok().and_then(Clone::clone).unwrap_or_else(|| session.driver.close());
    drop(modes);
    let finished = session.display.finish(&last);
    match ended.and(finished) {
        // A terminal that has hung up cannot be written to, and that is no fault.
        Err(_) if is_terminal => Ok(()),
        result => Ok(result?),
    }
}

struct Session {
    driver: Driver,
    display: Display,
    keyboard: Keyboard,
}

impl Session {
    /// Gives the reply to `quit`, if that is what ended it.
    fn run(&mut self, inputs: &Inputs, first: Reply) -> io::Result<Option<Reply>> {
        self.display.answer(&mut self.driver, &first)?;
        self.ask(inputs);
        let (mut was_interrupt, mut pause) = (false, BOT_STEP);
        loop {
            self.keep_time(inputs)?;
            let until_turn = self
                .driver
                .next_turn_at(self.keyboard.now())
                .map(|due| Duration::from_millis(due.saturating_sub(self.keyboard.now())));
            let Some(input) = inputs.next(until_turn.or(self.driver.is_busy().then_some(pause)))
            else {
                if self.driver.is_live() {
                    continue;
                }
                let reply = self.driver.advance();
                pause = if matches!(reply.events[..], [Event::Moved { .. }, ..]) {
                    BOT_STEP
                } else {
                    5 * BOT_STEP
                };
                self.display.tell_unasked(&mut self.driver, &reply, &inputs.typed())?;
                continue;
            };
            let is_insisting =
                std::mem::replace(&mut was_interrupt, matches!(input, Input::Interrupt));
            let reply = match input {
                // Like `quit`, it asks if the autosave fails. A second one is the answer.
                Input::Interrupt if !is_insisting => Some(self.driver.perform(Request::Quit)),
                Input::Interrupt | Input::End => return Ok(None),
                Input::Key(key) => {
                    let reply = self.keyboard.press(&mut self.driver, key);
                    self.show_live(inputs, &reply)?;
                    continue;
                }
                Input::Line(line) if line.trim().is_empty() && self.is_paused() => {
                    Some(self.resume())
                }
                Input::Arrow(direction) if self.is_paused() => {
                    self.resume();
                    Some(self.keyboard.press(&mut self.driver, input::Key::Arrow(direction)))
                }
                Input::Resized => {
                    self.display.repaint(&mut self.driver, &inputs.typed())?;
                    continue;
                }
                Input::Edited => {
                    if let Some(reply) = self.driver.apply_edits() {
                        self.display.tell_unasked(&mut self.driver, &reply, &inputs.typed())?;
                    }
                    continue;
                }
                Input::Line(line) if line.trim().is_empty() && self.driver.is_busy() => {
                    self.driver.interrupt();
                    Some(Reply::default())
                }
                Input::Line(line)
                    if line.trim().is_empty()
                        && self.driver.is_bot_paused()
                        && self.display.stage != Stage::Sheet =>
                {
                    Some(self.driver.perform(Request::Auto(None)))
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
                Some(reply) if reply.quits => return Ok(Some(reply)),
                Some(reply) => {
                    if reply.is_another_game && self.display.mode == Mode::FullScreen {
                        self.driver.set_running(self.driver.view().turn() == 0);
                    }
                    self.display.answer(&mut self.driver, &reply)?;
                }
                None => self.display.repaint(&mut self.driver, "")?,
            }
            self.ask(inputs);
        }
    }

    fn ask(&mut self, inputs: &Inputs) {
        inputs.set_live(self.driver.is_live());
        inputs.ask(|| self.driver.completions());
    }

    fn is_paused(&self) -> bool {
        self.display.mode == Mode::FullScreen
            && self.display.stage == Stage::Explore
            && self.driver.view().turns_per_second().is_some()
            && !self.driver.is_live()
    }

    fn resume(&mut self) -> Reply {
        self.driver.set_running(true);
        if self.driver.is_bot_paused() {
            self.driver.perform(Request::Auto(None))
        } else {
            Reply::default()
        }
    }

    fn keep_time(&mut self, inputs: &Inputs) -> io::Result<()> {
        self.driver
            .keep_time(self.keyboard.now())
            .map_or(Ok(()), |reply| self.show_live(inputs, &reply))
    }

    fn show_live(&mut self, inputs: &Inputs, reply: &Reply) -> io::Result<()> {
        self.display.follow(&mut self.driver, reply, &inputs.typed())?;
        // Only ever switched off here, since the editor may have just done so for a pause.
        if !self.driver.is_live() {
            inputs.set_live(false);
        }
        Ok(())
    }

    /// Enter alone turns the page, or else goes back.
    fn enter(&mut self) -> Option<Reply> {
        if self.display.stage == Stage::Question
            && self.driver.view().choices().len() == 1
            && !self.display.turn_page()
        {
            return Some(self.driver.perform(Request::Choose(1)));
        }
        let can_go_back = matches!(self.display.stage, Stage::Sheet | Stage::Submenu);
        (!self.display.turn_page() && can_go_back).then(|| self.driver.perform(Request::Back))
    }

    /// An arrow moves, unless there is something to scroll. From a visit, it walks away.
    fn arrow(&mut self, direction: Direction) -> Option<Reply> {
        if self.driver.is_bot_playing() && matches!(direction, Direction::Left | Direction::Right) {
            self.driver.hurry_bot(direction == Direction::Right);
            return None;
        }
        if self.display.stage == Stage::Question {
            self.display.scroll_towards(direction);
            return None;
        }
        if self.display.stage != Stage::Explore && self.display.scroll_towards(direction) {
            return None;
        }
        let view = self.driver.view();
        if view.check(Command::Leave).is_ok() {
            view.can_step(direction).then_some(())?;
            self.driver.perform(Request::Play(Command::Leave));
        }
        Some(self.driver.perform(Request::Play(Command::Move(direction))))
    }
}
