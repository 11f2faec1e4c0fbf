//! Applies an edit of the pack to the game in play.

use std::io;
use std::mem::discriminant;

use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Loaded, ZoneId};
use tomlquest_engine::save::{Notice, Restored, native};
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_screens::prompt::Sheet;
use tomlquest_screens::words::say;

use super::Driver;
use crate::Reply;
use crate::bundle::Bundle;
use crate::display::Cover;
use crate::editing::{changes_between, new_faults, refusal_of_edit};
use crate::library::Library;
use crate::recording::Beginning;
use crate::reply::Stop;

impl Driver {
    /// Starts to watch the pack's folders. `wake` is called from another thread when one is edited,
    /// and the frontend then calls [`Driver::apply_edits`]. Gives a warning if that cannot be done.
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Option<String> {
        let files = self.options.outside.files.as_ref().ok_or(io::ErrorKind::Unsupported.into());
        let watcher = files.and_then(|files| files.watcher(Box::new(wake)));
        match watcher.and_then(|watcher| self.watch.start(watcher, &self.session.origin)) {
            Err(error) => Some(say!(self.words, "watch-failed", cause = error.to_string())),
            Ok(()) => (!self.can_reload()).then(|| self.words.say("reload-built-in")),
        }
    }

    /// Whether the pack in play has files that could be edited.
    pub fn can_reload(&self) -> bool {
        !self.session.origin.folders().is_empty()
    }

    /// Reloads the pack if it has been edited, unless that makes no difference.
    pub fn apply_edits(&mut self) -> Option<Reply> {
        (self.party.is_alone() && self.watch.take_edit()).then_some(())?;
        let was_broken = self.watch.is_pack_broken;
        let reply = self.try_reload().or_else(|| was_broken.then(|| self.unchanged()))?;
        self.menus.uncover(|cover| matches!(cover, Cover::Notices(_)));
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
        self.take_up(self.options.library.reload_edited(&self.session.loaded, &self.session.origin))
    }

    /// Goes on with an edited copy of the exported game that is in play, unless that makes no difference.
    pub fn apply_bundle(&mut self, bundle: Bundle) -> Option<Reply> {
        let (id, library) = (bundle.choice.pack.clone(), Library::of_bundle(bundle));
        let loaded = library.reload(&self.session.origin, Some(&id));
        self.options.library = library;
        let reply = self.take_up(loaded)?;
        self.menus.uncover(|cover| matches!(cover, Cover::Notices(_)));
        Some(self.logged(reply))
    }

    fn take_up(&mut self, loaded: Result<Loaded, Diagnostics>) -> Option<Reply> {
        let result = loaded.and_then(|loaded| {
            let changes = changes_between(&self.session.loaded, &loaded, &self.words);
            (!changes.is_empty()).then(|| self.go_on_with(loaded, &changes)).transpose()
        });
        self.watch.is_pack_broken = result.is_err();
        result.unwrap_or_else(|faults| {
            Some(refusal_of_edit(&faults, &self.words, self.options.is_interactive))
        })
    }

    fn go_on_with(&mut self, loaded: Loaded, changes: &[String]) -> Result<Reply, Diagnostics> {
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
        let mut reply =
            Reply::remarking(say!(self.words, "reload-done", changes = changes.join("; ")));
        let faults = new_faults(&self.session.loaded, &loaded);
        let switched = self.switch_to(game, notices, loaded);
        reply.absorb(switched.map_err(|cause| Diagnostic::error(&cause, None))?);
        reply.warnings.extend(faults);
        Ok(reply)
    }

    /// Makes afresh one zone that is not as the pack now makes it, or each.
    pub(super) fn refresh(&mut self, only: Option<ZoneId>) -> Result<Reply, Stop> {
        let keep = |zone: ZoneId| only.is_some_and(|only| only != zone);
        if self.session.game.outdated_zones().all(keep) {
            return Err(self.words.say("refresh-none").into());
        }
        let Restored { game, mut notices, .. } = native::refresh(&self.session.game, keep)?;
        // Its plan is gone, so nothing could make the old zone again.
        let kept = self.keeper().keep_before_loss()?;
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
        let kept = if is_loss { self.keeper().keep_before_loss()? } else { None };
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
        self.taping.end_game(&self.session.game);
        // These hold ids of the old pack.
        self.menus.uncover(|cover| matches!(cover, Cover::Sheet(Sheet::Inspect(_), _)));
        if discriminant(&game.view(self.session.seat).scene()) != discriminant(&self.view().scene())
        {
            self.menus.close_all();
        }
        self.session.switch_to(game, loaded, notices.is_some());
        self.follow_pack();
        self.watch.follow(&self.session.origin);
        if !self.menus.is_at_title {
            warnings.extend(self.record(Beginning::Loaded(None)));
        }
        let remark = Some(told.join(" ")).filter(|told| !told.is_empty());
        Ok(Reply { warnings, remark, is_another_game: true, ..Reply::default() })
    }
}
