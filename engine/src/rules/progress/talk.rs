//! Conversations. Any can be left, and a question that would not come again stays open.

use std::collections::BTreeSet;

use crate::pack::{Asset, Consequence, DialogueId, Effect, Mark, Trigger};
use crate::rules::{Rules, Situation};
use crate::state::{Event, Prompt, Refusal};

impl Situation<'_> {
    /// A line that has a price is refused if nothing would come of it.
    pub fn check_line(&self, id: DialogueId) -> Result<(), Refusal> {
        let line = &self.pack[id];
        self.check_all(&line.when)?;
        self.check_price(&line.effects, None)?;
        let is_fee = |effect: &Effect| {
            effect.account().all(|it| {
                matches!(it, Consequence::Takes(Asset::Counter(id), _) if !self.pack[id].can_be_a_burden)
            })
        };
        let wares: Vec<Effect> = line.effects.iter().copied().filter(|it| !is_fee(it)).collect();
        let is_paid = wares.len() < line.effects.len() || !self.price_in_items(&wares).is_empty();
        if is_paid && line.choices.is_empty() && !wares.is_empty() {
            self.check_worthwhile(&wares, self.cause(self.player.actor))?;
        }
        Ok(())
    }

    /// The question that was left open, and that this would answer.
    pub fn open_question(&self, answer: DialogueId) -> Option<DialogueId> {
        let mut open = self.player.story.unanswered.iter().copied();
        open.find(|&line| self.pack[line].choices.contains(&answer))
    }

    /// Each line that talk can come to from some, as far as their conditions hold or do not matter.
    fn lines_after(
        &self,
        mut next: Vec<DialogueId>,
        heeds_conditions: bool,
    ) -> BTreeSet<DialogueId> {
        let mut found = BTreeSet::new();
        while let Some(id) = next.pop() {
            let line = &self.pack[id];
            if (!heeds_conditions || self.check_all(&line.when).is_ok()) && found.insert(id) {
                next.extend(&line.choices);
            }
        }
        found
    }

    /// Whether something could still come of a line, and nobody at hand would bring it up again.
    fn would_be_missed(&self, id: DialogueId) -> bool {
        let (pack, world) = (self.pack, &self.state.world);
        let beside =
            self.actor.pos.neighbours().into_iter().filter_map(|pos| self.map().get(pos)?.thing);
        let openings =
            beside.filter_map(|thing| pack[world[thing].kind].npc.as_ref()).flat_map(|npc| {
                let greetings = Effect::accounts(&npc.on_visit).filter_map(|it| {
                    let Consequence::LeadsTo(Trigger::Saying(line)) = it else { return None };
                    Some(line)
                });
                npc.topics.iter().copied().chain(greetings)
            });
        let ahead = self.lines_after(pack[id].choices.clone(), false);
        ahead.into_iter().any(|line| !pack[line].effects.is_empty())
            && !self.lines_after(openings.collect(), true).contains(&id)
    }
}

impl Rules<'_> {
    /// A line that the player chose comes before whatever else waits.
    pub fn say(&mut self, id: DialogueId, is_answer: bool) {
        let dialogue = &self.pack[id];
        self.mark(Mark::Dialogue(id));
        self.tell(Event::Said { dialogue: id });
        self.player().story.unanswered.remove(&id);
        if !(dialogue.says.is_empty() && dialogue.choices.is_empty()) {
            match is_answer {
                true => self.player().story.prompts.push_front(Prompt::Talk(id)),
                false => self.prompt(Prompt::Talk(id)),
            }
        }
        self.apply(&dialogue.effects, self.cause(self.actor()));
    }

    pub fn answer_late(&mut self, question: DialogueId, answer: DialogueId) {
        self.player().story.unanswered.remove(&question);
        self.say(answer, true);
    }

    pub fn leave_talk(&mut self, id: DialogueId) {
        let at = self.situation();
        let has_answer =
            self.pack[id].choices.iter().any(|&it| at.check_all(&self.pack[it].when).is_ok());
        if has_answer && at.would_be_missed(id) {
            self.player().story.unanswered.insert(id);
            self.tell(Event::LeftOpen { dialogue: id });
        }
    }
}
