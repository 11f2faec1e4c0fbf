//! Effects and conditions: the closed vocabulary, carried out.

mod apply;
mod chain;
mod conditions;
mod futility;
mod reach;
mod spawning;

pub(crate) use chain::Chain;
pub(crate) use reach::Cause;
