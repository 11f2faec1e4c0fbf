//! Saves as files: where they are kept, and what may replace them.

mod careers;
mod folder;
mod names;
mod place;
mod slots;
mod unlocks;

pub use place::Place;
