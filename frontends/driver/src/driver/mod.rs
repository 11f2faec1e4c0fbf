//! The driver, which passes things between its parts: this file has what a frontend asks it, `requests`
//! what it is asked to do, `commands` the way from there to the game, and the others one subject each.

mod buttons;
mod career;
mod commands;
mod real_time;
mod reloading;
mod requests;
mod starting;
mod together;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use tomlquest_engine::game::{Event, Game, View};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::prompt::{Completions, Request, Sheet};
use tomlquest_screens::runs::{Career, Hints};
use tomlquest_screens::together::Lobby;
use tomlquest_screens::words::{Language, Span, Tone, Words};
use tomlquest_screens::{Around, Goal, Meeting, Screen, Scribe};

use crate::display::{Cover, Menus};
use crate::editing::Watch;
use crate::play::{Afterglow, Controls, Metronome, Session};
use crate::recording::Taping;
use crate::saves::Keeper;
use crate::together::Party;
use crate::{Log, Options, Reply};

/// Runs one player's game for a frontend.
pub struct Driver {
    options: Options,
    words: Words,
    session: Session,
    menus: Menus,
    log: Log,
    live: Live,
    taping: Taping,
    watch: Watch,
    party: Party,
    career: Career,
    /// The level of hints that a script has asked for, which is not kept.
    scripted_hints: Option<Hints>,
    /// Whether the player has asked for the next step since their last command.
    has_asked: bool,
}

/// All that a game in real time adds.
#[derive(Default)]
struct Live {
    is_running: bool,

    hears_releases: bool,
    /// When time was last kept.
    now: u64,
    metronome: Metronome,
    controls: Controls,
    afterglow: Afterglow,
}

impl Driver {
    fn new(options: Options, session: Session) -> Self {
        let (menus, log, live, taping, watch, party) = Default::default();
        let (career, scripted_hints, has_asked) = Default::default();
        let mut driver = Self {
            words: Words::new(options.language.clone(), Some(session.game.pack())),
            options,
            session,
            menus,
            log,
            live,
            taping,
            watch,
            party,
            career,
            scripted_hints,
            has_asked,
        };
        driver.read_career();
        driver
    }

    fn keeper(&mut self) -> Keeper<'_> {
        Keeper {
            options: &self.options,
            words: &self.words,
            session: &mut self.session,
            is_alone: self.party.is_alone(),
        }
    }

    /// The game as the player sees it.
    pub fn view(&self) -> View<'_> {
        self.session.view()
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
        self.words = self.words.in_language(language, self.pack());
    }

    /// A pack has sentences and languages of its own.
    fn follow_pack(&mut self) {
        self.set_language(self.words.language().clone());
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

    /// What to show now.
    pub fn screen(&mut self) -> Screen {
        let goal = if matches!(self.menus.cover, Some(Cover::Sheet(Sheet::Goal, _))) {
            self.goal()
        } else {
            self.shown_goal()
        };
        let mut screen = self.menus.screen(self.scribe(), goal, &self.log, self.lobby());
        screen.menu.retain(|it| !self.is_in_page() || it.request != Request::Quit);
        if self.options.is_interactive && !self.menus.is_at_title && self.party.is_alone() {
            let view = self.session.view();
            self.menus.keep_numbers(&mut screen, view, &self.words);
        }
        screen
    }

    /// Shows warnings as a page, until the next request. For frontends with nowhere else for them.
    pub fn show_warnings(&mut self, warnings: Vec<String>) {
        if !warnings.is_empty() {
            self.menus.cover = Some(Cover::Notices(warnings));
        }
    }

    /// Whether no game has begun, and the one in view is only a backdrop.
    pub fn is_at_title(&self) -> bool {
        self.menus.is_at_title
    }

    /// Whether a page to read is open.
    pub fn is_showing_page(&self) -> bool {
        matches!(self.menus.cover, Some(Cover::Sheet(..)))
    }

    /// Every file that the game reads.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.options.inputs_of(&self.session.loaded)
    }

    /// Words things for the game as it stands.
    pub fn scribe(&self) -> Scribe<'_> {
        let around = Around {
            seed: Some(self.session.game.seed()).filter(|_| !self.is_guest()),
            asks_difficulty: self.options.difficulty.is_none(),
            has_outdated_zones: self.has_outdated_zones(),
            meeting: self.is_in_party().then(|| Meeting { invitation: self.invitation() }),
            pinned: self.session.pinned.as_deref().and_then(|id| self.pack().recipes.find(id)),
            tally: &self.session.tally,
            career: &self.career,
            held: self.live.controls.chord(),
            verdict: self.live.afterglow.verdict(),
            beat_percent: self
                .lateness_ms()
                .zip(self.view().pace())
                .map_or(50, |(ms, pace)| (50 + 100 * ms / pace.per_ms as i32).clamp(0, 100) as u32),
            timing: self.live.afterglow.timing,
        };
        Scribe::new(self.view(), &self.words, around)
    }

    /// A sensible thing to do next, during a game.
    pub fn goal(&mut self) -> Option<Goal> {
        if let Some(autoplay) = &self.session.autoplay {
            return Some(autoplay.notice(&self.words));
        }
        if self.menus.is_at_title || self.view().performance().is_some() {
            return None;
        }
        let live = self.scribe().live_goal();
        if live.is_some() || self.view().round().is_some() {
            return live;
        }
        let advice = self.session.advise();
        self.scribe().goal(advice, self.session.advisor()?)
    }

    /// What can be typed now.
    pub fn completions(&mut self) -> Completions {
        let suggestion = self.goal().and_then(|goal| goal.command);
        let saves = self.options.outside.saves_of(self.pack()).map(|folder| folder.names());
        Completions::new(self.view(), &self.words, suggestion, &saves.unwrap_or_default())
    }

    /// When [`Driver::autosave_on_time`] is next due, if it is.
    pub fn next_autosave_at(&self) -> Option<u64> {
        self.session.progress.due_at()
    }

    /// Autosaves if that is due by now, in milliseconds from any fixed moment. A frontend calls it
    /// after each input too. Gives a warning the first time that it fails.
    pub fn autosave_on_time(&mut self, now: u64) -> Option<String> {
        self.keeper().autosave_on_time(now)
    }

    /// Autosaves whatever no save holds yet, as when the program may be ended with no warning.
    pub fn autosave_now(&mut self) -> Result<(), String> {
        self.keeper().autosave_now()
    }

    /// The game as it stands, as the text of a native save.
    pub fn save_text(&mut self) -> Result<String, String> {
        self.keeper().text()
    }

    /// Whether the player is hosting, or has joined a host.
    pub fn is_in_party(&self) -> bool {
        !self.party.is_alone()
    }

    fn is_guest(&self) -> bool {
        self.party.guest().is_some()
    }

    /// Whether the game is in a web page.
    pub fn is_in_page(&self) -> bool {
        self.options.is_in_page
    }

    /// Whether the pack has anything to play with other people, and they can be reached.
    pub fn can_host(&self) -> bool {
        self.pack().has_seats() && self.options.outside.network.is_some()
    }

    /// Who has gathered, between two games with other people.
    pub fn lobby(&self) -> Option<Lobby> {
        self.menus.is_at_title.then(|| self.party.lobby())?
    }

    /// For a host: where it listens, and any code that guests need.
    pub fn invitation(&self) -> Option<(SocketAddr, Option<&str>)> {
        self.party.invitation()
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
                && matches!(event, Event::Voted { voter, .. } if *voter != self.session.seat)
        };
        let events: Vec<Event> = events.iter().copied().filter(|event| !is_noise(event)).collect();
        let mut line = self.words.events(self.view(), &events);
        line.0.extend(last_word);
        self.log.add(line);
    }
}
