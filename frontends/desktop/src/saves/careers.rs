//! The file of the games that a player has ended, for each pack.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::runs::Career;

use crate::files::{change_own, read_own};

/// It is TOML, with no extension so that it is not taken for a save.
const NAME: &str = "runs";

/// By the id of each pack.
type All = BTreeMap<String, Career>;

/// Under the pack's own id, or else under one that it had before, here or in the `former` folders.
pub(super) fn read(folder: &Path, former: &[PathBuf], pack: &Pack) -> (Career, Diagnostics) {
    let (mut all, faults) = read_own::<All>(&folder.join(NAME));
    let own = all.remove(&pack.id);
    let older = former.iter().flat_map(|it| read_own::<All>(&it.join(NAME)).0);
    let career = own.or_else(|| {
        all.into_iter().chain(older).find(|(id, _)| pack.answers_to(id)).map(|(_, it)| it)
    });
    (career.unwrap_or_default(), faults)
}

pub(super) fn change(
    folder: &Path,
    former: &[PathBuf],
    pack: &Pack,
    change: &dyn Fn(&mut Career),
) -> io::Result<()> {
    change_own(&folder.join(NAME), |all: &mut All| {
        change(all.entry(pack.id.clone()).or_insert_with(|| read(folder, former, pack).0))
    })
}
