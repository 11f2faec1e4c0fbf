//! How far a game has come, and how much of that is kept.

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::save::native::Header;
use tomlquest_screens::saves::Occasion;

use super::history::History;

/// Progress is autosaved this long after it is made, and at most once in the interval.
const DELAY_MS: u64 = 1000;
const INTERVAL_MS: u64 = 30_000;

pub(crate) struct Progress {
    history: History,
    /// Whether a person has had a part in it. A game that only a bot has played is not autosaved.
    pub is_persons: bool,
    /// The save that it came from, if that holds things which the game now lacks.
    pub fuller_save: Option<String>,
    /// The highest that each lasting counter is known to have been.
    pub bests: Unlocks,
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
    pub fn new(id: u64) -> Self {
        Self {
            history: History::new(id),
            is_persons: false,
            fuller_save: None,
            bests: Unlocks::new(),
            needs_autosave: false,
            kept_as: None,
            is_kept_by_name: false,
            due_at: None,
            not_before: 0,
            has_timer_failed: false,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn go_on_from(&mut self, header: &Header, id: u64) {
        self.history = History::after(header, id);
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

    pub fn needs_autosave(&self, occasion: Occasion) -> bool {
        match occasion {
            Occasion::Edit => !self.is_kept_by_name,
            Occasion::Leaving => self.needs_autosave && !self.is_kept_by_name,
            Occasion::Timer | Occasion::Arrival | Occasion::Quitting => self.needs_autosave,
        }
    }

    pub fn note_autosave(&mut self, name: String, occasion: Occasion) {
        (self.kept_as, self.needs_autosave) = (Some(name), occasion == Occasion::Timer);
    }

    /// From here on it has moved past no save, so none is replaced by it. Gives the one that holds it.
    pub fn part_ways(&mut self, id: u64) -> Option<&str> {
        (self.history, self.needs_autosave) = (History::new(id), false);
        // A further edit has nothing more to keep, until the game has moved on.
        self.is_kept_by_name = self.kept_as.is_some();
        self.kept_as.as_deref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.needs_autosave && self.kept_as.is_none()
    }

    pub fn due_at(&self) -> Option<u64> {
        self.due_at
    }

    /// Sets the timer if there is anything to keep, and says whether it has run out.
    pub fn is_timer_due(&mut self, now: u64) -> bool {
        let due_at = self.due_at.take().unwrap_or(self.not_before.max(now + DELAY_MS));
        let is_unsaved = self.is_unsaved();
        if !is_unsaved || now < due_at {
            self.due_at = is_unsaved.then_some(due_at);
            return false;
        }
        self.not_before = now + INTERVAL_MS;
        true
    }

    /// Says whether it had failed the last time too.
    pub fn note_timers_outcome(&mut self, has_failed: bool) -> bool {
        std::mem::replace(&mut self.has_timer_failed, has_failed)
    }
}
