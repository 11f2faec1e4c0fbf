//! Packs as they are being edited.

mod editing;
mod renaming;

use std::path::Path;
use std::sync::Arc;

use tomlquest_authoring::Project;
use tomlquest_driver::library::Library;
use tomlquest_engine::pack::Folder;

fn write(root: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    std::fs::write(root.join(name), bytes).unwrap();
}

fn open(root: &Path) -> Project {
    Project::new(Library::default(), Folder::on_disk(root), Arc::default())
}
