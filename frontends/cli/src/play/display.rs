//! Writes the game to standard output, in one of four ways.

use std::io::{self, Write};

use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use tomlquest_driver::{Driver, Reply, json, json_line};
use tomlquest_engine::pack::Direction;
use tomlquest_screens::Stage;

use super::editor::PROMPT;
use crate::draw::{Colors, Frame, Room, prose};
use crate::failure::warn_of;

const USUAL_SIZE: (u16, u16) = (80, 24);
const LEAST_SIZE: (u16, u16) = (20, 6);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Redrawn in place.
    FullScreen,
    /// One frame after another, with no escape codes.
    Flowing,
    Prose,
    Json,
}

pub struct Display {
    pub mode: Mode,
    /// What the last screen was for.
    pub stage: Stage,
    colors: Colors,
    /// Whether to write the prompt, which the line editor otherwise does.
    prompts: bool,
    /// How long the log was before the last answer, and after it.
    log_marks: (u64, u64),
    /// What was last shown, so that scrolling starts afresh on another page.
    title: String,
    scroll: usize,
    page: usize,
    most_scroll: usize,
    /// The lines on screen, while a live game is all that writes to it.
    shown: Vec<String>,
}

fn size() -> (u16, u16) {
    let (width, height) = terminal::size()
        .ok()
        .filter(|&(width, height)| width > 0 && height > 0)
        .unwrap_or(USUAL_SIZE);
    (width.max(LEAST_SIZE.0), height.max(LEAST_SIZE.1))
}

impl Display {
    pub fn new(mode: Mode, prompts: bool) -> io::Result<Self> {
        let colors =
            if mode == Mode::FullScreen { Colors::of(&io::stdout()) } else { Colors::None };
        let prompts = prompts && mode != Mode::Json;
        let display = Self {
            mode,
            stage: Stage::Explore,
            colors,
            prompts,
            log_marks: (0, 0),
            title: String::new(),
            scroll: 0,
            page: 0,
            most_scroll: 0,
            shown: Vec::new(),
        };
        display.make_room().map(|()| display)
    }

    /// Sends what is on screen into the scrollback, instead of painting over it.
    pub fn make_room(&self) -> io::Result<()> {
        let lines = if self.mode == Mode::FullScreen { usize::from(size().1) - 1 } else { 0 };
        io::stdout().write_all("\n".repeat(lines).as_bytes())
    }

    pub fn answer(&mut self, driver: &mut Driver, reply: &Reply) -> io::Result<()> {
        self.log_marks = (self.log_marks.1, driver.log().total());
        if self.mode != Mode::FullScreen {
            warn_of(&reply.warnings);
        }
        let lines = match self.mode {
            Mode::FullScreen => {
                driver.show_warnings(reply.warnings.clone());
                return self.repaint(driver, "");
            }
            Mode::Json => vec![json_line(&json::answer(driver, reply))],
            // Nothing has changed, so only the reason is read out.
            Mode::Prose if reply.refusal.is_some() => reply.refusal.iter().cloned().collect(),
            Mode::Prose | Mode::Flowing => {
                let (screen, seen) = (driver.screen(), self.log_marks.0);
                let room = Room { width: USUAL_SIZE.0.into(), height: None, scroll: 0 };
                let flowing = || {
                    Frame::new(driver, &screen, seen, room)
                        .lines
                        .iter()
                        .map(|line| line.paint(Colors::None))
                        .collect()
                };
                let lines: Vec<String> =
                    if self.mode == Mode::Prose { prose(driver, &screen, seen) } else { flowing() };
                [lines, vec![String::new()]].concat()
            }
        };
        let mut out = io::stdout().lock();
        out.write_all(
            format!("{}\n{}", lines.join("\n"), if self.prompts { PROMPT } else { "" }).as_bytes(),
        )?;
        out.flush()
    }

    /// Shows what no command asked for. Scripts get one object for each command, and no other.
    pub fn tell_unasked(
        &mut self,
        driver: &mut Driver,
        reply: &Reply,
        typed: &str,
    ) -> io::Result<()> {
        match self.mode {
            Mode::Json => {
                warn_of(&reply.warnings);
                reply
                    .remark
                    .iter()
                    .chain(&reply.refusal)
                    .try_for_each(|said| writeln!(io::stderr(), "{said}"))
            }
            Mode::FullScreen => {
                self.answer(driver, reply).and_then(|()| self.repaint(driver, typed))
            }
            _ => self.answer(driver, reply),
        }
    }

    /// Shows a moment of a live game. Only the lines that differ are written, so nothing flickers.
    pub fn follow(&mut self, driver: &mut Driver, reply: &Reply, typed: &str) -> io::Result<()> {
        let has_news = driver.log().total() != self.log_marks.1;
        match self.mode {
            Mode::FullScreen if has_news => {
                self.log_marks = (self.log_marks.1, driver.log().total())
            }
            Mode::FullScreen => {}
            // Frames that flow on are worth writing only when there is something to read.
            Mode::Flowing | Mode::Prose
                if !has_news && driver.view().round().is_some() && driver.is_ticking() =>
            {
                return Ok(());
            }
            _ => return self.answer(driver, reply),
        }
        driver.show_warnings(reply.warnings.clone());
        self.paint_changes(driver, typed)
    }

    /// Draws the screen again in place, with what has been typed so far after the prompt.
    pub fn repaint(&mut self, driver: &mut Driver, typed: &str) -> io::Result<()> {
        self.shown.clear();
        self.paint_changes(driver, typed)
    }

    fn paint_changes(&mut self, driver: &mut Driver, typed: &str) -> io::Result<()> {
        if self.mode != Mode::FullScreen {
            return Ok(());
        }
        let (screen, (width, height)) = (driver.screen(), size());
        if (screen.stage(), &screen.title) != (self.stage, &self.title) {
            (self.stage, self.title, self.scroll) = (screen.stage(), screen.title.clone(), 0);
        }
        // The line under the prompt stays empty, or Enter would scroll the screen.
        let room = Room {
            width: width.into(),
            height: Some(usize::from(height) - 2),
            scroll: self.scroll,
        };
        let frame = Frame::new(driver, &screen, self.log_marks.0, room);
        (self.page, self.most_scroll, self.scroll) =
            (frame.page, frame.most_scroll, self.scroll.min(frame.most_scroll));
        let mut bytes = Vec::new();
        let lines: Vec<String> = frame.lines.iter().map(|line| line.paint(self.colors)).collect();
        if lines == self.shown {
            return Ok(());
        }
        for (row, line) in
            (0..).zip(&lines).filter(|&(row, line)| self.shown.get(usize::from(row)) != Some(line))
        {
            queue!(bytes, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            bytes.extend(line.bytes());
        }
        self.shown = lines;
        queue!(
            bytes,
            cursor::MoveTo(0, frame.lines.len() as u16),
            Clear(ClearType::FromCursorDown)
        )?;
        bytes.extend(typed.bytes());
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }

    /// Scrolls a page down, and says whether there was one.
    pub fn turn_page(&mut self) -> bool {
        let has_more = self.scroll < self.most_scroll;
        self.scroll += self.page;
        has_more
    }

    /// Up and down scroll a few lines, and left and right a page. Says whether anything scrolls.
    pub fn scroll_towards(&mut self, direction: Direction) -> bool {
        const LINES: usize = 3;
        self.scroll = match direction {
            Direction::Up => self.scroll.saturating_sub(LINES),
            Direction::Down => self.scroll + LINES,
            Direction::Left => self.scroll.saturating_sub(self.page),
            Direction::Right => self.scroll + self.page,
        };
        self.most_scroll > 0
    }

    /// Says what became of the game, and leaves the cursor at the start of an empty line.
    pub fn finish(&self, last: &Reply) -> io::Result<()> {
        let mut out = io::stdout();
        let cleared = match self.mode {
            Mode::FullScreen => {
                execute!(out, cursor::MoveToColumn(0), Clear(ClearType::FromCursorDown))
            }
            _ => Ok(()),
        };
        warn_of(&last.warnings);
        cleared?;
        last.remark
            .iter()
            .filter(|_| self.mode != Mode::Json)
            .try_for_each(|remark| writeln!(out, "{remark}"))
    }
}
