//! A fight, in rounds: the player acts, and then the monster strikes. Rounds take no turns.

use super::{Command, Scene, Situation};
use crate::rules::{self, Event, Pick, Refusal, Rules};
use crate::world::{Presence, ThingId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Wield { slot: usize },
    Attack,
    Use { slot: usize },
    Flee,
}

/// Whether the player has anything to strike with.
pub(super) fn check_armed(at: Situation<'_>) -> Result<(), Refusal> {
    let has_weapon = at.player.bag.sound_weapons(at.pack).next().is_some();
    if has_weapon || !at.pack.fight.unarmed_damage.is_zero() {
        Ok(())
    } else {
        Err(Refusal::NoWeapon)
    }
}

pub(super) fn check(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    let bag = &at.player.bag;
    match command {
        Command::Attack if bag.in_hand().is_some() => Ok(Deed::Attack),
        Command::Attack if bag.sound_weapons(at.pack).next().is_some() => Err(Refusal::MustWield),
        Command::Attack => check_armed(at).map(|()| Deed::Attack),
        Command::Wield(pick) => check_wield(at, pick).map(|slot| Deed::Wield { slot }),
        Command::Use(pick) => rules::check_use(at.pack, at.player, at.actor.hp, pick, true)
            .map(|slot| Deed::Use { slot }),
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
    rules.tell(Event::Engaged { thing: foe, kind: rules.state.world[foe].kind });
    wield_the_only_weapon(rules);
    Scene::Fight(foe)
}

pub(super) fn perform(rules: &mut Rules<'_>, foe: ThingId, deed: Deed) -> Scene {
    match deed {
        Deed::Wield { slot } => {
            let is_free = rules.player().bag.in_hand().is_none();
            wield(rules, slot);
            if is_free {
                return Scene::Fight(foe);
            }
        }
        Deed::Attack => attack(rules, foe),
        Deed::Use { slot } => rules.use_item(slot, Some(foe)),
        Deed::Flee if rules.state.fights.chance(rules.pack.fight.flee_percent) => {
            rules.tell(Event::Fled);
            rules.restore(foe);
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
    rules.strike(foe, rules.actor(), body.damage);
    Scene::Fight(foe)
}

fn attack(rules: &mut Rules<'_>, foe: ThingId) {
    let pack = rules.pack;
    let bag = &rules.player().bag;
    let weapon = bag.in_hand().and_then(|slot| pack[bag.stacks()[slot].item].weapon);
    rules.strike(rules.actor(), foe, weapon.unwrap_or(pack.fight.unarmed_damage));
    // Asked again, as the spoils may have moved the weapon to another slot.
    if let Some(slot) = rules.player().bag.in_hand()
        && rules.wear(slot, 1)
    {
        rules.player().bag.set_in_hand(None);
    }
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
    rules.player().bag.set_in_hand(None);
    Scene::Explore
}

/// A `use` of each item in the bag that has one.
pub(super) fn uses(at: Situation<'_>) -> impl Iterator<Item = Command> {
    let usable: Vec<_> =
        at.bag_picks().filter(|&(item, _)| !at.pack[item].on_use.is_empty()).collect();
    usable.into_iter().map(|(_, pick)| Command::Use(pick))
}

pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let mut choices = vec![Command::Attack, Command::Flee];
    choices.extend(
        at.bag_picks()
            .filter(|&(item, _)| at.pack[item].weapon.is_some())
            .map(|(_, pick)| Command::Wield(pick)),
    );
    choices.extend(uses(at));
    choices
}
