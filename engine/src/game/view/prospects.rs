//! What a view says of how far the seat has come, and of what is coming.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use super::View;
use crate::pack::formula::Part;
use crate::pack::{Asset, Condition, GoalId, IncidentId, Mark, Requirement};
use crate::state::{Alarm, TICKS_PER_TURN};

impl<'a> View<'a> {
    /// The first of the author's goals that applies, and is not yet met.
    pub fn written_goal(&self) -> Option<GoalId> {
        let holds = |conditions| self.at.check_all(conditions).is_ok();
        let mut goals = self.pack().goals.iter();
        let is_met = |until: &'a [Condition]| !until.is_empty() && holds(until);
        goals.find(|(_, goal)| holds(&goal.when) && !is_met(&goal.until)).map(|(id, _)| id)
    }

    /// All that the seat has done, with how many times.
    pub fn deeds(&self) -> impl Iterator<Item = (Mark, u32)> + use<'a> {
        self.player().story.deeds.iter().map(|(&mark, &count)| (mark, count))
    }

    /// In thousandths.
    pub(crate) fn nearness_to(&self, condition: Condition) -> u64 {
        let share =
            |part: u32, whole: u32| (999 * u64::from(part) / u64::from(whole.max(1))).min(999);
        let powers = &self.player().powers;
        match condition.account() {
            _ if self.holds(condition) => 1000,
            _ if let Condition::Holds(id) = condition
                && let Part::Both(_, left, right) = self.pack().formulas.part(id) =>
            {
                let [left, right] =
                    [left, right].map(|side| self.at.value(side, &self.at.usual_parties()));
                let (gap, size) = (
                    left.abs_diff(right).min(1 << 40) + 1,
                    left.unsigned_abs().max(right.unsigned_abs()).min(1 << 40),
                );
                999 * (size + 1).saturating_sub(gap) / (size + 1)
            }
            Requirement::Level(level) => share(self.player().level - 1, level - 1),
            Requirement::Having(Asset::Item(item), need) => {
                share(self.count(Mark::Item(item)), need)
            }
            Requirement::Having(Asset::Counter(id), need) => share(powers[id], need),
            Requirement::Lacking(Asset::Counter(id)) => share(1, powers[id].saturating_add(1)),
            Requirement::Deed(mark, need) => share(self.count(mark), need),
            Requirement::Having(..)
            | Requirement::Lacking(_)
            | Requirement::BeingIn(_)
            | Requirement::After(_)
            | Requirement::Time
            | Requirement::Circumstance => 0,
        }
    }

    /// The events that the seat has set off, and that are yet to happen, each with its turns left.
    pub fn pending_events(&self) -> impl Iterator<Item = (IncidentId, u32)> + use<'a> {
        let seat = self.seat();
        self.at.state.clock.timers_but_returns().filter_map(move |(ticks, alarm)| {
            let Alarm::Incident(id, own) = alarm else { return None };
            (own == seat).then_some((id, (ticks / TICKS_PER_TURN).try_into().unwrap_or(u32::MAX)))
        })
    }

    /// The turns until the next thing that is due: an event, a fuse, dusk or dawn, or the end of one of
    /// the seat's statuses. What grows back is left out.
    pub fn turns_to_next_change(&self) -> Option<u32> {
        let state = self.at.state;
        let timers =
            state.clock.timers_but_returns().map(|(ticks, _)| ticks.div_ceil(TICKS_PER_TURN));
        let timers = timers.map(|turns| turns.try_into().unwrap_or(u32::MAX));
        let sky = self.pack().calendar.as_ref().map(|_| state.date.turns_left);
        let statuses = self.statuses(self.player().actor).filter_map(|(_, turns)| turns);
        timers.chain(sky).chain(statuses).min().map(|turns| turns.max(1))
    }
}
