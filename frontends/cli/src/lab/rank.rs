//! `rank`.

use serde_json::json;
use tomlquest_lab::{Metric, rank};

use super::games::Games;
use super::studied::StudyArgs;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Rank {
    #[command(flatten)]
    pack: StudyArgs,
    /// Only the numbers under this key, where * stands for anything, as in 'monsters.*.hp'; may be repeated
    #[arg(long, value_name = "PATTERN")]
    keys: Vec<String>,
    /// A path into sim's JSON
    #[arg(long, default_value = Metric::WIN_RATE)]
    metric: String,
    /// How far to move each number, down and up
    #[arg(long, value_name = "PERCENT", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100))]
    by: u32,
    #[command(flatten)]
    games: Games,
}

impl Rank {
    pub fn run(&self) -> Result<(), Failure> {
        let (subject, plan) = (self.pack.open()?.subject, self.games.plan());
        let metric = Metric::parse(&self.metric, &subject.loaded.pack, plan)?;
        let (ranking, ending) = self
            .games
            .in_the_lab(|lab| Ok(rank(lab, &subject, (&self.keys, self.by), metric, plan)?))?;
        self.games.tell(|| json!(ranking), || ranking.to_string()).and(ending)
    }
}
