//! The pack that is studied, and the save that its games go on from.

use std::path::{Path, PathBuf};

use tomlquest_desktop::args::Changes;
use tomlquest_desktop::files::{Inputs, read};
use tomlquest_desktop::places::usual_library;
use tomlquest_driver::library::{DEFAULT_PACK, PackChoice};
use tomlquest_driver::saves::open_alone;
use tomlquest_engine::game::{Scene, SeatId};
use tomlquest_engine::pack::Setting;
use tomlquest_engine::source::Diagnostic;
use tomlquest_lab::Subject;

use crate::failure::{Failure, warn};
use crate::shell::quoted;

#[derive(clap::Args)]
pub struct StudyArgs {
    /// A folder that holds a pack, or a pack's id [default: malloc-world, or that of the save]
    pack: Option<String>,
    #[command(flatten)]
    pub changes: Changes,
    /// Start each game from this save, with other dice
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
}

pub struct Studied {
    pub subject: Subject,
    /// With the save's own difficulty and settings, if there is one.
    pub choice: PackChoice,
    save: Option<PathBuf>,
}

impl StudyArgs {
    pub fn open(&self) -> Result<Studied, Failure> {
        Studied::open(self.pack.as_deref(), &self.changes, self.load.as_deref())
    }
}

impl Studied {
    /// It prints the pack's warnings.
    pub fn open(
        pack: Option<&str>,
        changes: &Changes,
        save: Option<&Path>,
    ) -> Result<Self, Failure> {
        let (library, mut choice, mut game) =
            (usual_library(), changes.to(pack.unwrap_or(DEFAULT_PACK)), None);
        if let Some(path) = save {
            let (saved, own) =
                open_alone(&library, pack, (&path.display().to_string(), &read(path)?))?;
            if matches!(saved.view(SeatId::FIRST).scene(), Scene::Over(_)) {
                let problem = format!("the game in `{}` is over", path.display());
                return Err(
                    Diagnostic::error(&problem, Some("name a save from before its end")).into()
                );
            }
            choice.pack = own.pack;
            choice.difficulty = choice.difficulty.or(own.difficulty);
            choice.settings.splice(0..0, own.settings);
            game = Some(saved);
        }
        let subject = Subject::new(library.read(&choice)?, choice.difficulty.as_deref(), game)?;
        warn(&subject.loaded.warnings);
        Ok(Self { subject, choice, save: save.map(Path::to_owned) })
    }

    /// `inputs` with all that was read for this.
    pub fn and_inputs(&self, inputs: Inputs) -> Inputs {
        inputs.and_pack(&self.subject.loaded).and(&self.save)
    }

    /// Its settings and some more, as an overlay would hold them.
    pub fn settings_with(&self, more: &[Setting]) -> Vec<Setting> {
        self.subject.written.exactly(&[&self.choice.settings, more].concat())
    }

    /// The arguments that name the same games to another command.
    pub fn arguments(&self) -> String {
        let difficulty =
            self.choice.difficulty.iter().map(|id| format!(" --difficulty {}", quoted(id)));
        let settings =
            self.choice.settings.iter().map(|it| format!(" --set {}", quoted(&it.to_string())));
        let save = self.save.iter().map(|it| format!(" --load {}", quoted(&it.to_string_lossy())));
        quoted(&self.choice.pack) + &String::from_iter(difficulty.chain(settings).chain(save))
    }
}
