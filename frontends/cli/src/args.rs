//! The command line.

use std::path::PathBuf;

use tomlquest_desktop::args::{Changes, GameArgs};
use tomlquest_lab::Temperament;
use tomlquest_screens::words::Language;

use crate::lab::{Balance, Compare, Rank, Sim, Solve, Sweep, Tune, Why};
use crate::pack_args::PackArgs;

/// Tile RPGs written in TOML. With no command, it plays.
#[derive(clap::Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub play: PlayOptions,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Play a pack
    Play(Play),
    /// Open a lobby, for others to join
    Host(Host),
    /// Join another player's lobby
    Join(Join),
    /// Play a recording back, and say where it first differs
    Replay(Replay),
    /// Say where saves, settings and packs are kept
    Paths,
    /// List the packs that can be named by their id
    Packs {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Find every fault of a pack, and say whether it can be won
    Check(Check),
    /// Start a pack: a small whole game, an overlay, a copy, or a Tiled map
    New(New),
    /// List the sprites, sounds and music that any pack can use by name
    Stock(Stock),
    /// List what a pack has not yet in a language, as TOML to fill in
    Translate(Translate),
    /// Make a game that anyone can play: one web page, a zip for itch.io, or a folder
    Export(Export),
    /// Edit, play and tune a pack in your browser
    Studio(Studio),
    /// Be a language server for an editor, on standard input and output
    Lsp {
        /// Some editors say this, and there is no other way
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the JSON Schema of a pack's file
    Schema,
    /// Print a pack's merged tables, and where each value came from
    Show(Show),
    /// Preview a new world
    Map(Map),
    /// Have a bot play whole games, and say how they went
    Sim(Sim),
    /// Play the same seeds on two packs, and say what changed
    Compare(Compare),
    /// Show how results change across the range of one number, or two
    Sweep(Sweep),
    /// Find the values that meet your targets with the least change
    Tune(Tune),
    /// Rank a pack's numbers by their effect on a result
    Rank(Rank),
    /// Say why nobody uses an item, a recipe or a skill, or why nobody wins
    Why(Why),
    /// Check the targets that are written in a pack
    Balance(Balance),
    /// Search one game for a win, the best win, and traps
    Solve(Solve),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
pub struct Play {
    /// A folder that holds a pack, or a pack's id
    pub pack: Option<String>,
    #[command(flatten)]
    pub options: PlayOptions,
}

#[derive(clap::Args)]
pub struct PlayOptions {
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// Describe the surroundings in words, with no grid or colour, for screen readers
    #[arg(long, conflicts_with = "json")]
    pub plain: bool,
    /// Answer each command with one line of JSON
    #[arg(long)]
    pub json: bool,
}

/// What both a host and a guest may say of how they play.
#[derive(clap::Args)]
pub struct Seat {
    /// Have this bot play your seat: careful, casual or reckless
    #[arg(long)]
    pub bot: Option<Temperament>,
    /// A language's tag, such as fr or pt-BR [default: from the locale]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(clap::Args)]
pub struct Host {
    /// A folder that holds a pack with songs or a showdown, or such a pack's id
    pub pack: Option<String>,
    /// Where to listen; 0.0.0.0 lets other computers join, with a code [default: 127.0.0.1:7457]
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    /// Ask guests for the join code on loopback too
    #[arg(long)]
    pub ask_code: bool,
    /// What the others call you
    #[arg(long)]
    pub name: Option<String>,
    /// The seed of every game. It tells nothing of the roles
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write every seat's commands to this file, for `tomlquest replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub changes: Changes,
    #[command(flatten)]
    pub seat: Seat,
}

#[derive(clap::Args)]
pub struct Join {
    /// The host's name or address, and its port if that is not 7457
    #[arg(value_name = "ADDR")]
    pub address: String,
    /// The join code that the host shows
    #[arg(long)]
    pub code: Option<String>,
    /// What the others call you
    #[arg(long)]
    pub name: Option<String>,
    /// The folder of the host's pack, if its id does not find it
    #[arg(long)]
    pub pack: Option<String>,
    #[command(flatten)]
    pub seat: Seat,
}

#[derive(clap::Args)]
pub struct Replay {
    /// A file made by --record
    pub file: PathBuf,
    /// Play it under this pack's rules, instead of those that it was made under
    #[arg(long)]
    pub pack: Option<String>,
    #[command(flatten)]
    pub changes: Changes,
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    pub pack: PackArgs,
    /// Also warn of each text that has no translation into this language, such as fr
    #[arg(long, value_name = "LANGUAGE")]
    pub untranslated: Option<Language>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct New {
    /// The folder to make; the pack is named after it
    pub dir: PathBuf,
    /// The kind of small whole game to start from; without it, a terminal is asked
    #[arg(long, value_name = "KIND", conflicts_with_all = ["extends", "copy"])]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(tomlquest_content::templates()))]
    pub template: Option<String>,
    /// Make an overlay, which holds only its changes to this pack
    #[arg(long, value_name = "PACK", conflicts_with = "copy")]
    pub extends: Option<String>,
    /// Make a copy of this pack
    #[arg(long, value_name = "PACK")]
    pub copy: Option<String>,
    /// Copy this Tiled map, with its tilesets and pictures, into a pack where it can be walked
    #[arg(long, value_name = "MAP", conflicts_with_all = ["template", "extends", "copy"])]
    pub from_tiled: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("form").required(true).multiple(true))]
pub struct Export {
    #[command(flatten)]
    pub pack: PackArgs,
    /// Write one page that plays in any browser, with no server
    #[arg(long, value_name = "FILE.html", group = "form")]
    pub web: Option<PathBuf>,
    /// Write that page in a zip, as itch.io takes it
    #[arg(long, value_name = "FILE.zip", group = "form")]
    pub zip: Option<PathBuf>,
    /// Write a folder with this system's executable, which starts straight into the game
    #[arg(long, value_name = "DIR", group = "form")]
    pub folder: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Stock {
    /// Only the names that have this in them. A sprite's whole name shows it, with its colours
    pub word: Option<String>,
    /// Write a picture of those sprites to this file
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Translate {
    #[command(flatten)]
    pub pack: PackArgs,
    /// The language's tag, such as de or pt-BR
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Language,
    /// Add the list to the pack's file for that language, in place of printing it
    #[arg(long)]
    pub write: bool,
}

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    pub pack: PackArgs,
    /// Print only what is under this dotted key
    #[arg(long)]
    pub key: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Map {
    #[command(flatten)]
    pub pack: PackArgs,
    /// The world's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Show only this zone
    #[arg(long, value_name = "ID")]
    pub zone: Option<String>,
    /// Write a picture to this file, as the window would draw it
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Draw the ground alone, with no player or thing, and a Tiled map as Tiled shows it
    #[arg(long, requires = "png")]
    pub bare: bool,
    /// How many pixels across each of the art's is drawn
    #[arg(long, value_name = "N", requires = "png", value_parser = clap::value_parser!(u16).range(1..=16))]
    pub scale: Option<u16>,
    /// Print JSON: for each zone, rows of ids
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Studio {
    /// A folder that holds a pack or is empty, or a pack's id [default: this folder if it is either, else malloc-world]
    pub pack: Option<String>,
    /// The port to listen on, on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub port: u16,
    /// Only print the address, and start no browser
    #[arg(long)]
    pub no_open: bool,
}
