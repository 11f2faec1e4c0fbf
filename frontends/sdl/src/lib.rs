//! The window's game, all but the window: an [`App`] takes [`Input`]s and paints a [`Canvas`].
//!
//! Only `present` needs SDL, so every screen can be tested anywhere; the executable, like a web page, only shows the
//! canvas, plays the [`Mixer`] and passes events on. `app` imports `screens`, then `ui`, then
//! `motion`. None of them holds a rule.

mod app;
mod calibration;
mod controls;
mod cues;
mod motion;
#[cfg(feature = "sdl")]
mod present;
mod screens;
mod ui;

pub use app::{App, Input, KeepSettings, Touch};
pub use controls::Control;
#[cfg(feature = "sdl")]
pub use present::present;
pub use tomlquest_paint::{Canvas, Rect};
pub use tomlquest_sound::Mixer;
pub use ui::Wish;
