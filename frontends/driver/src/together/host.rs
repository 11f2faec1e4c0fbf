//! The host's side: who is there, what they have asked for, and what each has been told.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use serde_json::Value;
use tomlquest_engine::game::{Event, Events, Game, Refusal, SeatId, View};
use tomlquest_engine::pack::{Id, Loaded, MAX_SEATS};
use tomlquest_screens::together::{Hosting, Lobby, Member, Parting};
use tomlquest_screens::words::{Language, Words};

use super::network::{Arrival, Door, Link, Network, Wake};
use super::patch;
use super::wire::{Offer, Order, ToGuest, ToHost, chat_text, fingerprint, name_text};
use crate::library::Origin;

/// One guest's lines are dealt with so many at a time, so that the others get their turn.
const LINES_AT_A_TIME: usize = 32;
/// A guest's chat that comes sooner than this after their last is dropped.
const CHAT_GAP: Duration = Duration::from_millis(250);
/// How long the guests get in all to be sent the last lines, since the program may be about to end.
const FAREWELL: Duration = Duration::from_millis(300);

/// Something that the host has heard.
pub(crate) enum News {
    Came(String),
    /// With the seat that is left empty, during a game.
    Went(String, Parting, Option<SeatId>),
    Readiness,
    Order(SeatId, Order),
    Chat(SeatId, String),
}

struct Visitor {
    name: String,
    language: Language,
    /// None once they have gone, for as long as their seat lasts.
    link: Option<Box<dyn Link>>,
    is_ready: bool,
    last_chat: Option<Duration>,
    /// Their sight as they last got it, and what they have yet to get with the next.
    sent: Value,
    events: Vec<Event>,
    done: usize,
}

impl Visitor {
    fn send(&self, message: &ToGuest) {
        self.link.iter().for_each(|link| link.send(message));
    }
}

/// The first seat is the host's, and the guests' follow in the order of their coming.
pub(crate) struct Host {
    door: Box<dyn Door>,
    /// The languages that guests speak. One may be refused many times a second.
    languages: Vec<Words>,
    name: String,
    guests: Vec<Visitor>,
    most_guests: usize,
    /// Names that the pack gives to seats, which no guest may take.
    reserved: Vec<String>,
    song: Option<String>,
    seats: u32,
    is_playing: bool,
}

fn seat_of(guest: usize) -> SeatId {
    SeatId::from_index(guest + 1)
}

impl Host {
    /// `usual_name` is for a host who gives none.
    pub fn open(
        network: &dyn Network,
        hosting: &Hosting,
        loaded: &Loaded,
        origin: &Origin,
        usual_name: &str,
        wake: Wake,
    ) -> io::Result<Self> {
        let pack = &loaded.pack;
        let offer = Offer {
            pack: pack.id.clone(),
            difficulty: origin.difficulty.clone(),
            settings: origin.settings.iter().map(ToString::to_string).collect(),
        };
        let door = network.open_door(hosting, offer, fingerprint(loaded), wake)?;
        let personas = pack
            .personas
            .iter()
            .flat_map(|(_, persona)| persona.about.name.in_each_language().map(str::to_owned));
        let mut host = Self {
            door,
            languages: Vec::new(),
            name: String::new(),
            guests: Vec::new(),
            most_guests: pack
                .showdown
                .as_ref()
                .map_or(MAX_SEATS, |showdown| *showdown.seat_range.end())
                as usize
                - 1,
            reserved: personas.collect(),
            song: pack.songs.keys().next().filter(|_| pack.showdown.is_none()).map(str::to_owned),
            seats: pack.showdown.as_ref().map_or(0, |showdown| showdown.seats),
            is_playing: false,
        };
        host.name = host.unique(hosting.name.as_deref().unwrap_or_default(), usual_name);
        Ok(host)
    }

    pub fn address(&self) -> SocketAddr {
        self.door.address()
    }

    pub fn code(&self) -> Option<&str> {
        self.door.code()
    }

    pub fn names(&self) -> Vec<String> {
        [&self.name]
            .into_iter()
            .chain(self.guests.iter().map(|guest| &guest.name))
            .cloned()
            .collect()
    }

    /// Nobody can pass for another.
    fn unique(&self, wanted: &str, usual: &str) -> String {
        let wanted = Some(name_text(wanted))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| name_text(usual));
        let taken = [self.names(), self.reserved.clone()].concat();
        let numbered = (2..).map(|number: u32| {
            format!("{} {number}", wanted.chars().take(9).collect::<String>().trim_end())
        });
        [wanted.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| taken.iter().all(|other| other.to_lowercase() != name.to_lowercase()))
            .unwrap_or_default()
    }

    /// As the host sees it. A song has a seat for each member, and a showdown at least that many.
    pub fn lobby(&self) -> Lobby {
        let guests = self
            .guests
            .iter()
            .map(|guest| Member { name: guest.name.clone(), is_ready: guest.is_ready });
        let members: Vec<Member> = [Member { name: self.name.clone(), is_ready: true }]
            .into_iter()
            .chain(guests)
            .collect();
        let seats = if self.song.is_some() { 0 } else { self.seats }.max(members.len() as u32);
        Lobby { members, own: 0, song: self.song.clone(), seats }
    }

    fn tell_lobby(&self) {
        let lobby = self.lobby();
        (1..)
            .zip(&self.guests)
            .for_each(|(own, guest)| guest.send(&ToGuest::Lobby(Lobby { own, ..lobby.clone() })));
    }

    pub fn choose(&mut self, song: Option<String>, seats: u32) {
        (self.song, self.seats) = (song, seats);
        self.tell_lobby();
    }

    pub fn begin(&mut self) {
        self.is_playing = true;
        let names = self.names();
        for guest in &mut self.guests {
            (guest.sent, guest.events, guest.done, guest.is_ready) =
                (Value::Null, Vec::new(), 0, false);
            guest.send(&ToGuest::Begin(names.clone()));
        }
    }

    pub fn return_to_lobby(&mut self) {
        self.is_playing = false;
        self.guests.retain(|guest| guest.link.is_some());
        self.tell_lobby();
    }

    /// What has come since it was last asked. `usual_name` is for a guest who gives none.
    pub fn listen(&mut self, usual_name: &str, now: Duration) -> Vec<News> {
        let mut news = Vec::new();
        for index in 0..self.guests.len() {
            if let Err(why) = self.listen_to(index, &mut news, now) {
                let guest = &mut self.guests[index];
                guest.send(&ToGuest::Bye(why.clone()));
                let (name, _) = (guest.name.clone(), guest.link.take());
                self.guests.iter().for_each(|other| {
                    other.send(&ToGuest::Went { name: name.clone(), why: why.clone() })
                });
                news.push(News::Went(name, why, Some(seat_of(index)).filter(|_| self.is_playing)));
            }
        }
        while let Some(arrival) = self.door.next_arrival() {
            news.extend(self.admit(arrival, usual_name));
        }
        news
    }

    /// To be called once the news has been dealt with, since a guest's going renumbers the lobby.
    pub fn settle(&mut self, news_changed_lobby: bool) {
        if news_changed_lobby && !self.is_playing {
            self.return_to_lobby();
        }
    }

    fn admit(
        &mut self,
        Arrival { name, language, link }: Arrival,
        usual_name: &str,
    ) -> Option<News> {
        if self.is_playing || self.guests.len() >= self.most_guests {
            link.send(&ToGuest::Bye(if self.is_playing { Parting::Begun } else { Parting::Full }));
            return None;
        }
        let name = self.unique(&name, usual_name);
        self.guests.push(Visitor {
            name: name.clone(),
            language,
            link: Some(link),
            is_ready: false,
            last_chat: None,
            sent: Value::Null,
            events: Vec::new(),
            done: 0,
        });
        Some(News::Came(name))
    }

    fn listen_to(
        &mut self,
        index: usize,
        news: &mut Vec<News>,
        now: Duration,
    ) -> Result<(), Parting> {
        let guest = &mut self.guests[index];
        for _ in 0..LINES_AT_A_TIME {
            let Some(message) = guest.link.as_ref().map_or(Ok(None), |link| link.receive())? else {
                break;
            };
            // The first two may have crossed the start of a game, or its end.
            news.extend(match message {
                ToHost::Order(order) => {
                    self.is_playing.then_some(News::Order(seat_of(index), order))
                }
                ToHost::Ready(is_ready) => (!self.is_playing
                    && std::mem::replace(&mut guest.is_ready, is_ready) != is_ready)
                    .then_some(News::Readiness),
                ToHost::Chat(_)
                    if guest.last_chat.is_some_and(|then| now.saturating_sub(then) < CHAT_GAP) =>
                {
                    None
                }
                ToHost::Chat(text) => {
                    guest.last_chat = Some(now);
                    Some(News::Chat(seat_of(index), chat_text(&text)))
                }
                ToHost::Hello { .. } | ToHost::Pack(_) => return Err(Parting::Garbage),
            });
        }
        Ok(())
    }

    /// One more of a seat's orders has been dealt with, and they are told of any refusal.
    pub fn acknowledge(&mut self, view: View<'_>, refusal: Option<Refusal>) {
        let guest = view.seat().index().checked_sub(1).and_then(|index| self.guests.get_mut(index));
        let Some(guest) = guest else { return };
        guest.done += 1;
        let Some(refusal) = refusal else { return };
        let known = self.languages.iter().position(|words| *words.language() == guest.language);
        let index = known.unwrap_or_else(|| {
            self.languages.truncate(tomlquest_engine::pack::MAX_SEATS as usize);
            self.languages.push(Words::new(guest.language.clone(), Some(view.pack())));
            self.languages.len() - 1
        });
        guest.send(&ToGuest::Refused(self.languages[index].refusal(view, refusal)));
    }

    /// Keeps each guest's share of some events for them, but for one who has foreseen theirs.
    pub fn note(&mut self, events: &Events, foreseen_by: Option<SeatId>) {
        for (index, guest) in
            self.guests.iter_mut().enumerate().filter(|(index, guest)| {
                guest.link.is_some() && foreseen_by != Some(seat_of(*index))
            })
        {
            guest.events.extend(events.seen_by(seat_of(index)));
        }
    }

    /// Sends some seats what has changed in their sight. One that has nothing new is sent nothing, so
    /// that not even the timing of a line tells of another's doings.
    pub fn show(&mut self, game: &Game, is_due: impl Fn(SeatId) -> bool) {
        for (index, guest) in self
            .guests
            .iter_mut()
            .enumerate()
            .filter(|(index, guest)| guest.link.is_some() && is_due(seat_of(*index)))
        {
            let sight = serde_json::to_value(game.view(seat_of(index)).knowledge().to_sight())
                .unwrap_or_default();
            if sight != guest.sent || !guest.events.is_empty() || guest.done > 0 {
                let view = ToGuest::View {
                    patch: patch::between(&guest.sent, &sight),
                    events: std::mem::take(&mut guest.events),
                    done: std::mem::take(&mut guest.done),
                };
                guest.send(&view);
                guest.sent = sight;
            }
        }
    }

    pub fn relay(&self, name: &str, text: &str, hears: impl Fn(SeatId) -> bool) {
        let listeners = self.guests.iter().enumerate().filter(|&(index, _)| hears(seat_of(index)));
        listeners.for_each(|(_, guest)| {
            guest.send(&ToGuest::Chat { name: name.to_owned(), text: text.to_owned() })
        });
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.guests
            .iter()
            .flat_map(|guest| &guest.link)
            .fold(FAREWELL, |left, link| link.flush(left));
    }
}
