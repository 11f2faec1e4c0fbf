//! Keeping a game: when it is saved, what may be replaced, and opening a save with its pack.

mod careers;
mod folder;
mod history;
mod keeper;
mod names;
mod open;
mod own;
mod progress;
mod slots;
mod store;
mod unlocks;

pub(crate) use keeper::Keeper;
pub use names::SlotName;
pub(crate) use open::Opening;
pub use open::{START_BYTES, open_alone};
pub use own::{change_own, read_own};
pub(crate) use progress::Progress;
pub use slots::SaveFolder;
pub use store::{Facts, Pending, Store};
