//! The lab's commands, each with its arguments.

mod balance;
mod compare;
mod files;
mod games;
mod progress;
mod rank;
mod sim;
mod solve;
mod studied;
mod sweep;
mod tune;
mod why;

pub use balance::Balance;
pub use compare::Compare;
pub use rank::Rank;
pub use sim::Sim;
pub use solve::Solve;
pub use sweep::Sweep;
pub use tune::Tune;
pub use why::Why;
