//! Files that a user names for the program to write. None replaces an input, and each replaces an
//! earlier output only once it is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tomlquest_driver::library::PackChoice;
use tomlquest_driver::saves::START_BYTES;
use tomlquest_engine::pack::{Folder, Loaded};
use tomlquest_engine::save::classic;
use tomlquest_engine::source::{Diagnostic, Diagnostics, decode_text};

use super::draft::{Draft, folder_of, place_of};
use super::read_start;
use crate::places::usual_library;

/// The files that name a pack's other files.
const NAMING_ENDINGS: [&str; 3] = ["toml", "tmx", "tsx"];
const MOST_PACK_FILE_BYTES: u64 = 16 << 20;
const MOST_PACK_FILES: usize = 10_000;

/// The files that a command reads, besides its standard input.
#[derive(Clone, Debug, Default)]
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    /// With these too.
    #[must_use]
    pub fn and(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.0.extend(paths.into_iter().map(Into::into));
        self
    }

    /// With each file that a pack was loaded from too.
    #[must_use]
    pub fn and_pack(self, loaded: &Loaded) -> Self {
        self.and(loaded.paths())
    }

    /// Finds out now, and not after a long run, whether each path can be written. None is changed.
    pub fn check<'a>(
        &self,
        outputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(), Diagnostics> {
        let mut places = Vec::new();
        for path in outputs {
            let place = place_of(path).filter(|_| !is_stream(path));
            if place.is_some() && places.contains(&place) {
                return Err(unwritable(path, &"it is named twice"));
            }
            places.push(place);
            self.check_one(path)?;
            if !is_stream(path) {
                Draft::new(path).map_err(|error| match error.kind() {
                    io::ErrorKind::NotFound => unwritable(path, &"its folder does not exist"),
                    _ => unwritable(path, &error),
                })?;
            }
        }
        Ok(())
    }

    fn check_one(&self, path: &Path) -> Result<(), Diagnostics> {
        let what =
            self.use_of(path).or_else(|| is_programs_own(path).then_some("it is a save, or TOML"));
        let Some(what) = what else { return Ok(()) };
        let problem = format!("`{}` is not written: {what}, and would be lost", path.display());
        Err(Diagnostic::error(&problem, Some("name another file")).into())
    }

    /// What a file is for, if it is being read or is a pack's.
    pub(crate) fn use_of(&self, path: &Path) -> Option<&'static str> {
        let file = handle(path);
        let is_read = |file: &Handle| {
            Handle::stdin().is_ok_and(|stdin| stdin == *file)
                || self.0.iter().any(|input| handle(input).as_ref() == Some(file))
        };
        match file.as_ref().is_some_and(is_read) {
            true => Some("this command is using it"),
            false => is_a_packs(path).then_some("it is a pack's file"),
        }
    }
}

/// Only of a regular file, since opening a pipe or a device could wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// Whether it is a pipe, a device, or where this program's own output goes.
fn is_stream(path: &Path) -> bool {
    let is_own = |file: Handle| {
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|own| own == file)
    };
    path.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir())
        || handle(path).is_some_and(is_own)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether it is a save, the settings or the unlocks.
fn is_programs_own(path: &Path) -> bool {
    read_start(path, START_BYTES as u64).is_ok_and(|start| {
        let text = decode_text(&start).text;
        classic::begins(&start)
            || text.trim_start().starts_with('[')
            || text.lines().any(|line| line.trim() == "[save]")
            || (!start.is_empty()
                && place_of(path).is_some_and(|place| has_ending(&place, &["toml"])))
    })
}

/// Whether any pack above it reads it, or would read it. One that does not load may still name it.
fn is_a_packs(path: &Path) -> bool {
    let Some(place) = place_of(path) else { return false };
    let name = place.file_name().unwrap_or_default().to_string_lossy();
    if !place.is_file() {
        return has_ending(&place, &["toml"]) && Folder::on_disk(folder_of(&place)).is_pack();
    }
    let is_used_by = |pack: &Path| {
        let files = walkdir::WalkDir::new(pack).into_iter().flatten().take(MOST_PACK_FILES);
        let mut files = files.filter(|file| has_ending(file.path(), &NAMING_ENDINGS));
        let names_it = |file: walkdir::DirEntry| {
            let text =
                decode_text(&read_start(file.path(), MOST_PACK_FILE_BYTES).unwrap_or_default())
                    .text;
            // A name with no ending could be any id.
            name.contains('.')
                && ['"', '\''].iter().any(|quote| text.contains(&format!("{name}{quote}")))
        };
        // An overlay's file stands in for its base's, and is named only there.
        let loaded = || usual_library().load(&PackChoice::new(pack.to_string_lossy(), []));
        has_ending(&place, &NAMING_ENDINGS)
            || files.any(names_it)
            || loaded().is_ok_and(|loaded| {
                loaded.paths().any(|read| place_of(&read).as_ref() == Some(&place))
            })
    };
    place.ancestors().skip(1).any(|above| Folder::on_disk(above).is_pack() && is_used_by(above))
}

fn unwritable(path: &Path, cause: &dyn std::fmt::Display) -> Diagnostics {
    Diagnostic::error(&format!("`{}` cannot be written: {cause}", path.display()), None).into()
}

/// A recording, a report or a picture that is whole, and has not yet replaced anything.
pub struct Output {
    path: PathBuf,
    target: Target,
}

enum Target {
    Draft(Draft),
    /// It has had all of it already.
    Stream(File),
}

impl Output {
    /// Has `write` fill it. A closed pipe is no fault.
    pub fn write(
        path: &Path,
        inputs: &Inputs,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, Diagnostics> {
        inputs.check_one(path)?;
        let fill = |file: &File| {
            let mut out = BufWriter::new(file);
            match write(&mut out).and_then(|()| out.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                result => result,
            }
        };
        let target = || match is_stream(path) {
            true => {
                let file = File::options().append(true).open(path)?;
                fill(&file).map(|()| Target::Stream(file))
            }
            false => {
                let draft = Draft::new(path)?;
                fill(draft.file())
                    .and_then(|()| draft.file().sync_all())
                    .map(|()| Target::Draft(draft))
            }
        };
        Ok(Self {
            path: path.to_owned(),
            target: target().map_err(|error| unwritable(path, &error))?,
        })
    }

    /// Puts it in its place. More can be added through the result.
    pub fn commit(self) -> Result<File, Diagnostics> {
        match self.target {
            Target::Draft(draft) => draft.commit().map_err(|error| unwritable(&self.path, &error)),
            Target::Stream(file) => Ok(file),
        }
    }
}
