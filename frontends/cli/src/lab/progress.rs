//! The progress bar, and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;
use tomlquest_engine::source::printable;
use tomlquest_lab::Progress;

use crate::failure::Failure;

/// A bar in any words. It shows only on a terminal, and is gone once dropped.
pub fn bar(template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

pub struct Meter {
    bar: ProgressBar,
    is_stopped: Arc<AtomicBool>,
}

impl Meter {
    /// From now on, Ctrl-C ends the work with what there is. A second one ends the program.
    pub fn start() -> Result<Self, Failure> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, is_stopped.clone())
            .and_then(|_| flag::register(SIGINT, is_stopped.clone()))
            .map_err(Failure::new)?;
        Ok(Self {
            bar: bar("{bar:24} {human_pos} games, about {eta} left: {wide_msg}"),
            is_stopped,
        })
    }

    /// Takes the bar away. What it gives is for the command to end with.
    pub fn finish(self) -> Result<(), Failure> {
        if self.is_stopped() { Err(Failure::Stopped) } else { Ok(()) }
    }
}

impl Progress for Meter {
    fn played(&self) {
        self.bar.inc(1);
    }

    fn expect(&self, what: &str, games: u64) {
        self.bar.set_length(self.bar.position().saturating_add(games));
        self.bar.set_message(printable(what).into_owned());
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}
