//! Players that are programs. A bot gets a view and gives a command, as a person at the prompt
//! does. It imports only the engine, and holds no rule.
//!
//! Its usual play is its `routine`, which follows the engine's advisor. `foresight` rehearses that on a
//! copy, and where it would fail, has a `search` try `errands` with the real rules.

mod attempts;
mod bot;
mod company;
mod devices;
mod errands;
mod foresight;
mod guide;
mod map_fight;
mod outright;
mod routine;
mod scene_fight;
mod search;
mod showdown;
mod song;
mod temperament;
mod trials;
mod watchdog;

pub use attempts::{Attempt, Attempts, Upshot};
pub use bot::Bot;
pub use company::Company;
pub use guide::Guide;
pub use map_fight::careful_action;
pub use outright::win_outright;
pub use scene_fight::careful_round;
pub use temperament::Temperament;

/// The manual's examples, which use all three library crates.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
