//! CSV: a row for each game, or for each point of a sweep.

use std::io::{self, Write};

use tomlquest_bots::Temperament;
use tomlquest_engine::pack::Pack;

use crate::game::{Activities, Ending, Played};
use crate::spread::rounded;
use crate::summary::describe;
use crate::sweep::Sweep;

const COLUMNS: [&str; 11] = [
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

/// Writes each game as it comes. The columns are the same for every pack, so files can be joined under one header.
pub struct Rows<W: Write> {
    writer: csv::Writer<W>,
    /// The first failure, after which nothing more is written.
    result: csv::Result<()>,
}

impl<W: Write> Rows<W> {
    /// Begins with the header.
    pub fn new(out: W) -> Self {
        let mut writer = csv::Writer::from_writer(out);
        let activities = Activities::<u32>::default().named().map(|(name, _)| name);
        let result = writer.write_record(
            COLUMNS.into_iter().chain(activities).chain(["deaths", "side", "winner"]),
        );
        Self { writer, result }
    }

    /// `side` is which of two packs it is of, if two are compared.
    pub fn add(&mut self, (pack, bot, side): (&Pack, Temperament, &str), seed: u64, game: &Played) {
        let result = match game.ending {
            Ending::Won => "won",
            Ending::Lost(_) => "lost",
            Ending::Stuck(_) => "stuck",
        };
        let cause = describe(pack, game.ending);
        let texts = [&pack.id, &pack.difficulty, bot.name(), result, &cause].map(as_text);
        let row = [seed.to_string()].into_iter().chain(texts);
        let row =
            row.chain([game.turns, game.commands, game.level].map(|number| number.to_string()));
        let row = row.chain([as_text(pack.zones.key(game.zone)), game.rounds.to_string()]);
        let row = row.chain(game.spent.named().map(|(_, turns)| turns.to_string()));
        let winner = as_text(game.winner.map_or("", |team| pack.teams.key(team)));
        if self.result.is_ok() {
            self.result = self.writer.write_record(row.chain([
                game.deaths.to_string(),
                side.to_owned(),
                winner,
            ]));
        }
    }

    /// Says whether all was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.result?;
        self.writer.flush()
    }
}

/// A column for each key, and three for each metric: its value and the ends of its interval.
pub fn write_sweep(sweep: &Sweep, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let metrics = sweep
        .metrics
        .iter()
        .flat_map(|it| [format!("{it}"), format!("{it} low"), format!("{it} high")]);
    let names = sweep.knobs.iter().map(|it| it.key.clone()).chain(metrics).map(|it| as_text(&it));
    writer.write_record(names.chain(["runs", "stuck"].map(str::to_owned)))?;
    for point in &sweep.points {
        let figures = (0..sweep.metrics.len()).flat_map(|metric| {
            let interval = point.reading(metric).and_then(|it| it.interval());
            [point.value(metric), interval.map(|it| it[0]), interval.map(|it| it[1])]
        });
        let counts =
            point.reading(0).map_or([0; 2], |it| [it.games, it.stuck]).map(|it| it.to_string());
        let figures = figures.map(|it| it.map(|it| rounded(it, 2).to_string()).unwrap_or_default());
        writer
            .write_record(point.values.iter().map(i64::to_string).chain(figures).chain(counts))?;
    }
    writer.flush()
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", tomlquest_engine::source::printable(text))
}
