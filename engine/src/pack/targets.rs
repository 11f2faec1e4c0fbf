//! What a pack is balanced for. No rule reads it.

use super::Setting;

/// The bounds of one result of bots' games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its id.
    pub id: String,
    /// The result, by its path in the lab's summary.
    pub metric: String,
    /// The least that will do, if there is one.
    pub least: Option<f64>,
    /// The most.
    pub most: Option<f64>,
    /// The name of the bot, if not the careful one.
    pub bot: Option<String>,
    /// The id of the difficulty, if not the usual one.
    pub difficulty: Option<String>,
    /// Changes to make first.
    pub settings: Vec<Setting>,
}
