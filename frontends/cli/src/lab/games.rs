//! Which games to play, and how to tell of them.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};

use serde_json::Value;
use tomlquest_engine::source::printable;
use tomlquest_lab::{Lab, Plan, Progress, SimError, Temperament};

use super::progress::Meter;
use crate::failure::Failure;
use crate::survey::print_json;

const MOST_RUNS: u32 = 10_000_000;

#[derive(clap::Args)]
pub struct Games {
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "200", value_parser = runs)]
    runs: NonZeroU32,
    /// The first game's seed; each next game takes the next
    #[arg(long, value_name = "FIRST", default_value_t = 0)]
    seed: u64,
    /// Who plays: careful, casual or reckless
    #[arg(long, default_value_t)]
    bot: Temperament,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn runs(text: &str) -> Result<NonZeroU32, &'static str> {
    let runs = text.parse().ok().filter(|runs: &NonZeroU32| runs.get() <= MOST_RUNS);
    runs.ok_or("write a whole number from 1 to 10000000; for more, join the --csv of several ranges of seeds")
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "write a whole number from 1, or leave it out for one on each core")
}

impl Games {
    pub fn plan(&self) -> Plan {
        let mut plan = Plan::new(self.runs, self.seed);
        plan.bot = self.bot;
        plan
    }

    pub fn lab<'a>(&self, progress: &'a dyn Progress) -> Result<Lab<'a>, SimError> {
        Lab::new(self.threads, progress)
    }

    /// Does some work under a progress bar. With its result comes what the command is to end with.
    pub fn in_the_lab<T>(
        &self,
        work: impl FnOnce(&Lab<'_>) -> Result<T, Failure>,
    ) -> Result<(T, Result<(), Failure>), Failure> {
        let meter = Meter::start()?;
        let result = work(&self.lab(&meter)?)?;
        Ok((result, meter.finish()))
    }

    pub fn tell(
        &self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        if self.json { print_json(&json()) } else { print(&text()) }
    }
}

/// A report holds a pack's ids, which could hold anything.
pub fn print(report: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(report.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}
