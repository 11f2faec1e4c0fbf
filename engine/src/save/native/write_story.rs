//! The parts of a save that only a pack with creatures, skills or a story has.

use std::fmt::{self, Display, Write};

use super::write::{Due, MAX_INTEGER, Writer};
use crate::game::{Performance, Player, Powers, QuestState, Story, Tally};
use crate::pack::{Direction, Id, Mark};
use crate::rules::{Alarm, Prompt};
use crate::source::{Key, Quoted};
use crate::world::ThingId;

fn table<'a, V: Display>(entries: impl Iterator<Item = (&'a str, V)>) -> String {
    let entries: Vec<String> =
        entries.map(|(key, value)| format!("{} = {value}", Key(key))).collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

impl Writer<'_> {
    pub(super) fn times(&self, out: &mut impl Write, due: &Due) -> fmt::Result {
        let (pack, date) = (&self.game.pack, self.game.state.date);
        if pack.calendar.is_some() {
            writeln!(
                out,
                "date = {{ day = {}, night = {}, turns_left = {} }}",
                date.day, date.is_night, date.turns_left
            )?;
        }
        if let Some(Performance { song, key, beat, tallies, .. }) = &self.game.state.performance {
            let Tally { score, hits, streak, judged, is_holding } = tallies[0];
            let id = Quoted(pack.songs.key(*song));
            writeln!(
                out,
                "song = {{ id = {id}, key = \"{key}\", beat = {beat}, score = \"{score}\", hits = {hits}, \
        streak = {streak}, judged = {judged}, holding = {is_holding} }}"
            )?;
        }
        let events = due.iter().filter_map(|(alarm, ticks)| {
            if let Alarm::Incident(id) = *alarm {
                Some((pack.incidents.key(id), ticks))
            } else {
                None
            }
        });
        if pack.incidents.is_empty() { Ok(()) } else { writeln!(out, "events = {}", table(events)) }
    }

    fn statuses(&self, thing: ThingId) -> String {
        table(self.game.state.statuses_of(thing).map(|(status, turns)| {
            (self.game.pack.statuses.key(status), turns.map_or(-1, i64::from))
        }))
    }

    /// More keys for a thing's line.
    pub(super) fn life(&self, out: &mut impl Write, id: ThingId, due: &Due) -> fmt::Result {
        let (state, thing) = (&self.game.state, &self.game.state.world[id]);
        let mut key = |is_wanted: bool, text: fmt::Arguments<'_>| {
            if is_wanted { write!(out, ", {text}") } else { Ok(()) }
        };
        key(thing.home != thing.pos, format_args!("home = [{}, {}]", thing.home.x, thing.home.y))?;
        key(thing.is_spawned, format_args!("spawned = true"))?;
        key(thing.might_percent != 100, format_args!("might_percent = {}", thing.might_percent))?;
        key(thing.energy > 0, format_args!("energy = {}", thing.energy))?;
        key(
            thing.heading != Direction::Right,
            format_args!("heading = \"{}\"", thing.heading.word()),
        )?;
        key(thing.rest > 0, format_args!("rest = {}", thing.rest))?;
        if let Some(ticks) = due.get(&Alarm::Expire(id)) {
            write!(out, ", gone_in_ticks = {ticks}")?;
        }
        if state.statuses_of(id).next().is_some() {
            write!(out, ", statuses = {}", self.statuses(id))?;
        }
        state.intents.get(&id).map_or(Ok(()), |intent| {
            let target = intent
                .aim
                .target
                .map(|pos| format!(", target = [{}, {}]", pos.x, pos.y))
                .unwrap_or_default();
            write!(
                out,
                ", intent = {{ skill = {}, direction = \"{}\"{target} }}",
                Quoted(self.game.pack.counters.key(intent.skill)),
                intent.aim.direction.word()
            )
        })
    }

    pub(super) fn powers(&self, out: &mut impl Write, player: &Player) -> fmt::Result {
        let (pack, powers @ Powers { has_paid, was_hit, .. }) = (&self.game.pack, &player.powers);
        if !pack.is_lively {
            return Ok(());
        }
        writeln!(
            out,
            "\n[players.powers]\nfacing = \"{}\"\nhas_paid = {has_paid}\nwas_hit = {was_hit}",
            powers.facing.word()
        )?;
        pack.clock.iter().try_for_each(|_| {
            writeln!(out, "busy_until = {}", powers.busy_until.min(MAX_INTEGER))
        })?;
        let each = || pack.counters.ids().zip(pack.counters.keys());
        writeln!(
            out,
            "counters = {}",
            table(
                each()
                    .filter(|&(id, _)| powers[id] != pack[id].start)
                    .map(|(id, key)| (key, powers[id]))
            )
        )?;
        let ticks = each().map(|(id, key)| (key, powers.ready_at[id.index()].min(MAX_INTEGER)));
        writeln!(
            out,
            "ready_at = {}\nstatuses = {}",
            table(ticks.filter(|&(_, tick)| tick > 0)),
            self.statuses(player.actor)
        )?;
        powers.streak.map_or(Ok(()), |streak| {
            writeln!(
                out,
                "streak = {{ skill = {}, uses = {}, charges = {} }}",
                Quoted(pack.counters.key(streak.skill)),
                streak.uses,
                streak.charges
            )
        })
    }

    pub(super) fn story(&self, out: &mut impl Write, player: &Player) -> fmt::Result {
        let (pack, story) = (&*self.game.pack, &player.story);
        if *story == Story::new(pack) {
            return Ok(());
        }
        let starts: Vec<String> = story
            .starts
            .iter()
            .flatten()
            .map(|&start| Quoted(pack.starts.key(start)).to_string())
            .collect();
        let prompts = story.prompts.iter().map(|prompt| match *prompt {
            Prompt::Choose(facet) => ("choose", facet.word()),
            Prompt::Song(song) => ("song", pack.songs.key(song)),
            Prompt::Talk(line) => ("talk", pack.dialogues.key(line)),
            Prompt::Offer(quest) => ("offer", pack.quests.key(quest)),
        });
        let prompts: Vec<String> =
            prompts.map(|(sort, id)| format!("[\"{sort}\", {}]", Quoted(id))).collect();
        writeln!(
            out,
            "\n[players.story]\nstarts = [{}]\nprompts = [{}]",
            starts.join(", "),
            prompts.join(", ")
        )?;
        if let Some((zone, pos)) = story.checkpoint {
            writeln!(
                out,
                "checkpoint = {{ zone = {}, x = {}, y = {} }}",
                Quoted(pack.zones.key(zone)),
                pos.x,
                pos.y
            )?;
        }
        let sort = |mark: Mark| match mark {
            Mark::Kind(_) | Mark::Item(_) => "things",
            Mark::Terrain(_) => "terrain",
            Mark::Zone(_) => "zones",
            Mark::Dialogue(_) => "dialogues",
        };
        for key in ["things", "terrain", "zones", "dialogues"] {
            let deeds = story.deeds.iter().filter(|&(&mark, _)| sort(mark) == key);
            writeln!(
                out,
                "{key} = {}",
                table(deeds.map(|(&mark, count)| (pack.marked(mark).0, count)))
            )?;
        }
        writeln!(out, "\n[players.story.quests]")?;
        pack.quests.iter().try_for_each(|(id, quest)| {
            let key = Key(pack.quests.key(id));
            match story.quest(id) {
                QuestState::Unknown => Ok(()),
                QuestState::Done { turn, day } => {
                    writeln!(out, "{key} = {{ turn = {turn}, done_on = {day} }}")
                }
                QuestState::Open { turn, head_start } => {
                    let counts =
                        quest.goals.iter().zip(head_start).filter(|(_, count)| **count > 0);
                    writeln!(
                        out,
                        "{key} = {{ turn = {turn}, head_start = {} }}",
                        table(counts.map(|(&(mark, _), count)| (pack.marked(mark).0, count)))
                    )
                }
            }
        })
    }
}
