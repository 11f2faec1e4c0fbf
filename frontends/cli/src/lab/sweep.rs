//! `sweep`.

use serde_json::{Value, json};
use tomlquest_desktop::files::Inputs;
use tomlquest_engine::source::Diagnostic;
use tomlquest_lab::{Knob, Metric, Point, Vary, sweep, sweep_page, write_sweep};

use super::files::Files;
use super::games::Games;
use super::studied::StudyArgs;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Sweep {
    #[command(flatten)]
    pack: StudyArgs,
    /// A number and its range, as in monsters.boss.hp=200..400 or 80%..150%; give two for a heat map
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<Vary>,
    /// A path into sim's JSON, after BOT: for another bot; may be repeated
    #[arg(long, default_values = [Metric::WIN_RATE, "turns.p50"])]
    metric: Vec<String>,
    /// How many values to try for each key [default: 11, or 6 for each of two]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=200))]
    steps: Option<u16>,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    files: Files,
}

/// Each key with its value as the pack would hold it.
pub fn values_json(knobs: &[Knob], values: &[i64]) -> Value {
    knobs
        .iter()
        .zip(values)
        .map(|(knob, &value)| {
            (&knob.key, serde_json::from_str(&knob.toml(value)).unwrap_or(Value::Null))
        })
        .collect()
}

fn as_json(sweep: &tomlquest_lab::Sweep) -> Value {
    let point = |it: &Point| {
        let results = it.results.as_ref().map(|all| {
            Value::from_iter(
                sweep.metrics.iter().zip(all).map(|(metric, it)| (metric.to_string(), json!(it))),
            )
        });
        json!({ "values": values_json(&sweep.knobs, &it.values), "results": results })
    };
    let cliffs = sweep.cliffs.iter().map(|&it| {
        let [from, to] = it.points.map(|it| point(&sweep.points[it]));
        json!({ "metric": sweep.metrics[it.metric], "from": from, "to": to })
    });
    json!({
        "keys": Value::from_iter(sweep.knobs.iter().map(|it| &*it.key)),
        "metrics": sweep.metrics,
        "bot": sweep.plan.bot.name(),
        "runs": sweep.plan.runs,
        "first_seed": sweep.plan.first_seed,
        "points": Value::from_iter(sweep.points.iter().map(point)),
        "cliffs": Value::from_iter(cliffs),
    })
}

impl Sweep {
    pub fn run(&self) -> Result<(), Failure> {
        if self.vary.len() > 2 {
            let help = "`tomlquest rank` and `tomlquest tune` take any number";
            return Err(Diagnostic::error("a sweep takes one key, or two", Some(help)).into());
        }
        let (studied, plan) = (self.pack.open()?, self.games.plan());
        let (subject, inputs) = (&studied.subject, studied.and_inputs(Inputs::default()));
        let knobs = Knob::all(&self.vary, subject)?;
        let metrics = self
            .metric
            .iter()
            .map(|it| Metric::parse(it, &subject.loaded.pack, plan))
            .collect::<Result<_, _>>()?;
        let steps = self.steps.unwrap_or(if knobs.len() == 1 { 11 } else { 6 });
        let mut drafts = self.files.drafts(&inputs, None)?;
        let (swept, ending) = self
            .games
            .in_the_lab(|lab| Ok(sweep(lab, subject, (knobs, steps.into()), metrics, plan)?))?;
        let write = || {
            drafts.add(self.files.csv.as_ref(), |file| write_sweep(&swept, file))?;
            drafts.page(|| sweep_page(&swept))?;
            if let Some(first) = swept.points.iter().find(|it| it.results.is_some()) {
                let settings = Knob::settings(&swept.knobs, &first.values);
                drafts.recording(
                    (&subject.start(&settings)?, plan),
                    &subject.load(&settings)?,
                    &studied.settings_with(&settings),
                )?;
            }
            drafts.commit()
        };
        write().and(self.games.tell(|| as_json(&swept), || swept.to_string())).and(ending)
    }
}
