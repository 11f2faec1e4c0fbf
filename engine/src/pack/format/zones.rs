//! The shape of `[zones]`, and of what they are built from.

use indexmap::IndexMap;
use serde::Deserialize;

use super::amounts::{Find, Fixed};
use super::{Counts, Effect, OneOrMore, Percent};
use crate::pack::{Draw, Floors, Generator, Slide};

/// A floor or a wall.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Terrain {
    /// Nobody can walk on it.
    #[serde(default)]
    pub blocks: bool,
    /// Though it blocks, it can be seen across and flown over.
    #[serde(default)]
    pub low: bool,
    /// Though it blocks, a flier can land on it. It is low as well.
    #[serde(default)]
    pub perch: bool,
    /// What happens each turn to whoever stands on it.
    #[serde(default)]
    pub on_stand: Vec<Effect>,
    /// What happens to a player who steps onto it.
    #[serde(default)]
    pub on_step: Vec<Effect>,
    /// What happens when the player steps off it.
    #[serde(default)]
    pub on_leave: Vec<Effect>,
    /// What happens when a pushable comes onto it.
    #[serde(default)]
    pub on_cover: Vec<Effect>,
    /// What happens when a pushable leaves it.
    #[serde(default)]
    pub on_uncover: Vec<Effect>,
    /// The way that it carries on whoever steps onto it, and whatever is pushed onto it.
    pub slides: Option<Slide>,
    /// The terrain that it looks like, and acts as, until it is found.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub hidden_as: Option<String>,
    /// How far around it lights the dark. At 0, only its own tile.
    pub light: Option<u32>,
    /// The terrain that it turns into at dawn.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub overnight: Option<String>,
    /// The damage that breaks a tile of it. It never breaks when absent.
    pub hp: Option<u32>,
    /// What a broken tile becomes. The zone's floor when absent.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub breaks_into: Option<String>,
    /// What happens there when one breaks.
    #[serde(default)]
    pub on_break: Vec<Effect>,
    /// The terrain that a tile turns into, some time after an effect made it this.
    pub becomes: Option<String>,
    /// The turns until then. 1 when absent.
    pub lasts: Option<u32>,
    /// What happens then, from that tile. This is how a fire spreads.
    #[serde(default)]
    pub on_end: Vec<Effect>,
}

/// Placed by its id like a thing. Each one that is placed is drawn by weight.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Group {
    /// Things, terrain or other groups, each with how often it comes, such as { wasp = 9, bee = 1 }. A formula may read `depth`.
    pub weights: Option<Counts<Fixed>>,
}

/// A small drawing, which generated zones stamp into themselves.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Room {
    /// The terrain of its floor. The zone's when absent.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub floor: Option<String>,
    /// The terrain of its walls. The zone's when absent.
    pub wall: Option<String>,
    /// A drawing: '.' is floor, '#' is wall, '@' is where a new game starts.
    pub map: Option<String>,
    /// What the other characters of `map` stand for: an id, or [terrain, a thing on it].
    #[serde(default)]
    pub legend: IndexMap<String, OneOrMore>,
    /// A Tiled map in the pack, in place of `map`.
    pub tiled: Option<String>,
    /// What the parts of that map stand for.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub means: Option<Means>,
    /// In place of a drawing: other rooms, of which one is drawn each time that this one is stamped.
    #[serde(default)]
    pub one_of: Vec<String>,
}

/// A map: generated from `size` and `generator`, or drawn in `map` or `tiled`.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Zone {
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
    /// How many of each thing, group or terrain to scatter over it. A formula may read `depth`.
    #[serde(default)]
    pub place: Counts<Find>,
    /// A drawing: '.' is floor, '#' is wall, '@' is where a new game starts.
    pub map: Option<String>,
    /// What the other characters of `map` stand for: an id, or [terrain, a thing on it].
    #[serde(default)]
    pub legend: IndexMap<String, OneOrMore>,
    /// A Tiled map in the pack, in place of `map`. A class that is a record's id stands for that record.
    pub tiled: Option<String>,
    /// What the other parts of that map stand for.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub means: Option<Means>,
    /// The [column, row] of that map where a game starts, in place of an `@`.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub start: Option<(u32, u32)>,
    /// The layers and groups of that map that are drawn over the player.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub above: Vec<String>,
    /// Those that Tiled shows and the game does not, such as one that marks the walls.
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub hide: Vec<String>,
    /// How many of each room to stamp into a generated zone.
    #[serde(default)]
    pub rooms: Counts<Draw>,
    /// What happens on coming into it.
    #[serde(default)]
    pub on_enter: Vec<Effect>,
    /// What happens when its last monster falls.
    #[serde(default)]
    pub on_clear: Vec<Effect>,
    /// What happens on each step in it.
    #[serde(default)]
    pub on_step: Vec<Effect>,
    /// Gives it floors without end, each made on arrival. Says what becomes of one that is left.
    pub floors: Option<Floors>,
    /// The zones that lie beyond its edges. Each has the way back.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub edges: Option<Edges>,
    /// In a generated zone, the terrain of passages that are one tile wide.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub corridor: Option<String>,
    /// The thing, terrain or group to put where such a passage opens out.
    pub doorway: Option<String>,
    /// In place of the player's `sight`.
    pub sight: Option<Fixed>,
    /// In place of the player's `light`.
    pub light: Option<Fixed>,
    /// All of it is in view, whatever the player's `sight`.
    #[serde(default)]
    pub in_view: bool,
    /// What formulas read as `depth` there, or on its first floor. 0 when absent, or with `floors`, 1.
    pub depth: Option<u32>,
    /// The monster whose defeat conquers it, on the world map.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub ruler: Option<String>,
    /// Its number in classic saves.
    pub code: Option<i32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[expect(dead_code, reason = "read from the tree, where each id has its place")]
pub(in crate::pack) struct Edges {
    /// The zone above.
    pub up: Option<String>,
    /// The zone below.
    pub down: Option<String>,
    /// The zone to the left.
    pub left: Option<String>,
    /// The zone to the right.
    pub right: Option<String>,
}

/// Each value is the id of a terrain, a thing or a group, "@" for the start, or "" for nothing.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[expect(dead_code, reason = "read from the tree, where each id has its place")]
pub(in crate::pack) struct Means {
    /// For all that is in a layer or a group, by its name.
    #[serde(default)]
    pub layers: IndexMap<String, String>,
    /// For tiles, objects and layers, by their class.
    #[serde(default)]
    pub classes: IndexMap<String, String>,
    /// For objects, by their name.
    #[serde(default)]
    pub names: IndexMap<String, String>,
    /// For tiles, objects and layers, by a property that is true, or by "property=value".
    #[serde(default)]
    pub properties: IndexMap<String, String>,
    /// For what a tile's collision shapes cover. The zone's wall when absent.
    pub shapes: Option<String>,
    /// The terrain where no layer has a tile. The zone's floor when absent.
    pub empty: Option<String>,
}
