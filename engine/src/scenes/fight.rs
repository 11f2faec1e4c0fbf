//! A fight in rounds, against one foe or several. No turn passes on the map.

use super::command::Command;
use super::scene::Scene;
use crate::pack::CounterId;
use crate::rules::{self, Action, Rules, Situation};
use crate::state::{Event, Pick, Refusal};
use crate::world::{Aim, ThingId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Target(ThingId),
    Wield { slot: usize },
    Equip { slot: usize },
    Unequip { slot: usize },
    Attack,
    Use { slot: usize },
    Cast(CounterId, Aim),
    Charge(CounterId),
    Flee,
}

/// `foe` is the one that is aimed at.
pub(super) fn check(at: Situation<'_>, foe: ThingId, command: Command) -> Result<Deed, Refusal> {
    let bag = &at.player.bag;
    match command {
        Command::Attack if bag.in_hand().is_some() => Ok(Deed::Attack),
        Command::Attack if at.weapons().next().is_some() => Err(Refusal::MustWield),
        Command::Attack => at.check_armed().map(|()| Deed::Attack),
        Command::Wield(pick)
            if !at.pack[pick.item_in(bag.stacks())?].worn.is_empty()
                && at.check_equip(pick).is_ok() =>
        {
            at.check_equip(pick).map(|slot| Deed::Equip { slot })
        }
        Command::Wield(pick) => check_wield(at, pick).map(|slot| Deed::Wield { slot }),
        Command::Equip(pick) => at.check_equip(pick).map(|slot| Deed::Equip { slot }),
        Command::Unequip(pick) => at.check_unequip(pick).map(|slot| Deed::Unequip { slot }),
        Command::Target(place) => match at.player.fight.foes.get(place as usize) {
            Some(&other) if other != foe => Ok(Deed::Target(other)),
            Some(_) => Err(Refusal::AlreadyAimedAt),
            None => Err(Refusal::NoSuchFoe(place)),
        },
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
    let mut slot = rules::slot_for(at.pack, bag, pick)?;
    let item = stacks[slot].item;
    if let Pick::Item(_) = pick {
        let alike = (0..stacks.len()).rev().filter(|&other| stacks[other].item == item);
        slot = alike
            .max_by_key(|&other| {
                (bag.in_hand() == Some(other), stacks[other].worn, stacks[other].durability)
            })
            .unwrap_or(slot);
    }
    match at.check_weapon(&stacks[slot]) {
        Err(Refusal::NotWorn(_)) => at.check_equip(pick),
        Ok(()) if bag.in_hand() == Some(slot) => Err(Refusal::AlreadyInHand(item)),
        verdict => verdict.map(|()| slot),
    }
}

pub(super) fn begin(rules: &mut Rules<'_>, foe: ThingId) -> Scene {
    rules.join(foe);
    open(rules)
}

/// The foes have joined.
pub(super) fn open(rules: &mut Rules<'_>) -> Scene {
    wield_the_only_weapon(rules);
    rules.spring_ambush();
    go_on(rules)
}

/// The scene, now that some foes may be gone.
#[inline]
pub(super) fn go_on(rules: &mut Rules<'_>) -> Scene {
    rules.close_ranks();
    rules.foe.map_or_else(|| end(rules), Scene::Fight)
}

pub(super) fn perform(rules: &mut Rules<'_>, foe: ThingId, command: Command, deed: Deed) -> Scene {
    let is_quick = match (deed, rules.situation().can_wield_freely()) {
        (Deed::Target(_), _) | (Deed::Wield { .. }, true) => {
            act(rules, foe, deed);
            return go_on(rules);
        }
        (Deed::Cast(skill, _), _) => rules.pack[skill].skill.as_ref().is_some_and(|it| it.is_quick),
        _ => matches!(deed, Deed::Flee),
    };
    let action = if let Deed::Cast(skill, _) | Deed::Charge(skill) = deed {
        Action::Skill(skill)
    } else {
        Action::Other
    };
    let (turns, sooner) = rules.begin_round(action, is_quick);
    turns[..sooner].iter().for_each(|&turn| rules.answer(turn));
    rules.close_ranks();
    if let Some(foe) = rules.foe.filter(|_| rules.is_standing()) {
        // Those who were quicker may have made it impossible, and then nothing is spent on it.
        match if sooner == 0 { Ok(deed) } else { check(rules.situation(), foe, command) } {
            _ if rules.lapses(rules.actor()) => {}
            Ok(deed) => act(rules, foe, deed),
            Err(_) => rules.tell(Event::Thwarted),
        }
    }
    if go_on(rules) == Scene::Explore {
        return Scene::Explore;
    }
    wield_the_only_weapon(rules);
    turns[sooner..].iter().for_each(|&turn| rules.answer(turn));
    rules.end_round();
    go_on(rules)
}

fn act(rules: &mut Rules<'_>, foe: ThingId, deed: Deed) {
    match deed {
        Deed::Target(thing) => {
            rules.foe = Some(thing);
            rules.tell(Event::Targeted { thing, kind: rules.state.world[thing].kind });
        }
        Deed::Wield { slot } => wield(rules, slot),
        Deed::Equip { slot } => {
            rules.equip(slot);
            if rules.situation().weapons().any(|other| other == slot) {
                rules.hold(Some(slot));
            }
        }
        Deed::Unequip { slot } => rules.unequip(slot),
        Deed::Attack => rules.attack(foe),
        Deed::Use { slot } => rules.use_item(slot, Some(foe)),
        Deed::Cast(skill, aim) => rules.cast(skill, aim),
        Deed::Charge(skill) => rules.charge(skill),
        Deed::Flee if rules.tries_to_flee() => rules.run_away(),
        Deed::Flee => rules.tell(Event::FailedToFlee),
    }
}

fn wield(rules: &mut Rules<'_>, slot: usize) {
    rules.hold(Some(slot));
    let stack = rules.player().bag.stacks()[slot];
    if stack.worn == 0 {
        rules.tell(Event::Wielded { item: stack.item });
    }
}

fn wield_the_only_weapon(rules: &mut Rules<'_>) {
    let at = rules.situation();
    let only = {
        let mut weapons = at.weapons().take_while(|_| at.player.bag.in_hand().is_none());
        weapons.next().filter(|_| weapons.next().is_none())
    };
    only.into_iter().for_each(|slot| wield(rules, slot));
}

pub(super) fn end(rules: &mut Rules<'_>) -> Scene {
    rules.end_fight();
    Scene::Explore
}

pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let (mut choices, foes) =
        (vec![Command::Attack, Command::Flee], at.player.fight.foes.len() as u32);
    choices.extend(
        at.bag_picks()
            .filter(|&(item, _)| at.pack[item].weapon.is_some())
            .map(|(_, pick)| Command::Wield(pick)),
    );
    choices.extend(at.uses().chain(at.casts()));
    choices.extend((0..foes).filter(|_| foes > 1).map(Command::Target));
    choices.extend(at.changes_of_gear());
    choices
}
