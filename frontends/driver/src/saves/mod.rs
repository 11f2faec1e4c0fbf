//! Keeping a game: when it is saved, what may be replaced, and opening a save with its pack.

mod folder;
mod history;
mod keeper;
mod names;
mod open;
mod progress;

pub use folder::{Obstacle, SaveFolder, Saved, classic_checksum};
pub use history::History;
pub(crate) use keeper::Keeper;
pub use names::SlotName;
pub(crate) use open::Opening;
pub use open::{START_BYTES, open_alone};
pub(crate) use progress::Progress;
