//! Keeps the game in play before anything gives it up, and as time passes.

use std::path::Path;

use tomlquest_engine::game::{Outcome, Scene};
use tomlquest_engine::save::native::{self, Header};

use super::saving::brief;
use super::{Driver, Reply};
use crate::prompt::Request;
use crate::saves::{History, Occasion};
use crate::words::say;

/// Progress is autosaved this long after it is made, and at most once in the interval.
const DELAY_MS: u64 = 1000;
const INTERVAL_MS: u64 = 30_000;

/// How far a game has come, and how much of that is on the disk.
pub(super) struct Progress {
    pub history: History,
    /// Whether a person has had a part in it. A game that only a bot has played is not autosaved.
    pub is_persons: bool,
    /// Whether it has moved since its last autosave, the timer's aside.
    needs_autosave: bool,
    /// The save that holds it as it stands, or as it stood before the pack cut it.
    kept_as: Option<String>,
    /// Whether the player made or loaded that save themselves.
    is_kept_by_name: bool,
    /// When the timer next saves it, and the earliest that it may.
    due_at: Option<u64>,
    not_before: u64,
    has_timer_failed: bool,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            history: History::new(),
            is_persons: false,
            needs_autosave: false,
            kept_as: None,
            is_kept_by_name: false,
            due_at: None,
            not_before: 0,
            has_timer_failed: false,
        }
    }

    pub fn step(&mut self) {
        self.history.step();
        self.forget_save();
    }

    /// No save holds it as it stands.
    pub fn forget_save(&mut self) {
        (self.needs_autosave, self.kept_as, self.is_kept_by_name) = (self.is_persons, None, false);
    }

    pub fn keep_by_name(&mut self, name: String) {
        (self.kept_as, self.is_kept_by_name, self.due_at) = (Some(name), true, None);
    }

    /// From here on it has moved past no save, so none is replaced by it.
    pub fn part_ways(&mut self) {
        (self.history, self.needs_autosave) = (History::new(), false);
    }

    fn is_unsaved(&self) -> bool {
        self.needs_autosave && self.kept_as.is_none()
    }
}

impl Driver {
    /// When [`Driver::autosave_on_time`] is next due, if it is.
    pub fn next_autosave_at(&self) -> Option<u64> {
        self.session.progress.due_at
    }

    /// Autosaves if that is due by now, in milliseconds from any fixed moment. A frontend calls it
    /// after each input too. Gives a warning the first time that it fails.
    pub fn autosave_on_time(&mut self, now: u64) -> Option<String> {
        let progress = &mut self.session.progress;
        let due_at = progress.due_at.take().unwrap_or(progress.not_before.max(now + DELAY_MS));
        if !progress.is_unsaved() || now < due_at {
            progress.due_at = progress.is_unsaved().then_some(due_at);
            return None;
        }
        progress.not_before = now + INTERVAL_MS;
        self.session.count_time();
        let failure = self.autosave(Occasion::Timer, None).err();
        let had_failed = &mut self.session.progress.has_timer_failed;
        let had_failed = std::mem::replace(had_failed, failure.is_some());
        failure.filter(|_| !had_failed)
    }

    /// Makes an autosave, unless the game is lost or there is nothing new to keep. It leaves a file
    /// that is `spared`. Gives its name.
    pub(super) fn autosave(
        &mut self,
        occasion: Occasion,
        spared: Option<&Path>,
    ) -> Result<Option<String>, String> {
        let is_due = self.session.progress.needs_autosave
            && self.party.is_none()
            && self.view().scene() != Scene::Over(Outcome::Lost);
        let Some(slots) = self.slots().filter(|_| is_due) else { return Ok(None) };
        let mut header: Header = self.session.header();
        (header.is_autosave, header.occasion) = (true, Some(occasion.word().to_owned()));
        let progress = &mut self.session.progress;
        let name = native::write(&self.session.game, &header)
            .map_err(|faults| brief(&faults))
            .and_then(|text| {
                let name = slots.write_autosave(&progress.history, occasion, spared, &text);
                name.map_err(|error| error.to_string())
            })
            .map_err(|cause| say!(self.words, "save-auto-failed", cause = cause))?;
        (progress.kept_as, progress.needs_autosave) =
            (Some(name.clone()), occasion == Occasion::Timer);
        Ok(Some(name))
    }

    /// Keeps the game in play before `request` replaces it, and says under what name.
    pub(super) fn set_aside(
        &mut self,
        request: Request,
        spared: Option<&Path>,
        is_sure: bool,
    ) -> Result<Reply, String> {
        let kept = match self.session.progress.is_kept_by_name {
            true => Ok(None),
            false => self.autosave(Occasion::Leaving, spared),
        };
        match kept {
            Ok(name) => Ok(Reply {
                remark: name.map(|name| say!(self.words, "save-auto-last", name = name)),
                ..Reply::default()
            }),
            Err(cause) if !is_sure => {
                Err(self.ask(say!(self.words, "ask-leave-game", cause = cause), request))
            }
            Err(cause) => Ok(Reply { warnings: vec![cause], ..Reply::default() }),
        }
    }

    /// Keeps the game for good before something is taken out of it, and says where.
    pub(super) fn keep_before_loss(&mut self) -> Result<Option<String>, String> {
        if !self.session.progress.is_kept_by_name {
            self.session.progress.needs_autosave = true;
            self.autosave(Occasion::Edit, None)?;
        }
        let progress = &mut self.session.progress;
        progress.part_ways();
        // A further edit has nothing more to keep, until the game has moved on.
        progress.is_kept_by_name = progress.kept_as.is_some();
        Ok(progress.kept_as.as_ref().map(|name| say!(self.words, "reload-kept", name = name)))
    }

    pub(super) fn quit(&mut self, is_sure: bool) -> Result<Reply, String> {
        let may_ask = self.options.is_interactive && !is_sure;
        if self.is_ticking() && self.invitation().is_some() && may_ask {
            return Err(self.ask(self.words.say("ask-end-for-all"), Request::Quit));
        }
        let mut reply = match self.autosave(Occasion::Quitting, None) {
            Err(cause) if may_ask => {
                return Err(self.ask(say!(self.words, "ask-quit", cause = cause), Request::Quit));
            }
            Err(cause) => Reply { warnings: vec![cause], ..Reply::default() },
            Ok(name) => Reply {
                remark: name.map(|name| say!(self.words, "save-auto", name = name)),
                ..Reply::default()
            },
        };
        reply.warnings.extend(self.finish_recording());
        Ok(Reply { quits: true, ..reply })
    }
}
