//! What a menu shows of the saves.

use tomlquest_engine::save::native::Header;

/// The setting that a menu of modes makes.
pub const MODE_KEY: &str = "player.mode";

/// A save in the folder.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// What `load` takes.
    pub name: String,
    /// When it was made, as the player is shown it.
    pub date: String,
    /// What is known of it without loading it.
    pub contents: Contents,
}

/// What is known of a save without loading it.
#[derive(Clone, Debug)]
pub enum Contents {
    /// It is a native save.
    Native(Box<Header>),
    /// It is a text file that stands alone.
    Classic,
    /// It has no header that can be read.
    Unreadable,
}

/// What an autosave is made on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Timer,
    Arrival,
    Quitting,
    /// Another game takes this one's place.
    Leaving,
    /// An edit is about to take something away.
    Edit,
}

impl Occasion {
    pub const ALL: [Self; 5] =
        [Self::Timer, Self::Arrival, Self::Quitting, Self::Leaving, Self::Edit];

    /// As a save's header has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Timer => "timer",
            Self::Arrival => "arrival",
            Self::Quitting => "quitting",
            Self::Leaving => "leaving",
            Self::Edit => "edit",
        }
    }
}
