//! `tomlquest`: plays packs in the terminal, and holds the commands for those who make them.
//! It imports every library of the workspace, and holds no rule.

mod args;
mod authoring;
mod draw;
mod export;
mod failure;
mod lab;
mod pack_args;
mod play;
mod replay;
mod shell;
mod stock;
mod survey;
mod translate;
mod workbench;

use std::process::ExitCode;

use args::{Args, Play, Subcommand};
use clap::Parser;
use failure::Failure;

/// Does what the command line asks.
pub fn run() -> ExitCode {
    let args = Args::parse();
    let result = match args
        .subcommand
        .unwrap_or(Subcommand::Play(Play { pack: None, options: args.play }))
    {
        Subcommand::Play(args) => play::run(&args),
        Subcommand::Host(args) => play::host(args),
        Subcommand::Join(args) => play::join(args),
        Subcommand::Replay(args) => replay::run(args),
        Subcommand::Completions { shell } => {
            let script = tomlquest_desktop::args::completions::<Args>(shell, "tomlquest");
            std::io::Write::write_all(&mut std::io::stdout(), &script).map_err(Failure::from)
        }
        Subcommand::Paths => survey::paths(),
        Subcommand::Packs { json } => survey::packs(json),
        Subcommand::Check(args) => authoring::check(&args),
        Subcommand::New(args) => authoring::new(&args),
        Subcommand::Stock(args) => stock::run(&args),
        Subcommand::Translate(args) => translate::run(&args),
        Subcommand::Export(args) => export::run(&args),
        Subcommand::Studio(args) => workbench::studio(&args),
        Subcommand::Lsp { .. } => workbench::lsp(),
        Subcommand::Schema => authoring::schema(),
        Subcommand::Show(args) => survey::show(&args),
        Subcommand::Map(args) => survey::map(&args),
        Subcommand::Sim(args) => args.run(),
        Subcommand::Compare(args) => args.run(),
        Subcommand::Sweep(args) => args.run(),
        Subcommand::Tune(args) => args.run(),
        Subcommand::Rank(args) => args.run(),
        Subcommand::Why(args) => args.run(),
        Subcommand::Balance(args) => args.run(),

        Subcommand::Solve(args) => args.run(),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
