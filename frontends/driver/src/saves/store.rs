//! What keeping a player's files asks of a disk, or of a browser's storage.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use tomlquest_engine::source::Diagnostics;

/// What is known of a name without reading what has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// Whether it is a regular file, and no folder, device or link to nothing.
    pub is_file: bool,
    /// Whether its owner has forbidden changes.
    pub is_protected: bool,
    /// When it last changed, in nanoseconds since 1970.
    pub modified: i128,
}

/// A file that is whole, and has not yet replaced anything.
pub trait Pending {
    /// Takes the place of any old file in one step.
    fn replace(self: Box<Self>) -> io::Result<()>;
    /// The same, unless a file has come to have its name.
    fn add(self: Box<Self>) -> io::Result<()>;
}

/// Files by their paths. It holds no rule about what may be replaced.
pub trait Store: Send + Sync {
    /// The names in a folder.
    fn names_in(&self, folder: &Path) -> Vec<String>;
    /// Nothing, if nothing has that name.
    fn facts(&self, path: &Path) -> Option<Facts>;
    /// The same for any two ways to name a file, which need not exist.
    fn identity(&self, path: &Path) -> Option<PathBuf>;
    /// A whole file, within the limit on a save's size.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostics>;
    /// At most so many of its first bytes.
    fn read_start(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;
    /// At least its last few lines.
    fn read_end(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// Gets a file ready, in a folder that is made if need be.
    fn prepare(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn Pending>>;
    /// To a name that is free.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Makes a folder if need be, and keeps other programs from changing it until the result is dropped.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>>;
    /// The time that RFC 3339 writes so, in nanoseconds since 1970.
    fn time_of(&self, timestamp: &str) -> Option<i128>;
    /// Such a time on the player's own clock, as `2030-01-31 23:59`.
    fn date_of(&self, time: i128) -> String;

    /// A TOML file's text, changed as its values were from `before` to `after`. Where people edit
    /// these files, their comments are kept.
    fn edited(&self, _written: &[u8], _before: &str, after: &str) -> String {
        after.to_owned()
    }

    /// Whether a regular file has that name.
    fn is_file(&self, path: &Path) -> bool {
        self.facts(path).is_some_and(|it| it.is_file)
    }
}
