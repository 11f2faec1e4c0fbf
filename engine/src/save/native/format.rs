//! The shape of a native save.

use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};

use crate::pack::Direction;

/// What a save says of itself. The engine only carries it: it has no clock, and finds no packs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The version of the format. Writing sets it.
    pub format: u32,
    /// The bases in the order of their merge, and last the pack that was played.
    pub packs: Vec<Layer>,
    /// The difficulty, unless it is the usual one.
    pub difficulty: Option<String>,
    /// The `--set` values.
    #[serde(default)]
    pub settings: Vec<String>,
    /// The same for every save of one play-through.
    #[serde(default)]
    pub game_id: String,
    /// Whether the program chose its name, and so may replace it.
    #[serde(default)]
    pub is_autosave: bool,
    /// When it was made, as in RFC 3339.
    #[serde(default)]
    pub saved_at: String,
    /// How long the game has been played.
    #[serde(default)]
    pub seconds_played: u64,
    /// The player's level, for lists of saves. Writing sets it.
    #[serde(default)]
    pub level: u32,
    /// The id of their zone, likewise.
    #[serde(default)]
    pub zone: String,
    /// The id of their class, likewise.
    pub class: Option<String>,
    /// The share of the quests that they have finished, likewise.
    pub done_percent: Option<u32>,
    /// Whether the game has ended, likewise.
    #[serde(default)]
    pub is_over: bool,
    /// Tells the classic save that was written beside it from any other.
    pub classic_checksum: Option<String>,
}

/// One of the packs that a game was played with.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// Its id.
    pub id: String,
    /// Its folder, unless it was built in.
    pub folder: Option<String>,
}

impl Layer {
    /// A pack by its id and folder.
    pub fn new(id: String, folder: Option<String>) -> Self {
        Self { id, folder }
    }
}

#[derive(Deserialize)]
pub(super) struct Body {
    pub game: Game,
    pub players: Vec<Player>,
    pub zones: IndexMap<String, Zone>,
}

#[derive(Deserialize)]
pub(super) struct Game {
    pub seed: Digits<u64>,
    pub tick: u64,
    /// The portals whose locks have been opened.
    #[serde(default)]
    pub unlocked: Vec<String>,
    pub streams: Streams,
    pub date: Option<Date>,
    pub song: Option<Song>,
    /// The ticks until each event that has been set off happens.
    #[serde(default)]
    pub events: IndexMap<String, u64>,
}

#[derive(Deserialize)]
pub(super) struct Song {
    pub id: String,
    pub key: Digits<u32>,
    pub beat: u32,
    pub score: Digits<u32>,
    pub hits: u32,
    pub streak: u32,
    pub judged: u32,
    pub holding: bool,
}

#[derive(Deserialize)]
pub(super) struct Date {
    pub day: u32,
    pub night: bool,
    pub turns_left: u32,
}

#[derive(Deserialize)]
pub(super) struct Streams {
    pub yields: Stream,
    pub fights: Stream,
    pub moves: Option<Stream>,
}

#[derive(Deserialize)]
pub(super) struct Stream {
    pub number: Digits<u64>,
    pub position: Digits<u128>,
}

#[derive(Deserialize)]
pub(super) struct Player {
    pub scene: Scene,
    /// The NPC or the foe, by its position in the zone's things.
    pub with: Option<u32>,
    pub zone: String,
    pub x: u32,
    pub y: u32,
    pub level: u32,
    pub xp: u32,
    pub hp: u32,
    /// The weapon, by its position in the bag.
    pub in_hand: Option<u32>,
    pub bag: Vec<Stack>,
    pub chest: Vec<Stack>,
    pub powers: Option<Powers>,
    pub story: Option<Story>,
}

/// The turns that each has left, or -1 for one that lasts until it is cured.
pub(super) type Statuses = IndexMap<String, i32>;

#[derive(Deserialize)]
pub(super) struct Powers {
    pub facing: Direction,
    pub has_paid: bool,
    pub was_hit: bool,
    #[serde(default)]
    pub busy_until: u64,
    /// Those that are not at their start.
    pub counters: IndexMap<String, u32>,
    /// The tick from which each skill that has been cooling can be used.
    pub ready_at: IndexMap<String, u64>,
    pub statuses: Statuses,
    pub streak: Option<Streak>,
}

#[derive(Deserialize)]
pub(super) struct Streak {
    pub skill: String,
    pub uses: u32,
    pub charges: u32,
}

#[derive(Deserialize)]
pub(super) struct Story {
    /// The mode and the class.
    pub starts: Vec<String>,
    pub checkpoint: Option<Place>,
    /// Each is `choose`, `talk`, `offer` or `song`, with an id.
    pub prompts: Vec<(String, String)>,
    pub things: IndexMap<String, u32>,
    pub terrain: IndexMap<String, u32>,
    pub zones: IndexMap<String, u32>,
    pub dialogues: IndexMap<String, u32>,
    pub quests: IndexMap<String, Quest>,
}

#[derive(Deserialize)]
pub(super) struct Place {
    pub zone: String,
    pub x: u32,
    pub y: u32,
}

#[derive(Deserialize)]
pub(super) struct Quest {
    pub turn: u64,
    /// The day on which it was finished, if it was.
    pub done_on: Option<u32>,
    /// By the id of each goal's thing.
    #[serde(default)]
    pub head_start: IndexMap<String, u32>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scene {
    Explore,
    Npc,
    Fight,
    Won,
    Lost,
}

#[derive(Deserialize)]
pub(super) struct Stack {
    pub item: String,
    pub count: u64,
    pub durability: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct Zone {
    /// The terrain that each character of `map` stands for. They are kept apart so that terrain
    /// which has since gone can be replaced by its like.
    pub floors: IndexMap<String, String>,
    pub walls: IndexMap<String, String>,
    pub map: String,
    pub things: Vec<Thing>,
    /// The column, the row and the ticks left of each tile that is turning into another terrain.
    #[serde(default)]
    pub decaying: Vec<(u32, u32, u64)>,
    /// The column, the row and the hit points left of each tile that is damaged.
    #[serde(default)]
    pub cracked: Vec<(u32, u32, u32)>,
}

#[derive(Deserialize)]
pub(super) struct Thing {
    pub id: String,
    pub x: u32,
    pub y: u32,
    /// Only if it is hurt, so that a whole one takes the pack's number.
    pub hp: Option<u32>,
    pub back_in_ticks: Option<u64>,
    #[serde(default)]
    pub gone: bool,
    /// Only if it is elsewhere.
    pub home: Option<(u32, u32)>,
    #[serde(default)]
    pub spawned: bool,
    pub gone_in_ticks: Option<u64>,
    pub might_percent: Option<u32>,
    #[serde(default)]
    pub energy: u32,
    #[serde(default)]
    pub rest: u32,
    #[serde(default)]
    pub statuses: Statuses,
    pub intent: Option<Intent>,
    pub heading: Option<Direction>,
}

#[derive(Deserialize)]
pub(super) struct Intent {
    pub skill: String,
    pub direction: Direction,
    pub target: Option<(u32, u32)>,
}

/// A number in quotes, since TOML's own stop at 2^63.
#[derive(Clone, Copy)]
pub(super) struct Digits<T>(pub T);

impl<'de, T: FromStr> Deserialize<'de> for Digits<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = String::deserialize(deserializer)?.parse();
        number.map(Self).map_err(|_| {
            serde::de::Error::custom("must be a whole number within its limit, in quotes")
        })
    }
}
