//! One TOML file of a pack or of a base, as it is being edited.

use std::borrow::Cow;
use std::path::PathBuf;

use indexmap::IndexMap;
use tomlquest_engine::pack::Folder;
use tomlquest_engine::source::{decode_text, printable};

use crate::scan::Scan;
use crate::shape::Shape;

/// Where a file writes a record.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    /// The place of its id among the file's words.
    pub word: usize,
    /// Whether it exists only for `like`.
    pub is_template: bool,
}

/// A file, and its words.
#[derive(Debug)]
pub struct Source {
    /// Its pack's place among the layers.
    pub layer: usize,
    /// Its path inside that pack.
    pub file: String,
    /// What faults call it.
    pub label: String,
    /// Its whole path, unless it is built in.
    pub path: Option<PathBuf>,
    /// With its own line ends and any byte order mark.
    pub text: String,
    /// Whether some of its bytes are not in `text`, since they are no text.
    pub is_damaged: bool,
    /// Its keys and values.
    pub scan: Scan,
    /// By their tables and ids.
    pub records: IndexMap<&'static str, IndexMap<String, Definition>>,
}

impl Source {
    pub(crate) fn new(layer: usize, folder: &Folder, file: String, bytes: &[u8]) -> Self {
        let decoded = decode_text(bytes);
        let text = str::from_utf8(bytes).map_or(decoded.text, str::to_owned);
        let mut source = Self {
            layer,
            label: printable(&folder.label(&file)).into_owned(),
            path: folder.path().and_then(|it| Some(it.canonicalize().ok()?.join(&file))),
            is_damaged: decoded.flaw.is_some(),
            scan: Scan::of(&text),
            records: IndexMap::new(),
            file,
            text,
        };
        source.records = source.definitions();
        source
    }

    fn definitions(&self) -> IndexMap<&'static str, IndexMap<String, Definition>> {
        let mut records = IndexMap::<_, IndexMap<_, Definition>>::new();
        for (place, word) in self.scan.words.iter().enumerate().filter(|_| !self.is_translation()) {
            let is_mark = word.depth == 3
                && self.word(place) == "true"
                && word.parent.is_some_and(|it| self.word(it) == "template");
            if !(is_mark || (word.depth == 1 && word.is_key)) {
                continue;
            }
            let keys = self.keys(Some(place));
            if let Some(table) = Shape::table(&keys[0]) {
                let first = Definition { word: place, is_template: false };
                records
                    .entry(table)
                    .or_default()
                    .entry(keys[1].to_string())
                    .or_insert(first)
                    .is_template |= is_mark;
            }
        }
        records
    }

    /// Whether it is in `locale/`.
    pub fn is_translation(&self) -> bool {
        self.file.starts_with("locale/")
    }

    /// The id of its difficulty, if it is in `difficulties/`.
    pub fn difficulty(&self) -> Option<&str> {
        Some(self.file.strip_prefix("difficulties/")?.rsplit_once('.')?.0)
    }

    /// Whether it is read at every difficulty, in every language.
    pub fn is_main(&self) -> bool {
        !self.file.contains('/')
    }

    /// What the word at a place says.
    pub fn word(&self, place: usize) -> Cow<'_, str> {
        self.scan.words[place].text(&self.text)
    }

    /// The keys that lead to a word, and that word.
    pub fn keys(&self, word: Option<usize>) -> Vec<Cow<'_, str>> {
        self.scan.keys(&self.text, word)
    }

    /// The places of the values that are under these keys, or in a list there.
    pub fn values_at(&self, keys: &[&str]) -> impl Iterator<Item = usize> {
        let words = self
            .scan
            .words
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_key && it.depth == keys.len());
        let is_under = move |key| {
            keys.last().is_some_and(|&last| self.word(key) == last) && self.keys(Some(key)) == keys
        };
        words.filter(move |(_, it)| it.parent.is_some_and(is_under)).map(|(place, _)| place)
    }

    /// Where it writes a record.
    pub fn definition(&self, table: &str, id: &str) -> Option<Definition> {
        self.records.get(table)?.get(id).copied()
    }
}
