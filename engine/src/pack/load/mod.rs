//! From folders to one merged tree, and from there to a [`Pack`].
//!
//! The order is fixed: each base and then the pack itself, then the settings, then `like`.

mod folder;
mod inherit;
mod layers;
mod merge;
mod setting;

use std::sync::Arc;

pub use folder::{Folder, Heading};
pub(super) use folder::{MAX_PACK_BYTES, Unreadable};
pub(super) use inherit::is_template;
pub(super) use setting::SETTING_FILE;
pub use setting::Setting;

use super::Pack;
use super::compile::compile;
use crate::source::{Diagnostics, Document, Report};

/// Loads a pack.
pub struct Loader<'a> {
    folder: Folder,
    settings: Vec<Setting>,
    find_base: &'a dyn Fn(&str) -> Option<Folder>,
}

/// A pack, and what was learnt in loading it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pack.
    pub pack: Arc<Pack>,
    /// Its merged tables, with `like` resolved and templates left out.
    pub tables: Document,
    /// The id and folder of each base, in the order of the merge, and last of the pack itself.
    pub layers: Vec<(String, Folder)>,
    /// What loaded but looks wrong.
    pub warnings: Diagnostics,
}

impl<'a> Loader<'a> {
    /// A loader of the pack in a folder.
    pub fn new(folder: Folder) -> Self {
        Self { folder, settings: Vec::new(), find_base: &|_| None }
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

    /// The pack, or all of its faults.
    pub fn load(self) -> Result<Loaded, Diagnostics> {
        let mut report = Report::default();
        let loaded = self.merge_and_compile(&mut report).filter(|_| !report.has_errors());
        match (loaded, report.finish()) {
            (Some(loaded), warnings) => Ok(Loaded { warnings, ..loaded }),
            (None, faults) => Err(faults),
        }
    }

    fn merge_and_compile(&self, report: &mut Report) -> Option<Loaded> {
        let mut merged = layers::merge_all(&self.folder, self.find_base, report)?;
        for setting in &self.settings {
            merge::overlay(&mut merged.tables, setting.parse(report)?);
        }
        let unresolved = inherit::resolve(&mut merged.tables, report)?;
        let pack = compile(&merged.tables, &merged.locales, &merged.layers, &unresolved, report)?;
        merge::drop_scaffolding(&mut merged.tables);
        Some(Loaded {
            pack: Arc::new(pack),
            tables: Document::new(merged.tables),
            layers: merged.layers,
            warnings: Diagnostics::default(),
        })
    }
}
