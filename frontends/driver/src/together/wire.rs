//! What goes over a connection: one JSON value to a line, or an empty line to show life.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tomlquest_engine::game::{Command, Event, Remark, SeatId};
use tomlquest_engine::pack::{Chord, CounterId, Direction, Loaded};
use tomlquest_engine::source::printable;
use tomlquest_screens::together::{Lobby, Parting};

use crate::fnv;

const LONGEST_NAME: usize = 12;
const LONGEST_CHAT: usize = 160;

/// All that a guest can do to a game. It names no seat as its giver, and has no tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Move(Direction),
    Buy(CounterId),
    Vote(SeatId),
    Remark(Remark),
    Fire,
    Strike(Chord, u32),
    Hold(Chord, u32),
}

impl Order {
    /// `beat` is the one that the guest sees.
    pub(crate) fn of(command: Command, beat: u32) -> Option<Self> {
        Some(match command {
            Command::Move(direction) => Self::Move(direction),
            Command::Learn(perk) => Self::Buy(perk),
            Command::Vote(seat) => Self::Vote(seat),
            Command::Remark(remark) => Self::Remark(remark),
            Command::Fire => Self::Fire,
            Command::Strike(chord, made_on) => Self::Strike(chord, made_on.unwrap_or(beat)),
            Command::Hold(chord, made_on) => Self::Hold(chord, made_on.unwrap_or(beat)),
            _ => return None,
        })
    }

    pub(crate) fn command(self) -> Command {
        match self {
            Self::Move(direction) => Command::Move(direction),
            Self::Buy(perk) => Command::Learn(perk),
            Self::Vote(seat) => Command::Vote(seat),
            Self::Remark(remark) => Command::Remark(remark),
            Self::Fire => Command::Fire,
            Self::Strike(chord, beat) => Command::Strike(chord, Some(beat)),
            Self::Hold(chord, beat) => Command::Hold(chord, Some(beat)),
        }
    }

    /// Whether the guest can work out what comes of it, and so shows that without waiting.
    pub(crate) fn is_foreseen(self) -> bool {
        matches!(self, Self::Strike(..) | Self::Hold(..))
    }
}

/// What a guest says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ToHost {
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

/// What a host says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest {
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
pub struct Offer {
    pub pack: String,
    pub difficulty: Option<String>,
    pub settings: Vec<String>,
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
    format!("{:08x}", fnv(&serde_json::to_vec(&(&loaded.tables, assets)).unwrap_or_default()))
}

/// A message as its line.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(message).unwrap_or_default();
    bytes.push(b'\n');
    bytes
}

/// With only plain text in it.
pub(super) fn plain_parting(why: Parting) -> Parting {
    match why {
        Parting::Version(text) => Parting::Version(plain(&text, 30)),
        Parting::Pack(text) => Parting::Pack(plain(&text, 40)),
        other => other,
    }
}
