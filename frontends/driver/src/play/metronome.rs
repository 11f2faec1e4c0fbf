//! Turns the passing of time into a count of ticks.

use tomlquest_engine::game::Pace;

/// Ticks that are later than this are not made up for, so that a stall costs the player nothing.
const MOST_LATE_MS: u64 = 250;

/// Counts beats at a steady rate, however often it is asked. Times are milliseconds from any fixed moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Metronome {
    /// When it started, and at what rate.
    start: Option<(u64, Pace)>,
    beats: u64,
}

impl Metronome {
    fn time_of(&self, beat: u64) -> Option<u64> {
        self.start.map(|(start, pace)| {
            start + (u64::from(pace.per_ms) * beat).div_ceil(pace.ticks.into())
        })
    }

    /// When the last beat was due, or else when it started, unless it is stopped.
    pub fn last_beat(&self) -> Option<u64> {
        self.time_of(self.beats)
    }

    /// When the next beat is due, unless it is stopped.
    pub fn next_beat(&self) -> Option<u64> {
        self.time_of(self.beats + 1)
    }

    /// How many beats have come since it was last asked. One that is stopped starts.
    pub fn due(&mut self, now: u64, pace: Pace) -> u64 {
        let is_stalled = self.next_beat().is_some_and(|next| now > next + MOST_LATE_MS);
        let Some((start, _)) = self.start.filter(|&(_, old)| old == pace && !is_stalled) else {
            self.restart(now, pace);
            return is_stalled.into();
        };
        let beats = (now.saturating_sub(start) * u64::from(pace.ticks) / u64::from(pace.per_ms))
            .max(self.beats);
        beats - std::mem::replace(&mut self.beats, beats)
    }

    /// A beat has come now, from another clock.
    pub fn restart(&mut self, now: u64, pace: Pace) {
        *self = Self { start: Some((now, pace)), beats: 0 };
    }

    /// No time counts until it is next asked.
    pub fn stop(&mut self) {
        self.start = None;
    }
}
