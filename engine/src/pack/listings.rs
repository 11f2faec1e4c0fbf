//! Every list of effects in a pack, with what sets it off, and every condition.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Amount, Asset, Buildup, Condition, Consequence, CounterId, Effect, Pack, Requirement, StatusId,
    Trigger,
};
use crate::sorting::Sort;

impl Pack {
    /// Each condition, and each goal of a quest as one.
    fn conditions(&self) -> impl Iterator<Item = Condition> {
        let lists = (self.kinds.iter().map(|(_, kind)| &kind.when))
            .chain(self.skills().map(|(_, skill)| &skill.when))
            .chain(self.counters.iter().filter_map(|(_, it)| Some(&it.perk.as_ref()?.when)))
            .chain(self.incidents.iter().map(|(_, incident)| &incident.when))
            .chain(self.quests.iter().map(|(_, quest)| &quest.when))
            .chain(self.dialogues.iter().map(|(_, line)| &line.when))
            .chain(self.goals.iter().flat_map(|(_, goal)| [&goal.when, &goal.until]))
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

        self.gauges = self.counters.ids().filter(|&id| self[id].gauge.is_some()).collect();
        let growth =
            self.counters.iter().flat_map(|(_, it)| &it.gauge).flat_map(|it| &it.grows_with);
        for id in Vec::from_iter(growth.map(|&(id, _)| id)) {
            self.counters
                .get_mut(id)
                .into_iter()
                .for_each(|it| (it.is_grown_with, it.is_read) = (true, true));
        }
        for id in self.counters_lowered() {
            self.counters.get_mut(id).into_iter().for_each(|it| it.can_fall = true);
        }
        for id in self.burdens() {
            self.counters.get_mut(id).into_iter().for_each(|it| it.can_be_a_burden = true);
        }
        for id in self.counters_read() {
            self.counters.get_mut(id).into_iter().for_each(|it| it.is_read = true);
        }
    }

    /// Counters that open something by being low, or that set an event off or feed it by being high.
    fn burdens(&self) -> Vec<CounterId> {
        let lines = self.dialogues.iter().map(|(_, line)| line);
        let lines = lines.filter(|line| !(line.effects.is_empty() && line.choices.is_empty()));
        let gates = (self.kinds.iter().map(|(_, kind)| &kind.when))
            .chain(self.skills().map(|(_, skill)| &skill.when))
            .chain(self.quests.iter().map(|(_, quest)| &quest.when))
            .chain(self.incidents.iter().map(|(_, incident)| &incident.when))
            .chain(lines.map(|line| &line.when));
        let low = gates.flatten().filter_map(|condition| {
            let Requirement::Lacking(Asset::Counter(id)) = condition.account() else { return None };
            Some(id)
        });
        let incidents = || self.incidents.iter().map(|(_, incident)| incident);
        let is_bad = |it| {
            matches!(it, Consequence::Harms(_) | Consequence::Loses | Consequence::Spawns(_))
                || matches!(it, Consequence::Gives(Asset::Status(_), _) | Consequence::LeadsTo(_))
        };
        let bad = incidents().filter(|incident| Effect::accounts(&incident.effects).any(is_bad));
        let high = bad.flat_map(|incident| &incident.when).filter_map(|condition| {
            let Requirement::Having(Asset::Counter(id), _) = condition.account() else {
                return None;
            };
            Some(id)
        });
        let fed = incidents().flat_map(|it| it.per.iter().chain(&it.stronger)).map(|&(id, _)| id);
        let stats = self.counters.ids().filter(|&id| self[id].per_point.is_some());
        low.chain(high).chain(fed).chain(stats).collect()
    }

    fn counters_lowered(&self) -> Vec<CounterId> {
        let in_play = self
            .triggers()
            .into_iter()
            .filter(|(trigger, _)| !matches!(trigger, Trigger::Choosing(_)));
        let taken = in_play.flat_map(|(_, effects)| Effect::accounts(effects)).filter_map(|it| {
            let Consequence::Takes(Asset::Counter(id), _) = it else { return None };
            Some(id)
        });
        let costs = self
            .skills()
            .flat_map(|(_, skill)| &skill.cost)
            .chain(self.showdown.iter().flat_map(|it| &it.shot));
        taken.chain(costs.map(|&(id, _)| id)).collect()
    }

    fn counters_read(&self) -> Vec<CounterId> {
        let asked = self.conditions().filter_map(|condition| {
            let (Requirement::Having(Asset::Counter(id), _)
            | Requirement::Lacking(Asset::Counter(id))) = condition.account()
            else {
                return None;
            };
            Some(id)
        });
        let weights = (self.skills().map(|(_, skill)| &skill.cost))
            .chain(self.incidents.iter().flat_map(|(_, it)| [&it.per, &it.stronger]))
            .chain(self.showdown.iter().map(|showdown| &showdown.shot));
        let effects = self.triggers().into_iter().flat_map(|(_, effects)| effects);
        let ranges = effects.filter_map(|effect| effect.range_with);
        asked
            .chain(weights.flatten().map(|&(id, _)| id))
            .chain(ranges)
            .chain(self.player.lives)
            .collect()
    }

    /// The most that each status's turns can be stretched, as a percentage, for those that can be at all.
    pub(crate) fn stretches(&self) -> BTreeMap<StatusId, u32> {
        let built =
            |buildup: Option<Buildup>| buildup.map_or(0, |it| it.percent.saturating_mul(it.most));
        let skills = self.skills().map(|(id, skill)| {
            let extra = built(skill.combo).saturating_add(built(skill.charge));
            (
                Amount::scale(skill.percent_at(self[id].max), extra.saturating_add(100)),
                &skill.effects,
            )
        });
        let incidents = self.incidents.iter().filter(|(_, incident)| !incident.per.is_empty());
        let mut lists =
            Vec::from_iter(skills.chain(incidents.map(|(_, it)| (u32::MAX, &it.effects))));
        lists.order_by(|&(percent, _)| percent);
        // The greatest comes first, so each incident is followed once.
        let (mut stretches, mut followed) = (BTreeMap::new(), BTreeSet::new());
        while let Some((percent, effects)) = lists.pop().filter(|&(percent, _)| percent > 100) {
            for consequence in Effect::accounts(effects) {
                if let Consequence::Gives(Asset::Status(status), _) = consequence {
                    stretches.entry(status).or_insert(percent);
                } else if let Consequence::LeadsTo(Trigger::Incident(id)) = consequence {
                    lists.extend(followed.insert(id).then_some((percent, &self[id].effects)));
                }
            }
        }
        stretches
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
