//! Playing with other people: the lobby and what is asked for in it, for a host and a guest alike.

use std::sync::Arc;

use tomlquest_engine::game::{SeatId, Unlocks};

use super::saving::brief;
use super::session::Session;
use super::{Driver, Reply};
use crate::library::{Origin, PackChoice};
use crate::net::{Guest, Host, Hosting, Lobby, Wake, chat_text};
use crate::prompt::{Errand, Request, Submenu, Together, echo};
use crate::screens::Meeting;
use crate::words::{Line, Tone, say};

pub(super) enum Party {
    Host(Host),
    Guest(Guest),
}

impl Driver {
    /// Says what to call, from another thread, when [`Driver::listen`] has something to hear.
    pub fn on_news(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake = Some(Arc::new(wake));
    }

    pub(super) fn wake(&self) -> Wake {
        self.wake.clone().unwrap_or_else(|| Arc::new(|| {}))
    }

    /// Whether the player is hosting, or has joined a host.
    pub fn is_in_party(&self) -> bool {
        self.party.is_some()
    }

    pub(super) fn is_guest(&self) -> bool {
        matches!(self.party, Some(Party::Guest(_)))
    }

    /// Whether the pack has anything to play with other people.
    pub fn can_host(&self) -> bool {
        self.pack().has_seats()
    }

    /// Who has gathered, between two games with other people.
    pub fn lobby(&self) -> Option<Lobby> {
        match self.party.as_ref().filter(|_| self.menus.is_at_title)? {
            Party::Host(host) => Some(host.lobby()),
            Party::Guest(guest) => Some(guest.lobby.clone()),
        }
    }

    /// For a host: where it listens, and any code that guests need.
    pub fn invitation(&self) -> Option<(std::net::SocketAddr, Option<&str>)> {
        let Some(Party::Host(host)) = &self.party else { return None };
        Some((host.address(), host.code()))
    }

    pub(super) fn meeting(&self) -> Option<Meeting<'_>> {
        self.party.as_ref().map(|_| Meeting { invitation: self.invitation() })
    }

    /// Deals with what the other players have sent, at a time as for [`Driver::keep_time`]. Nothing,
    /// if there was nothing.
    pub fn listen(&mut self, now: u64) -> Option<Reply> {
        self.hear_knock().or_else(|| {
            if self.is_guest() { self.listen_to_host(now) } else { self.listen_to_guests() }
        })
    }

    /// The game is everyone's, so nobody saves it, replaces it or moves its clock.
    pub(super) fn check_sociable(&self, request: &Request) -> Result<(), String> {
        use tomlquest_engine::game::Command::Wait;
        match request {
            _ if self.party.is_none() => Ok(()),
            Request::Play(Wait) | Request::Errand(Errand::Wait(_)) => {
                Err(self.words.say("party-no-wait"))
            }
            Request::New(_)
            | Request::NewAt(_)
            | Request::NewIn(_)
            | Request::Reload
            | Request::Refresh(_)
            | Request::Save(_)
            | Request::Load(_)
            | Request::Open(
                Submenu::Save
                | Submenu::Load
                | Submenu::Packs
                | Submenu::Modes
                | Submenu::Difficulty,
            ) => Err(self.words.say("party-not-now")),
            _ => Ok(()),
        }
    }

    pub(super) fn together(&mut self, request: Together, is_sure: bool) -> Result<Reply, String> {
        let (is_in_lobby, is_ticking) = (self.menus.is_at_title, self.is_ticking());
        match (request, &mut self.party) {
            (Together::Chat(text), _) => self.chat(&chat_text(&text)),
            (Together::Host(hosting), None) => self.host(hosting, is_sure),
            (Together::Join(joining), None) => self.join(joining, true, is_sure),
            (Together::Knock(joining), None) => self.join(joining, false, is_sure),
            (_, None) => Err(self.words.say("party-none")),
            (Together::Ready(is_ready), Some(Party::Guest(guest))) if is_in_lobby => {
                guest.set_ready(is_ready);
                Ok(Reply::default())
            }
            (Together::Choose(seating), Some(Party::Host(_))) if is_in_lobby => {
                self.choose_game(seating).map(|()| Reply::default())
            }
            (Together::Start(seating), Some(Party::Host(_))) if is_in_lobby => seating
                .map_or(Ok(()), |seating| self.choose_game(seating))
                .and_then(|()| self.start_together()),
            (Together::Lobby, Some(Party::Host(_))) if is_ticking && !is_sure => {
                Err(self.ask(self.words.say("ask-end-for-all"), Request::Together(Together::Lobby)))
            }
            (Together::Lobby, Some(Party::Host(host))) => {
                host.return_to_lobby();
                self.enter_lobby()
            }
            (Together::Choose(_) | Together::Start(_) | Together::Lobby, Some(Party::Guest(_))) => {
                Err(self.words.say("no-only-first-seat"))
            }
            (Together::Ready(_), _) if is_in_lobby => Err(self.words.say("party-host-is-ready")),
            _ => Err(self.words.say("party-not-now")),
        }
    }

    /// The world behind the lobby is only a backdrop.
    pub(super) fn enter_lobby(&mut self) -> Result<Reply, String> {
        let (loaded, origin) = (self.session.loaded.clone(), self.session.origin.clone());
        let session = Session::new_game(loaded, origin, Some(0), &Unlocks::new())
            .map_err(|faults| brief(&faults))?;
        self.replace_session(session);
        self.menus.is_at_title = true;
        Ok(Reply { is_another_game: true, ..Reply::default() })
    }

    fn host(&mut self, hosting: Hosting, is_sure: bool) -> Result<Reply, String> {
        if !self.can_host() {
            let library = &self.options.library;
            let can_be_hosted = |id: &String| {
                library.load(&PackChoice::new(id, [])).is_ok_and(|loaded| loaded.pack.has_seats())
            };
            let others: Vec<String> = library
                .list()
                .into_iter()
                .map(|(heading, _)| heading.id)
                .filter(can_be_hosted)
                .collect();
            return Err(say!(
                self.words,
                "party-nothing-to-host",
                name = self.words.name(&self.pack().about),
                others = others.join(", ")
            ));
        }
        let mut reply =
            self.set_aside(Request::Together(Together::Host(hosting.clone())), None, is_sure)?;
        if let Some(id) = hosting.at_difficulty.clone().filter(|id| *id != self.pack().difficulty) {
            let origin = Origin { difficulty: Some(id), ..self.session.origin.clone() };
            let loaded =
                self.options.library.reload(&origin, None).map_err(|faults| brief(&faults))?;
            (self.session.origin, self.session.loaded) =
                (Origin::of(&loaded, origin.settings), loaded);
            self.enter_lobby()?;
        }
        let host = Host::open(
            &hosting,
            &self.session.loaded,
            &self.session.origin,
            &self.words.say("party-host"),
            self.wake(),
        );
        let address =
            hosting.listen.unwrap_or_else(|| format!("127.0.0.1:{}", crate::net::USUAL_PORT));
        let host = host.map_err(|error| {
            say!(
                self.words,
                "party-cannot-listen",
                address = echo(&address),
                cause = error.to_string()
            )
        })?;
        reply.is_another_game = self.enter_lobby()?.is_another_game;
        self.party = Some(Party::Host(host));
        Ok(reply)
    }

    fn chat(&mut self, text: &str) -> Result<Reply, String> {
        match &self.party {
            _ if text.is_empty() => Err(self.words.say("party-say-something")),
            Some(Party::Guest(guest)) => {
                guest.chat(text);
                Ok(Reply::default())
            }
            Some(Party::Host(_)) => Ok(self.relay_chat(SeatId::FIRST, text)),
            None => Err(self.words.say("party-none")),
        }
    }

    /// In the lobby everyone hears it.
    pub(super) fn relay_chat(&mut self, from: SeatId, text: &str) -> Reply {
        use tomlquest_engine::pack::Id;
        let Some(Party::Host(host)) = &self.party else { return Reply::default() };
        let hears = |seat: SeatId| self.menus.is_at_title || self.view().hears(seat, from);
        let name = host.names().swap_remove(from.index());
        host.relay(&name, text, hears);
        if hears(self.seat) { self.hear_chat(&name, text) } else { Reply::default() }
    }

    pub(super) fn hear_chat(&mut self, name: &str, text: &str) -> Reply {
        let line = Line(vec![Tone::Strong.of(format!("<{name}>")), Tone::Plain.of(text)]);
        let said = line.to_string();
        self.log.add(line);
        Reply { chat: vec![said], ..Reply::default() }
    }
}

#[cfg(feature = "stand-ins")]
impl Driver {
    /// Hosts one guest who has no socket, in place of any party.
    pub fn host_stand_in(&mut self) -> crate::net::StandIn {
        let (peer, host) = crate::net::StandIn::with_host(self.pack());
        (self.party, _) = (Some(Party::Host(host)), self.enter_lobby());
        peer
    }

    /// Joins a host who has no socket, in place of any party.
    pub fn join_stand_in(&mut self) -> crate::net::StandIn {
        let (peer, guest) = crate::net::StandIn::with_guest(self.pack().clone());
        (self.party, _) = (Some(Party::Guest(guest)), self.enter_lobby());
        peer
    }
}
