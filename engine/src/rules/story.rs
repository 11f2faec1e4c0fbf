//! Who a player is and what they have done: their class and mode, their deeds and their conversations.

use std::collections::{BTreeMap, VecDeque};

use super::{Event, QuestState, Rules, Situation};
use crate::pack::{DialogueId, Facet, Id, Mark, Pack, Pos, QuestId, SongId, StartId, ZoneId};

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
}

/// A scene that an effect has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prompt {
    Choose(Facet),
    Talk(DialogueId),
    Offer(QuestId),
    Song(SongId),
}

impl Story {
    pub(crate) fn new(pack: &Pack) -> Self {
        Self {
            starts: [None; 2],
            quests: vec![QuestState::Unknown; pack.quests.len()],
            deeds: BTreeMap::new(),
            checkpoint: None,
            prompts: VecDeque::new(),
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

impl Situation<'_> {
    fn unlocked(&self, facet: Facet) -> impl Iterator<Item = StartId> {
        self.pack
            .starts
            .iter()
            .filter(move |(_, start)| start.facet == facet && self.check_all(&start.when).is_ok())
            .map(|(id, _)| id)
    }
}

impl Rules<'_> {
    #[inline]
    pub fn mark(&mut self, mark: Mark) {
        if self.pack.counts_deeds {
            let count = self.player().story.deeds.entry(mark).or_default();
            *count = count.saturating_add(1);
        }
    }

    /// The same one is not asked for twice.
    pub(super) fn prompt(&mut self, prompt: Prompt) {
        let prompts = &mut self.player().story.prompts;
        if !prompts.contains(&prompt) {
            prompts.push_back(prompt);
        }
    }

    /// Settles the mode and the class, stopping at the first that the player must choose. With both
    /// settled, the game begins.
    pub fn set_out(&mut self) {
        let (pack, actor) = (self.pack, self.actor());
        for &facet in Facet::ALL {
            let at = self.situation();
            let fixed =
                pack.player.fixed_starts.iter().copied().find(|&start| pack[start].facet == facet);
            let settled = at.player.story.chosen(facet).or(fixed);
            if settled.is_none() && at.state.round.is_none() && at.unlocked(facet).nth(1).is_some()
            {
                return self.prompt(Prompt::Choose(facet));
            }
            let only = at.unlocked(facet).next();
            self.player().story.starts[facet as usize] = settled.or(only);
        }
        let (zone, [mode, class]) = (self.state.world[actor].zone, self.player().story.starts);
        for effects in [class, mode]
            .into_iter()
            .flatten()
            .map(|start| &pack[start].on_start)
            .chain([&pack.player.on_start])
        {
            self.apply(effects, self.cause(actor));
        }
        if self.state.world[actor].zone == zone {
            self.mark(Mark::Zone(zone));
            self.apply(&pack[zone].on_enter, self.cause(actor));
        }
        if pack.player.lives.is_some() && self.state.round.is_none() {
            let here = self.cause(actor).place;
            self.player().story.checkpoint.get_or_insert(here);
        }
        self.settle();
    }

    pub fn choose(&mut self, start: StartId) {
        let facet = self.pack[start].facet;
        self.player().story.starts[facet as usize] = Some(start);
        self.tell(Event::Chose { start });
        self.set_out();
    }

    /// A line that the player chose comes before whatever else waits.
    pub fn say(&mut self, id: DialogueId, is_answer: bool) {
        let dialogue = &self.pack[id];
        self.mark(Mark::Dialogue(id));
        self.tell(Event::Said { dialogue: id });
        if !(dialogue.says.is_empty() && dialogue.choices.is_empty()) {
            match is_answer {
                true => self.player().story.prompts.push_front(Prompt::Talk(id)),
                false => self.prompt(Prompt::Talk(id)),
            }
        }
        self.apply(&dialogue.effects, self.cause(self.actor()));
    }
}
