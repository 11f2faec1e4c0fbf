//! Saving, loading and deleting, and the questions asked so that nothing is lost by them.

use std::path::Path;

use tomlquest_engine::game::{Outcome, Scene};
use tomlquest_engine::save::classic::{self, NoCodes};
use tomlquest_engine::save::native;
use tomlquest_engine::source::{Diagnostics, nearest};

use super::menus::Cover;
use super::session::Session;
use super::{Driver, Reply};
use crate::prompt::{Request, Submenu, echo};
use crate::saves::{self, Obstacle, Opened, Opening, SlotName, Slots};
use crate::words::say;

/// Faults as a sentence or two, for a player at the prompt.
pub(super) fn brief(faults: &Diagnostics) -> String {
    faults.iter().take(3).map(|fault| fault.brief()).collect::<Vec<_>>().join("; ")
}

impl Driver {
    pub(super) fn slots(&self) -> Option<Slots> {
        self.options.saves.slots_for(&self.view().pack().id)
    }

    pub(super) fn list_slots(&mut self) {
        self.menus.slots = self.slots().map(|slots| slots.list()).unwrap_or_default();
    }

    fn slot_named(&self, typed: &str) -> Result<(Slots, SlotName), String> {
        let slots = self.slots().ok_or_else(|| self.words.say("saves-off"))?;
        Ok((
            slots,
            SlotName::parse(typed)
                .ok_or_else(|| say!(self.words, "save-bad-name", typed = echo(typed)))?,
        ))
    }

    /// A name with no ending means the classic save, if there is only that.
    fn existing_slot(&self, typed: &str) -> Result<(Slots, SlotName), String> {
        let (slots, name) = self.slot_named(typed)?;
        let classic = SlotName { is_classic: true, ..name.clone() };
        if let Some(found) = [name, classic].into_iter().find(|name| slots.path(name).exists()) {
            return Ok((slots, found));
        }
        let names = slots.names();
        Err(match nearest(typed, names.iter().map(String::as_str)) {
            Some(meant) => say!(self.words, "load-misspelt", name = typed, meant = meant),
            None => say!(self.words, "load-missing", name = typed),
        })
    }

    /// Refuses a request for now, with a question whose yes carries it out.
    pub(super) fn ask(&mut self, question: String, request: Request) -> String {
        let refusal = say!(self.words, "ask", question = &question);
        self.menus.cover = Some(Cover::Question(question, request));
        refusal
    }

    pub(super) fn save(&mut self, typed: &str, is_sure: bool) -> Result<Reply, String> {
        let (slots, SlotName { stem, .. }) = self.slot_named(typed)?;
        if self.view().seats().count() > 1 {
            return Err(self.words.say("save-several-seats"));
        }
        if self.view().scene() == Scene::Over(Outcome::Lost) {
            return Err(self.words.say("save-lost"));
        }
        let (words, session) = (&self.words, &self.session);
        let classic = classic::write(&session.game);
        let question =
            match slots.obstacle(&stem, session.game.pack(), &session.id, classic.is_ok()) {
                Some(Obstacle::OtherPack(file, pack)) => {
                    Some(say!(words, "ask-other-pack", file = file, pack = pack))
                }
                Some(Obstacle::OtherGame(file)) if self.options.is_interactive => {
                    Some(say!(words, "ask-other-game", file = file))
                }
                Some(Obstacle::Foreign(file)) => Some(say!(words, "ask-foreign", file = file)),
                _ => (session.kept_slot.as_ref() == Some(&stem))
                    .then(|| say!(words, "ask-kept", file = format!("{stem}.toml"))),
            };
        if let Some(question) = question.filter(|_| !is_sure) {
            return Err(self.ask(question, Request::Save(typed.to_owned())));
        }
        let mut header = session.header();
        header.classic_checksum = classic.as_deref().ok().map(Slots::classic_checksum);
        let failed = |cause: String| say!(words, "save-failed", cause = cause);
        let text =
            native::write(&session.game, &header).map_err(|faults| failed(brief(&faults)))?;
        let last_step = slots
            .write(&stem, &text, classic.as_deref().ok())
            .map_err(|error| failed(error.to_string()))?;

        let mut reply = Reply::remarking(say!(words, "save-done", name = &stem));
        reply.warnings.extend(
            last_step
                .err()
                .map(|error| say!(words, "save-classic-failed", cause = error.to_string())),
        );
        if let Err(NoCodes::For(ids)) = classic {
            const MOST_NAMED: usize = 5;
            let names: Vec<&str> = ids
                .iter()
                .take(MOST_NAMED)
                .map(String::as_str)
                .chain((ids.len() > MOST_NAMED).then_some("…"))
                .collect();
            reply.warnings.push(say!(words, "save-no-codes", names = names.join(", ")));
        }
        self.menus.close(Submenu::Save);
        self.session.is_unsaved = false;
        self.session.kept_slot.take_if(|kept| *kept == stem);
        Ok(reply)
    }

    /// Makes an autosave, unless the game is lost or there is nothing new to keep. Gives its name.
    pub(super) fn autosave(&mut self) -> Result<Option<String>, String> {
        let is_due = self.session.needs_autosave
            && self.view().seats().count() == 1
            && self.view().scene() != Scene::Over(Outcome::Lost);
        let Some(slots) = self.slots().filter(|_| is_due) else { return Ok(None) };
        let mut header = self.session.header();
        header.is_autosave = true;
        let own = self
            .session
            .autosave
            .as_ref()
            .map(|(name, saved_at)| (name.as_str(), saved_at.as_str()));
        let text = native::write(&self.session.game, &header).map_err(|faults| brief(&faults));
        let name = text
            .and_then(|text| slots.write_autosave(own, &text).map_err(|error| error.to_string()));
        let name = name.map_err(|cause| say!(self.words, "save-auto-failed", cause = cause))?;
        self.session.autosave = Some((name.clone(), header.saved_at));
        (self.session.needs_autosave, self.session.is_unsaved) = (false, false);
        Ok(Some(name))
    }

    /// Keeps the game in play before `request` replaces it, and says under what name.
    pub(super) fn set_aside(&mut self, request: Request, is_sure: bool) -> Result<Reply, String> {
        match if self.session.is_unsaved { self.autosave() } else { Ok(None) } {
            Ok(name) => Ok(Reply {
                remark: name.map(|name| say!(self.words, "save-auto-last", name = name)),
                ..Reply::default()
            }),
            Err(cause) if self.options.is_interactive && !is_sure => {
                Err(self.ask(say!(self.words, "ask-leave-game", cause = cause), request))
            }
            Err(cause) => Ok(Reply { warnings: vec![cause], ..Reply::default() }),
        }
    }

    pub(super) fn load(&mut self, typed: &str, is_sure: bool) -> Result<Reply, String> {
        let (slots, name) = self.existing_slot(typed)?;
        let path = slots.path(&name);
        // From the title, the pack and the settings just given go on top of the save's own.
        let settings = if self.menus.is_at_title { &self.options.settings[..] } else { &[] };
        let in_play = Some((&self.session.loaded, &self.session.origin));
        let opening = Opening {
            library: &self.options.library,
            pack: None,
            settings,
            difficulty: None,
            in_play,
            seed: self.options.seed.unwrap_or(0),
        };
        let opened =
            saves::read(&path).and_then(|bytes| opening.open(&path.display().to_string(), &bytes));
        let opened =
            opened.map_err(|faults| say!(self.words, "load-failed", cause = brief(&faults)))?;

        // Going back to an earlier save of this game is meant to undo what was not saved since.
        let is_same_game =
            opened.header.as_ref().is_some_and(|header| header.game_id == self.session.id);
        let mut reply = if is_same_game {
            Reply::default()
        } else {
            self.set_aside(Request::Load(typed.to_owned()), is_sure)?
        };
        reply.warnings.extend(self.take_up(opened, Some(&path)));
        reply.warnings.extend(self.record_load(Some(typed)));
        reply.is_another_game = true;
        let loaded = say!(self.words, "load-done", name = typed);
        reply.remark =
            Some([Some(loaded), reply.remark].into_iter().flatten().collect::<Vec<_>>().join(" "));
        Ok(reply)
    }

    /// Goes on with a game that was read, and says what the player should know about it.
    pub(super) fn take_up(&mut self, opened: Opened, path: Option<&Path>) -> Vec<String> {
        let (words, has_losses) = (&self.words, opened.has_losses());
        let mut warnings: Vec<String> = opened
            .dropped_settings
            .iter()
            .map(|setting| say!(words, "notice-setting", setting = setting))
            .collect();
        warnings.extend(
            opened.lost_folders.iter().map(|folder| say!(words, "notice-folder", folder = folder)),
        );
        warnings
            .extend(opened.notices.iter().map(|notice| words.notice(opened.game.pack(), notice)));
        warnings.extend(has_losses.then(|| words.say("notice-kept")));
        self.replace_session(Session::resume(
            opened.game,
            opened.loaded,
            opened.origin,
            opened.header.as_ref(),
        ));
        let name = self.slots().zip(path).and_then(|(slots, path)| slots.name_of(path));
        match opened.header {
            _ if has_losses => (self.session.kept_slot, self.session.needs_autosave) = (name, true),
            Some(header) if header.is_autosave => {
                self.session.autosave = name.map(|name| (name, header.saved_at))
            }
            _ => {}
        }
        warnings
    }

    pub(super) fn delete(&mut self, typed: &str, is_sure: bool) -> Result<Reply, String> {
        let (slots, name) = self.existing_slot(typed)?;
        if !is_sure {
            return Err(self.ask(
                say!(self.words, "ask-delete", name = typed),
                Request::Delete(typed.to_owned()),
            ));
        }
        slots
            .delete(&name)
            .map_err(|error| say!(self.words, "delete-failed", cause = error.to_string()))?;
        // It may have been the only copy of the game in play.
        let has_begun = !self.menus.is_at_title && self.view().turn() > 0;
        (self.session.needs_autosave, self.session.is_unsaved) = (has_begun, has_begun);
        self.list_slots();
        Ok(Reply::remarking(say!(self.words, "delete-done", name = typed)))
    }

    pub(super) fn quit(&mut self, is_sure: bool) -> Result<Reply, String> {
        if self.is_ticking()
            && self.invitation().is_some()
            && self.options.is_interactive
            && !is_sure
        {
            return Err(self.ask(self.words.say("ask-end-for-all"), Request::Quit));
        }
        match self.autosave() {
            Err(cause) if self.options.is_interactive && !is_sure => {
                Err(self.ask(say!(self.words, "ask-quit", cause = cause), Request::Quit))
            }
            Err(cause) => Ok(Reply { warnings: vec![cause], quits: true, ..Reply::default() }),
            Ok(name) => Ok(Reply {
                remark: name.map(|name| say!(self.words, "save-auto", name = name)),
                quits: true,
                ..Reply::default()
            }),
        }
    }
}
