//! A game as the list of its commands. All else is in `#` lines, so that it can be piped into the
//! prompt as it is: the rules that it was played under, checksums, and any save that it went on from.

mod first_format;
mod format;
mod recorder;
mod taping;

pub(crate) use first_format::checksum as first_format_checksum;
pub(crate) use format::{FIRST_WORDS, FORMAT, RULES_MARK, SAVE_MARK, scene_name};
pub use recorder::Recorder;
pub(crate) use taping::{Beginning, Taping};
