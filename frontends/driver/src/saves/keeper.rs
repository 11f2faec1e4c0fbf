//! Saving, loading and deleting, and the questions asked so that nothing is lost by them.

use std::path::{Path, PathBuf};

use tomlquest_engine::game::{Event, Outcome, Scene, Unlocks};
use tomlquest_engine::save::classic::{self, NoCodes};
use tomlquest_engine::save::native::{self, SaveFile};
use tomlquest_engine::source::{nearest, printable};
use tomlquest_screens::prompt::{Request, echo};
use tomlquest_screens::saves::Occasion;
use tomlquest_screens::words::{Words, say};

use super::folder::Obstacle;
use super::names::SlotName;
use super::open::{Opened, Opening, START_BYTES};
use super::slots::{SaveFolder, classic_checksum};
use crate::library::is_a_change;
use crate::play::Session;
use crate::reply::{Stop, brief};
use crate::{Options, Reply};

/// Keeps one session's game.
pub(crate) struct Keeper<'a> {
    pub options: &'a Options,
    pub words: &'a Words,
    pub session: &'a mut Session,
    /// A game with other people is not kept.
    pub is_alone: bool,
}

impl Keeper<'_> {
    fn folder(&self) -> Option<SaveFolder> {
        self.options.outside.saves_of(self.session.pack())
    }

    fn named(&self, typed: &str) -> Result<(SaveFolder, SlotName), String> {
        let folder = self.folder().ok_or_else(|| self.words.say("saves-off"))?;
        let name = SlotName::parse(typed)
            .ok_or_else(|| say!(self.words, "save-bad-name", typed = echo(typed)))?;
        Ok((folder, name))
    }

    fn existing(&self, typed: &str) -> Result<(SaveFolder, PathBuf), String> {
        let (folder, name) = self.named(typed)?;
        if let Some(path) = folder.find(&name) {
            return Ok((folder, path));
        }
        let names = folder.names();
        Err(match nearest(typed, names.iter().map(String::as_str)) {
            Some(meant) => say!(self.words, "load-misspelt", name = typed, meant = meant),
            None => say!(self.words, "load-missing", name = typed),
        })
    }

    fn is_lost(&self) -> bool {
        self.session.view().scene() == Scene::Over(Outcome::Lost)
    }

    pub fn save(&mut self, typed: &str, is_sure: bool) -> Result<Reply, Stop> {
        let (folder, SlotName { stem, .. }) = self.named(typed)?;
        if self.is_lost() {
            return Err(self.words.say("save-lost").into());
        }
        let (stem, path) = folder.target(&stem);
        let (classic, mut reply) = self.classic_save(&stem);
        let (words, session) = (self.words, &*self.session);
        let obstacle = folder.obstacle(&path, session.pack(), &session.id, classic.is_some());
        if let Some(question) = self.doubt_of(&stem, obstacle)?.filter(|_| !is_sure) {
            return Err(Stop::asks(question, Request::Save(typed.to_owned())));
        }
        let mut header = session.header();
        header.classic_checksum = classic.as_ref().map(|text| classic_checksum(text.as_bytes()));
        let failed = |cause: String| say!(words, "save-failed", cause = cause);
        let text =
            native::write(&session.game, &header).map_err(|faults| failed(brief(&faults)))?;
        let saved = folder.write(&stem, session.progress.history(), &text, classic.as_deref());
        let saved = saved.map_err(|error| failed(error.to_string()))?;

        let kept = saved.kept_as.map(|name| say!(words, "save-kept", name = name));
        let said = [Some(say!(words, "save-done", name = &stem)), kept, reply.remark];
        reply.remark = Some(said.into_iter().flatten().collect::<Vec<_>>().join(" "));
        let failure = saved.classic.err();
        reply
            .warnings
            .extend(failure.map(|it| say!(words, "save-classic-failed", cause = it.to_string())));
        self.session.progress.fuller_save.take_if(|kept| *kept == stem);
        self.session.progress.keep_by_name(stem);
        Ok(reply)
    }

    /// The text of the classic save, and what it lacks; or why there is none, if the pack has codes.
    fn classic_save(&self, stem: &str) -> (Option<String>, Reply) {
        const MOST_NAMED: usize = 5;
        let (words, Session { game, origin, .. }) = (self.words, &*self.session);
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
        obstacle: Option<(PathBuf, Obstacle)>,
    ) -> Result<Option<String>, String> {
        let (words, options) = (self.words, self.options);
        let Some((path, obstacle)) = obstacle else {
            let is_fuller = self.session.progress.fuller_save.as_deref() == Some(stem);
            return Ok(is_fuller.then(|| say!(words, "ask-kept", file = format!("{stem}.toml"))));
        };
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let is_needed = || {
            let named = options.inputs.iter().chain(&options.record).cloned();
            let inputs = named.chain(self.session.loaded.paths()).collect();
            options.outside.files().is_ok_and(|files| files.is_needed(&path, inputs))
        };
        Ok(match obstacle {
            Obstacle::OtherPack(pack) => {
                Some(say!(words, "ask-other-pack", file = file, pack = pack))
            }
            Obstacle::OtherGame => {
                options.is_interactive.then(|| say!(words, "ask-other-game", file = file))
            }
            Obstacle::Foreign if is_needed() => {
                return Err(say!(words, "save-in-use", file = file));
            }
            Obstacle::Foreign => Some(say!(words, "ask-foreign", file = file)),
        })
    }

    /// The folder and the settings that the program was started with go on top of the save's own.
    pub fn open(&self, typed: &str) -> Result<(Opened, PathBuf), String> {
        let ((_, path), options, session) = (self.existing(typed)?, self.options, &*self.session);
        let failed = |faults| say!(self.words, "load-failed", cause = brief(&faults));
        let bytes = options.outside.files().and_then(|files| files.read(&path)).map_err(failed)?;
        let is_of_this_pack = SaveFile::peek(&bytes[..bytes.len().min(2 * START_BYTES)])
            .and_then(|mut header| header.packs.pop())
            .is_some_and(|saved| session.pack().answers_to(&saved.id));
        let was_named = options.pack.as_ref().is_some_and(|pack| options.library.is_folder(pack));
        let changes = options.settings.iter().filter(|it| is_of_this_pack && is_a_change(it));
        let opening = Opening {
            pack: session.origin.folder().filter(|_| was_named && is_of_this_pack),
            settings: &changes.cloned().collect::<Vec<_>>(),
            difficulty: None,
            in_play: Some((&session.loaded, &session.origin)),
            ..options.opening()
        };
        Ok((opening.open(&path.display().to_string(), &bytes).map_err(failed)?, path))
    }

    /// The session of a game that was read, and what the player should know about it.
    pub fn take_up(
        options: &Options,
        words: &Words,
        opened: Opened,
        path: &Path,
    ) -> (Session, Vec<String>) {
        let (has_losses, is_a_trial) = (opened.has_losses(), opened.is_a_trial());
        let settings = opened.dropped_settings.iter();
        let mut warnings: Vec<String> =
            settings.map(|setting| say!(words, "notice-setting", setting = setting)).collect();
        warnings
            .extend(opened.lost_folders.iter().map(|it| say!(words, "notice-folder", folder = it)));
        warnings.extend(opened.notices.iter().map(|it| words.notice(opened.game.pack(), it)));
        warnings.extend(opened.game.outdated_zones().next().map(|_| words.say("notice-refresh")));

        let (Opened { game, loaded, origin, header, .. }, machine) =
            (opened, &options.outside.machine);
        let name = options.outside.saves_of(game.pack()).and_then(|folder| folder.name_of(path));
        let shown = name.clone().unwrap_or_else(|| printable(&path.to_string_lossy()).into_owned());
        if has_losses || (is_a_trial && header.as_ref().is_some_and(|header| header.is_autosave)) {
            warnings.push(say!(words, "notice-kept", name = &shown));
        }
        let mut session = Session::resume(game, (loaded, origin), header.as_ref(), machine);
        if let Some(header) = header.filter(|_| !has_losses && !is_a_trial) {
            session.progress.go_on_from(&header, machine.random());
        }
        session.progress.keep_by_name(shown);
        session.progress.is_persons = options.bot.is_none();
        session.progress.fuller_save = name.filter(|_| has_losses);
        (session, warnings)
    }

    pub fn delete(&mut self, typed: &str, is_sure: bool) -> Result<Reply, Stop> {
        let (folder, path) = self.existing(typed)?;
        if !is_sure {
            return Err(Stop::asks(
                say!(self.words, "ask-delete", name = typed),
                Request::Delete(typed.to_owned()),
            ));
        }
        folder
            .delete(&path)
            .map_err(|error| say!(self.words, "delete-failed", cause = error.to_string()))?;
        // It may have been the only copy of the game in play.
        self.session.progress.forget_save();
        Ok(Reply::remarking(say!(self.words, "delete-done", name = typed)))
    }

    /// Makes an autosave, unless the game is lost or there is nothing new to keep. It leaves a file
    /// that is `spared`. Gives its name.
    pub fn autosave(
        &mut self,
        occasion: Occasion,
        spared: Option<&Path>,
    ) -> Result<Option<String>, String> {
        let is_due =
            self.session.progress.needs_autosave(occasion) && self.is_alone && !self.is_lost();
        let Some(folder) = is_due.then(|| self.folder()).flatten() else { return Ok(None) };
        let mut header = self.session.header();
        (header.is_autosave, header.occasion) = (true, Some(occasion.word().to_owned()));
        let Session { game, progress, .. } = self.session;
        let name = native::write(game, &header)
            .map_err(|faults| brief(&faults))
            .and_then(|text| {
                let name = folder.write_autosave(progress.history(), occasion, spared, &text);
                name.map_err(|error| error.to_string())
            })
            .map_err(|cause| say!(self.words, "save-auto-failed", cause = cause))?;
        progress.note_autosave(name.clone(), occasion);
        Ok(Some(name))
    }

    pub fn autosave_now(&mut self) -> Result<(), String> {
        if self.session.progress.is_unsaved() {
            self.session.count_time();
            self.autosave(Occasion::Timer, None)?;
        }
        Ok(())
    }

    pub fn text(&mut self) -> Result<String, String> {
        if self.is_lost() {
            return Err(self.words.say("save-lost"));
        }
        self.session.count_time();
        native::write(&self.session.game, &self.session.header())
            .map_err(|faults| say!(self.words, "save-failed", cause = brief(&faults)))
    }

    /// Gives a warning the first time that it fails.
    pub fn autosave_on_time(&mut self, now: u64) -> Option<String> {
        self.session.progress.is_timer_due(now).then(|| self.session.count_time())?;
        let failure = self.autosave(Occasion::Timer, None).err();
        let had_failed = self.session.progress.note_timers_outcome(failure.is_some());
        failure.filter(|_| !had_failed)
    }

    /// Keeps the game in play before `request` replaces it, and says under what name.
    pub fn set_aside(
        &mut self,
        request: Request,
        spared: Option<&Path>,
        is_sure: bool,
    ) -> Result<Reply, Stop> {
        match self.autosave(Occasion::Leaving, spared) {
            Ok(name) => Ok(Reply {
                remark: name.map(|name| say!(self.words, "save-auto-last", name = name)),
                ..Reply::default()
            }),
            Err(cause) if !is_sure => {
                Err(Stop::asks(say!(self.words, "ask-leave-game", cause = cause), request))
            }
            Err(cause) => Ok(Reply { warnings: vec![cause], ..Reply::default() }),
        }
    }

    /// Keeps the game for good before something is taken out of it, and says where.
    pub fn keep_before_loss(&mut self) -> Result<Option<String>, String> {
        self.autosave(Occasion::Edit, None)?;
        let name = self.session.progress.part_ways(self.options.outside.machine.random());
        Ok(name.map(|name| say!(self.words, "reload-kept", name = name)))
    }

    /// Keeps each lasting counter that is higher than it has been, or was on the way. Gives a warning
    /// if they cannot be written.
    pub fn keep_unlocks(&mut self, events: &[Event]) -> Option<String> {
        let (pack, powers) = (self.session.pack().clone(), &self.session.view().player().powers);
        let passing = events.iter().filter_map(|event| match *event {
            Event::Counted { counter, value, .. } => Some((counter, value)),
            _ => None,
        });
        let mut risen = Unlocks::new();
        for (id, value) in pack.counters.ids().map(|id| (id, powers[id])).chain(passing) {
            let key = pack.counters.key(id);
            let best = || risen.get(key).or(self.session.progress.bests.get(key)).copied();
            if pack[id].is_lasting && value > best().unwrap_or(pack[id].start) {
                risen.insert(key.to_owned(), value);
            }
        }
        let folder = (!risen.is_empty() && self.is_alone).then(|| self.folder())??;
        self.session.progress.bests.extend(risen.clone());
        let error = folder.raise_unlocks(&pack, &self.session.origin.settings, risen).err()?;
        Some(say!(self.words, "unlocks-failed", cause = error.to_string()))
    }
}
