//! Reading and writing a folder of saves. It is locked while it changes, so that what may be replaced
//! holds with several programs running.

use std::io;
use std::path::{Path, PathBuf};

use tomlquest_engine::pack::Pack;
use tomlquest_engine::save::native::{Header, SaveFile};
use tomlquest_engine::source::printable;
use tomlquest_screens::saves::{Contents, Occasion, SavedGame};

use super::history::History;
use super::names::{numbered, portable};
use super::slots::at;
use super::{SaveFolder, SlotName};

const AUTOSAVE: &str = "autosave";

/// Why a person should be asked before saving under a name.
pub(super) enum Obstacle {
    /// The file is a save of the pack with this id.
    OtherPack(String),
    /// It is of another play-through.
    OtherGame,
    /// The program did not write it, or it has changed since.
    Foreign,
}

/// What came of saving under a name.
pub(super) struct Saved {
    /// The name that what it replaced is kept under.
    pub kept_as: Option<String>,
    /// That of the classic file's last step.
    pub classic: io::Result<()>,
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

impl SaveFolder {
    fn native(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.toml"))
    }

    /// Where a save from elsewhere can go without replacing any, and what `load` would call it.
    pub fn vacancy_for(&self, file: &str) -> (String, PathBuf) {
        let name = SlotName::parse(file).filter(|it| autosave_number(&it.stem).is_none());
        let stem = name.map_or_else(|| "file".to_owned(), |it| portable(&it.stem));
        let stem = self.first_free([stem.clone()].into_iter().chain(numbered(&stem)));
        let name = format!(
            "{stem}.{}",
            if file.to_lowercase().ends_with(".txt") { "txt" } else { "toml" }
        );
        (name.trim_end_matches(".toml").to_owned(), self.folder.join(name))
    }

    fn first_free(&self, mut names: impl Iterator<Item = String>) -> String {
        let is_free = |stem: &String| {
            ["toml", "txt"]
                .iter()
                .all(|it| self.store.facts(&self.native(stem).with_extension(it)).is_none())
        };
        names.find(is_free).unwrap_or_default()
    }

    /// What `load` takes for each save, without opening any.
    pub(crate) fn names(&self) -> Vec<String> {
        self.files().map(|(name, _)| name).collect()
    }

    /// Each save, the latest first.
    pub(crate) fn list(&self) -> Vec<SavedGame> {
        let slot = |(name, path): (String, PathBuf)| {
            let time = self.store.facts(&path).filter(|it| it.is_file)?.modified;
            if path.extension()? == "txt" {
                return Some((time, name, Contents::Classic));
            }
            let is_whole = self.store.read_end(&path).is_ok_and(|end| SaveFile::is_whole(&end));
            Some(match self.header_at(&path).filter(|_| is_whole) {
                Some(header) => (
                    self.store.time_of(&header.saved_at).unwrap_or(time),
                    name,
                    Contents::Native(Box::new(header)),
                ),
                None => (time, name, Contents::Unreadable),
            })
        };
        let mut saves: Vec<(i128, String, Contents)> = self.files().filter_map(slot).collect();
        saves.sort_by(|one, other| other.0.cmp(&one.0).then_with(|| one.1.cmp(&other.1)));
        let shown = |(time, name, contents): (i128, String, Contents)| {
            let date = self.store.date_of(time);
            SavedGame { name, date, contents }
        };
        saves.into_iter().map(shown).collect()
    }

    /// The file of a save. A name with no ending means the classic one, if there is only that.
    pub(super) fn find(&self, name: &SlotName) -> Option<PathBuf> {
        let saves = self.saves();
        let native = saves.get(&portable(&name.stem)).or_else(|| saves.get(&name.stem))?;
        let classic = native.with_extension("txt");
        let files = if name.is_classic { vec![classic] } else { vec![native.clone(), classic] };
        files.into_iter().find(|file| self.store.is_file(file))
    }

    /// What `load` calls a file, if it is one of these saves.
    pub(super) fn name_of(&self, path: &Path) -> Option<String> {
        let path = self.store.identity(path)?;
        let is_same = |file: &PathBuf| self.store.identity(file).is_some_and(|file| file == path);
        self.files().find(|(_, file)| is_same(file)).map(|(name, _)| name)
    }

    /// A native save's own classic one goes with it.
    pub(super) fn delete(&self, path: &Path) -> io::Result<()> {
        let _lock = self.store.lock(&self.folder).map_err(at(&self.folder))?;
        let files = [path.to_owned()].into_iter().chain(self.classic_twin(path));
        files.into_iter().try_for_each(|path| self.store.remove(&path).map_err(at(&path)))
    }

    /// The name and the file that saving under a name would use.
    pub(super) fn target(&self, stem: &str) -> (String, PathBuf) {
        let stem = portable(stem);
        let path = self.saves_in(&self.folder).remove(&stem).unwrap_or_else(|| self.native(&stem));
        (stem, path)
    }

    /// The file that a save of a game would replace, if it is not one of that play-through.
    pub(super) fn obstacle(
        &self,
        native: &Path,
        pack: &Pack,
        game_id: &str,
        has_classic: bool,
    ) -> Option<(PathBuf, Obstacle)> {
        let (header, classic) = (self.header_at(native), native.with_extension("txt"));
        let obstacle = match header.as_ref().and_then(|header| header.packs.last()) {
            None if self.store.is_file(native) => Obstacle::Foreign,
            Some(other) if !pack.answers_to(&other.id) => {
                Obstacle::OtherPack(printable(&other.id).into_owned())
            }
            _ if has_classic
                && self.store.is_file(&classic)
                && self.classic_twin(native).is_none() =>
            {
                return Some((classic, Obstacle::Foreign));
            }
            _ => header.filter(|header| header.game_id != game_id).map(|_| Obstacle::OtherGame)?,
        };
        Some((native.to_owned(), obstacle))
    }

    /// Both are whole before either replaces an old one.
    pub(super) fn write(
        &self,
        stem: &str,
        history: &History,
        native: &str,
        classic: Option<&str>,
    ) -> io::Result<Saved> {
        let (stem, native_path) = self.target(stem);
        let classic_path = native_path.with_extension("txt");
        let native =
            self.store.prepare(&native_path, native.as_bytes()).map_err(at(&native_path))?;
        let classic = classic.map(|text| self.store.prepare(&classic_path, text.as_bytes()));
        let classic = classic.transpose().map_err(at(&classic_path))?;

        let _lock = self.store.lock(&self.folder).map_err(at(&self.folder))?;
        let is_passed =
            self.header_at(&native_path).is_some_and(|header| history.has_passed(&header));
        let is_twin = self.classic_twin(&native_path).is_some();
        let loses_classic = if is_twin { !is_passed } else { classic.is_some() };
        let lost = [(&native_path, !is_passed, "toml"), (&classic_path, loses_classic, "txt")];
        let (copy, mut kept_as) = (self.first_free(numbered(&stem)), None);
        for (path, _, ending) in
            lost.into_iter().filter(|(path, is_lost, _)| *is_lost && self.store.is_file(path))
        {
            let to = self.native(&copy).with_extension(ending);
            self.store.copy(path, &to).map_err(at(&to))?;
            kept_as.get_or_insert(if ending == "txt" {
                format!("{copy}.txt")
            } else {
                copy.clone()
            });
        }
        native.replace().map_err(at(&native_path))?;
        let classic = match classic {
            Some(draft) => draft.replace(),
            None if is_twin => self.store.remove(&classic_path),
            None => Ok(()),
        };
        Ok(Saved { kept_as, classic: classic.map_err(at(&classic_path)) })
    }

    /// Takes the place of the autosaves that the game has moved past, but for one that is `spared`. Gives the name.
    /// The timer may catch a game that is as good as lost, so it keeps the last autosave made otherwise.
    pub(super) fn write_autosave(
        &self,
        history: &History,
        occasion: Occasion,
        spared: Option<&Path>,
        text: &str,
    ) -> io::Result<String> {
        let _lock = self.store.lock(&self.folder).map_err(at(&self.folder))?;
        let is_own = |(stem, path): (String, PathBuf)| {
            let (number, header) = (autosave_number(&stem)?, self.header_at(&path)?);
            let is_protected = self.store.facts(&path)?.is_protected;
            (header.is_autosave
                && history.has_passed(&header)
                && !is_protected
                && Some(&*path) != spared)
                .then_some((number, stem, path, header))
        };
        let mut passed: Vec<(u32, String, PathBuf, Header)> =
            self.saves_in(&self.folder).into_iter().filter_map(is_own).collect();
        passed.sort_by_key(|&(number, ..)| number);

        let is_timers =
            |header: &Header| header.occasion.as_deref() == Some(Occasion::Timer.word());
        let chosen =
            passed.iter().filter(|(.., header)| occasion == Occasion::Timer && !is_timers(header));
        let fallback = chosen.max_by_key(|(.., header)| header.turn).map(|(_, _, path, _)| path);
        let Some(((_, stem, path, _), others)) = passed.split_first() else {
            let stem = self.first_free(autosave_names());
            let path = self.native(&stem);
            return self
                .store
                .prepare(&path, text.as_bytes())
                .and_then(|draft| draft.add())
                .map(|()| stem)
                .map_err(at(&path));
        };
        let draft = self.store.prepare(path, text.as_bytes()).map_err(at(path))?;
        if fallback == Some(path) {
            let to = self.native(&self.first_free(autosave_names()));
            self.store.copy(path, &to).map_err(at(&to))?;
        }
        draft.replace().map_err(at(path))?;
        for (_, _, path, _) in others.iter().filter(|(_, _, path, _)| fallback != Some(path)) {
            // If it stays, it is only tried again next time.
            let _ = self.store.remove(path);
        }
        Ok(stem.clone())
    }
}
