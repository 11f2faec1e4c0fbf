//! Writing so that a failure at any point leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".draft-";
/// A draft as old as this was left by a process that was killed.
const STALE: Duration = Duration::from_secs(3600);
const MOST_LINKS: usize = 40;

/// A file under a hidden name, beside the one that it will replace.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    /// An empty one. A link stays a link, and the file keeps its owner and its mode.
    pub fn new(path: &Path) -> io::Result<Self> {
        let path = behind_links(path)?;
        let old = fs::metadata(&path).ok();
        match &old {
            Some(data) if data.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            // Renaming would get round a protection that the user put there.
            Some(data) if data.permissions().readonly() => {
                return Err(io::Error::new(
                    io::ErrorKind::PermissionDenied,
                    "the file is read-only",
                ));
            }
            Some(data) if !data.is_file() => {
                return Err(io::Error::other("it is not a regular file"));
            }
            _ => {}
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = builder.prefix(PREFIX).tempfile_in(folder_of(&path));
        // The draft's own name would only confuse.
        let draft = Self { file: file.map_err(|error| io::Error::from(error.kind()))?, path };
        old.iter().for_each(|old| draft.take_after(old));
        Ok(draft)
    }

    /// One that is whole on the disk, in a folder that is made if need be.
    pub fn of(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        let draft = Self::new(path)?;
        draft.file().write_all(bytes.as_ref())?;
        draft.file().sync_all().map(|()| draft)
    }

    /// A copy of a file, with its mode, for a new name.
    pub fn copy(from: &Path, path: &Path) -> io::Result<Self> {
        let draft = Self::new(path)?;
        draft.take_after(&fs::metadata(from)?);
        io::copy(&mut File::open(from)?, &mut draft.file())?;
        draft.file().sync_all().map(|()| draft)
    }

    /// Not every file system has owners and modes, and only root may give a file away.
    fn take_after(&self, old: &fs::Metadata) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(self.file(), Some(old.uid()), Some(old.gid()));
        }
        let _ = self.file().set_permissions(old.permissions());
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Takes the place of the old file in one step, and is still open.
    pub fn commit(self) -> io::Result<File> {
        let file = self.file.persist(&self.path)?;
        sync_folder(&self.path);
        Ok(file)
    }

    /// The same, unless a file has come to have its name.
    pub fn commit_as_new(self) -> io::Result<()> {
        self.file.persist_noclobber(&self.path)?;
        sync_folder(&self.path);
        Ok(())
    }
}

/// The file that a path leads to, which need not exist.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The same for any two ways to name a file, which need not exist.
pub(super) fn place_of(path: &Path) -> Option<PathBuf> {
    let path = behind_links(path).ok()?;
    Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a rename outlast a power cut, on the systems that can.
fn sync_folder(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Removes a file if it is a draft that was abandoned.
pub(crate) fn sweep(entry: &fs::DirEntry) {
    let is_stale = || {
        let modified = entry.metadata().and_then(|data| data.modified());
        modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > STALE))
    };
    if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_stale() {
        // If it stays, it is only tried again next time.
        let _ = fs::remove_file(entry.path());
    }
}
