//! Walking the map. Every deed here takes a turn, but turning, dropping, taking up, answering and choosing a perk.

use indexmap::IndexSet;

use super::command::Command;
use super::scene::Scene;
use super::{fight, prompt};
use crate::game::{Event, Origin};
use crate::pack::{
    Consequence, CounterId, DialogueId, Direction, Effect, ItemId, Pos, RecipeId, Role, ZoneId,
};
use crate::rules::{self, Action, Lot, Rules, Situation};
use crate::state::{Count, Pick, Refusal};
use crate::world::{Aim, ThingId};

/// Of a larger heap, the rest is offered as the top is taken, and can be asked for by name.
const MOST_OFFERED: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Step(Pos, Direction),
    Wait,
    Harvest {
        thing: ThingId,
        tool: Option<usize>,
    },
    Enter(ThingId, ZoneId, Pos),
    Cross(ZoneId, Pos, Direction),
    Push(ThingId, Direction),
    /// Moving onto scenery.
    Press(ThingId),
    Throw(Lot, Pos),
    Face(Direction),
    Craft(RecipeId, u32),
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
    Equip(usize),
    Unequip(usize),
    /// With the level whose choice it is.
    Perk(CounterId, u32),
    Drop(Lot),
    Lift(ItemId, u32),
    Answer {
        question: DialogueId,
        answer: DialogueId,
    },
}

#[inline(always)]
pub(super) fn check(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    if at.pack.clock.is_some() {
        check_free_to_act(at, command)?;
    }
    match command {
        Command::Move(direction) => check_move(at, direction),
        Command::Wait => Ok(Deed::Wait),
        _ => check_in_place(at, command),
    }
}

fn check_in_place(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    match command {
        Command::Throw(pick, target) => {
            at.check_throw(pick, target).map(|lot| Deed::Throw(lot, target))
        }
        Command::Face(way) if at.pack.needs.turning && way != at.player.powers.facing => {
            Ok(Deed::Face(way))
        }
        Command::Face(_) => Err(Refusal::CannotTurn),
        Command::Craft(id, count) if at.pack[id].is_by_hand => {
            rules::check_swap(at.pack, at.player, (&at.pack[id]).into(), count)
                .map(|times| Deed::Craft(id, times))
        }
        Command::Craft(id, _) if at.pack.needs.handicraft => Err(Refusal::NotByHand(id)),
        // It cannot be known whether it is something to wear.
        Command::Equip(pick)
            if pick.item_in(at.player.bag.stacks()).is_ok_and(|it| at.pack[it].is_a_guise) =>
        {
            check(at, Command::Use(pick))
        }
        Command::Use(pick) => {
            let foe = at.foe_at_hand();
            at.check_use(pick, foe).map(|slot| Deed::Use { slot, foe })
        }
        Command::Cast(skill, direction) => {
            at.check_cast(skill, direction).map(|aim| Deed::Cast(skill, aim))
        }
        Command::Charge(skill) => at.check_charge(skill).map(|()| Deed::Charge(skill)),
        Command::Equip(pick) => at.check_equip(pick).map(Deed::Equip),
        Command::Unequip(pick) => at.check_unequip(pick).map(Deed::Unequip),
        Command::Learn(id) if at.pack.needs.perks => {
            at.check_perk(id).map(|level| Deed::Perk(id, level))
        }
        Command::Drop(pick, count) => at.check_drop(pick, count).map(Deed::Drop),
        Command::Take(pick, count) if !at.state.ground.is_empty() => {
            at.check_lift(pick, count).map(|(item, count)| Deed::Lift(item, count))
        }
        Command::Say(answer) if let Some(question) = at.open_question(answer) => {
            at.check_line(answer).map(|()| Deed::Answer { question, answer })
        }
        _ => Err(command.out_of_place()),
    }
}

fn check_free_to_act(at: Situation<'_>, command: Command) -> Result<(), Refusal> {
    match (command, at.busy_turns()) {
        (Command::Cast(skill, _), _) if at.action_of(skill) == Action::Gesture(skill) => Ok(()),
        (
            Command::Move(_)
            | Command::Use(_)
            | Command::Cast(..)
            | Command::Charge(_)
            | Command::Throw(..)
            | Command::Craft(..)
            | Command::Equip(_)
            | Command::Unequip(_),
            turns @ 1..,
        ) => Err(Refusal::Busy(turns)),
        _ => Ok(()),
    }
}

#[inline(always)]
fn check_move(at: Situation<'_>, direction: Direction) -> Result<Deed, Refusal> {
    let pos = at.actor.pos.step(direction);
    let Some(tile) = at.state.world.map(at.actor.zone).get(pos) else {
        let (zone, pos) = at.check_crossing((at.actor.zone, at.actor.pos), direction)?;
        return Ok(Deed::Cross(zone, pos, direction));
    };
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
    let check_lock = || rules::check_lock(at.pack, at.player, world.lock_on(at.pack, thing));
    if kind.portal.is_none_or(|portal| portal.between[0] == touched.zone) {
        at.check_all(&kind.when)?;
    }
    if let Some(harvest) = &kind.harvest {
        let tool = rules::check_harvest(at.pack, &at.player.bag, harvest)?;
        tool.map_or(Ok(()), |slot| at.check_all(&at.pack[at.player.bag.stacks()[slot].item].when))?;
        Ok(if kind.role == Role::Pickup {
            Deed::PickUp(thing)
        } else {
            Deed::Harvest { thing, tool }
        })
    } else if let Some(portal) = kind.portal {
        let (zone, pos) = rules::check_portal(at.pack, world, at.player, touched, portal)?;
        check_lock().map(|()| Deed::Enter(thing, zone, pos))
    } else if kind.door.is_some() {
        check_lock().map(|()| Deed::Open(thing))
    } else if kind.role == Role::Pushable {
        let way = at.way_to(touched.pos).ok_or(Refusal::InTheWay(touched.kind))?;
        at.check_push(thing, way).map(|()| Deed::Push(thing, way))
    } else if !kind.on_touch.is_empty() {
        let leads_nowhere =
            |it| matches!(it, Consequence::Descends(is_down) if at.check_descent(is_down).is_err());
        if Effect::accounts(&kind.on_touch).all(leads_nowhere) {
            Err(Refusal::NoSuchFloor)
        } else {
            Ok(Deed::Press(thing))
        }
    } else if kind.npc.is_some() || kind.contents.is_some() {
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
                let aim = match at.way_to(touched.pos) {
                    None => at.check_ready(skill, None),
                    way => at.check_cast(skill, way),
                };
                aim.map(|aim| Deed::Cast(skill, aim))
            }
            None => at.check_armed().map(|()| Deed::Attack(thing)),
        }
    } else {
        Err(Refusal::InTheWay(touched.kind))
    }
}

/// Most commands are steps, so those are kept clear of the rest's code.
#[inline(always)]
pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) -> Scene {
    match deed {
        Deed::Step(pos, way) if !rules.pack.needs.lapses => step(rules, pos, way),
        _ => return perform_any(rules, deed),
    }
    Scene::Explore
}

#[inline(always)]
fn step(rules: &mut Rules<'_>, pos: Pos, way: Direction) {
    rules.take_action(
        Action::Step,
        #[inline(always)]
        |rules| rules.step(pos, way),
    );
}

#[inline(never)]
fn perform_any(rules: &mut Rules<'_>, deed: Deed) -> Scene {
    let is_an_action = || {
        !matches!(
            deed,
            Deed::Wait
                | Deed::Face(_)
                | Deed::Drop(_)
                | Deed::Lift(..)
                | Deed::Answer { .. }
                | Deed::Perk(..)
        )
    };
    if rules.pack.needs.lapses
        && is_an_action()
        && let Some(lapse) = rules.find_lapse(rules.actor())
    {
        rules.take_turn(|rules| rules.suffer_lapse(rules.actor(), lapse));
        return Scene::Explore;
    }
    match deed {
        Deed::Equip(slot) => rules.take_turn(|rules| rules.equip(slot)),
        Deed::Unequip(slot) => rules.take_turn(|rules| rules.unequip(slot)),
        Deed::Perk(id, level) => rules.take_perk(id, level),
        Deed::Step(pos, way) => step(rules, pos, way),
        Deed::Attack(foe) => rules.take_turn(|rules| rules.attack(foe)),
        Deed::PickUp(thing) => rules.take_action(Action::Step, |rules| rules.pick_up(thing)),
        Deed::Touch(foe) => rules.take_turn(|rules| rules.touch(foe)),
        Deed::Cast(skill, aim) => {
            rules.take_action(rules.situation().action_of(skill), |rules| rules.cast(skill, aim))
        }
        Deed::Charge(skill) => rules.take_action(Action::Skill(skill), |rules| rules.charge(skill)),
        Deed::Wait => rules.wait(),
        Deed::Cross(zone, pos, way) => {
            rules.take_action(Action::Step, |rules| rules.cross(zone, pos, way))
        }
        Deed::Push(thing, way) => rules.take_action(Action::Step, |rules| rules.push(thing, way)),
        Deed::Press(thing) => rules.take_turn(|rules| rules.press(thing)),
        Deed::Throw(lot, target) => rules.take_turn(|rules| rules.throw(lot, target)),
        Deed::Craft(id, times) => {
            rules.take_turn(|rules| rules.swap((&rules.pack[id]).into(), times, Origin::Craft))
        }
        Deed::Face(way) => {
            rules.player().powers.facing = way;
            rules.tell(Event::Faced { way });
        }
        Deed::Harvest { thing, tool } => rules.take_turn(|rules| rules.harvest(thing, tool)),
        Deed::Enter(portal, zone, pos) => rules.take_turn(|rules| rules.enter(portal, zone, pos)),
        Deed::Open(door) => rules.take_turn(|rules| rules.open(door)),
        Deed::Use { slot, foe } => rules.take_turn(|rules| rules.use_item(slot, foe)),
        Deed::Drop(lot) => rules.drop_lot(lot),
        Deed::Lift(item, count) => rules.lift_items(item, count),
        Deed::Answer { question, answer } => rules.answer_late(question, answer),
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
    let lying = at.piles_in_reach().flat_map(|(_, pile)| pile.stacks()).map(|stack| stack.item);
    let lying = IndexSet::<ItemId>::from_iter(lying.take(MOST_OFFERED)).into_iter();
    choices.extend(lying.map(|item| Command::Take(Pick::Item(item), Count::ONE)));
    choices.extend(at.changes_of_gear());
    for (pick, throw) in
        at.bag_picks().filter_map(|(item, pick)| Some((pick, at.pack[item].throw.as_ref()?)))
    {
        choices.push(Command::Throw(pick, at.usual_mark(throw.range)));
    }
    let by_hand = at
        .pack
        .recipes
        .iter()
        .take_while(|_| at.pack.needs.handicraft)
        .filter(|(_, it)| it.is_by_hand);
    choices.extend(by_hand.map(|(id, _)| Command::Craft(id, Count::ONE)));
    choices.extend(Direction::ALL.into_iter().filter(|_| at.pack.needs.turning).map(Command::Face));
    choices.extend(
        at.perks_on_offer().into_iter().flat_map(|(_, perks)| perks).map(|&id| Command::Learn(id)),
    );
    for &line in &at.player.story.unanswered {
        choices.extend(prompt::answers(at, &at.pack[line].choices));
    }
    choices
}
