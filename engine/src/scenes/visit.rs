//! With an NPC. Nothing here takes a turn.

use super::choices::distinct_picks;
use super::command::Command;
use super::prompt;
use super::scene::Scene;
use crate::pack::{CounterId, Deal, DialogueId, KindId, Npc, Pack, QuestId, RecipeId, Service};
use crate::rules::{self, Lot, Rules, Situation};
use crate::state::{Count, Event, Origin, Pick, Refusal};
use crate::world::ThingId;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Craft {
        recipe: RecipeId,
        times: u32,
    },
    /// By the NPC's kind, and the position of the deal in its list.
    Buy {
        seller: KindId,
        deal: usize,
        times: u32,
    },
    Sell {
        buyer: KindId,
        deal: usize,
        lot: Lot,
    },
    BuyBack(KindId, u32),
    Equip(usize),
    Unequip(usize),
    Repair,
    Store(ThingId, Lot),
    Take(ThingId, Lot),
    Learn(CounterId),
    Accept(QuestId),
    Say(DialogueId),
    Leave,
}

/// What a kind of thing sells, and what it buys.
fn deals(pack: &Pack, kind: KindId) -> (&[Deal], &[Deal]) {
    pack[kind].npc.as_ref().map_or((&[], &[]), |Npc { sells, buys, .. }| (sells, buys))
}

pub(super) fn check(at: Situation<'_>, host: ThingId, command: Command) -> Result<Deed, Refusal> {
    let kind = at.state.world[host].kind;
    let (npc, (sells, buys)) = (&at.pack[kind], deals(at.pack, kind));
    let require =
        |service| if npc.offers(service) { Ok(()) } else { Err(Refusal::NotOffered(service)) };
    match command {
        Command::Craft(recipe, count) => {
            require(Service::Craft)?;
            match npc.npc.as_ref().and_then(|npc| npc.recipes.as_ref()) {
                Some(own) if !own.contains(&recipe) => return Err(Refusal::NotTheirCraft(recipe)),
                None if !at.pack[recipe].is_offered_in(at.actor.zone) => {
                    return Err(Refusal::NotCraftedHere(recipe));
                }
                _ => {}
            }
            let times = rules::check_swap(at.pack, at.player, (&at.pack[recipe]).into(), count)?;
            Ok(Deed::Craft { recipe, times })
        }
        Command::Buy(item, count) => {
            require(Service::Trade)?;
            let deal = sells
                .iter()
                .position(|deal| deal.item == item)
                .ok_or(Refusal::NotSoldHere(item))?;
            Ok(Deed::Buy { seller: kind, deal, times: at.check_buy(kind, &sells[deal], count)? })
        }
        Command::Sell(pick, count) => {
            require(Service::Trade)?;
            let item = pick.item_in(at.player.bag.stacks())?;
            let deal = buys
                .iter()
                .position(|deal| deal.item == item)
                .ok_or(Refusal::NotBoughtHere(item))?;
            Ok(Deed::Sell { buyer: kind, deal, lot: at.check_sell(&buys[deal], pick, count)? })
        }
        Command::BuyBack(entry) => require(Service::Trade)
            .and(at.check_buy_back(kind, entry))
            .map(|()| Deed::BuyBack(kind, entry)),
        Command::Equip(pick) => at.check_equip(pick).map(Deed::Equip),
        Command::Unequip(pick) => at.check_unequip(pick).map(Deed::Unequip),
        Command::Repair => require(Service::Repair).map(|()| Deed::Repair),
        Command::Store(..) | Command::Take(..) if !npc.stores() => {
            Err(Refusal::NotOffered(Service::Storage))
        }
        // What is left in a container is out of the player's hands.
        Command::Store(pick, count) if npc.contents.is_some() => {
            at.check_drop(pick, count).map(|lot| Deed::Store(host, lot))
        }
        Command::Store(pick, count) => {
            rules::check_store(at.pack, at.player, pick, count).map(|lot| Deed::Store(host, lot))
        }
        Command::Take(pick, count) => {
            at.check_take(host, pick, count).map(|lot| Deed::Take(host, lot))
        }
        Command::Learn(id) if npc.npc.iter().any(|npc| npc.teaches.contains(&id)) => {
            at.check_lesson(id).map(|()| Deed::Learn(id))
        }
        Command::Learn(id) => Err(Refusal::NotTaught(id)),
        Command::Accept(id) if npc.npc.iter().any(|npc| npc.quests.contains(&id)) => {
            at.check_offer(id).map(|()| Deed::Accept(id))
        }
        Command::Say(id) if npc.npc.iter().any(|npc| npc.topics.contains(&id)) => {
            at.check_line(id).map(|()| Deed::Say(id))
        }
        Command::Leave => Ok(Deed::Leave),
        _ => Err(command.out_of_place()),
    }
}

/// The next scene, if the visit ends.
pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) -> Option<Scene> {
    let pack = rules.pack;
    match deed {
        Deed::Craft { recipe, times } => rules.swap((&pack[recipe]).into(), times, Origin::Craft),
        Deed::Buy { seller, deal, times } => rules.buy(seller, &deals(pack, seller).0[deal], times),
        Deed::Sell { buyer, deal, lot } => rules.sell(buyer, lot, &deals(pack, buyer).1[deal]),
        Deed::BuyBack(trader, entry) => rules.buy_back(trader, entry),
        Deed::Equip(slot) => rules.equip(slot),
        Deed::Unequip(slot) => rules.unequip(slot),
        Deed::Repair => rules.repair(),
        Deed::Store(host, lot) => rules.store(host, lot),
        Deed::Take(host, lot) => rules.take(host, lot),
        Deed::Learn(id) => rules.learn(id),
        Deed::Accept(quest) => rules.take_on(quest),
        Deed::Say(topic) => rules.say(topic, true),
        Deed::Leave => {
            rules.tell(Event::Parted);
            return Some(Scene::Explore);
        }
    }
    None
}

pub(super) fn choices(at: Situation<'_>, host: ThingId) -> Vec<Command> {
    let kind = at.state.world[host].kind;
    let (npc, (sells, buys)) = (&at.pack[kind], deals(at.pack, kind));
    let recipes = at.pack.recipes_of(kind, at.actor.zone).into_iter();
    let mut choices: Vec<Command> =
        recipes.map(|recipe| Command::Craft(recipe, Count::ONE)).collect();
    if npc.offers(Service::Trade) {
        choices.extend(sells.iter().map(|deal| Command::Buy(deal.item, Count::ONE)));
        choices.extend((0..at.shelf(kind).len() as u32).map(Command::BuyBack));
        // What is not carried is listed too, so that a player learns what to bring.
        for deal in buys {
            let carried =
                at.bag_picks().filter(|&(item, _)| item == deal.item).map(|(_, pick)| pick);
            let none = (at.player.bag.count(deal.item) == 0).then_some(Pick::Item(deal.item));
            choices.extend(carried.chain(none).map(|pick| Command::Sell(pick, Count::ONE)));
        }
    }
    if npc.offers(Service::Repair) {
        choices.push(Command::Repair);
    }
    if npc.stores() {
        choices.extend(at.bag_picks().map(|(_, pick)| Command::Store(pick, Count::ONE)));
        choices.extend(
            distinct_picks(at.stored_at(host).stacks())
                .map(|(_, pick)| Command::Take(pick, Count::ONE)),
        );
    }
    if let Some(npc) = &npc.npc {
        choices.extend(
            npc.teaches
                .iter()
                .filter(|&&id| at.check_on_offer(id).is_ok())
                .map(|&id| Command::Learn(id)),
        );
        choices.extend(
            npc.quests
                .iter()
                .filter(|&&id| at.check_offer(id).is_ok())
                .map(|&id| Command::Accept(id)),
        );
        choices.extend(prompt::answers(at, &npc.topics));
    }
    choices.extend(at.changes_of_gear());
    choices.push(Command::Leave);
    choices
}
