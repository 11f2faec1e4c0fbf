//! The way of a command to the game, be it the player's, an errand's or a bot's.

use tomlquest_bots::{Company, Temperament};
use tomlquest_engine::game::{Command, Events, Refusal, Scene, SeatId};
use tomlquest_screens::saves::Occasion;
use tomlquest_screens::words::Tone;

use super::Driver;
use crate::Reply;
use crate::play::{Autoplay, BotsMove, Next, count_into};

/// A bot that gives this many commands without letting a turn pass has had its turn.
const MOST_IN_A_TURN: u32 = 20;

impl Driver {
    /// The player's own command.
    pub(super) fn play(&mut self, command: Command) -> Result<Reply, String> {
        let zone = self.view().actor().zone;
        self.session.progress.is_persons = true;
        let mut reply = self.apply(command)?;
        reply.warnings.extend(self.keeper().keep_unlocks(&reply.events));
        self.session.autoplay = None;
        if self.view().actor().zone != zone {
            reply.warnings.extend(self.keeper().autosave(Occasion::Arrival, None).err());
        }
        Ok(reply)
    }

    /// A command of the player's seat. Before a tick, the bots in the other seats give theirs.
    pub(super) fn apply(&mut self, command: Command) -> Result<Reply, String> {
        if self.is_guest() {
            return self.send_order(command);
        }
        let (scene, mut reply) = (self.view().scene(), Reply::default());
        for seat in if command == Command::Wait { self.session.company.seats() } else { Vec::new() }
        {
            if let Some(command) = self.session.company.command(self.session.game.view(seat)) {
                reply.absorb(self.apply_as(seat, command, false).unwrap_or_default());
            }
        }
        let played = self.apply_as(self.session.seat, command, false);
        reply.absorb(played.map_err(|refusal| self.scribe().refusal(command, refusal))?);
        let is_same_fight =
            matches!((scene, self.view().scene()), (Scene::Fight(_), Scene::Fight(_)));
        let is_pursued = self.pack().fight.on_map && self.view().pursuers().next().is_some();
        self.menus.follow(command, self.view().scene() != scene && !is_same_fight, is_pursued);
        if let Some(host) = self.party.host_mut() {
            host.show(&self.session.game, |_| true);
        }
        Ok(reply)
    }

    /// Any seat's command. The reply has what the player's own seat is told of it.
    pub(crate) fn apply_as(
        &mut self,
        seat: SeatId,
        command: Command,
        is_foreseen: bool,
    ) -> Result<Reply, Refusal> {
        let mut events = Events::default();
        self.session.game.apply(seat, command, &mut events)?;
        let mut reply =
            Reply { events: events.seen_by(self.session.seat).collect(), ..Reply::default() };
        self.react_to(&reply.events);
        if matches!(command, Command::Undo | Command::Restart) {
            self.session.forget_plans();
        }
        count_into(
            &mut self.session.tally,
            self.session.game.view(self.session.seat),
            &reply.events,
        );
        self.has_asked = false;
        if self.is_guest() {
            return Ok(reply);
        }
        reply.warnings.extend(self.record_run(&reply.events));
        match self.party.host_mut() {
            Some(host) => host.note(&events, is_foreseen.then_some(seat)),
            None => self.session.progress.step(),
        }
        reply.warnings.extend(self.taping.command(seat, command, &self.session.game, &self.words));
        Ok(reply)
    }

    /// A replay has the other seats' commands already.
    pub(crate) fn dismiss_company(&mut self) {
        self.session.company = Company::default();
    }

    /// Whether an errand is under way, or a bot is playing.
    pub fn is_busy(&self) -> bool {
        self.session.errand.is_some() || self.is_bot_playing()
    }

    /// Takes the next step of the errand under way, or ends it.
    pub fn advance(&mut self) -> Reply {
        if self.is_bot_playing() {
            return self.advance_bot();
        }
        let is_early = self.is_ticking() && self.is_mid_step();
        let Some(mut errand) = self.session.errand.take_if(|_| !is_early) else {
            return Reply::default();
        };
        let reason = match errand.next(self.session.view(), &self.words, self.scribe()) {
            Next::Done(remark) => Ok(remark),
            Next::Cannot(reason) => Err(reason),
            Next::Play(command) => match self.play(command) {
                Err(reason) => Err(reason),
                Ok(reply) => {
                    errand.note(command, &reply.events);
                    self.session.errand = Some(errand);
                    return reply;
                }
            },
        };
        match reason {
            Err(reason) if !errand.has_begun() => self.logged(Reply::refused(reason)),
            reason => {
                let tone = if reason.is_ok() { Tone::Plain } else { Tone::Warning };
                let remark = reason.unwrap_or_else(Some);
                self.tell(errand.events(), remark.clone().map(|remark| tone.of(remark)));
                Reply { remark, ..Reply::default() }
            }
        }
    }

    /// Stops the errand under way, or pauses the bot.
    pub fn interrupt(&mut self) {
        self.session.autoplay.iter_mut().for_each(Autoplay::pause);
        if let Some(errand) = self.session.errand.take() {
            self.tell(errand.events(), None);
        }
    }

    /// With no temperament, it is the last one's, or else the careful bot.
    pub(super) fn start_bot(&mut self, temperament: Option<Temperament>) -> Reply {
        let (paused, view) = (self.session.autoplay.take(), self.session.view());
        let choice = (temperament, self.options.bot.unwrap_or_default());
        let mut autoplay = Autoplay::start(paused, choice, view, self.session.game.seed());
        // A seat that is out has only the end to wait for.
        if self.party.is_alone() && view.round().is_some_and(|round| round.is_out(view.seat())) {
            (0..2).for_each(|_| autoplay.hurry(true));
        }
        (self.session.autoplay, self.session.was_bots) = (Some(autoplay), true);
        self.menus.close_all();
        Reply::default()
    }

    /// Whether a bot is playing. [`Driver::advance`] has it give its next command.
    pub fn is_bot_playing(&self) -> bool {
        self.session.autoplay.as_ref().is_some_and(Autoplay::is_running)
    }

    /// Whether one was, and the player has not played since.
    pub fn is_bot_paused(&self) -> bool {
        self.session.autoplay.is_some() && !self.is_bot_playing()
    }

    /// Has the bot play four times faster, or slower.
    pub fn hurry_bot(&mut self, is_faster: bool) {
        if let Some(autoplay) = self.session.autoplay.as_mut().filter(|_| self.party.is_alone()) {
            autoplay.hurry(is_faster);
        }
    }

    pub(super) fn bot_pace(&self) -> u32 {
        self.session.autoplay.as_ref().map_or(1, Autoplay::pace)
    }

    fn advance_bot(&mut self) -> Reply {
        let (mut reply, pace) = (Reply::default(), self.bot_pace());
        for _ in 0..pace {
            let warnings = reply.warnings;
            reply = self.bot_command();
            reply.warnings.extend(warnings);
            if !self.is_bot_playing() {
                break;
            }
        }
        reply
    }

    /// In real time, all that it does before the next tick.
    pub(super) fn bot_until_tick(&mut self) -> Reply {
        let mut reply = Reply::default();
        for _ in 0..MOST_IN_A_TURN {
            let is_due = self.session.autoplay.as_ref().is_some_and(Autoplay::is_due);
            if is_due && self.is_ticking() && !self.is_awaiting_host() {
                reply.absorb(self.bot_command());
            }
        }
        reply
    }

    fn bot_command(&mut self) -> Reply {
        // With other people, what follows a game is not a bot's to choose.
        let may_play = self.party.is_alone() || self.is_ticking();
        let Some(mut autoplay) = self.session.autoplay.take().filter(|_| may_play) else {
            return Reply::default();
        };
        let played = match autoplay.next_move(self.view(), self.is_ticking()) {
            BotsMove::Play(command) => self.apply(command).ok(),
            BotsMove::AwaitTick => Some(Reply::default()),
            BotsMove::GiveUp => None,
        };
        let reply = match played {
            Some(reply) => {
                self.session.autoplay = Some(autoplay);
                reply
            }
            None => Reply::remarking(autoplay.why_it_stops(self.pack(), &self.words)),
        };
        self.dismiss_bot_at_the_end();
        self.logged(reply)
    }

    pub(super) fn dismiss_bot_at_the_end(&mut self) {
        if matches!(self.view().scene(), Scene::Over(_)) {
            self.session.autoplay = None;
        }
    }
}
