//! Makes room in a locale file for what is yet to be translated, and keeps all that it has.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use tomlquest_engine::pack::Folder;
use tomlquest_engine::source::{Diagnostic, Diagnostics, decode_text, printable};

use crate::files::Draft;

/// A text to translate.
pub struct Blank {
    /// Its key, part by part.
    pub path: Vec<String>,
    /// What is to be translated.
    pub original: String,
    /// How many lines it has, if it is a list.
    pub lines: Option<usize>,
}

/// A locale file's text, with an empty value for each that it lacks, beside the original.
pub fn with_blanks(text: &str, blanks: &[Blank]) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    for Blank { path, original, lines } in blanks {
        let (key, above) = path.split_last()?;
        let (mut table, mut is_inline) = (document.as_table_mut() as &mut dyn TableLike, false);
        for part in above {
            let mut new = Table::new();
            new.set_implicit(true);
            let new = if is_inline {
                Item::Value(new.into_inline_table().into())
            } else {
                Item::Table(new)
            };
            let item = table.entry(part).or_insert(new);
            is_inline = item.is_inline_table();
            table = item.as_table_like_mut()?;
        }
        let mut value = lines.map_or(Value::from(""), |count| Value::from_iter(vec![""; count]));
        if !is_inline {
            value
                .decor_mut()
                .set_suffix(format!("  # {}", printable(&original.replace('\n', " "))));
        }
        table.entry(key).or_insert(Item::Value(value));
    }
    Some(document.to_string())
}

/// Does so to a pack's file for a language, and gives its path.
pub fn write(pack: &Path, language: &str, blanks: &[Blank]) -> Result<PathBuf, Diagnostics> {
    let file = format!("locale/{language}.toml");
    let path = pack.join(&file);
    let failed = |cause: &dyn std::fmt::Display| {
        Diagnostic::error(&format!("`{}` cannot be written: {cause}", path.display()), None)
    };
    if Folder::on_disk(pack).leads_outside(&file) {
        return Err(failed(&"it leads outside the pack's folder").into());
    }
    let old = match std::fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| failed(&error))?,
    };
    let new = with_blanks(&decode_text(&old).text, blanks)
        .ok_or_else(|| failed(&"it is not TOML of the right shape"))?;
    std::fs::create_dir_all(pack.join("locale")).map_err(|error| failed(&error))?;
    Draft::of(&path, new).and_then(Draft::commit).map_err(|error| failed(&error))?;
    Ok(path)
}
