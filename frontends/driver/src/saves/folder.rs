//! What the driver asks of the place where a pack's saves are kept.

use std::io;
use std::path::{Path, PathBuf};

use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::{Pack, Setting};
use tomlquest_engine::source::Diagnostics;
use tomlquest_screens::runs::Career;
use tomlquest_screens::saves::{Occasion, SavedGame};

use super::history::History;
use super::names::SlotName;
use crate::fnv;

/// Why a person should be asked before saving under a name.
pub enum Obstacle {
    /// The file is a save of the pack with this id.
    OtherPack(String),
    /// It is of another play-through.
    OtherGame,
    /// The program did not write it, or it has changed since.
    Foreign,
}

/// What came of saving under a name.
pub struct Saved {
    /// The name that what it replaced is kept under.
    pub kept_as: Option<String>,
    /// That of the classic file's last step.
    pub classic: io::Result<()>,
}

/// What a native save must hold for its classic one to be known again.
pub fn classic_checksum(text: &[u8]) -> String {
    format!("{:08x}-{}", fnv(text), text.len())
}

/// The saves of one pack, each known by a name. A save is replaced or removed only if the game's
/// history has passed it, or once a copy is kept.
pub trait SaveFolder {
    /// What `load` takes for each save, without opening any.
    fn names(&self) -> Vec<String>;
    /// Each save, the latest first.
    fn list(&self) -> Vec<SavedGame>;
    /// The file of a save. A name with no ending means the classic one, if there is only that.
    fn find(&self, name: &SlotName) -> Option<PathBuf>;
    /// What `load` calls a file, if it is one of these saves.
    fn name_of(&self, path: &Path) -> Option<String>;
    /// The name and the file that saving under a name would use.
    fn target(&self, stem: &str) -> (String, PathBuf);
    /// The file that a save of a game would replace, if it is not one of that play-through.
    fn obstacle(
        &self,
        native: &Path,
        pack: &Pack,
        game_id: &str,
        has_classic: bool,
    ) -> Option<(PathBuf, Obstacle)>;
    /// Both are whole before either replaces an old one.
    fn write(
        &self,
        stem: &str,
        history: &History,
        native: &str,
        classic: Option<&str>,
    ) -> io::Result<Saved>;
    /// Takes the place of the autosaves that the game has moved past, but for one that is `spared`. Gives the name.
    fn write_autosave(
        &self,
        history: &History,
        occasion: Occasion,
        spared: Option<&Path>,
        text: &str,
    ) -> io::Result<String>;
    /// A native save's own classic one goes with it.
    fn delete(&self, path: &Path) -> io::Result<()>;
    /// What is sound of what earlier games have unlocked, and any faults.
    fn unlocks(&self, pack: &Pack, settings: &[Setting]) -> (Unlocks, Diagnostics);
    /// What is sound of the player's past games, and any faults.
    fn career(&self, pack: &Pack) -> (Career, Diagnostics);

    /// Changes them as they are on record now.
    fn change_career(&self, pack: &Pack, change: &dyn Fn(&mut Career)) -> io::Result<()>;

    /// Nothing is ever lowered.
    fn raise_unlocks(&self, pack: &Pack, settings: &[Setting], values: Unlocks) -> io::Result<()>;
}
