//! What is on show besides the game: the open menu, and the log.

mod log;
mod menus;

pub use log::Log;
pub(crate) use menus::{Cover, Menus};
