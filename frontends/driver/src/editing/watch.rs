//! Whether the pack in play has been edited.

use std::io;

use crate::library::Origin;
use crate::outside::Watcher;

#[derive(Default)]
pub(crate) struct Watch {
    watcher: Option<Box<dyn Watcher>>,
    /// Whether the last try at reloading the pack found errors.
    pub is_pack_broken: bool,
}

impl Watch {
    pub fn start(&mut self, mut watcher: Box<dyn Watcher>, origin: &Origin) -> io::Result<()> {
        watcher.follow(origin.folders())?;
        self.watcher = Some(watcher);
        Ok(())
    }

    /// Another pack is in play, or the same one from other folders.
    pub fn follow(&mut self, origin: &Origin) {
        self.is_pack_broken = false;
        // `reload` still works where a folder cannot be watched.
        let _ = self.watcher.as_mut().map(|watcher| watcher.follow(origin.folders()));
    }

    pub fn take_edit(&mut self) -> bool {
        self.watcher.as_mut().is_some_and(|watcher| watcher.take_edit())
    }
}
