//! How a game comes to be in play: at the start, as a new one, from a save, or behind the title menu.

use std::path::Path;

use tomlquest_engine::game::{Event, Game, Stage};
use tomlquest_engine::pack::{Loaded, Setting};
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::prompt::{Request, Submenu};
use tomlquest_screens::saves::MODE_KEY;
use tomlquest_screens::words::{Words, say};

use super::Driver;
use super::Live;
use crate::display::Menus;
use crate::library::{Origin, PackChoice, is_a_change};
use crate::play::Session;
use crate::recording::{Beginning, Taping};
use crate::reply::Stop;
use crate::saves::Keeper;
use crate::{Options, Reply};

impl Driver {
    /// Begins as the options say. The reply has any warnings about a save that was loaded.
    pub fn start(options: Options) -> Result<(Self, Reply), Diagnostics> {
        let (mut driver, mut first) = Self::open_game(options)?;
        if let Some(bot) = driver.options.bot.filter(|_| !driver.options.stays_at_title) {
            let played = driver.perform(Request::Auto(Some(bot)));
            first.warnings.extend(played.warnings);
            (first.events, first.remark) = (played.events, played.remark);
        }
        Ok((driver, first))
    }

    fn open_game(options: Options) -> Result<(Self, Reply), Diagnostics> {
        let Some(path) = options.load.clone() else {
            let (settings, difficulty) = (options.settings.clone(), options.difficulty.clone());
            let origin = Origin { settings, difficulty, ..Origin::default() };
            let loaded = options.library.reload(&origin, options.pack.as_deref())?;
            let origin = Origin::of(&loaded, origin.settings);
            return Self::with_new_game(options, (loaded, origin));
        };
        let bytes = options.outside.files()?.read(&path)?;
        let opened = options.opening().open(&path.display().to_string(), &bytes)?;
        drop(bytes);
        let (session, mut warnings) = Keeper::take_up(
            &options,
            &Words::new(options.language.clone(), Some(&opened.loaded.pack)),
            opened,
            &path,
        );
        let mut driver = Self::new(options, session).with_tape()?;
        warnings.extend(driver.record(Beginning::Loaded(None)));
        Ok((driver, Reply { warnings, ..Reply::default() }))
    }

    fn with_tape(mut self) -> Result<Self, Diagnostics> {
        let open = |path: &Path| self.options.outside.files()?.open_tape(path, self.inputs());
        self.taping = Taping::on(self.options.record.as_deref().map(open).transpose()?);
        Ok(self)
    }

    /// Gives a warning if the recording fails.
    pub(super) fn record(&mut self, how: Beginning<'_>) -> Option<String> {
        self.taping.begin(how, &self.session, &self.words)
    }

    pub(crate) fn with_new_game(
        options: Options,
        terms: (Loaded, Origin),
    ) -> Result<(Self, Reply), Diagnostics> {
        let (unlocks, warnings) = options.unlocks(&terms.0.pack, &terms.1);
        let session = Session::new_game(terms, options.seed, &unlocks, &options.outside.machine)?;
        let mut driver = Self::new(options, session).with_tape()?;
        let mut reply = Reply { warnings, ..Reply::default() };
        let Options { is_interactive, seed, skips_title, bot, stays_at_title, .. } = driver.options;
        if stays_at_title || (is_interactive && seed.is_none() && !skips_title && bot.is_none()) {
            driver.show_title();
        } else {
            reply.warnings.extend(driver.begin_game());
        }
        Ok((driver, reply))
    }

    /// For a game that came from no file.
    pub(crate) fn with_game(options: Options, game: Game, terms: (Loaded, Origin)) -> Self {
        let session = Session::resume(game, terms, None, &options.outside.machine);
        Self::new(options, session)
    }

    pub(super) fn replace_session(&mut self, session: Session) {
        self.taping.end_game(&self.session.game);
        (self.session, self.menus) = (session, Menus::default());
        self.words.set_names(Vec::new());
        self.follow_pack();
        self.log.clear();
        self.read_career();
        self.live = Live {
            is_running: self.live.is_running,
            hears_releases: self.live.hears_releases,
            ..Live::default()
        };
        self.watch.follow(&self.session.origin);
    }

    /// A game that nobody plays, for frontends to show behind a menu.
    pub(super) fn backdrop(
        &self,
        terms: (Loaded, Origin),
        seed: Option<u64>,
    ) -> Result<Session, Diagnostics> {
        let (unlocks, _) = self.options.unlocks(&terms.0.pack, &terms.1);
        Session::new_game(terms, seed, &unlocks, &self.options.outside.machine)
    }

    pub(super) fn welcome(&mut self) {
        match self.view().round() {
            Some(_) => self.log.add(self.scribe().briefing()),
            None if self.view().performance().is_some() => {}
            None => {
                let (view, zone) = (self.view(), self.view().actor().zone);
                // A new game tells no events, and anything on the ground is a gift that did not fit.
                let piles = view.world().piles(zone).filter(|_| view.turn() == 0);
                let gifts = piles.flat_map(|(pos, pile)| {
                    pile.stacks().map(move |it| Event::SetDown {
                        item: it.item,
                        count: it.count,
                        pos,
                    })
                });
                self.tell(&Vec::from_iter([Event::Entered { zone }].into_iter().chain(gifts)), None)
            }
        }
    }

    /// All that follows the making of a new game. Gives any warnings.
    fn begin_game(&mut self) -> Vec<String> {
        self.welcome();
        let unlocked =
            self.options.bot.is_none().then(|| self.keeper().keep_unlocks(&[])).flatten();
        unlocked.into_iter().chain(self.record(Beginning::New)).collect()
    }

    /// With no difficulty, it is the one in play.
    pub(super) fn start_again(
        &mut self,
        seed: Option<u64>,
        difficulty: Option<String>,
        is_sure: bool,
    ) -> Result<Reply, Stop> {
        let (mut loaded, mut origin) = self.session.terms();
        let mode: Option<Setting> = self.menus.mode.as_ref().and_then(|id| {
            format!("{MODE_KEY}={}", serde_json::Value::from(id.as_str())).parse().ok()
        });
        if mode.is_some() || difficulty.as_ref().is_some_and(|id| *id != loaded.pack.difficulty) {
            origin.difficulty = difficulty.clone().or(origin.difficulty);
            origin.settings.retain(|setting| mode.is_none() || is_a_change(setting));
            origin.settings.extend(mode);
            loaded = self.options.library.reload(&origin, None)?;
            origin = Origin::of(&loaded, origin.settings);
        }
        let ((unlocks, _), machine) =
            (self.options.unlocks(&loaded.pack, &origin), &self.options.outside.machine);
        let session =
            Session::new_game((loaded, origin), seed.or(self.options.seed), &unlocks, machine)?;
        let request = difficulty.map_or(Request::New(seed), Request::NewAt);
        let mut reply = self.keeper().set_aside(request, None, is_sure)?;
        self.replace_session(session);
        reply.warnings.extend(self.begin_game());
        Ok(Reply { is_another_game: true, ..reply })
    }

    /// Begins a game further on, for an author to try. The one in play is kept as for any new game.
    pub fn start_at(&mut self, seed: Option<u64>, stage: &Stage) -> Reply {
        let (terms, machine) = (self.session.terms(), self.options.outside.machine.clone());
        let seed = seed.unwrap_or_else(|| Session::fresh_seed(&*machine));
        let game = match Game::staged(terms.0.pack.clone(), seed, stage) {
            Ok(game) => game,
            Err(error) => return Reply::refused(error.to_string()),
        };
        let reply =
            self.keeper().set_aside(Request::New(Some(seed)), None, true).unwrap_or_default();
        self.replace_session(Session::resume(game, terms, None, &machine));
        self.welcome();
        Reply { is_another_game: true, ..reply }
    }

    /// The mode becomes a setting, which saves and recordings keep. From a menu, the difficulty is asked for next.
    pub(super) fn start_in(&mut self, mode: String, is_sure: bool) -> Result<Reply, Stop> {
        self.menus.mode = Some(mode);
        let is_on_the_title = self.menus.is_at_title && self.pack().menu_of_modes().is_empty();
        if (is_on_the_title || self.menus.is_at(Submenu::Modes)) && self.scribe().asks_difficulty()
        {
            return Ok(self.open(Submenu::Difficulty));
        }
        self.start_again(None, None, is_sure)
    }

    pub(super) fn load(&mut self, typed: &str, is_sure: bool) -> Result<Reply, Stop> {
        let (opened, path) = self.keeper().open(typed)?;
        let mut reply =
            self.keeper().set_aside(Request::Load(typed.to_owned()), Some(&path), is_sure)?;
        let (session, warnings) = Keeper::take_up(&self.options, &self.words, opened, &path);
        self.replace_session(session);
        reply
            .warnings
            .extend(warnings.into_iter().chain(self.record(Beginning::Loaded(Some(typed)))));
        let mut loaded = Reply::remarking(say!(self.words, "load-done", name = typed));
        loaded.absorb(Reply { is_another_game: true, ..reply });
        Ok(loaded)
    }

    /// With `other`, it is that pack's title.
    pub(super) fn go_to_title(
        &mut self,
        other: Option<String>,
        is_sure: bool,
    ) -> Result<Reply, Stop> {
        if self.is_ticking() && self.invitation().is_some() && !is_sure {
            return Err(Stop::asks(self.words.say("ask-end-for-all"), Request::Title(other)));
        }
        if self.is_guest() && !self.menus.is_at_title && self.options.is_interactive && !is_sure {
            return Err(Stop::asks(self.words.say("ask-leave-table"), Request::Title(other)));
        }
        let terms = match other.as_ref().filter(|&id| *id != self.pack().id) {
            None => self.party.home().unwrap_or_else(|| self.session.terms()),
            Some(id) => {
                let loaded = self.options.library.load(&PackChoice::new(id, []))?;
                (loaded.clone(), Origin::of(&loaded, Vec::new()))
            }
        };
        let session = self.backdrop(terms, self.options.seed)?;
        let reply = self.keeper().set_aside(Request::Title(other.clone()), None, is_sure)?;
        self.party.leave();
        self.options.difficulty.take_if(|_| other.is_some());
        self.options.settings.clone_from(&session.origin.settings);
        self.replace_session(session);
        self.show_title();
        Ok(Reply { is_another_game: true, ..reply })
    }

    pub(super) fn show_title(&mut self) {
        (self.menus.is_at_title, self.menus.unlocks) =
            (true, self.options.unlocks(self.pack(), &self.session.origin).0);
        self.menus.packs =
            self.options.library.list().into_iter().map(|(heading, _)| heading).collect();
        self.list_saves();
    }
}
