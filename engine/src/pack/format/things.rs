//! The shape of the tables of things that stand on a tile.

use indexmap::IndexMap;
use serde::Deserialize;

use super::amounts::Chance;
use super::{Counts, Effect, Find, Fixed, Percent, Rolled, Tool, When};
use crate::pack::{Amount, Service, Stance};

type Price = Counts<Fixed>;

/// Something to harvest.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Resource {
    /// The items that it gives.
    #[serde(default)]
    pub gives: Counts<Find>,
    /// The tool that it needs. Bare hands when absent.
    pub tool: Option<Tool>,
    /// How much of the tool's full durability it costs, rounded up. None when absent.
    pub wear_percent: Option<Percent>,
    /// The turns until it is back. Never when absent.
    pub respawn: Option<u32>,
    /// What else happens when it is harvested.
    #[serde(default)]
    pub on_harvest: Vec<Effect>,
    /// The turns that harvesting takes. 1 when absent.
    pub work: Option<u32>,
    /// What must be so to harvest it.
    pub when: Option<When>,
    /// How it moves. It stands still when absent.
    pub moves: Option<Moves>,
    /// The turns until one that was spawned is gone.
    pub lasts: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Moves {
    /// What it does on noticing the player. A monster chases when absent, and a resource flees.
    pub stance: Option<Stance>,
    /// How far off it notices them. 5 when absent.
    pub sight: Option<u32>,
    /// How far it wanders from its own tile. 0 when absent.
    pub roams: Option<u32>,
    /// The chance that it wanders on a turn. 40 when absent.
    pub restless_percent: Option<Percent>,
    /// Its pace: at 100, the default, one action a turn. At most 400.
    pub speed_percent: Option<u32>,
    /// It runs at this share of its health, or below.
    pub flees_at_percent: Option<Percent>,
    /// It comes no nearer than this, as one who shoots would.
    pub keeps_distance: Option<u32>,
    /// It sleeps until it is hurt, or wakes by this chance on a turn when it could see the player.
    pub wakes_percent: Option<Chance>,
    /// The turns for which it makes for where it last saw the player. 0 when absent, and at most 200.
    pub pursues: Option<u32>,
    /// Walls hide nothing from it.
    #[serde(default)]
    pub through_walls: bool,
    /// It crosses low terrain.
    #[serde(default)]
    pub flies: bool,
}

/// Something to fight.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Monster {
    /// Its hit points, rolled when it appears.
    pub hp: Option<Rolled>,
    /// What formulas read as its level. 1 when absent.
    pub level: Option<u32>,
    /// Its blow. 0 when absent.
    pub damage: Option<Rolled>,
    /// The kind of that damage.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub element: Option<String>,
    /// How often it chooses each skill, and "attack", its plain blow. A skill that is only in `skills` has 1.
    #[serde(default)]
    pub tactics: Counts<Rolled>,
    /// In the fight scene, it shows each move a round ahead.
    #[serde(default)]
    pub foretells: bool,
    /// It makes an entrance, and its health is shown large.
    #[serde(default)]
    pub boss: bool,
    /// The experience that its defeat gives. 0 when absent.
    pub xp: Option<Rolled>,
    /// The items that its defeat gives.
    #[serde(default)]
    pub drops: Counts<Find>,
    /// The turns until it is back. Never when absent.
    pub respawn: Option<u32>,
    /// What else happens when it is defeated.
    #[serde(default)]
    pub on_defeat: Vec<Effect>,
    /// What else its blow does, when it lands.
    #[serde(default)]
    pub on_hit: Vec<Effect>,
    /// What moving onto it does to the player, in place of a fight.
    #[serde(default)]
    pub on_touch: Vec<Effect>,
    /// The skills that it uses.
    #[serde(default)]
    pub skills: Vec<String>,
    /// How it moves. It stands still when absent.
    pub moves: Option<Moves>,
    /// The turns until one that was spawned is gone.
    pub lasts: Option<u32>,
}

/// Someone to visit.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Npc {
    /// What they do for the player.
    #[serde(default)]
    pub services: Vec<Service>,
    /// What they say when visited, a paragraph for each line.
    #[serde(default)]
    pub says: Vec<String>,
    /// The recipes that they craft, wherever they stand. All of the zone's when absent.
    pub recipes: Option<Vec<String>>,
    /// The items that they sell, each with its price, such as { cider = { coin = 5 } }.
    #[serde(default)]
    pub sells: IndexMap<String, Price>,
    /// How many they have of some of those. The others never run out.
    #[serde(default)]
    pub stock: Counts<u32>,
    /// The turns from a sale until their stock is whole again. Never when absent.
    pub restock: Option<u32>,
    /// The items that they buy, each with what they pay for one.
    #[serde(default)]
    pub buys: IndexMap<String, Price>,
    /// The stats and skills that they raise, for the price of each.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub teaches: Vec<String>,
    /// The quests that they offer.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub quests: Vec<String>,
    /// The dialogues that the player can bring up.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub topics: Vec<String>,
    /// What each visit does.
    #[serde(default)]
    pub on_visit: Vec<Effect>,
}

/// A way between two zones.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Portal {
    /// The two zones.
    pub between: Option<(String, String)>,
    /// The level needed from the first to the second. The way back is free.
    pub level: Option<u32>,
    /// What else must be so to go from the first to the second.
    pub when: Option<When>,
    /// The items that the bag must hold to open it from the first zone. It then stays open.
    #[serde(default)]
    pub requires: Counts<u32>,
    /// Opening it uses those items up.
    #[serde(default)]
    pub consumes: bool,
}

/// Something that blocks until it is opened, and then is gone.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Door {
    /// The items that the bag must hold to open it. It opens for anyone when absent.
    #[serde(default)]
    pub requires: Counts<u32>,
    /// Opening it uses those items up.
    #[serde(default)]
    pub consumes: bool,
    /// What else happens when it is opened.
    #[serde(default)]
    pub on_open: Vec<Effect>,
    /// What else must be so to open it.
    pub when: Option<When>,
}

/// Something that is taken by stepping onto it.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Pickup {
    /// The items that it gives.
    #[serde(default)]
    pub gives: Counts<Find>,
    /// What else happens.
    #[serde(default)]
    pub on_touch: Vec<Effect>,
    /// The turns until it is back, which may be a range. Never when absent.
    pub respawn: Option<Amount>,
    /// The turns until one that was spawned is gone.
    pub lasts: Option<u32>,
}

/// Something that lies on a tile, under whoever stands there, and goes off.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Device {
    /// The turns from being spawned to going off.
    pub lasts: Option<u32>,
    /// What happens then. An area takes in its own tile, and everyone in it.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// Nobody can step onto it.
    #[serde(default)]
    pub solid: bool,
    /// Another device's damage sets it off, a turn later.
    #[serde(default)]
    pub chains: bool,
}
