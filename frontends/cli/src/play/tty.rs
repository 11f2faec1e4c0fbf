//! The terminal's modes: between two prompts, across a suspension, and at the end.

/// Keeps keys typed ahead from being echoed over the screen, and puts the modes back when dropped,
/// even if the line editor is in the middle of a line.
pub struct Modes(());

impl Modes {
    pub fn hold() -> Self {
        system::hold();
        // A release build does not unwind, so a panic would drop nothing.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            system::give_back();
            report(panic);
        }));
        Self(())
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        system::give_back();
    }
}

pub use system::suspend;
#[cfg(unix)]
pub use system::{stop, take_again};

#[cfg(unix)]
mod system {
    use std::io;
    use std::sync::OnceLock;

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use rustix::termios::{InputModes, LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};

    static ORIGINAL: OnceLock<Termios> = OnceLock::new();

    /// The original modes, less these. It fails only if the terminal is gone.
    fn set_without(local: LocalModes, input: InputModes) {
        if let Some(mut modes) = ORIGINAL.get().cloned() {
            modes.local_modes.remove(local);
            modes.input_modes.remove(input);
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
        }
    }

    pub fn hold() {
        tcgetattr(io::stdin()).into_iter().for_each(|modes| _ = ORIGINAL.set(modes));
        set_without(LocalModes::ECHO | LocalModes::ICANON, InputModes::empty());
    }

    pub fn give_back() {
        super::super::releases::end();
        set_without(LocalModes::empty(), InputModes::empty());
    }

    /// After a stop, the modes that the line editor believes it still has.
    pub fn take_again() {
        set_without(
            LocalModes::ECHO | LocalModes::ICANON | LocalModes::IEXTEN | LocalModes::ISIG,
            InputModes::ICRNL | InputModes::IXON,
        );
    }

    /// With no shell above it, nothing could wake the program again.
    fn is_a_job() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Does what Ctrl-Z would, were the line editor not reading it as a key.
    pub fn suspend() {
        if is_a_job() {
            // First, since the shell takes the terminal as soon as any wrapper has stopped.
            give_back();
            let _ = kill_current_process_group(Signal::TSTP);
        }
    }

    /// Answers the signal to stop.
    pub fn stop() {
        if is_a_job() {
            if rustix::termios::tcgetpgrp(io::stdin()).ok().is_none_or(|front| front == getpgrp()) {
                give_back();
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub fn hold() {}
    pub fn give_back() {}
    pub fn suspend() {}
}
