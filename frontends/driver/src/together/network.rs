//! What hosts and guests need of a network.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tomlquest_screens::together::{Hosting, Joining, Parting};
use tomlquest_screens::words::Language;

use super::greeting::{Admitted, JoinError};
use super::wire::{Offer, encode};
use crate::library::Library;

/// Called from another thread when there is something to attend to.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// A way to other players.
pub trait Network: Send + Sync {
    /// Lets in the guests who can play what is offered, and have a pack with this fingerprint.
    fn open_door(
        &self,
        hosting: &Hosting,
        offer: Offer,
        fingerprint: String,
        wake: Wake,
    ) -> io::Result<Box<dyn Door>>;
    /// Starts to ask a host to let the player in.
    fn knock(
        &self,
        joining: Joining,
        library: Library,
        language: Language,
        wake: Wake,
    ) -> Box<dyn Knock>;
}

/// Where guests come in. It closes when it is dropped.
pub trait Door {
    /// Where it listens.
    fn address(&self) -> SocketAddr;
    /// The code that guests need, if any.
    fn code(&self) -> Option<&str>;
    /// The next guest who has passed the handshake, if one has.
    fn next_arrival(&self) -> Option<Arrival>;
}

/// A guest who has passed the handshake.
pub struct Arrival {
    /// As they gave it.
    pub name: String,
    /// What they are to be refused in.
    pub language: Language,
    /// Their connection.
    pub link: Box<dyn Link>,
}

/// A host who is being asked to let the player in.
pub trait Knock {
    /// Whether `answer` would not have to wait.
    fn is_answered(&self) -> bool;
    /// Waits for the handshake, which is bounded.
    fn answer(self: Box<Self>) -> Result<(Admitted, Box<dyn Link>), JoinError>;
}

/// A connection that never blocks. Once it is dropped, what is queued is still sent.
pub trait Link: Send {
    /// With too much queued already, the line is left out and `next_line` ends the connection.
    fn send_line(&self, line: Vec<u8>);
    /// The next line, if one has come.
    fn next_line(&self) -> Result<Option<Vec<u8>>, Parting>;
    /// Waits at most so long for what is queued to be written, and gives the time that is left.
    fn flush(&self, patience: Duration) -> Duration;
}

impl dyn Link {
    pub(super) fn send(&self, message: &impl Serialize) {
        self.send_line(encode(message));
    }

    pub(super) fn receive<T: DeserializeOwned>(&self) -> Result<Option<T>, Parting> {
        let decode = |line: Vec<u8>| serde_json::from_slice(&line).map_err(|_| Parting::Garbage);
        self.next_line()?.map(decode).transpose()
    }
}
