//! All that the main loop can hear.

use tomlquest_engine::pack::Direction;

/// One that is pressed while a game is live.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Arrow(Direction),
    Letter(char),
    Pause,
}

pub enum Input {
    Key(Key),
    Line(String),
    /// An arrow key on an empty line.
    Arrow(Direction),
    /// The screen has changed size, or Ctrl-L was pressed.
    Repaint,
    /// The program was stopped, and is going on.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only a signal tells of it"))]
    Woken,
    /// A file of the pack was saved.
    Edited,
    /// Another player has sent something.
    News,
    /// Ctrl-C or Ctrl-D.
    Interrupt,
    /// The end of input, or a signal to stop.
    End,
}
