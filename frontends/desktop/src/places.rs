//! Where the user's own packs and data are.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use tomlquest_driver::Options;
use tomlquest_driver::bundle::Bundle;
use tomlquest_driver::library::Library;
use tomlquest_engine::source::Diagnostics;

/// The user's own folder for this program's data, if they have a home.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("tomlquest"))
}

/// Looks for packs under `./content/`, then in the user's data folder.
pub fn usual_library() -> Library {
    let own = data_folder().map(|data| data.join("packs"));
    Library::with_shelves([PathBuf::from("content")].into_iter().chain(own).collect())
}

/// The file that makes a program beside it play one exported game.
pub const GAME_FILE: &str = "game.tomlquest";

/// That of this program.
pub fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.to_owned())
}

/// Makes the options play the exported game that is beside this program, if one is.
pub fn prefer_own_game(options: &mut Options) -> Result<(), Diagnostics> {
    let file = program_folder().map(|it| it.join(GAME_FILE));
    if let Some(file) = file.filter(|it| options.pack.is_none() && it.exists()) {
        options.play_only(Bundle::open(&crate::files::read(&file)?)?);
    }
    Ok(())
}
