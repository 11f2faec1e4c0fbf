//! The keys of a song: which lanes are down, and the commands that they come to.

use tomlquest_engine::game::{Command, Judgement};
use tomlquest_engine::pack::Chord;

use super::{Driver, Push, Reply};

#[derive(Clone, Copy, Default)]
pub(super) struct Strum {
    down: Chord,
    /// Tapped since the last beat, on a keyboard that does not say when a key is let go.
    typed: Chord,
    /// The last judgement, with the beat on which it came.
    pub verdict: Option<(Judgement, u32)>,
}

impl Strum {
    pub fn held(self) -> Chord {
        self.down.lanes().chain(self.typed.lanes()).collect()
    }

    pub fn let_go(&mut self) {
        (self.down, self.typed) = Default::default();
    }
}

impl Driver {
    /// Takes account of the key of a lane, which is counted from 0.
    pub fn finger(&mut self, lane: u8, push: Push) -> Reply {
        let strum = &mut self.live.strum;
        match push {
            Push::Hold | Push::Release => strum.down = strum.down.with(lane, push == Push::Hold),
            Push::Tap | Push::Repeat => strum.typed = strum.typed.with(lane, true),
        }
        self.try_command(Command::Hold(self.live.strum.held(), None))
    }

    /// Strikes the lanes that are held.
    pub fn strike(&mut self) -> Reply {
        self.act(Command::Strike(self.live.strum.held(), None))
    }

    /// A new beat has come, and a long note may go on.
    pub(super) fn strum_on(&mut self) -> Reply {
        self.live.strum.typed = Chord::default();
        self.try_command(Command::Hold(self.live.strum.held(), None))
    }
}
