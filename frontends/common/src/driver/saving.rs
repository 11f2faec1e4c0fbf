//! Saving, loading and deleting, and the questions asked so that nothing is lost by them.

use std::path::{Path, PathBuf};

use tomlquest_engine::game::{Outcome, Scene};
use tomlquest_engine::save::classic::{self, NoCodes};
use tomlquest_engine::save::native::{self, SaveFile};
use tomlquest_engine::source::{Diagnostics, nearest, printable};

use super::menus::Cover;
use super::session::Session;
use super::{Driver, Reply};
use crate::files;
use crate::library::is_a_change;
use crate::prompt::{Request, Submenu, echo};
use crate::saves::{History, Obstacle, Opened, Opening, SlotName, Slots, classic_checksum};
use crate::words::say;

/// Faults as a sentence or two, for a player at the prompt.
pub(super) fn brief(faults: &Diagnostics) -> String {
    faults.iter().take(3).map(|fault| fault.brief()).collect::<Vec<_>>().join("; ")
}

impl Driver {
    pub(super) fn slots(&self) -> Option<Slots> {
        self.options.saves.slots_for(self.pack())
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

    fn existing_slot(&self, typed: &str) -> Result<(Slots, PathBuf), String> {
        let (slots, name) = self.slot_named(typed)?;
        if let Some(path) = slots.find(&name) {
            return Ok((slots, path));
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
        if self.view().scene() == Scene::Over(Outcome::Lost) {
            return Err(self.words.say("save-lost"));
        }
        let (stem, path) = slots.target(&stem);
        let (classic, mut reply) = self.classic_save(&stem);
        if let Some(question) = self.doubt_of(&stem, &path, classic.is_some())?.filter(|_| !is_sure)
        {
            return Err(self.ask(question, Request::Save(typed.to_owned())));
        }
        let (words, session) = (&self.words, &self.session);
        let mut header = session.header();
        header.classic_checksum = classic.as_ref().map(|text| classic_checksum(text.as_bytes()));
        let failed = |cause: String| say!(words, "save-failed", cause = cause);
        let text =
            native::write(&session.game, &header).map_err(|faults| failed(brief(&faults)))?;
        let saved = slots.write(&stem, &session.progress.history, &text, classic.as_deref());
        let saved = saved.map_err(|error| failed(error.to_string()))?;

        let kept = saved.kept_as.map(|name| say!(words, "save-kept", name = name));
        let said = [Some(say!(words, "save-done", name = &stem)), kept, reply.remark];
        reply.remark = Some(said.into_iter().flatten().collect::<Vec<_>>().join(" "));
        let failure = saved.classic.err();
        reply
            .warnings
            .extend(failure.map(|it| say!(words, "save-classic-failed", cause = it.to_string())));
        self.menus.close(Submenu::Save);
        self.session.kept_slot.take_if(|kept| *kept == stem);
        self.session.progress.keep_by_name(stem);
        Ok(reply)
    }

    /// The text of the classic save, and what it lacks; or why there is none, if the pack has codes.
    fn classic_save(&self, stem: &str) -> (Option<String>, Reply) {
        const MOST_NAMED: usize = 5;
        let (words, Session { game, origin, .. }) = (&self.words, &self.session);
        let warning = match classic::write(game).map(|text| (classic::gaps(game, &text), text)) {
            Ok((Ok(gaps), text)) => {
                let gaps = gaps.into_iter().map(|gap| words.gap(gap));
                let settings = (!origin.settings.is_empty()).then(|| words.say("gap-settings"));
                let lacking = gaps.chain(settings).collect::<Vec<_>>().join(", ");
                let remark = (!lacking.is_empty())
                    .then(|| say!(words, "save-classic-lacks", name = stem, lacking = lacking));
                return (Some(text), Reply { remark, ..Reply::default() });
            }
            Ok((Err(faults), _)) => {
                Some(say!(words, "save-classic-failed", cause = brief(&faults)))
            }
            Err(NoCodes::For(ids)) => {
                let names = ids.iter().take(MOST_NAMED).map(String::as_str);
                let names: Vec<&str> =
                    names.chain((ids.len() > MOST_NAMED).then_some("…")).collect();
                Some(say!(words, "save-no-codes", names = names.join(", ")))
            }
            Err(_) => None,
        };
        (None, Reply { warnings: warning.into_iter().collect(), ..Reply::default() })
    }

    /// What to ask before saving over a file, unless that is refused whatever the answer.
    fn doubt_of(
        &self,
        stem: &str,
        path: &Path,
        has_classic: bool,
    ) -> Result<Option<String>, String> {
        let (words, session) = (&self.words, &self.session);
        let Some((path, obstacle)) = Slots::obstacle(path, self.pack(), &session.id, has_classic)
        else {
            let is_kept = session.kept_slot.as_deref() == Some(stem);
            return Ok(is_kept.then(|| say!(words, "ask-kept", file = format!("{stem}.toml"))));
        };
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let inputs =
            self.options.inputs.clone().and(&self.options.record).and_pack(&session.loaded);
        Ok(match obstacle {
            Obstacle::OtherPack(pack) => {
                Some(say!(words, "ask-other-pack", file = file, pack = pack))
            }
            Obstacle::OtherGame => {
                self.options.is_interactive.then(|| say!(words, "ask-other-game", file = file))
            }
            Obstacle::Foreign if inputs.use_of(&path).is_some() => {
                return Err(say!(words, "save-in-use", file = file));
            }
            Obstacle::Foreign => Some(say!(words, "ask-foreign", file = file)),
        })
    }

    pub(super) fn load(&mut self, typed: &str, is_sure: bool) -> Result<Reply, String> {
        let (_, path) = self.existing_slot(typed)?;
        let opened = files::read(&path).and_then(|bytes| self.open_save(&path, &bytes));
        let opened =
            opened.map_err(|faults| say!(self.words, "load-failed", cause = brief(&faults)))?;

        let mut reply = self.set_aside(Request::Load(typed.to_owned()), Some(&path), is_sure)?;
        reply.warnings.extend(self.take_up(opened, &path));
        reply.warnings.extend(self.record_load(Some(typed)));
        reply.is_another_game = true;
        let loaded = say!(self.words, "load-done", name = typed);
        reply.remark =
            Some([Some(loaded), reply.remark].into_iter().flatten().collect::<Vec<_>>().join(" "));
        Ok(reply)
    }

    /// The folder and the settings that the program was started with go on top of the save's own.
    fn open_save(&self, path: &Path, bytes: &[u8]) -> Result<Opened, Diagnostics> {
        let (options, session) = (&self.options, &self.session);
        let is_of_this_pack = SaveFile::peek(bytes)
            .and_then(|mut header| header.packs.pop())
            .is_some_and(|saved| self.pack().answers_to(&saved.id));
        let was_named = options.pack.as_ref().is_some_and(|pack| Path::new(pack).is_dir());
        let folder = session.origin.layers.last().and_then(|layer| layer.folder.as_deref());
        let changes = options.settings.iter().filter(|it| is_of_this_pack && is_a_change(it));
        let opening = Opening {
            pack: folder.filter(|_| was_named && is_of_this_pack),
            settings: &changes.cloned().collect::<Vec<_>>(),
            difficulty: None,
            in_play: Some((&session.loaded, &session.origin)),
            ..options.opening()
        };
        opening.open(&path.display().to_string(), bytes)
    }

    /// Goes on with a game that was read, and says what the player should know about it.
    pub(super) fn take_up(&mut self, opened: Opened, path: &Path) -> Vec<String> {
        let (words, has_losses, is_a_trial) =
            (&self.words, opened.has_losses(), opened.is_a_trial());
        let settings = opened.dropped_settings.iter();
        let mut warnings: Vec<String> =
            settings.map(|setting| say!(words, "notice-setting", setting = setting)).collect();
        warnings
            .extend(opened.lost_folders.iter().map(|it| say!(words, "notice-folder", folder = it)));
        warnings.extend(opened.notices.iter().map(|it| words.notice(opened.game.pack(), it)));
        warnings.extend(opened.game.outdated_zones().next().map(|_| words.say("notice-refresh")));

        let Opened { game, loaded, origin, header, .. } = opened;
        self.replace_session(Session::resume(game, loaded, origin, header.as_ref()));
        let name = self.slots().and_then(|slots| slots.name_of(path));
        let shown = name.clone().unwrap_or_else(|| printable(&path.to_string_lossy()).into_owned());
        if has_losses || (is_a_trial && header.as_ref().is_some_and(|header| header.is_autosave)) {
            warnings.push(say!(self.words, "notice-kept", name = &shown));
        }
        let session = &mut self.session;
        if let Some(header) = header.filter(|_| !has_losses && !is_a_trial) {
            session.progress.history = History::after(&header);
        }
        session.progress.keep_by_name(shown);
        session.progress.is_persons = self.options.bot.is_none();
        session.kept_slot = name.filter(|_| has_losses);
        warnings
    }

    pub(super) fn delete(&mut self, typed: &str, is_sure: bool) -> Result<Reply, String> {
        let (slots, path) = self.existing_slot(typed)?;
        if !is_sure {
            return Err(self.ask(
                say!(self.words, "ask-delete", name = typed),
                Request::Delete(typed.to_owned()),
            ));
        }
        slots
            .delete(&path)
            .map_err(|error| say!(self.words, "delete-failed", cause = error.to_string()))?;
        // It may have been the only copy of the game in play.
        self.session.progress.forget_save();
        self.list_slots();
        Ok(Reply::remarking(say!(self.words, "delete-done", name = typed)))
    }
}
