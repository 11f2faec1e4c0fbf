//! The file of the player's options for the window.

use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tomlquest_driver::saves::{change_own, read_own};
use tomlquest_driver::settings::Settings;
use tomlquest_engine::source::Diagnostics;

use crate::files::Drive;

/// Where it is, if the user has a home.
pub fn usual_path() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy().ok()?.config_dir().join("tomlquest").join("settings.toml"),
    )
}

/// What is sound of a file, and its faults. With no file, the defaults.
pub fn read(path: &Path) -> (Settings, Diagnostics) {
    read_own(&Drive, path)
}

/// Writes those that are not as they were `before`, and leaves the others as the file has them now.
pub fn write_changes(path: &Path, before: &Settings, after: &Settings) -> io::Result<()> {
    change_own(&Drive, path, |file| after.copy_changes(before, file))
}
