//! `sim`, `compare`, `tune` and `solve`, each with its arguments.

mod compare;
mod games;
mod sim;
mod solve;
mod tune;

pub use compare::Compare;
pub use sim::Sim;
pub use solve::Solve;
pub use tune::Tune;
