//! The shape of the keys that things of most tables share, and of `[scenery]`, `[containers]` and `[pushables]`.

use serde::Deserialize;

use super::{Counts, Effect, Find, OneOrMore, When};

/// These keys stand among a record's own.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Nature {
    /// How far around it lights the dark. At 0, only its own tile.
    pub light: Option<u32>,
    /// It hides what is behind it, in a pack with sight. Only doors do when absent.
    pub opaque: Option<bool>,
    /// What must be so for it to be on its tile. Otherwise it is away. In a formula, `foe` is the thing itself.
    pub present: Option<When>,
    /// How it changes with time, wherever the player is.
    pub grows: Option<Grows>,
    /// The terrain that `place` may put it on. Any floor when absent.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub placed_on: Option<OneOrMore>,
    /// What it gives lands on its tile, and not in the bag. A pickup spills as soon as the player comes to its zone.
    #[serde(default)]
    pub spills: bool,
}

/// Those of its keys that the records of a table may have.
pub(in crate::pack) fn nature_keys(table: &str) -> &'static [&'static str] {
    match table {
        "resources" | "monsters" | "pickups" => crate::source::keys_of::<Nature>(),
        "npcs" | "doors" | "scenery" | "containers" | "pushables" => {
            &["light", "opaque", "present", "grows", "placed_on"]
        }
        "portals" => &["light"],
        "devices" => &["light", "placed_on"],
        _ => &[],
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Grows {
    /// The turns from one try at growing to the next.
    pub turns: Option<u32>,
    /// Or the dawns that it must thrive on.
    pub days: Option<u32>,
    /// It thrives only on this terrain.
    #[expect(dead_code, reason = "read from the tree, where each id has its place")]
    pub on: Option<OneOrMore>,
    /// What else must be so for it to thrive.
    pub when: Option<When>,
    /// The thing that takes its place. When absent, it stays and begins again.
    #[expect(dead_code, reason = "read from the tree, where it has its place")]
    pub into: Option<String>,
    /// What else happens then, from its tile.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What happens each time that it does not thrive.
    #[serde(default)]
    pub otherwise: Vec<Effect>,
}

/// Something that stands in the way: a fence, a brazier, a switch, a bed, stairs.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Scenery {
    /// What moving onto it does.
    #[serde(default)]
    pub on_touch: Vec<Effect>,
    /// What must be so for that.
    pub when: Option<When>,
}

/// Something to keep items in. Each has its own.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Container {
    /// The items in it, rolled when it is first opened.
    #[serde(default)]
    pub holds: Counts<Find>,
    /// What else happens then. What these give is in it too.
    #[serde(default)]
    pub on_open: Vec<Effect>,
    /// What must be so to open it.
    pub when: Option<When>,
}

/// Moving onto it pushes it one tile, if the tile beyond is free floor.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Pushable {
    /// What must be so to push it.
    pub when: Option<When>,
}
