//! Saves as files: where they are kept, writing them safely, and opening them with their pack.

mod disk;
mod open;
mod slots;

pub(crate) use disk::{Draft, read};
pub(crate) use open::{Opened, Opening};
pub use slots::{Contents, Place, Slot};
pub(crate) use slots::{Obstacle, SlotName, Slots};

/// 32-bit FNV-1a. Files hold it, so it is fixed for good, which no hasher of the standard library is.
pub(crate) fn fnv(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
mod unlocks;
