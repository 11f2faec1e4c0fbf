//! A folder of saves, each known by a name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use tomlquest_engine::save::native::{Header, SaveFile};
use tomlquest_engine::source::printable;

use super::SlotName;
use super::names::{numbered, portable};
use super::replacing::classic_twin;
use super::unlocks::UnlocksFile;
use crate::files;

/// A save in the folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slot {
    /// What `load` takes.
    pub name: String,
    /// When it was made.
    pub time: Timestamp,
    /// What is known of it without loading it.
    pub contents: Contents,
}

/// What is known of a save without loading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Contents {
    /// It is a native save.
    Native(Box<Header>),
    /// It is a text file that stands alone.
    Classic,
    /// It has no header that can be read.
    Unreadable,
}

#[derive(Clone, Debug)]
pub(crate) struct Slots {
    pub(super) folder: PathBuf,
    /// Those of the ids that the pack had before, which nothing is written to.
    pub(super) former: Vec<PathBuf>,
}

pub(super) fn header_at(path: &Path) -> Option<Header> {
    let peek = |bytes: u64| {
        let start = files::read_start(path, bytes).ok()?;
        let holds_header = start.windows(7).any(|window| window == b"\n[game]");
        (holds_header || bytes > 8 << 10).then(|| SaveFile::peek(&start)).flatten()
    };
    peek(8 << 10).or_else(|| peek(2 << 20))
}

/// An error that names its file.
pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        io::Error::new(
            error.kind(),
            printable(&format!("{}: {error}", path.display())).into_owned(),
        )
    }
}

/// The native save of each name in a folder, which may have only its classic one. A file's own
/// name may spell its accents otherwise.
pub(super) fn saves_in(folder: &Path) -> BTreeMap<String, PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().inspect(files::sweep);
    let mut files: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    files.retain(|file| file.ends_with(".toml") || file.ends_with(".txt"));
    files.sort_by_cached_key(|file| (!unicode_normalization::is_nfc(file), file.clone()));
    let mut saves = BTreeMap::new();
    for file in files {
        if let Some(SlotName { stem, .. }) = SlotName::parse(&file) {
            add(&mut saves, stem, folder.join(file).with_extension("toml"));
        }
    }
    saves
}

/// Under another name, if its own is taken.
fn add(saves: &mut BTreeMap<String, PathBuf>, stem: String, path: PathBuf) {
    let mut names = [stem.clone()].into_iter().chain(numbered(&stem));
    let name = names.find(|name| saves.get(name).is_none_or(|other| *other == path));
    saves.extend(name.map(|name| (name, path)));
}

impl Slots {
    pub fn unlocks(&self) -> UnlocksFile {
        UnlocksFile::of(&self.folder, &self.former)
    }

    fn saves(&self) -> BTreeMap<String, PathBuf> {
        let mut saves = saves_in(&self.folder);
        for (stem, path) in self.former.iter().flat_map(|folder| saves_in(folder)) {
            add(&mut saves, stem, path);
        }
        saves
    }

    /// The file of a save. A name with no ending means the classic one, if there is only that.
    pub fn find(&self, name: &SlotName) -> Option<PathBuf> {
        let saves = self.saves();
        let native = saves.get(&portable(&name.stem)).or_else(|| saves.get(&name.stem))?;
        let classic = native.with_extension("txt");
        let files = if name.is_classic { vec![classic] } else { vec![native.clone(), classic] };
        files.into_iter().find(|file| file.exists())
    }

    /// What `load` takes for each save, with its file.
    fn files(&self) -> impl Iterator<Item = (String, PathBuf)> {
        self.saves().into_iter().map(|(stem, native)| match native.exists() {
            true => (stem, native),
            false => (stem + ".txt", native.with_extension("txt")),
        })
    }

    /// What `load` takes for each save, without opening any.
    pub fn names(&self) -> Vec<String> {
        self.files().map(|(name, _)| name).collect()
    }

    /// Each save, the latest first.
    pub fn list(&self) -> Vec<Slot> {
        let slot = |(name, path): (String, PathBuf)| {
            let modified =
                fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
            let time = Timestamp::try_from(modified).unwrap_or_default();
            if path.extension()? == "txt" {
                return Some(Slot { name, time, contents: Contents::Classic });
            }
            let is_whole = files::read_end(&path).is_ok_and(|end| SaveFile::is_whole(&end));
            Some(match header_at(&path).filter(|_| is_whole) {
                Some(header) => Slot {
                    name,
                    time: header.saved_at.parse().unwrap_or(time),
                    contents: Contents::Native(Box::new(header)),
                },
                None => Slot { name, time, contents: Contents::Unreadable },
            })
        };
        let mut slots: Vec<Slot> = self.files().filter_map(slot).collect();
        slots.sort_by(|one, other| {
            other.time.cmp(&one.time).then_with(|| one.name.cmp(&other.name))
        });
        slots
    }

    /// A native save's own classic one goes with it.
    pub fn delete(&self, path: &Path) -> io::Result<()> {
        let _lock = files::lock(&self.folder);
        let files = [path.to_owned()].into_iter().chain(classic_twin(path));
        files.into_iter().try_for_each(|path| fs::remove_file(&path).map_err(at(&path)))
    }

    /// What `load` calls a file, if it is one of these saves.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let is_same = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == path);
        self.files().find(|(_, file)| is_same(file)).map(|(name, _)| name)
    }
}
