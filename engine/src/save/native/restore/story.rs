//! The parts of a save that only a pack with skills or a story has use for.

use super::{Restorer, saved};
use crate::game::{Date, Performance, Powers, QuestState, Story, Streak, Tally};
use crate::pack::{Facet, Id, Mark, Pos};
use crate::save::Notice;
use crate::state::{Alarm, Prompt, SeatId, TICKS_PER_TURN};

impl Restorer<'_> {
    /// Sets the timers of those that are under way.
    pub(super) fn events(&mut self, body: &saved::Body) {
        let lists =
            [&body.game.events].into_iter().chain(body.players[1..].iter().map(|it| &it.events));
        for (seat, events) in lists.enumerate() {
            for (id, &ticks) in self.known(&self.records.incidents, events) {
                let ticks =
                    self.fitter.timer(ticks, u64::from(self.pack[id].after) * TICKS_PER_TURN);
                self.clock.set_timer(ticks, Alarm::Incident(id, SeatId::from_index(seat)));
            }
        }
    }

    pub(super) fn date(&mut self, game: &saved::Game) -> Date {
        let pack = self.pack;
        let Some(date) = &game.date else { return Date::first(pack) };
        let Some(days) = &pack.calendar else {
            self.vanish("calendar", 1);
            return Date::first(pack);
        };
        let longest = if date.night { days.night_turns } else { days.day_turns };
        let turns_left = self.fitter.timer(date.turns_left.into(), longest.into()) as u32;
        Date { day: date.day.max(1), is_night: date.night, turns_left }
    }

    pub(super) fn powers(&mut self, saved: Option<&saved::Powers>) -> Powers {
        let (pack, counters, mut powers) =
            (self.pack, &self.records.counters, Powers::new(self.pack));
        let Some(saved) = saved else { return powers };
        (powers.facing, powers.has_paid, powers.was_hit) =
            (saved.facing, saved.has_paid, saved.was_hit);
        for (id, &value) in &saved.counters {
            match counters.find(id) {
                Some(id) => powers.values[id.index()] = value,
                None if value > 0 => self.vanish(id, 1),
                None => {}
            }
        }
        let now = self.clock.now;
        for (id, &tick) in &saved.ready_at {
            let Some(id) = counters.find(id) else { continue };
            let cooldown = pack[id].skill.as_ref().map_or(0, |skill| u64::from(skill.cooldown));
            powers.ready_at[id.index()] =
                self.fitter.timer(tick, now.saturating_add(cooldown * TICKS_PER_TURN));
        }
        // No action takes more than four times the usual.
        let longest = pack.clock.map_or(0, |clock| {
            now.saturating_add(4 * u64::from(clock.step_turns) * TICKS_PER_TURN)
        });
        powers.busy_until = self.fitter.timer(saved.busy_until, longest);
        powers.streak =
            saved.streak.as_ref().and_then(|&saved::Streak { ref skill, uses, charges }| {
                Some(Streak { skill: counters.find(skill)?, uses, charges })
            });
        powers
    }

    pub(super) fn story(&mut self, saved: Option<&saved::Story>) -> Story {
        let (pack, records, mut story) = (self.pack, self.records, Story::new(self.pack));
        let Some(saved) = saved else { return story };
        for start in saved.starts.iter().filter_map(|id| self.find(&records.starts, id)) {
            story.starts[pack[start].facet as usize] = Some(start);
        }
        story.checkpoint = saved.checkpoint.as_ref().map(|place| {
            let zone = records.zones.find(&place.zone).unwrap_or(pack.player.start);
            let size = self.world.map(zone).size();
            let within = |value: u32, side: u16| value.min(u32::from(side) - 1) as u16;
            (zone, Pos::new(within(place.x, size.width), within(place.y, size.height)))
        });
        story.prompts =
            saved.prompts.iter().filter_map(|(sort, id)| self.prompt(sort, id)).collect();
        story.unanswered =
            saved.unanswered.iter().filter_map(|id| self.find(&records.dialogues, id)).collect();
        story.perk_level = saved.perk_level.min(pack.last_level());
        story.perks_drawn =
            saved.perks_drawn.iter().filter_map(|id| records.counters.find(id)).collect();
        self.deeds(&mut story, &records.kinds, &saved.things, Mark::Kind);
        self.deeds(&mut story, &records.terrain, &saved.terrain, Mark::Terrain);
        self.deeds(&mut story, &records.zones, &saved.zones, Mark::Zone);
        self.deeds(&mut story, &records.dialogues, &saved.dialogues, Mark::Dialogue);
        for (id, quest) in self.known(&records.quests, &saved.quests) {
            let before = |&(mark, _): &(Mark, u32)| {
                let is_same = |key: &str| records.kinds.find(key).map(Mark::Kind) == Some(mark);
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
        // An offer behind another prompt lapses when its turn comes, but one on show must stand.
        while let Some(&Prompt::Offer(quest)) = story.prompts.front()
            && story.quests[quest.index()] != QuestState::Unknown
        {
            story.prompts.pop_front();
        }
        story
    }

    fn deeds<I: Id, T>(
        &mut self,
        story: &mut Story,
        finder: &super::Finder<'_, I, T>,
        counts: &indexmap::IndexMap<String, u32>,
        mark: fn(I) -> Mark,
    ) {
        story
            .deeds
            .extend(self.known(finder, counts).into_iter().map(|(id, &count)| (mark(id), count)));
    }

    /// The song that the player is at, if any. One whose chart has become too short for it starts again.
    pub(super) fn performance(&mut self, game: &saved::Game, story: &Story) -> Option<Performance> {
        let saved = game.song.as_ref().map(|saved| (self.records.songs.find(&saved.id), saved));
        let song = match (saved, story.prompts.front()) {
            (Some((Some(song), _)), _) if story.prompts.contains(&Prompt::Song(song)) => song,
            (_, Some(&Prompt::Song(song))) => song,
            _ => return None,
        };
        let saved = saved.filter(|&(id, _)| id == Some(song)).map(|(_, saved)| saved);
        let key = saved.map_or(0, |saved| saved.key.0);
        let mut performance = Performance::new(self.pack, song, (self.seed, key), 1);
        match saved {
            Some(saved) if saved.beat as usize <= performance.rows.len() => {
                let judged = saved.judged.clamp(saved.beat, saved.beat + 1);
                let tally = Tally {
                    score: saved.score.0,
                    hits: saved.hits.min(performance.chords()),
                    streak: saved.streak,
                    judged,
                    is_holding: saved.holding && performance.row(judged).is_tail,
                };
                (performance.beat, performance.tallies) = (saved.beat, vec![tally]);
            }
            Some(_) => self.fitter.note(Notice::Interrupted),
            None => {}
        }
        Some(performance)
    }

    fn prompt(&mut self, sort: &str, id: &str) -> Option<Prompt> {
        let (pack, records) = (self.pack, self.records);
        let has_any = |facet: &Facet| pack.starts.iter().any(|(_, start)| start.facet == *facet);
        match sort {
            _ if let Some((count, might)) =
                sort.strip_prefix("fight ").and_then(|rest| rest.split_once(' ')) =>
            {
                let kind =
                    self.find(&records.kinds, id).filter(|&kind| pack[kind].body.is_some())?;
                Some(Prompt::Foes {
                    kind,
                    count: count.parse().ok()?,
                    might_percent: might.parse().ok()?,
                })
            }
            "song" => self.find(&records.songs, id).map(Prompt::Song),
            "talk" => self.find(&records.dialogues, id).map(Prompt::Talk),
            "offer" => self.find(&records.quests, id).map(Prompt::Offer),
            _ => Facet::ALL
                .iter()
                .copied()
                .filter(has_any)
                .find(|facet| facet.word() == id)
                .map(Prompt::Choose),
        }
    }
}
