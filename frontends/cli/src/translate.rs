//! `translate`, and what `check` says of a pack's languages.

use std::io::{self, Write};

use tomlquest_desktop::translating::{self, Blank};
use tomlquest_engine::pack::Loaded;
use tomlquest_engine::source::{Diagnostic, printable};
use tomlquest_screens::words::{Language, lacking_sentences, plural_forms};

use crate::args;
use crate::failure::Failure;

/// A warning for all that the pack lacks in a language.
pub fn untranslated(loaded: &Loaded, language: &Language) -> Vec<Diagnostic> {
    let tag = language.code();
    let count = lacking_sentences(&loaded.pack, tag).len();
    let problem = format!("{count} of the program's own sentences are not translated into {tag}");
    let help = format!("`tomlquest translate --lang {tag}` lists them");
    let own = (count > 0).then(|| loaded.tables.warning_at("pack", &problem, &help));
    [loaded.untranslated(tag)]
        .iter()
        .chain(&own)
        .flat_map(|faults| faults.iter().cloned())
        .collect()
}

/// A place for the plural of an item's name, in a language that has any.
fn plural_of(name: &Blank, language: &str) -> Option<Blank> {
    let [table, id, key] = &name.path[..] else { return None };
    let forms = Some(plural_forms(language)).filter(|_| table == "items" && key == "name")?;
    let original = match &forms[..] {
        [] | [_] => return None,
        [_, _] | [_, "other", "many"] => "after a number".to_owned(),
        [_, more @ ..] => format!("after a number, as {{ {} = \"\" }}", more.join(" = \"\", ")),
    };
    Some(Blank { path: vec![table.clone(), id.clone(), "plural".into()], original, lines: None })
}

pub fn run(args: &args::Translate) -> Result<(), Failure> {
    let (loaded, tag) = (args.pack.load()?, args.lang.code().split(':').next().unwrap_or_default());
    let texts = loaded.lacking_in(tag).into_iter().map(|it| Blank {
        lines: it.toml.starts_with('[').then_some(it.lines.len()),
        path: it.path,
        original: it.toml,
    });
    let mut blanks = Vec::from_iter(texts);
    let own = blanks.len();
    blanks.extend(Vec::from_iter(blanks.iter().filter_map(|it| plural_of(it, tag))));
    let first_sentence = blanks.len();
    let sentence = |(id, original): (&str, String)| Blank {
        path: vec!["sentences".to_owned(), id.to_owned()],
        original,
        lines: None,
    };
    blanks.extend(lacking_sentences(&loaded.pack, tag).into_iter().map(sentence));
    let tally = format!(
        "Not yet in {tag}: {own} of the pack's texts, and {} of the program's sentences.",
        blanks.len() - first_sentence
    );
    if !args.write || blanks.is_empty() {
        write!(io::stdout(), "{}", translating::with_blanks("", &blanks).unwrap_or_default())?;
        return Ok(writeln!(io::stderr(), "{tally}")?);
    }
    let folder = loaded.layers.last().and_then(|(_, folder)| folder.path()).ok_or_else(|| {
        let help = "make an overlay with `tomlquest new DIR --extends PACK`, and translate that";
        Diagnostic::error("a pack that is built in cannot be written to", Some(help))
    })?;
    let path = translating::write(folder, tag, &blanks)?;
    Ok(writeln!(
        io::stdout(),
        "{tally}\nEach has an empty place in {}.",
        printable(&path.to_string_lossy())
    )?)
}
