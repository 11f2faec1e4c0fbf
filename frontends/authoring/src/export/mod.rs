//! A game that plays with nothing installed: as one page, as that page in a zip, or as a folder.

mod folder;
mod page;
mod runtime;

use std::io::{self, Cursor, Write};

use tomlquest_driver::bundle::{Bundle, Gathered, gather, gather_alone};
use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::pack::{Loaded, Pack};
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_screens::words::Words;
use zip::write::SimpleFileOptions;

pub use self::folder::{Programs, check_folder};
pub use self::runtime::Runtime;

/// Those of the engine, its type and every library in it.
pub const LICENCES: &str = include_str!("../../LICENCES.txt");
const LICENCES_FILE: &str = "LICENCES.txt";

/// A game that is ready to be written in any form.
pub struct Export {
    game: Gathered,
    /// What `check` warned of.
    pub warnings: Diagnostics,
}

impl Export {
    /// A pack's game, unless `check` finds an error in it.
    pub fn of(library: &Library, choice: &PackChoice) -> Result<Self, Diagnostics> {
        let mut faults = crate::check(library.read(choice), choice.difficulty.as_deref()).faults;
        if faults.has_errors() {
            faults.extend([Diagnostic::error(
                "a pack with errors is not exported, and nothing was written",
                None,
            )]);
            return Err(faults);
        }
        let export = Self { warnings: faults, game: gather(library, choice)? };
        export.compare_with_source()?;
        Ok(export)
    }

    /// Any that loads, for its author to try.
    pub fn unchecked(library: &Library, loaded: &Loaded) -> Result<Self, Diagnostics> {
        Ok(Self { game: gather_alone(library, loaded)?, warnings: Diagnostics::default() })
    }

    /// A file may have been saved while it was being gathered.
    fn compare_with_source(&self) -> Result<(), Diagnostics> {
        let bundle = Bundle::open(&self.game.bytes)?;
        let choice = bundle.choice.clone();
        let copy = Library::of_bundle(bundle).load(&choice)?;
        let Some(change) = self.editions()[0].changes_to(&copy).into_iter().next() else {
            return Ok(());
        };
        let problem = format!("`{}` is not the same in the export as in the pack", change.key);
        Err(Diagnostic::error(&problem, Some("if the pack was being edited, try again")).into())
    }

    /// The game, and then the other editions that its title offers.
    pub fn editions(&self) -> &[Loaded] {
        &self.game.editions
    }

    /// The game in one piece, as a page's runtime takes it.
    pub fn bundle(&self) -> &[u8] {
        &self.game.bytes
    }

    fn pack(&self) -> &Pack {
        &self.editions()[0].pack
    }

    /// In the language that the pack is written in.
    fn words(&self) -> Words {
        let language = self.pack().language.as_deref().and_then(|tag| tag.parse().ok());
        Words::new(language.unwrap_or_default(), Some(self.pack()))
    }

    /// The game's own credits and licences, and then the engine's.
    fn licences(&self) -> String {
        let (pack, mut seen) = (self.pack(), Vec::new());
        let title = format!("{} {}", self.words().name(&pack.about), pack.version);
        let mut parts = vec![format!("{}\n\n{}", title.trim(), pack.credits.join("\n"))];
        for (path, text) in self.editions().iter().flat_map(Loaded::notices) {
            if !seen.contains(&text) {
                parts.push(format!("{path}\n\n{text}"));
                seen.push(text);
            }
        }
        parts.push(LICENCES.to_owned());
        let is_shown = |c: &char| !c.is_control() || "\n\t".contains(*c);
        let parts = parts.iter().map(|it| String::from_iter(it.trim().chars().filter(is_shown)));
        Vec::from_iter(parts).join(&format!("\n\n{}\n\n", "=".repeat(40))) + "\n"
    }

    /// A page as `index.html`, with no folder around it.
    pub fn write_zip(&self, page: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in [("index.html", page), (LICENCES_FILE, &self.licences())] {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(text.as_bytes())?;
        }
        out.write_all(zip.finish()?.get_ref())
    }
}
