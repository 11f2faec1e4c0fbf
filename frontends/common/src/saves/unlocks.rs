//! What outlives a save: the highest value of each lasting counter, for each pack.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::{self, Diagnostics};

use super::{Draft, read};

/// It is TOML, with no extension so that it is not taken for a save.
pub(crate) struct UnlocksFile(pub PathBuf);

impl UnlocksFile {
    fn all(&self) -> (BTreeMap<String, Unlocks>, Diagnostics) {
        match self.0.exists().then(|| read(&self.0)) {
            None => Default::default(),
            Some(Err(faults)) => (BTreeMap::new(), faults),
            Some(Ok(bytes)) => {
                let (all, faults) = source::read(&self.0.display().to_string(), &bytes);
                (all.unwrap_or_default(), faults)
            }
        }
    }

    /// What is sound of a pack's, and the file's faults.
    pub fn read(&self, pack: &Pack) -> (Unlocks, Diagnostics) {
        let (all, faults) = self.all();
        (
            all.into_iter()
                .filter(|(id, _)| pack.answers_to(id))
                .flat_map(|(_, unlocks)| unlocks)
                .collect(),
            faults,
        )
    }

    /// Nothing is ever lowered. A file that has faults is first copied to `.bak`.
    pub fn raise(&self, pack: &Pack, counter: &str, value: u32) -> io::Result<()> {
        let (mut all, faults) = self.all();
        let best = all.entry(pack.id.clone()).or_default().entry(counter.to_owned()).or_default();
        if *best >= value {
            return Ok(());
        }
        *best = value;
        if !faults.is_empty() {
            std::fs::copy(&self.0, self.0.with_extension("bak"))?;
        }
        Draft::write(&self.0, &toml::to_string(&all).map_err(io::Error::other)?)?.commit()
    }
}
