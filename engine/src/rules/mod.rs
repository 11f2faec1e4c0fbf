//! The rulebook, by subject.
//!
//! A rule that can refuse comes in two halves: a method of [`Situation`] or a function, which only
//! reads and says what would be done, and a method of [`Rules`], which does it and cannot fail.
//! This module imports `state`, `world` and `pack`, and knows nothing of scenes.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

mod belongings;
mod combat;
mod context;
mod effects;
mod map;
mod progress;
mod referee;
mod showdown;
mod song;
mod time;

pub(crate) use belongings::{
    Lot, Swap, check_harvest, check_lock, check_parting, check_store, check_swap, slot_for, spare,
    tool_for,
};
pub(crate) use combat::{Arm, Fighter, blows_to_deal, gain_from_dose};
pub use combat::{Blow, Forecast, Matchup, Odds, Verdict};
pub(crate) use context::{Rules, Situation};
pub(crate) use effects::{Cause, FIGHTS, Fallen, Parties, Party, YIELDS};
pub use map::Danger;
pub(crate) use map::{Regrowth, check_portal};
pub(crate) use time::{Action, ticks_at_speed};
