//! What needs what, and so what to do next.
//!
//! `atlas` reduces the maps to a few places, and `needs` joins those to the pack's tables in one
//! `graph`. `prospects` solves it from where a player stands, with `outfit` deciding which foes
//! can be beaten. The [`Advisor`] picks an aim, and `planner` follows the graph down to the first
//! thing to do about it; `trail` and `roving` do the same for a story, on a map that changes. `proof` uses the same kind of graph, for a pack and not for a game, to show
//! what can never be done. This module imports `game` and all below.

mod advisor;
mod atlas;
mod graph;
mod habits;
mod needs;
mod options;
mod outfit;
mod packing;
mod planner;
mod proof;
mod prospects;
mod roving;
mod supply;
mod trail;
mod wants;

pub use advisor::{Advice, Advisor, Aim, Impasse, Step};
pub use habits::Habits;
pub use proof::{Examination, Prospect, examine};
pub use wants::Want;
