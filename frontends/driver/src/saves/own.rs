//! The program's small TOML files, which people also edit and several programs share.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tomlquest_engine::source::{self, Diagnostics};

use super::Store;

/// What is sound of a file, and its faults. With no file, the default.
pub fn read_own<T: DeserializeOwned + Default>(store: &dyn Store, path: &Path) -> (T, Diagnostics) {
    let is_there = store.identity(path).is_some_and(|file| store.facts(&file).is_some());
    match is_there.then(|| store.read(path)) {
        None => Default::default(),
        Some(Err(faults)) => (T::default(), faults),
        Some(Ok(bytes)) => {
            let (value, faults) = source::read(&path.display().to_string(), &bytes);
            (value.unwrap_or_default(), faults)
        }
    }
}

/// Changes what the file holds now, and leaves all else as it is. One that has faults is written
/// afresh, after a copy whose name ends in `.bak`.
pub fn change_own<T: DeserializeOwned + Serialize + Default>(
    store: &dyn Store,
    path: &Path,
    change: impl FnOnce(&mut T),
) -> io::Result<()> {
    let file = store.identity(path).unwrap_or_else(|| path.to_owned());
    let _lock = store.lock(file.parent().unwrap_or(&file))?;
    let text = |value: &T| toml::to_string(value).map_err(io::Error::other);
    let (mut value, faults) = read_own::<T>(store, path);
    let before = text(&value)?;
    change(&mut value);
    let after = text(&value)?;
    if before == after {
        return Ok(());
    }
    let text = match faults.is_empty() {
        true => store.edited(&store.read(path).unwrap_or_default(), &before, &after),
        false => back_up(store, path).map(|()| after)?,
    };
    store.prepare(path, text.as_bytes())?.replace()
}

/// An earlier copy stays too.
fn back_up(store: &dyn Store, path: &Path) -> io::Result<()> {
    let endings = ["bak".to_owned()].into_iter().chain((2..).map(|number| format!("{number}.bak")));
    let mut copies = endings.map(|ending| path.with_added_extension(ending));
    store.copy(path, &copies.find(|copy| store.facts(copy).is_none()).unwrap_or_default())
}
