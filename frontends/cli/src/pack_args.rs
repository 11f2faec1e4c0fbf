//! The arguments of any command that loads a pack.

use tomlquest_desktop::args::Changes;
use tomlquest_desktop::places::usual_library;
use tomlquest_driver::library::DEFAULT_PACK;
use tomlquest_engine::pack::Loaded;

use crate::failure::{Failure, warn};

#[derive(clap::Args)]
pub struct PackArgs {
    /// A folder that holds a pack, or a pack's id
    #[arg(default_value = DEFAULT_PACK)]
    pub pack: String,
    #[command(flatten)]
    pub changes: Changes,
}

impl PackArgs {
    /// The pack, with its warnings printed.
    pub fn load(&self) -> Result<Loaded, Failure> {
        let loaded = usual_library().load(&self.changes.to(&self.pack))?;
        warn(&loaded.warnings);
        Ok(loaded)
    }
}
