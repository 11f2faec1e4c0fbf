//! Turns the passing of time into a count of turns.

/// Turns that are later than this are not made up for, so that a stall costs the player nothing.
const MOST_LATE_MS: u64 = 250;

/// Counts beats at a steady rate, however often it is asked. Times are milliseconds from any fixed moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metronome {
    /// When it started, and at what rate.
    start: Option<(u64, u32)>,
    beats: u64,
}

impl Metronome {
    /// When the next beat is due, unless it is stopped.
    pub fn next_beat(&self) -> Option<u64> {
        self.start
            .map(|(start, rate)| start + (1000 * (self.beats + 1)).div_ceil(rate.max(1).into()))
    }

    /// How many beats have come since it was last asked. One that is stopped starts.
    pub fn due(&mut self, now: u64, rate: u32) -> u64 {
        let is_stalled = self.next_beat().is_some_and(|next| now > next + MOST_LATE_MS);
        let Some((start, _)) = self.start.filter(|&(_, old)| old == rate && !is_stalled) else {
            *self = Self { start: Some((now, rate)), beats: 0 };
            return is_stalled.into();
        };
        let beats = (now.saturating_sub(start) * u64::from(rate) / 1000).max(self.beats);
        beats - std::mem::replace(&mut self.beats, beats)
    }

    /// No time counts until it is next asked.
    pub fn stop(&mut self) {
        self.start = None;
    }
}
