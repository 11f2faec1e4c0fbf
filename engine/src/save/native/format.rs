//! The shape of a native save, for writing and reading alike. A key that a later format adds has a
//! default, so that earlier saves still open.

use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::pack::Direction;
use crate::source::Fnv;
use crate::state::Victory;

/// What a save says of itself. The engine only carries it: it has no clock, and finds no packs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// What an autosave was made on, in a word of the program's.
    pub occasion: Option<String>,
    /// The stretches of play that led here, the latest last: each an id, and a count of its steps.
    #[serde(default)]
    pub history: Vec<(String, u64)>,
    /// What the bot of each other seat has in mind, as the bots write it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bots: Vec<String>,
    /// When it was made, as in RFC 3339.
    #[serde(default)]
    pub saved_at: String,
    /// How long the game has been played.
    #[serde(default)]
    pub seconds_played: u64,
    /// How many of each item the player has crafted, by id, for the summary at the end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub made: IndexMap<String, u32>,
    /// The same for the monsters that they have beaten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub beaten: IndexMap<String, u32>,
    /// The id of the recipe that they have pinned.
    #[serde(default)]
    pub pinned: Option<String>,
    /// The player's level, for lists of saves. Writing sets it.
    #[serde(default)]
    pub level: u32,
    /// The turn, likewise.
    pub turn: Option<u64>,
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// All but the header and the zones.
#[derive(Deserialize)]
pub(in crate::save) struct Body {
    pub game: Game,
    pub players: Vec<Player>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Game {
    pub seed: Digits<u64>,
    pub tick: u64,
    /// The portals whose locks have been opened.
    #[serde(default)]
    pub unlocked: Vec<String>,
    pub streams: Streams,
    pub date: Option<Date>,
    pub song: Option<Song>,
    pub showdown: Option<Showdown>,
    /// The ticks until each event that the first seat has set off happens.
    #[serde(default)]
    pub events: IndexMap<String, u64>,
    /// By the id of each trader who has sold from a stock, or has a piece to sell back.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub shops: IndexMap<String, Shop>,
    /// What each item that is not yet known is found as.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guises: IndexMap<String, String>,
    /// Those that had one, and are known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known_items: Vec<String>,
    /// The save of the moment that `restart` goes back to.
    pub restart: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Shop {
    pub sold: IndexMap<String, u32>,
    pub restock_in_ticks: Option<u64>,
    pub shelf: Vec<Stack>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Song {
    pub id: String,
    pub key: Digits<u32>,
    pub beat: u32,
    pub score: Digits<u32>,
    pub hits: u32,
    pub streak: u32,
    pub judged: u32,
    pub holding: bool,
}

/// A seat is its position in `players`.
#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Showdown {
    pub round: u32,
    pub phase: String,
    pub ends_on: u64,
    pub camps: (Camp, Camp),
    pub duels: Vec<Duel>,
    pub is_duelling: bool,
    pub fallen: Vec<u32>,
    pub winner: Option<String>,
    pub victory: Option<Victory>,
    /// Each voter with their choice.
    pub votes: Vec<(u32, u32)>,
    pub firing: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<Statement>,
    /// Each is a round, a voter and their choice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ballots: Vec<(u32, u32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Statement {
    pub round: u32,
    pub turn: u64,
    pub seats_out: u32,
    pub speaker: u32,
    pub says: Saying,
    /// Whom it is about, or else the speaker.
    pub of: u32,
    pub role: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::save) enum Saying {
    Claim,
    Enemies,
    Friends,
    Accuse,
    Trust,
    Ask,
}

/// It is kept with whoever shot it.
#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Flight {
    pub id: String,
    pub x: u32,
    pub y: u32,
    pub heading: Direction,
    pub flown: u8,
    pub returning: bool,
    pub has_struck: bool,
    pub energy: u32,
    pub percent: u32,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Camp {
    pub x: u32,
    pub y: u32,
    pub seats: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Duel {
    pub seats: [u32; 2],
    pub fired: [bool; 2],
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Secrets {
    pub role: Option<String>,
    pub clues: Vec<Clue>,
    pub earned: u32,
    pub team_score: Option<u32>,
}

/// One seat's role, or whether either of two was of a team.
#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Clue {
    pub seats: Vec<u32>,
    /// The role or the team.
    pub id: String,
    pub either: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Date {
    pub day: u32,
    pub night: bool,
    pub turns_left: u32,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Streams {
    pub yields: Stream,
    pub fights: Stream,
    pub moves: Option<Stream>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Stream {
    pub number: Digits<u64>,
    pub position: Digits<u128>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Player {
    pub scene: Scene,
    /// The NPC or the foe, by its position in the zone's things.
    pub with: Option<u32>,
    /// The same for all the foes of a fight that has several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub foes: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub round: u32,
    pub zone: String,
    pub x: u32,
    pub y: u32,
    /// Whether they are off the map, as a seat that is out is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_away: bool,
    pub level: u32,
    pub xp: u32,
    pub hp: u32,
    /// The weapon, by its position in the bag.
    pub in_hand: Option<u32>,
    pub bag: Vec<Stack>,
    pub chest: Vec<Stack>,
    pub powers: Option<Powers>,
    pub story: Option<Story>,
    pub secrets: Option<Secrets>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shots: Vec<Flight>,
    /// As [`Game::events`], for any seat but the first.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub events: IndexMap<String, u64>,
}

/// The turns that each has left, or -1 for one that lasts until it is cured.
pub(in crate::save) type Statuses = IndexMap<String, i64>;

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Powers {
    pub facing: Direction,
    pub has_paid: bool,
    pub was_hit: bool,
    #[serde(default)]
    pub busy_until: u64,
    /// Each of them. Format 1 left out those that were at their start.
    pub counters: IndexMap<String, u32>,
    /// The tick from which each skill that has been cooling can be used.
    pub ready_at: IndexMap<String, u64>,
    pub statuses: Statuses,
    pub streak: Option<Streak>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Streak {
    pub skill: String,
    pub uses: u32,
    pub charges: u32,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Story {
    /// The mode and the class.
    pub starts: Vec<String>,
    pub checkpoint: Option<Place>,
    /// Each is `choose`, `talk`, `offer`, `song` or `fight COUNT MIGHT`, with an id.
    pub prompts: Vec<(String, String)>,
    /// The dialogues that can still be answered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unanswered: Vec<String>,
    /// The last level whose perk was chosen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub perk_level: u32,
    /// The perks that were drawn for the choice that is to be made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub perks_drawn: Vec<String>,
    pub things: IndexMap<String, u32>,
    pub terrain: IndexMap<String, u32>,
    pub zones: IndexMap<String, u32>,
    pub dialogues: IndexMap<String, u32>,
    pub quests: IndexMap<String, Quest>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Place {
    pub zone: String,
    pub x: u32,
    pub y: u32,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Quest {
    pub turn: u64,
    /// The day on which it was finished, if it was.
    pub done_on: Option<u32>,
    /// By the id of each goal's thing.
    #[serde(default)]
    pub head_start: IndexMap<String, u32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::save) enum Scene {
    Explore,
    Npc,
    Fight,
    Won,
    Lost,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Stack {
    pub item: String,
    pub count: u64,
    pub durability: Option<u32>,
    /// How many of them are being worn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: u8,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub affixes: Affixes,
}

/// The power of each.
pub(in crate::save) type Affixes = IndexMap<String, u32>;

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Zone {
    /// The terrain that each character of `map` stands for. They are kept apart so that terrain
    /// which has since gone can be replaced by its like.
    pub floors: IndexMap<String, String>,
    pub walls: IndexMap<String, String>,
    pub map: String,
    /// The same as the player remembers it, in a pack with sight.
    pub seen: Option<String>,
    /// Which floor it is, unless it is the first.
    pub depth: Option<u32>,
    /// What it was made from.
    pub plan: Option<String>,
}

/// A zone's lists may hold millions, so they are written and read an element at a time. This one is
/// of [`Thing`]s.
pub(in crate::save) const THINGS: &str = "things";
/// Of a [`TileNumber`] for each tile that is turning into another terrain, with the ticks left.
pub(in crate::save) const DECAYING: &str = "decaying";
/// Of one for each tile that is damaged, with the hit points left.
pub(in crate::save) const CRACKED: &str = "cracked";
/// Of [`Lying`] items.
pub(in crate::save) const GROUND: &str = "ground";
/// Of [`Backlog`]s.
pub(in crate::save) const BACKLOG: &str = "backlog";

/// Of the column, the row and the terrain of each secret.
pub(in crate::save) const HIDDEN: &str = "hidden";
/// Of [`Remembered`] things.
pub(in crate::save) const REMEMBERED: &str = "remembered";
/// Of the [`Lying`] items that the player remembers.
pub(in crate::save) const REMEMBERED_GROUND: &str = "remembered_ground";
/// In `seen`, a tile that was not.
pub(in crate::save) const UNSEEN: char = '~';
/// Between a zone's id and a depth, in the key of a floor that is kept.
pub(in crate::save) const FLOOR: &str = ".floor-";

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Remembered {
    /// Its position in the zone's things.
    pub thing: u32,
    pub id: String,
    pub x: u32,
    pub y: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub age: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub searched: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub returning: bool,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Lying {
    pub item: String,
    pub count: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub durability: Option<u32>,
    pub x: u32,
    pub y: u32,
    /// Whether it was given and did not fit, or else was dropped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owed: bool,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub affixes: Affixes,
}

/// Things that wait for room to appear near a tile.
#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Backlog {
    pub id: String,
    pub count: u32,
    pub x: u32,
    pub y: u32,
    pub might_percent: u32,
    pub maker: u8,
}

/// A column, a row and a number.
pub(in crate::save) type TileNumber = (u32, u32, u64);

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Thing {
    pub id: String,
    pub x: u32,
    pub y: u32,
    /// Only if it is hurt: one that is whole stays whole when the pack changes its number.
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub back_in_ticks: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
    /// Only if it is elsewhere.
    #[serde(skip_serializing_if = "is_default")]
    pub home: Option<(u32, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spawned: bool,
    /// The seat whose effect that was.
    #[serde(default, skip_serializing_if = "is_default")]
    pub maker: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub gone_in_ticks: Option<u64>,
    /// Unless it is 100.
    #[serde(skip_serializing_if = "is_default")]
    pub might_percent: Option<u32>,
    /// What was rolled for its health, if anything was.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rolled_hp: u32,
    /// Whether it is only in a fight, and on no tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_map: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rest: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: Statuses,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intent: Option<Intent>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub built: bool,
    /// Whether it is not one of its hours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub age: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub grows_in_ticks: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub searched: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub asleep: bool,
    /// The column and the row that it makes for, and for how many more actions.
    #[serde(skip_serializing_if = "is_default")]
    pub trail: Option<(u16, u16, u8)>,
    /// Unless it is right.
    #[serde(skip_serializing_if = "is_default")]
    pub heading: Option<Direction>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shots: Vec<Flight>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::save) struct Intent {
    pub skill: String,
    pub direction: Direction,
    pub target: Option<(u32, u32)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An id as a save writes it. A long one is cut and given a hash, so that a million things of that
/// kind still fit. No id has a dot.
pub(in crate::save) fn short(id: &str) -> String {
    const LONGEST: usize = 64;
    match id.len() {
        ..=LONGEST => id.to_owned(),
        _ => {
            let start = &id[..id.floor_char_boundary(LONGEST / 2)];
            format!("{start}.{:016x}", Fnv::of(id.as_bytes()).0)
        }
    }
}

/// A number in quotes, since TOML's own stop at 2^63.
#[derive(Clone, Copy)]
pub(in crate::save) struct Digits<T>(pub T);

impl<T: std::fmt::Display> Serialize for Digits<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Digits<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = String::deserialize(deserializer)?.parse();
        number.map(Self).map_err(|_| {
            serde::de::Error::custom("must be a whole number within its limit, in quotes")
        })
    }
}
