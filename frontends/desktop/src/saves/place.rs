//! Where saves are kept.

use std::path::{Path, PathBuf};

use tomlquest_engine::pack::Pack;

use super::names::portable;
use super::slots::Slots;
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

    pub(crate) fn slots_for(&self, pack: &Pack) -> Option<Slots> {
        let root = match self {
            Self::Nowhere => return None,
            Self::Folder(folder) => {
                return Some(Slots { folder: folder.clone(), former: Vec::new() });
            }
            Self::Under(root) => root,
        };
        let name = |id: &String| -> String {
            id.chars()
                .take(60)
                .map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' })
                .collect()
        };
        let ids = [&pack.id].into_iter().chain(&pack.about.former_ids).map(name);
        let mut folders: Vec<PathBuf> = Vec::new();
        for name in ids.filter(|name| !name.is_empty()).flat_map(|name| [portable(&name), name]) {
            let folder = root.join(name);
            if folders.is_empty() || (!folders.contains(&folder) && folder.is_dir()) {
                folders.push(folder);
            }
        }
        let mut folders = folders.into_iter();
        Some(Slots { folder: folders.next()?, former: folders.collect() })
    }
}
