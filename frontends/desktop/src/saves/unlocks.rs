//! What outlives a save: the highest value of each lasting counter, for each pack.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tomlquest_driver::library::is_a_change;
use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::{Pack, Setting};
use tomlquest_engine::source::Diagnostics;

use crate::files::{change_own, read_own};

/// It is TOML, with no extension so that it is not taken for a save.
const NAME: &str = "unlocks";

/// By the id of each pack, and for a trial, its settings too.
type All = BTreeMap<String, Unlocks>;

pub(crate) struct UnlocksFile {
    path: PathBuf,
    /// Those of the ids that the pack had before.
    former: Vec<PathBuf>,
}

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

impl UnlocksFile {
    pub(super) fn of(folder: &Path, former: &[PathBuf]) -> Self {
        Self { path: folder.join(NAME), former: former.iter().map(|it| it.join(NAME)).collect() }
    }

    /// What is sound of a pack's, and the files' faults.
    pub fn read(&self, pack: &Pack, settings: &[Setting]) -> (Unlocks, Diagnostics) {
        let (mut unlocks, mut faults) = (Unlocks::new(), Diagnostics::default());
        for (all, found) in
            [&self.path].into_iter().chain(&self.former).map(|it| read_own::<All>(it))
        {
            let is_own = |id: &String| pack.answers_to(id) || *id == heading(pack, settings);
            let own = all.into_iter().filter(|(id, _)| is_own(id));
            own.for_each(|(_, values)| raise(&mut unlocks, values));
            faults.extend(found.iter().cloned());
        }
        (unlocks, faults)
    }

    /// Nothing is ever lowered.
    pub fn raise(&self, pack: &Pack, settings: &[Setting], values: Unlocks) -> io::Result<()> {
        change_own(&self.path, |all: &mut All| {
            raise(all.entry(heading(pack, settings)).or_default(), values)
        })
    }
}
