//! A guest's part of a game with other people: getting in, sending orders, and following the host's game.

use std::thread::JoinHandle;

use tomlquest_engine::game::{Command, Event, Game, SeatId, Unlocks};
use tomlquest_engine::pack::Loaded;

use super::party::Party;
use super::saving::brief;
use super::session::Session;
use super::{Driver, Reply};
use crate::library::Origin;
use crate::net::{Guest, Heard, JoinError, Joining, Order};
use crate::prompt::{Request, Together, echo};
use crate::words::{Words, say};

/// The host's lines are dealt with so many at a time, so that the player is heard too.
const LINES_AT_A_TIME: usize = 64;

/// A host who is being asked to let the player in, on another thread.
pub(super) struct Knock(Joining, JoinHandle<Answer>);

type Answer = Result<(Guest, Loaded, Origin), JoinError>;

impl Driver {
    /// Whether a host has yet to answer [`Together::Knock`].
    pub fn is_knocking(&self) -> bool {
        self.knock.is_some()
    }

    /// Unless it `waits`, [`Driver::listen`] gives the outcome.
    pub(super) fn join(
        &mut self,
        joining: Joining,
        waits: bool,
        is_sure: bool,
    ) -> Result<Reply, String> {
        let reaching = |words: &Words, joining: &Joining| {
            say!(words, "party-reaching", address = echo(&joining.address))
        };
        if let Some(Knock(earlier, _)) = &self.knock {
            return Err(reaching(&self.words, earlier));
        }
        let again = if waits { Together::Join } else { Together::Knock };
        let mut reply = self.set_aside(Request::Together(again(joining.clone())), None, is_sure)?;
        let (whom, library, language, wake) =
            (joining.clone(), self.options.library.clone(), self.words.language(), self.wake());
        let ask = move || Guest::join(&whom, &library, language, wake);
        if waits {
            reply.absorb(self.take_answer(&joining, ask())?);
        } else {
            reply.remark = Some(reaching(&self.words, &joining));
            self.knock = Some(Knock(joining, std::thread::spawn(ask)));
        }
        Ok(reply)
    }

    /// A player who has begun something else meanwhile is left to it.
    pub(super) fn hear_knock(&mut self) -> Option<Reply> {
        let Knock(joining, thread) = self.knock.take_if(|knock| knock.1.is_finished())?;
        let answer =
            thread.join().ok().filter(|_| self.menus.is_at_title && self.party.is_none())?;
        let reply = self.take_answer(&joining, answer).unwrap_or_else(Reply::refused);
        Some(self.logged(reply))
    }

    fn take_answer(&mut self, joining: &Joining, answer: Answer) -> Result<Reply, String> {
        let (words, address) = (&self.words, echo(&joining.address));
        let (guest, loaded, origin) = answer.map_err(|error| match error {
            JoinError::Unreachable(error) => {
                say!(words, "party-unreachable", address = address, cause = error.to_string())
            }
            JoinError::NoPack(id) if let Some(folder) = &joining.pack => {
                say!(words, "party-wrong-folder", id = id, folder = echo(folder))
            }
            JoinError::NoPack(id) => say!(words, "party-no-pack", id = id),
            JoinError::Refused(why) => say!(words, "party-refused", why = words.parting(&why)),
            JoinError::Broken(why) => {
                say!(words, "party-no-answer", address = address, why = words.parting(&why))
            }
        })?;
        let session = Session::new_game(loaded, origin, Some(0), &Unlocks::new());
        let session = session.map_err(|faults| brief(&faults))?;
        self.home = Some((self.session.loaded.clone(), self.session.origin.clone()));
        self.replace_session(session);
        self.options.bot.iter().for_each(|_| guest.set_ready(true));
        (self.party, self.menus.is_at_title) = (Some(Party::Guest(guest)), true);
        Ok(Reply { is_another_game: true, ..Reply::default() })
    }
    pub(super) fn is_awaiting_host(&self) -> bool {
        matches!(&self.party, Some(Party::Guest(guest)) if guest.is_awaiting())
    }

    /// What this view would refuse is not sent.
    pub(super) fn send_order(&mut self, command: Command) -> Result<Reply, String> {
        let view = self.view();
        view.check(command).map_err(|refusal| self.scribe().refusal(command, refusal))?;
        let order =
            Order::of(command, view.performance().map_or(0, |performance| performance.beat));
        let (Some(order), Some(Party::Guest(guest))) = (order, &mut self.party) else {
            return Err(self.words.say("party-not-now"));
        };
        guest.order(order);
        self.menus.follow(command, false);
        Ok(if order.is_foreseen() {
            self.apply_as(self.seat, command, false).unwrap_or_default()
        } else {
            Reply::default()
        })
    }

    pub(super) fn listen_to_host(&mut self, now: u64) -> Option<Reply> {
        let mut reply: Option<Reply> = None;
        for _ in 0..LINES_AT_A_TIME {
            let Some(Party::Guest(guest)) = &mut self.party else { break };
            let next = match guest.listen() {
                Ok(None) => break,
                Ok(Some(heard)) => self.take_in(heard, now),
                Err(why) => {
                    self.part(say!(self.words, "party-host-gone", why = self.words.parting(&why)))
                }
            };
            reply.get_or_insert_default().absorb(next);
        }
        reply
    }

    fn take_in(&mut self, heard: Heard, now: u64) -> Reply {
        match heard {
            Heard::Lobby if self.menus.is_at_title => Reply::default(),
            Heard::Lobby => {
                if let (Some(Party::Guest(guest)), Some(_)) = (&self.party, self.options.bot) {
                    guest.set_ready(true);
                }
                self.enter_lobby().unwrap_or_else(|cause| self.part(cause))
            }
            Heard::Begin(names) => {
                self.coming_names = names;
                Reply::default()
            }
            Heard::View(game, seat, events) => self.follow(*game, seat, events, now),
            Heard::Refused(reason) => self.logged(Reply::refused(reason)),
            Heard::Chat(name, text) => self.hear_chat(&name, &text),
            Heard::Went(name, why) => self.logged(Reply::remarking(self.went(&name, &why))),
            Heard::Dropped(why) => {
                self.part(say!(self.words, "party-refused", why = self.words.parting(&why)))
            }
        }
    }

    fn follow(&mut self, game: Game, seat: SeatId, events: Vec<Event>, now: u64) -> Reply {
        let moment = |driver: &Self| {
            (driver.view().turn(), driver.view().performance().map(|performance| performance.beat))
        };
        let (before, scene, is_first) = (moment(self), self.view().scene(), self.menus.is_at_title);
        (self.session.game, self.seat) = (game, seat);
        let mut reply = Reply::default();
        if is_first {
            (self.menus, self.log) = Default::default();
            self.words.set_names(std::mem::take(&mut self.coming_names));
            reply = self.begin_together();
        } else if self.view().scene() != scene {
            self.menus.close_all();
        }
        self.note_for_live(&events);
        reply.absorb(self.logged(Reply { events, ..Reply::default() }));
        if is_first || moment(self) != before {
            self.view().pace().into_iter().for_each(|pace| self.live.metronome.restart(now, pace));
            reply.absorb(self.after_tick());
        }
        reply
    }

    /// Back to the title, with the reason.
    fn part(&mut self, reason: String) -> Reply {
        self.party = None;
        if let Some(home) = self.home.take() {
            (self.session.loaded, self.session.origin) = home;
        }
        let reply = self.enter_lobby().unwrap_or_default();
        self.show_title();
        Reply { warnings: vec![reason.clone()], parted: Some(reason), ..reply }
    }
}
