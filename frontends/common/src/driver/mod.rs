//! A game in play, with all that surrounds it: the menus, the log, and errands under way.

mod errand;
mod log;
mod menus;

use std::sync::Arc;

use tomlquest_engine::analysis::Advisor;
use tomlquest_engine::game::{Command, Event, Events, Game, SeatId, View};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_engine::world::Pathfinder;

use self::errand::{Next, Running};
pub use self::log::Log;
use self::menus::Menus;
use crate::prompt::{self, Completions, Request, Sheet};
use crate::screens::{Goal, Screen, Scribe};
use crate::words::{Language, Tone, Words, say};

/// How to begin.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The seed of every new game. Each gets a fresh one if there is none.
    pub seed: Option<u64>,
    /// The player's language.
    pub language: Language,
    /// Whether to show the title menu first.
    pub starts_at_title: bool,
    /// Whether a number counts in the scene's whole list of choices, as scripts see it, and not
    /// in the menu on screen.
    pub numbers_whole_list: bool,
}

/// What came of a request.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Why nothing was done, if nothing was.
    pub refusal: Option<String>,
    /// What happened in the game.
    pub events: Vec<Event>,
    /// What the program has to add, such as why an errand stopped.
    pub remark: Option<String>,
    /// The sheet that was asked for.
    pub sheet: Option<Sheet>,
    /// Whether the program should end.
    pub quits: bool,
}

impl Reply {
    fn refused(reason: String) -> Self {
        Self { refusal: Some(reason), ..Self::default() }
    }
}

/// Runs one player's game for a frontend.
pub struct Driver {
    options: Options,
    words: Words,
    game: Game,
    seat: SeatId,
    menus: Menus,
    log: Log,
    errand: Option<Running>,
    /// Made when first asked, since scripts never do.
    advisor: Option<Advisor>,
    paths: Pathfinder,
    events: Events,
}

fn new_game(pack: Arc<Pack>, seed: Option<u64>) -> Result<Game, Diagnostics> {
    // Short enough to read out to a friend.
    let seed = seed.unwrap_or_else(|| u64::from(getrandom::u32().unwrap_or(0) % 1_000_000_000));
    Game::new(pack, seed).map_err(|error| Diagnostic::error(&error.to_string(), None).into())
}

impl Driver {
    /// Starts a new game.
    pub fn new(pack: Arc<Pack>, options: Options) -> Result<Self, Diagnostics> {
        let mut driver = Self {
            words: Words::new(options.language),
            game: new_game(pack, options.seed)?,
            seat: SeatId::FIRST,
            menus: Menus::new(options.starts_at_title),
            log: Log::default(),
            errand: None,
            advisor: None,
            paths: Pathfinder::default(),
            events: Events::default(),
            options,
        };
        if !driver.menus.is_at_title() {
            driver.welcome();
        }
        Ok(driver)
    }

    /// The game as the player sees it.
    pub fn view(&self) -> View<'_> {
        self.game.view(self.seat)
    }

    /// The player's language.
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// What has been said.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Words things for the game as it stands.
    pub fn scribe(&self) -> Scribe<'_> {
        Scribe::new(self.view(), &self.words, self.game.seed())
    }

    /// What to show now.
    pub fn screen(&mut self) -> Screen {
        let goal = self.goal();
        self.menus.screen(self.scribe(), goal, &self.log)
    }

    /// A sensible thing to do next, during a game.
    pub fn goal(&mut self) -> Option<Goal> {
        let view = self.game.view(self.seat);
        let advice = self.advisor.get_or_insert_with(|| Advisor::new(view)).advise(view);
        self.scribe().goal(advice).filter(|_| !self.menus.is_at_title())
    }

    /// What can be typed now.
    pub fn completions(&mut self) -> Completions {
        let suggestion = self.goal().and_then(|goal| goal.command);
        Completions::new(self.view(), &self.words, suggestion)
    }

    /// Answers a typed line, running any errand to its end. A blank line or a comment gets nothing.
    pub fn submit(&mut self, line: &str) -> Option<Reply> {
        if prompt::is_skipped(line) {
            return None;
        }
        Some(match prompt::parse(line, self.view(), &self.words) {
            Ok(request) => self.perform(request),
            Err(reason) => {
                self.menus.close_sheet();
                self.logged(Reply::refused(reason))
            }
        })
    }

    /// Carries out a request, running any errand to its end.
    pub fn perform(&mut self, request: Request) -> Reply {
        let mut reply = self.begin(request);
        while self.is_busy() {
            let Reply { events, remark, .. } = self.advance();
            reply.events.extend(events);
            reply.remark = remark;
        }
        reply
    }

    /// Carries out a request, but only the first step of an errand. Any earlier errand is dropped.
    pub fn begin(&mut self, request: Request) -> Reply {
        self.interrupt();
        if !matches!(request, Request::Back) {
            self.menus.close_sheet();
        }
        let reply = match request {
            Request::Play(_) | Request::Errand(_) if self.menus.is_at_title() => {
                Reply::refused(self.words.say("typed-at-title"))
            }
            Request::Show(sheet) if self.menus.is_at_title() && sheet != Sheet::Help => {
                Reply::refused(self.words.say("typed-at-title"))
            }
            Request::Play(command) => self.play(command),
            Request::Errand(errand) => {
                self.errand = Some(Running::new(errand));
                return self.advance();
            }
            Request::Choose(number) => match self.choice(number) {
                Ok(request) => return self.begin(request),
                Err(reason) => Reply::refused(reason),
            },
            Request::Show(sheet) => {
                self.menus.show(sheet);
                Reply { sheet: Some(sheet), ..Reply::default() }
            }
            Request::Open(submenu) => {
                self.menus.open(submenu);
                Reply::default()
            }
            Request::Back => {
                self.menus.back();
                Reply::default()
            }
            Request::New => self.start_again(),
            Request::Quit => Reply { quits: true, ..Reply::default() },
        };
        self.logged(reply)
    }

    /// Whether an errand is under way.
    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    /// Takes the next step of the errand under way, or ends it.
    pub fn advance(&mut self) -> Reply {
        let Some(mut errand) = self.errand.take() else { return Reply::default() };
        let view = self.game.view(self.seat);
        let reason = match errand.next(view, &self.words, &mut self.paths) {
            Next::Done(remark) => Ok(remark),
            Next::Cannot(reason) => Err(reason),
            Next::Play(command) => match self.play(command) {
                Reply { refusal: Some(reason), .. } => Err(reason),
                reply => {
                    errand.note(command, &reply.events);
                    self.errand = Some(errand);
                    return reply;
                }
            },
        };
        match reason {
            Err(reason) if !errand.has_begun() => self.logged(Reply::refused(reason)),
            reason => {
                let remark = reason.clone().unwrap_or_else(Some);
                let tone = if reason.is_ok() { Tone::Plain } else { Tone::Warning };
                self.tell(errand.events(), remark.clone().map(|remark| tone.of(remark)));
                Reply { remark, ..Reply::default() }
            }
        }
    }

    /// Stops the errand under way, if any.
    pub fn interrupt(&mut self) {
        if let Some(errand) = self.errand.take() {
            self.tell(errand.events(), None);
        }
    }

    fn play(&mut self, command: Command) -> Reply {
        let scene = self.view().scene();
        self.events.clear();
        if let Err(refusal) = self.game.apply(self.seat, command, &mut self.events) {
            return Reply::refused(self.scribe().refusal(command, refusal));
        }
        self.menus.follow(command, self.view().scene() != scene);
        Reply { events: self.events.seen_by(self.seat).collect(), ..Reply::default() }
    }

    fn choice(&mut self, number: usize) -> Result<Request, String> {
        let requests: Vec<Result<Request, String>> = match self.options.numbers_whole_list {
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

    fn start_again(&mut self) -> Reply {
        match new_game(self.game.pack().clone(), self.options.seed) {
            Ok(game) => self.game = game,
            Err(faults) => {
                return Reply::refused(faults.iter().map(|fault| fault.message.as_str()).collect());
            }
        }
        (self.advisor, self.menus) = (None, Menus::new(false));
        self.log.clear();
        self.welcome();
        Reply::default()
    }

    fn welcome(&mut self) {
        self.tell(&[Event::Entered { zone: self.view().actor().zone }], None);
    }

    fn logged(&mut self, reply: Reply) -> Reply {
        let said = reply.refusal.clone().map(|reason| Tone::Warning.of(reason));
        self.tell(
            &reply.events,
            said.or_else(|| reply.remark.clone().map(|remark| Tone::Plain.of(remark))),
        );
        reply
    }

    fn tell(&mut self, events: &[Event], last_word: Option<crate::words::Span>) {
        let mut line = self.words.events(self.view(), events);
        line.0.extend(last_word);
        self.log.add(line);
    }
}
