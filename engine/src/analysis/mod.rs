//! Reading a game without playing it. `hints` works out what to do next in one game, and `proof` what
//! can never be done in a pack. Both solve a `graph` of what needs what. This module imports `game`
//! and all below.

mod graph;
mod hints;
mod proof;

pub use hints::{Advice, Advisor, Aim, Habits, Impasse, Step, Want};
pub use proof::{Examination, Winnability, examine};
