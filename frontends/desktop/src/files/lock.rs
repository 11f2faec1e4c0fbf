//! Keeps two running programs from changing one folder at once.

use std::fs::File;
use std::path::Path;

/// Waits for the folder, and holds it until the result is dropped. A file system with no locks
/// gives none, and that is no reason not to save.
#[must_use]
pub(crate) fn lock(folder: &Path) -> Option<File> {
    let file = match cfg!(unix) {
        true => File::open(folder),
        false => File::options().create(true).append(true).read(true).open(folder.join(".lock")),
    };
    file.ok().filter(|file| file.lock().is_ok())
}
