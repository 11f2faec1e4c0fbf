//! Why a command ended early, and saying so.

use std::io::{self, Write};
use std::process::ExitCode;

use tomlquest_engine::source::{Diagnostic, Diagnostics, printable};

use crate::draw::Colors;

pub enum Failure {
    /// The input is at fault.
    Input(Diagnostics),
    /// It is, and that has been said.
    Told,
    /// Standard output could not be written to.
    Output(io::Error),
    /// The user pressed Ctrl-C, and has had what there was by then.
    Stopped,
}

impl Failure {
    pub fn new(message: impl std::fmt::Display) -> Self {
        Diagnostic::error(&message.to_string(), None).into()
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Input(faults) => warn(&faults),
            Self::Told => {}
            // As a shell has it for any program that Ctrl-C ends.
            Self::Stopped => return ExitCode::from(130),
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Output(error) => warn(
                &Diagnostic::error(&format!("the output cannot be written: {error}"), None).into(),
            ),
        }
        ExitCode::FAILURE
    }
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self::Input(faults)
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Input(fault.into())
    }
}

impl From<tomlquest_lab::SimError> for Failure {
    fn from(error: tomlquest_lab::SimError) -> Self {
        match error {
            tomlquest_lab::SimError::Input(faults) => Self::Input(faults),
            tomlquest_lab::SimError::Stopped => Self::Stopped,
            other => Self::new(other),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Prints faults on standard error.
pub fn warn(faults: &Diagnostics) {
    if !faults.is_empty() {
        let colored = Colors::of(&io::stderr()) != Colors::None;
        // With standard error gone, there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "{}", faults.render(colored));
    }
}

/// Prints warnings that have no place in a file.
pub fn warn_of(warnings: &[String]) {
    let _ = warnings
        .iter()
        .try_for_each(|warning| writeln!(io::stderr(), "warning: {}", printable(warning)));
}
