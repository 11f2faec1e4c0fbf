//! A folder of saves, each known by a name.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use tomlquest_engine::pack::Pack;
use tomlquest_engine::save::MAX_BYTES;
use tomlquest_engine::save::native::{Header, SaveFile};
use tomlquest_engine::source::printable;
use unicode_normalization::UnicodeNormalization;

use super::disk::{self, Draft};
use super::fnv;
use super::unlocks::UnlocksFile;
use crate::library::data_folder;

const AUTOSAVE: &str = "autosave";

/// Where saves are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Nothing is saved or loaded.
    #[default]
    Nowhere,
    /// In a folder named for the pack, under [`Place::usual_root`].
    Usual,
    /// Straight into this folder.
    Folder(PathBuf),
}

impl Place {
    /// `./saves/` in a checkout, and else the user's data folder.
    pub fn usual_root() -> PathBuf {
        let is_checkout = Path::new("content").is_dir() && Path::new("Cargo.toml").is_file();
        data_folder().filter(|_| !is_checkout).unwrap_or_default().join("saves")
    }

    pub(crate) fn slots_for(&self, pack_id: &str) -> Option<Slots> {
        let plain = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
        let folder = match self {
            Self::Nowhere => return None,
            Self::Usual => {
                Self::usual_root().join(pack_id.chars().take(60).map(plain).collect::<String>())
            }
            Self::Folder(folder) => folder.clone(),
        };
        Some(Slots { folder })
    }
}

/// A name that is a file's in the saves folder, and cannot lead out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SlotName {
    pub stem: String,
    /// Whether it ended in `.txt`.
    pub is_classic: bool,
}

impl SlotName {
    pub fn parse(typed: &str) -> Option<Self> {
        let typed: String = typed.nfc().collect();
        let (stem, is_classic) = match typed.rsplit_once('.') {
            Some((stem, "txt")) => (stem, true),
            Some((stem, "toml")) => (stem, false),
            _ => (typed.as_str(), false),
        };
        let is_plain = stem.chars().all(|c| c.is_alphanumeric() || " -_.'’()".contains(c))
            && stem.starts_with(char::is_alphanumeric);
        (is_plain && stem.chars().count() <= 60 && !stem.contains(".."))
            .then(|| Self { stem: stem.to_owned(), is_classic })
    }
}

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

/// Why saving under a name would lose something. Each holds the file's name.
pub(crate) enum Obstacle {
    OtherPack(String, String),
    OtherGame(String),
    Foreign(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Slots {
    folder: PathBuf,
}

fn checksum(text: &[u8]) -> String {
    format!("{:08x}-{}", fnv(text), text.len())
}

fn header_at(path: &Path) -> Option<Header> {
    const USUAL_HEADER_BYTES: u64 = 8 << 10;
    let start = disk::read_start(path, USUAL_HEADER_BYTES).ok()?;
    let holds_header = start.windows(7).any(|window| window == b"\n[game]");
    SaveFile::peek(&if holds_header { start } else { disk::read_start(path, MAX_BYTES).ok()? })
}

/// An error that names its file.
fn at(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        io::Error::new(
            error.kind(),
            printable(&format!("{}: {error}", path.display())).into_owned(),
        )
    }
}

impl Slots {
    fn native(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.toml"))
    }

    fn classic(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.txt"))
    }

    pub fn unlocks(&self) -> UnlocksFile {
        UnlocksFile(self.folder.join("unlocks"))
    }

    pub fn path(&self, name: &SlotName) -> PathBuf {
        if name.is_classic { self.classic(&name.stem) } else { self.native(&name.stem) }
    }

    /// What `load` takes for each save, without opening any.
    pub fn names(&self) -> Vec<String> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten().inspect(disk::sweep);
        let files = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let name = |file: String| match SlotName::parse(&file)? {
            SlotName { stem, is_classic: false } => file.ends_with(".toml").then_some(stem),
            SlotName { stem, .. } => (!self.native(&stem).exists()).then_some(file),
        };
        files.filter_map(name).collect()
    }

    /// Each save, the latest first.
    pub fn list(&self) -> Vec<Slot> {
        let slot = |name: String| {
            let parsed = SlotName::parse(&name)?;
            let path = self.path(&parsed);
            let modified = Timestamp::try_from(
                fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?,
            )
            .unwrap_or_default();
            Some(
                match (!parsed.is_classic).then(|| {
                    header_at(&path)
                        .filter(|_| disk::read_end(&path).is_ok_and(|end| SaveFile::is_whole(&end)))
                }) {
                    Some(Some(header)) => Slot {
                        name,
                        time: header.saved_at.parse().unwrap_or(modified),
                        contents: Contents::Native(Box::new(header)),
                    },
                    Some(None) => Slot { name, time: modified, contents: Contents::Unreadable },
                    None => Slot { name, time: modified, contents: Contents::Classic },
                },
            )
        };
        let mut slots: Vec<Slot> = self.names().into_iter().filter_map(slot).collect();
        slots.sort_by(|one, other| {
            other.time.cmp(&one.time).then_with(|| one.name.cmp(&other.name))
        });
        slots
    }

    /// Whether the text file of this name is the one that was written with the native save.
    fn owns_classic(&self, stem: &str) -> bool {
        let text = disk::read_start(&self.classic(stem), MAX_BYTES).ok();
        text.is_some_and(|text| {
            header_at(&self.native(stem))
                .is_some_and(|header| header.classic_checksum == Some(checksum(&text)))
        })
    }

    /// What a save under this name would replace that is not an earlier save of the same game.
    pub fn obstacle(
        &self,
        stem: &str,
        pack: &Pack,
        game_id: &str,
        has_classic: bool,
    ) -> Option<Obstacle> {
        let (native, file) = (self.native(stem), format!("{stem}.toml"));
        let header = header_at(&native);
        match header.as_ref().and_then(|header| header.packs.last()) {
            None if native.is_file() => Some(Obstacle::Foreign(file)),
            Some(other) if !pack.answers_to(&other.id) => {
                Some(Obstacle::OtherPack(file, printable(&other.id).into_owned()))
            }
            _ if has_classic && self.classic(stem).is_file() && !self.owns_classic(stem) => {
                Some(Obstacle::Foreign(format!("{stem}.txt")))
            }
            _ => header
                .is_some_and(|header| header.game_id != game_id)
                .then_some(Obstacle::OtherGame(file)),
        }
    }

    /// What the native save must hold for its classic one to be known again.
    pub fn classic_checksum(classic: &str) -> String {
        checksum(classic.as_bytes())
    }

    /// Both files are on the disk before either replaces an old one. The inner result is that of
    /// the classic file's last step.
    pub fn write(
        &self,
        stem: &str,
        native: &str,
        classic: Option<&str>,
    ) -> io::Result<io::Result<()>> {
        let (native_path, classic_path) = (self.native(stem), self.classic(stem));
        let is_outdated = classic.is_none() && self.owns_classic(stem);
        let native = Draft::write(&native_path, native).map_err(at(&native_path))?;
        let classic = classic
            .map(|text| Draft::write(&classic_path, text))
            .transpose()
            .map_err(at(&classic_path))?;
        native.commit().map_err(at(&native_path))?;
        let last_step = if is_outdated {
            fs::remove_file(&classic_path)
        } else {
            classic.map_or(Ok(()), Draft::commit)
        };
        Ok(last_step.map_err(at(&classic_path)))
    }

    /// Replaces `own`, if that is still the autosave made at the time given with it, and else
    /// takes a name that no save has. Returns the name.
    pub fn write_autosave(&self, own: Option<(&str, &str)>, text: &str) -> io::Result<String> {
        let is_untouched = |&(stem, saved_at): &(&str, &str)| {
            header_at(&self.native(stem))
                .is_some_and(|header| header.is_autosave && header.saved_at == saved_at)
        };
        if let Some((stem, _)) = own.filter(is_untouched) {
            let path = self.native(stem);
            return Draft::write(&path, text)
                .and_then(Draft::commit)
                .map(|()| stem.to_owned())
                .map_err(at(&path));
        }
        let stems = (1_u32..).map(|number| {
            if number == 1 { AUTOSAVE.to_owned() } else { format!("{AUTOSAVE}-{number}") }
        });
        let mut paths = stems
            .filter(|stem| !self.classic(stem).exists())
            .map(|stem| self.native(&stem))
            .filter(|path| !path.exists())
            .peekable();
        let first = paths.peek().cloned().unwrap_or_default();
        let path = Draft::write(&first, text)
            .and_then(|draft| draft.commit_as_new(paths))
            .map_err(at(&first))?;
        Ok(path.file_stem().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// A native save's own classic one goes with it.
    pub fn delete(&self, name: &SlotName) -> io::Result<()> {
        let twin =
            (!name.is_classic && self.owns_classic(&name.stem)).then(|| self.classic(&name.stem));
        [self.path(name)]
            .into_iter()
            .chain(twin)
            .try_for_each(|path| fs::remove_file(&path).map_err(at(&path)))
    }

    /// The name of a file, if it is one of this folder's native saves.
    pub fn name_of(&self, path: &Path) -> Option<String> {
        let stem = path.file_stem()?.to_str()?;
        (self.native(stem).canonicalize().ok()? == path.canonicalize().ok()?)
            .then(|| stem.to_owned())
    }
}
