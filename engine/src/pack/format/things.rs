//! The shape of the tables of things that stand on a tile.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Counts, Effect, Percent, Tool};
use crate::pack::{Amount, Draw, Service};

type Price = Counts<u32>;

/// Something to harvest.
#[derive(Default, Deserialize, JsonSchema)]
pub(in crate::pack) struct Resource {
    /// The items that it gives.
    #[serde(default)]
    pub gives: Counts<Draw>,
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
#[derive(Default, Deserialize, JsonSchema)]
pub(in crate::pack) struct Monster {
    /// Its hit points.
    pub hp: Option<u32>,
    /// Its blow. 0 when absent.
    pub damage: Option<Amount>,
    /// The experience that its defeat gives. 0 when absent.
    pub xp: Option<Amount>,
    /// The items that its defeat gives.
    #[serde(default)]
    pub drops: Counts<Draw>,
    /// The turns until it is back. Never when absent.
    pub respawn: Option<u32>,
    /// What else happens when it is defeated.
    #[serde(default)]
    pub on_defeat: Vec<Effect>,
}

/// Someone to visit.
#[derive(Default, Deserialize, JsonSchema)]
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
    /// The items that they buy, each with what they pay for one.
    #[serde(default)]
    pub buys: IndexMap<String, Price>,
}

/// A way between two zones.
#[derive(Default, Deserialize, JsonSchema)]
pub(in crate::pack) struct Portal {
    /// The two zones.
    pub between: Option<(String, String)>,
    /// The level needed from the first to the second. The way back is free.
    pub level: Option<u32>,
    /// The items that the bag must hold to open it from the first zone. It then stays open.
    #[serde(default)]
    pub requires: Counts<u32>,
    /// Opening it uses those items up.
    #[serde(default)]
    pub consumes: bool,
}

/// Something that blocks until it is opened, and then is gone.
#[derive(Default, Deserialize, JsonSchema)]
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
}
