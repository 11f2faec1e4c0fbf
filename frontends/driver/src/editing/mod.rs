//! Following the edits of a pack that is in play.

mod differences;
mod watch;

pub(crate) use differences::{changes_between, new_faults, refusal_of_edit};
pub(crate) use watch::Watch;
