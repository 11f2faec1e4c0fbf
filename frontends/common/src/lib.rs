//! What both executables need. A frontend hands the [`driver::Driver`] typed lines or chosen
//! requests, and draws the [`screens::Screen`] that it describes.
//!
//! Each module imports only the engine, the bots and those below it: [`json`] and
//! [`replay`], [`args`], [`driver`], [`scaffold`], [`screens`], [`recording`], [`prompt`], [`net`], [`words`], [`settings`],
//! [`saves`], [`files`], [`library`].

pub mod args;
mod copying;
pub mod driver;
pub mod files;
pub mod json;
pub mod library;
mod metronome;
pub mod net;
pub mod prompt;
pub mod recording;
pub mod replay;
pub mod saves;
pub mod scaffold;
pub mod screens;
pub mod settings;
pub mod words;
