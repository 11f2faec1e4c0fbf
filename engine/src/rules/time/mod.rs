//! Turns, timers and days.

mod calendar;
mod growth;
mod turns;

pub(crate) use turns::{Action, ticks_at_speed};
