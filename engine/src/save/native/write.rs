//! Lays a save out as TOML, so that a map reads as a map and a thing takes one line.

use std::fmt::Write;

use serde::Serialize;
use toml::ser::{Error, ValueSerializer};
use toml::{Table, Value};

use super::describe::{Describer, bounded};
use super::format::{BACKLOG, CRACKED, DECAYING, GROUND, THINGS, short};
use super::{END, FORMAT, Header, Layer};
use crate::game::{Game, SeatId};
use crate::pack::{Facet, Id};
use crate::save::check_size;
use crate::source::{Diagnostic, Diagnostics, Key};

/// The text of a save, unless the game is a contest at a song. A header that names no pack stands
/// for the game's own.
pub fn write(game: &Game, header: &Header) -> Result<String, Diagnostics> {
    if game.scenes.len() > 1 && game.state.round.is_none() {
        let problem = "a song of several seats is played in one sitting";
        return Err(Diagnostic::error(problem, None).into());
    }
    let text = text(game, header).map_err(|error| Diagnostic::error(&error.to_string(), None))?;
    check_size("the game", text.len() as u64)?;
    Ok(text)
}

fn text(game: &Game, header: &Header) -> Result<String, Error> {
    let (pack, describer, mut out) = (&game.pack, Describer::new(game), Layout::default());
    out.table("[save]", &completed(game, header))?;
    out.table("[game]", &describer.game())?;
    describer.players().iter().try_for_each(|player| out.table("[[players]]", player))?;
    let mut things = vec![Vec::new(); pack.zones.len()];
    for (id, thing) in game.state.world.things().filter(|(_, thing)| thing.kind != pack.player.kind)
    {
        things[thing.zone.index()].push(id);
    }
    for (zone, things) in pack.zones.ids().zip(things) {
        let header = format!("[zones.{}]", Key(&short(pack.zones.key(zone))));
        out.table(&header, &describer.zone(zone))?;
        out.list(THINGS, things.into_iter().map(|thing| describer.thing(thing)))?;
        out.list(CRACKED, describer.cracked(zone))?;
        out.list(DECAYING, describer.decaying(zone))?;
        out.list(GROUND, describer.ground(zone))?;
        out.list(BACKLOG, describer.backlog(zone))?;
    }
    out.table(&format!("[{END}]"), &Table::new())?;
    Ok(out.0)
}

/// The header with what it says of the game, for lists of saves.
fn completed(game: &Game, header: &Header) -> Header {
    let view = game.view(SeatId::FIRST);
    let (pack, player, mut header) = (view.pack(), view.player(), header.clone());
    if header.packs.is_empty() {
        header.packs.push(Layer::new(pack.id.clone(), None));
    }
    Header {
        format: FORMAT,
        seconds_played: bounded(header.seconds_played),
        level: player.level,
        turn: Some(view.turn()),
        zone: short(pack.zones.key(view.actor().zone)),
        class: player.story.chosen(Facet::Class).map(|class| short(pack.starts.key(class))),
        done_percent: player.story.done_percent(),
        is_over: player.outcome.is_some(),
        ..header
    }
}

#[derive(Default)]
struct Layout(String);

impl Layout {
    /// A table under its header. One inside it that holds tables too gets a header of its own.
    fn table(&mut self, header: &str, data: &impl Serialize) -> Result<(), Error> {
        let gap = if self.0.is_empty() { "" } else { "\n" };
        self.0.extend([gap, header, "\n"]);
        let has_header = |(_, value): &(String, Value)| {
            value.as_table().is_some_and(|table| table.values().any(Value::is_table))
                && header.matches('.').count() < 2
        };
        let (inner, own): (Vec<_>, Vec<_>) =
            Table::try_from(data)?.into_iter().partition(has_header);
        for (key, value) in own {
            // Writing to a string cannot fail.
            let _ = match value {
                Value::Array(values) if values.first().is_some_and(Value::is_table) => {
                    Ok(self.list(&key, values.into_iter())?)
                }
                Value::String(map) if key == "map" => writeln!(self.0, "map = '''\n{map}'''"),
                value => writeln!(self.0, "{} = {value}", Key(&key)),
            };
        }
        let path = header.trim_matches(['[', ']']);
        inner.iter().try_for_each(|(key, value)| self.table(&format!("[{path}.{key}]"), value))
    }

    /// An element to a line, and nothing if there are none.
    fn list(
        &mut self,
        key: &str,
        values: impl Iterator<Item = impl Serialize>,
    ) -> Result<(), Error> {
        let mut values = values.peekable();
        if values.peek().is_some() {
            self.0.extend([key, " = [\n"]);
            for value in values {
                self.0.push_str("  ");
                value.serialize(ValueSerializer::new(&mut self.0))?;
                self.0.push_str(",\n");
            }
            self.0.push_str("]\n");
        }
        Ok(())
    }
}
