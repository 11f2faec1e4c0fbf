//! The bot on whole games.

mod altered_packs;
mod balance;
mod other_packs;
mod random_packs;
mod saving;

use std::sync::Arc;

use tomlquest_engine::pack::Pack;
use tomlquest_lab::{Plan, Summary, simulate};

fn summary(pack: &Arc<Pack>, runs: u32) -> Summary {
    simulate(pack, Plan::new(runs.try_into().unwrap(), 0)).unwrap()
}
