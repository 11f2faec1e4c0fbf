//! Reading a game without playing it. `hints` works out what to do next in one game, and `proof` what
//! can never be done in a pack. Both solve a `graph` of what needs what. `moves` lists all that can be
//! done, for a search that must miss nothing, and `scope` tells which records can still come into a game.
//! This module imports `game`
//! and all below.

mod graph;
mod hints;
mod moves;
mod proof;
mod scope;

pub use hints::{Advice, Advisor, Aim, Chore, Habits, Impasse, Step, Sums, Want};
pub use moves::{Doubts, Freedom, Move, Moves, Position};
pub use proof::{Examination, Need, Winnability, examine, needs, trigger_path};
pub use scope::{Ask, Scope};
