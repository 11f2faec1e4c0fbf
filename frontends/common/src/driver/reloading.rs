//! Applies an edit of the pack to the game in play, and says what it changed.

use std::mem::discriminant;
use std::path::PathBuf;

use tomlquest_engine::analysis::{Prospect, examine};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::save::{Notice, native};
use tomlquest_engine::source::{Change, Diagnostic, Diagnostics, Severity, printable};

use super::menus::Cover;
use super::watcher::Watcher;
use super::{Driver, Reply};
use crate::library::Origin;
use crate::prompt::Sheet;
use crate::words::say;

const MOST_CHANGES_TOLD: usize = 6;
const MOST_FAULTS_TOLD: usize = 20;
/// A longer value, such as a map, is only said to have changed.
const LONGEST_VALUE: usize = 40;

impl Driver {
    /// Starts to watch the pack's folders. `wake` is called from another thread when one is edited,
    /// and the frontend then calls [`Driver::apply_edits`]. Gives a warning if that cannot be done.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Option<String> {
        let watching = Watcher::new(wake).and_then(|mut watcher| {
            watcher.follow(self.folders())?;
            self.watcher = Some(watcher);
            Ok(())
        });
        match watching {
            Err(error) => Some(say!(self.words, "watch-failed", cause = error.to_string())),
            Ok(()) => (!self.can_reload()).then(|| self.words.say("reload-built-in")),
        }
    }

    /// Whether the pack in play has files that could be edited.
    pub fn can_reload(&self) -> bool {
        self.session.origin.layers.iter().any(|layer| layer.folder.is_some())
    }

    fn folders(&self) -> Vec<PathBuf> {
        self.session
            .origin
            .layers
            .iter()
            .filter_map(|layer| layer.folder.as_ref())
            .map(PathBuf::from)
            .collect()
    }

    pub(super) fn follow_pack(&mut self) {
        let folders = self.folders();
        // `reload` still works where a folder cannot be watched.
        let _ = self.watcher.as_mut().map(|watcher| watcher.follow(folders));
    }

    /// Reloads the pack if it has been edited, unless that makes no difference.
    pub fn apply_edits(&mut self) -> Option<Reply> {
        self.watcher.as_ref().filter(|watcher| self.party.is_none() && watcher.take_edit())?;
        let was_broken = self.session.is_pack_broken;
        let reply = self.try_reload().or_else(|| was_broken.then(|| self.unchanged()))?;
        self.menus.cover.take_if(|cover| matches!(cover, Cover::Notices(_)));
        Some(self.logged(reply))
    }

    pub(super) fn reload(&mut self) -> Reply {
        self.try_reload().unwrap_or_else(|| self.unchanged())
    }

    fn unchanged(&self) -> Reply {
        Reply::remarking(self.words.say(if self.can_reload() {
            "reload-same"
        } else {
            "reload-built-in"
        }))
    }

    /// Nothing if the pack is as it was.
    fn try_reload(&mut self) -> Option<Reply> {
        let result = self.load_again().and_then(|loaded| {
            let changes = self.changes_in(&loaded);
            (!changes.is_empty()).then(|| self.go_on_with(loaded, changes)).transpose()
        });
        self.session.is_pack_broken = result.is_err();
        result.unwrap_or_else(|faults| {
            let errors = faults.iter().filter(|fault| fault.severity == Severity::Error);
            let errors: Vec<String> =
                errors.take(MOST_FAULTS_TOLD).map(Diagnostic::brief).collect();
            let mut refusal = self.words.say("reload-failed");
            // A script reads the cause in the refusal, and a person on the page of warnings.
            let warnings = match errors.first().filter(|_| !self.options.is_interactive) {
                Some(first) => {
                    refusal = format!("{refusal} {first}");
                    errors
                }
                None => [vec![refusal.clone()], errors].concat(),
            };
            Some(Reply { warnings, ..Reply::refused(refusal) })
        })
    }

    /// By its folder, so that an edit to the pack's own id does not lose it.
    fn load_again(&self) -> Result<Loaded, Diagnostics> {
        let origin = &self.session.origin;
        let folder =
            self.session.loaded.layers.last().and_then(|(_, folder)| folder.path()?.to_str());
        self.options.library.reload(origin, folder)
    }

    /// A phrase for each.
    fn changes_in(&self, newer: &Loaded) -> Vec<String> {
        let (words, older) = (&self.words, &self.session.loaded);
        let phrase = |Change { key, before, after, .. }: Change| match (before, after) {
            (None, _) => say!(words, "change-added", key = key),
            (_, None) => say!(words, "change-removed", key = key),
            (Some(before), Some(after))
                if before.len().max(after.len()) <= LONGEST_VALUE
                    && !(before.clone() + &after).contains('\n') =>
            {
                say!(words, "change-value", key = key, before = before, after = after)
            }
            _ => say!(words, "change-other", key = key),
        };
        let values = older
            .tables
            .changes_to(&newer.tables)
            .into_iter()
            .chain(older.translations.changes_to(&newer.translations));
        let files = newer.assets.iter().filter(|file| !older.assets.contains(file));
        let mut phrases: Vec<String> = values
            .map(phrase)
            .chain(files.map(|(name, _)| say!(words, "change-other", key = name)))
            .collect();
        let ids = |loaded: &Loaded| {
            loaded.pack.difficulties.iter().map(|(id, _)| id.clone()).collect::<Vec<_>>()
        };
        phrases.extend(
            (ids(older) != ids(newer)).then(|| say!(words, "change-other", key = "difficulties")),
        );
        phrases.dedup();
        phrases.into_iter().map(|phrase| printable(&phrase).into_owned()).collect()
    }

    fn go_on_with(
        &mut self,
        loaded: Loaded,
        mut changes: Vec<String>,
    ) -> Result<Reply, Diagnostics> {
        // A game of several seats has no save to go on from, so it starts again.
        let starts_again = loaded.pack.showdown.is_some() || self.pack().showdown.is_some();
        let (game, notices) = if self.menus.is_at_title || starts_again {
            let game = Game::new(loaded.pack.clone(), self.session.game.seed());
            (game.map_err(|error| Diagnostic::error(&error.to_string(), None))?, Vec::new())
        } else {
            let restored = native::refit(&self.session.game, loaded.pack.clone())?;
            (restored.game, restored.notices)
        };
        let mut warnings = self.new_faults(&loaded);
        if notices.iter().any(Notice::is_loss) {
            warnings.extend(self.keep_a_copy()?);
        }
        let (news, mishaps): (Vec<_>, Vec<_>) = notices
            .iter()
            .partition(|notice| matches!(notice, Notice::Redrawn(_) | Notice::NewZone(_)));
        warnings.splice(
            0..0,
            mishaps.into_iter().map(|notice| self.words.notice(&loaded.pack, notice)),
        );
        if changes.len() > MOST_CHANGES_TOLD {
            let others = changes.split_off(MOST_CHANGES_TOLD - 1).len();
            changes.push(say!(self.words, "change-more", count = others));
        }
        let told = [say!(self.words, "reload-done", changes = changes.join("; "))].into_iter();
        let mut told: Vec<String> = told
            .chain(news.into_iter().map(|notice| self.words.notice(&loaded.pack, notice)))
            .collect();

        self.interrupt();
        // These hold ids of the old pack.
        self.menus.cover.take_if(|cover| matches!(cover, Cover::Sheet(Sheet::Inspect(_))));
        if discriminant(&game.view(self.seat).scene()) != discriminant(&self.view().scene()) {
            self.menus.close_all();
            told.push(self.words.say("reload-parted"));
        }
        told.extend(
            (starts_again && !self.menus.is_at_title)
                .then(|| self.words.say("reload-starts-again")),
        );
        let session = &mut self.session;
        session.company = tomlquest_bots::Company::after(1, game.view(self.seat), game.seed());
        session.origin = Origin::of(&loaded, std::mem::take(&mut session.origin.settings));
        (session.game, session.loaded, session.advisor, session.autoplay) =
            (game, loaded, None, None);
        self.events.clear();
        self.follow_pack();
        if !self.menus.is_at_title {
            warnings.extend(self.record_load(None));
        }
        Ok(Reply { warnings, is_another_game: true, ..Reply::remarking(told.join(" ")) })
    }

    /// The warnings that an edit has brought, and that it has put the win out of reach.
    fn new_faults(&self, loaded: &Loaded) -> Vec<String> {
        let older = &self.session.loaded;
        let is_new =
            |fault: &&Diagnostic| older.warnings.iter().all(|old| old.message != fault.message);
        let examination = examine(loaded);
        let is_newly_hopeless = examination.prospect == Prospect::Unwinnable
            && examine(older).prospect != Prospect::Unwinnable;
        let hopeless = examination
            .faults
            .iter()
            .filter(|fault| is_newly_hopeless && fault.severity == Severity::Error);
        hopeless
            .chain(loaded.warnings.iter().filter(is_new))
            .take(MOST_FAULTS_TOLD)
            .map(Diagnostic::brief)
            .collect()
    }

    /// Saves the game before an edit takes something out of it. Later autosaves go to a new file.
    fn keep_a_copy(&mut self) -> Result<Option<String>, Diagnostics> {
        self.session.needs_autosave = true;
        let name = self.autosave().map_err(|cause| Diagnostic::error(&cause, None))?;
        (self.session.autosave, self.session.needs_autosave) = (None, true);
        Ok(name.map(|name| say!(self.words, "reload-kept", name = name)))
    }
}
