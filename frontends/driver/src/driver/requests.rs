//! From a typed line or a chosen entry to whichever part carries it out.

use tomlquest_engine::game::{Command, Scene};
use tomlquest_engine::pack::TOGGLE_MARK;
use tomlquest_screens::Chances;
use tomlquest_screens::prompt::{self, Errand, Request, Sheet, Submenu};
use tomlquest_screens::saves::Occasion;
use tomlquest_screens::words::say;

use super::Driver;
use crate::Reply;
use crate::display::Cover;
use crate::play::Running;
use crate::reply::Stop;

impl Driver {
    /// As [`Self::submit`], for a script. Its lines take no time, so it ends the same on a slow machine.
    pub fn submit_untimed(&mut self, line: &str) -> Option<Reply> {
        self.session.is_timed = false;
        let reply = self.submit(line);
        self.session.count_time();
        self.session.is_timed = true;
        reply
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
        if self.is_in_party() {
            return self.begin(request);
        }
        let was_running = std::mem::take(&mut self.live.is_running);
        let mut reply = self.begin(request);
        while self.session.errand.is_some()
            || (self.is_bot_playing() && !self.options.is_interactive)
        {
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
        let reply = self.quit(true);
        self.answer(reply)
    }

    /// Carries out a request, but only the first step of an errand. Any earlier errand is dropped.
    pub fn begin(&mut self, request: Request) -> Reply {
        self.interrupt();
        self.count_time();
        // A number that was being given over and over must not go on to dismiss the ending.
        let is_over = matches!(self.view().scene(), Scene::Over(_))
            && self.options.is_interactive
            && self.menus.is_clear();
        let number = if let Request::Choose(number) = request { Some(number) } else { None };
        if is_over && number.is_some() && self.menus.last_number == number {
            return self.logged(Reply::refused(self.words.say("ending-leaning")));
        }
        self.menus.last_number = number.filter(|_| !is_over);
        let request = match request {
            Request::Choose(number) => self.choice(number),
            request => Ok(request),
        };
        let request = request.and_then(|request| self.check_sociable(&request).map(|()| request));
        let result = match (request, self.menus.cover.take()) {
            (Ok(Request::Errand(errand)), _) if !self.menus.is_at_title => {
                if let Errand::Chore(_) = errand {
                    self.menus.close_all();
                }
                self.session.errand = Some(Running::new(errand));
                return self.advance();
            }
            (Ok(Request::Yes), Some(Cover::Question(_, request))) => self.carry_out(request, true),
            (Ok(Request::Back), Some(_)) => Ok(Reply::default()),
            (Ok(request), _) => self.carry_out(request, false),
            (Err(reason), _) => Err(reason.into()),
        };
        let reply = self.answer(result);
        self.logged(reply)
    }

    /// A question refuses its request for now, and a yes carries it out.
    pub(super) fn answer(&mut self, result: Result<Reply, Stop>) -> Reply {
        match result {
            Ok(reply) => reply,
            Err(Stop::Refused(reason)) => Reply::refused(reason),
            Err(Stop::Asks(question, request)) => {
                let refusal = say!(self.words, "ask", question = &question);
                self.menus.cover = Some(Cover::Question(question, *request));
                Reply::refused(refusal)
            }
        }
    }

    /// `is_sure` once the player has said yes to a question about it.
    fn carry_out(&mut self, request: Request, is_sure: bool) -> Result<Reply, Stop> {
        let is_playing = !self.menus.is_at_title;
        match request {
            Request::New(seed) => self.start_again(seed, None, is_sure),
            Request::NewAt(difficulty) => self.start_again(None, Some(difficulty), is_sure),
            Request::Toggle(id) => {
                let was_on = self.menus.toggled.contains(&id);
                let all = self.pack().toggles.iter().map(|it| &it.0);
                self.menus.toggled = all
                    .filter(|&it| if *it == id { !was_on } else { self.menus.toggled.contains(it) })
                    .cloned()
                    .collect();
                Ok(Reply::default())
            }
            Request::NewIn(mode) => self.start_in(mode, is_sure),
            Request::Daily => {
                self.start_again(self.today().replace('-', "").parse().ok(), None, is_sure)
            }
            Request::Hints(level) => Ok(self.set_hints(level)),
            Request::Pin(recipe) if is_playing => {
                self.session.pinned = recipe.map(|id| self.pack().recipes.key(id).to_owned());
                self.session.progress.forget_save();
                self.menus.close_all();
                Ok(Reply::default())
            }
            Request::Reload => Ok(self.reload()),
            Request::Refresh(zone) if is_playing => self.refresh(zone),
            Request::Title(pack) => self.go_to_title(pack, is_sure),
            Request::Load(name) => self.load(&name, is_sure),
            Request::Delete(name) => {
                self.keeper().delete(&name, is_sure).inspect(|_| self.list_saves())
            }
            Request::Quit => self.quit(is_sure),
            Request::Together(request) => self.together(request, is_sure),
            Request::Open(submenu) => Ok(self.open(submenu)),
            Request::Back => {
                self.menus.close_last();
                Ok(Reply::default())
            }
            Request::Yes => Err(self.words.say("ask-none").into()),
            Request::Show(sheet) if matches!(sheet, Sheet::Help | Sheet::Runs) || is_playing => {
                self.has_asked |= sheet == Sheet::Goal;
                self.menus.cover = Some(Cover::Sheet(sheet, Chances::default()));
                Ok(Reply { sheet: Some(sheet), ..Reply::default() })
            }
            Request::Play(command) if !is_sure && self.gives_up_a_key(command) => {
                Err(Stop::asks(self.words.say("ask-drop-key"), Request::Play(command)))
            }
            Request::Play(command) if is_playing => Ok(self.play(command)?),
            Request::Auto(bot) if is_playing => Ok(self.start_bot(bot)),
            Request::Save(name) if is_playing => {
                self.keeper().save(&name, is_sure).inspect(|_| self.menus.close(Submenu::Save))
            }
            _ if self.is_in_party() => Err(self.words.say("party-not-begun").into()),
            _ => Err(self.words.say("typed-at-title").into()),
        }
    }

    /// Whether a person is about to destroy what a lock that is still shut needs. Scripts are not asked.
    fn gives_up_a_key(&self, command: Command) -> bool {
        let (view, Command::Drop(pick, _)) = (self.view(), command) else { return false };
        self.options.is_interactive
            && view.pack().player.discards
            && view.check(command).is_ok()
            && view.is_key(pick)
    }

    pub(super) fn open(&mut self, submenu: Submenu) -> Reply {
        if matches!(submenu, Submenu::Save | Submenu::Load | Submenu::Delete) {
            self.list_saves();
        }
        if submenu == Submenu::Difficulty {
            let (pack, all) = (self.pack(), self.pack().toggles.iter().map(|it| &it.0));
            self.menus.toggled = all
                .filter(|&id| pack.difficulty.split(TOGGLE_MARK).any(|it| it == id))
                .cloned()
                .collect();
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

    /// A page has no menu, so a number means the menu under it.
    fn choice(&mut self, number: usize) -> Result<Request, String> {
        let offers_refresh = self.has_outdated_zones();
        self.menus.uncover(|cover| match cover {
            Cover::Sheet(..) => true,
            Cover::Notices(_) => !offers_refresh,
            Cover::Question(..) => false,
        });
        let requests: Vec<Result<Request, String>> =
            match self.options.numbers_whole_list && !self.menus.is_at_title {
                true => self
                    .view()
                    .choices()
                    .into_iter()
                    .chain(self.view().ways_back())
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

    /// The game is everyone's, so nobody saves it, replaces it or moves its clock.
    fn check_sociable(&self, request: &Request) -> Result<(), String> {
        match request {
            _ if self.party.is_alone() => Ok(()),
            Request::Play(Command::Wait) | Request::Errand(Errand::Wait(_)) => {
                Err(self.words.say("party-no-wait"))
            }
            Request::New(_)
            | Request::Daily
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

    pub(super) fn list_saves(&mut self) {
        let folder = self.options.outside.saves_of(self.pack());
        self.menus.slots = folder.map(|folder| folder.list()).unwrap_or_default();
    }

    fn quit(&mut self, is_sure: bool) -> Result<Reply, Stop> {
        let may_ask = self.options.is_interactive && !is_sure;
        if self.is_ticking() && self.invitation().is_some() && may_ask {
            return Err(Stop::asks(self.words.say("ask-end-for-all"), Request::Quit));
        }
        let mut reply = match self.keeper().autosave(Occasion::Quitting, None) {
            Err(cause) if may_ask => {
                return Err(Stop::asks(say!(self.words, "ask-quit", cause = cause), Request::Quit));
            }
            Err(cause) => Reply { warnings: vec![cause], ..Reply::default() },
            Ok(name) => Reply {
                remark: name.map(|name| say!(self.words, "save-auto", name = name)),
                ..Reply::default()
            },
        };
        reply.warnings.extend(self.taping.finish(&self.session.game, &self.words));
        Ok(Reply { quits: true, ..reply })
    }
}
