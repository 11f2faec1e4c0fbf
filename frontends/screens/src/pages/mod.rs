//! What a player can read at any time, and the goal.

mod goal;
mod inspect;
mod sheets;
mod surroundings;
