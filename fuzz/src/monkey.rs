//! A player who types at random.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tomlquest_driver::json;
use tomlquest_driver::{Driver, Options, Reply};
use tomlquest_engine::game::{Game, Scene};
use tomlquest_engine::pack::Pack;
use tomlquest_screens::prompt::spell;

const STEPS: &[&str] = &["up", "down", "left", "right", "wait"];
const PAGES: &[&str] = &[
    "look", "map", "bag", "chest", "recipes", "journal", "skills", "world", "seats", "log", "help",
];
const VERBS: &[&str] = &[
    "go", "gather", "visit", "fight", "enter", "open", "use", "drop", "craft", "buy", "sell",
    "store", "take", "wield", "attack", "cast", "charge", "learn", "accept", "say", "choose",
    "strike", "hold", "vote", "inspect",
];
const ENDINGS: &[&str] = &["", "", "", "0", "2", "13", "all", "up", "@1", "4294967295"];

/// Mostly gives what the game offers, so that it gets somewhere, and otherwise anything.
pub struct Monkey(ChaCha8Rng);

/// A bundled pack in play, with nowhere to keep saves.
pub(crate) fn bundled(id: &str) -> Driver {
    let mut options = Options::default();
    (options.pack, options.seed) = (Some(id.to_owned()), Some(1));
    Driver::start(options).expect("a bundled pack starts").0
}

/// Works out all that a frontend would show after a reply.
pub(crate) fn show(driver: &mut Driver, reply: &Reply) {
    std::hint::black_box((driver.screen().to_text(), json::answer(driver, reply)));
}

fn ids(pack: &Pack) -> impl Iterator<Item = &str> {
    let things = pack.items.keys().chain(pack.kinds.keys()).chain(pack.zones.keys());
    things.chain(pack.counters.keys()).chain(pack.quests.keys()).chain(pack.dialogues.keys())
}

impl Monkey {
    /// The same seed gives the same lines.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// From 0 to just under `bound`.
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    fn one_of<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words.get(self.below(words.len())).copied().unwrap_or_default()
    }

    /// Something to type.
    pub fn line(&mut self, driver: &mut Driver) -> String {
        let view = driver.view();
        match self.below(100) {
            _ if matches!(view.scene(), Scene::Over(_)) && self.below(4) == 0 => {
                format!("new {}", self.0.next_u64())
            }
            0..45 => self.one_of(STEPS).to_owned(),
            45..78 => {
                let choices = view.choices();
                let choice = choices.get(self.below(choices.len()));
                choice.map_or("wait".to_owned(), |choice| spell(view.pack(), choice.command))
            }
            78..90 => {
                let id = self.one_of(&ids(view.pack()).collect::<Vec<_>>());
                format!("{} {id} {}", self.one_of(VERBS), self.one_of(ENDINGS))
            }
            90..93 => self.below(12).to_string(),
            93..95 => self.one_of(PAGES).to_owned(),
            _ => driver.goal().and_then(|goal| goal.command).unwrap_or("wait".to_owned()),
        }
    }

    /// Types so many lines, with a look at the screen now and then, and gives how many were accepted.
    pub fn play(&mut self, driver: &mut Driver, lines: usize) -> usize {
        let mut accepted = 0;
        for _ in 0..lines {
            let line = self.line(driver);
            let reply = driver.submit(&line).unwrap_or_default();
            accepted += usize::from(reply.refusal.is_none());
            if reply.sheet.is_some() || self.below(16) == 0 {
                show(driver, &reply);
            }
        }
        accepted
    }

    /// Gives a game so many commands from its own menu.
    pub(crate) fn command(&mut self, game: &mut Game, commands: usize) {
        let seat = tomlquest_engine::game::SeatId::FIRST;
        for _ in 0..commands {
            let choices = game.view(seat).choices();
            let Some(choice) = choices.get(self.below(choices.len())) else { return };
            let result = game.apply(seat, choice.command, &mut Default::default());
            assert_eq!(result.err(), choice.refusal, "the menu and `apply` disagree");
        }
    }
}
