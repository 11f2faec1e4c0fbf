//! `export`.

use std::io::{self, Write};
use std::path::Path;

use tomlquest_authoring::export::{Export, Runtime, check_folder};
use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_desktop::places::usual_library;
use tomlquest_engine::source::{Diagnostic, printable};

use crate::args;
use crate::failure::{Failure, warn, warn_of};

/// Only a file that could be an earlier export is replaced.
fn check_replaceable(path: Option<&Path>, endings: &[&str]) -> Result<(), Failure> {
    let is_other = |path: &&Path| {
        let ending = path.extension().unwrap_or_default();
        path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
            && !endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
    };
    path.filter(is_other).map_or(Ok(()), |path| {
        let problem =
            format!("`{}` is not written: it is no export, and would be lost", path.display());
        Err(Diagnostic::error(
            &problem,
            Some(&format!("name a file that ends in `.{}`", endings[0])),
        )
        .into())
    })
}

pub fn run(args: &args::Export) -> Result<(), Failure> {
    let (library, choice) = (usual_library(), args.pack.changes.to(&args.pack.pack));
    let export = Export::of(&library, &choice)?;
    warn(&export.warnings);
    let inputs = export.editions().iter().fold(Inputs::default(), Inputs::and_pack);
    let files = || [&args.web, &args.zip].into_iter().flatten().map(|it| it.as_path());
    inputs.check(files())?;
    check_replaceable(args.web.as_deref(), &["html", "htm"])?;
    check_replaceable(args.zip.as_deref(), &["zip"])?;
    args.folder.as_deref().map(check_folder).transpose()?;
    let page = files()
        .next()
        .map(|_| Runtime::find().map(|it| export.page(&it)))
        .transpose()?
        .unwrap_or_default();

    // Each is whole before any replaces an earlier one.
    let web = args
        .web
        .as_deref()
        .map(|path| Output::write(path, &inputs, |out| out.write_all(page.as_bytes())));
    let zip = args
        .zip
        .as_deref()
        .map(|path| Output::write(path, &inputs, |out| export.write_zip(&page, out)));
    let outputs = [web.transpose()?, zip.transpose()?];
    let programs = args.folder.as_deref().map(|folder| export.write_folder(folder)).transpose()?;
    for output in outputs.into_iter().flatten() {
        output.commit()?;
    }

    let tell = |path: &Path, then: &str| {
        let size = path.metadata().ok().filter(|it| it.is_file());
        let size = size.map(|it| format!(" ({:.1} MB)", it.len() as f64 / 1e6)).unwrap_or_default();
        writeln!(io::stdout(), "{}", printable(&format!("Wrote {}{size}. {then}", path.display())))
    };
    if let Some(path) = &args.web {
        tell(path, "Open it in a browser, or send it to a friend.")?;
    }
    if let Some(path) = &args.zip {
        tell(path, "Upload it to itch.io as an HTML game, to be played in the browser.")?;
    }
    if let Some((path, programs)) = args.folder.as_deref().zip(programs) {
        warn_of(programs.warning.as_slice());
        let names = Vec::from_iter(programs.paths.iter().map(|it| it.display().to_string()));
        tell(path, &format!("Start the game with {}.", names.join(" or ")))?;
    }
    Ok(())
}
