//! The game in play, and whatever gives its commands: keys, errands, a bot and the clock.

mod afterglow;
mod autoplay;
mod chore;
mod controls;
mod errand;
mod metronome;
mod session;
mod tally;

pub(crate) use afterglow::Afterglow;
pub(crate) use autoplay::{Autoplay, BotsMove};
pub(crate) use controls::Controls;
pub use controls::Push;
pub(crate) use errand::{Next, Running};
pub(crate) use metronome::Metronome;
pub(crate) use session::Session;
pub(crate) use tally::count_into;
