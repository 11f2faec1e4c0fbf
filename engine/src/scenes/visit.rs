//! With an NPC. Nothing here takes a turn.

use super::{Command, Scene, Situation, distinct_picks};
use crate::pack::{RecipeId, Service};
use crate::rules::{self, Count, Event, Lot, Refusal, Rules};
use crate::world::ThingId;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Craft { recipe: RecipeId, times: u32 },
    Repair,
    Store(Lot),
    Take(Lot),
    Leave,
}

pub(super) fn check(at: Situation<'_>, npc: ThingId, command: Command) -> Result<Deed, Refusal> {
    let npc = &at.pack[at.state.world[npc].kind];
    let require =
        |service| if npc.offers(service) { Ok(()) } else { Err(Refusal::NotOffered(service)) };
    match command {
        Command::Craft(recipe, count) => {
            require(Service::Craft)?;
            let times = rules::check_craft(at.pack, at.player, at.actor.zone, recipe, count)?;
            Ok(Deed::Craft { recipe, times })
        }
        Command::Repair => require(Service::Repair).map(|()| Deed::Repair),
        Command::Store(pick, count) => {
            require(Service::Storage)?;
            rules::check_store(at.player, pick, count).map(Deed::Store)
        }
        Command::Take(pick, count) => {
            require(Service::Storage)?;
            rules::check_take(at.pack, at.player, pick, count).map(Deed::Take)
        }
        Command::Leave => Ok(Deed::Leave),
        _ => Err(command.out_of_place()),
    }
}

/// The next scene, if the visit ends.
pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) -> Option<Scene> {
    match deed {
        Deed::Craft { recipe, times } => rules.craft(recipe, times),
        Deed::Repair => rules.repair(),
        Deed::Store(lot) => rules.store(lot),
        Deed::Take(lot) => rules.take(lot),
        Deed::Leave => {
            rules.tell(Event::Parted);
            return Some(Scene::Explore);
        }
    }
    None
}

pub(super) fn choices(at: Situation<'_>, npc: ThingId) -> Vec<Command> {
    let npc = &at.pack[at.state.world[npc].kind];
    let mut choices = Vec::new();
    if npc.offers(Service::Craft) {
        let offered =
            at.pack.recipes.iter().filter(|(_, recipe)| recipe.is_offered_in(at.actor.zone));
        choices.extend(offered.map(|(recipe, _)| Command::Craft(recipe, Count::ONE)));
    }
    if npc.offers(Service::Repair) {
        choices.push(Command::Repair);
    }
    if npc.offers(Service::Storage) {
        choices.extend(at.bag_picks().map(|(_, pick)| Command::Store(pick, Count::ONE)));
        choices.extend(
            distinct_picks(at.player.chest.stacks())
                .map(|(_, pick)| Command::Take(pick, Count::ONE)),
        );
    }
    choices.push(Command::Leave);
    choices
}
