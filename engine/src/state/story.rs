//! Who a player is, and what they have done.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::pack::{
    CounterId, DialogueId, Facet, Id, KindId, Mark, Pack, Pos, QuestId, SongId, StartId, ZoneId,
};

/// Who a player is, and what they have done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// By [`Facet`].
    pub(crate) starts: [Option<StartId>; 2],
    pub(crate) quests: Vec<QuestState>,
    pub(crate) deeds: BTreeMap<Mark, u32>,
    /// Where they come back when defeated, if they do.
    pub checkpoint: Option<(ZoneId, Pos)>,
    /// What waits for their answer, the first on show.
    pub(crate) prompts: VecDeque<Prompt>,
    /// The lines that they left without an answer, and may still give one to.
    pub(crate) unanswered: BTreeSet<DialogueId>,
    /// The last level whose perk they have chosen.
    pub(crate) perk_level: u32,
    /// Where the pack offers only some of a level's perks: those of the choice that is to be made.
    pub(crate) perks_drawn: Vec<CounterId>,
}

/// A scene that an effect has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Prompt {
    Choose(Facet),
    Talk(DialogueId),
    Offer(QuestId),
    Song(SongId),
    /// A fight with so many, who are yet to be made.
    Foes {
        kind: KindId,
        count: u32,
        might_percent: u32,
    },
}

impl Story {
    pub(crate) fn new(pack: &Pack) -> Self {
        Self {
            starts: [None; 2],
            quests: vec![QuestState::Unknown; pack.quests.len()],
            deeds: BTreeMap::new(),
            checkpoint: None,
            prompts: VecDeque::new(),
            unanswered: BTreeSet::new(),
            perk_level: 0,
            perks_drawn: Vec::new(),
        }
    }

    /// The class or the mode that they chose, if the pack has any.
    pub fn chosen(&self, facet: Facet) -> Option<StartId> {
        self.starts[facet as usize]
    }

    /// How they stand with a quest.
    pub fn quest(&self, quest: QuestId) -> &QuestState {
        &self.quests[quest.index()]
    }

    /// Whether they have finished one.
    pub fn is_done(&self, quest: QuestId) -> bool {
        matches!(self.quest(quest), QuestState::Done { .. })
    }

    /// The share of the pack's quests that they have finished, if it has any.
    pub fn done_percent(&self) -> Option<u32> {
        let done =
            self.quests.iter().filter(|state| matches!(state, QuestState::Done { .. })).count();
        Some((100 * done).checked_div(self.quests.len())? as u32)
    }
}

/// How a player stands with a quest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuestState {
    /// They have not taken it on.
    #[default]
    Unknown,
    /// They have.
    #[non_exhaustive]
    Open {
        /// On this turn.
        turn: u64,
        /// What they had done towards each goal by then, which does not count.
        head_start: Vec<u32>,
    },
    /// They have finished it.
    #[non_exhaustive]
    Done {
        /// On this turn.
        turn: u64,
        /// And this day.
        day: u32,
    },
}
