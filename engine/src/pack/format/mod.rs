//! The shape of a pack's files. Every key of a record is optional here, since it may come from
//! `like` or from a base; `compile` says which ones a finished record needs.

mod amounts;
mod conditions;
mod effects;
mod hud;
mod influence;
mod items;
mod media;
mod nature;
mod powers;
#[cfg(test)]
mod schema;
mod shots;
mod showdown;
mod songs;
mod story;
mod targets;
mod things;
mod zones;

use std::fmt;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

pub(super) use self::amounts::{Chance, Find, FindTable, Fixed, OrFormula, Rolled};
pub(super) use self::conditions::When;
pub(super) use self::effects::{Effect, EffectTable, EffectWord, Shape};
pub(super) use self::hud::{Hud, Row};
pub(super) use self::influence::{Affix, Element, Influence, influence_keys};
pub(super) use self::items::{Item, Plural, Recipe, Throw, Tool};
pub(super) use self::media::{Art, Font, Palette, Picture, Sound, Sprite, Voice, Walks};
pub(super) use self::nature::{Container, Grows, Nature, Pushable, Scenery, nature_keys};
pub(super) use self::powers::{Counter, Gauge, Skill, Stat, Status};
pub(super) use self::shots::Shot;
pub(super) use self::showdown::{Perk, Phase, Role, Seat, Showdown, Team};
pub(super) use self::songs::Song;
pub(super) use self::story::{Calendar, Dialogue, Edition, Event, Goal, Quest, Start};
pub(super) use self::targets::Target;
pub(super) use self::things::{Device, Door, Monster, Moves, Npc, Pickup, Portal, Resource};
pub(super) use self::zones::{Group, Room, Terrain, Zone};
use super::Color;
pub(super) use super::amount::Percent;
use super::looks::Glyph;
use crate::source::{Node, Value, keys_of};

/// Tables that are one record.
pub(super) const SINGLE_TABLES: &[&str] =
    &["pack", "player", "fight", "growth", "calendar", "clock", "showdown", "hud", "art"];
/// Tables of records that have ids, and may use `like`.
pub(super) const RECORD_TABLES: &[&str] = &[
    "items",
    "affixes",
    "elements",
    "recipes",
    "terrain",
    "resources",
    "monsters",
    "npcs",
    "portals",
    "doors",
    "pickups",
    "devices",
    "scenery",
    "containers",
    "pushables",
    "shots",
    "groups",
    "rooms",
    "zones",
    "counters",
    "stats",
    "gauges",
    "skills",
    "statuses",
    "events",
    "quests",
    "goals",
    "editions",
    "targets",
    "dialogues",
    "classes",
    "modes",
    "songs",
    "phases",
    "teams",
    "roles",
    "perks",
    "seats",
    "palettes",
    "sprites",
    "sounds",
    "music",
    "fonts",
];
/// Those whose records stand on a tile or are one, and so share their ids.
pub(super) const TILE_TABLES: &[&str] = &[
    "terrain",
    "resources",
    "monsters",
    "npcs",
    "portals",
    "doors",
    "pickups",
    "devices",
    "scenery",
    "containers",
    "pushables",
];
/// Those that are only seen or heard.
pub(super) const ART_TABLES: &[&str] =
    &["palettes", "sprites", "sounds", "music", "fonts", "hud", "art"];
/// Keys whose tables count things by id. In these, 0 takes an entry out.
pub(super) const COUNTING_KEYS: &[&str] =
    &["kit", "needs", "makes", "gives", "drops", "place", "weights", "requires", "rooms", "holds"];
/// Keys that `like` does not pass on.
pub(super) const OWN_KEYS: &[&str] =
    &["name", "plural", "description", "code", "former_ids", "template", "like"];

/// Keys that authors write one level too high, each with its table and where it belongs.
pub(super) const MISPLACED: &[(&str, &str, &str)] = &[
    ("items", "damage", "weapon = { damage = 2 }"),
    ("items", "heal", "on_use = [{ heal = 30 }]"),
    ("items", "tier", "tool = { kind = \"axe\", tier = 1 }"),
    ("items", "resist_percent", "armor = { resist_percent = 10 }"),
    ("resources", "tier", "tool = { kind = \"axe\", tier = 1 }"),
    ("resources", "drops", "gives = { some-item = 1 }"),
    ("monsters", "gives", "drops = { some-item = 1 }"),
    ("monsters", "health", "hp = 10"),
    ("doors", "key", "requires = { some-key = 1 }"),
];

/// Whether a key, in the table under `parent`, holds a [`Percent`].
pub(super) fn stops_at_100(parent: &str, key: &str) -> bool {
    const SHARES: &[&str] = &[
        "ambush",
        "critical",
        "hit",
        "breaks",
        "wakes",
        "skips",
        "strays",
        "chance",
        "chord",
        "flee",
        "flees_at",
        "heal",
        "long",
        "night_sight",
        "pass",
        "rest",
        "restless",
        "volume",
        "wall",
        "wear",
    ];
    key.strip_suffix("_percent")
        .is_some_and(|stem| SHARES.contains(&stem) || (parent, stem) == ("armor", "resist"))
}

/// Whether any text under a key, at any depth, is a formula that stands for an amount.
pub(super) fn holds_amounts(key: &str) -> bool {
    const KEYS: &[&str] = &[
        "add",
        "buys",
        "cost",
        "critical_damage",
        "damage",
        "drops",
        "fight",
        "give",
        "gives",
        "heal",
        "hp",
        "holds",
        "initiative",
        "knockback",
        "power",
        "price",
        "sells",
        "set",
        "spawn",
        "stats",
        "subtract",
        "tactics",
        "take",
        "unarmed_damage",
        "weight",
        "xp",
    ];
    KEYS.contains(&key) || key.ends_with("_percent")
}

/// The table of a locale file that has the program's own sentences.
pub(super) const SENTENCES: &str = "sentences";

/// What a fault names as the file of a setting.
pub(super) const SETTING_FILE: &str = "--set";

pub(super) fn is_template(record: &Node) -> bool {
    record.get("template").is_some_and(|flag| matches!(flag.value, Value::Bool(true)))
}

/// The keys that a locale file may translate in a table.
pub(super) fn text_keys(table: &str) -> &'static [&'static str] {
    match table {
        "pack" => &["name", "description", "epilogue"],
        "items" => &["name", "plural", "description"],
        "npcs" | "dialogues" => &["name", "description", "says"],
        _ => &["name", "description"],
    }
}

pub(super) fn all_tables() -> impl Iterator<Item = &'static str> + Clone {
    SINGLE_TABLES
        .iter()
        .chain(&["levels", "formulas"])
        .chain(RECORD_TABLES)
        .chain(&["adjust"])
        .copied()
}

/// The keys of a table that `[adjust]` can scale.
pub(super) fn keys_with_amounts(table: &str) -> Option<&'static [&'static str]> {
    Some(match table {
        "player" => keys_of::<Player>(),
        "fight" => keys_of::<Fight>(),
        "levels" => keys_of::<Level>(),
        "growth" => keys_of::<Growth>(),
        "affixes" => keys_of::<Affix>(),
        "items" => keys_of::<Item>(),
        "recipes" => keys_of::<Recipe>(),
        "resources" => keys_of::<Resource>(),
        "monsters" => keys_of::<Monster>(),
        "npcs" => keys_of::<Npc>(),
        "portals" => keys_of::<Portal>(),
        "doors" => keys_of::<Door>(),
        "pickups" => keys_of::<Pickup>(),
        "devices" => keys_of::<Device>(),
        "shots" => keys_of::<Shot>(),
        "containers" => keys_of::<Container>(),
        "clock" => keys_of::<Clock>(),
        "terrain" => keys_of::<Terrain>(),
        "calendar" => keys_of::<Calendar>(),
        "counters" => keys_of::<Counter>(),
        "stats" => keys_of::<Stat>(),
        "gauges" => keys_of::<Gauge>(),
        "skills" => keys_of::<Skill>(),
        "statuses" => keys_of::<Status>(),
        "events" => keys_of::<Event>(),
        "quests" => keys_of::<Quest>(),
        "goals" => keys_of::<Goal>(),
        "editions" => keys_of::<Edition>(),
        "classes" | "modes" => keys_of::<Start>(),
        "songs" => keys_of::<Song>(),
        "phases" => keys_of::<Phase>(),
        "perks" => keys_of::<Perk>(),
        "groups" => keys_of::<Group>(),
        "zones" => keys_of::<Zone>(),
        "sprites" => keys_of::<Sprite>(),
        "sounds" | "music" => keys_of::<Sound>(),
        _ => return None,
    })
}

type Counts<N> = IndexMap<String, N>;

/// What any record may have.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Pack {
    /// Names the pack in commands, saves and overlays.
    pub id: Option<String>,
    /// What a player reads on winning.
    pub epilogue: Option<String>,
    /// The tag of the language that it is written in, such as "ja" or "pt-BR". English when absent.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub language: Option<String>,
    /// Your own version number.
    pub version: Option<String>,
    /// Who made it, a line each, for its page of credits.
    #[serde(default)]
    pub credits: Vec<String>,
    /// The version of the pack format: 1.
    pub format: Option<u32>,
    /// The packs that this one changes: an id, a path from this folder, or a list of them.
    pub extends: Option<OneOrMore>,
    /// Dotted keys to take out of those packs first.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each key has its place")]
    pub remove: Vec<String>,
}

/// Says what a file in `difficulties/` is. The rest of that file is an overlay.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Difficulty {
    /// It is no difficulty of its own. Players may add it to any, as in `--difficulty hard+real-time`.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, once the files of each are merged")]
    pub toggle: bool,
    /// Its picture in the window's list.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub sprite: Option<String>,
    /// Dotted keys to take out of the pack first.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each key has its place")]
    pub remove: Vec<String>,
}

/// Scales many records at once, after `like`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Adjust {
    /// The table whose records change, such as "monsters".
    pub table: String,
    /// Only the records with this tag change. Every record when absent.
    pub tag: Option<String>,
    /// The dotted keys to scale, such as "hp" or "weapon.damage".
    #[expect(dead_code, reason = "read from the tree, where each key has its place")]
    pub keys: Vec<String>,
    /// 120 is a fifth more. It is rounded half up, and what was above 0 stays at least 1.
    pub percent: u32,
}

/// How a game starts, and what the bag may hold.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Player {
    /// The zone where a new game starts. The first one when absent.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub start: Option<String>,
    /// The size of the bag. 10 when absent.
    pub slots: Option<u32>,
    /// What the bag starts with, in this order.
    #[serde(default)]
    pub kit: Counts<u32>,
    /// The places for gear, such as ["body", "ring", "ring"].
    #[serde(default)]
    pub wears: Vec<String>,
    /// The most weapons in the bag. No limit when absent.
    pub max_weapons: Option<u32>,
    /// The most armour in the bag. No limit when absent.
    pub max_armor: Option<u32>,
    /// Refuses to drop the last weapon, or the last tool of a kind.
    #[serde(default)]
    pub keep_last_gear: bool,
    /// What is dropped is gone for good, and so is the part of a harvest that does not fit, if the resource grows back.
    #[serde(default)]
    pub discards: bool,
    /// The skill that moving onto a monster uses, where fights are on the map.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub strike: Option<String>,
    /// The class of every game, unlocked or not. The player chooses when absent.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub class: Option<String>,
    /// The same for the mode.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub mode: Option<String>,
    /// The counter that each defeat takes one from. At 0 the game is lost.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub lives: Option<String>,
    /// How far they see, up to 20 tiles. They know the whole map when absent.
    pub sight: Option<Fixed>,
    /// How far they see what nothing lights. As far as `sight` when absent.
    pub light: Option<Fixed>,
    /// `undo` takes the last command back.
    #[serde(default)]
    pub undo: bool,
    /// `restart` goes back to when they came into the zone.
    #[serde(default)]
    pub restart: bool,
    /// What happens as a game begins.
    #[serde(default)]
    pub on_start: Vec<Effect>,
    /// What happens on coming back at a checkpoint.
    #[serde(default)]
    pub on_revive: Vec<Effect>,
}

/// The rules of a fight.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Fight {
    /// The chance that fleeing works. 30 when absent.
    pub flee_percent: Option<Chance>,
    /// The chance that a plain blow lands, for either side. 100 when absent.
    pub hit_percent: Option<Chance>,
    /// The chance that the foes strike once before the first round. 0 when absent.
    pub ambush_percent: Option<Chance>,
    /// The chance that a plain blow is critical, for either side. 0 when absent.
    pub critical_percent: Option<Chance>,
    /// What a critical blow deals. Twice the usual when absent.
    pub critical_damage: Option<Rolled>,
    /// What each fighter rolls in each round: the highest acts first. The player does when absent.
    pub initiative: Option<Rolled>,
    /// A blow with no weapon. At 0, the default, a fight needs one.
    pub unarmed_damage: Option<Rolled>,
    /// Blows are traded on the map, a turn each, and not in a scene of their own.
    #[serde(default)]
    pub on_map: bool,
}

/// Real time: turns go by of themselves, and the player acts between them.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Clock {
    /// How many turns go by in a second. 30 when absent, and at most 120.
    pub turns_per_second: Option<u32>,
    /// The turns that a step takes at the usual speed, for the player and for creatures. 6 when absent.
    pub step_turns: Option<u32>,
}

/// One level.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Level {
    /// The xp needed since the level before.
    pub xp: Option<u32>,
    /// The hit points added to the maximum.
    pub hp: Option<u32>,
    /// What is added to these stats, skills and counters, and to the most of these gauges.
    #[serde(default)]
    pub stats: Counts<u32>,
    /// Stats, skills or counters, of which the player chooses one to raise.
    pub perks: Option<Vec<String>>,
    /// What else happens on reaching it.
    #[serde(default)]
    pub on_reach: Vec<Effect>,
}

/// A whole curve of levels. Its formulas read `self.level`, the level being reached. A row of `levels` overrides it.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Growth {
    /// The highest level. At most 10,000.
    pub last_level: Option<u32>,
    /// The xp needed since the level before.
    pub xp: Option<Fixed>,
    /// The hit points added to the maximum.
    pub hp: Option<Fixed>,
    /// What each level after the first adds to these stats, and to the most of these gauges.
    #[serde(default)]
    pub stats: Counts<Fixed>,
    /// Stats, skills or counters, of which the player chooses one to raise at each level after the first.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub perks: Vec<String>,
    /// How many of a level's perks are drawn at random to choose from. All of them when absent.
    pub offers: Option<u32>,
    /// A new level makes the player whole. True when absent.
    pub restores: Option<bool>,
}

/// One text, or a list of them.
#[derive(Clone)]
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
