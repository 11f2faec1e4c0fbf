//! A pack and its bases at one moment of their editing, whatever faults they have.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::pack::{Draft, Folder, Unsaved, Written};
use tomlquest_engine::source::{Diagnostics, Part};

use crate::source::{Definition, Source};

/// A pack that is being edited. Its words are read at once, and it is loaded only when that is asked for.
pub struct Project {
    pub(crate) library: Library,
    pub(crate) unsaved: Arc<Unsaved>,
    folder: Folder,
    /// Its bases' folders, and last its own.
    pub layers: Vec<Folder>,
    /// Whether those are sure, and not only the last that were known.
    knows_bases: bool,
    /// The files of those, in the order of the merge.
    pub sources: Vec<Arc<Source>>,
    draft: OnceLock<Mutex<Result<Draft, Diagnostics>>>,
    written: OnceLock<Option<Written>>,
}

/// The bases that some files name.
fn bases_named(sources: &[Arc<Source>]) -> Vec<String> {
    let named = sources
        .iter()
        .flat_map(|it| it.values_at(&["pack", "extends"]).map(|place| it.word(place)));
    named.map(String::from).collect()
}

impl Project {
    /// The pack in a folder, with some files as an editor has them.
    pub fn new(library: Library, folder: Folder, unsaved: Arc<Unsaved>) -> Self {
        let (layers, sources) = (vec![folder.clone()], Vec::new());
        let (draft, written) = (OnceLock::new(), OnceLock::new());
        Self {
            library,
            unsaved: unsaved.clone(),
            folder,
            layers,
            knows_bases: false,
            sources,
            draft,
            written,
        }
        .again(unsaved)
    }

    /// The same pack as it is now. A file that has not changed is not scanned again.
    #[must_use]
    pub fn again(&self, unsaved: Arc<Unsaved>) -> Self {
        let with_unsaved = |folder: &Folder| folder.clone().with_unsaved(unsaved.clone());
        let mut next = Self {
            library: self.library.clone(),
            folder: with_unsaved(&self.folder),
            layers: self.layers.iter().map(with_unsaved).collect(),
            knows_bases: self.knows_bases,
            sources: Vec::new(),
            draft: OnceLock::new(),
            written: OnceLock::new(),
            unsaved,
        };
        next.sources = next.read_sources(&self.sources);
        if !self.knows_bases || bases_named(&next.sources) != bases_named(&self.sources) {
            let layers = next
                .draft()
                .map(|it| Vec::from_iter(it.layers().iter().map(|(_, folder)| folder.clone())));
            next.knows_bases = layers.is_ok();
            next.layers = layers.unwrap_or(next.layers);
            next.sources = next.read_sources(&next.sources);
        }
        next
    }

    fn read_sources(&self, earlier: &[Arc<Source>]) -> Vec<Arc<Source>> {
        let mut sources = Vec::new();
        for (layer, folder) in self.layers.iter().enumerate() {
            for (file, bytes) in folder.sources() {
                let same = earlier.iter().find(|it| {
                    (it.layer, &it.file, it.text.as_bytes()) == (layer, &file, &bytes)
                        && it.label == folder.label(&file)
                });
                sources.push(
                    same.cloned()
                        .unwrap_or_else(|| Arc::new(Source::new(layer, folder, file, &bytes))),
                );
            }
        }
        sources
    }

    /// Whether one that was made from it with [`Project::again`] has the same files.
    pub fn has_the_text_of(&self, later: &Self) -> bool {
        self.sources.len() == later.sources.len()
            && self.sources.iter().zip(&later.sources).all(|(one, other)| Arc::ptr_eq(one, other))
    }

    /// The pack's own folder.
    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Its files, merged.
    pub fn draft(&self) -> Result<Draft, Diagnostics> {
        let read =
            || Mutex::new(self.library.read_from(self.folder.clone(), &PackChoice::new("", [])));
        self.draft.get_or_init(read).lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Its values with `like` resolved, as far as they can be read.
    pub fn written(&self) -> Option<&Written> {
        self.written.get_or_init(|| self.draft().ok()?.written(None).ok()).as_ref()
    }

    /// The merged value under some keys.
    pub fn value(&self, keys: &[&str]) -> Option<Part<'_>> {
        self.written()?.top().at(keys)
    }

    /// Whether a file is the pack's own, and not a base's.
    pub fn is_own(&self, source: &Source) -> bool {
        source.layer + 1 == self.layers.len()
    }

    /// The file that faults call so.
    pub fn source(&self, label: &str) -> Option<&Arc<Source>> {
        self.sources.iter().find(|it| it.label == label)
    }

    /// Each file that writes a record, the base's first.
    pub fn definitions(
        &self,
        table: &str,
        id: &str,
    ) -> impl Iterator<Item = (&Arc<Source>, Definition)> {
        self.sources.iter().filter_map(move |it| Some((it, it.definition(table, id)?)))
    }

    /// The first of some tables that has an id.
    pub fn table_of(&self, tables: &[&'static str], id: &str) -> Option<&'static str> {
        tables.iter().copied().find(|table| self.definitions(table, id).next().is_some())
    }

    /// Each id of some tables, with its table.
    pub fn ids(&self, tables: &[&'static str], with_templates: bool) -> Vec<(&'static str, &str)> {
        let mut ids = indexmap::IndexMap::<_, bool>::new();
        for (&table, source) in
            tables.iter().flat_map(|table| self.sources.iter().map(move |it| (table, it)))
        {
            for (id, definition) in source.records.get(table).into_iter().flatten() {
                *ids.entry((table, id.as_str())).or_default() |= definition.is_template;
            }
        }
        let dotted = self.sources.iter().flat_map(|it| {
            it.values_at(&["pack", "remove"]).map(move |place| (it.layer, it.word(place)))
        });
        for (layer, dotted) in dotted {
            let is_gone = |&(table, id): &(&str, &str)| {
                self.definitions(table, id).all(|(it, _)| it.layer < layer)
            };
            if let Some(gone) = dotted.split_once('.').filter(is_gone) {
                ids.retain(|record, _| *record != gone);
            }
        }
        ids.into_iter()
            .filter(|&(_, is_template)| with_templates || !is_template)
            .map(|(id, _)| id)
            .collect()
    }
}
