//! Hears of edits to the folders of a pack.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use notify_debouncer_full::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{
    Config, DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt,
};
use tomlquest_driver::outside::Watcher;

/// An editor saves in several steps, so an edit is told this long after it.
const STILL: Duration = Duration::from_millis(80);
const ENDINGS: &str =
    "toml png jpg jpeg gif bmp wav ogg oga mp3 flac ttf otf ttc tmx tsx tx tmj tsj tj json xml";

/// Watches the folders that it is told to follow.
pub struct FolderWatcher {
    inner: Debouncer<RecommendedWatcher, NoCache>,
    watched: Vec<PathBuf>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    folders: Mutex<Vec<PathBuf>>,
    is_edited: AtomicBool,
    /// Whether a folder, or one above it, has come or gone. A watch stays with the old one.
    is_replaced: AtomicBool,
}

impl Shared {
    fn folders(&self) -> std::sync::MutexGuard<'_, Vec<PathBuf>> {
        self.folders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether they are an edit.
    fn hear(&self, events: &[DebouncedEvent]) -> bool {
        // Loading the pack reads its files, and that is no edit.
        let (folders, events) = (self.folders(), events.iter().filter(|it| !it.kind.is_access()));
        let mut paths = events.clone().flat_map(|event| &event.paths);
        let is_replaced = events.clone().any(|event| event.need_rescan())
            || paths.clone().any(|path| folders.iter().any(|folder| folder.starts_with(path)));
        let is_edited = is_replaced
            || paths.any(|path| is_read(path) && folders.iter().any(|it| path.starts_with(it)));
        self.is_replaced.fetch_or(is_replaced, Ordering::SeqCst);
        self.is_edited.fetch_or(is_edited, Ordering::SeqCst);
        is_edited
    }
}

impl FolderWatcher {
    /// `wake` is called from another thread after each edit.
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let shared = Arc::new(Shared::default());
        let listener = shared.clone();
        let hear = move |events: DebounceEventResult| {
            if events.is_ok_and(|events| listener.hear(&events)) {
                wake();
            }
        };
        // A pack's link to some large folder elsewhere is not to be walked.
        let links = notify::Config::default().with_follow_symlinks(false);
        let config = Config::default().with_timeout(STILL).with_notify_config(links);
        Ok(Self { inner: new_debouncer_opt(config, hear, NoCache)?, watched: Vec::new(), shared })
    }

    fn watch_again(&mut self) -> notify::Result<()> {
        for old in self.watched.drain(..) {
            // It fails if the folder is gone, and then it is not watched either.
            let _ = self.inner.unwatch(&old);
        }
        let folders = self.shared.folders().clone();
        for above in folders.iter().flat_map(|folder| folder.ancestors().skip(1)) {
            let is_covered = folders.iter().any(|folder| above.starts_with(folder))
                || self.watched.iter().any(|watched| watched == above);
            if !is_covered && self.inner.watch(above, RecursiveMode::NonRecursive).is_ok() {
                self.watched.push(above.to_owned());
            }
        }
        self.watched.extend_from_slice(&folders);
        let results =
            folders.iter().map(|folder| self.inner.watch(folder, RecursiveMode::Recursive));
        results.collect::<Vec<_>>().into_iter().collect()
    }
}

impl Watcher for FolderWatcher {
    fn follow(&mut self, folders: Vec<PathBuf>) -> io::Result<()> {
        if std::mem::replace(&mut *self.shared.folders(), folders.clone()) == folders {
            return Ok(());
        }
        self.watch_again().map_err(io::Error::other)
    }

    fn take_edit(&mut self) -> bool {
        let is_edited = self.shared.is_edited.swap(false, Ordering::SeqCst);
        if self.shared.is_replaced.swap(false, Ordering::SeqCst) {
            // A folder that is gone for now is watched when the one above tells of its return.
            let _ = self.watch_again();
        }
        is_edited
    }
}

/// Whether a pack could read a file of this name, or files in a folder of this name.
fn is_read(path: &Path) -> bool {
    let is_hidden =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
    let is_read = |ending: &std::ffi::OsStr| {
        ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known))
    };
    !is_hidden && path.extension().map_or(!path.is_file(), is_read)
}
