//! Finds a map's tilesets, templates and pictures, and gives each a place in the pack.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tomlquest_engine::pack::{Feature, TiledFile};
use tomlquest_engine::source::{Diagnostic, Diagnostics};

const FOLDER: &str = "maps";
/// For what lies outside the map's own folder.
const SHARED: &str = "maps/shared";
const MIB: u64 = 1 << 20;
const MAX_FILE_BYTES: u64 = 64 * MIB;
const MAX_BYTES: u64 = 256 * MIB;

#[derive(Default)]
pub(super) struct Gathered {
    /// Each by its path inside the pack, the map first.
    pub files: Vec<(String, Vec<u8>)>,
    pub features: Vec<Feature>,
    pub tile_width: Option<u32>,
    /// The paths, as they were written, that lead to nothing which could be copied.
    pub missing: Vec<String>,
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        data if !data.is_file() => Err(io::Error::other("it is not a regular file")),
        data if data.len() > MAX_FILE_BYTES => {
            Err(io::Error::other("it is larger than the limit of 64 MiB"))
        }
        _ => {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map(|_| bytes)
        }
    }
}

fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A path that was made where case does not matter may have it wrong.
fn located(folder: &Path, written: &str) -> Option<PathBuf> {
    let path = folder.join(written.replace('\\', "/"));
    let lower = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
    let in_other_case = || {
        path.parent()?
            .read_dir()
            .ok()?
            .flatten()
            .map(|it| it.path())
            .find(|it| lower(it) == lower(&path))
    };
    let found = if path.exists() { path.clone() } else { in_other_case()? };
    Some(found.parent()?.canonicalize().ok()?.join(found.file_name()?))
}

struct Places {
    home: PathBuf,
    of: HashMap<PathBuf, String>,
    /// In lower case, which is all that some systems tell apart.
    taken: HashSet<String>,
}

impl Places {
    fn add(&mut self, path: &Path) -> String {
        let wanted = match path.strip_prefix(&self.home) {
            Ok(inside) => Path::new(FOLDER).join(inside),
            Err(_) => Path::new(SHARED).join(path.file_name().unwrap_or_default()),
        };
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let others = (2..).map(|nth| wanted.with_file_name(format!("{nth}-{name}")));
        let mut all = [wanted.clone()].into_iter().chain(others).map(|it| slashed(&it));
        let place = all.find(|it| self.taken.insert(it.to_lowercase())).unwrap_or_default();
        self.of.insert(path.to_owned(), place.clone());
        place
    }
}

pub(super) fn gather(map: &Path) -> Result<Gathered, Diagnostics> {
    let unread = |error: io::Error| {
        Diagnostic::error(&format!("`{}` cannot be read: {error}", map.display()), None)
    };
    let root = TiledFile::parse(&map.to_string_lossy(), &read(map).map_err(unread)?)?;
    let whole = std::path::absolute(map).map_err(unread)?;
    let home = whole.parent().unwrap_or(&whole).canonicalize().map_err(unread)?;
    let path = home.join(whole.file_name().unwrap_or_default());
    let mut places = Places { home, of: HashMap::new(), taken: HashSet::new() };
    let mut gathered = Gathered { tile_width: root.tile_width(), ..Gathered::default() };
    let (mut waiting, mut bytes) = (vec![(places.add(&path), path, root)], 0);
    while let Some((place, path, file)) = waiting.pop() {
        let (mut moved, own_place) = (Vec::new(), gathered.files.len());
        gathered.features.extend(file.features());
        for reference in file.references() {
            // One that is missing is a fault only if the map shows it, which loading tells.
            let Some(found) = located(path.parent().unwrap_or(&path), &reference.path) else {
                gathered.missing.push(reference.path);
                continue;
            };
            if !places.of.contains_key(&found) {
                let fault = |problem: &str| file.fault_at(&reference, problem);
                let content =
                    read(&found).map_err(|error| fault(&format!("cannot be read: {error}")))?;
                bytes += content.len() as u64;
                if bytes > MAX_BYTES {
                    return Err(fault("takes the map's files past the limit of 256 MiB"));
                }
                // A map from elsewhere must not bring some other file of the user's into a pack that they will share.
                if reference.is_picture && TiledFile::is_a_picture(&content) {
                    gathered.files.push((places.add(&found), content));
                } else if reference.is_picture {
                    return Err(fault("is not a picture"));
                } else {
                    let other = TiledFile::parse(&found.to_string_lossy(), &content)?;
                    if !other.is_tileds() {
                        return Err(fault("is not a tileset or a template of Tiled's"));
                    }
                    waiting.push((places.add(&found), found.clone(), other));
                }
            }
            let from = Path::new(&place).parent().unwrap_or(Path::new(""));
            let new = pathdiff::diff_paths(&places.of[&found], from).map(|it| slashed(&it));
            moved.extend(new.filter(|it| *it != reference.path).map(|it| (reference, it)));
        }
        gathered.files.insert(own_place, (place, file.with_paths(moved).into_bytes()));
    }
    Ok(gathered)
}
