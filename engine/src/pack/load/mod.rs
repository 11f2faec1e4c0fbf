//! From folders to one merged tree, and from there to a [`Pack`].
//!
//! The order is fixed: each base and then the pack itself, then the difficulty, the settings,
//! the stock, `like` and `[adjust]`.

mod adjust;
mod carrying;
mod codes;
mod difficulty;
mod inherit;
mod layers;
mod merge;
mod rules;
mod setting;
mod stock;
mod strays;
mod texts;
mod ways;
mod written;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use rules::PackRules;
pub use setting::Setting;
pub use texts::Phrase;
pub(super) use texts::language_tag;
pub use written::{Held, Number, Written};

use super::compile::{Compiled, Sources, compile};
use super::folder::{DIFFICULTIES, LOCALE};
use super::{Folder, Pack, USUAL_DIFFICULTY, format};
use crate::source::{
    At, Change, Diagnostic, Diagnostics, Document, Entry, Fault, Node, Report, Span, grouped,
    split_key,
};

/// Loads a pack.
pub struct Loader<'a> {
    folder: Folder,
    bases: Vec<Folder>,
    has_art: bool,
    stock: stock::Stock,
    settings: Vec<Setting>,
    difficulty: Option<String>,
    find_base: &'a dyn Fn(&str) -> Option<Folder>,
    known_ids: &'a dyn Fn() -> Vec<String>,
}

/// A pack, and what was learnt in loading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pack.
    pub pack: Arc<Pack>,
    /// Its merged tables, with `like` resolved and templates left out.
    pub tables: Document,
    /// Its translations, under `locale.` and each language.
    pub translations: Document,
    /// Each picture, sound, font and Tiled file that it read, with a hash of its bytes.
    pub assets: Vec<(String, u64)>,
    /// The id and folder of each base, in the order of the merge, and last of the pack itself.
    pub layers: Vec<(String, Folder)>,
    /// The shelves of the stock that it takes from.
    pub shelves: Vec<String>,
    /// What loaded but looks wrong.
    pub warnings: Diagnostics,
    /// For each layer, the path of each file that holds rules, and its offset among those of `tables`.
    files: Vec<Vec<(String, usize)>>,
    /// The `[difficulty]` table of each, by its id.
    difficulties: Node,
    /// The path and the offset of each Tiled file.
    maps: Vec<(String, usize)>,
}

impl Loaded {
    /// All that another pack has otherwise: values, the order of what is ordered, and files. A file
    /// has its hash for a value.
    pub fn changes_to(&self, newer: &Self) -> Vec<Change> {
        let is_ordered = |path: &[&str]| match path {
            [table] => format::RECORD_TABLES.contains(table),
            [_, .., key] => format::COUNTING_KEYS.contains(key),
            [] => false,
        };
        let mut changes = self.tables.changes_to(&newer.tables);
        changes.extend(self.tables.reorderings_to(&newer.tables, is_ordered));
        let [before, after] = [self, newer].map(|loaded| {
            let hashes = loaded.assets.iter().map(|(name, hash)| (name, format!("{hash:016x}")));
            hashes.collect::<indexmap::IndexMap<_, _>>()
        });
        changes.extend(after.into_iter().filter_map(|(name, hash)| {
            let old = before.get(name).filter(|&old| *old != hash)?;
            Some(Change { key: name.clone(), before: Some(old.clone()), after: Some(hash) })
        }));
        changes
    }

    /// Each path on the disk that it was read from, or where a picture, a sound or a map was looked for.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.layers.iter().flat_map(|(_, folder)| {
            let own = ["", LOCALE, DIFFICULTIES].into_iter();
            let own = own.flat_map(|subfolder| folder.toml_files(subfolder).unwrap_or_default());
            let files = own.chain(self.assets.iter().map(|(name, _)| name.clone()));
            files.filter_map(|file| Some(folder.path()?.join(file)))
        })
    }

    /// Whether what is written at `span` changes something else: it is in an overlay, a difficulty
    /// or a setting.
    pub(crate) fn is_an_edit(&self, span: Span) -> bool {
        let Some(file) = self.tables.file_name(span).map(Path::new) else { return false };
        self.layers
            .first()
            .is_some_and(|(_, base)| file.parent() != Some(Path::new(&base.label(""))))
    }
}

impl<'a> Loader<'a> {
    /// A loader of the pack in a folder.
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            bases: Vec::new(),
            has_art: true,
            stock: stock::Stock::default(),
            settings: Vec::new(),
            difficulty: None,
            find_base: &|_| None,
            known_ids: &Vec::new,
        }
    }

    /// A loader of what [`Loaded::rules`] gave.
    pub fn of_rules(layers: &[PackRules]) -> Self {
        let folder = |(number, layer): (usize, &PackRules)| {
            let files = layer.files.iter().map(|(path, text)| (path, text.clone().into_bytes()));
            Folder::in_memory(&format!("(recorded {number})/{}", layer.id), files)
        };
        let mut bases: Vec<Folder> = (1..).zip(layers).map(folder).collect();
        let top = bases.pop().unwrap_or_else(|| folder((1, &PackRules::default())));
        Self::new(top).over(bases).without_art()
    }

    /// Merges these packs first, besides any that `extends` names.
    #[must_use]
    pub fn over(self, bases: Vec<Folder>) -> Self {
        Self { bases, ..self }
    }

    /// Passes over all that is only seen or heard.
    #[must_use]
    pub fn without_art(self) -> Self {
        Self { has_art: false, ..self }
    }

    /// Gives it the shelves of the stock, each under its name. Without them, a pack does without the art that it takes from there.
    #[must_use]
    pub fn stock(self, shelves: Vec<(String, Folder)>) -> Self {
        Self { stock: stock::Stock::new(shelves), ..self }
    }

    /// The whole name of all that the stock has for a table: `sprites`, `sounds` or `music`.
    pub fn stock_of(&self, table: &str) -> Vec<String> {
        self.stock.names(table)
    }

    /// Changes single values, after every file.
    #[must_use]
    pub fn set(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        self.settings.extend(settings);
        self
    }

    /// Says how to find a pack that `extends` names by its id.
    #[must_use]
    pub fn find_bases(self, find_base: &'a dyn Fn(&str) -> Option<Folder>) -> Self {
        Self { find_base, ..self }
    }

    /// Says how to list those ids, for correcting one that is misspelt.
    #[must_use]
    pub fn known_ids(self, known_ids: &'a dyn Fn() -> Vec<String>) -> Self {
        Self { known_ids, ..self }
    }

    /// Chooses one of the pack's difficulties by its id, if not the usual one.
    #[must_use]
    pub fn difficulty(self, id: Option<String>) -> Self {
        Self { difficulty: id, ..self }
    }

    /// The pack, or all of its faults.
    pub fn load(self) -> Result<Loaded, Diagnostics> {
        let difficulty = self.difficulty.clone();
        self.read()?.compile(difficulty.as_deref())
    }

    /// Only reads and merges the files, for whoever wants the pack at several difficulties.
    pub fn read(self) -> Result<Draft, Diagnostics> {
        let mut report = Report::default();
        match layers::merge_all(&self, &mut report) {
            Some(merged) => Ok(Draft {
                merged,
                settings: self.settings,
                has_art: self.has_art,
                stock: self.stock,
                report,
            }),
            None => Err(report.finish()),
        }
    }
}

/// A pack's files, read and merged, with no difficulty chosen.
#[derive(Clone)]
pub struct Draft {
    merged: merge::Merged,
    settings: Vec<Setting>,
    has_art: bool,
    stock: stock::Stock,
    report: Report,
}

impl Draft {
    /// The pack's own folder, which knows its bases'.
    pub fn folder(&self) -> Option<Folder> {
        self.merged.layers.last().map(|(_, folder)| folder.clone())
    }

    /// The id and folder of each base, in the order of the merge, and last of the pack itself.
    pub fn layers(&self) -> &[(String, Folder)] {
        &self.merged.layers
    }

    /// The id of each difficulty that has a file.
    pub fn difficulties(&self) -> impl Iterator<Item = &str> {
        self.merged.difficulties.keys().map(String::as_str)
    }

    /// The pack at a difficulty, if not the usual one, or all of its faults.
    pub fn compile(mut self, difficulty: Option<&str>) -> Result<Loaded, Diagnostics> {
        let mut report = std::mem::take(&mut self.report);
        let loaded = self
            .finish(difficulty.unwrap_or(USUAL_DIFFICULTY), &mut report)
            .filter(|_| !report.has_errors());
        match (loaded, report.finish()) {
            (Some(loaded), warnings) => Ok(Loaded { warnings, ..loaded }),
            (None, faults) => Err(faults),
        }
    }

    /// The same pack with more settings.
    #[must_use]
    pub fn set(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        self.settings.extend(settings);
        self
    }

    /// Its values as they are written, at a difficulty.
    pub fn written(mut self, difficulty: Option<&str>) -> Result<Written, Diagnostics> {
        let mut report = std::mem::take(&mut self.report);
        let changed = self.changed(difficulty.unwrap_or(USUAL_DIFFICULTY), &mut report);
        changed
            .and_then(|(merged, _)| resolved(merged.tables, &mut report))
            .ok_or_else(|| report.finish())
    }

    /// With the difficulty and the settings laid over it, and each difficulty's own table.
    fn changed(self, chosen: &str, report: &mut Report) -> Option<(merge::Merged, Node)> {
        let mut merged = self.merged;
        let difficulties = difficulty::apply(&mut merged, chosen, report)?;
        for setting in self.settings {
            let whole = match written::enters_a_list(&merged.tables, &split_key(setting.key())) {
                false => Ok(vec![setting]),
                true => {
                    let mut tables = merged.tables.clone();
                    self.stock.clone().supply(&mut tables, &difficulties, report);
                    written::of_whole_list(&resolved(tables, report)?, &setting)
                }
            };
            let tell = |it: Box<Diagnostic>| {
                let fault = Fault::new(Span::default(), format!("--set: {}", it.message));
                report.add(fault.help(it.help.unwrap_or_default()).certain());
            };
            for setting in whole.map_err(tell).ok()? {
                let mut tree = setting.parse(report)?;
                if !self.has_art {
                    rules::strip_art(&mut tree);
                }
                merge::change(&mut merged, tree);
            }
        }
        let mut stock = self.stock;
        stock.supply(&mut merged.tables, &difficulties, report);
        merged.shelves = stock.opened();
        Some((merged, difficulties))
    }

    fn finish(self, chosen: &str, report: &mut Report) -> Option<Loaded> {
        let (has_art, stock) = (self.has_art, self.stock.clone());
        let (mut merged, difficulties) = self.changed(chosen, report)?;
        let in_stock = std::cell::LazyCell::new(|| stock.names("sprites"));
        let in_stock = || in_stock.clone();
        let root = At::root(&merged.tables);
        let header = root.key("pack");
        layers::check_format(&header.key("format"), header.key("format").integer(), report)?;
        check_records(&merged.tables, report)?;
        let unresolved = inherit::resolve(&mut merged.tables, report)?;
        adjust::apply(&mut merged.tables, report);
        let sources = Sources {
            tables: &merged.tables,
            locales: &merged.locales,
            difficulties: &difficulties,
            difficulty: chosen,
            layers: &merged.layers,
            has_art,
            stock: (!stock.is_empty()).then_some(&in_stock),
            unresolved: &unresolved,
        };
        let Compiled { pack, hashes: assets, maps } = compile(&sources, report)?;
        merge::drop_scaffolding(&mut merged.tables);
        let locale = Entry::new(Span::default(), merged.locales);
        Some(Loaded {
            pack: Arc::new(pack),
            tables: Document::new(merged.tables, report.files.clone()),
            translations: Document::new(
                Node::of_entries([("locale".to_owned(), locale)].into()),
                report.files.clone(),
            ),
            assets,
            layers: merged.layers,
            files: merged.files,
            shelves: merged.shelves,
            difficulties,
            maps,
            warnings: Diagnostics::default(),
        })
    }
}

fn resolved(mut tables: Node, report: &mut Report) -> Option<Written> {
    inherit::resolve(&mut tables, report)?;
    Some(Written(Document::new(tables, report.files.clone())))
}

fn check_records(tables: &Node, report: &mut Report) -> Option<()> {
    const MAX_RECORDS: usize = 200_000;
    let root = At::root(tables);
    let sizes = root.entries().scan(0, |records, (_, at)| {
        *records += at.node.and_then(Node::entries).map_or(0, |records| records.len());
        Some((*records, at))
    });
    let Some((_, at)) = sizes.into_iter().find(|&(records, _)| records > MAX_RECORDS) else {
        return Some(());
    };
    report.add(at.key_fault(format!(
        "takes the pack past the limit of {} records",
        grouped(MAX_RECORDS as u64)
    )));
    None
}
