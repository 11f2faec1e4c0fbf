//! What to do next, for hints and for bots.
//!
//! `atlas` reduces the maps to a few places, and `needs` joins those to the pack's tables in one graph.
//! `reachable` solves it from where a player stands, with `gear` deciding which foes can be beaten.
//! The [`Advisor`] picks one of the `aims`, and `planner` follows the graph down to the first thing to
//! do about it, with `getting_items` and `bag_room`. `story` and `walking` do the same from the
//! effects' accounts, on a map that changes.

mod adventure;
mod advice;
mod advisor;
mod aims;
mod atlas;
mod bag_room;
mod chores;
mod gates;
mod gear;
mod getting_items;
mod habits;
mod needs;
mod planner;
mod prowess;
mod reachable;
mod scouting;
mod story;
mod sums;
mod tending;
mod trails;
mod walking;

pub use advice::{Advice, Aim, Impasse, Step, Want};
pub use advisor::Advisor;
pub use chores::Chore;
pub use habits::Habits;
pub use sums::Sums;
