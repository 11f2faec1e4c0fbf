//! Which folder holds a pack's saves, which of its files are saves, and under what names.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tomlquest_engine::pack::Pack;
use tomlquest_engine::save::MAX_BYTES;
use tomlquest_engine::save::native::{Header, SaveFile};
use tomlquest_engine::source::printable;

use super::names::{numbered, portable};
use super::{SlotName, Store};
use crate::fnv;

/// The saves of one pack, each known by a name. A save is replaced or removed only if the game's
/// history has passed it, or once a copy is kept.
#[derive(Clone)]
pub struct SaveFolder {
    pub(super) store: Arc<dyn Store>,
    pub(super) folder: PathBuf,
    /// Those of the ids that the pack had before, which nothing is written to.
    pub(super) former: Vec<PathBuf>,
}

/// What a native save must hold for its classic one to be known again.
pub(super) fn classic_checksum(text: &[u8]) -> String {
    format!("{:08x}-{}", fnv(text), text.len())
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

/// Under another name, if its own is taken.
fn add(saves: &mut BTreeMap<String, PathBuf>, stem: String, path: PathBuf) {
    let mut names = [stem.clone()].into_iter().chain(numbered(&stem));
    let name = names.find(|name| saves.get(name).is_none_or(|other| *other == path));
    saves.extend(name.map(|name| (name, path)));
}

impl SaveFolder {
    /// This very folder.
    pub fn new(store: Arc<dyn Store>, folder: PathBuf) -> Self {
        Self { store, folder, former: Vec::new() }
    }

    /// The one under `root` that is named for a pack.
    pub fn under(store: Arc<dyn Store>, root: &Path, pack: &Pack) -> Option<Self> {
        let name = |id: &String| -> String {
            id.chars()
                .take(60)
                .map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' })
                .collect()
        };
        let ids = [&pack.id].into_iter().chain(&pack.about.former_ids).map(name);
        let mut folders: Vec<PathBuf> = Vec::new();
        for name in ids.filter(|name| !name.is_empty()).flat_map(|name| [portable(&name), name]) {
            let folder = root.join(name);
            if folders.is_empty()
                || (!folders.contains(&folder) && !store.names_in(&folder).is_empty())
            {
                folders.push(folder);
            }
        }
        let mut folders = folders.into_iter();
        Some(Self { store, folder: folders.next()?, former: folders.collect() })
    }

    /// Where a file of that name is written, and then where it was under each former id.
    pub fn places_of(&self, name: &str) -> Vec<PathBuf> {
        [&self.folder].into_iter().chain(&self.former).map(|it| it.join(name)).collect()
    }

    pub(super) fn header_at(&self, path: &Path) -> Option<Header> {
        let peek = |bytes: u64| {
            let start = self.store.read_start(path, bytes).ok()?;
            let holds_header = start.windows(7).any(|window| window == b"\n[game]");
            (holds_header || bytes > 8 << 10).then(|| SaveFile::peek(&start)).flatten()
        };
        peek(8 << 10).or_else(|| peek(2 << 20))
    }

    /// The native save of each name in a folder, which may have only its classic one. A file's own
    /// name may spell its accents otherwise.
    pub(super) fn saves_in(&self, folder: &Path) -> BTreeMap<String, PathBuf> {
        let mut files = self.store.names_in(folder);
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

    pub(super) fn saves(&self) -> BTreeMap<String, PathBuf> {
        let mut saves = self.saves_in(&self.folder);
        for (stem, path) in self.former.iter().flat_map(|folder| self.saves_in(folder)) {
            add(&mut saves, stem, path);
        }
        saves
    }

    /// What `load` takes for each save, with its file.
    pub(super) fn files(&self) -> impl Iterator<Item = (String, PathBuf)> {
        self.saves().into_iter().map(|(stem, native)| match self.store.is_file(&native) {
            true => (stem, native),
            false => (stem + ".txt", native.with_extension("txt")),
        })
    }

    /// The text file beside a native save, if it is the one that was written with it.
    pub(super) fn classic_twin(&self, native: &Path) -> Option<PathBuf> {
        let (checksum, classic) =
            (self.header_at(native)?.classic_checksum?, native.with_extension("txt"));
        (classic_checksum(&self.store.read_start(&classic, MAX_BYTES).ok()?) == checksum)
            .then_some(classic)
    }
}
