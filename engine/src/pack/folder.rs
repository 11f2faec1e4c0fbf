//! Where a pack's files are: on disk, or built into the program.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::source::{At, Report, count_values, nearest, parse, printable};

const MIB: u64 = 1024 * 1024;
const MAX_FILE_BYTES: u64 = 16 * MIB;
pub(super) const MAX_PACK_BYTES: u64 = 64 * MIB;

/// Keeps loading well within a gigabyte of memory.
pub(super) const MAX_VALUES: usize = 1_000_000;
const MOST_SUBFOLDERS: usize = 8;

type MemoryFile = (String, Cow<'static, [u8]>);

/// The files of one pack.
#[derive(Clone, Debug)]
pub struct Folder(Place);

#[derive(Clone, Debug)]
enum Place {
    Disk(PathBuf),
    Memory { name: String, files: Arc<[MemoryFile]> },
}

/// What a pack says of itself, read without loading it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// Its id.
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    /// The ids that it had before.
    pub former_ids: Vec<String>,
}

/// Why a file of a pack was not read. Each is worded to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is spelt `{0}` in the pack's folder, and most systems tell the two apart")]
    WrongCase(String),
    #[error("is not a regular file")]
    NotRegular,
    #[error("is a link that leads outside the pack's folder")]
    Outside,
    #[error("is larger than the limit of {} MiB for one file", MAX_FILE_BYTES / MIB)]
    TooLarge,
}

impl Folder {
    /// A folder on disk.
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self(Place::Disk(path.into()))
    }

    /// Files held in memory, by their paths inside the pack with `/` between the parts. `name`
    /// stands for the folder in messages.
    pub fn in_memory<N, B>(name: &str, files: impl IntoIterator<Item = (N, B)>) -> Self
    where
        N: Into<String>,
        B: Into<Cow<'static, [u8]>>,
    {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.into())).collect();
        Self(Place::Memory { name: name.to_owned(), files })
    }

    /// Its path, if it is on disk.
    pub fn path(&self) -> Option<&Path> {
        match &self.0 {
            Place::Disk(path) => Some(path),
            Place::Memory { .. } => None,
        }
    }

    /// Whether it has any TOML file, sound or not.
    pub fn has_toml(&self) -> bool {
        self.toml_files("").is_ok_and(|files| !files.is_empty())
    }

    /// The id and name in its `[pack]` table, if a sound file has one.
    pub fn heading(&self) -> Option<Heading> {
        let mut files = self.toml_files("").ok()?;
        files.sort_by_key(|file| !file.eq_ignore_ascii_case("pack.toml"));
        files.iter().find_map(|file| {
            let bytes =
                self.read(file, &[]).ok().filter(|bytes| count_values(bytes) <= MAX_VALUES)?;
            let tree = parse(file, &bytes, &mut Report::default())?;
            let text = |key| Some(printable(tree.get("pack")?.get(key)?.text()?).into_owned());
            let former_ids = At::root(&tree)
                .key("pack")
                .key("former_ids")
                .elements()
                .filter_map(|id| Some(id.text()?.to_owned()))
                .collect();
            Some(Heading {
                id: text("id")?,
                name: text("name").or_else(|| text("id"))?,
                former_ids,
            })
        })
    }

    /// How messages name one of its files, or the folder itself for "".
    pub(super) fn label(&self, file: &str) -> String {
        let folder = match &self.0 {
            Place::Disk(path) => path.as_path(),
            Place::Memory { name, .. } => Path::new(name),
        };
        folder.join(file).components().collect::<PathBuf>().display().to_string()
    }

    /// The same for two ways of reaching one folder.
    pub(super) fn identity(&self) -> PathBuf {
        match &self.0 {
            Place::Disk(path) => fs::canonicalize(path).unwrap_or_else(|_| path.clone()),
            Place::Memory { name, .. } => PathBuf::from(name),
        }
    }

    /// The names of what lies directly in a subfolder, or in the folder itself for "". Hidden
    /// files, such as those that editors leave, are passed over.
    pub(super) fn names_in(&self, subfolder: &str) -> io::Result<Vec<String>> {
        let mut names: Vec<String> = match &self.0 {
            Place::Disk(path) => match fs::read_dir(path.join(subfolder)) {
                Err(error)
                    if !subfolder.is_empty() && error.kind() != io::ErrorKind::PermissionDenied =>
                {
                    Vec::new()
                }
                listing => listing?
                    .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
                    .collect::<io::Result<_>>()?,
            },
            Place::Memory { files, .. } => files
                .iter()
                .filter_map(|(path, _)| path.strip_prefix(&prefix(subfolder))?.split('/').next())
                .map(str::to_owned)
                .collect(),
        };
        names.retain(|name| !name.starts_with(['.', '~']));
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The TOML files directly inside a subfolder, by name.
    pub(super) fn toml_files(&self, subfolder: &str) -> io::Result<Vec<String>> {
        let names = self.names_in(subfolder)?.into_iter();
        let names = names.filter(|name| name.to_ascii_lowercase().ends_with(".toml"));
        Ok(names.map(|name| format!("{}{name}", prefix(subfolder))).collect())
    }

    /// How the folder spells a path, if it has it only in another case. It looks, and does not
    /// ask the system, so that a pack made where case does not matter works where it does.
    pub(super) fn other_spelling(&self, path: &str) -> Option<String> {
        let mut found = String::new();
        for part in path.split('/') {
            let names = self.names_in(&found).ok()?;
            let name = match names.iter().find(|name| name.to_lowercase() == part.to_lowercase()) {
                Some(name) if !names.iter().any(|exact| exact == part) => name,
                _ => part,
            };
            found = format!("{}{name}", prefix(&found));
        }
        (found != path).then_some(found)
    }

    /// The file beside a missing one that was most likely meant.
    pub(super) fn nearest_file(&self, path: &str) -> Option<String> {
        let (subfolder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let names = self.names_in(subfolder).ok()?;
        Some(format!("{}{}", prefix(subfolder), nearest(name, names.iter().map(String::as_str))?))
    }

    /// Every file that can be read, by its path inside the pack, for making a copy.
    pub fn files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let (mut files, mut bytes) = (Vec::new(), 0);
        let mut pile: Vec<(String, usize)> = vec![(String::new(), 0)];
        while let Some((subfolder, depth)) = pile.pop() {
            for name in self.names_in(&subfolder)? {
                let path = format!("{}{name}", prefix(&subfolder));
                match self.read(&path, &[]) {
                    Ok(file) => {
                        bytes += file.len() as u64;
                        files.push((path, file.into_owned()));
                    }
                    Err(Unreadable::Outside | Unreadable::TooLarge) => {}
                    Err(_) if depth < MOST_SUBFOLDERS && self.is_own_folder(&path) => {
                        pile.push((path, depth + 1))
                    }
                    Err(_) => {}
                }
                if bytes > 2 * MAX_PACK_BYTES {
                    return Err(io::Error::other("it holds more than a pack may"));
                }
            }
        }
        Ok(files)
    }

    /// A link to a folder is not one: it may lead round in a circle.
    fn is_own_folder(&self, path: &str) -> bool {
        self.path().is_none_or(|folder| {
            fs::symlink_metadata(folder.join(path)).is_ok_and(|data| data.is_dir())
        })
    }

    /// The size of one of its files, or 0 if that cannot be told.
    pub(super) fn size_of(&self, file: &str) -> u64 {
        self.path().and_then(|path| fs::metadata(path.join(file)).ok()).map_or(0, |data| data.len())
    }

    /// Reads one of its files, which may be a link into one of `bases`.
    pub(super) fn read(
        &self,
        file: &str,
        bases: &[PathBuf],
    ) -> Result<Cow<'static, [u8]>, Unreadable> {
        let folder = match &self.0 {
            Place::Disk(folder) => folder,
            Place::Memory { files, .. } => {
                let found = files.iter().find(|(path, _)| path == file);
                return Ok(found.ok_or(io::Error::from(io::ErrorKind::NotFound))?.1.clone());
            }
        };
        let path = fs::canonicalize(folder.join(file))?;
        if !path.starts_with(self.identity()) && !bases.iter().any(|base| path.starts_with(base)) {
            return Err(Unreadable::Outside);
        }
        match fs::metadata(&path)? {
            data if !data.is_file() => Err(Unreadable::NotRegular),
            data if data.len() > MAX_FILE_BYTES => Err(Unreadable::TooLarge),
            data => {
                let mut bytes = Vec::with_capacity(data.len() as usize);
                fs::File::open(&path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

fn prefix(subfolder: &str) -> String {
    if subfolder.is_empty() { String::new() } else { format!("{subfolder}/") }
}
