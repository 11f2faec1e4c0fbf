//! Where saves are kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tomlquest_driver::saves::SaveFolder;
use tomlquest_engine::pack::Pack;

use crate::files::Drive;
use crate::places::data_folder;

/// Where saves are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// Nothing is saved or loaded.
    #[default]
    Nowhere,
    /// In a folder named for the pack, under this one.
    Under(PathBuf),
    /// Straight into this folder.
    Folder(PathBuf),
}

impl Place {
    /// `./saves/` in a checkout, and else the user's data folder.
    pub fn usual_root() -> PathBuf {
        let is_checkout = Path::new("content").is_dir() && Path::new("Cargo.toml").is_file();
        data_folder().filter(|_| !is_checkout).unwrap_or_default().join("saves")
    }

    pub(crate) fn folder_for(&self, pack: &Pack) -> Option<SaveFolder> {
        match self {
            Self::Nowhere => None,
            Self::Folder(folder) => Some(SaveFolder::new(Arc::new(Drive), folder.clone())),
            Self::Under(root) => SaveFolder::under(Arc::new(Drive), root, pack),
        }
    }
}
