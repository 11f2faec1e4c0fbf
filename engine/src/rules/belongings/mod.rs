//! What is done with items: using, wearing, storing, harvesting, crafting, trading and unlocking.

mod containers;
mod giving;
mod harvest;
mod locks;
mod parting;
mod swap;
mod throwing;
mod trade;
mod using;
mod wearing;

pub(crate) use harvest::{check_harvest, tool_for};
pub(crate) use locks::check_lock;
pub(crate) use parting::{check_parting, spare};
pub(crate) use swap::{Swap, check_swap};
pub(crate) use using::{Lot, check_store, slot_for};
