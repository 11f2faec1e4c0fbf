//! A whole game in one piece, for a page or a program that has no other packs.
//!
//! It is gzipped: a line of JSON that holds the TOML, and then the other files end to end. It only ever goes
//! with the program that it was made for, so it has no versions.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use tomlquest_engine::pack::{Folder, Loaded};
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use crate::library::{Library, PackChoice};

/// As a page it is a third larger, and itch.io takes no file above 200 MB.
const MOST_ASSET_BYTES: u64 = 128 << 20;
/// With room for the TOML of several editions.
const MOST_BYTES: u64 = 4 * MOST_ASSET_BYTES;

#[derive(Default, Serialize, Deserialize)]
struct Index {
    layers: Vec<Layer>,
    /// The game and then its other editions, each as the places of its layers.
    games: Vec<Vec<usize>>,
    stock: Vec<Layer>,
    settings: Vec<String>,
    difficulty: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Layer {
    name: String,
    texts: Vec<(String, String)>,
    /// The path and the length of each.
    assets: Vec<(String, usize)>,
    #[serde(skip)]
    bytes: Vec<u8>,
}

/// A game that has been read from its one piece.
#[derive(Debug)]
pub struct Bundle {
    /// The layers of each edition, by its id. The first is the game itself.
    games: Vec<(String, Vec<Folder>)>,
    pub(crate) stock: Vec<(String, Folder)>,
    /// The game, with what its author chose for it.
    pub choice: PackChoice,
}

/// A game that has been gathered into one piece.
pub struct Gathered {
    /// What [`Bundle::open`] takes.
    pub bytes: Vec<u8>,
    /// The game, and then its other editions.
    pub editions: Vec<Loaded>,
}

fn fault(problem: &str, help: &str) -> Diagnostics {
    Diagnostic::error(problem, Some(help)).into()
}

/// A pack at the difficulty that was chosen, and then at each other, which may read other files.
fn at_each_difficulty(library: &Library, choice: &PackChoice) -> Result<Vec<Loaded>, Diagnostics> {
    let draft = library.read(choice)?;
    let others = draft.difficulties().map(Some).chain(choice.difficulty.as_ref().map(|_| None));
    [choice.difficulty.as_deref()]
        .into_iter()
        .chain(others)
        .map(|id| draft.clone().compile(id))
        .collect()
}

impl Layer {
    fn new(name: &str, texts: Vec<(String, String)>) -> Self {
        Self { name: name.to_owned(), texts, assets: Vec::new(), bytes: Vec::new() }
    }

    /// Its assets come off the front of `rest`.
    fn folder(self, rest: &mut &[u8]) -> Option<Folder> {
        let mut files =
            Vec::from_iter(self.texts.into_iter().map(|(path, text)| (path, text.into_bytes())));
        for (path, length) in self.assets {
            files.push((path, rest.split_off(..length)?.to_vec()));
        }
        Some(Folder::in_memory(&self.name, files))
    }
}

impl Index {
    /// Editions share the layers that they have alike.
    fn add_game(&mut self, loads: &[Loaded]) -> Result<(), Diagnostics> {
        let mut places = Vec::new();
        for (id, folder) in loads.iter().take(1).flat_map(|it| &it.layers) {
            let texts = folder.bare_texts()?;
            let same = self
                .layers
                .iter()
                .position(|it| it.texts == texts)
                .filter(|it| !places.contains(it));
            places.push(same.unwrap_or(self.layers.len()));
            let name = format!("(game {})/{id}", self.layers.len() + 1);
            self.layers.extend(same.is_none().then(|| Layer::new(&name, texts)));
        }
        let mut seen = BTreeSet::new();
        for (loaded, path) in
            loads.iter().flat_map(|it| it.assets.iter().map(move |(path, _)| (it, path)))
        {
            if !seen.insert(path) {
                continue;
            }
            let gone = || fault(&format!("`{path}` can no longer be read"), "try again");
            let (place, bytes) = loaded.asset(path).ok_or_else(gone)?;
            let layer = &mut self.layers[places[place]];
            if layer.assets.iter().all(|(other, _)| other != path) {
                layer.assets.push((path.clone(), bytes.len()));
                layer.bytes.extend(bytes);
            }
            if self.layers.iter().map(|it| it.bytes.len() as u64).sum::<u64>() > MOST_ASSET_BYTES {
                return Err(fault(
                    &format!(
                        "`{path}` takes the game's files past the limit of {} MiB for an export",
                        MOST_ASSET_BYTES >> 20
                    ),
                    "music is much smaller as Ogg Vorbis or MP3",
                ));
            }
        }
        self.games.push(places);
        Ok(())
    }

    fn add_stock(&mut self, library: &Library, shelves: &BTreeSet<String>) {
        for (name, folder) in library.stock().iter().filter(|(name, _)| shelves.contains(name)) {
            let own = folder.files_in_memory().filter(|(path, _)| !path.contains('/'));
            let text = |(path, bytes): (&str, _)| {
                (path.to_owned(), String::from_utf8_lossy(bytes).into_owned())
            };
            self.stock.push(Layer::new(name, own.map(text).collect()));
        }
    }

    fn write(&self, effort: Compression) -> Result<Vec<u8>, Diagnostics> {
        let write = || -> io::Result<_> {
            let mut out = GzEncoder::new(Vec::new(), effort);
            out.write_all(&serde_json::to_vec(self)?)?;
            out.write_all(b"\n")?;
            self.layers.iter().try_for_each(|it| out.write_all(&it.bytes))?;
            out.finish()
        };
        Ok(write().map_err(|error| Diagnostic::error(&error.to_string(), None))?)
    }
}

/// A pack with its bases, its other editions and what it takes from the stock. Only the files that it reads
/// are taken.
pub fn gather(library: &Library, choice: &PackChoice) -> Result<Gathered, Diagnostics> {
    let (mut index, mut shelves, mut editions) = (Index::default(), BTreeSet::new(), Vec::new());
    let own = at_each_difficulty(library, choice)?;
    let pack = own[0].pack.clone();
    // An overlay is no edition unless it lists itself.
    let is_one = pack.editions.iter().any(|(id, _)| *id == pack.id);
    let others = pack
        .editions
        .iter()
        .filter(|(id, _)| is_one && *id != pack.id && library.find(id).is_some());
    let others = others.map(|(id, _)| at_each_difficulty(library, &PackChoice::new(id, [])));
    for loads in [Ok(own)].into_iter().chain(others) {
        let loads = loads?;
        index.add_game(&loads)?;
        shelves.extend(loads.iter().flat_map(|it| it.shelves.clone()));
        editions.extend(loads.into_iter().next());
    }
    index.add_stock(library, &shelves);
    index.settings = choice.settings.iter().map(ToString::to_string).collect();
    index.difficulty.clone_from(&choice.difficulty);
    Ok(Gathered { bytes: index.write(Compression::default())?, editions })
}

/// One pack as it has been loaded, as quickly as can be, for its author to try.
pub fn gather_alone(library: &Library, loaded: &Loaded) -> Result<Gathered, Diagnostics> {
    let (mut index, editions) = (Index::default(), vec![loaded.clone()]);
    index.add_game(&editions)?;
    index.add_stock(library, &loaded.shelves.iter().cloned().collect());
    Ok(Gathered { bytes: index.write(Compression::none())?, editions })
}

impl Bundle {
    /// Reads what [`gather`] wrote.
    pub fn open(bytes: &[u8]) -> Result<Self, Diagnostics> {
        Self::read(bytes).ok_or_else(|| {
            fault("the game's data is damaged or cut short", "get it again from its author")
        })
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let mut whole = Vec::new();
        GzDecoder::new(bytes).take(MOST_BYTES).read_to_end(&mut whole).ok()?;
        let (line, mut rest) = whole.split_at(whole.iter().position(|&it| it == b'\n')? + 1);
        let index: Index = serde_json::from_slice(line).ok()?;
        let layers: Vec<Folder> =
            index.layers.into_iter().map(|it| it.folder(&mut rest)).collect::<Option<_>>()?;
        let game = |places: &Vec<usize>| {
            let own: Vec<Folder> =
                places.iter().map(|&it| layers.get(it).cloned()).collect::<Option<_>>()?;
            Some((own.last()?.heading()?.id, own))
        };
        let games: Vec<_> = index.games.iter().map(game).collect::<Option<_>>()?;
        let shelf = |layer: Layer| Some((layer.name.clone(), layer.folder(&mut rest)?));
        let settings: Vec<_> =
            index.settings.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
        let mut choice = PackChoice::new(&games.first()?.0, settings);
        choice.difficulty = index.difficulty;
        Some(Self {
            stock: index.stock.into_iter().map(shelf).collect::<Option<_>>()?,
            games,
            choice,
        })
    }

    pub(crate) fn packs(&self) -> impl Iterator<Item = Folder> {
        self.games.iter().filter_map(|(_, layers)| layers.last().cloned())
    }

    /// An edition's own folder, and its bases'.
    pub(crate) fn layers_of(&self, id: &str) -> Option<(&Folder, &[Folder])> {
        self.games.iter().find(|(own, _)| own == id)?.1.split_last()
    }
}
