//! What goes into a driver.

use std::path::PathBuf;

use tomlquest_bots::Temperament;
use tomlquest_engine::game::Unlocks;
use tomlquest_engine::pack::{Loaded, Pack, Setting};
use tomlquest_engine::source::Diagnostic;
use tomlquest_screens::words::Language;

use crate::bundle::Bundle;
use crate::library::{Library, Origin};
use crate::outside::Outside;
use crate::saves::Opening;

/// How to begin. The default plays the default pack as built in, and touches no file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where packs are looked for.
    pub library: Library,
    /// A pack's folder or id. With none, it is the loaded save's, or else the default.
    pub pack: Option<String>,
    /// Changes to single values.
    pub settings: Vec<Setting>,
    /// The id of a difficulty. With none, it is the loaded save's, or else the player's choice.
    pub difficulty: Option<String>,
    /// The seed of every new game. Each gets a fresh one if there is none.
    pub seed: Option<u64>,
    /// A save to go on from.
    pub load: Option<PathBuf>,
    /// Files, a clock and the network.
    pub outside: Outside,
    /// A file to record the game in.
    pub record: Option<PathBuf>,
    /// The other files that the frontend reads, which nothing may replace.
    pub inputs: Vec<PathBuf>,
    /// A bot that starts to play at once.
    pub bot: Option<Temperament>,
    /// The player's language.
    pub language: Language,
    /// Whether a person is there: they get the title menu unless a seed or a save is given, and
    /// are asked before a game that could not be saved is left.
    pub is_interactive: bool,
    /// Whether a game starts at once all the same.
    pub skips_title: bool,
    /// Whether no game starts whatever else is given, as before hosting or joining.
    pub stays_at_title: bool,
    /// Whether a number counts in the scene's whole list of choices, as scripts see it, and not
    /// in the menu on screen.
    pub numbers_whole_list: bool,
    /// Whether the game is in a web page, which it cannot close.
    pub is_in_page: bool,
}

impl Options {
    /// Plays an exported game and no other. Any difficulty or setting that is here already goes on top of its author's.
    pub fn play_only(&mut self, bundle: Bundle) {
        self.settings.splice(..0, bundle.choice.settings.clone());
        self.difficulty = self.difficulty.take().or_else(|| bundle.choice.difficulty.clone());
        self.library = Library::of_bundle(bundle);
    }

    /// Every file that a game of a pack reads.
    pub(crate) fn inputs_of(&self, loaded: &Loaded) -> Vec<PathBuf> {
        self.inputs.iter().chain(&self.load).cloned().chain(loaded.paths()).collect()
    }

    /// With any faults of their file. A bot gets none, so that it plays the game that `sim` did.
    pub(crate) fn unlocks(&self, pack: &Pack, origin: &Origin) -> (Unlocks, Vec<String>) {
        let is_wanted = self.bot.is_none() && pack.counters.iter().any(|(_, it)| it.is_lasting);
        let folder = self.outside.saves_of(pack).filter(|_| is_wanted);
        let (unlocks, faults) =
            folder.map(|it| it.unlocks(pack, &origin.settings)).unwrap_or_default();
        (unlocks, faults.iter().map(Diagnostic::brief).collect())
    }

    /// How a save is opened before any game is in play.
    pub(crate) fn opening(&self) -> Opening<'_> {
        Opening {
            library: &self.library,
            pack: self.pack.as_deref(),
            settings: &self.settings,
            difficulty: self.difficulty.as_deref(),
            in_play: None,
            seed: self.seed.unwrap_or(0),
        }
    }
}
