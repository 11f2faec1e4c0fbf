//! A game in play, with all that surrounds it: menus, the log, errands, saves, reloads, the
//! recording, and any other players.

mod autoplay;
mod autosaving;
mod errand;
mod hosting;
mod joining;
mod live;
mod log;
mod menus;
mod opening;
mod options;
mod party;
mod recorder;
mod reloading;
mod saving;
mod session;
mod starting;
mod strum;
mod unlocking;
mod watcher;

use std::sync::Arc;

use tomlquest_engine::analysis::Advisor;
use tomlquest_engine::game::{Command, Event, Events, Game, Refusal, SeatId, View};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostics;
use tomlquest_engine::world::Pathfinder;

use self::errand::{Next, Running};
use self::live::Live;
pub use self::live::Push;
pub use self::log::Log;
use self::menus::{Cover, Menus};
pub use self::options::{Options, Reply};
use self::party::Party;
use self::recorder::Recording;
use self::session::Session;
use self::watcher::Watcher;
use crate::net::Wake;
use crate::prompt::{self, Completions, Request, Sheet, Submenu};
use crate::saves::Occasion;
use crate::screens::{Around, Goal, Screen, Scribe};
use crate::words::{Language, Span, Tone, Words, say};

/// Runs one player's game for a frontend.
pub struct Driver {
    options: Options,
    words: Words,
    session: Session,
    seat: SeatId,
    watcher: Option<Watcher>,
    menus: Menus,
    log: Log,
    errand: Option<Running>,
    live: Live,
    recording: Option<Recording>,
    paths: Pathfinder,
    events: Events,
    party: Option<Party>,
    knock: Option<joining::Knock>,
    wake: Option<Wake>,
    /// For a host, the languages that its guests speak.
    guests_words: Vec<Words>,
    /// For a guest, the names of the game that is about to be shown.
    coming_names: Vec<String>,
    /// For a guest, the pack as they had it before they joined.
    home: Option<(tomlquest_engine::pack::Loaded, crate::library::Origin)>,
}

impl Driver {
    /// The game as the player sees it.
    pub fn view(&self) -> View<'_> {
        self.session.game.view(self.seat)
    }

    /// The whole game, which a frontend does not draw from.
    pub fn game(&self) -> &Game {
        &self.session.game
    }

    /// The player's language.
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// Changes it from here on.
    pub fn set_language(&mut self, language: Language) {
        self.words = self.words.in_language(language);
    }

    /// The pack in play. It is another after a save of another pack is loaded.
    pub fn pack(&self) -> &Arc<Pack> {
        self.session.game.pack()
    }

    /// Whether a zone is not as the pack now makes it, so that it can be made afresh.
    pub fn has_outdated_zones(&self) -> bool {
        self.session.game.outdated_zones().next().is_some()
    }

    /// What has been said.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// What looked wrong in the pack when it was last loaded.
    pub fn pack_warnings(&self) -> &Diagnostics {
        &self.session.loaded.warnings
    }

    /// Words things for the game as it stands.
    pub fn scribe(&self) -> Scribe<'_> {
        let strum = self.live.strum;
        let around = Around {
            seed: Some(self.session.game.seed()).filter(|_| !self.is_guest()),
            asks_difficulty: self.options.difficulty.is_none(),
            has_outdated_zones: self.has_outdated_zones(),
            meeting: self.meeting(),
            held: strum.held(),
            verdict: strum.verdict,
        };
        Scribe::new(self.view(), &self.words, around)
    }

    /// What to show now.
    pub fn screen(&mut self) -> Screen {
        let goal = self.goal();
        self.menus.screen(self.scribe(), goal, &self.log, self.lobby())
    }

    /// Shows warnings as a page, until the next request. For frontends with nowhere else for them.
    pub fn show_warnings(&mut self, warnings: Vec<String>) {
        if !warnings.is_empty() {
            self.menus.cover = Some(Cover::Notices(warnings));
        }
    }

    /// A sensible thing to do next, during a game.
    pub fn goal(&mut self) -> Option<Goal> {
        if let Some(notice) = self.bot_notice() {
            return Some(notice);
        }
        if self.view().performance().is_some() || self.view().round().is_some() {
            return self
                .scribe()
                .live_goal()
                .filter(|_| self.view().round().is_some() && !self.menus.is_at_title);
        }
        if let Some(goal) = self.scribe().live_goal() {
            return Some(goal).filter(|_| !self.menus.is_at_title);
        }
        let view = self.session.game.view(self.seat);
        let advice = self.session.advisor.get_or_insert_with(|| Advisor::new(view)).advise(view);
        self.scribe().goal(advice).filter(|_| !self.menus.is_at_title)
    }

    /// What can be typed now.
    pub fn completions(&mut self) -> Completions {
        let suggestion = self.goal().and_then(|goal| goal.command);
        Completions::new(
            self.view(),
            &self.words,
            suggestion,
            &self.slots().map(|slots| slots.names()).unwrap_or_default(),
        )
    }

    /// Answers a typed line, running any errand to its end. A blank line or a comment gets nothing.
    pub fn submit(&mut self, line: &str) -> Option<Reply> {
        if prompt::is_skipped(line) {
            return None;
        }
        Some(match prompt::parse(line, self.view(), &self.words) {
            Ok(request) => self.perform(request),
            Err(reason) => {
                self.menus.cover = None;
                self.logged(Reply::refused(reason))
            }
        })
    }

    /// Carries out a request, running any errand to its end. So does a bot, if nobody is watching.
    /// With other people, both go on with the ticks instead.
    pub fn perform(&mut self, request: Request) -> Reply {
        if self.party.is_some() {
            return self.begin(request);
        }
        let was_running = std::mem::take(&mut self.live.is_running);
        let mut reply = self.begin(request);
        while self.errand.is_some() || (self.is_bot_playing() && !self.options.is_interactive) {
            let Reply { events, remark, warnings, .. } = self.advance();
            reply.events.extend(events);
            reply.warnings.extend(warnings);
            reply.remark = remark;
        }
        self.live.is_running = was_running;
        reply
    }

    /// Ends without asking anything, as when input ends or the window is closed.
    pub fn close(&mut self) -> Reply {
        self.session.count_time();
        self.quit(true).unwrap_or_else(Reply::refused)
    }

    /// Carries out a request, but only the first step of an errand. Any earlier errand is dropped.
    pub fn begin(&mut self, request: Request) -> Reply {
        self.interrupt();
        self.session.count_time();
        let request = match request {
            Request::Choose(number) => self.choice(number),
            request => Ok(request),
        };
        let request = request.and_then(|request| self.check_sociable(&request).map(|()| request));
        let result = match (request, self.menus.cover.take()) {
            (Ok(Request::Errand(errand)), _) if !self.menus.is_at_title => {
                self.errand = Some(Running::new(errand));
                return self.advance();
            }
            (Ok(Request::Yes), Some(Cover::Question(_, request))) => self.carry_out(request, true),
            (Ok(Request::Back), Some(_)) => Ok(Reply::default()),
            (request, _) => request.and_then(|request| self.carry_out(request, false)),
        };
        self.logged(result.unwrap_or_else(Reply::refused))
    }

    /// `is_sure` once the player has said yes to a question about it.
    fn carry_out(&mut self, request: Request, is_sure: bool) -> Result<Reply, String> {
        match request {
            Request::New(seed) => self.start_again(seed, None, is_sure),
            Request::NewAt(difficulty) => self.start_again(None, Some(difficulty), is_sure),
            Request::NewIn(mode) => self.start_in(mode, is_sure),
            Request::Reload => Ok(self.reload()),
            Request::Refresh(zone) if !self.menus.is_at_title => self.refresh(zone),
            Request::Title(pack) => self.go_to_title(pack, is_sure),
            Request::Load(name) => self.load(&name, is_sure),
            Request::Delete(name) => self.delete(&name, is_sure),
            Request::Quit => self.quit(is_sure),
            Request::Together(request) => self.together(request, is_sure),
            Request::Open(submenu) => Ok(self.open(submenu)),
            Request::Back => {
                self.menus.close_last();
                Ok(Reply::default())
            }
            Request::Yes => Err(self.words.say("ask-none")),
            Request::Show(sheet) if sheet == Sheet::Help || !self.menus.is_at_title => {
                self.menus.cover = Some(Cover::Sheet(sheet));
                Ok(Reply { sheet: Some(sheet), ..Reply::default() })
            }
            Request::Play(command) if !is_sure && self.gives_up_a_key(command) => {
                Err(self.ask(self.words.say("ask-drop-key"), Request::Play(command)))
            }
            Request::Play(command) if !self.menus.is_at_title => self.play(command),
            Request::Auto(bot) if !self.menus.is_at_title => Ok(self.start_bot(bot)),
            Request::Save(name) if !self.menus.is_at_title => self.save(&name, is_sure),
            _ => Err(self.words.say(if self.party.is_some() {
                "party-not-begun"
            } else {
                "typed-at-title"
            })),
        }
    }

    /// Whether a person is about to drop what a lock that is still shut needs. Scripts are not asked.
    fn gives_up_a_key(&self, command: Command) -> bool {
        let (view, Command::Drop(pick, _)) = (self.view(), command) else { return false };
        self.options.is_interactive && view.check(command).is_ok() && view.is_key(pick)
    }

    fn open(&mut self, submenu: Submenu) -> Reply {
        if matches!(submenu, Submenu::Save | Submenu::Load | Submenu::Delete) {
            self.list_slots();
        }
        self.menus.open(submenu);
        // Scripts see no menu, so they are told what is in it.
        let listed = self.options.numbers_whole_list.then(|| {
            let entries =
                self.menus.slots.iter().map(|slot| self.scribe().slot_entry(slot, Request::Load));
            entries
                .map(|entry| format!("{}: {}", entry.label, entry.detail))
                .collect::<Vec<_>>()
                .join("\n")
        });
        Reply { remark: listed, ..Reply::default() }
    }

    /// Whether no game has begun, and the one in view is only a backdrop.
    pub fn is_at_title(&self) -> bool {
        self.menus.is_at_title
    }

    /// Whether a page to read is open.
    pub fn is_showing_page(&self) -> bool {
        matches!(self.menus.cover, Some(Cover::Sheet(_)))
    }

    /// Whether an errand is under way, or a bot is playing.
    pub fn is_busy(&self) -> bool {
        self.errand.is_some() || self.is_bot_playing()
    }

    /// Takes the next step of the errand under way, or ends it.
    pub fn advance(&mut self) -> Reply {
        if self.is_bot_playing() {
            return self.advance_bot();
        }
        let is_early = self.is_ticking() && self.is_mid_step();
        let Some(mut errand) = self.errand.take_if(|_| !is_early) else { return Reply::default() };
        let reason =
            match errand.next(self.session.game.view(self.seat), &self.words, &mut self.paths) {
                Next::Done(remark) => Ok(remark),
                Next::Cannot(reason) => Err(reason),
                Next::Play(command) => match self.play(command) {
                    Err(reason) => Err(reason),
                    Ok(reply) => {
                        errand.note(command, &reply.events);
                        self.errand = Some(errand);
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
        if let Some(autoplay) =
            self.session.autoplay.as_mut().filter(|autoplay| autoplay.is_running)
        {
            autoplay.is_running = false;
        }
        if let Some(errand) = self.errand.take() {
            self.tell(errand.events(), None);
        }
    }

    /// The player's own command.
    fn play(&mut self, command: Command) -> Result<Reply, String> {
        let zone = self.view().actor().zone;
        self.session.progress.is_persons = true;
        let mut reply = self.apply(command)?;
        reply.warnings.extend(self.keep_unlocks(&reply.events));
        self.session.autoplay = None;
        if self.view().actor().zone != zone {
            reply.warnings.extend(self.autosave(Occasion::Arrival, None).err());
        }
        Ok(reply)
    }

    fn apply(&mut self, command: Command) -> Result<Reply, String> {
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
        let played = self.apply_as(self.seat, command, false);
        reply.absorb(played.map_err(|refusal| self.scribe().refusal(command, refusal))?);
        self.menus.follow(command, self.view().scene() != scene);
        if let Some(Party::Host(host)) = &mut self.party {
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
        self.events.clear();
        self.session.game.apply(seat, command, &mut self.events)?;
        let mut reply =
            Reply { events: self.events.seen_by(self.seat).collect(), ..Reply::default() };
        self.note_for_live(&reply.events);
        match &mut self.party {
            Some(Party::Guest(_)) => return Ok(reply),
            Some(Party::Host(host)) => host.note(&self.events, is_foreseen.then_some(seat)),
            None => self.session.progress.step(),
        }
        reply.warnings.extend(self.record_command(seat, command));
        Ok(reply)
    }

    /// A replay has the other seats' commands already.
    pub(crate) fn dismiss_company(&mut self) {
        self.session.company = tomlquest_bots::Company::default();
    }

    /// A page has no menu, so a number means the menu under it.
    fn choice(&mut self, number: usize) -> Result<Request, String> {
        let offers_refresh = self.has_outdated_zones();
        self.menus.cover.take_if(|cover| match cover {
            Cover::Sheet(_) => true,
            Cover::Notices(_) => !offers_refresh,
            Cover::Question(..) => false,
        });
        let requests: Vec<Result<Request, String>> =
            match self.options.numbers_whole_list && !self.menus.is_at_title {
                true => self
                    .view()
                    .choices()
                    .iter()
                    .map(|choice| Ok(Request::Play(choice.command)))
                    .collect(),
                false => self
                    .screen()
                    .menu
                    .into_iter()
                    .map(|entry| entry.refusal.map_or(Ok(entry.request), Err))
                    .collect(),
            };
        let count = requests.len();
        let chosen = number.checked_sub(1).and_then(|index| requests.into_iter().nth(index));
        chosen.unwrap_or_else(|| Err(say!(self.words, "typed-bad-number", count = count)))
    }

    fn replace_session(&mut self, session: Session) {
        self.record_end_of_game();
        (self.session, self.menus, self.seat, self.errand) =
            (session, Menus::default(), SeatId::FIRST, None);
        self.words.set_names(Vec::new());
        self.log.clear();
        self.live = Live::running(self.live.is_running);
        self.follow_pack();
    }

    fn welcome(&mut self) {
        match self.view().round() {
            Some(_) => self.log.add(self.scribe().briefing()),
            None if self.view().performance().is_some() => {}
            None => self.tell(&[Event::Entered { zone: self.view().actor().zone }], None),
        }
    }

    /// A question is on screen already, so it is not logged as well.
    fn logged(&mut self, reply: Reply) -> Reply {
        let is_asking = matches!(self.menus.cover, Some(Cover::Question(..)));
        let said =
            reply.refusal.clone().filter(|_| !is_asking).map(|reason| Tone::Warning.of(reason));
        self.tell(
            &reply.events,
            said.or_else(|| reply.remark.clone().map(|remark| Tone::Plain.of(remark))),
        );
        reply
    }

    fn tell(&mut self, events: &[Event], last_word: Option<Span>) {
        // In a running game the roster shows the others' votes, which would push chat out of sight.
        let is_noise = |event: &Event| {
            self.live.is_running
                && matches!(event, Event::Voted { voter, .. } if *voter != self.seat)
        };
        let events: Vec<Event> = events.iter().copied().filter(|event| !is_noise(event)).collect();
        let mut line = self.words.events(self.view(), &events);
        line.0.extend(last_word);
        self.log.add(line);
    }
}
