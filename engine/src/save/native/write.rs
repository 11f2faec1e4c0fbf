//! Lays a save out as TOML, so that a map reads as a map and a thing takes one line.

use std::fmt::Write;

use serde::Serialize;
use toml::ser::{Error, ValueSerializer};
use toml::{Table, Value};

use super::describe::{Describer, bounded};
use super::format::short;
use super::{END, FORMAT, Header, Layer, format};
use crate::game::{Game, SeatId};
use crate::pack::{Facet, Id, ZoneId};
use crate::save::check_size;
use crate::source::{Diagnostic, Diagnostics, Key};
use crate::state::Floor;
use crate::world::{Presence, ThingId};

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
    let entry =
        game.past.as_ref().and_then(|it| it.entry.as_ref()).filter(|_| pack.player.can_restart);
    let restart = entry.map(|it| {
        text(
            &Game { state: it.state.clone(), scenes: vec![it.scene], past: None, ..game.clone() },
            &Header::default(),
        )
    });
    out.table("[game]", &format::Game { restart: restart.transpose()?, ..describer.game() })?;
    describer.players().iter().try_for_each(|player| out.table("[[players]]", player))?;
    let mut things = vec![Vec::new(); pack.zones.len()];
    for (id, thing) in game.state.world.things().filter(|(_, thing)| thing.kind != pack.player.kind)
    {
        things[thing.zone.index()].push(id);
    }
    for (zone, things) in pack.zones.ids().zip(things) {
        out.zone((game, &describer), (zone, &short(pack.zones.key(zone))), &things)?;
    }
    for (&(zone, depth), floor) in game.state.floors.iter() {
        // It is described as the zone would be with it in place.
        let mut there = game.clone();
        there
            .state
            .players
            .iter()
            .for_each(|it| there.state.world.set_presence(it.actor, Presence::Gone));
        there.state.lift_floor(pack, zone);
        there.state.lay_floor(pack, (zone, depth), Floor::clone(floor));
        let key = format!("{}{}{depth}", short(pack.zones.key(zone)), format::FLOOR);
        out.zone(
            (&there, &Describer::new(&there)),
            (zone, &key),
            &there.state.world.ids_in(pack, zone),
        )?;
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
    fn zone(
        &mut self,
        (game, describer): (&Game, &Describer<'_>),
        (zone, key): (ZoneId, &str),
        things: &[ThingId],
    ) -> Result<(), Error> {
        let known = game.state.players[0].memory.as_ref().map(|it| it.recall(zone, things));
        self.table(&format!("[zones.{}]", Key(key)), &describer.zone(zone, known.as_ref()))?;
        self.list(format::THINGS, things.iter().map(|&thing| describer.thing(thing)))?;
        self.list(format::CRACKED, describer.cracked(zone))?;
        self.list(format::DECAYING, describer.decaying(zone))?;
        self.list(format::GROUND, describer.ground(game.state.ground.piles(zone)))?;
        self.list(format::BACKLOG, describer.backlog(zone))?;
        self.list(format::HIDDEN, describer.hidden(zone))?;
        self.list(
            format::REMEMBERED,
            known.iter().flat_map(|it| &it.things).map(|it| describer.remembered(it)),
        )?;
        let piles = known.iter().flat_map(|it| &it.piles).map(|(pos, pile)| (*pos, pile));
        self.list(format::REMEMBERED_GROUND, describer.ground(piles))
    }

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
                Value::String(map) if key == "map" || key == "seen" => {
                    writeln!(self.0, "{key} = '''\n{map}'''")
                }
                // On one line, so that nothing in it is taken for a table of this save.
                Value::String(save) if key == "restart" => writeln!(
                    self.0,
                    "{key} = \"{}\"",
                    save.replace('\\', "\\\\")
                        .replace('"', "\\\"")
                        .replace('\n', "\\n")
                        .replace('[', "\\u005B")
                ),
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
