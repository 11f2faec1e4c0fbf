//! Measures how late sound or picture reaches the player, from their taps to a steady beat.

use tomlquest_driver::settings::Settings;

use crate::motion::Ms;

pub(crate) const BEAT_MS: Ms = 750;
pub(crate) const MOST_DELAY_MS: u32 = 400;
/// The first two only find the beat.
pub(crate) const TAPS: usize = 10;
/// A tap that is further than this from the rest is a slip.
const STEADY_MS: u64 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Sound,
    Screen,
}

impl Sense {
    pub fn delay(self, settings: &Settings) -> u32 {
        [settings.sound_delay_ms, settings.screen_delay_ms][self as usize].min(MOST_DELAY_MS)
    }

    pub fn set_delay(self, settings: &mut Settings, ms: i64) {
        let delay = if self == Self::Sound {
            &mut settings.sound_delay_ms
        } else {
            &mut settings.screen_delay_ms
        };
        *delay = ms.clamp(0, MOST_DELAY_MS.into()) as u32;
    }
}

/// A beat falls on each multiple of [`BEAT_MS`].
#[derive(Default)]
pub(crate) struct Taps {
    /// How late each was.
    pub lateness: Vec<i64>,
    pub last_click: Ms,
    /// Whether the last try told nothing, and was started again.
    pub was_uneven: bool,
}

impl Taps {
    /// Gives the delay once there are taps enough. It is their median, so that a slip does not count.
    pub fn add(&mut self, now: Ms) -> Option<i64> {
        // People are late by more than they are early.
        const EARLIEST: Ms = BEAT_MS / 3;
        self.lateness.push(((now + EARLIEST) % BEAT_MS) as i64 - EARLIEST as i64);
        let mut counted = self.lateness.get(2..TAPS)?.to_vec();
        counted.sort_unstable();
        let median = counted[counted.len() / 2];
        self.was_uneven = counted.iter().filter(|it| it.abs_diff(median) > STEADY_MS).count() > 2;
        if self.was_uneven {
            self.lateness.clear();
        }
        (!self.was_uneven).then_some(median)
    }
}
