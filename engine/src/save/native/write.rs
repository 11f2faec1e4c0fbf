//! Writes a native save. By hand, so that a map reads as a map and a thing takes one line.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use indexmap::IndexMap;

use super::{END, FORMAT, Header, Layer};
use crate::game::{Game, Outcome, Scene, SeatId, Stack};
use crate::pack::{Facet, Id, TerrainId, ZoneId};
use crate::rules::Alarm;
use crate::save::check_size;
use crate::source::{Diagnostic, Diagnostics, Key, Quoted};
use crate::world::{Presence, ThingId};

/// The largest number that TOML holds.
pub(super) const MAX_INTEGER: u64 = i64::MAX as u64;

/// The ticks until each alarm.
pub(super) type Due = BTreeMap<Alarm, u64>;

/// The text of a save, unless it would be too large to load, or would give several seats' secrets away.
/// A header that names no pack stands for the game's own.
pub fn write(game: &Game, header: &Header) -> Result<String, Diagnostics> {
    if game.scenes.len() > 1 {
        return Err(
            Diagnostic::error("a game of several seats is played in one sitting", None).into()
        );
    }
    let mut things = vec![Vec::new(); game.pack.zones.len()];
    for (id, thing) in
        game.state.world.things().filter(|(_, thing)| thing.kind != game.pack.player.kind)
    {
        things[thing.zone.index()].push(id);
    }
    let text = Writer { game, header, things }.to_string();
    check_size("the game", text.len() as u64)?;
    Ok(text)
}

pub(super) struct Writer<'a> {
    pub game: &'a Game,
    header: &'a Header,
    /// Those of each zone.
    things: Vec<Vec<ThingId>>,
}

impl fmt::Display for Writer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = &self.game.state;
        self.header(out)?;
        writeln!(
            out,
            "\n[game]\nseed = \"{}\"\ntick = {}",
            state.seed,
            state.clock.now.min(MAX_INTEGER)
        )?;
        let unlocked: Vec<String> = state
            .world
            .unlocked
            .iter()
            .map(|&portal| Quoted(self.game.pack.kinds.key(portal)).to_string())
            .collect();
        if !unlocked.is_empty() {
            writeln!(out, "unlocked = [{}]", unlocked.join(", "))?;
        }
        let moves = self.game.pack.is_lively.then_some(("moves", &state.moves));
        for (id, dice) in
            [("yields", &state.yields), ("fights", &state.fights)].into_iter().chain(moves)
        {
            let (number, position) = dice.position();
            writeln!(out, "streams.{id} = {{ number = \"{number}\", position = \"{position}\" }}")?;
        }
        let due: Due = state
            .clock
            .pending()
            .into_iter()
            .map(|(ticks, alarm)| (alarm, ticks.min(MAX_INTEGER)))
            .collect();
        self.times(out, &due)?;
        (0..state.players.len()).try_for_each(|seat| self.player(out, SeatId::from_index(seat)))?;
        self.game.pack.zones.ids().try_for_each(|zone| self.zone(out, zone, &due))?;
        writeln!(out, "\n[{END}]")
    }
}

impl Writer<'_> {
    fn header(&self, out: &mut impl Write) -> fmt::Result {
        let (header, view) = (self.header, self.game.view(SeatId::FIRST));
        writeln!(out, "[save]\nformat = {FORMAT}\npacks = [")?;
        let alone = [Layer::new(self.game.pack.id.clone(), None)];
        for layer in if header.packs.is_empty() { &alone } else { &header.packs[..] } {
            let folder =
                layer.folder.as_ref().map(|folder| format!(", folder = {}", Quoted(folder)));
            writeln!(out, "  {{ id = {}{} }},", Quoted(&layer.id), folder.unwrap_or_default())?;
        }
        let settings: Vec<String> =
            header.settings.iter().map(|setting| Quoted(setting).to_string()).collect();
        writeln!(
            out,
            "]\nsettings = [{}]\ngame_id = {}",
            settings.join(", "),
            Quoted(&header.game_id)
        )?;
        header.difficulty.iter().try_for_each(|id| writeln!(out, "difficulty = {}", Quoted(id)))?;
        writeln!(
            out,
            "is_autosave = {}\nsaved_at = {}",
            header.is_autosave,
            Quoted(&header.saved_at)
        )?;
        writeln!(out, "seconds_played = {}", header.seconds_played.min(MAX_INTEGER))?;
        writeln!(
            out,
            "level = {}\nzone = {}",
            view.player().level,
            Quoted(view.pack().zones.key(view.actor().zone))
        )?;
        view.player().outcome.iter().try_for_each(|_| writeln!(out, "is_over = true"))?;
        let story = &view.player().story;
        story.chosen(Facet::Class).iter().try_for_each(|&class| {
            writeln!(out, "class = {}", Quoted(view.pack().starts.key(class)))
        })?;
        story
            .done_percent()
            .iter()
            .try_for_each(|percent| writeln!(out, "done_percent = {percent}"))?;
        header
            .classic_checksum
            .iter()
            .try_for_each(|checksum| writeln!(out, "classic_checksum = {}", Quoted(checksum)))
    }

    fn player(&self, out: &mut impl Write, seat: SeatId) -> fmt::Result {
        let view = self.game.view(seat);
        let (player, actor) = (view.player(), view.actor());
        let (scene, with) = match view.scene() {
            Scene::Rhythm
            | Scene::Showdown
            | Scene::Explore
            | Scene::Talk(_)
            | Scene::Offer(_)
            | Scene::Choosing(_) => ("explore", None),
            Scene::Npc(npc) => ("npc", Some(npc)),
            Scene::Fight(foe) => ("fight", Some(foe)),
            Scene::Over(Outcome::Won) => ("won", None),
            Scene::Over(Outcome::Lost) => ("lost", None),
        };
        writeln!(out, "\n[[players]]\nscene = \"{scene}\"")?;
        if let Some(with) =
            self.things[actor.zone.index()].iter().position(|&thing| Some(thing) == with)
        {
            writeln!(out, "with = {with}")?;
        }
        writeln!(
            out,
            "zone = {}\nx = {}\ny = {}",
            Quoted(view.pack().zones.key(actor.zone)),
            actor.pos.x,
            actor.pos.y
        )?;
        writeln!(out, "level = {}\nxp = {}\nhp = {}", player.level, player.xp, actor.hp)?;
        player.bag.in_hand().iter().try_for_each(|slot| writeln!(out, "in_hand = {slot}"))?;
        self.stacks(out, "bag", player.bag.stacks())?;
        self.stacks(out, "chest", player.chest.stacks())?;
        self.powers(out, player)?;
        self.story(out, player)
    }

    fn stacks(&self, out: &mut impl Write, key: &str, stacks: &[Stack]) -> fmt::Result {
        writeln!(out, "{key} = [")?;
        for stack in stacks {
            write!(
                out,
                "  {{ item = {}, count = {}",
                Quoted(self.game.pack.items.key(stack.item)),
                stack.count
            )?;
            stack.durability.iter().try_for_each(|left| write!(out, ", durability = {left}"))?;
            out.write_str(" },\n")?;
        }
        out.write_str("]\n")
    }

    fn zone(&self, out: &mut impl Write, zone: ZoneId, due: &Due) -> fmt::Result {
        let (pack, state) = (&self.game.pack, &self.game.state);
        let (mut legend, mut map) = (Legend::default(), String::new());
        for row in state.world.map(zone).rows() {
            for run in row.chunk_by(|tile, next| tile.terrain == next.terrain) {
                map.extend(std::iter::repeat_n(
                    legend.glyph(run[0].terrain, run[0].blocks),
                    run.len(),
                ));
            }
            map.push('\n');
        }
        writeln!(out, "\n[zones.{}]", Key(pack.zones.key(zone)))?;
        for (key, blocks) in [("floors", false), ("walls", true)] {
            let sort = legend.0.iter().filter(|&(&terrain, _)| pack[terrain].blocks == blocks);
            let entries: Vec<String> = sort
                .map(|(&terrain, glyph)| {
                    format!("\"{glyph}\" = {}", Quoted(pack.terrain.key(terrain)))
                })
                .collect();
            writeln!(out, "{key} = {{ {} }}", entries.join(", "))?;
        }
        writeln!(out, "map = '''\n{map}'''\nthings = [")?;
        for &id in &self.things[zone.index()] {
            let thing = &state.world[id];
            write!(
                out,
                "  {{ id = {}, x = {}, y = {}",
                Quoted(pack.kinds.key(thing.kind)),
                thing.pos.x,
                thing.pos.y
            )?;
            match thing.presence {
                Presence::Here if thing.hp != state.max_hp(pack, id) => {
                    write!(out, ", hp = {}", thing.hp)?
                }
                Presence::Here => {}
                Presence::Returning => {
                    write!(out, ", back_in_ticks = {}", due.get(&Alarm::Respawn(id)).unwrap_or(&0))?
                }
                Presence::Gone => out.write_str(", gone = true")?,
            }
            self.life(out, id, due)?;
            out.write_str(" },\n")?;
        }
        out.write_str("]\n")?;
        let cracks = state.world.cracks.range((zone, 0, 0)..=(zone, u16::MAX, u16::MAX));
        let cracked: Vec<String> =
            cracks.map(|((_, y, x), hp)| format!("[{x}, {y}, {hp}]")).collect();
        if !cracked.is_empty() {
            writeln!(out, "cracked = [{}]", cracked.join(", "))?;
        }
        let tiles = due.range(Alarm::Decay(zone, 0, 0)..=Alarm::Decay(zone, u16::MAX, u16::MAX));
        let decaying: Vec<String> = tiles
            .filter_map(|(alarm, ticks)| {
                if let Alarm::Decay(_, y, x) = alarm {
                    Some(format!("[{x}, {y}, {ticks}]"))
                } else {
                    None
                }
            })
            .collect();
        if decaying.is_empty() {
            Ok(())
        } else {
            writeln!(out, "decaying = [{}]", decaying.join(", "))
        }
    }
}

/// A character for each terrain of a zone.
#[derive(Default)]
struct Legend(IndexMap<TerrainId, char>);

impl Legend {
    fn glyph(&mut self, terrain: TerrainId, blocks: bool) -> char {
        if let Some(&glyph) = self.0.get(&terrain) {
            return glyph;
        }
        let usual = Some(if blocks { '#' } else { '.' })
            .filter(|usual| !self.0.values().any(|taken| taken == usual));
        let spare = || ('a'..='z').chain('A'..='Z').chain('\u{10000}'..).nth(self.0.len());
        let glyph = usual.or_else(spare).unwrap_or('?');
        self.0.insert(terrain, glyph);
        glyph
    }
}
