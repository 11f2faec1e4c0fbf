//! Both save readers.

use std::sync::{Arc, LazyLock};

use tomlquest_content::DEFAULT_PACK;
use tomlquest_desktop::Place;
use tomlquest_driver::{Driver, Options};
use tomlquest_engine::pack::Pack;
use tomlquest_engine::save::native::{self, Header, SaveFile};
use tomlquest_engine::save::{Restored, classic};
use tomlquest_engine::source::Diagnostics;

use crate::monkey::{Monkey, bundled};

/// Loaded once, since that takes longer than reading a save.
static PACKS: LazyLock<Vec<Arc<Pack>>> =
    LazyLock::new(|| tomlquest_content::ids().map(|id| bundled(id).pack().clone()).collect());

fn pack(id: &str) -> Option<Arc<Pack>> {
    PACKS.iter().find(|pack| pack.id == id).cloned()
}

pub(crate) fn feed_native(input: &[u8]) {
    std::hint::black_box((SaveFile::peek(input), SaveFile::is_whole(input)));
    match SaveFile::parse("save.toml", input) {
        Ok(file) => {
            if let Some(pack) = file.header().packs.last().and_then(|layer| pack(&layer.id)) {
                play_on("save.toml", input, file.restore(pack));
            }
        }
        Err(faults) => drop(faults.render(false)),
    }
}

pub(crate) fn feed_classic(input: &[u8]) {
    let pack = pack(DEFAULT_PACK).expect("the default pack is bundled");
    play_on("save.txt", input, classic::read("save.txt", input, pack, 0));
}

/// Whatever loads can be played, and saved again as it then stands.
fn play_on(name: &str, input: &[u8], read: Result<Restored, Diagnostics>) {
    let mut game = match read {
        Ok(restored) => restored.game,
        Err(faults) => return drop(faults.render(false)),
    };
    let mut monkey = Monkey::new(input.len() as u64);
    monkey.command(&mut game, 100);
    if let Ok(text) = native::write(&game, &Header::default()) {
        let again = SaveFile::parse("again.toml", text.as_bytes());
        let again = again.and_then(|file| file.restore(game.pack().clone()));
        again.unwrap_or_else(|faults| panic!("a save that was written is refused:\n{faults}"));
    }
    drop(classic::write(&game));

    let (folder, mut options) =
        (tempfile::tempdir().expect("a folder can be made"), Options::default());
    std::fs::write(folder.path().join(name), input).expect("a file can be written");
    (options.load, options.seed) = (Some(folder.path().join(name)), Some(1));
    if let Ok((mut driver, _)) = Driver::start(options) {
        monkey.play(&mut driver, 30);
    }
}

/// Saves of each pack at a few stages of random play.
fn seeds(file: &str) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for id in tomlquest_content::ids() {
        let (folder, mut options) =
            (tempfile::tempdir().expect("a folder can be made"), Options::default());
        (options.pack, options.seed) = (Some(id.to_owned()), Some(1));
        options.outside = tomlquest_desktop::outside(Place::Folder(folder.path().to_owned()));
        let (mut driver, mut monkey) =
            (Driver::start(options).expect("it starts").0, Monkey::new(0));
        for lines in [0, 40, 150, 400] {
            monkey.play(&mut driver, lines);
            driver.submit("save seed");
            seeds.extend(std::fs::read(folder.path().join(file)));
        }
    }
    seeds
}

pub(crate) fn native_seeds() -> Vec<Vec<u8>> {
    seeds("seed.toml")
}

pub(crate) fn classic_seeds() -> Vec<Vec<u8>> {
    seeds("seed.txt")
}
