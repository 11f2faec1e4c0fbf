//! The planner's requirements in a story: conditions, quests, and the effects that bring them about.
//! It follows the pack's triggers back from what is wanted to something that a player can do.

use super::advisor::Step;
use super::needs::Fact;
use super::planner::{Halt, Planner, Progress, next};
use crate::game::{Command, QuestState};
use crate::pack::{Area, Condition, CounterId, Effect, Mark, Npc, QuestId, Trigger, Verb};

/// The first of some plans that is not stuck.
pub(super) fn first_of<T>(
    options: impl IntoIterator<Item = T>,
    plan: impl FnMut(T) -> Progress,
) -> Progress {
    options
        .into_iter()
        .map(plan)
        .find(|progress| matches!(progress, Err(Halt::Next(_))))
        .unwrap_or(Err(Halt::Stuck))
}

impl Planner<'_> {
    /// Halts with a step towards any effect that is wanted.
    pub fn bring_about(&mut self, is_wanted: impl Fn(Verb) -> bool) -> Progress {
        let triggers = self
            .pack
            .triggers()
            .into_iter()
            .filter(|(_, effects)| effects.iter().any(|effect| is_wanted(effect.verb)));
        first_of(triggers, |(trigger, _)| self.fire(trigger))
    }

    pub fn satisfy(&mut self, condition: Condition) -> Progress {
        match condition {
            _ if self.view.holds(condition) => Ok(()),
            Condition::Has(Mark::Item(item), count) => {
                match self.own(item, count.into()).and_then(|()| self.carry(item, count)) {
                    Err(Halt::Stuck) => {
                        self.bring_about(|verb| matches!(verb, Verb::Give(gift, _) if gift == item))
                    }
                    progress => progress,
                }
            }
            Condition::Has(mark, _) => self.add_to(mark),
            Condition::In(zone) => self.travel(zone),
            Condition::Done(quest) => self.fire(Trigger::Finishing(quest)),
            Condition::AtLeast(counter, _) | Condition::Every(counter, _) => {
                first_of([true, false], |is_taught| {
                    match is_taught {
                true => self.take_lesson(counter),
                false => self.bring_about(|verb| matches!(verb, Verb::Add(same, _) | Verb::Set(same, 1..) if same == counter)),
            }
                })
            }
            Condition::With(status) => self.bring_about(|verb| verb == Verb::Afflict(status)),
            Condition::Without(status) => self.bring_about(|verb| verb == Verb::Cure(status)),
            Condition::Night(_) if self.pack.calendar.is_some() => next(Step::Do(Command::Wait)),
            _ => Err(Halt::Stuck),
        }
    }

    fn satisfy_all(&mut self, conditions: &[Condition]) -> Progress {
        conditions.iter().try_for_each(|&condition| self.satisfy(condition))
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
        self.pursue(Fact::Fired(trigger), |this| match trigger {
            Trigger::Clearing(kind) | Trigger::Visiting(kind) => this.deal_with(kind),
            Trigger::Using(item) => this.use_one(item, None),
            Trigger::Casting(skill) => this.cast(skill),
            Trigger::Entering(zone) if zone == this.view.actor().zone => {
                this.walk_to(|kind| kind.portal.is_some())
            }
            Trigger::Entering(zone) => this.travel(zone),
            Trigger::Emptying(zone) => {
                this.travel(zone).and_then(|()| this.walk_to(|kind| kind.body.is_some()))
            }
            Trigger::Incident(id) if this.view.is_pending(id) => next(Step::Do(Command::Wait)),
            Trigger::Incident(id) => this
                .satisfy_all(&pack[id].when)
                .and_then(|()| this.bring_about(|verb| verb == Verb::Trigger(id))),
            Trigger::Finishing(quest) => this.work_on(quest),
            Trigger::Playing(song) => this.bring_about(|verb| verb == Verb::Play(song)),
            Trigger::Saying(line) => {
                this.satisfy_all(&pack[line].when)?;
                let before =
                    pack.dialogues.iter().filter(|(_, other)| other.choices.contains(&line));
                or_else(this.ask(Command::Say(line), |npc| npc.topics.contains(&line)))?;
                or_else(this.bring_about(|verb| verb == Verb::Talk(line)))?;
                first_of(before, |(other, _)| this.fire(Trigger::Saying(other)))
            }
            _ => Err(Halt::Stuck),
        })?;
        Err(Halt::Stuck)
    }

    fn work_on(&mut self, quest: QuestId) -> Progress {
        let view = self.view;
        match view.player().story.quest(quest) {
            QuestState::Unknown => {
                self.satisfy_all(&self.pack[quest].when)?;
                or_else(self.ask(Command::Accept(quest), |npc| npc.quests.contains(&quest)))?;
                self.bring_about(
                    |verb| matches!(verb, Verb::Offer(same) | Verb::Assign(same) if same == quest),
                )
            }
            _ => {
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
    pub fn skill_for(&self, is_wanted: impl Fn(Verb) -> bool) -> Option<Command> {
        let does_it = |effect: &Effect| effect.area == Area::Actor && is_wanted(effect.verb);
        let skills = self.pack.skills().filter(|(_, skill)| skill.effects.iter().any(does_it));
        skills
            .map(|(id, _)| Command::Cast(id, None))
            .find(|&command| self.view.check_on_map(command).is_ok())
    }
}

/// Lets a plan go on to its next idea, unless this one has a step.
pub(super) fn or_else(progress: Progress) -> Progress {
    match progress {
        Err(Halt::Stuck) => Ok(()),
        progress => progress,
    }
}
