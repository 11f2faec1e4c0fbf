//! Files that look as if they were meant to be read, and are not.

use crate::pack::folder::Folder;
use crate::pack::folder::{DIFFICULTIES, LOCALE};
use crate::pack::format;
use crate::source::{Fault, Report, Span, nearest};

pub(super) fn warn(folder: &Folder, report: &mut Report) {
    let mut warn = |file: &str, problem: String, help: String| {
        let start = report.files.add(&folder.label(file), String::new());
        report.add(Fault::new(Span { start, end: start }, problem).help(help).warning());
    };
    for name in folder.names_in("").unwrap_or_default() {
        let first_inside = || folder.toml_files(&name).unwrap_or_default().into_iter().next();
        if name.to_lowercase().ends_with(".toml.txt") {
            warn(
                &name,
                format!("`{name}` is not read, since its name ends in `.txt`"),
                "take that ending off".to_owned(),
            );
        } else if let Some(meant) = nearest(&name, [LOCALE, DIFFICULTIES]) {
            if let Some(file) = first_inside().filter(|_| meant != name) {
                warn(
                    &file,
                    format!("the folder `{name}` is not read, since it is not called `{meant}`"),
                    format!("rename it `{meant}`, in lower case"),
                );
            }
        } else if let Some(file) =
            nearest(&name, format::RECORD_TABLES.iter().copied()).and_then(|_| first_inside())
        {
            warn(
                &file,
                format!("`{file}` is not read, since it is in a subfolder"),
                "move it up, beside the pack's other files".to_owned(),
            );
        }
    }
    for file in folder.toml_files(LOCALE).unwrap_or_default() {
        let language = file[LOCALE.len() + 1..].split(['-', '_', '.']).next().unwrap_or_default();
        if !(2..=3).contains(&language.len()) {
            warn(
                &file,
                format!("`{file}` is never used, since `{language}` is no language's code"),
                "name it as `fr.toml` is".to_owned(),
            );
        }
    }
}
