//! `[shots]`.

use serde::Deserialize;

use super::Effect;

/// Something that flies in a straight line, a tile at a time. The effect `shoot` lets one fly.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Shot {
    /// The most tiles that it flies. 8 when absent, and at most 32.
    pub range: Option<u32>,
    /// At 100, it flies a tile in the time of a step. 300 when absent, and at most 3,200.
    pub speed_percent: Option<u32>,
    /// It goes on past whom it strikes.
    #[serde(default)]
    pub pierces: bool,
    /// It flies back to whoever shot it, who cannot shoot another until then.
    #[serde(default)]
    pub returns: bool,
    /// What happens on the tile that it strikes.
    #[serde(default)]
    pub effects: Vec<Effect>,
}
