//! `bind WASM FOLDER`: writes the JavaScript that calls the runtime, its types, and the runtime gzipped.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bind WASM FOLDER".into());
    };
    let folder = Path::new(folder);
    Bindgen::new()
        .input_path(wasm)
        .out_name("game")
        .no_modules(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let mut packed =
        GzEncoder::new(File::create(folder.join("game.wasm.gz"))?, Compression::best());
    io::copy(&mut File::open(folder.join("game_bg.wasm"))?, &mut packed)?;
    Ok(packed.try_finish()?)
}
