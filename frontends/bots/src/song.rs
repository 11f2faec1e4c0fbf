//! Playing a song.

use tomlquest_engine::game::{Command, View};

/// The right command for this beat, unless the bot slips and strikes a lane too many.
pub(crate) fn action(view: View<'_>, slips: impl FnOnce() -> bool) -> Command {
    let Some(performance) =
        view.performance().filter(|performance| !performance.is_over(view.pack()))
    else {
        return Command::Leave;
    };
    let (row, lanes) = (performance.row(performance.beat), view.pack()[performance.song].lanes);
    let right =
        if row.is_tail { Command::Hold(row.chord, None) } else { Command::Strike(row.chord, None) };
    if row.chord.is_empty() || view.check(right).is_err() {
        return Command::Wait;
    }
    match (0..lanes).find(|&lane| !row.chord.has(lane)).filter(|_| row.is_head() && slips()) {
        Some(lane) => Command::Strike(row.chord.with(lane, true), None),
        None => right,
    }
}
