//! `solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tomlquest_desktop::files::{Inputs, Output};
use tomlquest_desktop::places::usual_library;
use tomlquest_driver::recording::Recorder;
use tomlquest_engine::game::{Events, Game};
use tomlquest_engine::pack::{Loaded, Pack};
use tomlquest_engine::source::{Diagnostic, grouped, printable};
use tomlquest_lab::{Answer, Cost, Limit, Measure, Question, Win, solve};

use super::games::print;
use super::progress;
use crate::failure::Failure;
use crate::pack_args::PackArgs;
use crate::survey::print_json;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    pack: PackArgs,
    /// The game's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Find the win with the most of this: hp, level, the id of a number or an item, or a formula
    #[arg(long, value_name = "WHAT", allow_hyphen_values = true)]
    maximize: Option<String>,
    /// Go on looking for traps after a win is found
    #[arg(long)]
    traps: bool,
    /// The time that it may take
    #[arg(long, value_name = "N", default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// Write the win's commands to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a number of seconds, such as 60")
}

impl Solve {
    /// What to maximize, and the pack that knows it: a formula is compiled as one more of the pack's own.
    fn measure(&self, loaded: &Loaded, what: &str) -> Result<(Measure, Arc<Pack>), Failure> {
        let fault = |problem: &str, help: Option<String>| {
            Diagnostic::error(
                &format!("--maximize: `{}` {problem}", printable(what)),
                help.as_deref(),
            )
        };
        let is_a_word = what.starts_with(char::is_alphabetic)
            && what.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        match Measure::named(&loaded.pack, what) {
            Ok(measure) => return Ok((measure, loaded.pack.clone())),
            Err(Some(meant)) if is_a_word => {
                return Err(fault(
                    "is not `hp`, `level`, or the id of a number or an item",
                    Some(format!("did you mean `{meant}`?")),
                )
                .into());
            }
            Err(_) => {}
        }
        let (mut choice, name) = (self.pack.changes.to(&self.pack.pack), "what-to-maximize");
        let setting = format!("formulas.{name}={}", serde_json::Value::from(what));
        choice.settings.push(setting.parse().map_err(Failure::new)?);
        let pack = usual_library().load(&choice)?.pack;
        let formula = pack
            .formula(name)
            .ok_or_else(|| fault("rolls dice, so no win has the most of it", None))?;
        Ok((Measure::Formula(formula), pack))
    }

    pub fn run(&self) -> Result<(), Failure> {
        let loaded = self.pack.load()?;
        let (inputs, mut question) =
            (Inputs::default().and_pack(&loaded), Question::new(self.seconds));
        let (measure, pack) =
            self.maximize.as_deref().map(|what| self.measure(&loaded, what)).transpose()?.unzip();
        (question.maximize, question.wants_all_traps) = (measure, self.traps);
        inputs.check(self.record.as_deref())?;
        let new_game = |pack: Arc<Pack>| Game::new(pack, self.seed).map_err(Failure::new);
        let (start, searched) = (
            new_game(loaded.pack.clone())?,
            new_game(pack.unwrap_or_else(|| loaded.pack.clone()))?,
        );

        let bar = progress::bar("{spinner} {human_pos} states in {elapsed}");
        let answer = solve(&searched, question, &|states| bar.set_position(states));
        drop(bar);
        let written =
            self.record.as_ref().zip(answer.win.as_ref()).map_or(Ok(()), |(path, win)| {
                Ok::<_, Failure>(
                    Output::write(path, &inputs, |file| self.record(&loaded, &start, win, file))?
                        .commit()
                        .map(drop)?,
                )
            });
        written.and(if self.json {
            self.tell_json(&answer)
        } else {
            print(&self.text(&loaded.pack, &answer))
        })
    }

    fn record(
        &self,
        loaded: &Loaded,
        start: &Game,
        win: &Win,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut game, mut recorder) = (start.clone(), Recorder::new(file));
        recorder.under(loaded, &self.pack.changes.set)?;
        recorder.new_game(&game)?;
        for &(seat, command) in &win.commands {
            game.apply(seat, command, &mut Events::default()).map_err(io::Error::other)?;
            recorder.record(seat, command, &game)?;
        }
        recorder.end_game(&game)
    }

    fn tell_json(&self, answer: &Answer) -> Result<(), Failure> {
        let result = match answer.win {
            Some(_) => "won",
            None if answer.is_exhaustive => "unwinnable",
            None => "unknown",
        };
        print_json(&json!({
            "result": result,
            "states": answer.states,
            "exhaustive": answer.is_exhaustive,
            "best": answer.win.as_ref().filter(|_| self.maximize.is_some()).map(|win| win.value),
            "limit": answer.limit,
            "turns": answer.win.as_ref().map(|win| win.turns),
            "walkthrough": answer.walkthrough,
            "traps": answer.traps,
        }))
    }

    fn text(&self, pack: &Pack, answer: &Answer) -> String {
        let verdict = match &answer.win {
            Some(win) => format!("won, on turn {}", grouped(win.turns)),
            None if answer.is_bad_luck => {
                "unwinnable with this seed's dice, though other luck would win".to_owned()
            }
            None if answer.is_exhaustive => "unwinnable".to_owned(),
            None => "unknown".to_owned(),
        };
        let states = grouped(answer.states) + if answer.states == 1 { " state" } else { " states" };
        let extent = match answer.limit {
            _ if answer.is_exhaustive => format!("Everything was tried: {states}."),
            None => format!(
                "It came to {states}, which is not all: `--traps` goes on looking for traps."
            ),
            Some(Limit::Time) => {
                format!("The time ran out after {states}: `--seconds` gives it more.")
            }
            Some(Limit::Memory) => {
                format!("The limit of 1 GiB of memory was met after {states}.")
            }
            Some(Limit::Seats) => {
                "A showdown is not searched: only the bot's play was tried.".to_owned()
            }
            Some(_) => {
                format!("It came to {states}. Some have too many moves, or rolls, to try them all.")
            }
        };
        let mut text = format!("{}, seed {}: {verdict}\n{extent}\n", pack.id, self.seed);
        if let Some((win, what)) = answer.win.as_ref().zip(self.maximize.as_ref()) {
            let which = if answer.is_exhaustive { "that can be had" } else { "that was found" };
            text += &format!("The most {} {which} at the win is {}.\n", printable(what), win.value);
        }
        if self.record.is_some() && answer.win.is_none() {
            text += "There is no win to record.\n";
        }
        text += &numbered("Walkthrough, with each tile as column,row", &answer.walkthrough);
        for trap in &answer.traps {
            let cause = match trap.cost {
                Cost::Health => ", for want of health".to_owned(),
                Cost::Time => format!(", for want of time, on turn {}", trap.turn),
                _ => String::new(),
            };
            text += &numbered(
                &format!("A trap: after this the game can no longer be won{cause}"),
                &trap.way,
            );
        }
        text
    }
}

fn numbered(heading: &str, lines: &[String]) -> String {
    let width = lines.len().to_string().len() + 2;
    let each = (1..).zip(lines).map(|(number, line)| format!("{number:>width$}. {line}\n"));
    if lines.is_empty() {
        String::new()
    } else {
        each.fold(format!("\n{heading}:\n"), |text, line| text + &line)
    }
}
