//! Reading within a limit.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use tomlquest_engine::save::{MAX_BYTES, check_size};
use tomlquest_engine::source::{Diagnostic, Diagnostics, decode_text};

/// The start of a regular file. Anything else could keep a reader waiting for ever.
pub(crate) fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let data = fs::metadata(path)?;
    if !data.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(data.len().min(most) as usize)?;
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The last few lines of a regular file.
pub(crate) fn read_end(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(1024)))?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostics {
    Diagnostic::error(&format!("`{}` cannot be read: {error}", path.display()), None).into()
}

/// A whole save, or another of the program's own files.
pub fn read(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    check_size(&path.display().to_string(), fs::metadata(path).map_or(0, |data| data.len()))?;
    read_start(path, MAX_BYTES + 1).map_err(|error| unreadable(path, &error))
}

/// A recording or a script, which may also come through a pipe.
pub fn read_text(path: &Path) -> Result<String, Diagnostics> {
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        Read::by_ref(&mut file).take(1 << 16).read_to_end(&mut bytes)?;
        // A device may have no end, and is not text from its first bytes.
        let is_too_large = file.metadata()?.len() > MAX_BYTES;
        if !is_too_large && !decode_text(&bytes).text.contains('\0') {
            file.take(MAX_BYTES).read_to_end(&mut bytes)?;
        }
        match is_too_large || bytes.len() as u64 > MAX_BYTES {
            true => Err(io::Error::other("it is larger than the limit of 1 GiB")),
            false => Ok(decode_text(&bytes)),
        }
    };
    let decoded = read().map_err(|error| unreadable(path, &error))?;
    let Some((at, cause)) = decoded.flaw else { return Ok(decoded.text) };
    let (fault, line) =
        (Diagnostic::error(cause, Some("save the file as UTF-8")), decoded.line_at(at));
    Err(fault.at(&path.display().to_string(), line, "", 0..0).into())
}
