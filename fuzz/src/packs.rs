//! The pack loader. An input is a `pack.toml`, which may extend a bundled pack.

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_driver::{Driver, Options};

use crate::Monkey;

pub(crate) const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

pub(crate) fn feed(input: &[u8]) {
    let folder = tempfile::tempdir().expect("a folder can be made");
    std::fs::write(folder.path().join("pack.toml"), input).expect("a file can be written");
    let choice = PackChoice::new(folder.path().display().to_string(), []);
    let loaded = match Library::default().load(&choice) {
        Ok(loaded) => loaded,
        Err(faults) => return drop(faults.render(false)),
    };
    std::hint::black_box(tomlquest_engine::analysis::examine(&loaded));
    let mut options = Options::default();
    (options.pack, options.seed) = (Some(choice.pack), Some(1));
    if let Ok((mut driver, _)) = Driver::start(options) {
        let mut monkey = Monkey::new(input.len() as u64);
        monkey.play(&mut driver, 80);
        // That writes a save and reads it back.
        driver.submit("reload");
        monkey.play(&mut driver, 20);
    }
}

/// Each pack's rules as one file, and the manual's examples.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let is_rules = |name: &str| {
        name.ends_with(".toml")
            && !name.contains('/')
            && !["art", "sound", "music"].iter().any(|start| name.starts_with(start))
    };
    let is_kept = |line: &&str| {
        !["sprite =", "description = \"", "# "].iter().any(|start| line.starts_with(start))
            || line.contains("\"\"\"")
    };
    let bundled = tomlquest_content::ids().filter_map(tomlquest_content::files).map(|files| {
        let texts = files.iter().filter(|(name, _)| is_rules(name));
        let lines = texts.flat_map(|(_, bytes)| str::from_utf8(bytes).unwrap_or_default().lines());
        lines.filter(is_kept).collect::<Vec<_>>().join("\n").into_bytes()
    });
    let starter = tomlquest_content::template("starter").into_iter();
    let starter = starter.filter(|(name, _)| name.ends_with(".toml") && !name.contains('/'));
    let pages =
        ["action-and-story", "cookbook", "effects", "fights", "real-time", "rhythm", "showdown"]
            .map(|page| std::fs::read_to_string(format!("{MANUAL}/{page}.md")).unwrap_or_default());
    let examples = pages.iter().flat_map(|page| page.split("```toml\n").skip(1));
    let examples = examples.filter_map(|rest| Some(rest.split_once("```")?.0.as_bytes().to_vec()));
    bundled
        .chain([starter.flat_map(|(_, bytes)| bytes).copied().collect()])
        .chain(examples)
        .collect()
}
