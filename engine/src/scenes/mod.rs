//! What may be done right now. Each scene has a `check`, which alone decides what is legal and
//! returns the deed that it would be, a `perform` of that deed, and the `choices` to offer.
//! This module imports `rules`, `world` and `pack`.

mod command;
mod explore;
mod fight;
mod visit;

pub use command::Command;
pub(crate) use explore::check_touch;

use crate::pack::{Id, Pack};
use crate::rules::{Outcome, Pick, Player, Refusal, Rules, SeatId, State};
use crate::world::{Thing, ThingId};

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
    /// Nothing more.
    Over(Outcome),
}

/// A command that has passed its scene's check, with all that the check worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Explore(explore::Deed),
    Visit(visit::Deed),
    Fight(ThingId, fight::Deed),
}

/// One seat's situation, for the checks to read.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub pack: &'a Pack,
    pub state: &'a State,
    pub player: &'a Player,
    pub actor: &'a Thing,
}

impl<'a> Situation<'a> {
    #[inline]
    pub fn new(pack: &'a Pack, state: &'a State, seat: SeatId) -> Self {
        Self { pack, state, player: state.player(seat), actor: state.actor(seat) }
    }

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
    #[inline]
    pub(crate) fn check(self, at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
        let is_foreign = match command {
            Command::Craft(recipe, _) => recipe.index() >= at.pack.recipes.len(),
            _ => {
                matches!(command.pick(), Some(Pick::Item(item)) if item.index() >= at.pack.items.len())
            }
        };
        match self {
            Self::Over(_) => Err(Refusal::GameOver),
            _ if is_foreign => Err(Refusal::Foreign),
            Self::Explore => explore::check(at, command).map(Deed::Explore),
            Self::Npc(npc) => visit::check(at, npc, command).map(Deed::Visit),
            Self::Fight(foe) => fight::check(at, command).map(|deed| Deed::Fight(foe, deed)),
        }
    }

    /// Carries a deed out, and moves on to the scene that follows it.
    #[inline]
    pub(crate) fn perform(&mut self, rules: &mut Rules<'_>, deed: Deed) {
        let next = match deed {
            Deed::Explore(deed) => explore::perform(rules, deed),
            Deed::Visit(deed) => visit::perform(rules, deed).unwrap_or(*self),
            Deed::Fight(foe, deed) => fight::perform(rules, foe, deed),
        };
        *self = rules.player().outcome.map_or(next, Self::Over);
    }

    /// The commands that a menu shows, legal or not.
    pub(crate) fn choices(self, at: Situation<'_>) -> Vec<Command> {
        match self {
            Self::Explore => explore::choices(at),
            Self::Npc(npc) => visit::choices(at, npc),
            Self::Fight(_) => fight::choices(at),
            Self::Over(_) => Vec::new(),
        }
    }
}
