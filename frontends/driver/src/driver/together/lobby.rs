//! What a host and a guest both ask for.

use std::sync::Arc;

use tomlquest_engine::game::SeatId;
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::prompt::{Request, Together};
use tomlquest_screens::together::Parting;
use tomlquest_screens::words::{Line, Tone, say};

use crate::library::Origin;
use crate::reply::Stop;
use crate::together::{Host, chat_text};
use crate::{Driver, Reply};

impl Driver {
    /// Says what to call, from another thread, when [`Driver::listen`] has something to hear.
    pub fn on_news(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.party.on_news(Arc::new(wake));
    }

    /// Deals with what the other players have sent, at a time as for [`Driver::keep_time`]. Nothing,
    /// if there was nothing.
    pub fn listen(&mut self, now: u64) -> Option<Reply> {
        self.hear_knock().or_else(|| {
            if self.is_guest() { self.listen_to_host(now) } else { self.listen_to_guests() }
        })
    }

    pub(in crate::driver) fn together(
        &mut self,
        request: Together,
        is_sure: bool,
    ) -> Result<Reply, Stop> {
        let (is_in_lobby, is_host) = (self.menus.is_at_title, self.party.host().is_some());
        let refusal = match request {
            Together::Chat(text) => return Ok(self.chat(&chat_text(&text))?),
            Together::Host(hosting) if self.party.is_alone() => return self.host(hosting, is_sure),
            Together::Join(joining) if self.party.is_alone() => {
                return self.join(joining, true, is_sure);
            }
            Together::Knock(joining) if self.party.is_alone() => {
                return self.join(joining, false, is_sure);
            }
            _ if self.party.is_alone() => "party-none",
            Together::Ready(is_ready) if is_in_lobby && let Some(guest) = self.party.guest() => {
                guest.set_ready(is_ready);
                return Ok(Reply::default());
            }
            Together::Ready(_) if is_in_lobby => "party-host-is-ready",
            Together::Choose(_) | Together::Start(_) | Together::Lobby if !is_host => {
                "no-only-first-seat"
            }
            Together::Choose(seating) if is_in_lobby => {
                return Ok(self.choose_game(seating).map(|()| Reply::default())?);
            }
            Together::Start(seating) if is_in_lobby => {
                seating.map_or(Ok(()), |seating| self.choose_game(seating))?;
                return Ok(self.start_together()?);
            }
            Together::Lobby if self.is_ticking() && !is_sure => {
                return Err(Stop::asks(
                    self.words.say("ask-end-for-all"),
                    Request::Together(Together::Lobby),
                ));
            }
            Together::Lobby => {
                self.party.host_mut().into_iter().for_each(Host::return_to_lobby);
                return Ok(self.enter_lobby(self.session.terms())?);
            }
            _ => "party-not-now",
        };
        Err(self.words.say(refusal).into())
    }

    pub(super) fn enter_lobby(&mut self, terms: (Loaded, Origin)) -> Result<Reply, Diagnostics> {
        self.replace_session(self.backdrop(terms, Some(0))?);
        self.menus.is_at_title = true;
        Ok(Reply { is_another_game: true, ..Reply::default() })
    }

    pub(super) fn begin_together(&mut self) -> Reply {
        self.welcome();
        self.options.bot.into_iter().for_each(|bot| _ = self.start_bot(Some(bot)));
        Reply { is_another_game: true, ..Reply::default() }
    }

    pub(super) fn went(&self, name: &str, why: &Parting) -> String {
        let said = match why {
            Parting::Closed => say!(self.words, "party-left", name = name),
            _ => say!(self.words, "party-dropped", name = name, why = self.words.parting(why)),
        };
        let is_taken_over = self.is_ticking() && self.view().round().is_some();
        if is_taken_over {
            format!("{said} {}", self.words.say("party-bot-takes-over"))
        } else {
            said
        }
    }

    fn chat(&mut self, text: &str) -> Result<Reply, String> {
        match self.party.guest() {
            _ if text.is_empty() => Err(self.words.say("party-say-something")),
            _ if self.party.is_alone() => Err(self.words.say("party-none")),
            Some(guest) => {
                guest.chat(text);
                Ok(Reply::default())
            }
            None => Ok(self.relay_chat(SeatId::FIRST, text)),
        }
    }

    pub(super) fn hear_chat(&mut self, name: &str, text: &str) -> Reply {
        let line = Line(vec![Tone::Strong.of(format!("<{name}>")), Tone::Plain.of(text)]);
        let said = line.to_string();
        self.log.add(line);
        Reply { chat: vec![said], ..Reply::default() }
    }
}
