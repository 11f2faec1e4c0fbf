//! The shape of `[songs]`.

use serde::Deserialize;

use super::{Effect, Percent};

/// Chords to play in time, which the effect `play` starts. Its tune is the record of `music` with its id.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Song {
    /// A word for each beat: lanes such as 2 or 14, `.` for a rest, or `-` to hold the chord before.
    pub chart: Option<String>,
    /// In place of a chart: how to draw one afresh for each go.
    pub generate: Option<Generate>,
    /// From 3 to 5. 4 when absent. A chart that uses more is folded onto these.
    pub lanes: Option<u32>,
    /// The length of a beat, from 100 to 5000. 500 when absent.
    pub beat_ms: Option<u32>,
    /// How many notes of its tune go to a beat. 1 when absent.
    pub notes_per_beat: Option<u32>,
    /// What a hit scores, before the multiplier. 50 when absent.
    pub points: Option<u32>,
    /// What a long note scores when it is held to its end. 75 when absent.
    pub long_points: Option<u32>,
    /// The hits in a row that raise the multiplier by one. 10 when absent.
    pub hits_per_multiplier: Option<u32>,
    /// The most that the multiplier can be. 4 when absent.
    pub max_multiplier: Option<u32>,
    /// The share of its chords that makes a success. 50 when absent.
    pub pass_percent: Option<Percent>,
    /// A counter that keeps the best score.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub best: Option<String>,
    /// What happens after a success.
    #[serde(default)]
    pub on_success: Vec<Effect>,
    /// What happens after a failure, or on giving up.
    #[serde(default)]
    pub on_failure: Vec<Effect>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Generate {
    /// How many beats it has. 120 when absent.
    pub beats: Option<u32>,
    /// The chance that a beat is a rest. 0 when absent.
    pub rest_percent: Option<Percent>,
    /// The chance that a note has a second lane. 0 when absent.
    pub chord_percent: Option<Percent>,
    /// The chance that a note is long. 0 when absent.
    pub long_percent: Option<Percent>,
}
