//! The parts of a save that only a pack with creatures, skills or a story has.

use indexmap::IndexMap;

use super::{Checked, Finder, Restorer, saved};
use crate::game::{Date, Performance, Powers, QuestState, Story, Streak, Tally};
use crate::pack::{About, Facet, Id, Mark, Table, ZoneId};
use crate::rules::{Alarm, Intent, Prompt, TICKS_PER_TURN};
use crate::source::At;
use crate::world::{Aim, Presence, ThingId};

impl<'a> Restorer<'a> {
    /// The entries whose records the pack still has. The player is told of the others.
    fn known<I: Id, T, V>(
        &mut self,
        table: &Table<I, T>,
        about: fn(&T) -> &About,
        entries: &'a IndexMap<String, V>,
    ) -> Vec<(I, &'a V)> {
        let Some(finder) = (!entries.is_empty()).then(|| Finder::new(table, about)) else {
            return Vec::new();
        };
        let each = |(id, value): (&'a String, &'a V)| {
            let found = finder.find(id);
            found.is_none().then(|| self.vanish(id, 1));
            Some((found?, value))
        };
        entries.iter().filter_map(each).collect()
    }

    fn counter(&self, id: &str) -> Option<crate::pack::CounterId> {
        let counters = &self.pack.counters;
        counters.find(id).or_else(|| Finder::new(counters, |counter| &counter.about).find(id))
    }

    pub(super) fn date(&mut self, game: &'a saved::Game) -> Date {
        let pack = self.pack;
        for (id, &ticks) in self.known(&pack.incidents, |incident| &incident.about, &game.events) {
            self.clock.set_timer(
                ticks.min(u64::from(pack[id].after) * TICKS_PER_TURN),
                Alarm::Incident(id),
            );
        }
        game.date.as_ref().zip(pack.calendar.as_ref()).map_or(Date::first(pack), |(date, days)| {
            let longest = if date.night { days.night_turns } else { days.day_turns };
            Date {
                day: date.day.max(1),
                is_night: date.night,
                turns_left: date.turns_left.min(longest),
            }
        })
    }

    /// One whose length the pack has given or taken since follows the pack.
    pub(super) fn statuses(&mut self, thing: ThingId, saved: &'a saved::Statuses) {
        let pack = self.pack;
        for (status, &turns) in self.known(&pack.statuses, |status| &status.about, saved) {
            self.statuses.insert(
                (thing, status),
                pack[status].turns.map(|usual| turns.try_into().unwrap_or(usual)),
            );
        }
    }

    /// What a creature was about, and when a spawned thing goes.
    pub(super) fn life(
        &mut self,
        id: ThingId,
        saved: &'a saved::Thing,
        at: &At<'_>,
    ) -> Checked<()> {
        let (pack, thing) = (self.pack, self.world[id]);
        if thing.presence != Presence::Here {
            return Ok(());
        }
        if let Some(turns) = pack[thing.kind].lasts.filter(|_| {
            thing.is_spawned || (saved.gone_in_ticks.is_some() && pack[thing.kind].device.is_some())
        }) {
            self.clock.set_timer(
                saved.gone_in_ticks.unwrap_or(u64::MAX).min(u64::from(turns) * TICKS_PER_TURN),
                Alarm::Expire(id),
            );
        }
        self.statuses(id, &saved.statuses);
        let intent = saved.intent.as_ref().filter(|_| pack[thing.kind].mind.is_some());
        if let Some((skill, intent)) =
            intent.and_then(|intent| Some((self.counter(&intent.skill)?, intent)))
        {
            let target = intent
                .target
                .map(|target| self.position(thing.zone, target, false, at))
                .transpose()?;
            self.intents
                .insert(id, Intent { skill, aim: Aim { direction: intent.direction, target } });
        }
        Ok(())
    }

    pub(super) fn powers(&mut self, saved: Option<&'a saved::Powers>) -> Powers {
        let (pack, mut powers) = (self.pack, Powers::new(self.pack));
        let Some(saved) = saved else { return powers };
        (powers.facing, powers.has_paid, powers.was_hit) =
            (saved.facing, saved.has_paid, saved.was_hit);
        for (id, &value) in self.known(&pack.counters, |counter| &counter.about, &saved.counters) {
            powers.values[id.index()] = value;
        }
        for (id, &tick) in
            saved.ready_at.iter().filter_map(|(id, tick)| Some((self.counter(id)?, tick)))
        {
            let longest = pack[id]
                .skill
                .as_ref()
                .map_or(0, |skill| u64::from(skill.cooldown) * TICKS_PER_TURN);
            powers.ready_at[id.index()] = tick.min(self.clock.now.saturating_add(longest));
        }
        // No action takes more than four times the usual.
        let longest = pack.clock.map_or(0, |clock| {
            self.clock.now.saturating_add(4 * u64::from(clock.step_turns) * TICKS_PER_TURN)
        });
        powers.busy_until = saved.busy_until.min(longest);
        powers.streak = saved.streak.as_ref().and_then(|streak| {
            Some(Streak {
                skill: self.counter(&streak.skill)?,
                uses: streak.uses,
                charges: streak.charges,
            })
        });
        powers
    }

    pub(super) fn story(&mut self, saved: Option<&'a saved::Story>) -> Story {
        let (pack, mut story) = (self.pack, Story::new(self.pack));
        let Some(saved) = saved else { return story };
        for id in &saved.starts {
            match Finder::new(&pack.starts, |start| &start.about).find(id) {
                Some(start) => story.starts[pack[start].facet as usize] = Some(start),
                None => self.vanish(id, 1),
            }
        }
        story.checkpoint = saved.checkpoint.as_ref().and_then(|place| {
            let zone: ZoneId = Finder::new(&pack.zones, |zone| &zone.about)
                .find(&place.zone)
                .unwrap_or(pack.player.start);
            let size = self.world.map(zone).size();
            let within =
                |value: u32, side: u16| Some(value.min(u32::from(side.checked_sub(1)?)) as u16);
            Some((
                zone,
                crate::pack::Pos::new(within(place.x, size.width)?, within(place.y, size.height)?),
            ))
        });
        story.prompts =
            saved.prompts.iter().filter_map(|(sort, id)| self.prompt(sort, id)).collect();
        story.deeds.extend(
            self.known(&pack.kinds, |kind| &kind.about, &saved.things)
                .into_iter()
                .map(|(id, &count)| (Mark::Kind(id), count)),
        );
        story.deeds.extend(
            self.known(&pack.terrain, |terrain| &terrain.about, &saved.terrain)
                .into_iter()
                .map(|(id, &count)| (Mark::Terrain(id), count)),
        );
        story.deeds.extend(
            self.known(&pack.zones, |zone| &zone.about, &saved.zones)
                .into_iter()
                .map(|(id, &count)| (Mark::Zone(id), count)),
        );
        story.deeds.extend(
            self.known(&pack.dialogues, |line| &line.about, &saved.dialogues)
                .into_iter()
                .map(|(id, &count)| (Mark::Dialogue(id), count)),
        );
        for (id, quest) in self.known(&pack.quests, |quest| &quest.about, &saved.quests) {
            let before = |&(mark, _): &(Mark, u32)| {
                let is_same = |key: &String| matches!(mark, Mark::Kind(kind) if self.kinds.find(key) == Some(kind));
                quest.head_start.iter().find(|(key, _)| is_same(key)).map_or(0, |(_, &count)| count)
            };
            story.quests[id.index()] = match quest.done_on {
                Some(day) => QuestState::Done { turn: quest.turn, day },
                None => QuestState::Open {
                    turn: quest.turn,
                    head_start: pack[id].goals.iter().map(before).collect(),
                },
            };
        }
        story.prompts.retain(|prompt| !matches!(prompt, Prompt::Offer(quest) if story.quests[quest.index()] != QuestState::Unknown));
        story
    }

    /// The song that the player is at, if any. One whose chart has become too short for it starts again.
    pub(super) fn performance(&self, game: &saved::Game, story: &Story) -> Option<Performance> {
        let Some(&Prompt::Song(song)) = story.prompts.front() else { return None };
        let saved = game.song.as_ref().filter(|saved| {
            Finder::new(&self.pack.songs, |song| &song.about).find(&saved.id) == Some(song)
        });
        let mut performance = Performance::new(
            self.pack,
            song,
            (game.seed.0, saved.map_or(0, |saved| saved.key.0)),
            1,
        );
        if let Some(saved) = saved.filter(|saved| saved.beat as usize <= performance.rows.len()) {
            let judged = saved.judged.clamp(saved.beat, saved.beat + 1);
            let is_holding = saved.holding && performance.row(judged).is_tail;
            let tally = Tally {
                score: saved.score.0,
                hits: saved.hits.min(performance.chords()),
                streak: saved.streak,
                judged,
                is_holding,
            };
            (performance.beat, performance.tallies) = (saved.beat, vec![tally]);
        }
        Some(performance)
    }

    fn prompt(&self, sort: &str, id: &str) -> Option<Prompt> {
        let pack = self.pack;
        let has_any = |facet: &Facet| pack.starts.iter().any(|(_, start)| start.facet == *facet);
        match sort {
            "song" => Finder::new(&pack.songs, |song| &song.about).find(id).map(Prompt::Song),
            "talk" => Finder::new(&pack.dialogues, |line| &line.about).find(id).map(Prompt::Talk),
            "offer" => Finder::new(&pack.quests, |quest| &quest.about).find(id).map(Prompt::Offer),
            _ => Facet::ALL
                .iter()
                .copied()
                .filter(has_any)
                .find(|facet| facet.word() == id)
                .map(Prompt::Choose),
        }
    }
}
