//! The shape of the tables for pictures and sound.

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use super::{OneOrMore, Percent};
use crate::pack::{Color, Wave};

/// What holds for all of a pack's art.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Art {
    /// The side of a tile in the pack's own pictures, in pixels. 16 when absent.
    pub tile_size: Option<u32>,
    /// Shelves of the stock, which give a sprite, a sound or a tune to each id that has none. The first comes first.
    #[expect(dead_code, reason = "read from the tree, before `like` is resolved")]
    pub stock: Option<OneOrMore>,
}

/// Type for the window. A character is drawn in the first font that has it.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Font {
    /// A TrueType or OpenType file in the pack.
    pub file: Option<String>,
    /// The languages in which it comes before the other fonts, such as ["ja"].
    #[serde(default)]
    pub languages: Vec<String>,
}

/// Colours that several sprites share.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Palette {
    /// The colour of each character. '.' is always clear.
    #[serde(default)]
    pub colors: IndexMap<String, Color>,
}

/// A picture for the window, in `frames`, `walks`, `variants` or `joins`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Sprite {
    /// The palette that its rows are written in.
    pub palette: Option<String>,
    /// Colours to add to the palette, or to put in place of its own.
    #[serde(default)]
    pub colors: IndexMap<String, Color>,
    /// A PNG, JPEG, GIF or BMP file in the pack, for pictures that are given as [column, row].
    pub sheet: Option<String>,
    /// The width and height in pixels of the sheet's columns and rows. One tile when absent, or `size` if that is not whole tiles.
    pub cell: Option<(u32, u32)>,
    /// The pixels around the sheet's cells. 0 when absent.
    pub margin: Option<u32>,
    /// The pixels between them. 0 when absent.
    pub spacing: Option<u32>,
    /// The width and height in pixels of a picture taken from the sheet. One cell when absent.
    pub size: Option<(u32, u32)>,
    /// How many of its pixels go across a tile. The pack's `art.tile_size` when absent.
    pub tile_size: Option<u32>,
    /// A colour for all of it, which keeps its light and shade.
    pub tint: Option<Color>,
    /// Colours to swap for others, such as { "#ff0000" = "#00ff00" }.
    #[serde(default)]
    pub recolor: IndexMap<String, Color>,
    /// Pictures that follow each other. One is still.
    pub frames: Option<Vec<Picture>>,
    /// The steps of a walk each way.
    pub walks: Option<Walks>,
    /// How long each frame lasts. 400 when absent, or 120 in a walk.
    pub frame_ms: Option<u32>,
    /// Pictures of which each tile shows one, for floors.
    pub variants: Option<Vec<Picture>>,
    /// Pictures for a wall that joins its neighbours.
    pub joins: Option<Joins>,
}

/// The first picture of each way is also for standing.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Walks {
    /// Seen from behind.
    #[serde(default)]
    pub up: Vec<Picture>,
    /// Seen from the front.
    #[serde(default)]
    pub down: Vec<Picture>,
    /// The mirror of `right` when absent.
    #[serde(default)]
    pub left: Vec<Picture>,
    /// The mirror of `left` when absent.
    #[serde(default)]
    pub right: Vec<Picture>,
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

/// Rows of characters, or the [column, row] of a sheet, from 0.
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
    /// A WAV, Ogg Vorbis, MP3 or FLAC file in the pack.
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
