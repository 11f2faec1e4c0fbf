//! A guest's part: getting in, sending orders, and following the host's game.

use std::io;

use tomlquest_engine::game::{Command, Event, Game, SeatId};
use tomlquest_screens::prompt::{Request, Together, echo};
use tomlquest_screens::together::Joining;
use tomlquest_screens::words::{Words, say};

use crate::reply::{Stop, brief};
use crate::together::{Admitted, Guest, Heard, JoinError, Knock, Order};
use crate::{Driver, Reply};

/// The host's lines are dealt with so many at a time, so that the player is heard too.
const LINES_AT_A_TIME: usize = 64;

impl Driver {
    /// Whether a host has yet to answer [`Together::Knock`].
    pub fn is_knocking(&self) -> bool {
        self.party.knocking_at().is_some()
    }

    /// Unless it `waits`, [`Driver::listen`] gives the outcome.
    pub(super) fn join(
        &mut self,
        joining: Joining,
        waits: bool,
        is_sure: bool,
    ) -> Result<Reply, Stop> {
        let reaching = |words: &Words, joining: &Joining| {
            say!(words, "party-reaching", address = echo(&joining.address))
        };
        if let Some(earlier) = self.party.knocking_at() {
            return Err(reaching(&self.words, earlier).into());
        }
        let unreachable = || {
            JoinError::Unreachable(io::ErrorKind::Unsupported.into())
                .to_words(&joining, &self.words)
        };
        let network = self.options.outside.network.clone().ok_or_else(unreachable)?;
        let again = if waits { Together::Join } else { Together::Knock };
        let mut reply =
            self.keeper().set_aside(Request::Together(again(joining.clone())), None, is_sure)?;
        let knock = network.knock(
            joining.clone(),
            self.options.library.clone(),
            self.words.language().clone(),
            self.party.wake(),
        );
        if waits {
            reply.absorb(self.take_answer(&joining, knock)?);
        } else {
            reply.remark = Some(reaching(&self.words, &joining));
            self.party.await_answer(joining, knock);
        }
        Ok(reply)
    }

    /// A player who has begun something else meanwhile is left to it.
    pub(super) fn hear_knock(&mut self) -> Option<Reply> {
        let (joining, knock) = self
            .party
            .take_answered_knock()
            .filter(|_| self.menus.is_at_title && self.party.is_alone())?;
        let result = self.take_answer(&joining, knock);
        let reply = self.answer(result);
        Some(self.logged(reply))
    }

    fn take_answer(&mut self, joining: &Joining, knock: Box<dyn Knock>) -> Result<Reply, Stop> {
        let failed = |error: JoinError| error.to_words(joining, &self.words);
        let (Admitted { loaded, origin, lobby }, link) = knock.answer().map_err(failed)?;
        let guest = Guest::new(link, loaded.pack.clone(), lobby)
            .map_err(JoinError::Broken)
            .map_err(failed)?;
        let home = self.session.terms();
        let reply = self.enter_lobby((loaded, origin))?;
        self.options.bot.iter().for_each(|_| guest.set_ready(true));
        self.party.become_guest(guest, home);
        Ok(reply)
    }

    pub(in crate::driver) fn is_awaiting_host(&self) -> bool {
        self.party.guest().is_some_and(Guest::is_awaiting)
    }

    /// What this view would refuse is not sent.
    pub(in crate::driver) fn send_order(&mut self, command: Command) -> Result<Reply, String> {
        let view = self.view();
        view.check(command).map_err(|refusal| self.scribe().refusal(command, refusal))?;
        let order =
            Order::of(command, view.performance().map_or(0, |performance| performance.beat));
        let (Some(order), Some(guest)) = (order, self.party.guest_mut()) else {
            return Err(self.words.say("party-not-now"));
        };
        guest.order(order);
        self.menus.follow(command, false, false);
        Ok(if order.is_foreseen() {
            self.apply_as(self.session.seat, command, false).unwrap_or_default()
        } else {
            Reply::default()
        })
    }

    pub(super) fn listen_to_host(&mut self, now: u64) -> Option<Reply> {
        let mut reply: Option<Reply> = None;
        for _ in 0..LINES_AT_A_TIME {
            let Some(guest) = self.party.guest_mut() else { break };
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
                if let (Some(guest), Some(_)) = (self.party.guest(), self.options.bot) {
                    guest.set_ready(true);
                }
                self.enter_lobby(self.session.terms())
                    .unwrap_or_else(|faults| self.part(brief(&faults)))
            }
            Heard::Begin => Reply::default(),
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
        (self.session.game, self.session.seat) = (game, seat);
        let mut reply = Reply::default();
        if is_first {
            (self.menus, self.log) = Default::default();
            self.words
                .set_names(self.party.guest().map(|guest| guest.names.clone()).unwrap_or_default());
            reply = self.begin_together();
        } else if self.view().scene() != scene {
            self.menus.close_all();
        }
        self.react_to(&events);
        reply.absorb(self.logged(Reply { events, ..Reply::default() }));
        if is_first || moment(self) != before {
            self.view().pace().into_iter().for_each(|pace| self.live.metronome.restart(now, pace));
            reply.absorb(self.after_tick());
        }
        reply
    }

    /// Back to the title, with the reason.
    fn part(&mut self, reason: String) -> Reply {
        let home = self.party.home().unwrap_or_else(|| self.session.terms());
        self.party.leave();
        let reply = self.enter_lobby(home).unwrap_or_default();
        self.show_title();
        Reply { warnings: vec![reason.clone()], parted: Some(reason), ..reply }
    }
}
