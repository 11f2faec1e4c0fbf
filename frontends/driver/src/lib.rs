//! A game in play, with all that surrounds it. A frontend hands the [`Driver`] typed lines or chosen
//! requests, and draws the screen that it describes.
//!
//! The driver's parts each own their state, and none knows of the driver: `play` has the game and
//! whatever gives its commands, `display` the menus and the log, `saves` what keeps the game, `editing`
//! what follows a pack's edits, [`together`] the other players, and [`recording`] the tape. Files, clocks
//! and sockets are passed in, as an [`outside::Outside`], and packs as a [`library::Library`].

pub mod bundle;
mod display;
mod driver;
mod editing;
mod hash;
pub mod json;
mod json_line;
pub mod library;
mod options;
pub mod outside;
mod play;
pub mod recording;
pub mod replay;
mod reply;
pub mod saves;
pub mod settings;
pub mod together;

pub use display::Log;
pub use driver::Driver;
pub use hash::fnv;
pub use json_line::json_line;
pub use options::Options;
pub use play::Push;
pub use reply::Reply;
