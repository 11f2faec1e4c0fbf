//! `sim`.

use tomlquest_desktop::files::Inputs;
use tomlquest_lab::{Cause, Summary, page, run};

use super::games::{Games, commit, print, progress_bar};
use crate::failure::Failure;
use crate::pack_args::PackArgs;
use crate::shell::quoted;
use crate::survey::print_json;

#[derive(clap::Args)]
pub struct Sim {
    #[command(flatten)]
    pack: PackArgs,
    #[command(flatten)]
    games: Games,
}

impl Sim {
    pub fn run(&self) -> Result<(), Failure> {
        let (loaded, plan) = (self.pack.load()?, self.games.plan());
        let inputs = Inputs::default().and_pack(&loaded);
        self.games.check_files(&inputs)?;
        let bar = progress_bar(Some(plan.runs.get().into()));
        let run = run(&loaded.pack, plan, &|| bar.inc(1))?;
        drop(bar);
        let terms = (&loaded, &self.pack.changes.set[..]);
        let written =
            self.games.draft_files(&inputs, &[&run], terms, || page(&run)).and_then(commit);
        let summary = Summary::of(&run);
        let printed = match self.games.json {
            true => print_json(&serde_json::to_value(&summary).map_err(Failure::new)?),
            false => print(&format!("{summary}\n{}", self.next_steps(&summary))),
        };
        written.and(printed)
    }

    /// The game to watch is one that went wrong in the commonest way, or else the first.
    fn next_steps(&self, summary: &Summary) -> String {
        let causes = summary.deaths.values().chain(summary.stuck_on.values());
        let seed = causes
            .rev()
            .max_by_key(|cause| cause.games)
            .map_or(summary.first_seed, |cause| cause.seed);
        let changes = &self.pack.changes;
        let difficulty =
            changes.difficulty.iter().map(|id| format!(" --difficulty {}", quoted(id)));
        let settings =
            changes.set.iter().map(|setting| format!(" --set {}", quoted(&setting.to_string())));
        let (pack, changes) =
            (quoted(&self.pack.pack), difficulty.chain(settings).collect::<String>());
        let watch = format!(
            "To watch a game: tomlquest play {pack} --bot {} --seed {seed}{changes}",
            summary.bot
        );
        let Some(Cause { seed: stuck, .. }) = summary.stuck_on.values().next() else {
            return watch;
        };
        let other = format!(
            "\nTo watch a stuck one: tomlquest play {pack} --bot {} --seed {stuck}{changes}",
            summary.bot
        );
        format!(
            "{watch}{}\nTo see whether anyone could win it: tomlquest solve {pack} --seed {stuck}{changes}",
            if *stuck == seed { "" } else { &other }
        )
    }
}
