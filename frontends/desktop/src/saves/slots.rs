//! Which files of a folder are saves, and under what names.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tomlquest_driver::saves::{SlotName, classic_checksum};
use tomlquest_engine::save::MAX_BYTES;
use tomlquest_engine::save::native::{Header, SaveFile};
use tomlquest_engine::source::printable;

use super::names::numbered;
use crate::files;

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
    pub fn saves(&self) -> BTreeMap<String, PathBuf> {
        let mut saves = saves_in(&self.folder);
        for (stem, path) in self.former.iter().flat_map(|folder| saves_in(folder)) {
            add(&mut saves, stem, path);
        }
        saves
    }

    /// What `load` takes for each save, with its file.
    pub fn files(&self) -> impl Iterator<Item = (String, PathBuf)> {
        self.saves().into_iter().map(|(stem, native)| match native.exists() {
            true => (stem, native),
            false => (stem + ".txt", native.with_extension("txt")),
        })
    }
}

/// The text file beside a native save, if it is the one that was written with it.
pub(super) fn classic_twin(native: &Path) -> Option<PathBuf> {
    let (checksum, classic) = (header_at(native)?.classic_checksum?, native.with_extension("txt"));
    (classic_checksum(&files::read_start(&classic, MAX_BYTES).ok()?) == checksum).then_some(classic)
}
