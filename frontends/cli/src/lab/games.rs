//! What the three commands share: which games to play, the progress bar, and the files to write.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tomlquest_common::library::Origin;
use tomlquest_common::recording::Recorder;
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::source::printable;
use tomlquest_lab::{Plan, Run, Temperament, play_as, write_csv};

use crate::failure::Failure;

/// Their rows take about 500 MB.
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
    pub json: bool,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page of charts to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the first game's commands to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn runs(text: &str) -> Result<NonZeroU32, &'static str> {
    let runs = text.parse().ok().filter(|runs: &NonZeroU32| runs.get() <= MOST_RUNS);
    runs.ok_or("write a whole number from 1 to 10000000; for more, join the --csv of several ranges of seeds")
}

fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "write a whole number from 1, or leave it out for one on each core")
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::new(format!("`{}` cannot be written: {cause}", path.display()))
}

impl Games {
    pub fn plan(&self) -> Plan {
        let mut plan = Plan::new(self.runs, self.seed);
        (plan.bot, plan.threads) = (self.bot, self.threads);
        plan
    }

    /// Finds out now, and not after a long run, whether the files can be written. None is changed.
    pub fn check_files(&self) -> Result<(), Failure> {
        let paths: Vec<&PathBuf> =
            [&self.csv, &self.html, &self.record].into_iter().flatten().collect();
        for (index, path) in paths.iter().enumerate() {
            if paths[..index].contains(path) {
                return Err(unwritable(path, "it is named twice"));
            }
            tomlquest_common::output::check_writable(path, None)
                .map_err(|error| unwritable(path, error))?;
        }
        Ok(())
    }

    pub fn wants_files(&self) -> bool {
        self.csv.is_some() || self.html.is_some() || self.record.is_some()
    }

    /// `origin` is that of the last run, whose first game is the one recorded.
    pub fn write_files(
        &self,
        runs: &[&Run],
        origin: &Origin,
        page: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        write_file(self.csv.as_deref(), |file| write_csv(runs, file))?;
        write_file(self.html.as_deref(), |file| file.write_all(page().as_bytes()))?;
        write_file(self.record.as_deref(), |file| {
            runs.last().map_or(Ok(()), |run| record(run, origin, file))
        })
    }
}

fn write_file(
    path: Option<&Path>,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let written = File::create(path)
        .map(BufWriter::new)
        .and_then(|mut file| write(&mut file).and_then(|()| file.flush()));
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(error.into()),
        written => written.map_err(|error| unwritable(path, error)),
    }
}

fn record(run: &Run, origin: &Origin, file: impl Write) -> io::Result<()> {
    let mut game = Game::new(run.pack.clone(), run.plan.first_seed).map_err(io::Error::other)?;
    let mut recorder = Recorder::start(file, origin)?;
    let mut written = recorder.first_game(game.seed(), game.view(SeatId::FIRST));
    play_as(run.plan.bot, &mut game, |command, view| {
        if written.is_ok() {
            written = recorder.record(command, view);
        }
    });
    written
}

/// It shows only on a terminal, and is gone once dropped. With no length, it only counts.
pub fn progress_bar(games: Option<u64>) -> ProgressBar {
    let template = if games.is_some() {
        "{bar:40} {human_pos}/{human_len} games, {eta} left"
    } else {
        "{spinner} {msg}; {human_pos} games so far"
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    games
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// A report holds a pack's ids, which could hold anything.
pub fn print(report: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(report.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}
