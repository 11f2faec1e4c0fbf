//! `replay`.

use std::io::{self, Write};

use tomlquest_desktop::files::read_text;
use tomlquest_desktop::places::usual_library;
use tomlquest_driver::replay::{Changes, Replayed, replay};
use tomlquest_engine::source::printable;

use crate::args;
use crate::failure::{Failure, warn_of};

pub fn run(args: args::Replay) -> Result<(), Failure> {
    let (name, text) = (args.file.display().to_string(), read_text(&args.file)?);
    let changes = Changes { set: args.changes.set, difficulty: args.changes.difficulty };
    let Replayed {
        commands, checksums, is_end_checked, skipped, scene, turn, changed_pack, ..
    } = replay(&name, &text, usual_library(), args.pack, changes)?;
    if skipped > 0 {
        warn_of(&[format!("lines that are not game commands were passed over: {skipped}")]);
    }
    let note = changed_pack.map(|id| {
        let typed = crate::shell::quoted(&printable(&id));
        format!("\nThat is under the rules that it was made under. The pack has others now: to try those, add --pack {typed}")
    });
    let verdict = match (checksums, is_end_checked) {
        (0, _) => "plays, but has no checksum to compare",
        (_, false) => {
            "plays the same as far as its checksums go, but lacks the last, so it may be cut short"
        }
        _ => "plays back the same",
    };
    Ok(writeln!(
        io::stdout(),
        "The recording {verdict}. Commands: {commands}. Last turn: {turn}. Last scene: {scene}.{}",
        note.unwrap_or_default()
    )?)
}
