//! Walking the map. Every deed here but a drop takes a turn.

use super::command::Command;
use super::fight;
use super::scene::Scene;
use crate::pack::{CounterId, Direction, Pos, Role, ZoneId};
use crate::rules::{self, Action, Lot, Rules, Situation};
use crate::state::{Count, Refusal};
use crate::world::{Aim, ThingId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Step(Pos, Direction),
    Wait,
    Harvest {
        thing: ThingId,
        tool: Option<usize>,
    },
    Enter(ThingId, ZoneId, Pos),
    Open(ThingId),
    PickUp(ThingId),
    /// Moving onto a monster that is not fought.
    Touch(ThingId),
    Visit(ThingId),
    Engage(ThingId),
    /// A blow on the map, with a weapon.
    Attack(ThingId),
    Cast(CounterId, Aim),
    Charge(CounterId),
    Use {
        slot: usize,
        foe: Option<ThingId>,
    },
    Drop(Lot),
}

#[inline]
pub(super) fn check(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    if at.pack.clock.is_some() {
        check_free_to_act(at, command)?;
    }
    match command {
        Command::Move(direction) => check_move(at, direction),
        Command::Wait => Ok(Deed::Wait),
        Command::Use(pick) => {
            let foe = at
                .actor
                .pos
                .neighbours()
                .into_iter()
                .find_map(|pos| at.foe_at(pos))
                .filter(|_| at.pack.fight.on_map);
            rules::check_use(at.pack, at.player, at.actor.hp, pick, foe.is_some())
                .map(|slot| Deed::Use { slot, foe })
        }
        Command::Cast(skill, direction) => {
            at.check_cast(skill, direction).map(|aim| Deed::Cast(skill, aim))
        }
        Command::Charge(skill) => at.check_charge(skill).map(|()| Deed::Charge(skill)),
        Command::Drop(pick, count) => {
            rules::check_drop(at.pack, at.player, pick, count).map(Deed::Drop)
        }
        _ => Err(command.out_of_place()),
    }
}

fn check_free_to_act(at: Situation<'_>, command: Command) -> Result<(), Refusal> {
    match (command, at.busy_turns()) {
        (Command::Cast(skill, _), _) if at.action_of(skill) == Action::Gesture(skill) => Ok(()),
        (
            Command::Move(_) | Command::Use(_) | Command::Cast(..) | Command::Charge(_),
            turns @ 1..,
        ) => Err(Refusal::Busy(turns)),
        _ => Ok(()),
    }
}

#[inline]
fn check_move(at: Situation<'_>, direction: Direction) -> Result<Deed, Refusal> {
    let pos = at.actor.pos.step(direction);
    let tile = at.state.world.map(at.actor.zone).get(pos).ok_or(Refusal::EdgeOfMap)?;
    match tile.thing {
        Some(thing) => check_touch(at, thing),
        None if at.can_cross(tile) => Ok(Deed::Step(pos, direction)),
        None if tile.is_barred => Err(Refusal::Barred),
        None => Err(Refusal::Blocked(tile.terrain)),
    }
}

/// What moving onto a thing would do.
pub(crate) fn check_touch(at: Situation<'_>, thing: ThingId) -> Result<Deed, Refusal> {
    let (world, touched) = (&at.state.world, &at.state.world[thing]);
    let kind = &at.pack[touched.kind];
    let check_lock = || rules::check_lock(&at.player.bag, world.lock_on(at.pack, thing));
    if kind.portal.is_none_or(|portal| portal.between[0] == touched.zone) {
        at.check_all(&kind.when)?;
    }
    if let Some(harvest) = &kind.harvest {
        rules::check_harvest(at.pack, &at.player.bag, harvest).map(|tool| {
            if kind.role == Role::Pickup {
                Deed::PickUp(thing)
            } else {
                Deed::Harvest { thing, tool }
            }
        })
    } else if let Some(portal) = kind.portal {
        let (zone, pos) = rules::check_portal(at.pack, world, at.player, touched, portal)?;
        check_lock().map(|()| Deed::Enter(thing, zone, pos))
    } else if kind.door.is_some() {
        check_lock().map(|()| Deed::Open(thing))
    } else if kind.npc.is_some() {
        Ok(Deed::Visit(thing))
    } else if kind.body.as_ref().is_some_and(|body| !body.on_touch.is_empty()) {
        Ok(Deed::Touch(thing))
    } else if kind.body.is_some() {
        match at.strike() {
            _ if !at.pack.fight.on_map => match at.has_skill_to_strike() {
                true => Ok(Deed::Engage(thing)),
                false => at.check_armed().map(|()| Deed::Engage(thing)),
            },
            Some(skill) => {
                at.check_cast(skill, at.way_to(touched.pos)).map(|aim| Deed::Cast(skill, aim))
            }
            None => at.check_armed().map(|()| Deed::Attack(thing)),
        }
    } else {
        Err(Refusal::InTheWay(touched.kind))
    }
}

#[inline]
pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) -> Scene {
    match deed {
        Deed::Step(pos, direction) => {
            rules.take_action(Action::Step, |rules| rules.step(pos, direction))
        }
        Deed::Attack(foe) => rules.take_turn(|rules| rules.attack(foe)),
        Deed::PickUp(thing) => rules.take_action(Action::Step, |rules| rules.pick_up(thing)),
        Deed::Touch(foe) => rules.take_turn(|rules| rules.touch(foe)),
        Deed::Cast(skill, aim) => {
            rules.take_action(rules.situation().action_of(skill), |rules| rules.cast(skill, aim))
        }
        Deed::Charge(skill) => rules.take_action(Action::Skill(skill), |rules| rules.charge(skill)),
        Deed::Wait => rules.wait(),
        Deed::Harvest { thing, tool } => rules.take_turn(|rules| rules.harvest(thing, tool)),
        Deed::Enter(portal, zone, pos) => rules.take_turn(|rules| rules.enter(portal, zone, pos)),
        Deed::Open(door) => rules.take_turn(|rules| rules.open(door)),
        Deed::Use { slot, foe } => rules.take_turn(|rules| rules.use_item(slot, foe)),
        Deed::Drop(lot) => rules.drop_lot(lot),
        Deed::Engage(foe) => return rules.take_turn(|rules| fight::begin(rules, foe)),
        Deed::Visit(thing) => {
            rules.take_turn(|rules| rules.meet(thing));
            return Scene::Npc(thing);
        }
    }
    Scene::Explore
}

pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let mut choices = Direction::ALL.map(Command::Move).to_vec();
    choices.push(Command::Wait);
    choices.extend(at.casts().chain(at.uses()));
    choices.extend(at.bag_picks().map(|(_, pick)| Command::Drop(pick, Count::ONE)));
    choices
}
