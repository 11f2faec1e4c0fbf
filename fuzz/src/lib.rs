//! Feeds arbitrary bytes to each parser that the project wrote, and plays on with whatever loads. A
//! panic or a hang is a failure. `fuzz/run` drives it with libFuzzer, and the tests without.

mod edits;
mod formulas;
mod monkey;
mod network;
mod packs;
mod prompt;
mod saves;
mod stand_in;

pub use edits::edit;
pub use monkey::Monkey;

/// One parser.
pub struct Target {
    /// What `fuzz/run` calls it.
    pub name: &'static str,
    /// Tries one input.
    pub feed: fn(&[u8]),
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self { name: "pack", feed: packs::feed, seeds: packs::seeds },
        Self { name: "formula", feed: formulas::feed, seeds: formulas::seeds },
        Self { name: "native", feed: saves::feed_native, seeds: saves::native_seeds },
        Self { name: "classic", feed: saves::feed_classic, seeds: saves::classic_seeds },
        Self { name: "prompt", feed: prompt::feed, seeds: prompt::seeds },
        Self { name: "network", feed: network::feed, seeds: network::seeds },
    ];

    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|target| target.name == name)
    }
}
