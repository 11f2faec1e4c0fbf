//! What is asked for and shown when people play together.

use serde::{Deserialize, Serialize};

/// Two programs play together only if this is the same. The last number goes up with any change to what they send.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+1");

/// The port of an address that gives none.
pub const USUAL_PORT: u16 = 7457;

/// How to host. The default listens on loopback.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hosting {
    /// Where to listen; 0.0.0.0 lets other computers join, with a code
    pub listen: Option<String>,
    /// Ask guests for the join code on loopback too
    pub ask_code: bool,
    /// What the others call you
    pub name: Option<String>,
    /// The id of a difficulty, if not the one that the pack is loaded at.
    pub at_difficulty: Option<String>,
}

/// Whom to join.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Joining {
    /// The host's name or address, and its port if that is not 7457
    pub address: String,
    /// The join code that the host shows
    pub code: Option<String>,
    /// What the others call you
    pub name: Option<String>,
    /// The folder of the host's pack, if its id does not find it
    pub pack: Option<String>,
}

/// Who has gathered, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// The host, and then the guests.
    pub members: Vec<Member>,
    /// Which of them this is shown to.
    pub own: usize,
    /// The id of the song to be played. With none, it is the showdown.
    pub song: Option<String>,
    /// How many seats that has.
    pub seats: u32,
}

/// One player in a lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Short plain text.
    pub name: String,
    /// Whether the host may start without asking them again.
    pub is_ready: bool,
}

/// Why a connection ended, or was never made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Parting {
    /// The other side closed it.
    Closed,
    /// The other side stopped talking, or listening.
    Stalled,
    /// It sent too many lines.
    Flood,
    /// It sent too long a line.
    TooLong,
    /// It sent a line that makes no sense.
    Garbage,
    /// The host has this version, and the guest another.
    Version(String),
    /// The host's pack, which has this id, is not the same as the guest's.
    Pack(String),
    /// The join code was wrong, or missing.
    Code,
    /// It has been wrong too often.
    Tries,
    /// There is no room.
    Full,
    /// The game has begun.
    Begun,
}
