//! This computer's clock and randomness.

use std::io;
use std::time::{Duration, Instant};

use tomlquest_driver::outside::Machine;

pub(crate) struct ThisMachine {
    started: Instant,
}

impl ThisMachine {
    pub fn new() -> Self {
        Self { started: Instant::now() }
    }
}

impl Machine for ThisMachine {
    fn uptime(&self) -> Duration {
        self.started.elapsed()
    }

    fn timestamp(&self) -> String {
        jiff::Timestamp::now().to_string()
    }

    fn fill_random(&self, bytes: &mut [u8]) -> io::Result<()> {
        getrandom::fill(bytes).map_err(|error| io::Error::other(error.to_string()))
    }
}
