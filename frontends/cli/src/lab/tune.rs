//! `tune`.

use std::path::PathBuf;

use serde_json::{Value, json};
use tomlquest_desktop::files::Inputs;
use tomlquest_desktop::places::usual_library;
use tomlquest_desktop::rewriting::Rewriter;
use tomlquest_desktop::scaffold::{self, Start};
use tomlquest_engine::pack::Setting;
use tomlquest_engine::source::{Diagnostic, Diagnostics};
use tomlquest_lab::{
    Knob, Metric, Reading, Share, Summary, Target, Trial, Tuned, Vary, Wish, page, targets_of, tune,
};

use super::files::{Drafts, Files};
use super::games::Games;
use super::studied::{Studied, StudyArgs};
use super::sweep::values_json;
use crate::failure::Failure;
use crate::shell::quoted;

#[derive(clap::Args)]
pub struct Tune {
    #[command(flatten)]
    pack: StudyArgs,
    /// A number and its range, as in monsters.boss.damage=100..200 or 80%..150%; may be repeated
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<Vary>,
    /// A path into sim's JSON and its value or range, as in casual:win_rate.percent=60 or
    /// turns_to_win.p50=1400..1600; may be repeated [default: the pack's own targets]
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Vec<Wish>,
    /// Short for --target win_rate.percent=P
    #[arg(long, value_name = "P", value_parser = win_rate)]
    win_percent: Option<Wish>,
    /// Write the values as an overlay, in this new folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the values into the pack's own files, keeping all else as it is
    #[arg(long, conflicts_with_all = ["out", "set"])]
    write: bool,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    files: Files,
}

fn win_rate(text: &str) -> Result<Wish, &'static str> {
    let percent =
        text.trim_end_matches('%').parse().ok().filter(|it: &f64| (0.0..=100.0).contains(it));
    format!("{}={}", Metric::WIN_RATE, percent.ok_or("write a number from 0 to 100")?).parse()
}

pub fn target_json(target: &Target, reading: &Reading) -> Value {
    let [least, most] = target.bounds;
    json!({ "metric": target.metric, "least": least, "most": most, "result": reading, "met": target.is_met_by(reading) })
}

fn as_json(tuned: &Tuned, out: Option<&PathBuf>, edited: &[PathBuf]) -> Value {
    let only = Some(&tuned.knobs[0]).filter(|_| tuned.knobs.len() == 1);
    let trial = |it: &Trial| {
        let runs = it.plan.runs.get() as usize;
        json!({
            "value": only.map(|_| it.values[0]),
            "values": values_json(&tuned.knobs, &it.values),
            "first_seed": it.plan.first_seed,
            "runs": runs,
            "wins": it.wins,
            "stuck": it.stuck,
            "win_rate": Share::of(it.wins, runs),
            "targets": Value::from_iter(tuned.targets.iter().zip(&it.results).map(|(target, it)| target_json(target, it))),
        })
    };
    let values = values_json(&tuned.knobs, &tuned.best.values);
    let conflicts = tuned
        .conflicts
        .iter()
        .map(|it| Value::from_iter(it.targets.iter().map(|&it| json!(tuned.targets[it].metric))));
    json!({
        "found": tuned.found,
        "stopped": tuned.was_stopped,
        "key": only.map(|it| &it.key),
        "value": only.map(|it| &values[&it.key]),
        "values": values,
        "out": out.map(|it| it.to_string_lossy()),
        "edited": Value::from_iter(edited.iter().map(|it| it.to_string_lossy())),
        "conflicts": Value::from_iter(conflicts),
        "confirmation": trial(&tuned.best),
        "trials": Value::from_iter(tuned.trials.iter().map(trial)),
    })
}

impl Tune {
    fn targets(&self, studied: &Studied) -> Result<Vec<Target>, Failure> {
        let (subject, plan) = (&studied.subject, self.games.plan());
        let wishes = self.win_percent.iter().chain(&self.target);
        let typed: Vec<_> = wishes
            .map(|it| Target::new(it, &subject.loaded.pack, plan))
            .collect::<Result<_, _>>()?;
        let targets = if typed.is_empty() { targets_of(subject, plan)? } else { typed };
        let help = "give one, as in --target win_rate.percent=60, or write `[targets]` in the pack";
        Ok(Some(targets)
            .filter(|it| !it.is_empty())
            .ok_or_else(|| Diagnostic::error("there is no target to tune for", Some(help)))?)
    }

    pub fn run(&self) -> Result<(), Failure> {
        let studied = self.pack.open()?;
        let (subject, inputs) = (&studied.subject, studied.and_inputs(Inputs::default()));
        let (knobs, targets) = (Knob::all(&self.vary, subject)?, self.targets(&studied)?);
        self.out.as_deref().map(scaffold::check_vacant).transpose()?;
        let rewriter =
            self.write.then(|| Rewriter::new(&subject.loaded, &subject.written)).transpose()?;
        let drafts = self.files.drafts(&inputs, None)?;
        let (tuned, ending) = self
            .games
            .in_the_lab(|lab| Ok(tune(lab, subject, knobs, targets, self.games.plan())?))?;

        let (changes, mut edited) = (Knob::settings(&tuned.knobs, &tuned.best.values), Vec::new());
        let written = match (tuned.found, tuned.was_stopped) {
            (true, _) => self.write_games(&studied, &tuned, &changes, drafts).and_then(|drafts| {
                self.write_overlay(&studied, &tuned, &changes)?;
                edited = rewriter.map(|it| it.write(&changes)).transpose()?.unwrap_or_default();
                drafts.commit()
            }),
            // Values that nothing has confirmed go into no pack's own files.
            (_, true) => self.write_overlay(&studied, &tuned, &changes),
            _ => {
                let mut faults = Diagnostics::default();
                faults.extend(
                    tuned
                        .faults()
                        .iter()
                        .map(|(problem, help)| Diagnostic::error(problem, Some(help))),
                );
                Err(faults.into())
            }
        };
        let out = self.out.as_ref().filter(|_| written.is_ok());
        let text = || format!("{tuned}{}", self.next_step(&studied, &changes, out, &edited));
        let printed = self.games.tell(|| as_json(&tuned, out, &edited), text);
        written.and(printed).and(ending)
    }

    /// Any files are of the games that confirmed it.
    fn write_games<'a>(
        &self,
        studied: &Studied,
        tuned: &Tuned,
        changes: &[Setting],
        mut drafts: Drafts<'a>,
    ) -> Result<Drafts<'a>, Failure> {
        if self.files.is_any_wanted() {
            let (start, plan) = (studied.subject.start(changes)?, tuned.best.plan);
            let run = drafts.with_rows(|mut rows| {
                self.games.lab(&())?.run(&start, plan, &mut |seed, game| {
                    rows.iter_mut().for_each(|it| it.add((start.pack(), plan.bot, ""), seed, game))
                })
            })?;
            drafts.page(|| page(&run, &Summary::of(&run)))?;
            drafts.recording(
                (&start, plan),
                &studied.subject.load(changes)?,
                &studied.settings_with(changes),
            )?;
        }
        Ok(drafts)
    }

    fn write_overlay(
        &self,
        studied: &Studied,
        tuned: &Tuned,
        changes: &[Setting],
    ) -> Result<(), Failure> {
        let Some(out) = &self.out else { return Ok(()) };
        // A difficulty's file applies after the pack, even the usual one's, and would undo the values.
        let (library, id) = (usual_library(), studied.subject.loaded.pack.difficulty.as_str());
        let has_file = library.read(&studied.choice)?.difficulties().any(|other| other == id);
        let start = Start::Changed {
            base: &studied.choice.pack,
            difficulty: has_file.then_some(id),
            settings: &studied.settings_with(changes),
            comment: &tuned.in_brief(),
        };
        Ok(scaffold::create(&library, out, start).map(drop)?)
    }

    fn next_step(
        &self,
        studied: &Studied,
        changes: &[Setting],
        out: Option<&PathBuf>,
        edited: &[PathBuf],
    ) -> String {
        let shown = |path: &PathBuf| path.to_string_lossy().into_owned();
        let difficulty = studied
            .choice
            .difficulty
            .as_ref()
            .map(|id| format!(" --difficulty {}", quoted(id)))
            .unwrap_or_default();
        let settings = studied
            .subject
            .written
            .exactly(changes)
            .into_iter()
            .map(|it| format!(" --set {}", quoted(&it.to_string())));
        match out.map(shown) {
            Some(out) => format!(
                "Wrote an overlay in {out}. To play it: tomlquest play {}{difficulty}",
                quoted(&out)
            ),
            None if !edited.is_empty() => format!(
                "Wrote the values into {}.",
                Vec::from_iter(edited.iter().map(shown)).join(", ")
            ),
            None if changes.is_empty() => String::new(),
            None => format!(
                "Nothing was written. To try them: tomlquest sim {}{}",
                studied.arguments(),
                String::from_iter(settings)
            ),
        }
    }
}
