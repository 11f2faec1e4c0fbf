//! Reading within a limit, and writing so that a failure at any point leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;
use tomlquest_engine::save::{MAX_BYTES, check_size};
use tomlquest_engine::source::{Diagnostic, Diagnostics};

const DRAFT_PREFIX: &str = ".draft-";
/// A draft as old as this was left by a process that was killed.
const STALE: Duration = Duration::from_secs(3600);

/// The start of a regular file. Anything else could keep a reader waiting for ever.
pub(super) fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let data = fs::metadata(path)?;
    if !data.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::with_capacity(data.len().min(most) as usize);
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The last few lines of a regular file.
pub(super) fn read_end(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    // From an even byte, in case it is UTF-16.
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(1024) & !1))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// A whole save.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    let name = path.display().to_string();
    check_size(&name, fs::metadata(path).map_or(0, |data| data.len()))?;
    read_start(path, MAX_BYTES + 1).map_err(|error| {
        Diagnostic::error(&format!("`{name}` cannot be read: {error}"), None).into()
    })
}

/// A file that is whole on the disk, under a hidden name beside its own.
pub(crate) struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn write(path: &Path, text: &str) -> io::Result<Self> {
        // Renaming would get round a protection that the player put there.
        match fs::metadata(path) {
            Ok(data) if data.permissions().readonly() => {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            Ok(data) if data.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            _ => {}
        }
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder
            .prefix(DRAFT_PREFIX)
            .tempfile_in(folder)
            .map_err(|error| io::Error::from(error.kind()))?;
        file.as_file_mut().write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(Self { file, path: path.to_owned() })
    }

    /// Takes the place of the old file in one step.
    pub fn commit(self) -> io::Result<()> {
        self.file.persist(&self.path)?;
        sync_folder(&self.path);
        Ok(())
    }

    /// Takes the first of these names that no file has, even if another process is choosing too.
    pub fn commit_as_new(
        mut self,
        mut paths: impl Iterator<Item = PathBuf>,
    ) -> io::Result<PathBuf> {
        loop {
            let path = paths.next().ok_or(io::ErrorKind::AlreadyExists)?;
            match self.file.persist_noclobber(&path) {
                Ok(_) => {
                    sync_folder(&path);
                    return Ok(path);
                }
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    self.file = taken.file
                }
                Err(failed) => return Err(failed.error),
            }
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a rename outlast a power cut, on the systems that can.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Removes a file if it is a draft that was abandoned.
pub(super) fn sweep(entry: &fs::DirEntry) {
    let is_stale = || {
        entry
            .metadata()
            .and_then(|data| data.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE))
    };
    if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX) && is_stale() {
        // If it stays, it is only tried again next time.
        let _ = fs::remove_file(entry.path());
    }
}
