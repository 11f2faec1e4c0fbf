//! Keeps the recording of a game in play, if one was asked for.

use std::io;

use tomlquest_engine::game::{Command, Game, SeatId, Seating};
use tomlquest_screens::words::{Words, say};

use super::recorder::Recorder;
use crate::outside::Tape;
use crate::play::Session;

/// The lines that are not yet on the tape.
type Pending = Recorder<Vec<u8>>;

/// How a recorded game begins.
pub(crate) enum Beginning<'a> {
    New,
    /// From where it stands, with the name that it was loaded by.
    Loaded(Option<&'a str>),
    Seated(Seating),
}

/// An earlier file stays until there is a command to write, or the game ends well. If a write fails,
/// the recording stops and the game goes on, with the warning that is returned.
#[derive(Default)]
pub(crate) struct Taping(Option<(Pending, Box<dyn Tape>)>);

/// Done after each command, so that the recording of a crash holds what led to it.
fn flush(recorder: &mut Pending, tape: &mut dyn Tape) -> io::Result<()> {
    let text = std::mem::take(&mut recorder.out);
    if text.is_empty() { Ok(()) } else { tape.append(&text) }
}

impl Taping {
    pub fn on(tape: Option<Box<dyn Tape>>) -> Self {
        Self(tape.map(|tape| (Recorder::new(Vec::new()), tape)))
    }

    fn write(
        &mut self,
        words: &Words,
        write: impl FnOnce(&mut Pending, &mut dyn Tape) -> io::Result<()>,
    ) -> Option<String> {
        let (recorder, tape) = self.0.as_mut()?;
        let error = write(recorder, &mut **tape).err()?;
        self.0 = None;
        Some(say!(words, "record-failed", cause = error.to_string()))
    }

    pub fn begin(
        &mut self,
        how: Beginning<'_>,
        session: &Session,
        words: &Words,
    ) -> Option<String> {
        self.write(words, |recorder, tape| {
            recorder.under(&session.loaded, &session.origin.settings)?;
            match how {
                // A seed alone would not tell a replay of the unlocks.
                Beginning::New if session.has_unlocks => recorder.loaded_game(None, &session.game),
                Beginning::New => recorder.new_game(&session.game),
                Beginning::Loaded(name) => recorder.loaded_game(name, &session.game),
                Beginning::Seated(seating) => recorder.seated_game(seating, &session.game),
            }?;
            if tape.would_replace() { Ok(()) } else { flush(recorder, tape) }
        })
    }

    pub fn command(
        &mut self,
        seat: SeatId,
        command: Command,
        game: &Game,
        words: &Words,
    ) -> Option<String> {
        self.write(words, |recorder, tape| {
            recorder.record(seat, command, game).and_then(|()| flush(recorder, tape))
        })
    }

    /// The game in play is about to be replaced. Anything that goes wrong shows at the next write.
    pub fn end_game(&mut self, game: &Game) {
        if let Some((recorder, _)) = &mut self.0 {
            let _ = recorder.end_game(game);
        }
    }

    pub fn finish(&mut self, game: &Game, words: &Words) -> Option<String> {
        self.end_game(game);
        self.write(words, flush)
    }
}
