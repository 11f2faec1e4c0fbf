//! The shape of a pack's files. Every key of a record is optional here, since it may come from
//! `like` or from a base; `compile` says which ones a finished record needs.

mod media;

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, MapAccess, Visitor};

pub(super) use self::media::{Palette, Picture, Sound, Sprite, Voice};
use super::looks::Glyph;
use super::{Amount, Area, Color, Generator, Service};

/// Tables that are one record.
pub(super) const SINGLE_TABLES: &[&str] = &["pack", "player", "fight"];
/// Tables of records that have ids, and may use `like`.
pub(super) const RECORD_TABLES: &[&str] = &[
    "items",
    "recipes",
    "terrain",
    "resources",
    "monsters",
    "npcs",
    "portals",
    "zones",
    "palettes",
    "sprites",
    "sounds",
    "music",
];
/// Keys whose tables count things by id. In these, 0 takes an entry out.
pub(super) const COUNTING_KEYS: &[&str] = &["kit", "needs", "makes", "gives", "drops", "place"];
/// Keys that `like` does not pass on.
pub(super) const OWN_KEYS: &[&str] =
    &["name", "description", "code", "former_ids", "template", "like"];
/// Keys that a locale file may translate.
pub(super) const TEXT_KEYS: &[&str] = &["name", "description", "epilogue"];

pub(super) fn all_tables() -> impl Iterator<Item = &'static str> + Clone {
    SINGLE_TABLES.iter().chain(&["levels"]).chain(RECORD_TABLES).copied()
}

type Counts<N> = IndexMap<String, N>;

/// What any record may have.
#[derive(Default, Deserialize)]
pub(super) struct About {
    /// What players call it. The id when absent.
    pub name: Option<String>,
    /// A sentence or two, shown when it is inspected.
    pub description: Option<String>,
    /// Your own groupings, such as "undead" or "zone-2".
    #[serde(default)]
    pub tags: Vec<String>,
    /// The ids that it had before, so that older saves still find it.
    #[serde(default)]
    pub former_ids: Vec<String>,
}

/// What any record that is drawn may have.
#[derive(Default, Deserialize)]
pub(super) struct Look {
    /// One character, for the terminal and for a window with no art.
    pub glyph: Option<Glyph>,
    /// The glyph's colour, as "#rrggbb".
    pub color: Option<Color>,
    /// Its picture in the window. The sprite with its own id when absent.
    pub sprite: Option<String>,
    /// Its number in classic saves.
    pub code: Option<i32>,
}

/// The keys that a record has besides those of its own table.
pub(super) const PLAIN_RECORD: &[&str] =
    &["name", "description", "tags", "former_ids", "like", "template"];
pub(super) const DRAWN_RECORD: &[&str] = &[
    "name",
    "description",
    "tags",
    "former_ids",
    "like",
    "template",
    "glyph",
    "color",
    "sprite",
    "code",
];

/// Says what this pack is, and what it builds on.
#[derive(Default, Deserialize)]
pub(super) struct Pack {
    /// Names the pack in commands, saves and overlays.
    pub id: Option<String>,
    /// What a player reads on winning.
    pub epilogue: Option<String>,
    /// Your own version number.
    pub version: Option<String>,
    /// The version of the pack format: 1.
    pub format: Option<u32>,
    /// The packs that this one changes: an id, a path from this folder, or a list of them.
    pub extends: Option<OneOrMore>,
    /// Dotted keys to take out of those packs first.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each key has its place")]
    pub remove: Vec<String>,
}

/// How a game starts, and what the bag may hold.
#[derive(Default, Deserialize)]
pub(super) struct Player {
    /// The zone where a new game starts. The first one when absent.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub start: Option<String>,
    /// The size of the bag. 10 when absent.
    pub slots: Option<u32>,
    /// What the bag starts with, in this order.
    #[serde(default)]
    pub kit: Counts<u32>,
    /// The most weapons in the bag. No limit when absent.
    pub max_weapons: Option<u32>,
    /// The most armour in the bag. No limit when absent.
    pub max_armor: Option<u32>,
    /// Refuses to drop the last weapon, or the last tool of a kind.
    #[serde(default)]
    pub keep_last_gear: bool,
}

/// The rules of a fight.
#[derive(Default, Deserialize)]
pub(super) struct Fight {
    /// The chance that fleeing works. 30 when absent.
    pub flee_percent: Option<Percent>,
    /// A blow with no weapon. At 0, the default, a fight needs one.
    pub unarmed_damage: Option<Amount>,
}

/// One level.
#[derive(Default, Deserialize)]
pub(super) struct Level {
    /// The xp needed since the level before.
    pub xp: Option<u32>,
    /// The hit points added to the maximum.
    pub hp: Option<u32>,
}

/// Something that can be carried.
#[derive(Default, Deserialize)]
pub(super) struct Item {
    /// How many share a slot. 1 when absent.
    pub stack: Option<u32>,
    /// Its uses between repairs. It never wears when absent.
    pub durability: Option<u32>,
    /// Makes it a weapon.
    pub weapon: Option<Weapon>,
    /// Makes it a tool.
    pub tool: Option<Tool>,
    /// Makes it armour, which works from the bag.
    pub armor: Option<Armor>,
    /// What `use` does. It uses one up.
    #[serde(default)]
    pub on_use: Vec<Effect>,
}

#[derive(Deserialize)]
pub(super) struct Weapon {
    /// What one blow deals.
    pub damage: Amount,
}

#[derive(Deserialize)]
pub(super) struct Tool {
    /// Any word. A resource asks for a tool by it.
    pub kind: String,
    /// A higher tier does a lower one's work. 1 when absent.
    pub tier: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct Armor {
    /// How much of each blow it takes off.
    pub resist_percent: Percent,
}

/// A way to turn items into others, at an NPC who crafts.
#[derive(Default, Deserialize)]
pub(super) struct Recipe {
    /// The items that one craft uses up.
    pub needs: Option<Counts<u32>>,
    /// The items that it gives. One of the item with the recipe's id when absent.
    pub makes: Option<Counts<u32>>,
    /// The ids or tags of the zones that offer it. Every zone when absent.
    pub zones: Option<Vec<String>>,
}

/// A floor or a wall.
#[derive(Default, Deserialize)]
pub(super) struct Terrain {
    /// Nobody can walk on it.
    #[serde(default)]
    pub blocks: bool,
}

/// Something to harvest.
#[derive(Default, Deserialize)]
pub(super) struct Resource {
    /// The items that it gives.
    #[serde(default)]
    pub gives: Counts<Amount>,
    /// The tool that it needs. Bare hands when absent.
    pub tool: Option<Tool>,
    /// How much of the tool's full durability it costs, rounded up. None when absent.
    pub wear_percent: Option<Percent>,
    /// The turns until it is back. Never when absent.
    pub respawn: Option<u32>,
    /// What else happens when it is harvested.
    #[serde(default)]
    pub on_harvest: Vec<Effect>,
}

/// Something to fight.
#[derive(Default, Deserialize)]
pub(super) struct Monster {
    /// Its hit points.
    pub hp: Option<u32>,
    /// Its blow. 0 when absent.
    pub damage: Option<Amount>,
    /// The experience that its defeat gives. 0 when absent.
    pub xp: Option<Amount>,
    /// The items that its defeat gives.
    #[serde(default)]
    pub drops: Counts<Amount>,
    /// The turns until it is back. Never when absent.
    pub respawn: Option<u32>,
    /// What else happens when it is defeated.
    #[serde(default)]
    pub on_defeat: Vec<Effect>,
}

/// Someone to visit.
#[derive(Default, Deserialize)]
pub(super) struct Npc {
    /// What they do for the player.
    #[serde(default)]
    pub services: Vec<Service>,
}

/// A way between two zones.
#[derive(Default, Deserialize)]
pub(super) struct Portal {
    /// The two zones.
    pub between: Option<(String, String)>,
    /// The level needed from the first to the second. The way back is free.
    pub level: Option<u32>,
}

/// A map: generated from `size` and `generator`, or drawn in `map`.
#[derive(Default, Deserialize)]
pub(super) struct Zone {
    /// The terrain of its floor.
    pub floor: Option<String>,
    /// The terrain of its walls.
    pub wall: Option<String>,
    /// Its width and height, the outer wall included.
    pub size: Option<(u32, u32)>,
    /// The shape of a generated zone. "caves" when absent.
    pub generator: Option<Generator>,
    /// About how much of the inside is wall.
    pub wall_percent: Option<Percent>,
    /// How many of each thing or terrain to scatter over it.
    #[serde(default)]
    pub place: Counts<Amount>,
    /// A drawing: '.' is floor, '#' is wall, '@' is where a new game starts.
    pub map: Option<String>,
    /// What the other characters of `map` stand for.
    #[serde(default)]
    pub legend: IndexMap<String, String>,
    /// Its number in classic saves.
    pub code: Option<i32>,
}

/// From 0 to 100.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Percent(pub u32);

impl TryFrom<u32> for Percent {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        if number <= 100 {
            Ok(Self(number))
        } else {
            Err(format!("must be from 0 to 100, not {number}"))
        }
    }
}

/// Something that happens: a word, or a table.
pub(super) enum Effect {
    Word(EffectWord),
    Table(EffectTable),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum EffectWord {
    /// Wins the game.
    Win,
    /// Loses the game.
    Lose,
}

#[derive(Deserialize)]
pub(super) struct EffectTable {
    /// Gives hit points back.
    pub heal: Option<Amount>,
    /// Takes hit points, less what armour resists.
    pub damage: Option<Amount>,
    /// Puts items in the bag.
    #[serde(default)]
    pub give: Counts<Amount>,
    /// Takes items from the bag.
    #[serde(default)]
    pub take: Counts<Amount>,
    /// Gives experience.
    pub xp: Option<Amount>,
    /// Who is healed or damaged. An item's damage goes to the foe, and all else to "self".
    pub area: Option<Area>,
}

impl<'de> Deserialize<'de> for Effect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct WordOrTable;

        impl<'de> Visitor<'de> for WordOrTable {
            type Value = Effect;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an effect, such as \"win\" or { heal = 30 }")
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Effect, E> {
                EffectWord::deserialize(word.into_deserializer()).map(Effect::Word)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Effect, A::Error> {
                EffectTable::deserialize(MapAccessDeserializer::new(table)).map(Effect::Table)
            }
        }

        // As a struct, so that the decoder knows which keys a table may have.
        let keys = crate::source::keys_of::<EffectTable>();
        deserializer.deserialize_struct(crate::source::OR_OTHER_FORMS, keys, WordOrTable)
    }
}

/// One text, or a list of them.
pub(super) struct OneOrMore(pub Vec<String>);

impl<'de> Deserialize<'de> for OneOrMore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextOrList;

        impl<'de> Visitor<'de> for TextOrList {
            type Value = Vec<String>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text in quotes, or a list of such")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<String>, E> {
                Ok(vec![text.to_owned()])
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Vec<String>, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list))
            }
        }

        deserializer.deserialize_any(TextOrList).map(Self)
    }
}
