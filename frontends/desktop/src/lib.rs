//! What the two executables need of a desktop computer: its files, its clock, TCP, and the options of the
//! command line. [`outside`] is all that a driver is given of them.

pub mod args;
mod copying;
mod disk;
pub mod files;
mod importing;
mod language;
mod machine;
mod place;
pub mod places;
pub mod rewriting;
pub mod scaffold;
pub mod settings;
mod tcp;
pub mod translating;
mod watcher;

use std::sync::Arc;

pub use language::system_language;
pub use place::Place;
use tomlquest_driver::outside::Outside;
pub use watcher::FolderWatcher;

/// This computer, with saves kept in a place.
pub fn outside(saves: Place) -> Outside {
    Outside {
        machine: Arc::new(machine::ThisMachine::new()),
        files: Some(Arc::new(disk::Disk { saves })),
        network: Some(Arc::new(tcp::Tcp)),
    }
}
