//! Where the user's own packs and data are.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use tomlquest_driver::library::Library;

/// The user's own folder for this program's data, if they have a home.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("tomlquest"))
}

/// Looks for packs under `./content/`, then in the user's data folder.
pub fn usual_library() -> Library {
    let own = data_folder().map(|data| data.join("packs"));
    Library::with_shelves([PathBuf::from("content")].into_iter().chain(own).collect())
}
