//! The keys of a game in real time. Most terminals never say that a key was let go, and there one that
//! comes again at once is taken to be held.

use std::time::Instant;

use tomlquest_driver::{Driver, Push, Reply};
use tomlquest_engine::game::Command;
use tomlquest_engine::pack::Direction;
use tomlquest_screens::prompt::{Request, Submenu};
use tomlquest_screens::{Entry, Lanes};

use super::heard::Key;

/// Most keyboards repeat faster than this, and fingers do not.
const REPEAT_MS: u64 = 110;
/// A slower one shows itself by going on for longer than anyone counts their taps.
const SLOW_REPEAT_MS: u64 = 350;
const MOST_COUNTED_TAPS: u32 = 4;

pub struct Keyboard {
    start: Instant,
    /// The last key, when it came, and how many times in a row.
    last: Option<(Key, u64, u32)>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { start: Instant::now(), last: None }
    }

    /// In milliseconds.
    pub fn now(&self) -> u64 {
        self.start.elapsed().as_millis() as u64
    }

    pub fn press(&mut self, driver: &mut Driver, key: Key, push: Option<Push>) -> Reply {
        let push = push.unwrap_or_else(|| self.push(key, self.now()));
        let lanes =
            driver.view().performance().map(|performance| driver.pack()[performance.song].lanes);
        let direction = match (key, lanes) {
            (Key::Pause, _) => {
                driver.set_running(false);
                return if driver.is_in_party() {
                    Reply::default()
                } else {
                    driver.begin(Request::Back)
                };
            }
            (Key::Letter(letter), Some(lanes)) => return play_song(driver, letter, lanes, push),
            (Key::Arrow(direction), _) => direction,
            (Key::Letter('w' | 'z'), _) => Direction::Up,
            (Key::Letter('s'), _) => Direction::Down,
            (Key::Letter('a' | 'q'), _) => Direction::Left,
            (Key::Letter('d'), _) => Direction::Right,
            (Key::Letter(letter), _) if driver.view().round().is_some() => {
                return if push == Push::Release {
                    Reply::default()
                } else {
                    play_showdown(driver, letter)
                };
            }
            (Key::Letter(letter), _) => return press_button(driver, letter, push),
        };
        if driver.is_bot_playing()
            && push != Push::Release
            && matches!(direction, Direction::Left | Direction::Right)
        {
            driver.hurry_bot(direction == Direction::Right);
            return Reply::default();
        }
        driver.steer(direction, push)
    }

    fn push(&mut self, key: Key, now: u64) -> Push {
        let run = self.last.filter(|&(last, then, _)| last == key && now - then < SLOW_REPEAT_MS);
        self.last = Some((key, now, run.map_or(1, |(.., count)| count.saturating_add(1))));
        match run {
            Some((_, then, count)) if now - then < REPEAT_MS || count >= MOST_COUNTED_TAPS => {
                Push::Repeat
            }
            _ => Push::Tap,
        }
    }
}

/// A terminal gives letters and not places, so those of a US and a French keyboard both work.
fn play_song(driver: &mut Driver, letter: char, lanes: u8, push: Push) -> Reply {
    let place = match letter {
        ' ' if push == Push::Release => return Reply::default(),
        ' ' => return driver.strike(),
        'z' => "W".to_owned(),
        'q' => "A".to_owned(),
        letter => letter.to_uppercase().to_string(),
    };
    let by_place =
        (0..).zip(Lanes::places(lanes)).find(|(_, own)| **own == place).map(|(lane, _)| lane);
    let by_number = (0..lanes).find(|&lane| letter.to_digit(10) == Some(u32::from(lane) + 1));
    by_place.or(by_number).map(|lane| driver.finger(lane, push)).unwrap_or_default()
}

/// In a showdown's menu, a number chooses at once, and any other key goes back.
pub fn pick(driver: &mut Driver, key: Key) -> Reply {
    match key {
        Key::Letter(letter) if let Some(number) = letter.to_digit(10) => {
            driver.begin(Request::Choose(number as usize))
        }
        _ => driver.begin(Request::Back),
    }
}

/// Each key stands for an entry of the screen's menu.
fn play_showdown(driver: &mut Driver, letter: char) -> Reply {
    let is_meant = |entry: &Entry| {
        matches!(
            (letter, &entry.request),
            ('v', Request::Open(Submenu::Vote))
                | ('b', Request::Open(Submenu::Perks))
                | ('g', Request::Open(Submenu::Talk(_)))
                | ('i', Request::Show(_))
                | (' ' | 'f', Request::Play(Command::Fire) | Request::Auto(_))
        )
    };
    let entry = driver.screen().menu.into_iter().find(is_meant);
    entry
        .filter(|entry| entry.refusal.is_none() || matches!(entry.request, Request::Play(_)))
        .map(|entry| driver.begin(entry.request))
        .unwrap_or_default()
}

fn press_button(driver: &mut Driver, letter: char, push: Push) -> Reply {
    let number = match letter {
        'c' if push != Push::Release => return driver.charge(),
        ' ' => Some(1),
        _ => letter.to_digit(10),
    };
    number.map(|number| driver.press_button(number as usize, push)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taps(times: impl Iterator<Item = u64>) -> usize {
        let mut keyboard = Keyboard::new();
        times.filter(|&now| keyboard.push(Key::Arrow(Direction::Right), now) == Push::Tap).count()
    }

    #[test]
    fn a_held_key_queues_no_steps_at_any_rate_of_repeat_and_quick_taps_all_count() {
        let held =
            |every: u64| [0].into_iter().chain((0..30).map(move |count| 500 + count * every));
        assert_eq!([30, 83, 100].map(|every| taps(held(every))), [2; 3]);
        assert_eq!(taps(held(160)), 5);
        assert_eq!(taps([0, 130, 270, 400].into_iter()), 4);
    }
}
