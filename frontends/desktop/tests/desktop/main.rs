//! The driver, through what a player types.

mod bomber;
mod brawls;
mod classic;
mod comforts;
mod dragon;
mod errands;
mod field;
mod goals;
mod keeping;
mod native;
mod promises;
mod recordings;
mod reloading;
mod sentences;
mod settings;
mod shopping;
mod slots;
mod together;
mod typing;
mod worlds;

use tomlquest_driver::{Driver, Options, Reply};
use tomlquest_screens::words::Language;

fn start(language: Language, seed: u64, settings: &[&str]) -> Driver {
    let mut options = Options::default();
    options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
    (options.language, options.seed) = (language, Some(seed));
    Driver::start(options).unwrap().0
}

fn english(settings: &[&str]) -> Driver {
    start(Language::ENGLISH, 3, settings)
}

/// Lines with commas between them, all of which must be accepted. Returns the last reply.
#[track_caller]
fn play(driver: &mut Driver, lines: &str) -> Reply {
    let replies = lines.split(", ").map(|line| {
        let reply = driver.submit(line).unwrap();
        assert_eq!(reply.refusal, None, "{line}");
        reply
    });
    replies.reduce(|_, last| last).unwrap()
}

#[track_caller]
fn refusal(driver: &mut Driver, line: &str) -> String {
    let turn = driver.view().turn();
    let reply = driver.submit(line).unwrap();
    assert!(driver.view().turn() == turn && reply.events.is_empty(), "{line}");
    reply.refusal.unwrap_or_else(|| panic!("`{line}` was accepted"))
}

fn owned(driver: &Driver, item: &str) -> u64 {
    driver.view().player().owned(driver.view().pack().items.find(item).unwrap())
}

/// A folder of saves, and drivers that use it.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn files(&self) -> Vec<String> {
        let mut names: Vec<String> = self
            .0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn try_start(
        &self,
        change: impl FnOnce(&mut Options),
    ) -> Result<(Driver, Reply), tomlquest_engine::source::Diagnostics> {
        let mut options = Options::default();
        (options.seed, options.outside) = (
            Some(3),
            tomlquest_desktop::outside(tomlquest_desktop::Place::Folder(self.0.path().to_owned())),
        );
        change(&mut options);
        Driver::start(options)
    }

    fn start(&self, settings: &[&str]) -> Driver {
        self.try_start(|options| {
            options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect()
        })
        .unwrap()
        .0
    }

    /// The game in a file, and the warnings about it.
    #[track_caller]
    fn load(&self, name: &str, settings: &[&str]) -> (Driver, String) {
        let started = self.try_start(|options| {
            options.load = Some(self.path(name));
            options.settings = settings.iter().map(|setting| setting.parse().unwrap()).collect();
        });
        started
            .map(|(driver, reply)| (driver, reply.warnings.join("\n")))
            .unwrap_or_else(|faults| panic!("{faults}"))
    }

    /// Why a file with this text is refused, as "line: message".
    #[track_caller]
    fn refuses(&self, name: &str, text: &str) -> String {
        self.write(name, text);
        let Err(faults) = self.try_start(|options| options.load = Some(self.path(name))) else {
            panic!("it loads:\n{text}")
        };
        format!("{}: {}", faults[0].place.as_ref().map_or(0, |place| place.line), faults[0].message)
    }
}

/// All that scripts see of a game, its map included.
fn state(driver: &mut Driver) -> serde_json::Value {
    let reply = driver.submit("map").unwrap();
    tomlquest_driver::json::answer(driver, &reply)
}
