//! The prompt. An input's first byte picks a bundled pack and a language, and the rest is typed.

use std::cell::RefCell;

use tomlquest_driver::Driver;
use tomlquest_screens::words::Language;

use crate::monkey::{Monkey, bundled, show};

const MOST_LINES: usize = 40;

thread_local! {
    /// Kept from one input to the next, since loading a pack takes longer than playing it.
    static DRIVERS: RefCell<Vec<Driver>> = RefCell::new(tomlquest_content::ids().map(bundled).collect());
}

pub(crate) fn feed(input: &[u8]) {
    let Some((&first, typed)) = input.split_first() else { return };
    DRIVERS.with_borrow_mut(|drivers| {
        let (count, first) = (drivers.len(), usize::from(first));
        let driver = &mut drivers[first % count];
        let id = tomlquest_content::ids().nth(first % count).unwrap_or_default();
        if driver.pack().id != id {
            *driver = bundled(id);
        }
        driver.set_language(Language::BUILT_IN[first / count % Language::BUILT_IN.len()].clone());
        driver.submit("new 1");
        for line in String::from_utf8_lossy(typed).lines().take(MOST_LINES) {
            std::hint::black_box(driver.completions().complete(line));
            let reply = driver.submit(line).unwrap_or_default();
            show(driver, &reply);
        }
    });
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let others = "save a\nload a\nsaves\ndelete a\nyes\nwait 30\nreload\nchat hi\nstart 4\nready no\nback\nquit";
    let count = tomlquest_content::ids().count();
    let seed = |(index, id): (usize, &str)| {
        let (mut driver, mut monkey) = (bundled(id), Monkey::new(index as u64));
        let lines = (0..MOST_LINES / 2).map(|_| {
            let line = monkey.line(&mut driver);
            driver.submit(&line);
            line + "\n"
        });
        [&[index as u8], lines.collect::<String>().as_bytes(), others.as_bytes()].concat()
    };
    let ids: Vec<&str> = tomlquest_content::ids().collect();
    ids.into_iter().cycle().take(4 * count).enumerate().map(seed).collect()
}
