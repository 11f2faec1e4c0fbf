//! What there is to look out for in a pack, by its accounts.

use tomlquest_engine::analysis::Scope;
use tomlquest_engine::game::{Command, View};
use tomlquest_engine::pack::{Asset, Consequence, Effect, ItemId, Kind, Pack, Trigger};

use crate::errands::is_unforeseeable;

use super::SAMPLES;

/// Whether all that happens in a pack is gathering, crafting, trading, healing and plain fights, with all
/// that is gathered or fought coming back.
pub(super) fn is_plain(pack: &Pack, scope: &Scope) -> bool {
    let is_lasting = |kind: &Kind| {
        kind.respawn.is_some() || !kind.can_be_cleared() || Effect::wins(kind.spoils())
    };
    is_modelled(pack, scope)
        && scope.kinds(pack).map(|it| &pack[it]).all(|it| {
            is_lasting(it) && it.mind.is_none() && it.when.is_empty() && it.lock.is_none()
        })
}

/// The same, but for locks, walking foes and things that do not come back, so long as experience never runs out
/// and no foe strikes whoever passes.
/// Then the order in which things are done matters little, and a long search finds no more than a short one.
pub(super) fn is_forgiving(pack: &Pack, scope: &Scope) -> bool {
    let mut monsters = scope.kinds(pack).map(|it| &pack[it]).filter(|it| it.body.is_some());
    !pack.fight.on_map && is_modelled(pack, scope) && monsters.any(|it| it.respawn.is_some())
}

fn is_modelled(pack: &Pack, scope: &Scope) -> bool {
    let is_modelled = |(trigger, effects): (Trigger, &[Effect])| {
        matches!(trigger, Trigger::Clearing(_) | Trigger::Using(_))
            && Effect::accounts_for_actor(effects).count() == effects.len()
            && Effect::accounts_for_actor(effects).all(|it| {
                it.heals()
                    || matches!(
                        it,
                        Consequence::Gives(Asset::Item(_) | Asset::Xp, _) | Consequence::Wins
                    )
            })
    };
    !(pack.has_rich_fights() || pack.has_puzzles() || pack.has_unknowns())
        && scope.triggers(pack).into_iter().all(is_modelled)
        && scope.counters(pack).next().is_none()
        && !pack.quests.ids().any(|quest| scope.has(Trigger::Finishing(quest)))
        && pack
            .player
            .kit
            .iter()
            .all(|&(item, _)| pack[item].is_gear() || Effect::heals(&pack[item].on_use))
}

pub(super) fn further_samples(pack: &Pack, scope: &Scope) -> u64 {
    let mut events = pack.incidents.iter().filter(|&(id, _)| scope.has(Trigger::Incident(id)));
    match scope.kinds(pack).any(|kind| is_unforeseeable(&pack[kind])) {
        true if pack.clock.is_none() => SAMPLES,
        _ => events.any(|(_, event)| event.chance_percent.is_some()).into(),
    }
}

/// Whether a command may spend, or settle, what will not come again.
pub(super) fn is_final(view: View<'_>, command: Command) -> bool {
    let pack = view.pack();
    let is_scarce = |item: ItemId| {
        let mut sources = pack.kinds.iter().filter(|(_, kind)| kind.respawn.is_some());
        !sources.any(|(_, kind)| Effect::gifts(kind.spoils()).any(|(gift, _)| gift == item))
    };
    let any_scarce = |price: &[(ItemId, u32)]| price.iter().any(|&(item, _)| is_scarce(item));
    match command {
        Command::Move(way) => {
            let thing = view.tile_towards(way).and_then(|tile| tile.thing);
            thing
                .and_then(|it| view.world().lock_on(it))
                .is_some_and(|lock| lock.consumes && any_scarce(&lock.requires))
        }
        Command::Learn(id) => any_scarce(&view.price_of(id)),
        Command::Craft(id, _) => any_scarce(&pack[id].needs),
        Command::Say(line) => !pack[line].effects.is_empty(),
        Command::Buy(..) | Command::Sell(..) | Command::Choose(_) => true,
        _ => false,
    }
}
