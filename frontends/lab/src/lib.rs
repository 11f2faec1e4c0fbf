//! The balance lab: bots play whole games, and the results are added up. It imports the bots and
//! the engine.

mod check;
mod game;
mod sim;

pub use check::{Checked, Verdict, check};
pub use game::{Ending, Played, play};
pub use sim::{Percentiles, Plan, SimError, Summary, simulate};
