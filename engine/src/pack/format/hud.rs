//! `[hud]`.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::pack::Color;
use crate::pack::looks::Glyph;

/// What the screen shows during play.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Hud {
    /// What is shown of the player, in order: "hp", "xp", "level", "bag", "time", and the ids of numbers and items.
    pub shows: Option<Vec<String>>,
    /// Those of "hp", the numbers and the items that are drawn as a row of icons.
    #[serde(default)]
    pub rows: IndexMap<String, Row>,
    /// The ids or tags of the skills and items that the keys from 1 stand for. At most 9.
    #[serde(default)]
    pub buttons: Vec<String>,
    /// The width and the height of a room. The camera shows the player's, and moves from one to the next.
    pub room: Option<[u32; 2]>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[expect(dead_code, reason = "its look is read as any record's is")]
pub(in crate::pack) struct Row {
    /// The points that one icon stands for. 1 when absent.
    pub each: Option<u32>,
    /// The icon in the terminal.
    pub glyph: Option<Glyph>,
    /// Its colour, as "#rrggbb".
    pub color: Option<Color>,
    /// The icon in the window.
    pub sprite: Option<String>,
}
