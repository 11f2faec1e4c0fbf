//! A network with no socket and no handshake, so that a fuzzer can speak for the other side.

use std::collections::VecDeque;
use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use tomlquest_driver::library::{Library, Origin, PackChoice};
use tomlquest_driver::together::{
    Admitted, Arrival, Door, JoinError, Knock, Link, Network, Offer, Wake,
};
use tomlquest_engine::pack::Loaded;
use tomlquest_screens::together::{Hosting, Joining, Lobby, Member, Parting};
use tomlquest_screens::words::Language;

const MOST_UNHEARD_LINES: usize = 16;

#[derive(Default)]
struct Lines {
    said: VecDeque<Vec<u8>>,
    heard: Vec<Vec<u8>>,
}

/// The other end of every connection that a driver makes: one guest, or a host of a pack.
#[derive(Clone)]
pub(crate) struct StandIn {
    lines: Arc<Mutex<Lines>>,
    has_arrived: Arc<AtomicBool>,
    loaded: Arc<Loaded>,
}

impl StandIn {
    pub fn with_pack(id: &str) -> Self {
        let loaded =
            Library::default().load(&PackChoice::new(id, [])).expect("a bundled pack loads");
        Self { lines: Arc::default(), has_arrived: Arc::default(), loaded: Arc::new(loaded) }
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.lines.lock().expect("nothing panics while it holds them")
    }

    fn start_over(&self) -> Box<Self> {
        *self.lines() = Lines::default();
        self.has_arrived.store(false, Ordering::Relaxed);
        Box::new(self.clone())
    }

    /// Sends a line, unless too many are waiting to be heard.
    pub fn say(&self, line: &[u8]) {
        let said = &mut self.lines().said;
        said.extend((said.len() < MOST_UNHEARD_LINES).then(|| line.to_vec()));
    }

    /// The lines that have been sent to it since it was last asked.
    pub fn heard(&self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.lines().heard)
    }
}

impl Network for StandIn {
    fn open_door(&self, _: &Hosting, _: Offer, _: String, _: Wake) -> io::Result<Box<dyn Door>> {
        Ok(self.start_over())
    }

    fn knock(&self, _: Joining, _: Library, _: Language, _: Wake) -> Box<dyn Knock> {
        self.start_over()
    }
}

impl Door for StandIn {
    fn address(&self) -> SocketAddr {
        ([127, 0, 0, 1], 0).into()
    }

    fn code(&self) -> Option<&str> {
        None
    }

    fn next_arrival(&self) -> Option<Arrival> {
        let arrival = || Arrival {
            name: String::new(),
            language: Language::default(),
            link: Box::new(self.clone()),
        };
        (!self.has_arrived.swap(true, Ordering::Relaxed)).then(arrival)
    }
}

impl Knock for StandIn {
    fn is_answered(&self) -> bool {
        true
    }

    fn answer(self: Box<Self>) -> Result<(Admitted, Box<dyn Link>), JoinError> {
        let (loaded, member) =
            (Loaded::clone(&self.loaded), Member { name: String::new(), is_ready: false });
        let song = loaded.pack.songs.keys().next().map(str::to_owned);
        let lobby = Lobby { members: vec![member; 2], own: 1, song, seats: 2 };
        Ok((Admitted { origin: Origin::of(&loaded, Vec::new()), loaded, lobby }, self))
    }
}

impl Link for StandIn {
    fn send_line(&self, line: Vec<u8>) {
        self.lines().heard.push(line);
    }

    fn next_line(&self) -> Result<Option<Vec<u8>>, Parting> {
        Ok(self.lines().said.pop_front())
    }

    fn flush(&self, patience: Duration) -> Duration {
        patience
    }
}
