//! All that the main loop can hear.

use tomlquest_driver::Push;
use tomlquest_engine::pack::Direction;

/// One that is pressed while a game is live.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Arrow(Direction),
    Letter(char),
    Pause,
}

impl Key {
    /// What a letter means while a game is live.
    pub fn of_letter(letter: char) -> Self {
        match letter.to_ascii_lowercase() {
            'p' | ':' | '/' => Self::Pause,
            letter => Self::Letter(letter),
        }
    }
}

pub enum Input {
    /// With how it is pushed, on a terminal that says when a key is let go.
    Key(Key, Option<Push>),
    /// The terminal will say so from here on, or has lost the keyboard. Either way, no key is down.
    NoKeyDown,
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
