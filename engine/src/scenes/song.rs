//! Playing a song. Its tick is a beat, and no turn passes on the map.

use super::command::Command;
use crate::pack::{Chord, SongId};
use crate::rules::{Rules, Situation};
use crate::state::{Refusal, SeatId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Beat,
    Strike(u32, Chord),
    Hold(u32),
    Again(SongId),
    Leave,
}

pub(super) fn check(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    let performance = at.state.performance.as_ref().ok_or(Refusal::NotPlaying)?;
    let is_over = performance.is_over(at.pack);
    match command {
        Command::Wait | Command::Again if at.seat != SeatId::FIRST => Err(Refusal::OnlyFirstSeat),
        Command::Again if is_over => Ok(Deed::Again(performance.song)),
        Command::Leave if performance.tallies.len() == 1 => Ok(Deed::Leave),
        _ if is_over => Err(Refusal::MustChoose),
        Command::Wait => Ok(Deed::Beat),
        Command::Strike(chord, beat) => {
            at.check_strike(performance, beat).map(|beat| Deed::Strike(beat, chord))
        }
        Command::Hold(chord, beat) => at.check_hold(performance, chord, beat).map(Deed::Hold),
        _ => Err(Refusal::InSong),
    }
}

pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) {
    match deed {
        Deed::Beat => rules.next_beat(),
        Deed::Strike(beat, chord) => rules.play_row(beat, Some(chord)),
        Deed::Hold(beat) => rules.play_row(beat, None),
        Deed::Again(song) => rules.begin_song(song),
        Deed::Leave => rules.leave_song(),
    }
}

/// Of all the strikes, only the right one is listed.
pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let Some(performance) = &at.state.performance else { return Vec::new() };
    let row = performance.row(performance.beat);
    let commands = [
        row.is_head().then_some(Command::Strike(row.chord, None)),
        row.is_tail.then_some(Command::Hold(row.chord, None)),
        Some(if performance.is_over(at.pack) { Command::Again } else { Command::Wait })
            .filter(|_| at.seat == SeatId::FIRST),
        (performance.tallies.len() == 1).then_some(Command::Leave),
    ];
    commands.into_iter().flatten().collect()
}
