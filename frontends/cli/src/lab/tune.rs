//! `tune`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::json;
use tomlquest_desktop::files::Inputs;
use tomlquest_desktop::places::usual_library;
use tomlquest_desktop::scaffold::{self, Start};
use tomlquest_driver::library::{Library, PackChoice};
use tomlquest_engine::pack::{Loaded, Setting};
use tomlquest_engine::source::{Diagnostic, printable};
use tomlquest_lab::{Search, Tuned, page, run, tune};

use super::games::{Games, commit, print, progress_bar};
use crate::failure::Failure;
use crate::pack_args::PackArgs;
use crate::shell::quoted;
use crate::survey::print_json;

#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    pack: PackArgs,
    /// The value to search for, as in monsters.boss.damage=100..200; a range keeps its spread
    #[arg(long, value_name = "KEY=LOW..HIGH", value_parser = vary)]
    vary: (String, RangeInclusive<u32>),
    /// The win rate wanted, from 0 to 100
    #[arg(long, value_name = "P", value_parser = percent)]
    win_percent: f64,
    /// The folder to write the overlay in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    games: Games,
}

fn vary(text: &str) -> Result<(String, RangeInclusive<u32>), &'static str> {
    let parts = || {
        let (key, range) = text.split_once('=').filter(|(key, _)| !key.trim().is_empty())?;
        let (low, high) = range.split_once("..")?;
        Some((key.trim().to_owned(), low.trim().parse().ok()?..=high.trim().parse().ok()?))
    };
    match parts() {
        Some((_, range)) if range.is_empty() => Err("the lower number comes first"),
        parts => parts.ok_or("write a dotted key and two whole numbers, as in player.slots=6..12"),
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("write a number from 0 to 100")
}

/// The key that is varied, and the range that it holds now if it holds one.
struct Knob<'a> {
    key: &'a str,
    spread: Option<[u32; 2]>,
}

impl<'a> Knob<'a> {
    /// A key that is not written may still have a default, so it is for the loader to refuse.
    fn of(key: &'a str, loaded: &Loaded) -> Result<Self, Failure> {
        let now = loaded.tables.get(key).ok().and_then(|value| serde_json::to_value(value).ok());
        let spread: Option<[u32; 2]> = now.clone().and_then(|now| serde_json::from_value(now).ok());
        if now.is_some_and(|now| !now.is_u64()) && spread.is_none() {
            let help = format!(
                "`tomlquest show --key {}` prints what it holds; for numbers inside a list, vary the `percent` of an `[adjust]`",
                quoted(key)
            );
            return Err(Diagnostic::error(
                &format!("--vary: `{key}` is not a number or a range, so it cannot be tuned"),
                Some(&help),
            )
            .into());
        }
        Ok(Self { key, spread: spread.filter(|&[low, high]| low < high) })
    }

    /// A range is centred on the value, and is as wide as before in proportion.
    fn toml(&self, value: u32) -> String {
        let Some([low, high]) = self.spread.map(|ends| ends.map(u64::from)) else {
            return value.to_string();
        };
        let (value, sum) = (u64::from(value), low + high);
        let reach = (value * (high - low) + sum / 2) / sum;
        format!("[{}, {}]", value - reach, value + reach)
    }

    fn setting(&self, value: u32) -> Result<Setting, Failure> {
        format!("{}={}", self.key, self.toml(value)).parse().map_err(Failure::new)
    }
}

impl Tune {
    pub fn run(&self) -> Result<(), Failure> {
        let (library, (key, range)) = (usual_library(), &self.vary);
        let loaded = self.pack.load()?;
        let (knob, inputs) = (Knob::of(key, &loaded)?, Inputs::default().and_pack(&loaded));
        let choice_at = |value| -> Result<PackChoice, Failure> {
            let mut choice = self.pack.changes.to(&self.pack.pack);
            choice.settings.push(knob.setting(value)?);
            Ok(choice)
        };
        let pack_at = |value| Ok::<_, Failure>(library.load(&choice_at(value)?)?.pack);
        [range.start(), range.end()].into_iter().try_for_each(|&end| pack_at(end).map(drop))?;
        scaffold::check_vacant(&self.out)?;
        self.games.check_files(&inputs)?;

        let bar = progress_bar(None);
        let progress = |value| {
            bar.set_message(format!("trying {}", knob.toml(value)));
            bar.inc(1);
        };
        let tuned = tune(
            &Search::new(range.clone(), self.win_percent, self.games.plan()),
            &pack_at,
            &progress,
        )?;
        drop(bar);
        let choice = choice_at(tuned.confirmation.value)?;
        let written = if tuned.found {
            self.write(&library, &inputs, &choice, &tuned)
        } else {
            Err(self.nothing_found(&knob, &tuned))
        };
        let printed = self.tell(&knob, &tuned, written.is_ok());
        written.and(printed)
    }

    /// The overlay, and any other files, which are of the games that confirmed it.
    fn write(
        &self,
        library: &Library,
        inputs: &Inputs,
        choice: &PackChoice,
        tuned: &Tuned,
    ) -> Result<(), Failure> {
        let (mut plan, loaded, mut files) = (self.games.plan(), library.load(choice)?, Vec::new());
        if self.games.wants_files() {
            plan.first_seed = tuned.confirmation.first_seed;
            plan.runs = u32::try_from(tuned.confirmation.runs)
                .and_then(TryInto::try_into)
                .unwrap_or(plan.runs);
            let run = run(&loaded.pack, plan, &|| {})?;
            files = self
                .games
                .draft_files(inputs, &[&run], (&loaded, &choice.settings), || page(&run))?;
        }
        // A difficulty's file applies after the pack, even the usual one's, and would undo the values.
        let id = loaded.pack.difficulty.as_str();
        let has_file = library.read(choice)?.difficulties().any(|other| other == id);
        let start = Start::Changed {
            base: &choice.pack,
            difficulty: has_file.then_some(id),
            settings: &choice.settings,
            comment: &format!(
                "From `tomlquest tune`, with the {} bot: {}.",
                plan.bot, tuned.confirmation
            ),
        };
        scaffold::create(library, &self.out, start)?;
        commit(files)
    }

    fn nothing_found(&self, knob: &Knob<'_>, tuned: &Tuned) -> Failure {
        let ((key, range), last) = (&self.vary, &tuned.confirmation);
        let stuck =
            tuned.trials.iter().chain([last]).filter(|trial| trial.is_decided_by_stuck_games());
        let stuck = BTreeSet::from_iter(stuck.map(|trial| trial.value));
        if let Some((low, high)) =
            stuck.first().zip(stuck.last()).map(|(&low, &high)| (knob.toml(low), knob.toml(high)))
        {
            let values = if stuck.len() == 1 {
                low.clone()
            } else {
                format!("{} values from {low} to {high}", stuck.len())
            };
            let problem = format!(
                "stuck games decide the win rate with `{key}` at {values}, and no other value that was tried wins {}% of games",
                self.win_percent
            );
            let (pack, setting) = (quoted(&self.pack.pack), quoted(&format!("{key}={low}")));
            let help = format!(
                "`tomlquest sim {pack} --set {setting}` says where the bot is stuck; try another key, or another --bot"
            );
            return Diagnostic::error(&problem, Some(&help)).into();
        }
        let is_above =
            || tuned.trials.iter().map(|trial| trial.win_rate.percent > self.win_percent);
        let advice = match is_above().any(|above| above) && is_above().any(|above| !above) {
            _ if (tuned.confirmation.win_rate.low..=tuned.confirmation.win_rate.high)
                .contains(&self.win_percent) =>
            {
                "so few games cannot tell: try more --runs"
            }
            true => "the win rate jumps over it: try another key, or another --bot",
            false => "try another range, another key, or another --bot",
        };
        let nearest = knob.toml(last.value);
        let problem = format!(
            "none of the {} values of `{key}` that were tried, from {} to {}, wins {}% of games: the nearest is {nearest}, which won {} of {} fresh games ({:.0}% to {:.0}%)",
            tuned.trials.len(),
            range.start(),
            range.end(),
            self.win_percent,
            last.wins,
            last.runs,
            last.win_rate.low,
            last.win_rate.high,
        );
        Diagnostic::error(&problem, Some(advice)).into()
    }

    fn tell(&self, knob: &Knob<'_>, tuned: &Tuned, is_written: bool) -> Result<(), Failure> {
        let (value, out) = (
            knob.toml(tuned.confirmation.value),
            printable(&self.out.to_string_lossy()).into_owned(),
        );
        if self.games.json {
            let Tuned { found, confirmation, trials, .. } = tuned;
            let (value, out) =
                (serde_json::from_str::<serde_json::Value>(&value).ok(), is_written.then_some(out));
            return print_json(
                &json!({ "found": found, "key": knob.key, "value": value, "out": out, "confirmation": confirmation, "trials": trials }),
            );
        }
        let width =
            tuned.trials.iter().map(|trial| knob.toml(trial.value).len()).max().unwrap_or(0);
        let mut text = format!("{}, with the {} bot\n", knob.key, self.games.plan().bot);
        text.extend(
            tuned
                .trials
                .iter()
                .map(|trial| format!("  {:>width$}  {trial}\n", knob.toml(trial.value))),
        );
        text.extend(tuned.found.then(|| {
            format!("\n{} = {value}\nOn fresh seeds: {}.\n", knob.key, tuned.confirmation)
        }));
        let difficulty = self
            .pack
            .changes
            .difficulty
            .as_ref()
            .map(|id| format!(" --difficulty {}", quoted(id)))
            .unwrap_or_default();
        text.extend(is_written.then(|| {
            format!(
                "Wrote an overlay in {out}. To play it: tomlquest play {}{difficulty}\n",
                quoted(&out)
            )
        }));
        print(&text)
    }
}
