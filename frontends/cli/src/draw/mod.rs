//! Turns screens into lines of styled text. Nothing here reads or writes the terminal.

mod frame;
mod lanes;
mod map;
mod panels;
mod prose;
mod text;

pub use frame::{Frame, Room};
pub use map::preview;
pub use prose::prose;
pub use text::{Colors, Text, columns};
