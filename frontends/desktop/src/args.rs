//! The command-line options that both executables take.

use std::path::PathBuf;

use tomlquest_bots::Temperament;
use tomlquest_driver::Options;
use tomlquest_driver::library::PackChoice;
use tomlquest_engine::pack::Setting;
use tomlquest_screens::words::Language;

use crate::language::system_language;
use crate::places::usual_library;
use crate::{Place, outside};

/// The options of whatever loads a pack.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Changes {
    /// Change one value, as in --set player.slots=12; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Setting>,
    /// One of the pack's difficulties, such as easy or hard [default: normal]
    #[arg(long, value_name = "ID")]
    pub difficulty: Option<String>,
}

impl Changes {
    /// A pack by its folder or id, with these changes.
    pub fn to(&self, pack: &str) -> PackChoice {
        let mut choice = PackChoice::new(pack, self.set.clone());
        choice.difficulty.clone_from(&self.difficulty);
        choice
    }
}

/// The options of whatever plays a game.
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct GameArgs {
    /// Start at once, in the world of this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Go on from this save, native or classic
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Keep saves in this folder [default: see `tomlquest paths`]
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
    /// Write the game's commands to this file, for `tomlquest replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Watch this bot play, as it does in `sim`: careful, casual or reckless
    #[arg(long)]
    pub bot: Option<Temperament>,
    /// Apply each edit to the pack as soon as it is saved
    #[arg(long)]
    pub watch: bool,
    /// A language's tag, such as fr or pt-BR [default: from the locale]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<Language>,
    /// Changes to the pack.
    #[command(flatten)]
    pub changes: Changes,
}

impl GameArgs {
    /// What they ask of a driver.
    pub fn options(&self, pack: Option<String>) -> Options {
        let mut options = Options::default();
        let saves =
            self.saves.clone().map_or_else(|| Place::Under(Place::usual_root()), Place::Folder);
        (options.library, options.outside, options.pack) = (usual_library(), outside(saves), pack);
        (options.settings, options.difficulty) =
            (self.changes.set.clone(), self.changes.difficulty.clone());
        (options.seed, options.bot) = (self.seed, self.bot);
        (options.load, options.record) = (self.load.clone(), self.record.clone());
        options.language = self.lang.clone().unwrap_or_else(system_language);
        options
    }
}

/// A script that completes a program's arguments in a shell.
pub fn completions<A: clap::CommandFactory>(shell: clap_complete::Shell, program: &str) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut A::command(), program, &mut script);
    script
}
