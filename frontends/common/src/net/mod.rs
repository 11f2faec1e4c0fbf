//! Playing together over TCP. The [`Host`] has the one true game; a [`Guest`] sends orders and gets
//! its own seat's view. `door` lets guests in, `link` carries lines within bounds, and `wire` is what
//! the lines say. Neither side trusts the other. `docs/together.md` gives the limits.

mod door;
mod guest;
mod host;
mod link;
mod parting;
mod patch;
#[cfg(feature = "stand-ins")]
mod stand_in;
mod wire;

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

pub(crate) use guest::{Guest, Heard, JoinError};
pub(crate) use host::{Host, News};
#[cfg(feature = "stand-ins")]
pub use stand_in::StandIn;
pub use wire::{Lobby, Member, Parting};
pub(crate) use wire::{Order, VERSION, chat_text};

/// The port of an address that gives none.
pub const USUAL_PORT: u16 = 7457;

/// Called from another thread when there is something to listen to.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// How to host. The default listens on loopback.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[non_exhaustive]
pub struct Hosting {
    /// Where to listen; 0.0.0.0 lets other computers join, with a code [default: 127.0.0.1:7457]
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    /// Ask guests for the join code on loopback too
    #[arg(long)]
    pub ask_code: bool,
    /// What the others call you
    #[arg(long)]
    pub name: Option<String>,
    /// The id of a difficulty, if not the one that the pack is loaded at.
    #[arg(skip)]
    pub at_difficulty: Option<String>,
}

/// Whom to join.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[non_exhaustive]
pub struct Joining {
    /// The host's name or address, and its port if that is not 7457
    #[arg(value_name = "ADDR")]
    pub address: String,
    /// The join code that the host shows
    #[arg(long)]
    pub code: Option<String>,
    /// What the others call you
    #[arg(long)]
    pub name: Option<String>,
    /// The folder of the host's pack, if its id does not find it
    #[arg(long)]
    pub pack: Option<String>,
}

/// A host with or without a port.
fn resolve(address: &str) -> std::io::Result<Vec<SocketAddr>> {
    let address = address.trim();
    let has_port = address
        .rsplit_once(':')
        .is_some_and(|(host, _)| !host.contains(':') || host.ends_with(']'));
    Ok(if has_port {
        address.to_socket_addrs()?
    } else {
        (address.trim_matches(['[', ']']), USUAL_PORT).to_socket_addrs()?
    }
    .collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_takes_the_usual_port_unless_it_has_one() {
        for (typed, meant) in [
            ("127.0.0.1", "127.0.0.1:7457"),
            (" 127.0.0.1:9 ", "127.0.0.1:9"),
            ("::1", "[::1]:7457"),
            ("[::1]", "[::1]:7457"),
            ("[::1]:9", "[::1]:9"),
        ] {
            assert_eq!(super::resolve(typed).unwrap()[0].to_string(), meant);
        }
    }
}
