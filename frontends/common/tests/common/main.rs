//! The driver, through what a player types.

mod errands;
mod goals;
mod sentences;
mod typing;

use tomlquest_common::driver::{Driver, Options, Reply};
use tomlquest_common::library::{Library, PackChoice};
use tomlquest_common::words::Language;

fn start(language: Language, seed: u64, settings: &[&str]) -> Driver {
    let choice =
        PackChoice::new("malloc-world", settings.iter().map(|setting| setting.parse().unwrap()));
    let mut options = Options::default();
    (options.language, options.seed) = (language, Some(seed));
    Driver::new(Library::default().load(&choice).unwrap().pack, options).unwrap()
}

fn english(settings: &[&str]) -> Driver {
    start(Language::English, 3, settings)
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
