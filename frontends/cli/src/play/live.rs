//! The keys of a game in real time. A terminal never says that a key was let go, so one that
//! comes again at once is taken to be held.

use std::time::Instant;

use tomlquest_common::driver::{Driver, Push, Reply};
use tomlquest_common::prompt::Request;
use tomlquest_engine::pack::Direction;

use super::input::Key;

/// Keyboards repeat faster than this, and fingers do not.
const REPEAT_MS: u64 = 75;

pub struct Keyboard {
    start: Instant,
    last: Option<(Direction, u64)>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { start: Instant::now(), last: None }
    }

    /// In milliseconds.
    pub fn now(&self) -> u64 {
        self.start.elapsed().as_millis() as u64
    }

    pub fn press(&mut self, driver: &mut Driver, key: Key) -> Reply {
        let direction = match key {
            Key::Arrow(direction) => direction,
            Key::Letter('w' | 'z') => Direction::Up,
            Key::Letter('s') => Direction::Down,
            Key::Letter('a' | 'q') => Direction::Left,
            Key::Letter('d') => Direction::Right,
            Key::Letter(letter) => {
                let number = if letter == ' ' { Some(1) } else { letter.to_digit(10) };
                let skill = number.and_then(|number| {
                    driver
                        .scribe()
                        .skills_at_hand()
                        .into_iter()
                        .nth((number as usize).checked_sub(1)?)
                });
                return skill
                    .filter(|entry| entry.refusal.is_none())
                    .map(|entry| driver.begin(entry.request))
                    .unwrap_or_default();
            }
            Key::Pause => {
                driver.set_running(false);
                return driver.begin(Request::Back);
            }
        };
        if driver.is_bot_playing() && matches!(direction, Direction::Left | Direction::Right) {
            driver.hurry_bot(direction == Direction::Right);
            return Reply::default();
        }
        let now = self.now();
        let is_repeat = self
            .last
            .replace((direction, now))
            .is_some_and(|(last, then)| last == direction && now - then < REPEAT_MS);
        driver.steer(direction, if is_repeat { Push::Repeat } else { Push::Tap })
    }
}
