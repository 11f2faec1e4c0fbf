//! The engine as it is built for browsers, and where that is kept.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tomlquest_desktop::places::{data_folder, program_folder};
use tomlquest_engine::pack::SCHEMA;
use tomlquest_engine::source::{Diagnostic, Diagnostics};

const FOLDER: &str = "web-runtime";
const HELP: &str = "in tomlquest's source folder, run `./with-web`; for an installed tomlquest, `./with-web --install`";

/// All of a page that is the same for every game.
pub struct Runtime {
    /// Gzipped.
    pub(super) wasm: Vec<u8>,
    pub(super) script: String,
    pub(super) style: String,
}

impl Runtime {
    /// Where `TOMLQUEST_RUNTIME` says, or else beside this program, above it as in a checkout, or in the user's data folder.
    pub fn places() -> Vec<PathBuf> {
        if let Some(named) = env::var_os("TOMLQUEST_RUNTIME").filter(|it| !it.is_empty()) {
            return vec![named.into()];
        }
        let own = program_folder();
        let above = own.as_deref().and_then(Path::parent).map(Path::to_owned);
        [own, above, data_folder()].into_iter().flatten().map(|it| it.join(FOLDER)).collect()
    }

    /// The first that was built for this version of the pack format.
    pub fn find() -> Result<Self, Diagnostics> {
        let places = Vec::from_iter(Self::places().into_iter().filter(|it| it.is_dir()));
        let fits = |place: &&PathBuf| {
            fs::read(place.join("schema.json")).is_ok_and(|it| it == SCHEMA.as_bytes())
        };
        let problem = match (places.iter().find(fits), places.first()) {
            (Some(place), _) => match Self::read(place) {
                Ok(runtime) => return Ok(runtime),
                Err(error) => format!(
                    "the runtime for browsers in `{}` cannot be read: {error}",
                    place.display()
                ),
            },
            (None, Some(place)) => format!(
                "the runtime for browsers in `{}` is of another version of tomlquest",
                place.display()
            ),
            (None, None) => "the runtime for browsers has not been built".to_owned(),
        };
        Err(Diagnostic::error(&problem, Some(HELP)).into())
    }

    fn read(place: &Path) -> io::Result<Self> {
        let wasm = fs::read(place.join("game.wasm.gz"))?;
        io::copy(&mut flate2::read::GzDecoder::new(&wasm[..]), &mut io::sink())?;
        Ok(Self {
            wasm,
            script: fs::read_to_string(place.join("page.js"))?,
            style: fs::read_to_string(place.join("page.css"))?,
        })
    }
}
