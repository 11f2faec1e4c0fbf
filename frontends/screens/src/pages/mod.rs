//! What a player can read at any time, and the goal.

mod fighters;
mod goal;
mod inspect;
mod runs;
mod sheets;
mod surroundings;

pub use fighters::Chances;
