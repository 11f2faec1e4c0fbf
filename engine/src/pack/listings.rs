//! Every list of effects in a pack, with what sets it off, and every condition.

use std::collections::BTreeMap;

use super::{Condition, Effect, Pack, Requirement, Trigger};

impl Pack {
    /// Each condition, and each goal of a quest as one.
    fn conditions(&self) -> impl Iterator<Item = Condition> {
        let lists = (self.kinds.iter().map(|(_, kind)| &kind.when))
            .chain(self.skills().map(|(_, skill)| &skill.when))
            .chain(self.counters.iter().filter_map(|(_, it)| Some(&it.perk.as_ref()?.when)))
            .chain(self.incidents.iter().map(|(_, incident)| &incident.when))
            .chain(self.quests.iter().map(|(_, quest)| &quest.when))
            .chain(self.dialogues.iter().map(|(_, line)| &line.when))
            .chain(self.starts.iter().map(|(_, start)| &start.when));
        let goals = self.quests.iter().flat_map(|(_, quest)| &quest.goals);
        lists.flatten().copied().chain(goals.map(|&(mark, count)| Condition::Has(mark, count)))
    }

    /// Works out which parts of a game's history can make a difference to it.
    pub(super) fn note_what_is_asked(&mut self) {
        let mut asked = BTreeMap::new();
        for condition in self.conditions() {
            if let Requirement::Deed(mark, count) = condition.account() {
                asked.entry(mark).and_modify(|most| *most = count.max(*most)).or_insert(count);
            }
        }
        let mut effects = self.triggers().into_iter().flat_map(|(_, effects)| effects);
        let aims = effects.any(|effect| effect.area.is_aimed());
        (self.asked_deeds, self.has_aimed_areas) = (asked, aims);
    }

    /// Each list of effects that is not empty, with its trigger.
    pub fn triggers(&self) -> Vec<(Trigger, &[Effect])> {
        let mut all: Vec<(Trigger, &[Effect])> = Vec::new();
        for (id, kind) in self.kinds.iter() {
            all.push((Trigger::Clearing(id), kind.spoils()));
            all.extend(kind.npc.iter().map(|npc| (Trigger::Visiting(id), &npc.on_visit[..])));
            all.extend(kind.body.iter().map(|body| (Trigger::Blow(id), &body.on_hit[..])));
            all.extend(kind.body.iter().map(|body| (Trigger::Blow(id), &body.on_touch[..])));
            all.extend(
                kind.device.iter().map(|device| (Trigger::GoingOff(id), &device.effects[..])),
            );
        }
        all.extend(self.items.iter().map(|(id, item)| (Trigger::Using(id), &item.on_use[..])));
        all.extend(self.skills().map(|(id, skill)| (Trigger::Casting(id), &skill.effects[..])));
        for (id, status) in self.statuses.iter() {
            all.extend(
                [&status.on_turn, &status.on_end]
                    .map(|effects| (Trigger::Bearing(id), &effects[..])),
            );
        }
        for (id, terrain) in self.terrain.iter() {
            all.extend([
                (Trigger::Standing(id), &terrain.on_stand[..]),
                (Trigger::Breaking(id), &terrain.on_break[..]),
            ]);
        }
        for (id, zone) in self.zones.iter() {
            all.extend([
                (Trigger::Entering(id), &zone.on_enter[..]),
                (Trigger::Emptying(id), &zone.on_clear[..]),
            ]);
        }
        all.extend(
            self.incidents
                .iter()
                .map(|(id, incident)| (Trigger::Incident(id), &incident.effects[..])),
        );
        all.extend(
            self.quests.iter().map(|(id, quest)| (Trigger::Finishing(id), &quest.reward[..])),
        );
        all.extend(
            self.dialogues
                .iter()
                .map(|(id, dialogue)| (Trigger::Saying(id), &dialogue.effects[..])),
        );
        all.extend(
            self.starts.iter().map(|(id, start)| (Trigger::Choosing(id), &start.on_start[..])),
        );
        for (id, song) in self.songs.iter() {
            all.extend(
                [&song.on_success, &song.on_failure]
                    .map(|effects| (Trigger::Playing(id), &effects[..])),
            );
        }
        all.extend(self.counters.iter().filter_map(|(id, counter)| {
            Some((Trigger::Buying(id), &counter.perk.as_ref()?.on_buy[..]))
        }));
        all.extend(self.phases.iter().map(|(_, phase)| (Trigger::Time, &phase.on_start[..])));
        all.extend(self.roles.iter().map(|(_, role)| (Trigger::Time, &role.on_start[..])));
        let days = self.calendar.iter().flat_map(|calendar| [&calendar.on_dawn, &calendar.on_dusk]);
        all.extend(
            [&self.player.on_start, &self.player.on_revive]
                .into_iter()
                .chain(days)
                .map(|effects| (Trigger::Time, &effects[..])),
        );
        all.retain(|(_, effects)| !effects.is_empty());
        all
    }
}
