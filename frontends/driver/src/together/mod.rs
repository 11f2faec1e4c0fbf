//! Playing with other people. The host has the one true game, and a guest sends orders and gets what its
//! own seat knows. `wire` is what their lines say, and a [`Network`] carries them. Neither side trusts the
//! other. `docs/together.md` gives the limits.

mod greeting;
mod guest;
mod host;
mod network;
mod party;
mod patch;
mod wire;

pub use greeting::{Admitted, JoinError, greet};
pub(crate) use guest::{Guest, Heard};
pub(crate) use host::{Host, News};
pub use network::{Arrival, Door, Knock, Link, Network, Wake};
pub(crate) use party::Party;
pub(crate) use wire::chat_text;
pub use wire::{Offer, Order, ToGuest, ToHost, encode};
