//! Embeds each folder here that has a `pack.toml`, so that adding a game takes no Rust.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=.");
    let mut folders = Vec::new();
    for entry in fs::read_dir(".")? {
        let entry = entry?;
        if entry.path().join("pack.toml").is_file() {
            folders.push(entry.file_name().to_string_lossy().into_owned());
        }
    }
    folders.sort();
    let mut list = String::from("&[");
    for folder in folders {
        write!(list, "({folder:?}, include_dir::include_dir!(\"$CARGO_MANIFEST_DIR/{folder}\")),")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("packs.rs"), list + "]")?;
    Ok(())
}
