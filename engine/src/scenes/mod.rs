//! What may be done right now. Each scene has a `check`, which alone decides what is legal and
//! returns the deed that it would be, a `perform` of that deed, and the `choices` to offer.
//! This module imports `rules`, `world` and `pack`.

mod command;
mod explore;
mod fight;
mod prompt;
mod rhythm;
mod showdown;
mod visit;

pub use command::Command;
pub(crate) use explore::check_touch;

use crate::pack::{DialogueId, Facet, QuestId};
pub(crate) use crate::rules::Situation;
use crate::rules::{Outcome, Pick, Player, Prompt, Refusal, Rules};
use crate::world::{Presence, ThingId};

/// What a seat is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scene {
    /// Walking the map.
    Explore,
    /// Visiting this NPC.
    Npc(ThingId),
    /// Fighting this monster.
    Fight(ThingId),
    /// Hearing this line of a conversation.
    Talk(DialogueId),
    /// Being offered this quest.
    Offer(QuestId),
    /// Choosing a mode or a class.
    Choosing(Facet),
    /// Playing a song, or reading its results.
    Rhythm,
    /// In a showdown, or watching the rest of it.
    Showdown,
    /// Nothing more.
    Over(Outcome),
}

/// A command that has passed its scene's check, with all that the check worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Explore(explore::Deed),
    Visit(visit::Deed),
    Fight(ThingId, fight::Deed),
    Prompt(prompt::Deed),
    Rhythm(rhythm::Deed),
    Showdown(showdown::Deed),
}

impl Situation<'_> {
    /// One pick for each thing in the bag that differs from the others: by item where that is
    /// enough to tell, and else by slot.
    fn bag_picks(&self) -> impl Iterator<Item = (crate::pack::ItemId, Pick)> {
        distinct_picks(self.player.bag.stacks())
    }
}

fn distinct_picks(
    stacks: &[crate::rules::Stack],
) -> impl Iterator<Item = (crate::pack::ItemId, Pick)> {
    let mut sorts: indexmap::IndexMap<_, indexmap::IndexMap<_, u32>> = indexmap::IndexMap::new();
    for (slot, stack) in (0..).zip(stacks) {
        sorts.entry(stack.item).or_default().entry(stack.durability).or_insert(slot);
    }
    sorts.into_iter().flat_map(|(item, slots)| {
        let is_alone = slots.len() == 1;
        slots
            .into_values()
            .map(move |slot| (item, if is_alone { Pick::Item(item) } else { Pick::Slot(slot) }))
    })
}

impl Scene {
    /// The NPC or the foe.
    pub(crate) fn other_party(self) -> Option<ThingId> {
        if let Self::Npc(thing) | Self::Fight(thing) = self { Some(thing) } else { None }
    }

    #[inline]
    pub(crate) fn check(self, at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
        match self {
            Self::Over(_) => Err(Refusal::GameOver),
            _ if command.is_foreign_to(at.pack) => Err(Refusal::Foreign),
            Self::Explore => explore::check(at, command).map(Deed::Explore),
            Self::Rhythm => rhythm::check(at, command).map(Deed::Rhythm),
            Self::Showdown => showdown::check(at, command).map(Deed::Showdown),
            Self::Npc(npc) => visit::check(at, npc, command).map(Deed::Visit),
            Self::Fight(foe) => fight::check(at, command).map(|deed| Deed::Fight(foe, deed)),
            Self::Talk(line) => prompt::check(at, Prompt::Talk(line), command).map(Deed::Prompt),
            Self::Offer(quest) => {
                prompt::check(at, Prompt::Offer(quest), command).map(Deed::Prompt)
            }
            Self::Choosing(facet) => {
                prompt::check(at, Prompt::Choose(facet), command).map(Deed::Prompt)
            }
        }
    }

    /// Carries a deed out, and moves on to the scene that follows it.
    #[inline]
    pub(crate) fn perform(&mut self, rules: &mut Rules<'_>, deed: Deed) {
        let next = match deed {
            Deed::Explore(deed) => explore::perform(rules, deed),
            Deed::Visit(deed) => visit::perform(rules, deed).unwrap_or(*self),
            Deed::Fight(foe, deed) => fight::perform(rules, foe, deed),
            Deed::Rhythm(deed) => {
                rhythm::perform(rules, deed);
                Self::Explore
            }
            Deed::Showdown(deed) => {
                showdown::perform(rules, deed);
                Self::Showdown
            }
            Deed::Prompt(deed) => {
                prompt::perform(rules, deed);
                Self::Explore
            }
        };
        let is_eventful = rules.pack.counts_deeds || rules.pack.is_lively || !rules.is_standing();
        *self = if is_eventful { next.settled(rules) } else { next }.or_pending(rules.player());
    }

    /// A visit or a fight is over if the player has fallen or been taken away, and a monster that
    /// has caught them starts one.
    fn settled(self, rules: &mut Rules<'_>) -> Self {
        let has_fallen = rules.situation().actor.hp == 0;
        rules.settle();
        let (at, ambusher) = (rules.situation(), rules.ambusher);
        let is_at_hand = |thing: ThingId| {
            let thing = &at.state.world[thing];
            !has_fallen
                && thing.presence == Presence::Here
                && thing.zone == at.actor.zone
                && thing.pos.distance(at.actor.pos) == 1
        };
        match (self, ambusher) {
            (Self::Npc(npc), _) if !is_at_hand(npc) => Self::Explore,
            (Self::Fight(foe), _)
                if has_fallen
                    || at.state.world[foe].presence != Presence::Here
                    || at.state.world[foe].zone != at.actor.zone =>
            {
                fight::end(rules)
            }
            (Self::Explore, Some(foe)) if is_at_hand(foe) && rules.is_standing() => {
                fight::begin(rules, foe)
            }
            _ => self,
        }
    }

    /// The end of the game comes first, then a fight, and then whatever waits for an answer.
    #[inline]
    pub(crate) fn or_pending(self, player: &Player) -> Self {
        match (player.outcome, self, player.story.prompts.front()) {
            (Some(outcome), ..) => Self::Over(outcome),
            (_, Self::Fight(_), _) | (.., None) => self,
            (.., Some(Prompt::Song(_))) => Self::Rhythm,
            (.., Some(&Prompt::Talk(line))) => Self::Talk(line),
            (.., Some(&Prompt::Offer(quest))) => Self::Offer(quest),
            (.., Some(&Prompt::Choose(facet))) => Self::Choosing(facet),
        }
    }

    /// The commands that a menu shows, legal or not.
    pub(crate) fn choices(self, at: Situation<'_>) -> Vec<Command> {
        match self {
            Self::Explore => explore::choices(at),
            Self::Npc(npc) => visit::choices(at, npc),
            Self::Fight(_) => fight::choices(at),
            Self::Talk(line) => prompt::choices(at, Prompt::Talk(line)),
            Self::Offer(quest) => prompt::choices(at, Prompt::Offer(quest)),
            Self::Choosing(facet) => prompt::choices(at, Prompt::Choose(facet)),
            Self::Rhythm => rhythm::choices(at),
            Self::Showdown => showdown::choices(at),
            Self::Over(_) => Vec::new(),
        }
    }
}
