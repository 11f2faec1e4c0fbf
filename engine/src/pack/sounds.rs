//! A pack's sounds and music, as notes to synthesise or as files.

use serde::Deserialize;

use super::{Chart, Recording, Row, Song};
use crate::sorting::Sort;

/// The moments that a pack can give a sound to.
pub const CUES: &[&str] = &[
    "step", "push", "harvest", "hit", "hurt", "heal", "craft", "repair", "break", "defeat",
    "level-up", "portal", "fight", "flee", "win", "lose", "select", "refuse", "open", "trade",
    "cast", "dodge", "quest", "learn", "blast", "miss", "shot", "phase", "vote",
];

/// A sound effect or a tune.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Sound {
    /// Voices that play together. There is at least one.
    #[non_exhaustive]
    Notes {
        /// The length of one beat.
        note_ms: u32,
        /// In a tune, a shorter one repeats.
        voices: Vec<Voice>,
    },
    /// A file.
    #[non_exhaustive]
    Recorded {
        /// It is decoded as it plays.
        recording: Recording,
        /// How loud it is.
        volume_percent: u32,
    },
}

impl Song {
    /// Its tune for some rows. A generated chart has no melody until it is drawn, so the first voice then plays the
    /// chart, with one of its own commonest pitches for each lane.
    pub fn tune_for(&self, tune: &Sound, rows: &[Row]) -> Sound {
        let mut tune = tune.clone();
        if let (Chart::Generated { .. }, Sound::Notes { voices, .. }) = (&self.chart, &mut tune) {
            let all = Vec::from_iter(voices[0].notes.iter().filter_map(|it| it.pitch));
            let mut scale =
                Vec::from_iter(std::collections::BTreeSet::from_iter(all.iter().copied()));
            scale.order_by(|pitch| std::cmp::Reverse(all.iter().filter(|&it| it == pitch).count()));
            scale.truncate(self.lanes.into());
            scale.order_by(|&pitch| pitch);
            let mut notes: Vec<Note> = Vec::new();
            for row in rows {
                let pitch = row
                    .chord
                    .lanes()
                    .last()
                    .and_then(|lane| scale.get(usize::from(lane)).or(scale.last()))
                    .copied();
                match notes.last_mut() {
                    Some(last) if row.is_tail => last.beats += self.notes_per_beat,
                    _ => notes.push(Note { pitch, beats: self.notes_per_beat }),
                }
            }
            if !notes.is_empty() {
                voices[0].notes = notes;
            }
        }
        tune
    }
}

/// One line of notes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Voice {
    /// Its timbre.
    pub wave: Wave,
    /// How loud it is.
    pub volume_percent: u32,
    /// How far each note bends over its length.
    pub slide_semitones: i32,
    /// At least one.
    pub notes: Vec<Note>,
}

/// A pitch or a rest, held for some beats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// In semitones as MIDI counts them, where 69 is A4 at 440 Hz. `None` is a rest.
    pub pitch: Option<u8>,
    /// At least 1.
    pub beats: u32,
}

/// The shape of a voice's wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Wave {
    /// Hollow and bright.
    Square,
    /// Soft.
    Triangle,
    /// Buzzing.
    Saw,
    /// Pure.
    Sine,
    /// A hiss, whose grain the pitch sets.
    Noise,
}
