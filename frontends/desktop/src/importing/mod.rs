//! Makes a pack of a Tiled map that lies anywhere.

mod gathering;
mod guessing;

use std::path::Path;

use tomlquest_engine::source::Diagnostics;

/// A pack that has been loaded once, and is yet to be written.
pub(crate) struct Imported {
    /// Each by its path inside the pack.
    pub files: Vec<(String, Vec<u8>)>,
    /// A sentence for each guess.
    pub guesses: Vec<String>,
}

pub(crate) fn import(map: &Path) -> Result<Imported, Diagnostics> {
    let gathered = gathering::gather(map)?;
    let (pack, guesses) = guessing::pack_for(&gathered)?;
    let mut files = gathered.files;
    files.insert(0, ("pack.toml".to_owned(), pack.into_bytes()));
    Ok(Imported { files, guesses })
}
