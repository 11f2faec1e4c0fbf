//! What outlives a save: the highest value of each lasting counter, for each pack.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostics;

use crate::files::{change_own, read_own};

/// It is TOML, with no extension so that it is not taken for a save.
const NAME: &str = "unlocks";

/// By the id of each pack.
type All = BTreeMap<String, Unlocks>;

pub(crate) struct UnlocksFile {
    path: PathBuf,
    /// Those of the ids that the pack had before.
    former: Vec<PathBuf>,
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
    pub fn read(&self, pack: &Pack) -> (Unlocks, Diagnostics) {
        let (mut unlocks, mut faults) = (Unlocks::new(), Diagnostics::default());
        for (all, found) in
            [&self.path].into_iter().chain(&self.former).map(|it| read_own::<All>(it))
        {
            let own = all.into_iter().filter(|(id, _)| pack.answers_to(id));
            own.for_each(|(_, values)| raise(&mut unlocks, values));
            faults.extend(found.iter().cloned());
        }
        (unlocks, faults)
    }

    /// Nothing is ever lowered.
    pub fn raise(&self, pack: &Pack, values: Unlocks) -> io::Result<()> {
        change_own(&self.path, |all: &mut All| {
            raise(all.entry(pack.id.clone()).or_default(), values)
        })
    }
}
