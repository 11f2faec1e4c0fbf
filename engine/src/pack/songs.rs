//! What the rhythm scene plays.

use serde::{Deserialize, Serialize};

use super::{About, CounterId, Effect};

/// Some lanes, which are counted from 0 on the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chord(u8);

impl Chord {
    /// The most lanes that a song has.
    pub const MAX_LANES: u8 = 5;

    /// The same with one more lane, or one less. A lane that no song has is passed over.
    #[must_use]
    pub fn with(self, lane: u8, is_in: bool) -> Self {
        let bit = if lane < Self::MAX_LANES { 1 << lane } else { 0 };
        Self(if is_in { self.0 | bit } else { self.0 & !bit })
    }

    /// Its lanes, from the left.
    pub fn lanes(self) -> impl Iterator<Item = u8> + Clone {
        (0..Self::MAX_LANES).filter(move |lane| self.0 >> lane & 1 == 1)
    }

    /// Whether a lane is in it.
    pub fn has(self, lane: u8) -> bool {
        self.lanes().any(|own| own == lane)
    }

    /// Whether it has no lane.
    pub fn is_empty(self) -> bool {
        self.lanes().next().is_none()
    }

    /// Lanes as charts and commands write them: digits from 1, such as `13`.
    pub fn from_digits(digits: &str) -> Option<Self> {
        let lane = |digit: char| {
            (digit.to_digit(10)? as u8).checked_sub(1).filter(|&lane| lane < Self::MAX_LANES)
        };
        digits.chars().map(lane).collect()
    }
}

impl FromIterator<u8> for Chord {
    fn from_iter<I: IntoIterator<Item = u8>>(lanes: I) -> Self {
        lanes.into_iter().fold(Self::default(), |chord, lane| chord.with(lane, true))
    }
}

/// As [`Chord::from_digits`] reads it.
impl std::fmt::Display for Chord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.lanes().try_for_each(|lane| write!(f, "{}", lane + 1))
    }
}

/// One beat of a chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// Empty for a rest.
    pub chord: Chord,
    /// Whether it goes on with the row before, which makes that a long note.
    pub is_tail: bool,
}

impl Row {
    /// Whether it is to be struck.
    pub fn is_head(self) -> bool {
        !self.is_tail && !self.chord.is_empty()
    }
}

/// Where a song's rows come from.
#[derive(Debug)]
#[non_exhaustive]
pub enum Chart {
    /// The author wrote them.
    Written(Vec<Row>),
    /// They are drawn afresh for each go.
    #[non_exhaustive]
    Generated {
        /// How many.
        beats: u32,
        /// The chance that one is a rest.
        rest_percent: u32,
        /// The chance that a note has a second lane.
        chord_percent: u32,
        /// The chance that it is long.
        long_percent: u32,
    },
}

/// A chart, with how it is scored and what comes of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Song {
    /// Its name and description.
    pub about: About,
    /// From 3 to [`Chord::MAX_LANES`].
    pub lanes: u8,
    /// How long a row is on the bottom line.
    pub beat_ms: u32,
    /// How many notes of its tune go to one row.
    pub notes_per_beat: u32,
    /// Its rows.
    pub(crate) chart: Chart,
    /// What a hit scores, before the multiplier.
    pub(crate) points: u32,
    /// What a long note scores.
    pub(crate) long_points: u32,
    /// The hits in a row that raise the multiplier by one.
    pub(crate) hits_per_multiplier: u32,
    /// The most that it can be.
    pub(crate) max_multiplier: u32,
    /// The share of its chords that makes a success.
    pub pass_percent: u32,
    /// The counter that keeps the best score.
    pub best: Option<CounterId>,
    /// What a success brings.
    pub(crate) on_success: Vec<Effect>,
    /// And a failure.
    pub(crate) on_failure: Vec<Effect>,
}

impl Song {
    /// The rests before the first row, which are also how many rows are in sight.
    pub const LEAD_IN: u32 = 8;

    /// The multiplier after so many hits in a row.
    pub fn multiplier(&self, streak: u32) -> u32 {
        (streak / self.hits_per_multiplier).saturating_add(1).min(self.max_multiplier)
    }
}
