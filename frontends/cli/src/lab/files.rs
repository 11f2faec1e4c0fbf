//! The files that games can be written to. Each is whole before any replaces an earlier one.

use std::io::{self, Write};
use std::path::PathBuf;

use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_driver::recording::Recorder;
use tomlquest_engine::pack::{Loaded, Setting};
use tomlquest_lab::{Plan, Rows, SimError, Start, follow};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Files {
    /// Write a row for each game to this file, or in a sweep for each value
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a page of charts to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the first game's commands to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub struct Drafts<'a> {
    files: &'a Files,
    inputs: &'a Inputs,
    outputs: Vec<Output>,
}

impl Files {
    /// Finds out now, and not after a long run, whether these and any `other` can be written. None is changed.
    pub fn drafts<'a>(
        &'a self,
        inputs: &'a Inputs,
        other: Option<&PathBuf>,
    ) -> Result<Drafts<'a>, Failure> {
        let paths = [&self.csv, &self.html, &self.record].into_iter().flatten().chain(other);
        inputs.check(paths.map(PathBuf::as_path))?;
        Ok(Drafts { files: self, inputs, outputs: Vec::new() })
    }

    pub fn is_any_wanted(&self) -> bool {
        self.csv.is_some() || self.html.is_some() || self.record.is_some()
    }
}

impl Drafts<'_> {
    pub fn add(
        &mut self,
        path: Option<&PathBuf>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.outputs.extend(path.map(|path| Output::write(path, self.inputs, write)).transpose()?);
        Ok(())
    }

    /// Has `play` write each game as it comes, if a CSV is wanted.
    pub fn with_rows<T>(
        &mut self,
        play: impl FnOnce(Option<&mut Rows<&mut dyn Write>>) -> Result<T, SimError>,
    ) -> Result<T, Failure> {
        let (files, mut played) = (self.files, Err(SimError::Stopped));
        if files.csv.is_none() {
            return Ok(play(None)?);
        }
        self.add(files.csv.as_ref(), |file| {
            let mut rows = Rows::new(file);
            played = play(Some(&mut rows));
            rows.finish()
        })?;
        Ok(played?)
    }

    pub fn page(&mut self, page: impl FnOnce() -> String) -> Result<(), Failure> {
        let files = self.files;
        self.add(files.html.as_ref(), |file| file.write_all(page().as_bytes()))
    }

    /// The first game of a plan, under the pack and the settings that its start has.
    pub fn recording(
        &mut self,
        (start, plan): (&Start, Plan),
        loaded: &Loaded,
        settings: &[Setting],
    ) -> Result<(), Failure> {
        let files = self.files;
        self.add(files.record.as_ref(), |file| {
            let mut game = start.game(plan.first_seed).map_err(io::Error::other)?;
            let mut recorder = Recorder::new(file);
            recorder.under(loaded, settings)?;
            let mut written = if start.is_a_save() {
                recorder.loaded_game(None, &game)
            } else {
                recorder.new_game(&game)
            };
            follow(plan.bot, &mut game, |seat, command, game| {
                if written.is_ok() {
                    written = recorder.record(seat, command, game);
                }
            });
            written.and_then(|()| recorder.end_game(&game))
        })
    }

    pub fn commit(self) -> Result<(), Failure> {
        Ok(self.outputs.into_iter().try_for_each(|file| file.commit().map(drop))?)
    }
}
