//! The disk, as a store of saves and of the program's other files.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use toml_edit::{DocumentMut, Item, TableLike};
use tomlquest_driver::saves::{Facts, Pending, Store};
use tomlquest_engine::source::{Diagnostics, decode_text};

use super::draft::{Draft, place_of, sweep};
use super::lock::lock;
use super::reading;

pub(crate) struct Drive;

impl Pending for Draft {
    fn replace(self: Box<Self>) -> io::Result<()> {
        self.commit().map(drop)
    }

    fn add(self: Box<Self>) -> io::Result<()> {
        self.commit_as_new()
    }
}

impl Store for Drive {
    fn names_in(&self, folder: &Path) -> Vec<String> {
        let entries = folder.read_dir().into_iter().flatten().flatten().inspect(sweep);
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn facts(&self, path: &Path) -> Option<Facts> {
        let data = fs::metadata(path).or_else(|_| path.symlink_metadata()).ok()?;
        let modified = data.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
        Some(Facts {
            is_file: data.is_file(),
            is_protected: data.permissions().readonly(),
            modified: modified.unwrap_or_default().as_nanosecond(),
        })
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        place_of(path)
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostics> {
        reading::read(path)
    }

    fn read_start(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        reading::read_start(path, most)
    }

    fn read_end(&self, path: &Path) -> io::Result<Vec<u8>> {
        reading::read_end(path)
    }

    fn prepare(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn Pending>> {
        Ok(Box::new(Draft::of(path, bytes)?))
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        Draft::copy(from, to)?.commit_as_new()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(folder)?;
        Ok(Box::new(lock(folder)))
    }

    fn time_of(&self, timestamp: &str) -> Option<i128> {
        timestamp.parse().ok().map(Timestamp::as_nanosecond)
    }

    fn date_of(&self, time: i128) -> String {
        let time = Timestamp::from_nanosecond(time).unwrap_or_default();
        time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    }

    fn edited(&self, written: &[u8], before: &str, after: &str) -> String {
        match [&decode_text(written).text, before, after].map(str::parse::<DocumentMut>) {
            [Ok(mut written), Ok(before), Ok(after)] => {
                patch(written.as_table_mut(), before.as_table(), after.as_table());
                written.to_string()
            }
            _ => after.to_owned(),
        }
    }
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
