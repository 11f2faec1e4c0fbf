//! `replay`.

use std::io::{self, Write};

use tomlquest_common::library::Library;
use tomlquest_common::replay::{Replayed, replay};

use crate::args;
use crate::failure::{Failure, warn_of};

pub fn run(args: args::Replay) -> Result<(), Failure> {
    let Replayed { commands, checksums, skipped, scene, turn, .. } =
        replay(&args.file, Library::usual(), args.pack, args.changes)?;
    if skipped > 0 {
        warn_of(&[format!("lines that are not game commands were passed over: {skipped}")]);
    }
    let verdict =
        if checksums > 0 { "plays back the same" } else { "plays, but has no checksum to compare" };
    Ok(writeln!(
        io::stdout(),
        "The recording {verdict}. Commands: {commands}. Last turn: {turn}. Last scene: {scene}."
    )?)
}
