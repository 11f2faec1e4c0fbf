//! Playing together over TCP. `door` lets guests in, and `link` carries lines within bounds.

mod address;
mod door;
mod link;

use std::io;
use std::net::TcpStream;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tomlquest_driver::library::Library;
use tomlquest_driver::together::{
    Admitted, Door, JoinError, Knock, Link, Network, Offer, ToGuest, Wake, greet,
};
use tomlquest_screens::together::{Hosting, Joining, Parting};
use tomlquest_screens::words::Language;

use self::address::resolve;
use self::door::TcpDoor;
use self::link::{Limits, Line, PATIENCE};

pub(crate) struct Tcp;

type Answer = Result<(Admitted, Box<dyn Link>), JoinError>;

impl Network for Tcp {
    fn open_door(
        &self,
        hosting: &Hosting,
        offer: Offer,
        fingerprint: String,
        wake: Wake,
    ) -> io::Result<Box<dyn Door>> {
        let addresses = resolve(hosting.listen.as_deref().unwrap_or("127.0.0.1"))?;
        Ok(Box::new(TcpDoor::open(&addresses, hosting.ask_code, (offer, fingerprint), wake)?))
    }

    fn knock(
        &self,
        joining: Joining,
        library: Library,
        language: Language,
        wake: Wake,
    ) -> Box<dyn Knock> {
        Box::new(Handshake(thread::spawn(move || join(&joining, &library, language, wake))))
    }
}

fn connect(address: &str) -> io::Result<Line> {
    let tries = resolve(address)?.into_iter().map(|it| TcpStream::connect_timeout(&it, PATIENCE));
    let mut failure = io::ErrorKind::AddrNotAvailable.into();
    let stream = tries.take(3).find_map(|tried| tried.map_err(|error| failure = error).ok());
    Line::new(stream.ok_or(failure)?, Limits::OF_HOST, Arc::default())
}

fn join(joining: &Joining, library: &Library, language: Language, wake: Wake) -> Answer {
    let mut line = connect(&joining.address).map_err(JoinError::Unreachable)?;
    // A host that is full says so and closes at once, so a failure to send is not the last word.
    let admitted =
        greet(joining, library, language, |message| match (line.send(message), line.receive()) {
            (_, farewell @ Ok(ToGuest::Bye(_))) => farewell,
            (sent, answer) => sent.and(answer),
        })?;
    Ok((admitted, line.into_link(wake).map_err(JoinError::Unreachable)?))
}

struct Handshake(JoinHandle<Answer>);

impl Knock for Handshake {
    fn is_answered(&self) -> bool {
        self.0.is_finished()
    }

    fn answer(self: Box<Self>) -> Answer {
        self.0.join().unwrap_or(Err(JoinError::Broken(Parting::Closed)))
    }
}
