//! Files in the browser's local storage, which is the only kind that a closing tab can be sure to write.
//!
//! A file's key is its path. Its value is the time of writing in milliseconds, a space, and its bytes gzipped in base64.

use std::any::Any;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use js_sys::Date;
use tomlquest_driver::saves::{Facts, Pending, Store};
use tomlquest_engine::save::MAX_BYTES;
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use wasm_bindgen::prelude::*;

const NANOS_PER_MS: i128 = 1_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = localStorage, js_name = getItem, catch)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = setItem, catch)]
    fn set_item(key: &str, value: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = removeItem, catch)]
    fn remove_item(key: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_namespace = localStorage, js_name = key, catch)]
    fn key_at(place: u32) -> Result<Option<String>, JsValue>;
}

/// Why nothing can be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trouble {
    Full,
    Forbidden,
}

#[derive(Default)]
struct State {
    trouble: Option<Trouble>,
    /// A file of the player's that could not be stored, so that it can still be loaded.
    guest: Option<(PathBuf, String)>,
}

#[derive(Clone, Default)]
pub struct Storage(Arc<Mutex<State>>);

struct Ready {
    storage: Storage,
    path: PathBuf,
    value: String,
}

fn value_of(bytes: &[u8]) -> io::Result<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(bytes)?;
    Ok(format!("{} {}", Date::now() as u64, STANDARD.encode(packed.finish()?)))
}

impl Storage {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the last write ran into, or the last write of a save if that failed.
    pub fn trouble(&self) -> Option<Trouble> {
        self.state().trouble
    }

    /// Finds out before the player has anything to lose.
    pub fn try_out(&self, folder: &Path) {
        let path = folder.join("trial");
        // The outcome is kept as its trouble.
        let _ = self.set(&path, &" ".repeat(4096)).and_then(|()| self.remove(&path));
    }

    /// Stores a file that the player has brought, or else holds it until the next.
    pub fn welcome(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let value = value_of(bytes)?;
        if self.set(path, &value).is_err() {
            self.state().guest = Some((path.to_owned(), value));
        }
        Ok(())
    }

    fn get(&self, path: &Path) -> Option<String> {
        let guest =
            || self.state().guest.clone().filter(|(own, _)| own == path).map(|(_, value)| value);
        get_item(path.to_str()?).ok().flatten().or_else(guest)
    }

    fn set(&self, path: &Path, value: &str) -> io::Result<()> {
        let failure = set_item(&path.to_string_lossy(), value).err();
        let trouble = failure.map(|it| {
            if it.name() == "QuotaExceededError" { Trouble::Full } else { Trouble::Forbidden }
        });
        // A small file may fit where a save does not.
        if trouble.is_some() || path.extension().is_some_and(|it| it == "toml") {
            self.state().trouble = trouble;
        }
        match trouble {
            None => Ok(()),
            Some(Trouble::Full) => Err(io::Error::other("the browser's storage is full")),
            Some(Trouble::Forbidden) => Err(io::Error::other("the browser forbids storage")),
        }
    }
}

impl Pending for Ready {
    fn replace(self: Box<Self>) -> io::Result<()> {
        self.storage.set(&self.path, &self.value)
    }

    fn add(self: Box<Self>) -> io::Result<()> {
        match self.storage.get(&self.path) {
            Some(_) => Err(io::ErrorKind::AlreadyExists.into()),
            None => self.replace(),
        }
    }
}

impl Store for Storage {
    fn names_in(&self, folder: &Path) -> Vec<String> {
        let stored = (0..).map_while(|place| key_at(place).ok().flatten()).map(PathBuf::from);
        let paths = stored.chain(self.state().guest.as_ref().map(|(path, _)| path.clone()));
        paths
            .filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_str()?.to_owned()))
            .collect()
    }

    fn facts(&self, path: &Path) -> Option<Facts> {
        let time = self.get(path)?.split(' ').next().and_then(|it| it.parse::<i64>().ok());
        Some(Facts {
            is_file: true,
            is_protected: false,
            modified: i128::from(time.unwrap_or(0)) * NANOS_PER_MS,
        })
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Some(path.to_owned())
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostics> {
        let unreadable = |error| {
            Diagnostic::error(&format!("`{}` cannot be read: {error}", path.display()), None)
        };
        Ok(self.read_start(path, MAX_BYTES).map_err(unreadable)?)
    }

    fn read_start(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let (value, mut bytes) = (self.get(path).ok_or(io::ErrorKind::NotFound)?, Vec::new());
        let packed = STANDARD
            .decode(value.rsplit(' ').next().unwrap_or_default())
            .map_err(io::Error::other)?;
        GzDecoder::new(&packed[..]).take(most).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn read_end(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_start(path, MAX_BYTES)
    }

    fn prepare(&self, path: &Path, bytes: &[u8]) -> io::Result<Box<dyn Pending>> {
        Ok(Box::new(Ready {
            storage: self.clone(),
            path: path.to_owned(),
            value: value_of(bytes)?,
        }))
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let value = self.get(from).ok_or(io::ErrorKind::NotFound)?;
        Box::new(Ready { storage: self.clone(), path: to.to_owned(), value }).add()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.state().guest.take_if(|(own, _)| own == path);
        remove_item(&path.to_string_lossy()).or(Ok(()))
    }

    /// There is no such lock, and no need: a tab saves as it loses the focus, so two never do at once.
    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn time_of(&self, timestamp: &str) -> Option<i128> {
        Some(Date::parse(timestamp)).filter(|it| it.is_finite()).map(|ms| ms as i128 * NANOS_PER_MS)
    }

    fn date_of(&self, time: i128) -> String {
        let date = Date::new(&((time / NANOS_PER_MS) as f64).into());
        let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
        format!("{year}-{month:02}-{day:02} {:02}:{:02}", date.get_hours(), date.get_minutes())
    }
}
