//! The terminal's modes, between two prompts and at the end.

/// Keeps keys typed ahead from being echoed over the screen, and puts the modes back when dropped,
/// even if the line editor is in the middle of a line.
pub struct Modes {
    #[cfg(unix)]
    original: Option<rustix::termios::Termios>,
}

#[cfg(unix)]
mod unix {
    use std::io;

    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    impl super::Modes {
        pub fn hold() -> Self {
            let original = tcgetattr(io::stdin()).ok();
            if let Some(mut quiet) = original.clone() {
                quiet.local_modes.remove(LocalModes::ECHO | LocalModes::ICANON);
                // Failing only lets some keys show.
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, &quiet);
            }
            Self { original }
        }
    }

    impl Drop for super::Modes {
        fn drop(&mut self) {
            if let Some(original) = &self.original {
                // It fails only if the terminal is gone.
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, original);
            }
        }
    }
}

#[cfg(not(unix))]
impl Modes {
    pub fn hold() -> Self {
        Self {}
    }
}
