//! Why the page does not get what it asked for.

use serde_json::Value;
use tomlquest_engine::source::{Diagnostics, Severity};
use tomlquest_lab::SimError;

#[derive(Debug)]
pub enum Refusal {
    Unfit(String),
    /// What was to be changed is no longer as the page saw it, but as here.
    Overtaken(String, Value),
}

pub type Answer<T = Value> = Result<T, Refusal>;

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Unfit(cause)
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self::Unfit(cause.to_owned())
    }
}

impl From<Diagnostics> for Refusal {
    fn from(faults: Diagnostics) -> Self {
        let errors = faults.iter().filter(|it| it.severity == Severity::Error).take(3);
        Self::Unfit(Vec::from_iter(errors.map(|it| it.brief())).join("\n"))
    }
}

impl From<SimError> for Refusal {
    fn from(error: SimError) -> Self {
        match error {
            SimError::Input(faults) => faults.into(),
            other => Self::Unfit(other.to_string()),
        }
    }
}
