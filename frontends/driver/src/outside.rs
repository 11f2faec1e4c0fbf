//! All that the driver needs of the world outside it. A program passes in its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use crate::hash::fnv;
use crate::saves::SaveFolder;
use crate::together::Network;

/// The default has no files, no network and no randomness, and its clock stands still.
#[derive(Clone)]
pub struct Outside {
    /// The time, and chance.
    pub machine: Arc<dyn Machine>,
    /// Saves, recordings and edits to a pack.
    pub files: Option<Arc<dyn Files>>,
    /// Other players.
    pub network: Option<Arc<dyn Network>>,
}

/// A clock, and a source of randomness.
pub trait Machine: Send + Sync {
    /// The time since any fixed moment.
    fn uptime(&self) -> Duration;
    /// The date and the time, as RFC 3339 writes them.
    fn timestamp(&self) -> String;
    /// Fills some bytes so that nobody could guess them.
    fn fill_random(&self, bytes: &mut [u8]) -> io::Result<()>;

    /// For seeds and ids. They are no secrets, so with no source of randomness the clock will do.
    fn random(&self) -> u64 {
        let mut bytes = [0; 8];
        match self.fill_random(&mut bytes) {
            Ok(()) => u64::from_le_bytes(bytes),
            Err(_) => fnv(self.timestamp().as_bytes()).into(),
        }
    }
}

/// The player's files.
pub trait Files: Send + Sync {
    /// A whole save.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostics>;
    /// Where a pack's saves are, if any are kept.
    fn saves_of(&self, pack: &Pack) -> Option<SaveFolder>;
    /// Whether a file is one of `inputs`, or any pack's.
    fn is_needed(&self, path: &Path, inputs: Vec<PathBuf>) -> bool;
    /// A file to record in, unless it cannot be written or is needed. Nothing is written yet.
    fn open_tape(&self, path: &Path, inputs: Vec<PathBuf>) -> Result<Box<dyn Tape>, Diagnostics>;
    /// Something that calls `wake` after each edit to the folders that it follows.
    fn watcher(&self, wake: Box<dyn Fn() + Send>) -> io::Result<Box<dyn Watcher>>;
}

/// The file of a recording.
pub trait Tape {
    /// Whether the next write takes the place of an earlier file.
    fn would_replace(&self) -> bool;
    /// Adds some whole lines.
    fn append(&mut self, text: &[u8]) -> io::Result<()>;
}

/// Hears of edits to the folders of a pack.
pub trait Watcher {
    /// Watches these folders, and no others.
    fn follow(&mut self, folders: Vec<PathBuf>) -> io::Result<()>;
    /// Whether there has been an edit since this was last asked.
    fn take_edit(&mut self) -> bool;
}

struct Standstill;

impl Machine for Standstill {
    fn uptime(&self) -> Duration {
        Duration::ZERO
    }

    fn timestamp(&self) -> String {
        "1970-01-01T00:00:00Z".to_owned()
    }

    fn fill_random(&self, _: &mut [u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Default for Outside {
    fn default() -> Self {
        Self { machine: Arc::new(Standstill), files: None, network: None }
    }
}

impl fmt::Debug for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outside").finish_non_exhaustive()
    }
}

impl Outside {
    pub(crate) fn files(&self) -> Result<&dyn Files, Diagnostics> {
        self.files
            .as_deref()
            .ok_or_else(|| Diagnostic::error("this program has no files", None).into())
    }

    pub(crate) fn saves_of(&self, pack: &Pack) -> Option<SaveFolder> {
        self.files.as_ref()?.saves_of(pack)
    }
}
