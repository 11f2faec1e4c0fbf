//! The guest's side: orders, and a stand-in for the host's game that is made from what it sends.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use tomlquest_engine::game::{Event, Events, Game, Knowledge, SeatId, Sight};
use tomlquest_engine::pack::{MAX_SEATS, Pack};
use tomlquest_screens::together::{Lobby, Parting};

use super::network::Link;
use super::patch;
use super::wire::{Order, ToGuest, ToHost, chat_text, name_text, plain_parting};

const MOST_UNANSWERED: usize = 64;
const MOST_EVENTS: usize = 4096;

/// Something that a guest has heard. All text in it is plain.
pub(crate) enum Heard {
    Lobby,
    Begin,
    View(Box<Game>, SeatId, Vec<Event>),
    Refused(String),
    Chat(String, String),
    Went(String, Parting),
    /// The host has ended the connection, and said why.
    Dropped(Parting),
}

pub(crate) struct Guest {
    link: Box<dyn Link>,
    pack: Arc<Pack>,
    pub lobby: Lobby,
    /// Those of the first seats of the last game to begin.
    pub names: Vec<String>,
    sight: Value,
    /// The orders that the host's last view does not take account of.
    unanswered: VecDeque<Order>,
}

impl Guest {
    pub fn new(link: Box<dyn Link>, pack: Arc<Pack>, lobby: Lobby) -> Result<Self, Parting> {
        let (sight, unanswered, names) = Default::default();
        let mut guest = Self { link, pack, lobby: Lobby::default(), sight, unanswered, names };
        guest.take_lobby(lobby).map(|()| guest)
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
            ToGuest::Bye(why) => Heard::Dropped(plain_parting(why)),
            ToGuest::Lobby(lobby) => self.take_lobby(lobby).map(|()| Heard::Lobby)?,
            ToGuest::Begin(names) => {
                (self.sight, self.unanswered) = (Value::Null, VecDeque::new());
                self.names =
                    names.iter().take(MAX_SEATS as usize).map(|name| name_text(name)).collect();
                Heard::Begin
            }
            ToGuest::View { patch, events, done } => {
                self.take_view(patch, events, done).ok_or(Parting::Garbage)?
            }
            ToGuest::Refused(reason) => Heard::Refused(chat_text(&reason)),
            ToGuest::Chat { name, text } => Heard::Chat(name_text(&name), chat_text(&text)),
            ToGuest::Went { name, why } => Heard::Went(name_text(&name), plain_parting(why)),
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
