//! Listens for guests, and lets in those who have the version, the code and the pack.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;
use tomlquest_driver::together::{Arrival, Door, Offer, ToGuest, ToHost, Wake};
use tomlquest_screens::together::{Parting, VERSION};
use tomlquest_screens::words::Language;

use super::link::{Limits, Line};

/// Counting those that are still in their handshake, or being closed.
const MOST_CONNECTIONS: usize = 32;
const MOST_TRIES_EACH: u32 = 5;
const MOST_TRIES: u32 = 50;
/// A listener cannot be woken to be closed, so it is looked at this often.
const POLL: Duration = Duration::from_millis(25);
/// None of these is easily taken for another.
const CODE_LETTERS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

struct Terms {
    code: Option<String>,
    offer: Offer,
    fingerprint: String,
    wrong_codes: Mutex<HashMap<IpAddr, u32>>,
    arrivals: Sender<Arrival>,
    wake: Wake,
}

pub(super) struct TcpDoor {
    address: SocketAddr,
    code: Option<String>,
    arrivals: Receiver<Arrival>,
    /// The thread ends once the first is dropped.
    open: Option<(Arc<()>, JoinHandle<()>)>,
}

fn needs_code(address: SocketAddr) -> bool {
    !address.ip().is_loopback()
}

fn new_code() -> io::Result<String> {
    let mut bytes = [0; 6];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes
        .iter()
        .map(|&byte| char::from(CODE_LETTERS[usize::from(byte) % CODE_LETTERS.len()]))
        .collect())
}

impl TcpDoor {
    pub fn open(
        addresses: &[SocketAddr],
        asks_code: bool,
        (offer, fingerprint): (Offer, String),
        wake: Wake,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(addresses)?;
        listener.set_nonblocking(true)?;
        let (address, (tell, arrivals), is_open) =
            (listener.local_addr()?, channel(), Arc::new(()));
        let code = (asks_code || needs_code(address)).then(new_code).transpose()?;
        let terms = Arc::new(Terms {
            code: code.clone(),
            offer,
            fingerprint,
            wrong_codes: Mutex::default(),
            arrivals: tell,
            wake,
        });
        let watched = Arc::downgrade(&is_open);
        let thread = thread::Builder::new().spawn(move || listen(&listener, &terms, &watched))?;
        Ok(Self { address, code, arrivals, open: Some((is_open, thread)) })
    }
}

impl Door for TcpDoor {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    fn next_arrival(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }
}

impl Drop for TcpDoor {
    /// The port is free again by the time this returns.
    fn drop(&mut self) {
        if let Some((is_open, thread)) = self.open.take() {
            drop(is_open);
            let _ = thread.join();
        }
    }
}

fn listen(listener: &TcpListener, terms: &Arc<Terms>, is_open: &Weak<()>) {
    let mut connections: Vec<Weak<()>> = Vec::new();
    while is_open.strong_count() > 0 {
        let Ok((stream, peer)) = listener.accept() else {
            thread::sleep(POLL);
            continue;
        };
        connections.retain(|connection| connection.strong_count() > 0);
        if connections.len() >= MOST_CONNECTIONS {
            let _ = Line::new(stream, Limits::OF_GUEST, Arc::default())
                .map(|line| line.send(&ToGuest::Bye(Parting::Full)));
            continue;
        }
        let (token, terms) = (Arc::new(()), terms.clone());
        connections.push(Arc::downgrade(&token));
        // With no thread to be had, the connection is closed.
        let _ = thread::Builder::new().spawn(move || terms.receive(stream, peer.ip(), token));
    }
}

impl Terms {
    fn receive(&self, stream: TcpStream, from: IpAddr, token: Arc<()>) -> io::Result<()> {
        let mut line = Line::new(stream, Limits::OF_GUEST, token)?;
        match self.handshake(&mut line, from) {
            Ok((name, language)) => {
                let _ = self.arrivals.send(Arrival {
                    name,
                    language,
                    link: line.into_link(self.wake.clone())?,
                });
                (self.wake)();
            }
            Err(why) => line.close(&ToGuest::Bye(why)),
        }
        Ok(())
    }

    fn handshake(&self, line: &mut Line, from: IpAddr) -> Result<(String, Language), Parting> {
        // Another version's greeting may have another shape.
        let hello: Value = line.receive()?;
        if hello["hello"]["version"].as_str().ok_or(Parting::Garbage)? != VERSION {
            return Err(Parting::Version(VERSION.to_owned()));
        }
        let Ok(ToHost::Hello { name, code, language, .. }) = serde_json::from_value(hello) else {
            return Err(Parting::Garbage);
        };
        self.check_code(&code, from)?;
        line.send(&ToGuest::Offer(self.offer.clone()))?;
        match line.receive()? {
            ToHost::Pack(fingerprint) if fingerprint == self.fingerprint => {
                Ok((name, language.parse().unwrap_or_default()))
            }
            ToHost::Pack(_) => Err(Parting::Pack(self.offer.pack.clone())),
            _ => Err(Parting::Garbage),
        }
    }

    /// Giving none is not a try, since it cannot be right.
    fn check_code(&self, given: &str, from: IpAddr) -> Result<(), Parting> {
        let Some(code) = &self.code else { return Ok(()) };
        let (given, mut wrong) = (
            given.replace([' ', '-'], ""),
            self.wrong_codes.lock().unwrap_or_else(PoisonError::into_inner),
        );
        if wrong.get(&from) >= Some(&MOST_TRIES_EACH) || wrong.values().sum::<u32>() >= MOST_TRIES {
            return Err(Parting::Tries);
        }
        if given.eq_ignore_ascii_case(code) {
            return Ok(());
        }
        if !given.is_empty() {
            *wrong.entry(from).or_default() += 1;
        }
        Err(Parting::Code)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_loopback_goes_without_a_code() {
        let needs = ["127.0.0.1:1", "[::1]:1", "0.0.0.0:1", "[::]:1", "192.0.2.1:1"]
            .map(|address| super::needs_code(address.parse().unwrap()));
        assert_eq!(needs, [false, false, true, true, true]);
    }
}
