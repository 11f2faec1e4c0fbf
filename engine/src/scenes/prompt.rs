//! A question that waits for the player: a conversation, a quest on offer, or who to be. Nothing
//! here takes a turn.

use super::command::Command;
use crate::pack::{DialogueId, QuestId, StartId};
use crate::rules::{Rules, Situation};
use crate::state::{Prompt, Refusal};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Say(DialogueId),
    Accept(QuestId),
    Choose(StartId),
    LeaveTalk(DialogueId),
    Dismiss,
}

pub(super) fn check(at: Situation<'_>, prompt: Prompt, command: Command) -> Result<Deed, Refusal> {
    let pack = at.pack;
    match (prompt, command) {
        (Prompt::Talk(line), Command::Say(answer)) if pack[line].choices.contains(&answer) => {
            at.check_line(answer).map(|()| Deed::Say(answer))
        }
        (Prompt::Talk(line), Command::Leave) => Ok(Deed::LeaveTalk(line)),
        (Prompt::Offer(quest), Command::Accept(same)) if quest == same => Ok(Deed::Accept(quest)),
        (Prompt::Offer(_), Command::Leave) => Ok(Deed::Dismiss),
        (Prompt::Choose(facet), Command::Choose(start)) if pack[start].facet == facet => {
            at.check_all(&pack[start].when).map(|()| Deed::Choose(start))
        }
        (_, Command::Say(_) | Command::Accept(_) | Command::Choose(_)) => Err(Refusal::NotOnOffer),
        _ => Err(Refusal::MustChoose),
    }
}

/// Those of some lines that can be said now. The others are not shown.
pub(super) fn answers(at: Situation<'_>, lines: &[DialogueId]) -> impl Iterator<Item = Command> {
    lines
        .iter()
        .filter(move |&&line| at.check_all(&at.pack[line].when).is_ok())
        .map(|&line| Command::Say(line))
}

pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) {
    rules.player().story.prompts.pop_front();
    match deed {
        Deed::Say(answer) => rules.say(answer, true),
        Deed::Accept(quest) => rules.take_on(quest),
        Deed::Choose(start) => rules.choose(start),
        Deed::LeaveTalk(line) => rules.leave_talk(line),
        Deed::Dismiss => {}
    }
}

pub(super) fn choices(at: Situation<'_>, prompt: Prompt) -> Vec<Command> {
    match prompt {
        Prompt::Talk(line) => answers(at, &at.pack[line].choices).chain([Command::Leave]).collect(),
        Prompt::Song(_) | Prompt::Foes { .. } => Vec::new(),
        Prompt::Offer(quest) => vec![Command::Accept(quest), Command::Leave],
        Prompt::Choose(facet) => at
            .pack
            .starts
            .iter()
            .filter(|(_, start)| start.facet == facet)
            .map(|(id, _)| Command::Choose(id))
            .collect(),
    }
}
