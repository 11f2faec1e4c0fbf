//! The guest's side: joining, and a stand-in for the host's game that is made from what it sends.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use tomlquest_engine::game::{Event, Events, Game, Knowledge, SeatId, Sight};
use tomlquest_engine::pack::{Loaded, MAX_SEATS, Pack, Setting};

use super::link::{Limits, Line, Link, PATIENCE};
use super::wire::{Offer, ToGuest, ToHost, VERSION, chat_text, fingerprint, name_text, plain};
use super::{Joining, Lobby, Order, Parting, Wake, patch, resolve};
use crate::library::{Library, Origin, PackChoice};
use crate::words::Language;

const MOST_SETTINGS: usize = 64;
const MOST_UNANSWERED: usize = 64;
const MOST_EVENTS: usize = 4096;

/// Why a guest did not get in.
pub(crate) enum JoinError {
    Unreachable(std::io::Error),
    /// The host's pack has this id, and cannot be loaded here.
    NoPack(String),
    Refused(Parting),
    Broken(Parting),
}

/// Something that a guest has heard. All text in it is plain.
pub(crate) enum Heard {
    Lobby,
    Begin(Vec<String>),
    View(Box<Game>, SeatId, Vec<Event>),
    Refused(String),
    Chat(String, String),
    Went(String, Parting),
    /// The host has ended the connection, and said why.
    Dropped(Parting),
}

pub(crate) struct Guest {
    link: Link,
    pack: Arc<Pack>,
    pub lobby: Lobby,
    sight: Value,
    /// The orders that the host's last view does not take account of.
    unanswered: VecDeque<Order>,
}

impl Parting {
    fn plain(self) -> Self {
        match self {
            Self::Version(text) => Self::Version(plain(&text, 30)),
            Self::Pack(text) => Self::Pack(plain(&text, 40)),
            other => other,
        }
    }
}

/// The host names a pack only by its id, and cannot set what it extends, so it opens no other folder here.
fn load(offer: &Offer, library: &Library, folder: Option<&str>) -> Option<(Loaded, Origin)> {
    let settings: Vec<Setting> = offer
        .settings
        .iter()
        .take(MOST_SETTINGS)
        .map(|setting| setting.parse().ok())
        .collect::<Option<_>>()?;
    let mut choice = PackChoice::new(folder.unwrap_or(&offer.pack), settings.clone());
    choice.difficulty.clone_from(&offer.difficulty);
    let loaded =
        if folder.is_some() { library.load(&choice) } else { library.load_by_id(&choice) }.ok()?;
    let origin = Origin::of(&loaded, settings);
    Some((loaded, origin))
}

impl Guest {
    /// It waits for the handshake, which is bounded.
    pub fn join(
        joining: &Joining,
        library: &Library,
        language: Language,
        wake: Wake,
    ) -> Result<(Self, Loaded, Origin), JoinError> {
        let connect = || {
            let tries = resolve(&joining.address)?
                .into_iter()
                .map(|address| TcpStream::connect_timeout(&address, PATIENCE));
            let mut failure = std::io::ErrorKind::AddrNotAvailable.into();
            let stream =
                tries.take(3).find_map(|tried| tried.map_err(|error| failure = error).ok());
            Line::new(stream.ok_or(failure)?, Limits::OF_HOST, Arc::default())
        };
        let mut line = connect().map_err(JoinError::Unreachable)?;
        // A host that is full says so and closes at once, so a failure to send is not the last word.
        let mut ask = |message: ToHost| match (line.send(&message), line.receive()) {
            (_, Ok(ToGuest::Bye(why))) => Err(JoinError::Refused(why.plain())),
            (sent, answer) => sent.and(answer).map_err(JoinError::Broken),
        };
        let (name, code) = (
            name_text(joining.name.as_deref().unwrap_or_default()),
            plain(joining.code.as_deref().unwrap_or_default(), 30),
        );
        let hello = ToHost::Hello {
            version: VERSION.to_owned(),
            name,
            code,
            language: language.code().to_owned(),
        };
        let ToGuest::Offer(offer) = ask(hello)? else {
            return Err(JoinError::Broken(Parting::Garbage));
        };
        let (loaded, origin) = load(&offer, library, joining.pack.as_deref())
            .ok_or_else(|| JoinError::NoPack(plain(&offer.pack, 40)))?;
        let ToGuest::Lobby(lobby) = ask(ToHost::Pack(fingerprint(&loaded)))? else {
            return Err(JoinError::Broken(Parting::Garbage));
        };
        let link = line.into_link(wake).map_err(JoinError::Unreachable)?;
        let mut guest = Self::new(link, loaded.pack.clone());
        guest.take_lobby(lobby).map_err(JoinError::Broken)?;
        Ok((guest, loaded, origin))
    }

    pub(super) fn new(link: Link, pack: Arc<Pack>) -> Self {
        Self {
            link,
            pack,
            lobby: Lobby::default(),
            sight: Value::Null,
            unanswered: VecDeque::new(),
        }
    }

    fn take_lobby(&mut self, mut lobby: Lobby) -> Result<(), Parting> {
        let is_known = lobby
            .song
            .as_ref()
            .map_or(self.pack.showdown.is_some(), |id| self.pack.songs.find(id).is_some());
        if !is_known
            || !(1..lobby.members.len()).contains(&lobby.own)
            || lobby.members.len() > MAX_SEATS as usize
        {
            return Err(Parting::Garbage);
        }
        lobby.members.iter_mut().for_each(|member| member.name = name_text(&member.name));
        self.lobby = lobby;
        Ok(())
    }

    pub fn set_ready(&self, is_ready: bool) {
        self.link.send(&ToHost::Ready(is_ready));
    }

    pub fn chat(&self, text: &str) {
        self.link.send(&ToHost::Chat(chat_text(text)));
    }

    pub fn order(&mut self, order: Order) {
        if self.unanswered.len() < MOST_UNANSWERED {
            self.unanswered.push_back(order);
            self.link.send(&ToHost::Order(order));
        }
    }

    /// Whether the view is behind an order whose outcome only the host knows.
    pub fn is_awaiting(&self) -> bool {
        self.unanswered.iter().any(|order| !order.is_foreseen())
    }

    /// The next thing that has come, or why nothing more will.
    pub fn listen(&mut self) -> Result<Option<Heard>, Parting> {
        let Some(message) = self.link.receive()? else { return Ok(None) };
        Ok(Some(match message {
            ToGuest::Offer(_) => return Err(Parting::Garbage),
            ToGuest::Bye(why) => Heard::Dropped(why.plain()),
            ToGuest::Lobby(lobby) => self.take_lobby(lobby).map(|()| Heard::Lobby)?,
            ToGuest::Begin(names) => {
                (self.sight, self.unanswered) = (Value::Null, VecDeque::new());
                Heard::Begin(
                    names.iter().take(MAX_SEATS as usize).map(|name| name_text(name)).collect(),
                )
            }
            ToGuest::View { patch, events, done } => {
                self.take_view(patch, events, done).ok_or(Parting::Garbage)?
            }
            ToGuest::Refused(reason) => Heard::Refused(chat_text(&reason)),
            ToGuest::Chat { name, text } => Heard::Chat(name_text(&name), chat_text(&text)),
            ToGuest::Went { name, why } => Heard::Went(name_text(&name), why.plain()),
        }))
    }

    fn take_view(&mut self, patch: Value, mut events: Vec<Event>, done: usize) -> Option<Heard> {
        patch::apply(&mut self.sight, patch);
        let sight = Sight::deserialize(&self.sight).ok()?;
        let known = Knowledge::from_sight(self.pack.clone(), &sight)?;
        let (mut game, seat) = (known.imagine(0), known.seat());
        // Only what was understood is kept, so that patches cannot pile anything up.
        self.sight = serde_json::to_value(&sight).ok()?;
        self.unanswered.drain(..done.min(self.unanswered.len()));
        for order in self.unanswered.iter().filter(|order| order.is_foreseen()) {
            // What the host will refuse is not shown.
            let _ = game.apply(seat, order.command(), &mut Events::default());
        }
        events.truncate(MOST_EVENTS);
        events.retain(|event| game.view(seat).admits(event));
        Some(Heard::View(Box::new(game), seat, events))
    }
}
