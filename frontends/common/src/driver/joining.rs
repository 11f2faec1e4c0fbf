//! A guest's part of a game with other people: sending orders, and following the host's game.

use tomlquest_engine::game::{Command, Event, Game, SeatId};

use super::party::Party;
use super::{Driver, Reply};
use crate::net::{Heard, Order};
use crate::words::say;

/// The host's lines are dealt with so many at a time, so that the player is heard too.
const LINES_AT_A_TIME: usize = 64;

impl Driver {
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
