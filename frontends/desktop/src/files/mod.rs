//! Users' files: reading them within a limit, and writing them so that nothing is lost.

mod draft;
mod drive;
mod lock;
mod output;
mod reading;

pub use draft::Draft;
pub(crate) use drive::Drive;
pub use output::{Inputs, Output};
pub(crate) use reading::read_start;
pub use reading::{read, read_text};
