//! All that a pack's rules ask of a player, for whoever plans from them.

use super::{Area, Condition, Consequence, Effect, ItemId, Mark, Pack, Requirement, Trigger};

/// Conditions that some rule asks for together: a `when`, a price, a lock, a recipe or a quest's goals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ask {
    /// Never empty.
    pub(crate) conditions: Vec<Condition>,
    /// Whether meeting them sets off harm, and is nothing to work towards.
    pub is_feared: bool,
}

impl Ask {
    /// What each of its conditions takes.
    pub fn requirements(&self) -> impl Iterator<Item = Requirement> {
        self.conditions.iter().map(|condition| condition.account())
    }
}

impl Pack {
    /// Each once, in the order of the tables.
    pub fn asks(&self) -> Vec<Ask> {
        let mut all = indexmap::IndexSet::new();
        let mut add = |conditions: Vec<Condition>, is_feared| {
            all.extend((!conditions.is_empty()).then_some(Ask { conditions, is_feared }));
        };
        let having = |counts: &[(ItemId, u32)]| {
            Vec::from_iter(
                counts.iter().map(|&(item, need)| Condition::Has(Mark::Item(item), need)),
            )
        };
        for (_, kind) in self.kinds.iter() {
            let keys = kind.lock.iter().flat_map(|lock| having(&lock.requires));
            let level = kind.portal.filter(|it| it.level > 1).map(|it| Condition::Level(it.level));
            add(kind.when.iter().copied().chain(keys).chain(level).collect(), false);
            kind.npc.iter().flat_map(|npc| &npc.sells).for_each(|it| add(having(&it.price), false));
        }
        for (_, counter) in self.counters.iter() {
            counter.price.iter().for_each(|price| add(having(&price.items), false));
            counter.skill.iter().for_each(|skill| add(skill.when.clone(), false));
        }
        for (_, quest) in self.quests.iter() {
            add(quest.when.clone(), false);
            add(
                quest.goals.iter().map(|&(mark, need)| Condition::Has(mark, need)).collect(),
                false,
            );
        }
        for (_, incident) in self.incidents.iter() {
            let effects = &incident.effects;
            add(incident.when.clone(), Effect::can_harm(self, effects) && !Effect::wins(effects));
        }
        self.recipes.iter().for_each(|(_, recipe)| add(having(&recipe.needs), false));
        self.dialogues.iter().for_each(|(_, line)| add(line.when.clone(), false));
        self.goals.iter().for_each(|(_, goal)| add(goal.until.clone(), false));
        all.into_iter().collect()
    }

    /// The most turns that any one thing takes to come round: a day, an event, a fuse or a return.
    pub fn longest_wait(&self) -> u32 {
        let days = self.calendar.iter().map(|it| it.day_turns.saturating_add(it.night_turns));
        let things = self.kinds.iter().flat_map(|(_, kind)| [kind.respawn, kind.lasts]).flatten();
        let events = self.incidents.iter().map(|(_, incident)| incident.after);
        let statuses = self.statuses.iter().filter_map(|(_, status)| status.turns);
        days.chain(things).chain(events).chain(statuses).max().unwrap_or(0)
    }

    /// Whether it matters where one stands to set off a list of effects, with the events that follow at once.
    pub fn depends_on_place(&self, effects: &[Effect]) -> bool {
        let incidents = self.consequences(effects).filter_map(|it| {
            let Consequence::LeadsTo(Trigger::Incident(id)) = it else { return None };
            Some(&self[id].effects[..])
        });
        let mut all = incidents.chain([effects]).flatten();
        all.any(|effect| {
            effect.area != Area::Actor
                || effect.account().any(|it| {
                    matches!(it, Consequence::Reshapes(..) | Consequence::Clears(_))
                        || matches!(
                            it,
                            Consequence::Spawns(_) | Consequence::Protects | Consequence::Renews
                        )
                })
        })
    }

    /// Whether a fight is decided by what is in the bag, and not by skills that are aimed on the map.
    pub(crate) fn is_fought_with_gear(&self) -> bool {
        !self.fight.on_map || self.player.strike.is_none()
    }

    /// Whether a player can be the worse off for the mere passing of turns, creatures aside.
    pub fn can_time_harm(&self) -> bool {
        let is_timed = |trigger| {
            matches!(trigger, Trigger::Incident(id) if self[id].after > 0)
                || matches!(trigger, Trigger::Bearing(_) | Trigger::Standing(_))
                || (trigger == Trigger::Time && self.calendar.is_some())
        };
        let timed = self.triggers().into_iter().filter(|&(trigger, _)| is_timed(trigger));
        timed.flat_map(|(_, effects)| self.consequences(effects)).any(|it| {
            matches!(it, Consequence::Harms(_) | Consequence::Loses | Consequence::Takes(..))
        })
    }
}
