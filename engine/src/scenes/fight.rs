//! A fight in rounds: the player acts, and then the monster. No turn passes on the map.

use super::command::Command;
use super::scene::Scene;
use crate::pack::CounterId;
use crate::rules::{self, Action, Rules, Situation};
use crate::state::{Event, Pick, Refusal};
use crate::world::{Aim, Presence, ThingId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Wield { slot: usize },
    Attack,
    Use { slot: usize },
    Cast(CounterId, Aim),
    Charge(CounterId),
    Flee,
}

pub(super) fn check(at: Situation<'_>, foe: ThingId, command: Command) -> Result<Deed, Refusal> {
    let bag = &at.player.bag;
    match command {
        Command::Attack if bag.in_hand().is_some() => Ok(Deed::Attack),
        Command::Attack if bag.sound_weapons(at.pack).next().is_some() => Err(Refusal::MustWield),
        Command::Attack => at.check_armed().map(|()| Deed::Attack),
        Command::Wield(pick) => check_wield(at, pick).map(|slot| Deed::Wield { slot }),
        Command::Use(pick) => at.check_use(pick, Some(foe)).map(|slot| Deed::Use { slot }),
        Command::Cast(skill, _) => at.check_cast(skill, None).map(|aim| Deed::Cast(skill, aim)),
        Command::Charge(skill) => at.check_charge(skill).map(|()| Deed::Charge(skill)),
        Command::Flee => Ok(Deed::Flee),
        _ => Err(command.out_of_place()),
    }
}

/// Of several weapons of one name, it takes the one with most uses left.
fn check_wield(at: Situation<'_>, pick: Pick) -> Result<usize, Refusal> {
    let (bag, stacks) = (&at.player.bag, at.player.bag.stacks());
    let mut slot = rules::slot_for(bag, pick)?;
    let item = stacks[slot].item;
    if let Pick::Item(_) = pick {
        let alike = (0..stacks.len()).rev().filter(|&other| stacks[other].item == item);
        slot = alike
            .max_by_key(|&other| (bag.in_hand() == Some(other), stacks[other].durability))
            .unwrap_or(slot);
    }
    match stacks[slot] {
        _ if at.pack[item].weapon.is_none() => Err(Refusal::NotAWeapon(item)),
        stack if stack.is_broken() => Err(Refusal::Broken(item)),
        _ if bag.in_hand() == Some(slot) => Err(Refusal::AlreadyInHand(item)),
        _ => Ok(slot),
    }
}

pub(super) fn begin(rules: &mut Rules<'_>, foe: ThingId) -> Scene {
    rules.foe = Some(foe);
    rules.tell(Event::Engaged { thing: foe, kind: rules.state.world[foe].kind });
    wield_the_only_weapon(rules);
    Scene::Fight(foe)
}

pub(super) fn perform(rules: &mut Rules<'_>, foe: ThingId, deed: Deed) -> Scene {
    if let (Deed::Wield { slot }, None) = (deed, rules.player().bag.in_hand()) {
        wield(rules, slot);
        return Scene::Fight(foe);
    }
    rules.begin_round(match deed {
        Deed::Cast(skill, _) | Deed::Charge(skill) => Action::Skill(skill),
        Deed::Wield { .. } | Deed::Attack | Deed::Use { .. } | Deed::Flee => Action::Other,
    });
    match deed {
        Deed::Wield { slot } => wield(rules, slot),
        Deed::Attack => rules.attack(foe),
        Deed::Use { slot } => rules.use_item(slot, Some(foe)),
        Deed::Cast(skill, aim) => rules.cast(skill, aim),
        Deed::Charge(skill) => rules.charge(skill),
        Deed::Flee if rules.state.fights.chance(rules.pack.fight.flee_percent) => {
            rules.tell(Event::Fled);
            rules.restore(foe);
            rules.state.intents.remove(&foe);
            rules.daze(foe);
            return end(rules);
        }
        Deed::Flee => rules.tell(Event::FailedToFlee),
    }
    let monster = rules.state.world[foe];
    let Some(body) = rules.pack[monster.kind].body.as_ref().filter(|_| {
        monster.presence == Presence::Here && monster.zone == rules.situation().actor.zone
    }) else {
        return end(rules);
    };
    wield_the_only_weapon(rules);
    rules.end_round(foe, body);
    Scene::Fight(foe)
}

fn wield(rules: &mut Rules<'_>, slot: usize) {
    let bag = &mut rules.player().bag;
    bag.set_in_hand(Some(slot));
    let item = bag.stacks()[slot].item;
    rules.tell(Event::Wielded { item });
}

fn wield_the_only_weapon(rules: &mut Rules<'_>) {
    let bag = &rules.state.player(rules.seat).bag;
    let only = {
        let mut weapons = bag.sound_weapons(rules.pack);
        weapons.next().filter(|_| weapons.next().is_none())
    };
    if let Some(slot) = only.filter(|_| bag.in_hand().is_none()) {
        wield(rules, slot);
    }
}

pub(super) fn end(rules: &mut Rules<'_>) -> Scene {
    rules.foe = None;
    rules.player().bag.set_in_hand(None);
    Scene::Explore
}

pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let mut choices = vec![Command::Attack, Command::Flee];
    choices.extend(
        at.bag_picks()
            .filter(|&(item, _)| at.pack[item].weapon.is_some())
            .map(|(_, pick)| Command::Wield(pick)),
    );
    choices.extend(at.uses().chain(at.casts()));
    choices
}
