//! The planner's steps in a story: conditions, quests, and the effects that bring them about.
//! It follows the pack's triggers back from what is wanted to something that a player can do.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
#![allow(clippy::disallowed_types, reason = "no arm here is a wildcard")]

use super::advice::{Step, Want};
use super::needs::Fact;
use super::planner::{Halt, Planner, Progress, first_of, next, or_else};
use crate::pack::formula::Reading;
use crate::pack::{
    Asset, Condition, Consequence, CounterId, Effect, FormulaId, Mark, Npc, Pack, QuestId,
    Requirement, Trigger,
};
use crate::scenes::Command;
use crate::state::QuestState;

impl Planner<'_> {
    /// Halts with a step towards any win. One that the graph has a way to is left until the player is
    /// strong enough.
    pub fn follow_story(&mut self) -> Progress {
        let (pack, lack) = (self.pack, self.reachable.first_lack(self.pack));
        let is_too_weak =
            pack.is_fought_with_gear() && matches!(lack, Some(Want::Level(_) | Want::Overcome(_)));
        let is_in_graph = |trigger| matches!(trigger, Trigger::Clearing(_) | Trigger::Using(_));
        let wins = self
            .reachable
            .needs
            .wins
            .iter()
            .filter(|&&trigger| !(is_too_weak && is_in_graph(trigger)));
        first_of(wins, |&trigger| self.fire(trigger))
    }

    /// Halts with a step towards any effect that has a wanted consequence.
    pub fn bring_about(&mut self, is_wanted: impl Fn(Consequence) -> bool) -> Progress {
        let triggers = self.pack.triggers().into_iter();
        let triggers = triggers.filter(|(_, effects)| Effect::accounts(effects).any(&is_wanted));
        first_of(triggers, |(trigger, _)| self.fire(trigger))
    }

    fn lead_to(&mut self, trigger: Trigger) -> Progress {
        self.bring_about(|it| it == Consequence::LeadsTo(trigger))
    }

    pub fn satisfy(&mut self, condition: Condition) -> Progress {
        if self.view.holds(condition) {
            return Ok(());
        }
        self.effort = self.effort.checked_sub(1).ok_or(Halt::Stuck)?;
        match condition.account() {
            Requirement::Having(Asset::Item(item), count) => self.come_by(item, count),
            Requirement::Having(asset, _) => {
                if let Asset::Counter(counter) = asset {
                    or_else(self.take_lesson(counter))?;
                }
                self.bring_about(|it| it.gives(asset))
            }
            Requirement::Lacking(asset) => self.bring_about(|it| it.takes(asset)),
            Requirement::Deed(mark, _) => self.add_to(mark),
            Requirement::BeingIn(zone) => self.travel(zone),
            Requirement::After(trigger) => self.fire(trigger),
            Requirement::Circumstance if let Some(formula) = self.on_depth(condition) => {
                self.seek_depth(formula)
            }
            Requirement::Time if self.pack.calendar.is_some() => next(Step::Do(Command::Wait)),
            Requirement::Time | Requirement::Level(_) | Requirement::Circumstance => {
                Err(Halt::Stuck)
            }
        }
    }

    pub(super) fn come_by(&mut self, item: crate::pack::ItemId, count: u32) -> Progress {
        match self.own(item, count.into()).and_then(|()| self.carry(item, count)) {
            Err(Halt::Stuck) => self.bring_about(|it| it.gives(Asset::Item(item))),
            progress => progress,
        }
    }

    pub fn satisfy_all(&mut self, conditions: &[Condition]) -> Progress {
        // The floor comes last, since all else may have to be fetched from others.
        for is_last in [false, true] {
            conditions.iter().try_for_each(|&it| {
                if self.on_depth(it).is_some() == is_last { self.satisfy(it) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    pub(super) fn on_depth(&self, condition: Condition) -> Option<FormulaId> {
        condition.formula().filter(|&id| {
            self.pack.needs.floors && self.pack.formulas.reads(id, |it| it == Reading::Depth)
        })
    }

    fn add_to(&mut self, mark: Mark) -> Progress {
        match mark {
            Mark::Kind(kind) => self.deal_with(kind),
            Mark::Zone(zone) => self.travel(zone),
            Mark::Terrain(terrain) => self.wreck(terrain),
            Mark::Dialogue(line) => self.fire(Trigger::Saying(line)),
            Mark::Item(item) => self.satisfy(Condition::Has(
                mark,
                self.view.player().bag.count(item).saturating_add(1),
            )),
        }
    }

    /// It never says that it is met: a trigger is always something to do.
    pub fn fire(&mut self, trigger: Trigger) -> Progress {
        self.effort = self.effort.checked_sub(1).ok_or(Halt::Stuck)?;
        let pack = self.pack;
        if is_never_led_to(pack, trigger) {
            return Err(Halt::Stuck);
        }
        self.pursue(Fact::Fired(trigger), |this| match trigger {
            Trigger::Clearing(kind) | Trigger::Visiting(kind) => this.deal_with(kind),
            Trigger::Using(item) => this.use_one(item, None),
            Trigger::Casting(skill) => this.cast(skill),
            Trigger::Entering(_) if this.stays_in_zone => Err(Halt::Stuck),
            Trigger::Entering(zone) if zone == this.view.actor().zone => {
                this.walk_to(|kind| kind.portal.is_some())
            }
            Trigger::Entering(zone) => this.travel(zone),
            Trigger::Emptying(zone) => {
                this.travel(zone).and_then(|()| this.walk_to(|kind| kind.body.is_some()))
            }
            Trigger::Incident(id) if this.view.is_pending(id) => next(Step::Do(Command::Wait)),
            Trigger::Incident(id) => {
                this.satisfy_all(&pack[id].when).and_then(|()| this.lead_to(trigger))
            }
            Trigger::Finishing(quest) => this.work_on(quest),
            Trigger::Playing(_) => this.lead_to(trigger),
            Trigger::Saying(line) => {
                this.satisfy_all(&pack[line].when)?;
                let before =
                    pack.dialogues.iter().filter(|(_, other)| other.choices.contains(&line));
                or_else(this.ask(Command::Say(line), |npc| npc.topics.contains(&line)))?;
                or_else(this.lead_to(trigger))?;
                first_of(before, |(other, _)| this.fire(Trigger::Saying(other)))
            }
            Trigger::Stepping(terrain) => {
                this.hunt(|view, zone, pos| view.world().map(zone)[pos].terrain == terrain)
            }
            Trigger::Roaming(own) => this.hunt(|_, zone, _| zone == own),
            Trigger::Covering(terrain) => this.cover(terrain),
            Trigger::Growing(_)
            | Trigger::Throwing(_)
            | Trigger::Wearing(_)
            | Trigger::Enchanted(_)
            | Trigger::Living(_)
            | Trigger::Reaching(_)
            | Trigger::Blow(_)
            | Trigger::GoingOff(_)
            | Trigger::Bearing(_)
            | Trigger::Standing(_)
            | Trigger::Breaking(_)
            | Trigger::Choosing(_)
            | Trigger::Buying(_)
            | Trigger::Time => Err(Halt::Stuck),
        })?;
        Err(Halt::Stuck)
    }

    fn work_on(&mut self, quest: QuestId) -> Progress {
        let view = self.view;
        match view.player().story.quest(quest) {
            QuestState::Unknown => {
                self.satisfy_all(&self.pack[quest].when)?;
                or_else(self.ask(Command::Accept(quest), |npc| npc.quests.contains(&quest)))?;
                self.lead_to(Trigger::Finishing(quest))
            }
            QuestState::Open { .. } | QuestState::Done { .. } => {
                let progress = first_of(
                    view.progress(quest).filter(|(_, done, need)| done < need),
                    |(mark, ..)| self.add_to(mark),
                );
                self.quest = self.quest.or(matches!(progress, Err(Halt::Next(_))).then_some(quest));
                progress
            }
        }
    }

    pub fn take_lesson(&mut self, counter: CounterId) -> Progress {
        self.view.check_lesson(counter).map_err(|_| Halt::Stuck)?;
        self.ask(Command::Learn(counter), |npc| npc.teaches.contains(&counter))
    }

    /// Gives a command to an NPC who takes it, in this zone if there is one.
    pub fn ask(&mut self, command: Command, takes_it: impl Fn(&Npc) -> bool) -> Progress {
        if self.view.check(command).is_ok() {
            return next(Step::Do(command));
        }
        or_else(self.walk_to(|kind| kind.npc.as_ref().is_some_and(&takes_it)))
            .inspect_err(|_| self.errand = Some(command))?;
        let npcs =
            self.pack.kinds.iter().filter(|(_, kind)| kind.npc.as_ref().is_some_and(&takes_it));
        first_of(npcs, |(npc, _)| self.deal_with(npc))
    }

    pub fn cast(&mut self, skill: CounterId) -> Progress {
        let command = Command::Cast(skill, None);
        self.view.check_on_map(command).map_or(Err(Halt::Stuck), |()| next(Step::Do(command)))
    }

    /// The command for any skill that can be used now, and does to its user what is wanted.
    pub fn skill_for(&self, is_wanted: impl Fn(Consequence) -> bool) -> Option<Command> {
        let skills = self
            .pack
            .skills()
            .filter(|(_, skill)| Effect::accounts_for_actor(&skill.effects).any(&is_wanted));
        skills
            .map(|(id, _)| Command::Cast(id, None))
            .find(|&command| self.view.check_on_map(command).is_ok())
    }
}

/// Whether it is an event, a line or a quest that nothing leads to, so that its conditions are not worth meeting.
fn is_never_led_to(pack: &Pack, trigger: Trigger) -> bool {
    let mut npcs = pack.kinds.iter().filter_map(|(_, kind)| kind.npc.as_ref());
    let is_offered = if let Trigger::Saying(line) = trigger {
        npcs.any(|npc| npc.topics.contains(&line))
            || pack.dialogues.iter().any(|(_, it)| it.choices.contains(&line))
    } else if let Trigger::Finishing(quest) = trigger {
        npcs.any(|npc| npc.quests.contains(&quest))
    } else {
        !matches!(trigger, Trigger::Incident(_))
    };
    let leads =
        |(_, effects)| Effect::accounts(effects).any(|it| it == Consequence::LeadsTo(trigger));
    !is_offered && !pack.triggers().into_iter().any(leads)
}
