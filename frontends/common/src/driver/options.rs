//! What goes into a driver, and what comes out.

use std::path::PathBuf;

use tomlquest_bots::Temperament;
use tomlquest_engine::game::Event;
use tomlquest_engine::pack::Setting;

use crate::files::Inputs;
use crate::library::Library;
use crate::prompt::Sheet;
use crate::saves::{Opening, Place};
use crate::words::Language;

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
    /// Where saves are kept.
    pub saves: Place,
    /// A file to record the game in.
    pub record: Option<PathBuf>,
    /// The other files that the frontend reads, which nothing may replace.
    pub inputs: Inputs,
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
}

impl Options {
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

/// What came of a request.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Why nothing was done, if nothing was.
    pub refusal: Option<String>,
    /// What happened in the game.
    pub events: Vec<Event>,
    /// What the program has to add, such as why an errand stopped.
    pub remark: Option<String>,
    /// What other players have said.
    pub chat: Vec<String>,
    /// What went wrong around the game, such as with a file, without stopping the request.
    pub warnings: Vec<String>,
    /// The sheet that was asked for.
    pub sheet: Option<Sheet>,
    /// Whether the game that was in play has been replaced, or its pack has.
    pub is_another_game: bool,
    /// Why the player is no longer with their host, if that has just happened. It is among the warnings too.
    pub parted: Option<String>,
    /// Whether the program should end.
    pub quits: bool,
}

impl Reply {
    pub(super) fn absorb(&mut self, next: Self) {
        // They name seats and things of a game that is gone.
        if next.is_another_game {
            self.events.clear();
        }
        self.events.extend(next.events);
        self.warnings.extend(next.warnings);
        self.chat.extend(next.chat);
        self.remark = [self.remark.take(), next.remark]
            .into_iter()
            .flatten()
            .reduce(|first, then| format!("{first} {then}"));
        self.refusal = next.refusal.or(self.refusal.take());
        self.parted = next.parted.or(self.parted.take());
        self.is_another_game |= next.is_another_game;
    }

    pub(super) fn refused(reason: String) -> Self {
        Self { refusal: Some(reason), ..Self::default() }
    }

    pub(super) fn remarking(remark: String) -> Self {
        Self { remark: Some(remark), ..Self::default() }
    }
}
