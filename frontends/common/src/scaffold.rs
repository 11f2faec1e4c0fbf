//! Starts a pack in a new folder: a small whole game, an overlay, or a copy.

use std::path::{Path, PathBuf};
use std::{fs, io};

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use tomlquest_engine::pack::{Folder, Setting, schema};
use tomlquest_engine::source::{Diagnostic, Diagnostics, lossy_text};

use crate::library::Library;

const SCHEMA_FILE: &str = "schema.json";
/// How TOML editors are told of a schema.
const DIRECTIVE: &str = "#:schema";

/// What a new pack starts as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Start<'a> {
    /// A small whole game.
    Game,
    /// An overlay of the pack with this folder or id.
    Overlay(&'a str),
    /// A copy of one.
    Copy(&'a str),
    /// An overlay of one that holds some values.
    Changed {
        /// The base's folder or id.
        base: &'a str,
        /// The difficulty that the values are for, if not every one.
        difficulty: Option<&'a str>,
        /// The values. A later one wins.
        settings: &'a [Setting],
        /// One line on where they came from.
        comment: &'a str,
    },
}

type Files = Vec<(String, Vec<u8>)>;

/// Writes a new pack in a folder that is absent or holds nothing but hidden files. Gives the paths
/// inside it of the files written.
pub fn create(
    library: &Library,
    folder: &Path,
    start: Start<'_>,
) -> Result<Vec<String>, Diagnostics> {
    let failed = |error: io::Error| {
        Diagnostic::error(&format!("`{}` cannot be made: {error}", folder.display()), None)
    };
    check_vacant(folder)?;
    let source = match start {
        Start::Game => None,
        Start::Overlay(pack) | Start::Copy(pack) | Start::Changed { base: pack, .. } => {
            Some(library.resolve(pack)?)
        }
    };
    let mut files: Files = match (start, &source) {
        (Start::Copy(_), Some(source)) => source.files().map_err(failed)?,
        (Start::Overlay(_), _) => vec![("pack.toml".to_owned(), tomlquest_content::OVERLAY.into())],
        (Start::Changed { difficulty, settings, comment, .. }, _) => {
            changed_files(difficulty, settings, comment)
        }
        _ => tomlquest_content::starter()
            .into_iter()
            .map(|(name, bytes)| (name, bytes.to_vec()))
            .collect(),
    };
    fs::create_dir_all(folder).map_err(failed)?;
    let naming = Naming { library, home: folder.canonicalize().map_err(failed)?, source, start };
    for (path, bytes) in files.iter_mut().filter(|(path, _)| path.to_lowercase().ends_with(".toml"))
    {
        // A file that is not text is copied as it is, for `check` to report.
        if let Some(text) =
            Some(lossy_text(bytes)).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))
        {
            *bytes = with_schema(path, &naming.rename(&text).unwrap_or(text)).into();
        }
    }
    files.retain(|(path, _)| path != SCHEMA_FILE);
    files.push((SCHEMA_FILE.to_owned(), format!("{:#}\n", schema()).into()));
    for (path, bytes) in &files {
        let path = folder.join(path);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, bytes))
            .map_err(failed)?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// Whether a new pack could be written in a folder.
pub fn check_vacant(folder: &Path) -> Result<(), Diagnostics> {
    let is_shown = |entry: io::Result<fs::DirEntry>| {
        entry.is_ok_and(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    };
    let what = match folder.read_dir().map(|mut entries| entries.any(is_shown)) {
        Ok(true) => "is not empty",
        Err(_) if folder.is_file() => "is a file",
        Err(error) if error.kind() == io::ErrorKind::NotADirectory => "is inside a file",
        _ => return Ok(()),
    };
    let problem = format!("`{}` {what}, and nothing is written over", folder.display());
    Err(Diagnostic::error(&problem, Some("name a new folder")).into())
}

/// A difficulty applies after the pack, so values that are for one go in its own file.
fn changed_files(difficulty: Option<&str>, settings: &[Setting], comment: &str) -> Files {
    let header = format!(
        "# {comment}\n\n[pack]\nid = \"overlay\"\nname = \"Overlay\"\nformat = 1\nextends = \"base\"\n"
    );
    let mut home: DocumentMut =
        if difficulty.is_none() { header.parse().unwrap_or_default() } else { DocumentMut::new() };
    for line in settings.iter().filter_map(|setting| setting.to_toml().parse::<DocumentMut>().ok())
    {
        merge(home.as_table_mut(), line.as_table());
    }
    match difficulty {
        None => vec![("pack.toml".to_owned(), home.to_string().into())],
        Some(id) => vec![
            ("pack.toml".to_owned(), header.into()),
            (format!("difficulties/{id}.toml"), home.to_string().into()),
        ],
    }
}

fn merge(into: &mut Table, from: &dyn TableLike) {
    for (key, item) in from.iter() {
        let Some(inner) = item.as_table_like() else {
            into.insert(key, item.clone());
            continue;
        };
        if !into.contains_table(key) {
            let mut table = Table::new();
            table.set_implicit(true);
            into.insert(key, table.into());
        }
        into[key].as_table_mut().into_iter().for_each(|table| merge(table, inner));
    }
}

fn with_schema(path: &str, text: &str) -> String {
    let text = text
        .strip_prefix(DIRECTIVE)
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |(_, rest)| rest);
    let up =
        if path.contains('/') { "../".repeat(path.matches('/').count()) } else { "./".to_owned() };
    format!("{DIRECTIVE} {up}{SCHEMA_FILE}\n{text}")
}

struct Naming<'a> {
    library: &'a Library,
    home: PathBuf,
    source: Option<Folder>,
    start: Start<'a>,
}

impl Naming<'_> {
    /// The text with the new pack's id, name and bases, if it is the file that has them.
    fn rename(&self, text: &str) -> Option<String> {
        let mut document: DocumentMut = text.parse().ok()?;
        let header = document
            .get_mut("pack")?
            .as_table_like_mut()
            .filter(|header| header.contains_key("id"))?;
        let name = self.home.file_name().map(|name| name.to_string_lossy()).unwrap_or_default();
        let words: Vec<&str> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let id = Some(words.join("-").to_lowercase())
            .filter(|id| !id.is_empty())
            .unwrap_or("my-pack".to_owned());
        let capital = |word: &&str| {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
        };
        set(header.get_mut("id")?.as_value_mut()?, &id);
        header.remove("former_ids");
        if let Some(name) = header.get_mut("name").and_then(Item::as_value_mut) {
            set(name, &words.iter().map(capital).collect::<Vec<String>>().join(" "));
        }
        match (header.get_mut("extends").and_then(Item::as_value_mut), self.start, &self.source) {
            (
                Some(base),
                Start::Overlay(typed) | Start::Changed { base: typed, .. },
                Some(source),
            ) => set(base, &self.reference(typed, source, &id)),
            (Some(Value::Array(bases)), ..) => bases.iter_mut().for_each(|base| self.follow(base)),
            (Some(base), ..) => self.follow(base),
            _ => {}
        }
        Some(document.to_string())
    }

    /// A base by its id if that finds it from anywhere, and else by its path from the new folder.
    fn reference(&self, typed: &str, base: &Folder, own_id: &str) -> String {
        let is_id = typed != own_id
            && self.library.find(typed).is_some_and(|found| found.path() == base.path());
        let is_built_in = tomlquest_content::ids().any(|id| id == typed);
        match base.path().filter(|path| !(is_id && (is_built_in || path.is_absolute()))) {
            Some(path) => self.path_to(path).unwrap_or_else(|| typed.to_owned()),
            None => typed.to_owned(),
        }
    }

    /// A copy is somewhere else, so a base that is named by its path needs another.
    fn follow(&self, base: &mut Value) {
        let beside =
            self.source.as_ref().and_then(|source| Some(source.path()?.join(base.as_str()?)));
        beside.and_then(|path| self.path_to(&path)).iter().for_each(|path| set(base, path));
    }

    fn path_to(&self, folder: &Path) -> Option<String> {
        let path = pathdiff::diff_paths(folder.canonicalize().ok()?, &self.home)?;
        Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }
}

/// Keeps the comment and the spacing around a value.
fn set(value: &mut Value, text: &str) {
    let decor = value.decor().clone();
    *value = text.into();
    *value.decor_mut() = decor;
}
