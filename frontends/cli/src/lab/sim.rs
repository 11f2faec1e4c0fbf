//! `sim`.

use std::path::PathBuf;

use serde_json::json;
use tomlquest_desktop::files::Inputs;
use tomlquest_driver::library::Origin;
use tomlquest_engine::analysis::examine;
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_engine::pack::{Pack, ZoneId};
use tomlquest_engine::save::native::{self, Header};
use tomlquest_engine::source::{Diagnostic, Severity, nearest};
use tomlquest_lab::{Cause, Run, Summary, follow, page};

use super::files::Files;
use super::games::Games;
use super::studied::{Studied, StudyArgs};
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Sim {
    #[command(flatten)]
    pack: StudyArgs,
    #[command(flatten)]
    games: Games,
    /// Also show danger, power, income and waiting by zone and by level, and where games are lost
    #[arg(long)]
    pace: bool,
    #[command(flatten)]
    files: Files,
    /// Save a game as it first comes to the zone of --save-in, for --load
    #[arg(long, value_name = "FILE", requires = "save_in")]
    save: Option<PathBuf>,
    /// The zone for --save
    #[arg(long, value_name = "ZONE", requires = "save")]
    save_in: Option<String>,
}

fn zone_of(pack: &Pack, id: &str) -> Result<ZoneId, Failure> {
    let help = || nearest(id, pack.zones.keys()).map(|it| format!("did you mean `{it}`?"));
    let unknown =
        || Diagnostic::error(&format!("--save-in: the pack has no zone `{id}`"), help().as_deref());
    Ok(pack.zones.find(id).ok_or_else(unknown)?)
}

/// The first game of a run that comes to a zone, as it does.
fn arrival(run: &Run, summary: &Summary, zone: ZoneId) -> Result<Game, Failure> {
    let id = run.start.pack().zones.key(zone);
    for index in (0..run.plan.runs.get()).take_while(|_| summary.pace.zones.contains_key(id)) {
        let (mut game, mut arrived) = (run.start.game(run.plan.seed(index))?, None);
        follow(run.plan.bot, &mut game, |_, _, game| {
            if arrived.is_none() && game.view(SeatId::FIRST).actor().zone == zone {
                arrived = Some(game.clone());
            }
        });
        if let Some(game) = arrived {
            return Ok(game);
        }
    }
    Err(Failure::new(format!("no game came to `{id}`, so none was saved")))
}

impl Sim {
    pub fn run(&self) -> Result<(), Failure> {
        let (studied, plan) = (self.pack.open()?, self.games.plan());
        let (loaded, inputs) = (&studied.subject.loaded, studied.and_inputs(Inputs::default()));
        let zone = self.save_in.as_deref().map(|id| zone_of(&loaded.pack, id)).transpose()?;
        let (mut drafts, start) =
            (self.files.drafts(&inputs, self.save.as_ref())?, studied.subject.start(&[])?);
        let (run, ending) = self.games.in_the_lab(|lab| {
            drafts.with_rows(|mut rows| {
                lab.run(&start, plan, &mut |seed, game| {
                    rows.iter_mut().for_each(|it| it.add((&loaded.pack, plan.bot, ""), seed, game))
                })
            })
        })?;
        let summary = Summary::of(&run);
        let write = || {
            if let Some(zone) = zone {
                let (Origin { layers, difficulty, settings, .. }, mut header) =
                    (Origin::of(loaded, studied.choice.settings.clone()), Header::default());
                (header.packs, header.difficulty) = (layers, difficulty);
                header.settings = settings.iter().map(ToString::to_string).collect();
                let text = native::write(&arrival(&run, &summary, zone)?, &header)?;
                drafts.add(self.save.as_ref(), |file| file.write_all(text.as_bytes()))?;
            }
            drafts.page(|| page(&run, &summary))?;
            drafts.recording((&start, plan), loaded, &studied.choice.settings)?;
            drafts.commit()
        };
        let written = write();
        let text = || {
            let pace = if self.pace { format!("\n{}", summary.pace) } else { String::new() };
            format!(
                "{summary}{pace}{}\n{}",
                proofs(&studied, &summary),
                self.next_steps(&studied, &summary, start.is_a_save())
            )
        };
        written.and(self.games.tell(|| json!(summary), text)).and(ending)
    }

    /// The game to watch is one that went wrong in the commonest way, or else the first.
    fn next_steps(&self, studied: &Studied, summary: &Summary, is_from_a_save: bool) -> String {
        let causes = summary.deaths.values().chain(summary.stuck_on.values());
        let seed = causes
            .rev()
            .max_by_key(|cause| cause.games)
            .map_or(summary.first_seed, |cause| cause.seed);
        let (pack, bot) = (studied.arguments(), summary.bot);
        let mut lines = vec![match is_from_a_save {
            true => format!(
                "To keep a game: tomlquest sim {pack} --bot {bot} --seed {seed} --runs 1 --record game.txt"
            ),
            false => format!("To watch a game: tomlquest play {pack} --bot {bot} --seed {seed}"),
        }];
        if let Some(Cause { seed: stuck, .. }) =
            summary.stuck_on.values().next().filter(|_| !is_from_a_save)
        {
            lines.extend((*stuck != seed).then(|| {
                format!("To watch a stuck one: tomlquest play {pack} --bot {bot} --seed {stuck}")
            }));
            lines.push(format!(
                "To see whether anyone could win it: tomlquest solve {pack} --seed {stuck}"
            ));
        }
        lines.extend(summary.downfall.as_ref().map(|_| {
            format!("To find a value with which it is won: tomlquest why {pack} --bot {bot}")
        }));
        lines.extend(
            (!self.pace)
                .then(|| "For danger, power and income by zone and level, add --pace.".to_owned()),
        );
        lines.join("\n")
    }
}

/// If no game was won, what `check` can prove of that.
fn proofs(studied: &Studied, summary: &Summary) -> String {
    let faults = if summary.wins == 0 {
        examine(&studied.subject.loaded).faults
    } else {
        Default::default()
    };
    let errors = faults.iter().filter(|it| it.severity == Severity::Error);
    errors.take(3).map(|it| format!("\n`check` finds: {}\n", it.brief())).collect()
}
