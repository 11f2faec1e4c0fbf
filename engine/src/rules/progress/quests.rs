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

    /// What does not come back counts whenever it was done, or the quest could be past finishing.
    fn head_start(&self, mark: Mark) -> u32 {
        if matches!(mark, Mark::Kind(kind) if self.pack[kind].respawn.is_some()) {
            self.count(mark)
        } else {
            0
        }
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

    /// One reward may finish another quest.
    pub fn finish_quests(&mut self) {
        let is_due = |at: Situation<'_>, quest| {
            matches!(at.player.story.quest(quest), QuestState::Open { .. })
                && at.progress(quest).all(|(_, done, need)| done == need)
        };
        while let Some(quest) = self
            .pack
            .quests
            .ids()
            .find(|&quest| is_due(self.situation(), quest))
            .filter(|_| self.is_standing())
        {
            self.player().story.quests[quest.index()] =
                QuestState::Done { turn: self.state.clock.turn(), day: self.state.date.day };
            self.tell(Event::QuestDone { quest });
            self.apply(&self.pack[quest].reward, self.cause(self.actor()));
        }
    }
}
