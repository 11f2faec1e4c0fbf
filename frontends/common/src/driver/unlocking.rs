//! Carries lasting counters from one game to the next.

use tomlquest_engine::game::{Event, Unlocks};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostic;

use super::{Driver, Options};
use crate::library::Origin;
use crate::words::say;

impl Options {
    /// With any faults of their file. A bot gets none, so that it plays the game that `sim` did.
    pub(super) fn unlocks(&self, pack: &Pack, origin: &Origin) -> (Unlocks, Vec<String>) {
        let is_wanted = self.bot.is_none() && pack.counters.iter().any(|(_, it)| it.is_lasting);
        let slots = self.saves.slots_for(pack).filter(|_| is_wanted);
        let (unlocks, faults) =
            slots.map(|slots| slots.unlocks().read(pack, &origin.settings)).unwrap_or_default();
        (unlocks, faults.iter().map(Diagnostic::brief).collect())
    }
}

impl Driver {
    /// Keeps each lasting counter that is higher than it has been, or was on the way. Gives a warning
    /// if they cannot be written.
    pub(super) fn keep_unlocks(&mut self, events: &[Event]) -> Option<String> {
        let (pack, powers) = (self.pack().clone(), &self.view().player().powers);
        let passing = events.iter().filter_map(|event| match *event {
            Event::Counted { counter, value, .. } => Some((counter, value)),
            _ => None,
        });
        let mut risen = Unlocks::new();
        for (id, value) in pack.counters.ids().map(|id| (id, powers[id])).chain(passing) {
            let key = pack.counters.key(id);
            let best = || risen.get(key).or(self.session.bests.get(key)).copied();
            if pack[id].is_lasting && value > best().unwrap_or(pack[id].start) {
                risen.insert(key.to_owned(), value);
            }
        }
        let slots = (!risen.is_empty() && self.party.is_none()).then(|| self.slots())??;
        self.session.bests.extend(risen.clone());
        let error = slots.unlocks().raise(&pack, &self.session.origin.settings, risen).err()?;
        Some(say!(self.words, "unlocks-failed", cause = error.to_string()))
    }
}
