//! `why`.

use serde_json::json;
use tomlquest_lab::why;

use super::games::Games;
use super::studied::StudyArgs;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Why {
    #[command(flatten)]
    pack: StudyArgs,
    /// The id of an item, a recipe or a skill that nobody uses; without it, the question is why nobody wins
    #[arg(long, value_name = "ID")]
    unused: Option<String>,
    #[command(flatten)]
    games: Games,
}

impl Why {
    pub fn run(&self) -> Result<(), Failure> {
        let (subject, plan) = (self.pack.open()?.subject, self.games.plan());
        let (answer, ending) =
            self.games.in_the_lab(|lab| Ok(why(lab, &subject, self.unused.as_deref(), plan)?))?;
        self.games.tell(|| json!(answer), || answer.to_string()).and(ending)
    }
}
