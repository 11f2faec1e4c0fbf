//! The shape of the tables for pictures and sound.

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use super::Percent;
use crate::pack::{Color, Wave};

/// Colours that several sprites share.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Palette {
    /// The colour of each character. '.' is always clear.
    #[serde(default)]
    pub colors: IndexMap<String, Color>,
}

/// A picture for the window, in `frames`, `variants` or `joins`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Sprite {
    /// The palette that its rows are written in.
    pub palette: Option<String>,
    /// Colours to add to the palette, or to put in place of its own.
    #[serde(default)]
    pub colors: IndexMap<String, Color>,
    /// A PNG file in the pack, for pictures that are given as [column, row].
    pub sheet: Option<String>,
    /// The width and height in pixels of a picture taken from the sheet. [16, 16] when absent.
    pub size: Option<(u32, u32)>,
    /// Colours to swap for others, such as { "#ff0000" = "#00ff00" }.
    #[serde(default)]
    pub recolor: IndexMap<String, Color>,
    /// Pictures that follow each other. One is still.
    pub frames: Option<Vec<Picture>>,
    /// How long each frame lasts. 400 when absent.
    pub frame_ms: Option<u32>,
    /// Pictures of which each tile shows one, for floors.
    pub variants: Option<Vec<Picture>>,
    /// Pictures for a wall that joins its neighbours.
    pub joins: Option<Joins>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Joins {
    /// With no wall beside it.
    pub alone: Picture,
    /// With walls to the left and the right.
    pub row: Picture,
    /// With walls above and below.
    pub column: Picture,
    /// With walls on all four sides, and none on the diagonals.
    pub cross: Picture,
    /// With walls all round.
    pub inside: Picture,
}

/// Rows of characters, or the [column, row] of a sheet, counted in tiles of 16 pixels.
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(untagged))]
pub(in crate::pack) enum Picture {
    Rows(String),
    Cell(u32, u32),
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct RowsOrCell;

        impl<'de> Visitor<'de> for RowsOrCell {
            type Value = Picture;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("rows of characters in quotes, or the [column, row] of a sheet")
            }

            fn visit_str<E: de::Error>(self, rows: &str) -> Result<Picture, E> {
                Ok(Picture::Rows(rows.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Picture, A::Error> {
                match (
                    list.next_element()?,
                    list.next_element()?,
                    list.next_element::<de::IgnoredAny>()?,
                ) {
                    (Some(column), Some(row), None) => Ok(Picture::Cell(column, row)),
                    _ => Err(de::Error::invalid_length(0, &self)),
                }
            }
        }

        deserializer.deserialize_any(RowsOrCell)
    }
}

/// A sound effect or a tune: `notes`, several `voices`, or a `file`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Sound {
    /// Pitches such as C4, F#3 and Bb2. "-" holds the last, "." is a rest, and "|" is ignored.
    pub notes: Option<String>,
    /// The timbre of `notes`. "square" when absent.
    pub wave: Option<Wave>,
    /// How far each of `notes` bends over its length.
    pub slide_semitones: Option<i32>,
    /// How loud `notes` or `file` is. 40 for notes and 100 for a file when absent.
    pub volume_percent: Option<Percent>,
    /// The length of one note. 120 when absent.
    pub note_ms: Option<u32>,
    /// Lines of notes that play together.
    pub voices: Option<Vec<Voice>>,
    /// A WAV file in the pack.
    pub file: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Voice {
    /// Pitches such as C4, F#3 and Bb2. "-" holds the last, "." is a rest, and "|" is ignored.
    pub notes: String,
    /// Its timbre. "square" when absent.
    pub wave: Option<Wave>,
    /// How far each note bends over its length.
    pub slide_semitones: Option<i32>,
    /// How loud it is. 40 when absent.
    pub volume_percent: Option<Percent>,
}
