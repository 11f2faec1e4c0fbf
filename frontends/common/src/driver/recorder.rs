//! Keeps the recording of a game in play, if one was asked for.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use tomlquest_engine::game::{Command, Game, SeatId, Seating};

use super::Driver;
use super::session::Session;
use crate::files::{Inputs, Output};
use crate::recording::Recorder;
use crate::words::say;

type Tape = Recorder<Vec<u8>>;

/// An earlier file stays until there is a command to write, or the game ends well.
pub(super) struct Recording {
    tape: Tape,
    path: PathBuf,
    inputs: Inputs,
    file: Option<File>,
}

impl Recording {
    pub fn new(path: PathBuf, inputs: Inputs) -> Self {
        Self { tape: Recorder::new(Vec::new()), path, inputs, file: None }
    }

    /// Done after each command, so that the recording of a crash holds what led to it.
    fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::take(&mut self.tape.out);
        match &mut self.file {
            _ if text.is_empty() => {}
            Some(file) => file.write_all(&text)?,
            None => {
                let file = Output::write(&self.path, &self.inputs, |out| out.write_all(&text));
                let file = file.and_then(Output::commit);
                self.file =
                    Some(file.map_err(|faults| io::Error::other(super::saving::brief(&faults)))?);
            }
        }
        Ok(())
    }
}

impl Driver {
    /// If that fails, the recording stops and the game goes on, with the warning that is returned.
    fn record(
        &mut self,
        write: impl FnOnce(&mut Recording, &Session) -> io::Result<()>,
    ) -> Option<String> {
        let error = write(self.recording.as_mut()?, &self.session).err()?;
        self.recording = None;
        Some(say!(self.words, "record-failed", cause = error.to_string()))
    }

    fn record_start(
        &mut self,
        begin: impl FnOnce(&mut Tape, &Game) -> io::Result<()>,
    ) -> Option<String> {
        self.record(|recording, session| {
            recording.tape.under(&session.loaded, &session.origin.settings)?;
            begin(&mut recording.tape, &session.game)?;
            let would_replace = recording.file.is_none() && recording.path.is_file();
            if would_replace { Ok(()) } else { recording.flush() }
        })
    }

    pub(super) fn record_new_game(&mut self) -> Option<String> {
        // A seed alone would not tell a replay of the unlocks.
        match self.session.has_unlocks {
            true => self.record_load(None),
            false => self.record_start(Tape::new_game),
        }
    }

    pub(super) fn record_load(&mut self, name: Option<&str>) -> Option<String> {
        self.record_start(|tape, game| tape.loaded_game(name, game))
    }

    pub(super) fn record_seated_game(&mut self, seating: Seating) -> Option<String> {
        self.record_start(|tape, game| tape.seated_game(seating, game))
    }

    pub(super) fn record_command(&mut self, seat: SeatId, command: Command) -> Option<String> {
        self.record(|recording, session| {
            recording.tape.record(seat, command, &session.game).and_then(|()| recording.flush())
        })
    }

    /// The game in play is about to be replaced. Anything that goes wrong shows at the next write.
    pub(super) fn record_end_of_game(&mut self) {
        if let Some(recording) = &mut self.recording {
            let _ = recording.tape.end_game(&self.session.game);
        }
    }

    pub(super) fn finish_recording(&mut self) -> Option<String> {
        self.record_end_of_game();
        self.record(|recording, _| recording.flush())
    }
}
