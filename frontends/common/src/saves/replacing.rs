//! Writing saves. A file is replaced or removed only if the game has moved past it, or once a copy is
//! kept. The folder is locked meanwhile, so that this holds with several programs running.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tomlquest_engine::pack::Pack;
use tomlquest_engine::save::MAX_BYTES;
use tomlquest_engine::save::native::Header;
use tomlquest_engine::source::printable;

use super::names::{numbered, portable};
use super::slots::{at, header_at, saves_in};
use super::{History, Slots, fnv};
use crate::files::{self, Draft};

const AUTOSAVE: &str = "autosave";

/// Why a person should be asked before saving under a name.
pub(crate) enum Obstacle {
    /// The file is a save of the pack with this id.
    OtherPack(String),
    OtherGame,
    /// The program did not write it, or it has changed since.
    Foreign,
}

/// What an autosave is made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Timer,
    Arrival,
    Quitting,
    /// Another game takes this one's place.
    Leaving,
    /// An edit is about to take something away.
    Edit,
}

impl Occasion {
    pub const ALL: [Self; 5] =
        [Self::Timer, Self::Arrival, Self::Quitting, Self::Leaving, Self::Edit];

    /// As a save's header has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Timer => "timer",
            Self::Arrival => "arrival",
            Self::Quitting => "quitting",
            Self::Leaving => "leaving",
            Self::Edit => "edit",
        }
    }
}

/// What came of saving under a name.
pub(crate) struct Saved {
    /// The name that what it replaced is kept under.
    pub kept_as: Option<String>,
    /// That of the classic file's last step.
    pub classic: io::Result<()>,
}

/// What a native save must hold for its classic one to be known again.
pub(crate) fn classic_checksum(text: &[u8]) -> String {
    format!("{:08x}-{}", fnv(text), text.len())
}

/// The text file beside a native save, if it is the one that was written with it.
pub(super) fn classic_twin(native: &Path) -> Option<PathBuf> {
    let (checksum, classic) = (header_at(native)?.classic_checksum?, native.with_extension("txt"));
    (classic_checksum(&files::read_start(&classic, MAX_BYTES).ok()?) == checksum).then_some(classic)
}

fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn autosave_names() -> impl Iterator<Item = String> {
    [AUTOSAVE.to_owned()].into_iter().chain((2_u32..).map(|number| format!("{AUTOSAVE}-{number}")))
}

/// Where a name comes among the autosaves'. A copy that the player has named otherwise is theirs.
fn autosave_number(stem: &str) -> Option<u32> {
    match stem.strip_prefix(AUTOSAVE)? {
        "" => Some(1),
        ending => ending.strip_prefix('-')?.parse().ok(),
    }
}

impl Slots {
    /// The name that a save is written under, and its native file.
    pub fn target(&self, stem: &str) -> (String, PathBuf) {
        let stem = portable(stem);
        let path = saves_in(&self.folder).remove(&stem).unwrap_or_else(|| self.native(&stem));
        (stem, path)
    }

    fn native(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.toml"))
    }

    fn first_free(&self, mut names: impl Iterator<Item = String>) -> String {
        let is_free = |stem: &String| {
            !is_there(&self.native(stem)) && !is_there(&self.native(stem).with_extension("txt"))
        };
        names.find(is_free).unwrap_or_default()
    }

    /// The file that a save of a game would replace, if it is not one of that play-through.
    pub fn obstacle(
        native: &Path,
        pack: &Pack,
        game_id: &str,
        has_classic: bool,
    ) -> Option<(PathBuf, Obstacle)> {
        let (header, classic) = (header_at(native), native.with_extension("txt"));
        let obstacle = match header.as_ref().and_then(|header| header.packs.last()) {
            None if native.is_file() => Obstacle::Foreign,
            Some(other) if !pack.answers_to(&other.id) => {
                Obstacle::OtherPack(printable(&other.id).into_owned())
            }
            _ if has_classic && classic.is_file() && classic_twin(native).is_none() => {
                return Some((classic, Obstacle::Foreign));
            }
            _ => header.filter(|header| header.game_id != game_id).map(|_| Obstacle::OtherGame)?,
        };
        Some((native.to_owned(), obstacle))
    }

    /// Both files are on the disk before either replaces an old one.
    pub fn write(
        &self,
        stem: &str,
        history: &History,
        native: &str,
        classic: Option<&str>,
    ) -> io::Result<Saved> {
        let (stem, native_path) = self.target(stem);
        let classic_path = native_path.with_extension("txt");
        let native = Draft::of(&native_path, native).map_err(at(&native_path))?;
        let classic = classic.map(|text| Draft::of(&classic_path, text));
        let classic = classic.transpose().map_err(at(&classic_path))?;

        let _lock = files::lock(&self.folder);
        let is_passed = header_at(&native_path).is_some_and(|header| history.has_passed(&header));
        let is_twin = classic_twin(&native_path).is_some();
        let loses_classic = if is_twin { !is_passed } else { classic.is_some() };
        let lost = [(&native_path, !is_passed, "toml"), (&classic_path, loses_classic, "txt")];
        let (copy, mut kept_as) = (self.first_free(numbered(&stem)), None);
        for (path, _, ending) in
            lost.into_iter().filter(|(path, is_lost, _)| *is_lost && path.is_file())
        {
            let to = self.native(&copy).with_extension(ending);
            Draft::copy(path, &to).and_then(Draft::commit_as_new).map_err(at(&to))?;
            kept_as.get_or_insert(if ending == "txt" {
                format!("{copy}.txt")
            } else {
                copy.clone()
            });
        }
        native.commit().map_err(at(&native_path))?;
        let classic = match classic {
            Some(draft) => draft.commit().map(drop),
            None if is_twin => fs::remove_file(&classic_path),
            None => Ok(()),
        };
        Ok(Saved { kept_as, classic: classic.map_err(at(&classic_path)) })
    }

    /// Takes the place of the autosaves that the game has moved past, but for one that is `spared`.
    /// The timer may catch a game that is as good as lost, so it keeps the last one made otherwise.
    /// Gives the name.
    pub fn write_autosave(
        &self,
        history: &History,
        occasion: Occasion,
        spared: Option<&Path>,
        text: &str,
    ) -> io::Result<String> {
        fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        let _lock = files::lock(&self.folder);
        let is_own = |(stem, path): (String, PathBuf)| {
            let (number, header) = (autosave_number(&stem)?, header_at(&path)?);
            let is_protected = fs::metadata(&path).ok()?.permissions().readonly();
            (header.is_autosave
                && history.has_passed(&header)
                && !is_protected
                && Some(&*path) != spared)
                .then_some((number, stem, path, header))
        };
        let mut passed: Vec<(u32, String, PathBuf, Header)> =
            saves_in(&self.folder).into_iter().filter_map(is_own).collect();
        passed.sort_by_key(|&(number, ..)| number);

        let is_timers =
            |header: &Header| header.occasion.as_deref() == Some(Occasion::Timer.word());
        let chosen =
            passed.iter().filter(|(.., header)| occasion == Occasion::Timer && !is_timers(header));
        let fallback = chosen.max_by_key(|(.., header)| header.turn).map(|(_, _, path, _)| path);
        let Some(((_, stem, path, _), others)) = passed.split_first() else {
            let stem = self.first_free(autosave_names());
            let path = self.native(&stem);
            return Draft::of(&path, text)
                .and_then(Draft::commit_as_new)
                .map(|()| stem)
                .map_err(at(&path));
        };
        let draft = Draft::of(path, text).map_err(at(path))?;
        if fallback == Some(path) {
            let to = self.native(&self.first_free(autosave_names()));
            Draft::copy(path, &to).and_then(Draft::commit_as_new).map_err(at(&to))?;
        }
        draft.commit().map_err(at(path))?;
        for (_, _, path, _) in others.iter().filter(|(_, _, path, _)| fallback != Some(path)) {
            // If it stays, it is only tried again next time.
            let _ = fs::remove_file(path);
        }
        Ok(stem.clone())
    }
}
