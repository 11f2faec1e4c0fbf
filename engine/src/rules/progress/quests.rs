//! Quests: taking them on, and finishing them.

use crate::pack::{Id, Mark, QuestId};
use crate::rules::{Rules, Situation};
use crate::state::{Event, QuestState, Refusal};

impl Situation<'_> {
    pub fn check_offer(&self, quest: QuestId) -> Result<(), Refusal> {
        match self.player.story.quest(quest) {
            QuestState::Unknown => self.check_all(&self.pack[quest].when),
            QuestState::Open { .. } | QuestState::Done { .. } => Err(Refusal::QuestTaken(quest)),
        }
    }

    /// Each goal of a quest, with how much of it is done and how much it takes.
    pub fn progress(&self, quest: QuestId) -> impl Iterator<Item = (Mark, u32, u32)> {
        self.pack[quest].goals.iter().enumerate().map(move |(index, &(mark, need))| {
            let done = match self.player.story.quest(quest) {
                QuestState::Unknown => self.count(mark) - self.head_start(mark),
                QuestState::Open { head_start, .. } => {
                    self.count(mark).saturating_sub(head_start.get(index).copied().unwrap_or(0))
                }
                QuestState::Done { .. } => need,
            };
            (mark, done.min(need), need)
        })
    }

    /// What is not sure to come back counts whenever it was done, or the quest could be past finishing.
    fn head_start(&self, mark: Mark) -> u32 {
        let Mark::Kind(kind) = mark else { return 0 };
        let mut things = self.state.world.things();
        let comes_back = self.pack[kind].respawn.is_some()
            && self.count(mark) > 0
            && things.any(|(_, thing)| thing.kind == kind && !thing.is_spawned);
        if comes_back { self.count(mark) } else { 0 }
    }
}

impl Rules<'_> {
    pub fn take_on(&mut self, quest: QuestId) {
        let at = self.situation();
        let head_start =
            self.pack[quest].goals.iter().map(|&(mark, _)| at.head_start(mark)).collect();
        self.player().story.quests[quest.index()] =
            QuestState::Open { turn: self.state.clock.turn(), head_start };
        self.tell(Event::QuestBegun { quest });
    }

    /// Each whose goals are met, as far as there is time in this command. Says whether there was any.
    pub(super) fn finish_quests(&mut self) -> bool {
        let mut has_finished = false;
        for quest in self.pack.quests.ids() {
            let at = self.situation();
            if matches!(at.player.story.quest(quest), QuestState::Open { .. })
                && at.progress(quest).all(|(_, done, need)| done == need)
                && self.is_standing()
                && !(has_finished && self.chain.is_busy())
            {
                self.player().story.quests[quest.index()] =
                    QuestState::Done { turn: self.state.clock.turn(), day: self.state.date.day };
                self.tell(Event::QuestDone { quest });
                self.apply(&self.pack[quest].reward, self.cause(self.actor()));
                has_finished = true;
            }
        }
        self.chain.add_work(self.pack.quests.len());
        has_finished
    }
}
