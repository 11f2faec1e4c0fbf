//! The player's files, as a driver asks for them.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tomlquest_driver::outside::{Files, Tape, Watcher};
use tomlquest_driver::saves::SaveFolder;
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use crate::Place;
use crate::files::{self, Inputs, Output};
use crate::watcher::FolderWatcher;

pub(crate) struct Disk {
    pub saves: Place,
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostics> {
        files::read(path)
    }

    fn saves_of(&self, pack: &Pack) -> Option<SaveFolder> {
        self.saves.folder_for(pack)
    }

    fn is_needed(&self, path: &Path, inputs: Vec<PathBuf>) -> bool {
        Inputs::default().and(inputs).use_of(path).is_some()
    }

    fn open_tape(&self, path: &Path, inputs: Vec<PathBuf>) -> Result<Box<dyn Tape>, Diagnostics> {
        let inputs = Inputs::default().and(inputs);
        inputs.check([path])?;
        Ok(Box::new(TapeFile { path: path.to_owned(), inputs, file: None }))
    }

    fn watcher(&self, wake: Box<dyn Fn() + Send>) -> io::Result<Box<dyn Watcher>> {
        Ok(Box::new(FolderWatcher::new(wake).map_err(io::Error::other)?))
    }
}

struct TapeFile {
    path: PathBuf,
    inputs: Inputs,
    /// Once it has been written to.
    file: Option<File>,
}

impl Tape for TapeFile {
    fn would_replace(&self) -> bool {
        self.file.is_none() && self.path.is_file()
    }

    fn append(&mut self, text: &[u8]) -> io::Result<()> {
        if let Some(file) = &mut self.file {
            return file.write_all(text);
        }
        let file = Output::write(&self.path, &self.inputs, |out| out.write_all(text));
        let cause = |faults: Diagnostics| {
            io::Error::other(faults.iter().map(Diagnostic::brief).collect::<String>())
        };
        self.file = Some(file.and_then(Output::commit).map_err(cause)?);
        Ok(())
    }
}
