//! `bind WASM FOLDER`: writes the JavaScript that calls the runtime, its types, and the runtime gzipped.

use std::error::Error;
use std::fs::{self, File};
use std::num::NonZero;
use std::path::Path;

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
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    let (bound, out) =
        (fs::read(folder.join("game_bg.wasm"))?, File::create(folder.join("game.wasm.gz"))?);
    Ok(zopfli::compress(options, zopfli::Format::Gzip, &bound[..], out)?)
}
