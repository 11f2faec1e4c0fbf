//! Reading and writing a folder of saves. It is locked while it changes, so that what may be replaced
//! holds with several programs running.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use tomlquest_driver::saves::{History, Obstacle, SaveFolder, Saved, SlotName};
use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::{Pack, Setting};
use tomlquest_engine::save::native::{Header, SaveFile};
use tomlquest_engine::source::{Diagnostics, printable};
use tomlquest_screens::saves::{Contents, Occasion, SavedGame};

use super::careers;
use super::names::{numbered, portable};
use super::slots::{Slots, at, classic_twin, header_at, saves_in};
use super::unlocks::UnlocksFile;
use crate::files::{self, Draft};
use tomlquest_screens::runs::Career;

const AUTOSAVE: &str = "autosave";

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
    fn native(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.toml"))
    }

    fn first_free(&self, mut names: impl Iterator<Item = String>) -> String {
        let is_free = |stem: &String| {
            !is_there(&self.native(stem)) && !is_there(&self.native(stem).with_extension("txt"))
        };
        names.find(is_free).unwrap_or_default()
    }
}

impl SaveFolder for Slots {
    fn names(&self) -> Vec<String> {
        self.files().map(|(name, _)| name).collect()
    }

    fn list(&self) -> Vec<SavedGame> {
        let slot = |(name, path): (String, PathBuf)| {
            let modified =
                fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
            let time = Timestamp::try_from(modified).unwrap_or_default();
            if path.extension()? == "txt" {
                return Some((time, name, Contents::Classic));
            }
            let is_whole = files::read_end(&path).is_ok_and(|end| SaveFile::is_whole(&end));
            Some(match header_at(&path).filter(|_| is_whole) {
                Some(header) => (
                    header.saved_at.parse().unwrap_or(time),
                    name,
                    Contents::Native(Box::new(header)),
                ),
                None => (time, name, Contents::Unreadable),
            })
        };
        let mut saves: Vec<(Timestamp, String, Contents)> = self.files().filter_map(slot).collect();
        saves.sort_by(|one, other| other.0.cmp(&one.0).then_with(|| one.1.cmp(&other.1)));
        let shown = |(time, name, contents): (Timestamp, String, Contents)| {
            let date =
                time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string();
            SavedGame { name, date, contents }
        };
        saves.into_iter().map(shown).collect()
    }

    fn find(&self, name: &SlotName) -> Option<PathBuf> {
        let saves = self.saves();
        let native = saves.get(&portable(&name.stem)).or_else(|| saves.get(&name.stem))?;
        let classic = native.with_extension("txt");
        let files = if name.is_classic { vec![classic] } else { vec![native.clone(), classic] };
        files.into_iter().find(|file| file.exists())
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        let is_same = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == path);
        self.files().find(|(_, file)| is_same(file)).map(|(name, _)| name)
    }

    fn delete(&self, path: &Path) -> io::Result<()> {
        let _lock = files::lock(&self.folder);
        let files = [path.to_owned()].into_iter().chain(classic_twin(path));
        files.into_iter().try_for_each(|path| fs::remove_file(&path).map_err(at(&path)))
    }

    fn target(&self, stem: &str) -> (String, PathBuf) {
        let stem = portable(stem);
        let path = saves_in(&self.folder).remove(&stem).unwrap_or_else(|| self.native(&stem));
        (stem, path)
    }

    fn obstacle(
        &self,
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

    fn write(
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

    /// The timer may catch a game that is as good as lost, so it keeps the last autosave made otherwise.
    fn write_autosave(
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

    fn career(&self, pack: &Pack) -> (Career, Diagnostics) {
        careers::read(&self.folder, &self.former, pack)
    }

    fn change_career(&self, pack: &Pack, change: &dyn Fn(&mut Career)) -> io::Result<()> {
        careers::change(&self.folder, &self.former, pack, change)
    }

    fn unlocks(&self, pack: &Pack, settings: &[Setting]) -> (Unlocks, Diagnostics) {
        UnlocksFile::of(&self.folder, &self.former).read(pack, settings)
    }

    fn raise_unlocks(&self, pack: &Pack, settings: &[Setting], values: Unlocks) -> io::Result<()> {
        UnlocksFile::of(&self.folder, &self.former).raise(pack, settings, values)
    }
}
