//! A row of CSV for each game.

use std::io::{self, Write};

use crate::game::{Activities, Ending};
use crate::sim::Run;
use crate::summary::describe;

/// The columns are the same for every pack, so files can be joined under one header.
pub fn write_csv(runs: &[&Run], out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let columns = [
        "seed",
        "pack",
        "difficulty",
        "bot",
        "result",
        "cause",
        "turns",
        "commands",
        "level",
        "zone",
        "fight_rounds",
    ];
    writer.write_record(
        columns
            .into_iter()
            .chain(Activities::<u32>::default().named().map(|(name, _)| name))
            .chain(["deaths", "side", "winner"]),
    )?;
    let sides = if runs.len() > 1 { ["A", "B"] } else { [""; 2] };
    for (side, run, (seed, game)) in sides
        .iter()
        .zip(runs)
        .flat_map(|(side, run)| run.seeded().map(move |game| (side, run, game)))
    {
        let result = match game.ending {
            Ending::Won => "won",
            Ending::Lost(_) => "lost",
            Ending::Stuck(_) => "stuck",
        };
        let (pack, cause) = (&run.pack, describe(&run.pack, game.ending));
        let texts = [&pack.id, &pack.difficulty, run.plan.bot.name(), result, &cause].map(as_text);
        let row = [seed.to_string()]
            .into_iter()
            .chain(texts)
            .chain([game.turns, game.commands, game.level].map(|number| number.to_string()));
        let row = row.chain([as_text(pack.zones.key(game.zone)), game.rounds.to_string()]);
        writer.write_record(
            row.chain(game.spent.named().map(|(_, turns)| turns.to_string())).chain([
                game.deaths.to_string(),
                side.to_string(),
                as_text(game.winner.map_or("", |team| pack.teams.key(team))),
            ]),
        )?;
    }
    writer.flush()
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", tomlquest_engine::source::printable(text))
}
