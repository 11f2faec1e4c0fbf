//! A folder in which this system's executables play one game.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_desktop::places::{GAME_FILE, program_folder};
use tomlquest_desktop::scaffold::check_vacant;
use tomlquest_driver::fnv;
use tomlquest_engine::pack::SCHEMA;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

use super::{Export, LICENCES_FILE};

/// The executables of a folder that was written.
pub struct Programs {
    /// The window's first.
    pub paths: Vec<PathBuf>,
    /// Why there is no window, if there is none.
    pub warning: Option<String>,
}

/// Whether a game can be exported to a folder: it is new, empty, or an earlier export.
pub fn check_folder(folder: &Path) -> Result<(), Diagnostics> {
    if folder.join(GAME_FILE).is_file() { Ok(()) } else { check_vacant(folder) }
}

/// The window's executable, if one that reads the same packs is beside this one.
fn window() -> Result<PathBuf, String> {
    let lacking = |why: &str| {
        format!(
            "the game will play only in a terminal, since `tomlquest-sdl` {why}; `./play-in-window --version` builds it"
        )
    };
    let path = program_folder().unwrap_or_default().join(format!("tomlquest-sdl{EXE_SUFFIX}"));
    if !path.is_file() {
        return Err(lacking("is not beside this program"));
    }
    let said = Command::new(&path).arg("--schema-hash").stdin(Stdio::null()).output();
    match said
        .is_ok_and(|it| it.stdout.trim_ascii() == fnv(SCHEMA.as_bytes()).to_string().as_bytes())
    {
        true => Ok(path),
        false => Err(lacking("does not start, or is of another version")),
    }
}

impl Export {
    /// Replaces an earlier export's files, once all are whole, and no others.
    pub fn write_folder(&self, folder: &Path) -> Result<Programs, Diagnostics> {
        check_folder(folder)?;
        let made = Vec::from_iter(
            folder.ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()),
        );
        self.fill(folder).inspect_err(|_| made.iter().for_each(|it| _ = fs::remove_dir(it)))
    }

    fn fill(&self, folder: &Path) -> Result<Programs, Diagnostics> {
        let failed = |error: io::Error| {
            Diagnostic::error(&format!("`{}` cannot be written: {error}", folder.display()), None)
        };
        fs::create_dir_all(folder).map_err(failed)?;
        let (window, inputs) = (window(), Inputs::default());
        let stem = self.pack().id.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let sources = Vec::from_iter(
            window.clone().into_iter().chain([std::env::current_exe().map_err(failed)?]),
        );
        let paths =
            ["", "-terminal"].map(|ending| folder.join(format!("{stem}{ending}{EXE_SUFFIX}")));
        let copy = |(source, path): (&PathBuf, &PathBuf)| {
            Output::write(path, &inputs, |out| io::copy(&mut File::open(source)?, out).map(drop))
        };
        let programs: Vec<Output> =
            sources.iter().zip(&paths).map(copy).collect::<Result<_, _>>()?;
        let write = |name: &str, bytes: &[u8]| {
            Output::write(&folder.join(name), &inputs, |out| out.write_all(bytes))
        };
        for output in
            [write(LICENCES_FILE, self.licences().as_bytes())?, write(GAME_FILE, self.bundle())?]
        {
            output.commit()?;
        }
        for (program, source) in programs.into_iter().zip(&sources) {
            let file = program.commit()?;
            fs::metadata(source)
                .and_then(|it| file.set_permissions(it.permissions()))
                .map_err(failed)?;
        }
        // One from an earlier export might not read this game.
        paths.iter().skip(sources.len()).for_each(|it| _ = fs::remove_file(it));
        Ok(Programs { paths: paths[..sources.len()].to_vec(), warning: window.err() })
    }
}
