//! What goes over a connection: one JSON value to a line, or an empty line to show life.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tomlquest_engine::game::{Command, Event, SeatId};
use tomlquest_engine::pack::{Chord, CounterId, Direction, Loaded};
use tomlquest_engine::source::printable;

/// Two programs play together only if this is the same. The last number goes up with any change here.
pub(crate) const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+1");
const LONGEST_NAME: usize = 12;
const LONGEST_CHAT: usize = 160;

/// All that a guest can do to a game. It names no seat as its giver, and has no tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Order {
    Move(Direction),
    Buy(CounterId),
    Vote(SeatId),
    Fire,
    Strike(Chord, u32),
    Hold(Chord, u32),
}

impl Order {
    /// `beat` is the one that the guest sees.
    pub fn of(command: Command, beat: u32) -> Option<Self> {
        Some(match command {
            Command::Move(direction) => Self::Move(direction),
            Command::Learn(perk) => Self::Buy(perk),
            Command::Vote(seat) => Self::Vote(seat),
            Command::Fire => Self::Fire,
            Command::Strike(chord, made_on) => Self::Strike(chord, made_on.unwrap_or(beat)),
            Command::Hold(chord, made_on) => Self::Hold(chord, made_on.unwrap_or(beat)),
            _ => return None,
        })
    }

    pub fn command(self) -> Command {
        match self {
            Self::Move(direction) => Command::Move(direction),
            Self::Buy(perk) => Command::Learn(perk),
            Self::Vote(seat) => Command::Vote(seat),
            Self::Fire => Command::Fire,
            Self::Strike(chord, beat) => Command::Strike(chord, Some(beat)),
            Self::Hold(chord, beat) => Command::Hold(chord, Some(beat)),
        }
    }

    /// Whether the guest can work out what comes of it, and so shows that without waiting.
    pub fn is_foreseen(self) -> bool {
        matches!(self, Self::Strike(..) | Self::Hold(..))
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum ToHost {
    Hello {
        version: String,
        name: String,
        code: String,
        language: String,
    },
    /// The answer to an offer: the fingerprint of the pack as the guest has it.
    Pack(String),
    Ready(bool),
    Order(Order),
    Chat(String),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToGuest {
    Offer(Offer),
    /// The last line.
    Bye(Parting),
    /// No game is under way.
    Lobby(Lobby),
    /// A game begins, with the names of its first seats.
    Begin(Vec<String>),
    /// How the seat's sight has changed, and how many more of its orders have been dealt with.
    View {
        patch: Value,
        events: Vec<Event>,
        done: usize,
    },
    Refused(String),
    Chat {
        name: String,
        text: String,
    },
    Went {
        name: String,
        why: Parting,
    },
}

/// What the host plays with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Offer {
    pub pack: String,
    pub difficulty: Option<String>,
    pub settings: Vec<String>,
}

/// Who has gathered, and for what.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Member {
    /// Short plain text.
    pub name: String,
    /// Whether the host may start without asking them again.
    pub is_ready: bool,
}

/// Why a connection ended, or was never made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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

/// Text from elsewhere as one short line, with nothing that a terminal acts on or that marks a command.
pub(super) fn plain(text: &str, longest: usize) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(&words.chars().take(longest).collect::<String>()).replace('`', "'").trim().to_owned()
}

pub(super) fn name_text(name: &str) -> String {
    plain(name, LONGEST_NAME)
}

pub(crate) fn chat_text(text: &str) -> String {
    plain(text, LONGEST_CHAT)
}

/// A hash of a pack's merged tables, in their order, and of the other files that it read.
pub(super) fn fingerprint(loaded: &Loaded) -> String {
    let assets: Vec<u64> = loaded.assets.iter().map(|&(_, hash)| hash).collect();
    format!(
        "{:08x}",
        crate::saves::fnv(&serde_json::to_vec(&(&loaded.tables, assets)).unwrap_or_default())
    )
}
