//! Applies an edit of the pack to the game in play, and says what it changed.

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use tomlquest_engine::analysis::{Winnability, examine};
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Loaded, ZoneId};
use tomlquest_engine::save::{Notice, Restored, native};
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
        self.watcher.as_mut().filter(|_| self.party.is_none())?.take_edit().then_some(())?;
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

    /// By its folder, so that an edit to the pack's own id does not lose it. The path as it was typed
    /// may no longer lead there, if the working folder has been replaced.
    fn load_again(&self) -> Result<Loaded, Diagnostics> {
        let origin = &self.session.origin;
        let whole = origin.layers.last().and_then(|layer| layer.folder.as_deref()).map(Path::new);
        let typed = self.session.loaded.layers.last().and_then(|(_, folder)| folder.path());
        let typed =
            typed.filter(|it| it.is_symlink() || it.canonicalize().ok().as_deref() == whole);
        self.options.library.reload(origin, typed.or(whole).and_then(Path::to_str))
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
        let is_file = |change: &Change| newer.assets.iter().any(|(name, _)| *name == change.key);
        let changes = older.changes_to(newer).into_iter();
        let mut phrases: Vec<String> = changes
            .chain(older.translations.changes_to(&newer.translations))
            .map(|change| match is_file(&change) {
                true => say!(words, "change-other", key = change.key),
                false => phrase(change),
            })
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
        let is_at_title = self.menus.is_at_title;
        let refitted =
            (!is_at_title).then(|| native::refit(&self.session.game, loaded.pack.clone()));
        let (game, notices) = match refitted {
            Some(Ok(Restored { game, notices, .. })) => (game, Some(notices)),
            Some(Err(faults))
                if loaded.pack.showdown.is_none() && self.pack().showdown.is_none() =>
            {
                return Err(faults);
            }
            // Seats cannot be carried into or out of a showdown.
            _ => {
                let game = Game::new(loaded.pack.clone(), self.session.game.seed());
                let game = game.map_err(|error| Diagnostic::error(&error.to_string(), None))?;
                (game, is_at_title.then(Vec::new))
            }
        };
        if changes.len() > MOST_CHANGES_TOLD {
            let others = changes.split_off(MOST_CHANGES_TOLD - 1).len();
            changes.push(say!(self.words, "change-more", count = others));
        }
        let mut reply =
            Reply::remarking(say!(self.words, "reload-done", changes = changes.join("; ")));
        let faults = self.new_faults(&loaded);
        let switched = self.switch_to(game, notices, loaded);
        reply.absorb(switched.map_err(|cause| Diagnostic::error(&cause, None))?);
        reply.warnings.extend(faults);
        Ok(reply)
    }

    /// Makes afresh one zone that is not as the pack now makes it, or each.
    pub(super) fn refresh(&mut self, only: Option<ZoneId>) -> Result<Reply, String> {
        let keep = |zone: ZoneId| only.is_some_and(|only| only != zone);
        if self.session.game.outdated_zones().all(keep) {
            return Err(self.words.say("refresh-none"));
        }
        let Restored { game, mut notices, .. } = native::refresh(&self.session.game, keep)
            .map_err(|faults| super::saving::brief(&faults))?;
        // Its plan is gone, so nothing could make the old zone again.
        let kept = self.keep_before_loss()?;
        notices.retain(|notice| !matches!(notice, Notice::Undone(_)));
        let mut reply = self.switch_to(game, Some(notices), self.session.loaded.clone())?;
        reply.warnings.retain(|warning| Some(warning) != kept.as_ref());
        reply.absorb(kept.map(Reply::remarking).unwrap_or_default());
        self.session.progress.is_persons = true;
        self.session.progress.step();
        Ok(reply)
    }

    /// Goes on with the game as a pack has fitted it, or with no `notices`, as it starts again. If
    /// that loses anything, the game as it was is kept first.
    fn switch_to(
        &mut self,
        game: Game,
        notices: Option<Vec<Notice>>,
        loaded: Loaded,
    ) -> Result<Reply, String> {
        let is_loss = notices.as_ref().is_none_or(|notices| notices.iter().any(Notice::is_loss));
        let kept = if is_loss { self.keep_before_loss()? } else { None };
        let mut told =
            Vec::from_iter(notices.is_none().then(|| self.words.say("reload-starts-again")));
        let mut warnings = Vec::new();
        for notice in notices.iter().flatten() {
            let is_news =
                matches!(notice, Notice::Redrawn(_) | Notice::NewZone(_) | Notice::NewPortal(_));
            if is_news { &mut told } else { &mut warnings }
                .push(self.words.notice(&loaded.pack, notice));
        }
        warnings.extend(kept);

        self.interrupt();
        self.record_end_of_game();
        // These hold ids of the old pack.
        self.menus.cover.take_if(|cover| matches!(cover, Cover::Sheet(Sheet::Inspect(_))));
        if discriminant(&game.view(self.seat).scene()) != discriminant(&self.view().scene()) {
            self.menus.close_all();
        }
        let (session, view) = (&mut self.session, game.view(self.seat));
        let memories = session.company.memories(session.game.view(self.seat));
        session.company = tomlquest_bots::Company::after(1, view, game.seed());
        session.company.recall(if notices.is_some() { &memories } else { &[] }, view);
        session.origin = Origin::of(&loaded, std::mem::take(&mut session.origin.settings));
        (session.game, session.loaded, session.advisor, session.autoplay) =
            (game, loaded, None, None);
        self.events.clear();
        self.follow_pack();
        if !self.menus.is_at_title {
            warnings.extend(self.record_load(None));
        }
        let remark = Some(told.join(" ")).filter(|told| !told.is_empty());
        Ok(Reply { warnings, remark, is_another_game: true, ..Reply::default() })
    }

    /// The warnings that an edit has brought, and that it has put the win out of reach.
    fn new_faults(&self, loaded: &Loaded) -> Vec<String> {
        let older = &self.session.loaded;
        let is_new =
            |fault: &&Diagnostic| older.warnings.iter().all(|old| old.message != fault.message);
        let examination = examine(loaded);
        let is_newly_hopeless = examination.winnability == Winnability::Unwinnable
            && examine(older).winnability != Winnability::Unwinnable;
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
}
