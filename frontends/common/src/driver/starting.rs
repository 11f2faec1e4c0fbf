//! Leaving one game for a new one, or for the title menu.

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::Setting;

use super::saving::brief;
use super::session::Session;
use super::{Driver, Reply};
use crate::library::{MODE_KEY, Origin, PackChoice, is_a_change};
use crate::prompt::{Request, Submenu};

impl Driver {
    /// With no difficulty, it is the one in play.
    pub(super) fn start_again(
        &mut self,
        seed: Option<u64>,
        difficulty: Option<String>,
        is_sure: bool,
    ) -> Result<Reply, String> {
        let (mut loaded, mut origin) = (self.session.loaded.clone(), self.session.origin.clone());
        let mode: Option<Setting> = self.menus.mode.as_ref().and_then(|id| {
            format!("{MODE_KEY}={}", serde_json::Value::from(id.as_str())).parse().ok()
        });
        if mode.is_some() || difficulty.as_ref().is_some_and(|id| *id != loaded.pack.difficulty) {
            origin.difficulty = difficulty.clone().or(origin.difficulty);
            origin.settings.retain(|setting| mode.is_none() || is_a_change(setting));
            origin.settings.extend(mode);
            loaded = self.options.library.reload(&origin, None).map_err(|faults| brief(&faults))?;
            origin = Origin::of(&loaded, origin.settings);
        }
        let (unlocks, _) = self.options.unlocks(&loaded.pack, &origin);
        let session = Session::new_game(loaded, origin, seed.or(self.options.seed), &unlocks)
            .map_err(|faults| brief(&faults))?;
        let mut reply =
            self.set_aside(difficulty.map_or(Request::New(seed), Request::NewAt), None, is_sure)?;
        self.replace_session(session);
        reply.warnings.extend(self.begin_game());
        Ok(Reply { is_another_game: true, ..reply })
    }

    /// All that follows the making of a new game. Gives any warnings.
    pub(super) fn begin_game(&mut self) -> Vec<String> {
        self.welcome();
        let unlocked = self.options.bot.is_none().then(|| self.keep_unlocks(&[])).flatten();
        unlocked.into_iter().chain(self.record_new_game()).collect()
    }

    /// The mode becomes a setting, which saves and recordings keep. From a menu, the difficulty is asked for next.
    pub(super) fn start_in(&mut self, mode: String, is_sure: bool) -> Result<Reply, String> {
        self.menus.mode = Some(mode);
        if self.menus.is_at(Submenu::Modes) && self.scribe().asks_difficulty() {
            return Ok(self.open(Submenu::Difficulty));
        }
        self.start_again(None, None, is_sure)
    }

    /// The title has a world of its own, for frontends to show behind it.
    pub(super) fn go_to_title(
        &mut self,
        other: Option<String>,
        is_sure: bool,
    ) -> Result<Reply, String> {
        if self.is_ticking() && self.invitation().is_some() && !is_sure {
            return Err(self.ask(self.words.say("ask-end-for-all"), Request::Title(other)));
        }
        if self.is_guest() && !self.menus.is_at_title && self.options.is_interactive && !is_sure {
            return Err(self.ask(self.words.say("ask-leave-table"), Request::Title(other)));
        }
        let (pack, origin) = match other.as_ref().filter(|&id| *id != self.pack().id) {
            None if let Some(home) = self.home.clone() => home,
            None => (self.session.loaded.clone(), self.session.origin.clone()),
            Some(id) => {
                let loaded = self
                    .options
                    .library
                    .load(&PackChoice::new(id, []))
                    .map_err(|faults| brief(&faults))?;
                (loaded.clone(), Origin::of(&loaded, Vec::new()))
            }
        };
        let session = Session::new_game(pack, origin, self.options.seed, &Unlocks::new())
            .map_err(|faults| brief(&faults))?;
        let reply = self.set_aside(Request::Title(other.clone()), None, is_sure)?;
        (self.party, self.home) = (None, None);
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
        self.list_slots();
    }
}
