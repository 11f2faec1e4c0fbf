//! Files that a user names for the program to write.

use std::fs::File;
use std::io::{self, BufWriter, Read};
use std::path::Path;

use tomlquest_engine::source::{Diagnostic, Diagnostics};

/// Whether a recording, a report or a picture could be written there, found out with nothing changed. It may
/// replace no file that is being read, be that `loaded` or standard input, and none that looks like
/// a save or a pack's.
pub fn check_writable(path: &Path, loaded: Option<&Path>) -> io::Result<()> {
    let is_precious = || {
        let mut start = Vec::new();
        let is_same = |other: &Path| other.canonicalize().ok() == path.canonicalize().ok();
        let is_read =
            File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok();
        (is_read && matches!(start.trim_ascii_start(), [b'=' | b'[', ..]))
            || path.extension().is_some_and(|extension| extension == "toml")
            || loaded.into_iter().chain(cfg!(unix).then_some(Path::new("/dev/stdin"))).any(is_same)
    };
    if path.symlink_metadata().is_err() {
        return File::create_new(path).and_then(|_| std::fs::remove_file(path));
    }
    // Only a regular file is looked into, since opening a pipe or a device could wait for ever.
    match path.is_file() || path.is_dir() {
        true if is_precious() => {
            Err(io::Error::other("it is a save, a pack or this game's input, and would be lost"))
        }
        true => File::options().append(true).open(path).map(drop),
        false => Ok(()),
    }
}

/// Creates such a file, if [`check_writable`] allows.
pub fn create(path: &Path, loaded: Option<&Path>) -> Result<BufWriter<File>, Diagnostics> {
    check_writable(path, loaded).and_then(|()| File::create(path)).map(BufWriter::new).map_err(
        |error| {
            Diagnostic::error(&format!("`{}` cannot be written: {error}", path.display()), None)
                .into()
        },
    )
}
