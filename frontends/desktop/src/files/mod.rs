//! Users' files: reading them within a limit, and writing them so that nothing is lost.

mod draft;
mod lock;
mod output;
mod own;
mod reading;

pub(crate) use draft::{Draft, sweep};
pub(crate) use lock::lock;
pub use output::{Inputs, Output};
pub(crate) use own::{change_own, read_own};
pub use reading::{read, read_text};
pub(crate) use reading::{read_end, read_start};
