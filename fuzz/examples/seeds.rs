//! Writes a target's sound inputs into a folder, for the fuzzer to start from: `seeds TARGET FOLDER`.

use std::path::Path;

use tomlquest_fuzz::Target;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [name, folder] = &args[..] else { return Err("usage: seeds TARGET FOLDER".into()) };
    let target = Target::named(name).ok_or_else(|| format!("there is no target `{name}`"))?;
    std::fs::create_dir_all(folder)?;
    for (index, seed) in (target.seeds)().iter().enumerate() {
        std::fs::write(Path::new(folder).join(format!("seed-{index}")), seed)?;
    }
    Ok(())
}
