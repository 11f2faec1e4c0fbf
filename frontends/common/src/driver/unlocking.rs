//! Carries lasting counters from one game to the next.

use tomlquest_engine::game::{Event, Unlocks};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostic;

use super::{Driver, Options};
use crate::words::say;

impl Options {
    /// With any faults of their file. A bot gets none, so that it plays the game that `sim` did.
    pub(super) fn unlocks(&self, pack: &Pack) -> (Unlocks, Vec<String>) {
        let is_wanted =
            self.bot.is_none() && pack.counters.iter().any(|(_, counter)| counter.is_lasting);
        let (unlocks, faults) = self
            .saves
            .slots_for(&pack.id)
            .filter(|_| is_wanted)
            .map(|slots| slots.unlocks().read(pack))
            .unwrap_or_default();
        (unlocks, faults.iter().map(Diagnostic::brief).collect())
    }
}

impl Driver {
    /// Gives a warning if they cannot be written.
    pub(super) fn keep_unlocks(&self, events: &[Event]) -> Option<String> {
        let pack = self.pack();
        let failure = events.iter().find_map(|event| match *event {
            Event::Counted { counter, value, .. } if pack[counter].is_lasting && value > 0 => {
                self.slots()?.unlocks().raise(pack, pack.counters.key(counter), value).err()
            }
            _ => None,
        });
        failure.map(|error| say!(self.words, "unlocks-failed", cause = error.to_string()))
    }
}
