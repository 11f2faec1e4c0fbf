//! A game as the list of its commands. All else is in `#` lines, so that it can be piped into the
//! prompt as it is: the rules that it was played under, checksums, and any save that it went on from.

mod first_format;
mod recorder;

pub(crate) use first_format::checksum as first_format_checksum;
pub use recorder::Recorder;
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
