//! A browser, as all that a driver has outside it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tomlquest_driver::outside::{Files, Machine, Outside, Tape, Watcher};
use tomlquest_driver::saves::{SaveFolder, Store};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use wasm_bindgen::prelude::*;

use crate::storage::Storage;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues, catch)]
    fn get_random_values(bytes: &mut [u8]) -> Result<(), JsValue>;
}

/// Milliseconds since the page was opened.
pub fn now_ms() -> u64 {
    now() as u64
}

pub struct Browser {
    pub storage: Arc<Storage>,
    /// What the names of all that it stores begin with.
    pub root: PathBuf,
}

impl Browser {
    pub fn outside(self: &Arc<Self>) -> Outside {
        Outside { machine: self.clone(), files: Some(self.clone()), network: None }
    }
}

impl Machine for Browser {
    fn uptime(&self) -> Duration {
        Duration::from_millis(now_ms())
    }

    fn timestamp(&self) -> String {
        js_sys::Date::new_0().to_iso_string().into()
    }

    fn fill_random(&self, bytes: &mut [u8]) -> io::Result<()> {
        get_random_values(bytes).map_err(|_| io::ErrorKind::Unsupported.into())
    }
}

impl Files for Browser {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostics> {
        self.storage.read(path)
    }

    fn saves_of(&self, pack: &Pack) -> Option<SaveFolder> {
        SaveFolder::under(self.storage.clone(), &self.root, pack)
    }

    fn is_needed(&self, _: &Path, _: Vec<PathBuf>) -> bool {
        false
    }

    fn open_tape(&self, _: &Path, _: Vec<PathBuf>) -> Result<Box<dyn Tape>, Diagnostics> {
        Err(Diagnostic::error("a page makes no recordings", None).into())
    }

    fn watcher(&self, _: Box<dyn Fn() + Send>) -> io::Result<Box<dyn Watcher>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
