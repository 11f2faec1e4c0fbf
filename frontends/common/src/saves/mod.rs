//! Saves as files: where they are kept, what may replace them, and opening them with their pack.

mod history;
mod names;
mod open;
mod place;
mod replacing;
mod slots;
mod unlocks;

pub(crate) use history::History;
pub(crate) use names::SlotName;
pub(crate) use open::{Opened, Opening};
pub use place::Place;
pub(crate) use replacing::{Obstacle, Occasion, classic_checksum};
pub(crate) use slots::Slots;
pub use slots::{Contents, Slot};

/// 32-bit FNV-1a. Files hold it, so it is fixed for good, which no hasher of the standard library is.
pub(crate) fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// With no source of randomness, the clock will do: neither seeds nor ids are secrets.
pub(crate) fn random() -> u64 {
    getrandom::u64().unwrap_or_else(|_| jiff::Timestamp::now().as_nanosecond() as u64)
}
