//! Every file of a pack, for making a copy.

use std::io;
use std::path::PathBuf;

use tomlquest_engine::pack::Folder;

/// A copy does not take its original's version control.
const HISTORIES: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

/// Each by its path inside the pack.
pub(crate) type Files = Vec<(PathBuf, Content)>;

pub(crate) enum Content {
    Bytes(Vec<u8>),
    /// That of this file, which may be large.
    Of(PathBuf),
}

/// Also gives the paths that a pack may not read: links that lead
/// outside it and its bases, and what is not a regular file.
pub(crate) fn files_of(folder: &Folder) -> io::Result<(Files, Vec<PathBuf>)> {
    let own = folder.files_in_memory();
    let mut files: Vec<_> =
        own.map(|(path, bytes)| (path.into(), Content::Bytes(bytes.into()))).collect();
    let (Some(root), mut left_out) = (folder.path(), Vec::new()) else {
        return Ok((files, Vec::new()));
    };
    let inside = |path: &std::path::Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    let mut walk =
        walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().min_depth(1).into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) => entry,
            // A link to nothing, or one that goes round in a circle.
            Err(error) if error.path().is_some_and(std::path::Path::is_symlink) => {
                left_out.extend(error.path().map(inside));
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        let (path, is_folder) = (inside(entry.path()), entry.file_type().is_dir());
        let is_history = HISTORIES.iter().any(|name| entry.file_name() == *name);
        let is_readable = (is_folder || entry.file_type().is_file())
            && !(entry.path_is_symlink() && folder.leads_outside(&path.to_string_lossy()));
        match (is_history || !is_readable, is_folder) {
            (false, false) => files.push((path.clone(), Content::Of(entry.into_path()))),
            (true, true) => walk.skip_current_dir(),
            _ => {}
        }
        left_out.extend((!is_readable).then_some(path));
    }
    Ok((files, left_out))
}
