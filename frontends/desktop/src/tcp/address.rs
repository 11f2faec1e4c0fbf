//! The addresses that people type.

use std::net::{SocketAddr, ToSocketAddrs};

use tomlquest_screens::together::USUAL_PORT;

/// A host with or without a port.
pub(super) fn resolve(address: &str) -> std::io::Result<Vec<SocketAddr>> {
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
