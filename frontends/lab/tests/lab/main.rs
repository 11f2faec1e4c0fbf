//! The bot on whole games.

mod altered_packs;
mod any_pack;
mod balance;
mod bomber;
mod dragon;
mod fights;
mod generality;
mod one_rulebook;
mod other_packs;
mod promises;
mod questions;
mod random_packs;
mod reports;
mod saving;
mod seats;
mod solving;
mod templates;
mod towers;
mod tuning;
mod undefined_behaviour;
mod winnable;

use std::sync::Arc;

use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::pack::{Folder, Loader, Pack};
use tomlquest_lab::{Lab, Plan, Run, Subject, Summary, Temperament, run};

fn malloc_world(settings: &[String]) -> Arc<Pack> {
    let choice =
        PackChoice::new("malloc-world", settings.iter().map(|setting| setting.parse().unwrap()));
    Library::default().load(&choice).unwrap().pack
}

fn bundled(id: &str, difficulty: &str, settings: &[&str]) -> Arc<Pack> {
    let mut choice = PackChoice::new(id, settings.iter().map(|setting| setting.parse().unwrap()));
    choice.difficulty = Some(difficulty.to_owned());
    Library::default().load(&choice).unwrap().pack
}

fn plan(bot: Temperament, runs: u32, first_seed: u64) -> Plan {
    let mut plan = Plan::new(runs.try_into().unwrap(), first_seed);
    plan.bot = bot;
    plan
}

fn games(pack: &Arc<Pack>, bot: Temperament, runs: u32) -> Run {
    run(pack, plan(bot, runs, 0)).unwrap()
}

fn summary(pack: &Arc<Pack>, runs: u32) -> Summary {
    Summary::of(&games(pack, Temperament::Careful, runs))
}

fn lab() -> Lab<'static> {
    Lab::new(None, &()).unwrap()
}

fn subject(text: &str) -> Subject {
    let folder = Folder::in_memory("pack", [("pack.toml", text.as_bytes().to_vec())]);
    Subject::new(Loader::new(folder).read().unwrap(), None, None).unwrap()
}

/// The percentage won by the careful, the casual and the reckless bot.
fn win_rates(pack: &Arc<Pack>, runs: u32) -> [f64; 3] {
    std::array::from_fn(|bot| {
        Summary::of(&games(pack, Temperament::ALL[bot], runs)).win_rate.percent
    })
}
