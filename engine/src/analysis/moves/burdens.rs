//! The items that a player could gain by putting down, with room in the bag to spare. Dropping any other
//! only takes options away, so a search need not try it.

use crate::pack::formula::{Number, Reading};
use crate::pack::{Asset, Consequence, Effect, Id, Item, Mark, Pack, Requirement, Trigger};

/// For each item. If the dice are a game's own, any gear may change what they are asked for next.
pub(super) fn find(pack: &Pack, has_own_dice: bool) -> Vec<bool> {
    let items = || pack.items.iter().map(|(_, item)| item);
    let weapons = items().filter(|item| item.weapon.is_some()).count();
    let hands = pack.fight.unarmed_damage;
    let is_used_unasked = |item: &Item| {
        let wears = item.durability.is_some();
        let has_rival = |other: &&Item| {
            other.tool.zip(item.tool).is_some_and(|(one, two)| one.kind == two.kind)
        };
        // What must be put on does nothing from the bag.
        item.worn.is_empty()
            && ((has_own_dice && item.is_gear())
                || (wears && item.armor.is_some())
                || (wears && items().filter(has_rival).nth(1).is_some())
                || item.weapon.is_some_and(|damage| {
                    (pack.fight.on_map && weapons > 1)
                        || (!hands.is_zero()
                            && (wears || damage.low < hands.high || pack.has_rich_fights()))
                }))
    };
    let mut is_burden = Vec::from_iter(items().map(is_used_unasked));

    // What happens to a player, and is not chosen, may depend on what they carry.
    let mut unchosen = Vec::from_iter(pack.incidents.iter().map(|(_, incident)| &incident.when));
    let bodies = pack.kinds.iter().filter_map(|(_, kind)| kind.body.as_ref());
    unchosen.extend(
        bodies.flat_map(|body| &body.skills).filter_map(|&id| Some(&pack[id].skill.as_ref()?.when)),
    );
    for consequence in
        pack.triggers().into_iter().flat_map(|(_, effects)| Effect::accounts(effects))
    {
        match consequence {
            Consequence::Takes(Asset::Item(item), _) => is_burden[item.index()] = true,
            Consequence::LeadsTo(Trigger::Saying(line)) => unchosen.push(&pack[line].when),
            Consequence::LeadsTo(Trigger::Finishing(quest)) => unchosen.push(&pack[quest].when),
            _ => {}
        }
    }
    for condition in unchosen.into_iter().flatten() {
        if let Requirement::Having(Asset::Item(item), _) = condition.account() {
            is_burden[item.index()] = true;
        }
    }
    for reading in pack.formulas.readings() {
        if let Reading::Of(_, Number::Carries(item)) = reading {
            is_burden[item.index()] = true;
        }
    }
    for (mark, _) in pack.quests.iter().flat_map(|(_, quest)| &quest.goals) {
        if let Mark::Item(item) = mark {
            is_burden[item.index()] = true;
        }
    }
    is_burden
}
