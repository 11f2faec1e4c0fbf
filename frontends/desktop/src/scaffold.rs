//! Starts a pack in a new folder: a small whole game, an overlay, a copy, or a Tiled map.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::pack::{Folder, SCHEMA, Setting};
use tomlquest_engine::source::{Diagnostic, Diagnostics, decode_text};

use crate::copying::{Content, Files, files_of};

const SCHEMA_FILE: &str = "schema.json";
/// How TOML editors are told of a schema.
const DIRECTIVE: &str = "#:schema";

/// What a new pack starts as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Start<'a> {
    /// The small whole game of this name.
    Game(&'a str),
    /// An overlay of the pack with this folder or id.
    Overlay(&'a str),
    /// A copy of one.
    Copy(&'a str),
    /// One whose only zone is this Tiled map.
    Tiled(&'a Path),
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

/// A pack that was written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Created {
    /// The path inside it of each file.
    pub files: Vec<String>,
    /// The same for what a copy lacks, since a pack may not read it.
    pub left_out: Vec<String>,
    /// A sentence for each thing that was guessed about a map.
    pub guesses: Vec<String>,
}

/// Writes a new pack in a folder that is absent or holds nothing but hidden files. It replaces no
/// file, and if it fails it leaves none.
pub fn create(library: &Library, folder: &Path, start: Start<'_>) -> Result<Created, Diagnostics> {
    let failed = |error: io::Error| {
        Diagnostic::error(&format!("`{}` cannot be made: {error}", folder.display()), None)
    };
    check_vacant(folder)?;
    let source = match start {
        Start::Game(_) | Start::Tiled(_) => None,
        // With its bases known, its links may lead into them.
        Start::Copy(pack) => {
            let draft = library.read(&PackChoice::new(pack, []));
            Some(draft.ok().and_then(|it| it.folder()).map_or_else(|| library.resolve(pack), Ok)?)
        }
        Start::Overlay(pack) | Start::Changed { base: pack, .. } => Some(library.resolve(pack)?),
    };
    let text = |(path, text): (&str, &[u8])| (PathBuf::from(path), Content::Bytes(text.into()));
    let mut guesses = Vec::new();
    let (mut files, left_out): (Files, _) = match (start, &source) {
        (Start::Tiled(map), _) => {
            let imported = crate::importing::import(map)?;
            guesses = imported.guesses;
            (
                imported
                    .files
                    .into_iter()
                    .map(|(path, bytes)| (path.into(), Content::Bytes(bytes)))
                    .collect(),
                vec![],
            )
        }
        (Start::Copy(_), Some(source)) => files_of(source).map_err(failed)?,
        (Start::Overlay(_), _) => {
            (vec![text(("pack.toml", tomlquest_content::OVERLAY.as_bytes()))], vec![])
        }
        (Start::Changed { difficulty, settings, comment, .. }, _) => {
            let files = changed_files(difficulty, settings, comment);
            (files.iter().map(|(path, bytes)| text((path, bytes))).collect(), vec![])
        }
        (Start::Game(name), _) => (
            tomlquest_content::template(name)
                .iter()
                .map(|(path, bytes)| text((path, bytes)))
                .collect(),
            vec![],
        ),
        (Start::Copy(_), None) => Default::default(),
    };
    // The hidden files that are there already stay.
    files.retain(|(path, _)| path != SCHEMA_FILE && folder.join(path).symlink_metadata().is_err());
    files.push(text((SCHEMA_FILE, SCHEMA.as_bytes())));

    let mut made = Vec::new();
    let written = make_folders(folder, &mut made).and_then(|()| {
        let naming = Naming { library, home: folder.canonicalize()?, source, start };
        files.iter().try_for_each(|(path, content)| naming.write(path, content, &mut made))
    });
    if let Err(error) = written {
        // What cannot be removed either is past helping.
        made.iter()
            .rev()
            .for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
        return Err(failed(error).into());
    }
    let shown = |path: &PathBuf| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(Created {
        files: files.iter().map(|(path, _)| shown(path)).collect(),
        left_out: left_out.iter().map(shown).collect(),
        guesses,
    })
}

/// What a template's own file says that it is.
pub fn describe(template: &str) -> Option<String> {
    let (_, bytes) =
        tomlquest_content::template(template).into_iter().find(|(path, _)| path == "pack.toml")?;
    let document: DocumentMut = str::from_utf8(bytes).ok()?.parse().ok()?;
    Some(document.get("pack")?.get("description")?.as_str()?.to_owned())
}

/// Adds those that were not there to `made`.
fn make_folders(folder: &Path, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let absent = folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists());
    made.extend(absent.map(Path::to_owned).collect::<Vec<_>>().into_iter().rev());
    fs::create_dir_all(folder)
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
fn changed_files(
    difficulty: Option<&str>,
    settings: &[Setting],
    comment: &str,
) -> Vec<(String, Vec<u8>)> {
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

fn with_schema(depth: usize, text: &str) -> String {
    let text = text
        .strip_prefix(DIRECTIVE)
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |(_, rest)| rest);
    let up = if depth > 0 { "../".repeat(depth) } else { "./".to_owned() };
    format!("{DIRECTIVE} {up}{SCHEMA_FILE}\n{text}")
}

struct Naming<'a> {
    library: &'a Library,
    home: PathBuf,
    source: Option<Folder>,
    start: Start<'a>,
}

impl Naming<'_> {
    fn write(&self, inside: &Path, content: &Content, made: &mut Vec<PathBuf>) -> io::Result<()> {
        let path = self.home.join(inside);
        path.parent().map_or(Ok(()), |folder| make_folders(folder, made))?;
        let mut file = fs::File::create_new(&path)?;
        made.push(path);
        let is_toml = inside.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let bytes = match content {
            Content::Of(path) if !is_toml => {
                return io::copy(&mut fs::File::open(path)?, &mut file).map(drop);
            }
            Content::Of(path) => &fs::read(path)?,
            Content::Bytes(bytes) => bytes,
        };
        // A file that is not text is copied as it is, for `check` to report.
        match Some(decode_text(bytes)).filter(|decoded| is_toml && decoded.flaw.is_none()) {
            Some(decoded) => {
                let text = self.rename(&decoded.text).unwrap_or(decoded.text);
                file.write_all(with_schema(inside.components().count() - 1, &text).as_bytes())
            }
            None => file.write_all(bytes),
        }
    }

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
