//! Turns, timers and days.

mod calendar;
mod turns;

pub(crate) use turns::{Action, ticks_at_speed};
