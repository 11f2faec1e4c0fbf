//! What outlives a save: the highest value of each lasting counter, for each pack.

use std::collections::BTreeMap;
use std::io;

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::{Pack, Setting};
use tomlquest_engine::source::Diagnostics;

use super::{SaveFolder, change_own, read_own};
use crate::library::is_a_change;

/// It is TOML, with no extension so that it is not taken for a save.
const NAME: &str = "unlocks";

/// By the id of each pack, and for a trial, its settings too.
type All = BTreeMap<String, Unlocks>;

/// What is earned under `--set` values counts only under the same ones.
fn heading(pack: &Pack, settings: &[Setting]) -> String {
    let changes = settings.iter().filter(|setting| is_a_change(setting));
    changes.fold(pack.id.clone(), |heading, setting| format!("{heading} --set {setting}"))
}

fn raise(unlocks: &mut Unlocks, values: Unlocks) {
    for (counter, value) in values {
        let best = unlocks.entry(counter).or_default();
        *best = value.max(*best);
    }
}

impl SaveFolder {
    /// What is sound of what earlier games have unlocked, and any faults.
    pub(crate) fn unlocks(&self, pack: &Pack, settings: &[Setting]) -> (Unlocks, Diagnostics) {
        let (mut unlocks, mut faults) = (Unlocks::new(), Diagnostics::default());
        for (all, found) in self.places_of(NAME).iter().map(|it| read_own::<All>(&*self.store, it))
        {
            let is_own = |id: &String| pack.answers_to(id) || *id == heading(pack, settings);
            let own = all.into_iter().filter(|(id, _)| is_own(id));
            own.for_each(|(_, values)| raise(&mut unlocks, values));
            faults.extend(found.iter().cloned());
        }
        (unlocks, faults)
    }

    /// Nothing is ever lowered.
    pub(super) fn raise_unlocks(
        &self,
        pack: &Pack,
        settings: &[Setting],
        values: Unlocks,
    ) -> io::Result<()> {
        change_own(&*self.store, &self.folder.join(NAME), |all: &mut All| {
            raise(all.entry(heading(pack, settings)).or_default(), values)
        })
    }
}
