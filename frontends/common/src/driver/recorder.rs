//! Keeps the recording of a game in play, if one was asked for.

use std::fs::File;
use std::io::{self, BufWriter};

use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::save::native;

use super::Driver;
use crate::library::Origin;
use crate::recording::Recorder;
use crate::words::say;

type Tape = Recorder<BufWriter<File>>;

#[derive(Default)]
pub(super) enum Recording {
    #[default]
    Off,
    /// The file is there, and no game has begun.
    Blank(BufWriter<File>),
    /// With what its last game is played with.
    Running(Tape, Origin),
}

impl Driver {
    /// Adds to the recording; `write` is told whether it is the first thing there. If that fails,
    /// the recording stops and the game goes on, with the warning that is returned.
    pub(super) fn record(
        &mut self,
        write: impl FnOnce(&mut Tape, &Game, bool) -> io::Result<()>,
    ) -> Option<String> {
        let (tape, is_first) = match std::mem::take(&mut self.recording) {
            Recording::Off => return None,
            Recording::Blank(file) => (Recorder::start(file, &self.session.origin), true),
            Recording::Running(tape, _) => (Ok(tape), false),
        };
        // Flushed each time, so that the recording of a crash holds what led to it.
        match tape.and_then(|mut tape| {
            write(&mut tape, &self.session.game, is_first)
                .and_then(|()| tape.flush())
                .map(|()| tape)
        }) {
            Ok(tape) => self.recording = Recording::Running(tape, self.session.origin.clone()),
            Err(error) => {
                return Some(say!(self.words, "record-failed", cause = error.to_string()));
            }
        }
        None
    }

    /// For a game that has no save to copy in: it names its pack again, and `write` begins it.
    pub(super) fn record_afresh(
        &mut self,
        write: impl FnOnce(&mut Tape, &Game) -> io::Result<()>,
    ) -> Option<String> {
        let origin = self.session.origin.clone();
        self.record(|tape, game, is_first| {
            if !is_first {
                tape.another(&origin)?;
            }
            write(tape, game)
        })
    }

    pub(super) fn record_new_game(&mut self) -> Option<String> {
        let is_other_pack = matches!(&self.recording, Recording::Running(_, origin) if *origin != self.session.origin);
        // `new` alone would not tell a replay of the other pack, or of the unlocks.
        if self.session.has_unlocks || is_other_pack {
            return self.record_load(None);
        }
        self.record(|tape, game, is_first| {
            let (seed, view) = (game.seed(), game.view(SeatId::FIRST));
            if is_first { tape.first_game(seed, view) } else { tape.new_game(seed, view) }
        })
    }

    pub(super) fn record_load(&mut self, name: Option<&str>) -> Option<String> {
        if matches!(self.recording, Recording::Off) {
            return None;
        }
        if self.pack().showdown.is_some() {
            return self.record_afresh(|tape, game| {
                tape.first_game(game.seed(), game.view(SeatId::FIRST))
            });
        }
        let save = native::write(&self.session.game, &self.session.header())
            .map_err(|faults| io::Error::other(super::saving::brief(&faults)));
        self.record(|tape, game, _| tape.loaded_game(name, &save?, game.view(SeatId::FIRST)))
    }
}
