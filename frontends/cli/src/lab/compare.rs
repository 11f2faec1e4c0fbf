//! `compare`.

use std::path::PathBuf;

use serde_json::json;
use tomlquest_desktop::args::Changes;
use tomlquest_desktop::files::Inputs;
use tomlquest_engine::pack::Setting;
use tomlquest_engine::source::Change;
use tomlquest_lab::{compare, comparison_page};

use super::files::Files;
use super::games::Games;
use super::studied::Studied;
use crate::failure::Failure;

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
    /// Start each game from this save, with other dice
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    files: Files,
}

impl Compare {
    pub fn run(&self) -> Result<(), Failure> {
        let (plan, mut second) = (self.games.plan(), self.changes.clone());
        second.set.extend(self.set_b.iter().cloned());
        second.difficulty = self.difficulty_b.clone().or(second.difficulty);
        let a = Studied::open(Some(&self.pack_a), &self.changes, self.load.as_deref())?;
        let b = Studied::open(Some(&self.pack_b), &second, self.load.as_deref())?;
        let (inputs, starts) = (
            b.and_inputs(a.and_inputs(Inputs::default())),
            [a.subject.start(&[])?, b.subject.start(&[])?],
        );
        let mut drafts = self.files.drafts(&inputs, None)?;
        let ((runs, comparison), ending) = self.games.in_the_lab(|lab| {
            drafts.with_rows(|mut rows| {
                compare(lab, starts.each_ref(), plan, &mut |side, seed, game| {
                    rows.iter_mut().for_each(|it| {
                        it.add((starts[side].pack(), plan.bot, ["A", "B"][side]), seed, game)
                    });
                })
            })
        })?;
        let newer = &b.subject.loaded;
        let mut changes = a.subject.loaded.changes_to(newer);
        let is_file = |key: &String| newer.assets.iter().any(|(name, _)| name == key);
        changes.retain(|change| !change.key.starts_with("pack.") || is_file(&change.key));
        let written = (drafts.page(|| comparison_page(runs.each_ref(), &changes, &comparison)))
            .and_then(|()| drafts.recording((&starts[1], plan), newer, &b.choice.settings))
            .and_then(|()| drafts.commit());
        let json = || json!({ "changes": changes, "results": comparison.results, "decided_by_stuck_games": comparison.is_decided_by_stuck_games, "a": comparison.a, "b": comparison.b });
        let text = || {
            format!(
                "A  {}\nB  {}\n\n{}\n{comparison}",
                comparison.a.title(),
                comparison.b.title(),
                listed(&changes)
            )
        };
        written.and(self.games.tell(json, text)).and(ending)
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
