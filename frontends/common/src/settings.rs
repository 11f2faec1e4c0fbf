//! The player's own options for the window, kept from one run to the next.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use tomlquest_engine::source::{self, Diagnostics};

use crate::saves;

/// Each is brought within its range by whatever uses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// How loud the music is.
    pub music_percent: u32,
    /// How loud the sound effects are.
    pub sound_percent: u32,
    /// 100 leaves the colours as they are.
    pub brightness_percent: u32,
    /// Screen pixels to one of the map's. At 0 it follows the window's size.
    pub scale: u32,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether nothing slides, shakes or flashes.
    pub reduced_motion: bool,
    /// A language's code, unless the locale decides.
    pub language: Option<String>,
    /// What other players call this one.
    pub name: String,
    /// The host that was last typed in.
    pub address: String,
    /// The id of the difficulty that was last chosen to host at.
    pub hosts_difficulty: Option<String>,
    /// The controls that were rebound, each to a key named for its place on a US keyboard.
    pub keys: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_percent: 50,
            sound_percent: 70,
            brightness_percent: 100,
            scale: 0,
            full_screen: false,
            reduced_motion: false,
            language: None,
            name: String::new(),
            address: "127.0.0.1".to_owned(),
            hosts_difficulty: None,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Where they are kept, if the user has a home.
    pub fn usual_path() -> Option<PathBuf> {
        Some(
            etcetera::choose_base_strategy()
                .ok()?
                .config_dir()
                .join("tomlquest")
                .join("settings.toml"),
        )
    }

    /// What is sound of a file, and its faults. With no file, the defaults.
    pub fn read(path: &Path) -> (Self, Diagnostics) {
        match path.exists().then(|| saves::read(path)) {
            None => Default::default(),
            Some(Err(faults)) => (Self::default(), faults),
            Some(Ok(bytes)) => {
                let (settings, faults) = source::read(&path.display().to_string(), &bytes);
                (settings.unwrap_or_default(), faults)
            }
        }
    }

    /// Replaces the file. One that has faults is first copied to `.bak`, as it was edited by hand.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        if !Self::read(path).1.is_empty() {
            std::fs::copy(path, path.with_extension("toml.bak"))?;
        }
        saves::Draft::write(path, &toml::to_string(self).map_err(io::Error::other)?)?.commit()
    }
}
