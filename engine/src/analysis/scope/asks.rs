//! All that a pack's rules ask of a player, for whoever plans from them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use super::Scope;
use crate::game::View;
use crate::pack::{Condition, Effect, ItemId, Mark, Pack, Requirement, Service, Trigger};

/// Conditions that some rule asks for together: a `when`, a price, a lock, a recipe or a quest's goals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ask {
    /// Never empty.
    conditions: Vec<Condition>,
    /// Whether meeting them sets off harm, and is nothing to work towards.
    pub is_feared: bool,
}

impl Ask {
    /// How near it is to holding, in thousandths.
    pub fn nearness(&self, view: View<'_>) -> u32 {
        let sum: u64 = self.conditions.iter().map(|&condition| view.nearness_to(condition)).sum();
        (sum / self.conditions.len().max(1) as u64) as u32
    }

    /// What each of its conditions takes.
    pub fn requirements(&self) -> impl Iterator<Item = Requirement> {
        self.conditions.iter().map(|condition| condition.account())
    }
}

impl Scope {
    /// Each once, in the order of the tables.
    pub fn asks(&self, pack: &Pack) -> Vec<Ask> {
        let mut all = indexmap::IndexSet::new();
        let mut add = |conditions: Vec<Condition>, is_feared| {
            all.extend((!conditions.is_empty()).then_some(Ask { conditions, is_feared }));
        };
        let having = |counts: &[(ItemId, u32)]| {
            Vec::from_iter(
                counts.iter().map(|&(item, need)| Condition::Has(Mark::Item(item), need)),
            )
        };
        for kind in self.kinds(pack).map(|id| &pack[id]) {
            let keys = kind.lock.iter().flat_map(|lock| having(&lock.requires));
            let level = kind.portal.filter(|it| it.level > 1).map(|it| Condition::Level(it.level));
            add(kind.nature.present.clone(), false);
            add(kind.when.iter().copied().chain(keys).chain(level).collect(), false);
            kind.npc.iter().flat_map(|npc| &npc.sells).for_each(|it| add(having(&it.price), false));
        }
        for counter in self.counters(pack).map(|id| &pack[id]) {
            counter.price.iter().for_each(|price| {
                add(
                    having(&Vec::from_iter(
                        price.items.iter().map(|&(item, it)| (item, it.usual())),
                    )),
                    false,
                )
            });
            counter.skill.iter().for_each(|skill| add(skill.when.clone(), false));
        }
        self.items(pack).for_each(|item| add(pack[item].when.clone(), false));
        for (_, quest) in pack.quests.iter().filter(|&(id, _)| self.has(Trigger::Finishing(id))) {
            add(quest.when.clone(), false);
            add(
                quest.goals.iter().map(|&(mark, need)| Condition::Has(mark, need)).collect(),
                false,
            );
        }
        for (_, incident) in
            pack.incidents.iter().filter(|&(id, _)| self.has(Trigger::Incident(id)))
        {
            let effects = &incident.effects;
            add(incident.when.clone(), Effect::can_harm(pack, effects) && !Effect::wins(effects));
        }
        let can_craft = self.kinds(pack).any(|kind| pack[kind].offers(Service::Craft));
        pack.recipes
            .iter()
            .filter(|(_, it)| can_craft || it.is_by_hand)
            .for_each(|(_, recipe)| add(having(&recipe.needs), false));
        let lines = pack.dialogues.iter().filter(|&(id, _)| self.has(Trigger::Saying(id)));
        lines.for_each(|(_, line)| add(line.when.clone(), false));
        pack.goals.iter().for_each(|(_, goal)| add(goal.until.clone(), false));
        all.into_iter().collect()
    }
}
