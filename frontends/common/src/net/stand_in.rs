//! A peer that needs no socket and no handshake, so that a fuzzer can speak for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, channel};

use tomlquest_engine::pack::Pack;

use super::door::{Arrival, Door};
use super::link::Link;
use super::{Guest, Host, Parting};
use crate::words::Language;

/// The other end of a connection.
pub struct StandIn {
    pub(super) tell: SyncSender<Result<Vec<u8>, Parting>>,
    pub(super) queued: Receiver<Vec<u8>>,
}

impl StandIn {
    /// Sends a line, unless too many are waiting to be heard.
    pub fn say(&self, line: &[u8]) {
        let _ = self.tell.try_send(Ok(line.to_vec()));
    }

    /// The lines that have been sent to it since it was last asked.
    pub fn heard(&self) -> impl Iterator<Item = Vec<u8>> {
        self.queued.try_iter()
    }

    pub(crate) fn with_host(pack: &Pack) -> (Self, Host) {
        let ((peer, link), (tell, arrivals)) = (Link::stand_in(), channel());
        let _ = tell.send(Arrival { name: String::new(), language: Language::default(), link });
        (peer, Host::behind(Door::closed(arrivals), pack, "", "Host"))
    }

    pub(crate) fn with_guest(pack: Arc<Pack>) -> (Self, Guest) {
        let (peer, link) = Link::stand_in();
        (peer, Guest::new(link, pack))
    }
}
