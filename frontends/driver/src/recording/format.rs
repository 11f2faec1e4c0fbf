//! The words of a recording's `#` lines.

use tomlquest_engine::game::{Outcome, Scene};

/// The version of the recording format. Every earlier one is still read.
pub(crate) const FORMAT: u32 = 2;

pub(crate) const FIRST_WORDS: &str = "# tomlquest recording";

/// Begins each line of a save that is copied in.
pub(crate) const SAVE_MARK: &str = "#|";

/// Begins each line of a file of the rules.
pub(crate) const RULES_MARK: &str = "#:";

/// The name that scripts know a scene by.
pub(crate) fn scene_name(scene: Scene) -> &'static str {
    match scene {
        Scene::Npc(_) => "npc",
        Scene::Fight(_) => "fight",
        Scene::Talk(_) => "talk",
        Scene::Offer(_) => "offer",
        Scene::Choosing(_) => "choose",
        Scene::Rhythm => "rhythm",
        Scene::Showdown => "showdown",
        Scene::Over(Outcome::Won) => "won",
        Scene::Over(_) => "lost",
        _ => "explore",
    }
}
