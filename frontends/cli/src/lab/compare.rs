//! `compare`.

use serde_json::json;
use tomlquest_desktop::args::Changes;
use tomlquest_desktop::files::Inputs;
use tomlquest_desktop::places::usual_library;
use tomlquest_engine::pack::Setting;
use tomlquest_engine::source::Change;
use tomlquest_lab::{compare, comparison_page, run};

use super::games::{Games, commit, print, progress_bar};
use crate::failure::{Failure, warn};
use crate::survey::print_json;

const MOST_CHANGES: usize = 30;
const LONGEST_VALUE: usize = 40;

#[derive(clap::Args)]
pub struct Compare {
    /// A folder that holds a pack, or a pack's id
    pack_a: String,
    /// The pack to set against it, which may be the same one
    pack_b: String,
    #[command(flatten)]
    changes: Changes,
    /// Change one value in the second pack alone; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set_b: Vec<Setting>,
    /// A difficulty for the second pack alone
    #[arg(long, value_name = "ID")]
    difficulty_b: Option<String>,
    #[command(flatten)]
    games: Games,
}

impl Compare {
    pub fn run(&self) -> Result<(), Failure> {
        let (library, plan, mut second) =
            (usual_library(), self.games.plan(), self.changes.to(&self.pack_b));
        second.settings.extend(self.set_b.iter().cloned());
        second.difficulty = self.difficulty_b.clone().or(second.difficulty);
        let (a, b) = (library.load(&self.changes.to(&self.pack_a))?, library.load(&second)?);
        [&a, &b].into_iter().for_each(|loaded| warn(&loaded.warnings));
        let inputs = Inputs::default().and_pack(&a).and_pack(&b);
        self.games.check_files(&inputs)?;
        let bar = progress_bar(Some(2 * u64::from(plan.runs.get())));
        let runs = [run(&a.pack, plan, &|| bar.inc(1))?, run(&b.pack, plan, &|| bar.inc(1))?];
        drop(bar);
        let (runs, mut changes) = (runs.each_ref(), a.changes_to(&b));
        let is_file = |key: &String| b.assets.iter().any(|(name, _)| name == key);
        changes.retain(|change| !change.key.starts_with("pack.") || is_file(&change.key));
        let comparison = compare(runs[0], runs[1]);
        let page = || comparison_page(runs, &changes, &comparison);
        let written =
            self.games.draft_files(&inputs, &runs, (&b, &second.settings), page).and_then(commit);
        let printed = match self.games.json {
            true => print_json(
                &json!({ "changes": changes, "results": comparison.results, "decided_by_stuck_games": comparison.is_decided_by_stuck_games, "a": comparison.a, "b": comparison.b }),
            ),
            false => print(&format!(
                "A  {}\nB  {}\n\n{}\n{comparison}",
                comparison.a.title(),
                comparison.b.title(),
                listed(&changes)
            )),
        };
        written.and(printed)
    }
}

fn listed(changes: &[Change]) -> String {
    let short = |value: &Option<String>| match value.as_deref().unwrap_or("absent") {
        value if value.chars().count() > LONGEST_VALUE => {
            value.chars().take(LONGEST_VALUE).chain(['…']).collect()
        }
        value => value.to_owned(),
    };
    let lines = changes.iter().take(MOST_CHANGES).map(|change| {
        format!("  {}: {} → {}\n", change.key, short(&change.before), short(&change.after))
    });
    let rest = changes
        .len()
        .checked_sub(MOST_CHANGES + 1)
        .map(|more| format!("  and {} more, which --json and --html list\n", more + 1));
    let heading = if changes.is_empty() { "No value differs.\n" } else { "values that differ\n" };
    lines.chain(rest).fold(heading.to_owned(), |text, line| text + &line)
}
