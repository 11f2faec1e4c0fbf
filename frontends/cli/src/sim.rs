//! `sim`.

use std::io::{self, Write};

use tomlquest_common::library::Origin;
use tomlquest_common::recording::{self, Recorder};
use tomlquest_engine::game::{Game, SeatId};
use tomlquest_lab::{Plan, Summary, play, simulate};

use crate::args;
use crate::failure::Failure;
use crate::survey::print_json;

pub fn run(args: &args::Sim) -> Result<(), Failure> {
    let loaded = args.pack.load()?;
    let pack = loaded.pack.clone();
    if let Some(path) = &args.record {
        let game = Game::new(pack.clone(), args.seed).map_err(Failure::new)?;
        record(
            game,
            &Origin::of(&loaded, args.pack.changes.set.clone()),
            recording::create(path, None)?,
        )
        .map_err(|error| {
            Failure::new(format!("`{}` cannot be written: {error}", path.display()))
        })?;
    }
    let mut plan = Plan::new(args.runs, args.seed);
    plan.threads = args.threads;
    let summary = simulate(&pack, plan).map_err(Failure::new)?;
    if args.json {
        return print_json(&serde_json::to_value(&summary).map_err(Failure::new)?);
    }
    let Summary { runs, wins, losses, stuck, turns, .. } = summary;
    let share = |count: usize| format!("{count:>7}  {:5.1}%", 100.0 * count as f64 / runs as f64);
    let mut out = io::stdout();
    writeln!(out, "{}: {runs} games by the careful bot, from seed {}", pack.id, args.seed)?;
    writeln!(out, "won   {}\nlost  {}\nstuck {}", share(wins), share(losses), share(stuck))?;
    Ok(writeln!(
        out,
        "turns {:>7}  (median; 80% of games take {} to {})",
        turns.p50, turns.p10, turns.p90
    )?)
}

fn record(mut game: Game, origin: &Origin, file: impl Write) -> io::Result<()> {
    let mut recorder = Recorder::start(file, origin)?;
    recorder.first_game(game.seed(), game.view(SeatId::FIRST))?;
    let mut written = Ok(());
    play(&mut game, |command, view| {
        if written.is_ok() {
            written = recorder.record(command, view);
        }
    });
    written.and_then(|()| recorder.flush())
}
