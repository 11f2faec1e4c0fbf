//! Where a pack's files are: on disk, or built into the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::sorting::Sort;
use crate::source::{At, Report, count_values, decode_text, has_table, nearest, parse, printable};

pub(super) const LOCALE: &str = "locale";
pub(super) const DIFFICULTIES: &str = "difficulties";
pub(super) const MIB: u64 = 1024 * 1024;
const MAX_FILE_BYTES: u64 = 16 * MIB;
pub(super) const MAX_PACK_BYTES: u64 = 64 * MIB;

/// Keeps loading well within a gigabyte of memory.
pub(super) const MAX_VALUES: usize = 1_000_000;

type MemoryFile = (String, Cow<'static, [u8]>);

/// Text that stands in for files on the disk, such as an editor's, by their canonical paths.
pub type Unsaved = BTreeMap<PathBuf, Arc<str>>;

/// The files of one pack.
#[derive(Clone, Debug)]
pub struct Folder(Place);

#[derive(Clone, Debug)]
enum Place {
    /// `bases` are the other folders that its links and paths may lead into.
    Disk {
        path: PathBuf,
        bases: Arc<[PathBuf]>,
        unsaved: Arc<Unsaved>,
    },
    Memory {
        name: String,
        files: Arc<[MemoryFile]>,
    },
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
    #[error("leads outside the pack's folder, or is a link to nothing")]
    Outside,
    #[error("is larger than the limit of {} MiB for one file", .0 / MIB)]
    TooLarge(u64),
}

impl Folder {
    /// A folder on disk.
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self(Place::Disk { path: path.into(), bases: Arc::default(), unsaved: Arc::default() })
    }

    /// The same, with some of its files and its bases' as they are being edited. They need not exist yet.
    #[must_use]
    pub fn with_unsaved(mut self, texts: Arc<Unsaved>) -> Self {
        if let Place::Disk { unsaved, .. } = &mut self.0 {
            *unsaved = texts;
        }
        self
    }

    pub(super) fn unsaved_as(self, other: &Self) -> Self {
        match &other.0 {
            Place::Disk { unsaved, .. } => self.with_unsaved(unsaved.clone()),
            Place::Memory { .. } => self,
        }
    }

    /// The names and the texts of those that lie directly in a subfolder.
    fn unsaved_in(&self, subfolder: &str) -> Vec<(String, &str)> {
        let Place::Disk { unsaved, .. } = &self.0 else { return Vec::new() };
        let folder = std::cell::LazyCell::new(|| self.identity().join(subfolder));
        let inside = unsaved.iter().filter(|(path, _)| path.parent() == Some(&folder));
        inside
            .filter_map(|(path, text)| Some((path.file_name()?.to_str()?.to_owned(), &**text)))
            .collect()
    }

    /// The path and the bytes of each TOML file that a loader reads, or would if it could.
    pub fn sources(&self) -> Vec<(String, Cow<'static, [u8]>)> {
        let files = ["", LOCALE, DIFFICULTIES]
            .into_iter()
            .flat_map(|it| self.toml_files(it).unwrap_or_default());
        let read = files.filter_map(|file| self.read(&file).ok().map(|bytes| (file, bytes)));
        let mut size = 0;
        read.take_while(|(_, bytes)| {
            size += bytes.len() as u64;
            size <= MAX_PACK_BYTES
        })
        .collect()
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
            Place::Disk { path, .. } => Some(path),
            Place::Memory { .. } => None,
        }
    }

    /// Whether it has any TOML file, sound or not.
    pub fn has_toml(&self) -> bool {
        self.toml_files("").is_ok_and(|files| !files.is_empty())
    }

    /// Whether one of its files has a `[pack]` table, sound or not. Nothing of a folder that is no
    /// pack may be shown to whoever was only led there by a file.
    pub fn is_pack(&self) -> bool {
        self.texts().any(|(_, text)| has_table(&text, "pack"))
    }

    /// The TOML files directly in it, the likeliest to have the `[pack]` table first.
    pub(super) fn texts(&self) -> impl Iterator<Item = (String, String)> {
        let mut files = self.toml_files("").unwrap_or_default();
        files.order_by(|file| !file.eq_ignore_ascii_case("pack.toml"));
        files.into_iter().filter_map(|file| {
            let text = decode_text(&self.read(&file).ok()?).text;
            Some((file, text))
        })
    }

    /// The same folder, for a pack whose links and paths may also lead into these.
    pub(super) fn over(&self, bases: &[PathBuf]) -> Self {
        match self.path() {
            Some(path) => Self(Place::Disk {
                path: path.to_owned(),
                bases: bases.into(),
                unsaved: Arc::default(),
            })
            .unsaved_as(self),
            None => self.clone(),
        }
    }

    /// The id and name in its `[pack]` table, if a sound file has one.
    pub fn heading(&self) -> Option<Heading> {
        self.texts().find_map(|(file, text)| {
            (has_table(&text, "pack") && count_values(&text) <= MAX_VALUES).then_some(())?;
            let tree = parse(&file, text.as_bytes(), &mut Report::default())?;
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
    pub fn label(&self, file: &str) -> String {
        let folder = match &self.0 {
            Place::Disk { path, .. } => path.as_path(),
            Place::Memory { name, .. } => Path::new(name),
        };
        folder.join(file).components().collect::<PathBuf>().display().to_string()
    }

    /// The same for two ways of reaching one folder.
    pub(super) fn identity(&self) -> PathBuf {
        match &self.0 {
            Place::Disk { path, .. } => fs::canonicalize(path).unwrap_or_else(|_| path.clone()),
            Place::Memory { name, .. } => PathBuf::from(name),
        }
    }

    /// The names of what lies directly in a subfolder, or in the folder itself for "". Hidden
    /// files, such as those that editors leave, are passed over.
    pub(super) fn names_in(&self, subfolder: &str) -> io::Result<Vec<String>> {
        let mut names: Vec<String> = match &self.0 {
            Place::Disk { .. } if matches!(self.locate(subfolder), Err(Unreadable::Outside)) => {
                Vec::new()
            }
            Place::Disk { path, .. } => match fs::read_dir(path.join(subfolder)) {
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
        names.extend(self.unsaved_in(subfolder).into_iter().map(|(name, _)| name));
        names.retain(|name| !name.starts_with(['.', '~']));
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The TOML files directly inside a subfolder, by name, but for saves.
    pub(super) fn toml_files(&self, subfolder: &str) -> io::Result<Vec<String>> {
        let names = self.names_in(subfolder)?.into_iter();
        let names = names.filter(|name| name.to_ascii_lowercase().ends_with(".toml"));
        let files = names.map(|name| format!("{}{name}", prefix(subfolder)));
        Ok(files.filter(|file| !self.is_a_save(file)).collect())
    }

    /// A game that is saved among a pack's files is no part of the pack.
    fn is_a_save(&self, file: &str) -> bool {
        const START: &[u8] = b"[save]\nformat = ";
        let mut start = [0; START.len()];
        let path = self.locate(file).ok().filter(|path| path.is_file());
        path.is_some_and(|path| {
            fs::File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok()
        }) && start == START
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
        (found != path && found.to_lowercase() == path.to_lowercase()).then_some(found)
    }

    /// The file beside a missing one that was most likely meant.
    pub(super) fn nearest_file(&self, path: &str) -> Option<String> {
        let (subfolder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let names = self.names_in(subfolder).ok()?;
        Some(format!("{}{}", prefix(subfolder), nearest(name, names.iter().map(String::as_str))?))
    }

    /// Each of its files, by its path inside the pack, if it is held in memory.
    pub fn files_in_memory(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let files = if let Place::Memory { files, .. } = &self.0 { &files[..] } else { &[] };
        files.iter().map(|(path, bytes)| (path.as_str(), &bytes[..]))
    }

    /// Whether a path from its folder leads outside it and its bases, through `..` or a link.
    pub fn leads_outside(&self, file: &str) -> bool {
        matches!(self.locate(file), Err(Unreadable::Outside))
    }

    /// Where a path from its folder leads on the disk. What lies outside gets the same answer
    /// whether or not it is there.
    pub(super) fn locate(&self, file: &str) -> Result<PathBuf, Unreadable> {
        let Place::Disk { path: folder, bases, .. } = &self.0 else {
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        };
        let path = folder.join(file);
        let mut found = path.ancestors().map(|part| (part, fs::canonicalize(part)));
        let nearest = found.find_map(|(part, real)| match real {
            Err(_) if part.is_symlink() => Some(None),
            real => real.ok().map(Some),
        });
        let is_inside = |real: &PathBuf| {
            real.starts_with(self.identity()) || bases.iter().any(|base| real.starts_with(base))
        };
        if !file.is_empty() && nearest.is_some_and(|real| !real.as_ref().is_some_and(is_inside)) {
            return Err(Unreadable::Outside);
        }
        Ok(fs::canonicalize(path)?)
    }

    /// The size of one of its files, or 0 if that cannot be told.
    pub(super) fn size_of(&self, file: &str) -> u64 {
        self.locate(file).ok().and_then(|path| fs::metadata(path).ok()).map_or(0, |data| data.len())
    }

    pub(super) fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, Unreadable> {
        self.read_up_to(file, MAX_FILE_BYTES)
    }

    pub(super) fn read_up_to(
        &self,
        file: &str,
        most: u64,
    ) -> Result<Cow<'static, [u8]>, Unreadable> {
        if let Place::Memory { files, .. } = &self.0 {
            let found = files.iter().find(|(path, _)| path == file);
            return Ok(found.ok_or(io::Error::from(io::ErrorKind::NotFound))?.1.clone());
        }
        let (subfolder, name) = file.rsplit_once('/').unwrap_or(("", file));
        if let Some((_, text)) = self.unsaved_in(subfolder).into_iter().find(|(own, _)| own == name)
        {
            return if text.len() as u64 > most {
                Err(Unreadable::TooLarge(most))
            } else {
                Ok(text.as_bytes().to_vec().into())
            };
        }
        let path = self.locate(file)?;
        match fs::metadata(&path)? {
            data if !data.is_file() => Err(Unreadable::NotRegular),
            data if data.len() > most => Err(Unreadable::TooLarge(most)),
            data => {
                let mut bytes = Vec::with_capacity(data.len() as usize);
                fs::File::open(&path)?.take(most).read_to_end(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

fn prefix(subfolder: &str) -> String {
    if subfolder.is_empty() { String::new() } else { format!("{subfolder}/") }
}
