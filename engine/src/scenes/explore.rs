//! Walking the map. Every deed here but a drop takes a turn.

use super::{Command, Scene, Situation, fight};
use crate::pack::{Direction, Pos, ZoneId};
use crate::rules::{self, Count, Event, Lot, Refusal, Rules};
use crate::world::ThingId;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Step(Pos),
    Wait,
    Harvest { thing: ThingId, tool: Option<usize> },
    Enter(ThingId, ZoneId, Pos),
    Open(ThingId),
    Visit(ThingId),
    Engage(ThingId),
    Use { slot: usize },
    Drop(Lot),
}

#[inline]
pub(super) fn check(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    match command {
        Command::Move(direction) => check_move(at, direction),
        Command::Wait => Ok(Deed::Wait),
        Command::Use(pick) => rules::check_use(at.pack, at.player, at.actor.hp, pick, false)
            .map(|slot| Deed::Use { slot }),
        Command::Drop(pick, count) => {
            rules::check_drop(at.pack, at.player, pick, count).map(Deed::Drop)
        }
        _ => Err(command.out_of_place()),
    }
}

#[inline]
fn check_move(at: Situation<'_>, direction: Direction) -> Result<Deed, Refusal> {
    let pos = at.actor.pos.step(direction);
    let tile = at.state.world.map(at.actor.zone).get(pos).ok_or(Refusal::EdgeOfMap)?;
    match tile.thing {
        Some(thing) => check_touch(at, thing),
        None if tile.blocks => Err(Refusal::Blocked(tile.terrain)),
        None => Ok(Deed::Step(pos)),
    }
}

/// What moving onto a thing would do.
pub(crate) fn check_touch(at: Situation<'_>, thing: ThingId) -> Result<Deed, Refusal> {
    let (world, touched) = (&at.state.world, &at.state.world[thing]);
    let kind = &at.pack[touched.kind];
    let check_lock = || rules::check_lock(&at.player.bag, world.lock_on(at.pack, thing));
    if let Some(harvest) = &kind.harvest {
        rules::check_harvest(at.pack, &at.player.bag, harvest)
            .map(|tool| Deed::Harvest { thing, tool })
    } else if let Some(portal) = kind.portal {
        let (zone, pos) = rules::check_portal(at.pack, world, at.player, touched, portal)?;
        check_lock().map(|()| Deed::Enter(thing, zone, pos))
    } else if kind.door.is_some() {
        check_lock().map(|()| Deed::Open(thing))
    } else if kind.npc.is_some() {
        Ok(Deed::Visit(thing))
    } else if kind.body.is_some() {
        fight::check_armed(at).map(|()| Deed::Engage(thing))
    } else {
        Err(Refusal::InTheWay(touched.kind))
    }
}

#[inline]
pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) -> Scene {
    match deed {
        Deed::Step(pos) => rules.take_turn(|rules| rules.step(pos)),
        Deed::Wait => rules.take_turn(|rules| rules.tell(Event::Waited)),
        Deed::Harvest { thing, tool } => rules.take_turn(|rules| rules.harvest(thing, tool)),
        Deed::Enter(portal, zone, pos) => rules.take_turn(|rules| rules.enter(portal, zone, pos)),
        Deed::Open(door) => rules.take_turn(|rules| rules.open(door)),
        Deed::Use { slot } => rules.take_turn(|rules| rules.use_item(slot, None)),
        Deed::Drop(lot) => rules.drop_lot(lot),
        Deed::Engage(foe) => return rules.take_turn(|rules| fight::begin(rules, foe)),
        Deed::Visit(thing) => {
            rules.take_turn(|rules| {
                rules.tell(Event::Met { thing, kind: rules.state.world[thing].kind })
            });
            return Scene::Npc(thing);
        }
    }
    Scene::Explore
}

pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let mut choices = Direction::ALL.map(Command::Move).to_vec();
    choices.push(Command::Wait);
    choices.extend(fight::uses(at));
    choices.extend(at.bag_picks().map(|(_, pick)| Command::Drop(pick, Count::ONE)));
    choices
}
