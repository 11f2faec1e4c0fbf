//! Finding packs: in a folder, on a shelf, built in, or in an exported game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tomlquest_engine::pack::{Draft, Folder, Heading, Loaded, Loader, Setting, USUAL_DIFFICULTY};
use tomlquest_engine::save::native::Layer;
use tomlquest_engine::source::{Diagnostic, Diagnostics, nearest};
use tomlquest_screens::saves::MODE_KEY;

use crate::bundle::Bundle;

pub use tomlquest_content::DEFAULT_PACK;

/// A page has its own game, and would be much larger with the others.
const HAS_BUILT_IN: bool = !cfg!(target_family = "wasm");

/// Whether a setting changes the rules, and is not only a choice from a menu of modes.
pub fn is_a_change(setting: &Setting) -> bool {
    !setting.to_string().starts_with(MODE_KEY)
}

/// A pack as the user asked for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackChoice {
    /// A folder, or else an id.
    pub pack: String,
    /// The id of a difficulty, if not the usual one.
    pub difficulty: Option<String>,
    /// Changes to single values.
    pub settings: Vec<Setting>,
}

impl PackChoice {
    /// A pack by its folder or id, with some values changed.
    pub fn new(pack: impl Into<String>, settings: impl IntoIterator<Item = Setting>) -> Self {
        Self { pack: pack.into(), difficulty: None, settings: settings.into_iter().collect() }
    }
}

/// What a game is played with, in enough detail to find it again from anywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The bases, and last the pack itself.
    pub layers: Vec<Layer>,
    /// The id of the difficulty, unless it is the usual one.
    pub difficulty: Option<String>,
    /// Changes to single values.
    pub settings: Vec<Setting>,
}

impl Origin {
    /// That of the pack itself, unless it is built in.
    pub(crate) fn folder(&self) -> Option<&str> {
        self.layers.last()?.folder.as_deref()
    }

    /// Those of the pack and its bases.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        self.layers.iter().filter_map(|layer| layer.folder.as_ref()).map(PathBuf::from).collect()
    }

    /// That of a pack which was loaded with these settings.
    pub fn of(loaded: &Loaded, settings: Vec<Setting>) -> Self {
        let absolute = |folder: &Folder| {
            Some(folder.path()?.canonicalize().ok()?.to_string_lossy().into_owned())
        };
        Self {
            layers: loaded
                .layers
                .iter()
                .map(|(id, folder)| Layer::new(id.clone(), absolute(folder)))
                .collect(),
            difficulty: Some(loaded.pack.difficulty.clone()).filter(|id| id != USUAL_DIFFICULTY),
            settings,
        }
    }
}

/// Where packs are looked for, before the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Library {
    shelves: Vec<PathBuf>,
    /// A format of recordings, if the bundled packs are to be as they were in its time.
    as_of: Option<u32>,
    /// If there is one, no other pack is found.
    bundle: Option<Arc<Bundle>>,
}

impl Library {
    /// One that looks in some folders first.
    pub fn with_shelves(shelves: Vec<PathBuf>) -> Self {
        Self { shelves, ..Self::default() }
    }

    /// One that has an exported game, and nothing else.
    pub fn of_bundle(bundle: Bundle) -> Self {
        Self { bundle: Some(Arc::new(bundle)), ..Self::default() }
    }

    /// The exported game, if it has only that.
    pub fn only_game(&self) -> Option<&PackChoice> {
        self.bundle.as_ref().map(|it| &it.choice)
    }

    pub(crate) fn stock(&self) -> Vec<(String, Folder)> {
        self.bundle.as_ref().map_or_else(stock, |it| it.stock.clone())
    }

    fn loader<'a>(&self, folder: Folder) -> Loader<'a> {
        let layers = self.bundle.as_ref().and_then(|it| it.layers_of(&folder.heading()?.id));
        Loader::new(folder).over(layers.map(|(_, bases)| bases.to_vec()).unwrap_or_default())
    }

    /// The same, with the bundled packs as they were when recordings were of a format, and no art.
    #[must_use]
    pub(crate) fn as_of(&self, format: u32) -> Self {
        Self { as_of: Some(format), ..self.clone() }
    }

    fn earlier(&self, id: &str) -> Option<Folder> {
        let files = HAS_BUILT_IN.then(|| tomlquest_content::earlier_files(self.as_of?, id))??;
        Some(Folder::in_memory(&format!("(as it was)/{id}"), files))
    }

    /// The folders that hold packs, in the order in which they are searched.
    pub fn shelves(&self) -> &[PathBuf] {
        &self.shelves
    }

    /// Each pack that can be named by its id.
    pub fn list(&self) -> Vec<(Heading, Folder)> {
        let on_disk = self.shelves.iter().flat_map(|shelf| folders_in(shelf));
        let mut packs: Vec<(Heading, Folder)> = Vec::new();
        let others = match &self.bundle {
            Some(bundle) => bundle.packs().collect(),
            None if HAS_BUILT_IN => tomlquest_content::ids().filter_map(built_in).collect(),
            None => Vec::new(),
        };
        for folder in on_disk.chain(others) {
            if let Some(heading) = folder
                .heading()
                .filter(|heading| packs.iter().all(|(other, _)| other.id != heading.id))
            {
                packs.push((heading, folder));
            }
        }
        packs
    }

    fn ids(&self) -> Vec<String> {
        self.list().into_iter().map(|(heading, _)| heading.id).collect()
    }

    /// The pack with an id.
    pub fn find(&self, id: &str) -> Option<Folder> {
        if let Some(bundle) = &self.bundle {
            return bundle.layers_of(id).map(|(own, _)| own.clone());
        }
        let on_shelf = |shelf: &PathBuf| {
            // A folder of that name is meant even if its `[pack]` is broken, so that its faults are shown.
            let named = Some(Folder::on_disk(shelf.join(id)))
                .filter(|folder| is_plain_name(id) && folder.has_toml());
            let named =
                named.filter(|folder| folder.heading().is_none_or(|heading| heading.id == id));
            named.or_else(|| {
                folders_in(shelf)
                    .find(|folder| folder.heading().is_some_and(|heading| heading.id == id))
            })
        };
        self.earlier(id).or_else(|| self.shelves.iter().find_map(on_shelf)).or_else(|| built_in(id))
    }

    /// The pack in a folder, or else the one with that id.
    pub fn resolve(&self, name: &str) -> Result<Folder, Diagnostics> {
        let folder =
            Some(Folder::on_disk(name)).filter(|it| self.bundle.is_none() && it.has_toml());
        match folder {
            Some(folder) if folder.heading().is_some() => Ok(folder),
            unsure => self.find(name).or(unsure).ok_or_else(|| self.not_found(name).into()),
        }
    }

    /// Loads a pack, with its bases and settings.
    pub fn load(&self, choice: &PackChoice) -> Result<Loaded, Diagnostics> {
        self.read(choice)?.compile(choice.difficulty.as_deref())
    }

    /// The same, short of choosing a difficulty.
    pub fn read(&self, choice: &PackChoice) -> Result<Draft, Diagnostics> {
        self.read_from(self.resolve(&choice.pack)?, choice)
    }

    /// For a choice made elsewhere, whose pack is never taken for a path.
    pub(crate) fn load_by_id(&self, choice: &PackChoice) -> Result<Loaded, Diagnostics> {
        let folder = self.find(&choice.pack);
        self.read_from(folder.ok_or_else(|| self.not_found(&choice.pack))?, choice)?
            .compile(choice.difficulty.as_deref())
    }

    /// The same for a folder that has been found.
    pub fn read_from(&self, folder: Folder, choice: &PackChoice) -> Result<Draft, Diagnostics> {
        self.loader(folder)
            .find_bases(&|id| self.find(id))
            .known_ids(&|| self.ids())
            .stock(self.stock())
            .set(choice.settings.clone())
            .read()
    }

    /// Loads again what a game was played with. Each pack is taken from the folder that it was in
    /// if that still holds it, and else found by its id. `instead` names another pack to use.
    pub fn reload(&self, origin: &Origin, instead: Option<&str>) -> Result<Loaded, Diagnostics> {
        let as_before = |id: &str| {
            let folder = Folder::on_disk(
                origin.layers.iter().rev().find(|layer| layer.id == id)?.folder.as_ref()?,
            );
            let is_same = |heading: Heading| {
                heading.id == id || heading.former_ids.iter().any(|former| former == id)
            };
            (self.bundle.is_none() && folder.is_pack() && folder.heading().is_none_or(is_same))
                .then_some(folder)
        };
        let renamed = |id: &str| {
            let was_it = |(heading, _): &(Heading, _)| heading.former_ids.iter().any(|it| it == id);
            self.list().into_iter().find(was_it).map(|(_, folder)| folder)
        };
        let find = |id: &str| self.earlier(id).or_else(|| as_before(id)).or_else(|| self.find(id));
        let folder = match (instead, origin.layers.last()) {
            (None, Some(layer)) => {
                find(&layer.id).or_else(|| renamed(&layer.id)).ok_or_else(|| {
                    if self.bundle.is_some() {
                        return Diagnostic::error(
                            &format!("it is of another game, `{}`", layer.id),
                            None,
                        );
                    }
                    let place = layer
                        .folder
                        .as_ref()
                        .map(|folder| format!(", which was in `{folder}`,"))
                        .unwrap_or_default();
                    Diagnostic::error(
                        &format!("the game's pack `{}`{place} cannot be found", layer.id),
                        Some("if it has moved, name its folder too"),
                    )
                })?
            }
            (name, _) => self.resolve(
                name.or(self.only_game().map(|it| it.pack.as_str())).unwrap_or(DEFAULT_PACK),
            )?,
        };
        // A base with the id of the pack itself is not that pack.
        let top = origin.layers.last().map(|layer| layer.id.as_str());
        let find_base = |id: &str| if Some(id) == top { self.find(id) } else { find(id) };
        let loader = self.loader(folder);
        if self.as_of.is_some() { loader.without_art() } else { loader.stock(self.stock()) }
            .find_bases(&find_base)
            .known_ids(&|| self.ids())
            .difficulty(origin.difficulty.clone())
            .set(origin.settings.clone())
            .load()
    }

    /// The same by its folder, so that an edit to the pack's own id does not lose it. The path as it was
    /// typed may no longer lead there, if the working folder has been replaced.
    pub(crate) fn reload_edited(
        &self,
        loaded: &Loaded,
        origin: &Origin,
    ) -> Result<Loaded, Diagnostics> {
        let whole = origin.folder().map(Path::new);
        let typed = loaded.layers.last().and_then(|(_, folder)| folder.path());
        let typed =
            typed.filter(|it| it.is_symlink() || it.canonicalize().ok().as_deref() == whole);
        self.reload(origin, typed.or(whole).and_then(Path::to_str))
    }

    /// Whether a name is a pack's folder, and not an id.
    pub(crate) fn is_folder(&self, name: &str) -> bool {
        Folder::on_disk(name).is_pack()
    }

    fn not_found(&self, name: &str) -> Diagnostic {
        let (path, ids) = (Path::new(name), self.ids());
        let help = match nearest(name, ids.iter().map(String::as_str)) {
            _ if path.is_file() => "that is a file: name the folder that holds it".to_owned(),
            _ if path.is_dir() => "that folder has no TOML file that can be read".to_owned(),
            Some(id) => format!("did you mean `{id}`?"),
            None => format!("name a pack's folder, or one of: {}", ids.join(", ")),
        };
        Diagnostic::error(&format!("there is no pack `{name}`"), Some(&help))
    }
}

/// The shelves of art that any pack can take from.
pub fn stock() -> Vec<(String, Folder)> {
    let each = |(name, files): (&str, _)| {
        (name.to_owned(), Folder::in_memory(&format!("(stock)/{name}"), files))
    };
    if HAS_BUILT_IN { tomlquest_content::stock().map(each).collect() } else { Vec::new() }
}

/// The loader of a pack that has only some records of the stock, each under its place among them.
/// A sound or a tune is for the first occasion.
pub fn of_the_stock(table: &str, names: &[String]) -> Loader<'static> {
    let record = |(nth, name): (usize, &String)| match table {
        "sounds" => format!("sounds.{}.like = {name:?}\n", tomlquest_engine::pack::CUES[0]),
        "music" => format!("music.title.like = {name:?}\n"),
        _ => format!("sprites.{nth}.like = {name:?}\n"),
    };
    let records = String::from_iter(names.iter().enumerate().map(record));
    let text = format!(
        "pack.id = 'stock'\nterrain.floor = {{}}\nzones.hall = {{ floor = 'floor', map = '@' }}\n{records}"
    );
    Loader::new(Folder::in_memory("stock", [("pack.toml", text.into_bytes())])).stock(stock())
}

fn is_plain_name(id: &str) -> bool {
    !id.is_empty() && !id.contains(['/', '\\', '.'])
}

fn built_in(id: &str) -> Option<Folder> {
    Some(Folder::in_memory(
        &format!("(built in)/{id}"),
        HAS_BUILT_IN.then(|| tomlquest_content::files(id))??,
    ))
}

fn folders_in(shelf: &Path) -> impl Iterator<Item = Folder> + use<> {
    let mut paths: Vec<PathBuf> =
        shelf.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter().filter(|path| path.is_dir()).map(Folder::on_disk)
}
