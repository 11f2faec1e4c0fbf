//! `sim`, `compare` and `tune`, each with its arguments.

mod compare;
mod games;
mod sim;
mod tune;

pub use compare::Compare;
pub use sim::Sim;
pub use tune::Tune;
