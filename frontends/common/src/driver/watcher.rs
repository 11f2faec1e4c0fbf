//! Hears of edits to the folders of a pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor saves in several steps, so an edit is over when the folder has been still this long.
const STILL: Duration = Duration::from_millis(80);
const LONGEST_WAIT: Duration = Duration::from_millis(400);
const ENDINGS: [&str; 5] = ["toml", "png", "wav", "tmx", "tsx"];

pub(super) struct Watcher {
    inner: RecommendedWatcher,
    folders: Vec<PathBuf>,
    is_edited: Arc<AtomicBool>,
}

impl Watcher {
    /// `wake` is called from another thread after each edit.
    pub fn new(wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let ((tell, heard), is_edited) = (channel(), Arc::new(AtomicBool::new(false)));
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Loading the pack reads its files, and that is no edit.
            if event.is_ok_and(|event| {
                !event.kind.is_access()
                    && (event.need_rescan() || event.paths.iter().any(|path| is_read(path)))
            }) {
                let _ = tell.send(());
            }
        })?;
        let flag = is_edited.clone();
        thread::spawn(move || {
            while heard.recv().is_ok() {
                let first = Instant::now();
                while first.elapsed() < LONGEST_WAIT && heard.recv_timeout(STILL).is_ok() {}
                flag.store(true, Ordering::Relaxed);
                wake();
            }
        });
        Ok(Self { inner, folders: Vec::new(), is_edited })
    }

    /// Watches these folders, and no others.
    pub fn follow(&mut self, folders: Vec<PathBuf>) -> notify::Result<()> {
        if folders == self.folders {
            return Ok(());
        }
        for old in std::mem::replace(&mut self.folders, folders) {
            // It fails if the folder is gone, and then it is not watched either.
            let _ = self.inner.unwatch(&old);
        }
        self.folders
            .iter()
            .try_for_each(|folder| self.inner.watch(folder, RecursiveMode::Recursive))
    }

    /// Whether there has been an edit since this was last asked.
    pub fn take_edit(&self) -> bool {
        self.is_edited.swap(false, Ordering::Relaxed)
    }
}

/// Whether a pack could read a file of this name, or files in a folder of this name.
fn is_read(path: &Path) -> bool {
    let is_hidden =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
    let is_read =
        |ending: &std::ffi::OsStr| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known));
    !is_hidden && path.extension().map_or(path.is_dir(), is_read)
}
