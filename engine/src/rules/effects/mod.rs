//! Effects and conditions: the closed vocabulary, carried out.

mod apply;
mod becoming;
mod chain;
mod conditions;
mod futility;
mod reach;
mod reckoning;
mod spawning;

pub(crate) use chain::Chain;
pub(crate) use reach::Cause;
pub(crate) use reckoning::{FIGHTS, Fallen, Parties, Party, YIELDS};
