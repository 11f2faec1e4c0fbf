//! The file of the games that a player has ended, for each pack.

use std::collections::BTreeMap;
use std::io;

use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::runs::Career;

use super::{SaveFolder, change_own, read_own};

/// It is TOML, with no extension so that it is not taken for a save.
const NAME: &str = "runs";

/// By the id of each pack.
type All = BTreeMap<String, Career>;

impl SaveFolder {
    /// What is sound of the player's past games, under the pack's id or one that it had before, and any faults.
    pub(crate) fn career(&self, pack: &Pack) -> (Career, Diagnostics) {
        let read = |folder: &std::path::PathBuf| read_own::<All>(&*self.store, &folder.join(NAME));
        let (mut all, faults) = read(&self.folder);
        let own = all.remove(&pack.id);
        let older = self.former.iter().flat_map(|it| read(it).0);
        let career = own.or_else(|| {
            all.into_iter().chain(older).find(|(id, _)| pack.answers_to(id)).map(|(_, it)| it)
        });
        (career.unwrap_or_default(), faults)
    }

    /// Changes them as they are on record now.
    pub(crate) fn change_career(
        &self,
        pack: &Pack,
        change: &dyn Fn(&mut Career),
    ) -> io::Result<()> {
        change_own(&*self.store, &self.folder.join(NAME), |all: &mut All| {
            change(all.entry(pack.id.clone()).or_insert_with(|| self.career(pack).0))
        })
    }
}
