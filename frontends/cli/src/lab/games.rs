//! What the three commands share: which games to play, the progress bar, and the files to write.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_driver::recording::Recorder;
use tomlquest_engine::game::Game;
use tomlquest_engine::pack::{Loaded, Setting};
use tomlquest_engine::source::printable;
use tomlquest_lab::{Plan, Run, Temperament, follow, write_csv};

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

impl Games {
    pub fn plan(&self) -> Plan {
        let mut plan = Plan::new(self.runs, self.seed);
        (plan.bot, plan.threads) = (self.bot, self.threads);
        plan
    }

    /// Finds out now, and not after a long run, whether the files can be written. None is changed.
    pub fn check_files(&self, inputs: &Inputs) -> Result<(), Failure> {
        let paths = [&self.csv, &self.html, &self.record].into_iter().flatten();
        Ok(inputs.check(paths.map(PathBuf::as_path))?)
    }

    pub fn wants_files(&self) -> bool {
        self.csv.is_some() || self.html.is_some() || self.record.is_some()
    }

    /// The files, each whole and none yet in its place. The pack and the settings are those of the
    /// last run, whose first game is the one recorded.
    pub fn draft_files(
        &self,
        inputs: &Inputs,
        runs: &[&Run],
        (loaded, settings): (&Loaded, &[Setting]),
        page: impl Fn() -> String,
    ) -> Result<Vec<Output>, Failure> {
        type Writer<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;
        let files: [(_, Writer<'_>); 3] = [
            (&self.csv, &|file| write_csv(runs, file)),
            (&self.html, &|file| file.write_all(page().as_bytes())),
            (&self.record, &|file| {
                runs.last().map_or(Ok(()), |run| record(run, loaded, settings, file))
            }),
        ];
        let files = files.into_iter().filter_map(|(path, write)| Some((path.as_ref()?, write)));
        files.map(|(path, write)| Ok(Output::write(path, inputs, write)?)).collect()
    }
}

pub fn commit(files: Vec<Output>) -> Result<(), Failure> {
    Ok(files.into_iter().try_for_each(|file| file.commit().map(drop))?)
}

fn record(run: &Run, loaded: &Loaded, settings: &[Setting], file: impl Write) -> io::Result<()> {
    let mut game = Game::new(run.pack.clone(), run.plan.first_seed).map_err(io::Error::other)?;
    let mut recorder = Recorder::new(file);
    let mut written = recorder.under(loaded, settings).and_then(|()| recorder.new_game(&game));
    follow(run.plan.bot, &mut game, |seat, command, game| {
        if written.is_ok() {
            written = recorder.record(seat, command, game);
        }
    });
    written.and_then(|()| recorder.end_game(&game))
}

/// It shows only on a terminal, and is gone once dropped. With no length, it only counts.
pub fn progress_bar(games: Option<u64>) -> ProgressBar {
    let Some(games) = games else { return counter("{spinner} {msg}; {human_pos} games so far") };
    let bar = counter("{bar:40} {human_pos}/{human_len} games, {eta} left");
    bar.set_length(games);
    bar
}

/// The same, in any words.
pub fn counter(template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A report holds a pack's ids, which could hold anything.
pub fn print(report: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(report.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?)
}
