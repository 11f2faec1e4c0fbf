//! One loop that hears lines, keys, signals and other players, and shows the game after each.

use std::io;
use std::time::Duration;

use tomlquest_driver::{Driver, Push, Reply};
use tomlquest_engine::game::{Command, Event};
use tomlquest_engine::pack::Direction;
use tomlquest_screens::Stage;
use tomlquest_screens::prompt::Request;

use super::display::{Display, Mode};
use super::heard::{Input, Key};
use super::input::Inputs;
use super::live::Keyboard;

/// How long a step of a bot is on show. What else it does stays longer.
const BOT_STEP: Duration = Duration::from_millis(40);
/// A song is drawn again so often, between its beats.
const SLIDE_STEP: Duration = Duration::from_millis(30);
/// When a live game stops of itself, keys are ignored for this long, or they would land in the prompt.
const DEAF_MS: u64 = 700;

pub struct Session {
    pub driver: Driver,
    pub display: Display,
    inputs: Inputs,
    keyboard: Keyboard,
    /// Whether the line editor was last told that the game is live.
    was_live: bool,
    deaf_until: Option<u64>,
    bot_pause: Duration,
}

impl Session {
    pub fn new(driver: Driver, display: Display, inputs: Inputs) -> Self {
        Self {
            driver,
            display,
            inputs,
            keyboard: Keyboard::new(),
            was_live: false,
            deaf_until: None,
            bot_pause: BOT_STEP,
        }
    }

    /// Gives the reply that ended it, unless input did. Its refusal says why a host was lost in mid-game.
    pub fn run(&mut self, first: Reply) -> io::Result<Option<Reply>> {
        self.display.answer(&mut self.driver, &first)?;
        self.ask();
        let (mut was_interrupt, is_in_party) = (false, self.driver.is_in_party());
        loop {
            if let Some(last) = self.keep_up()? {
                return Ok(Some(last));
            }
            let Some(input) = self.inputs.next(self.patience()) else {
                self.advance()?;
                continue;
            };
            let is_insisting = !matches!(input, Input::News)
                && std::mem::replace(&mut was_interrupt, matches!(input, Input::Interrupt));
            let reply = match input {
                // Like `quit`, it asks if the autosave fails. A second one is the answer.
                Input::Interrupt if !is_insisting => Some(self.driver.perform(Request::Quit)),
                Input::Interrupt | Input::End => return Ok(None),
                Input::Line(line) => self.line(&line),
                Input::Arrow(direction) => self.arrow(direction),
                unasked => {
                    self.take_unasked(&unasked)?;
                    continue;
                }
            };
            match reply {
                Some(reply) if reply.quits || (is_in_party && !self.driver.is_in_party()) => {
                    return Ok(Some(reply));
                }
                Some(reply) => {
                    self.take_up(&reply);
                    self.display.answer(&mut self.driver, &reply)?;
                }
                None => self.display.repaint(&mut self.driver, "")?,
            }
            self.ask();
        }
    }

    /// How long there is nothing to do without an input.
    fn patience(&self) -> Option<Duration> {
        let now = self.keyboard.now();
        let due = [self.driver.next_tick_at(now), self.deaf_until, self.driver.next_autosave_at()];
        let waits =
            due.into_iter().flatten().map(|due| Duration::from_millis(due.saturating_sub(now)));
        waits
            .chain(self.is_busy_alone().then_some(self.bot_pause))
            .chain(self.is_sliding().then_some(SLIDE_STEP))
            .min()
    }

    fn is_sliding(&self) -> bool {
        self.display.mode == Mode::FullScreen
            && self.driver.is_ticking()
            && self.driver.view().performance().is_some()
    }

    fn is_busy_alone(&self) -> bool {
        self.driver.is_busy() && !self.driver.is_ticking() && !self.driver.is_in_party()
    }

    fn advance(&mut self) -> io::Result<()> {
        if !self.is_busy_alone() {
            return Ok(());
        }
        let reply = self.driver.advance();
        self.bot_pause = if matches!(reply.events[..], [Event::Moved { .. }, ..]) {
            BOT_STEP
        } else {
            5 * BOT_STEP
        };
        self.display.tell_unasked(&mut self.driver, &reply, &self.inputs.typed())
    }

    /// Hears the other players, and plays the ticks that are due. Gives the last reply, if the host is gone.
    fn keep_up(&mut self) -> io::Result<Option<Reply>> {
        let (now, was_playing) = (self.keyboard.now(), self.driver.is_ticking());
        if let Some(mut reply) = self.driver.listen(now) {
            if let Some(cause) = reply.parted.take() {
                if was_playing {
                    reply.warnings.retain(|warning| *warning != cause);
                    reply.refusal = Some(cause);
                }
                return Ok(Some(reply));
            }
            self.take_up(&reply);
            self.show_live(&reply)?;
        }
        let ticked = self.driver.keep_time(now).or_else(|| self.is_sliding().then(Reply::default));
        ticked.map_or(Ok(()), |reply| self.show_live(&reply))?;
        if let Some(warning) = self.driver.autosave_on_time(now) {
            let mut reply = Reply::default();
            reply.warnings.push(warning);
            self.display.tell_unasked(&mut self.driver, &reply, &self.inputs.typed())?;
        }
        let is_live = self.wants_keys();
        match (std::mem::replace(&mut self.was_live, is_live), is_live) {
            (false, true) => self.hear_keys(),
            (true, false) => self.deaf_until = Some(now + DEAF_MS),
            _ if self.deaf_until.is_some_and(|until| until <= now) => self.hear_keys(),
            _ => {}
        }
        Ok(None)
    }

    fn wants_keys(&self) -> bool {
        self.driver.is_live() || self.driver.is_picking()
    }

    /// Has keys act at once, or be typed, as the game now wants.
    fn hear_keys(&mut self) {
        (self.was_live, self.deaf_until) = (self.wants_keys(), None);
        self.inputs.set_live(self.was_live, self.driver.is_in_party() && self.driver.is_live());
    }

    fn ask(&mut self) {
        self.hear_keys();
        self.inputs.ask(|| self.driver.completions());
    }

    /// A new game runs at once, and so does a song, and a game with other people after each command.
    fn take_up(&mut self, reply: &Reply) {
        let has_song_begun =
            reply.events.iter().any(|event| matches!(event, Event::SongBegun { .. }));
        if self.display.mode == Mode::FullScreen && (reply.is_another_game || has_song_begun) {
            let view = self.driver.view();
            self.driver.set_running(
                view.performance().map_or(view.turn(), |performance| performance.beat.into()) == 0,
            );
        }
    }

    fn take_unasked(&mut self, input: &Input) -> io::Result<()> {
        match *input {
            Input::NoKeyDown => {
                self.driver.expect_releases();
                self.driver.let_go();
                self.show_live(&Reply::default())
            }
            Input::Key(key, push) if self.driver.is_picking() && push != Some(Push::Release) => {
                let reply = super::live::pick(&mut self.driver, key);
                self.hear_keys();
                self.show_live(&reply)
            }
            Input::Key(key, push) if self.driver.is_live() => {
                // A key is judged by the moment that it is pressed.
                let mut reply = self.driver.keep_time(self.keyboard.now()).unwrap_or_default();
                reply.absorb(self.keyboard.press(&mut self.driver, key, push));
                // Only ever switched off here, since the editor may have just done so for a pause.
                if !self.driver.is_live()
                    && (self.driver.view().pace().is_some() || key == Key::Pause)
                {
                    self.hear_keys();
                }
                self.show_live(&reply)
            }
            Input::Repaint => self.display.repaint(&mut self.driver, &self.inputs.typed()),
            Input::Woken => {
                // A game in real time waits to be taken up.
                self.driver.set_running(self.driver.is_in_party() && self.was_live);
                self.hear_keys();
                self.display.make_room()?;
                self.display.repaint(&mut self.driver, &self.inputs.typed())
            }
            Input::Edited => self.driver.apply_edits().map_or(Ok(()), |reply| {
                self.display.tell_unasked(&mut self.driver, &reply, &self.inputs.typed())
            }),
            _ => Ok(()),
        }
    }

    fn show_live(&mut self, reply: &Reply) -> io::Result<()> {
        self.display.follow(&mut self.driver, reply, &self.inputs.typed())
    }

    fn line(&mut self, line: &str) -> Option<Reply> {
        let (is_blank, is_full_screen) =
            (line.trim().is_empty(), self.display.mode == Mode::FullScreen);
        match () {
            () if !is_blank => {
                let reply = self.driver.submit(line);
                if is_full_screen && self.driver.is_in_party() {
                    self.driver.set_running(true);
                }
                reply
            }
            () if self.is_paused() => Some(self.resume()),
            () if self.driver.is_busy() => {
                self.driver.interrupt();
                Some(Reply::default())
            }
            () if self.driver.is_bot_paused() && self.display.stage != Stage::Sheet => {
                Some(self.driver.perform(Request::Auto(None)))
            }
            () => is_full_screen.then(|| self.enter()).flatten(),
        }
    }

    fn is_paused(&self) -> bool {
        self.display.mode == Mode::FullScreen
            && matches!(self.display.stage, Stage::Explore | Stage::Song)
            && self.driver.view().pace().is_some()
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

    /// Enter alone turns the page, or else goes back.
    fn enter(&mut self) -> Option<Reply> {
        if self.display.stage == Stage::Question
            && self.driver.view().choices().len() == 1
            && !self.driver.is_in_party()
            && !self.display.turn_page()
        {
            return Some(self.driver.perform(Request::Choose(1)));
        }
        let can_go_back = matches!(self.display.stage, Stage::Sheet | Stage::Submenu);
        (!self.display.turn_page() && can_go_back).then(|| self.driver.perform(Request::Back))
    }

    /// An arrow moves, unless there is something to scroll. From a visit, it walks away.
    fn arrow(&mut self, direction: Direction) -> Option<Reply> {
        if self.is_paused() {
            self.resume();
            return Some(self.keyboard.press(&mut self.driver, Key::Arrow(direction), None));
        }
        if self.driver.is_bot_playing() && matches!(direction, Direction::Left | Direction::Right) {
            self.driver.hurry_bot(direction == Direction::Right);
            return None;
        }
        let scrolls =
            self.display.stage != Stage::Explore && self.display.scroll_towards(direction);
        if scrolls || matches!(self.display.stage, Stage::Question | Stage::Lobby) {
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
