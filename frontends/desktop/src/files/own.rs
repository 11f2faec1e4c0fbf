//! The program's small TOML files, which people also edit and several programs share.

use std::path::Path;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, TableLike};
use tomlquest_engine::source::{self, Diagnostics, decode_text};

use super::draft::{Draft, behind_links, folder_of};
use super::{lock, read};

/// What is sound of a file, and its faults. With no file, the default.
pub(crate) fn read_own<T: DeserializeOwned + Default>(path: &Path) -> (T, Diagnostics) {
    match path.exists().then(|| read(path)) {
        None => Default::default(),
        Some(Err(faults)) => (T::default(), faults),
        Some(Ok(bytes)) => {
            let (value, faults) = source::read(&path.display().to_string(), &bytes);
            (value.unwrap_or_default(), faults)
        }
    }
}

/// Changes what the file holds now, and leaves its comments and all else as they are. One that has
/// faults is written afresh, after a copy whose name ends in `.bak`.
pub(crate) fn change_own<T: DeserializeOwned + Serialize + Default>(
    path: &Path,
    change: impl FnOnce(&mut T),
) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let _lock = lock(folder_of(&behind_links(path)?));
    let document = |value: &T| -> io::Result<DocumentMut> {
        toml::to_string(value).map_err(io::Error::other)?.parse().map_err(io::Error::other)
    };
    let (mut value, faults) = read_own::<T>(path);
    let before = document(&value)?;
    change(&mut value);
    let after = document(&value)?;
    if before.to_string() == after.to_string() {
        return Ok(());
    }
    let written = fs::read(path).ok().filter(|_| faults.is_empty());
    let text = match written.and_then(|bytes| decode_text(&bytes).text.parse::<DocumentMut>().ok())
    {
        Some(mut written) => {
            patch(written.as_table_mut(), before.as_table(), after.as_table());
            written.to_string()
        }
        None if path.exists() => back_up(path).map(|()| after.to_string())?,
        None => {
            let mut written = DocumentMut::new();
            patch(written.as_table_mut(), before.as_table(), after.as_table());
            written.to_string()
        }
    };
    Draft::of(path, text)?.commit().map(drop)
}

/// An earlier copy stays too.
fn back_up(path: &Path) -> io::Result<()> {
    let endings = ["bak".to_owned()].into_iter().chain((2..).map(|number| format!("{number}.bak")));
    let mut copies = endings.map(|ending| path.with_added_extension(ending));
    let copy = copies.find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    Draft::copy(path, &copy)?.commit_as_new()
}

fn patch(written: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        written.remove(key);
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        let tables = old.and_then(Item::as_table_like).zip(new.as_table_like());
        match (written.get_mut(key), tables) {
            _ if old.is_some_and(|old| old.to_string() == new.to_string()) => {}
            (Some(item), Some((old, new))) => {
                item.as_table_like_mut().into_iter().for_each(|table| patch(table, old, new))
            }
            (Some(Item::Value(value)), None) if let Some(new) = new.as_value() => {
                let decor = value.decor().clone();
                *value = new.clone();
                *value.decor_mut() = decor;
            }
            _ => drop(written.insert(key, new.clone())),
        }
    }
}
