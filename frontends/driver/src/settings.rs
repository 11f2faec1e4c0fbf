//! The player's own options for the window, kept from one run to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Each is brought within its range by whatever uses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// How loud the music is.
    pub music_percent: u32,
    /// How loud the sound effects are.
    pub sound_percent: u32,
    /// How long a sound takes to be heard. A song's music is played so much sooner.
    pub sound_delay_ms: u32,
    /// How long a frame takes to be seen. A song's chords are drawn so much sooner.
    pub screen_delay_ms: u32,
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
            sound_delay_ms: 0,
            screen_delay_ms: 0,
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
    /// Copies to `file` those that are not as they were `before`, and leaves the others as it has them.
    pub fn copy_changes(&self, before: &Self, file: &mut Self) {
        macro_rules! copy_changed {
                ($($field:ident),*) => {
                    let Self { $($field),* } = self;
                    $(if *$field != before.$field {
                        file.$field.clone_from($field);
                    })*
                };
            }
        let theirs = file.keys.clone().into_iter();
        copy_changed!(
            music_percent,
            sound_percent,
            sound_delay_ms,
            screen_delay_ms,
            brightness_percent,
            scale,
            full_screen,
            reduced_motion,
            language,
            name,
            address,
            hosts_difficulty,
            keys
        );
        // Each key that is bound counts by itself.
        let is_unchanged = |(name, _): &(String, _)| self.keys.get(name) == before.keys.get(name);
        file.keys.retain(|name, _| self.keys.get(name) != before.keys.get(name));
        file.keys.extend(theirs.filter(is_unchanged));
    }
}
