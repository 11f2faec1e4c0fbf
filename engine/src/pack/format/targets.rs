//! `[targets]`.

use serde::Deserialize;

/// A result that the pack is balanced for. `tomlquest balance` checks it, and `tomlquest tune` aims for it.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(in crate::pack) struct Target {
    /// A dotted path into the JSON of `tomlquest sim`, such as "win_rate.percent".
    pub metric: Option<String>,
    /// The least that will do.
    pub least: Option<f64>,
    /// The most that will do.
    pub most: Option<f64>,
    /// Who plays: "careful", "casual" or "reckless". The careful bot when absent.
    pub bot: Option<String>,
    /// The difficulty that it is for. The usual one when absent.
    pub difficulty: Option<String>,
    /// Changes to make first, as `--set` takes them, such as "player.class=thief".
    #[serde(default)]
    #[expect(dead_code, reason = "read from the tree, where each has its place")]
    pub set: Vec<String>,
}
