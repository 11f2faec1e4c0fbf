//! Writes values into a pack's own files. All else in them stays byte for byte.

pub mod text;

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use tomlquest_engine::pack::{Loaded, Setting, USUAL_DIFFICULTY, Written};
use tomlquest_engine::source::{Diagnostic, Diagnostics, decode_text};

use crate::files::{Draft, read};

const DIFFICULTIES: &str = "difficulties";

/// A pack on the disk, at a difficulty.
pub struct Rewriter<'a> {
    folder: &'a Path,
    loaded: &'a Loaded,
    written: &'a Written,
}

fn parts(key: &str) -> Vec<&str> {
    key.split('.').collect()
}

fn text_of(path: &Path) -> Result<String, Diagnostics> {
    let bytes = if path.exists() { read(path)? } else { Vec::new() };
    // As it is, with its line ends and any byte order mark.
    Ok(String::from_utf8(bytes).unwrap_or_else(|it| decode_text(it.as_bytes()).text))
}

impl<'a> Rewriter<'a> {
    /// It fails for a pack that is built in.
    pub fn new(loaded: &'a Loaded, written: &'a Written) -> Result<Self, Diagnostics> {
        let problem = format!("`{}` is built in, so it has no files to write into", loaded.pack.id);
        let built_in = || Diagnostic::error(&problem, Some("write an overlay with --out DIR"));
        let folder =
            loaded.layers.last().and_then(|(_, folder)| folder.path()).ok_or_else(built_in)?;
        Ok(Self { folder, loaded, written })
    }

    /// The file of the difficulty, if one was chosen or the key is set there. Otherwise the pack's own that has most of the key.
    fn file_for(&self, key: &str) -> Result<PathBuf, Diagnostics> {
        let (id, folder) = (&self.loaded.pack.difficulty, self.folder.join(DIFFICULTIES));
        let is_in_one =
            |file: &str| Path::new(file).parent().is_some_and(|it| it.ends_with(DIFFICULTIES));
        if id != USUAL_DIFFICULTY || self.written.file_of(key).is_some_and(is_in_one) {
            return Ok(folder.join(format!("{id}.toml")));
        }
        let is_own = |path: &PathBuf| {
            path.parent() == Some(self.folder)
                && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
        };
        let mut best = None;
        for path in self.loaded.paths().filter(is_own) {
            let text = text_of(&path)?;
            best = best.max(Some((
                text::depth_of(&text, &parts(key)),
                text::depth_of(&text, &["pack"]),
                path,
            )));
        }
        Ok(best.map_or_else(|| self.folder.join("pack.toml"), |(.., path)| path))
    }

    /// Gives the files that it changed. They are read now, so that an edit made meanwhile is kept.
    pub fn write(&self, settings: &[Setting]) -> Result<Vec<PathBuf>, Diagnostics> {
        let mut files = IndexMap::<PathBuf, String>::new();
        for setting in settings {
            let path = self.file_for(setting.key())?;
            let old = files.get(&path).cloned().map_or_else(|| text_of(&path), Ok)?;
            // A list that the file lacks must be written whole.
            let whole = self.written.exactly(std::slice::from_ref(setting)).pop();
            let lacks =
                |it: &Setting| text::depth_of(&old, &parts(it.key())) < parts(it.key()).len();
            let setting = whole.as_ref().filter(|it| lacks(it)).unwrap_or(setting);
            let problem =
                format!("`{}` cannot be written into `{}`", setting.key(), path.display());
            let unfit = || {
                Diagnostic::error(
                    &problem,
                    Some("mend the file if it has a fault, or write the value by hand"),
                )
            };
            files.insert(
                path,
                text::with_value(&old, &parts(setting.key()), setting.value()).ok_or_else(unfit)?,
            );
        }
        let failed = |path: &Path, error| {
            Diagnostics::from(Diagnostic::error(
                &format!("`{}` cannot be written: {error}", path.display()),
                None,
            ))
        };
        let drafts = files
            .iter()
            .map(|(path, text)| Ok((path, Draft::of(path, text).map_err(|it| failed(path, it))?)));
        for (path, draft) in drafts.collect::<Result<Vec<_>, Diagnostics>>()? {
            draft.commit().map_err(|it| failed(path, it))?;
        }
        Ok(files.into_keys().collect())
    }
}
