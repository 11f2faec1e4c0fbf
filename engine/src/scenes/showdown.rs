//! A seat among others in a showdown. The phase says what it may do.

use super::command::Command;
use super::explore;
use crate::pack::{Activity, CounterId, Direction, Role};
use crate::rules::{Rules, Situation};
use crate::state::{Refusal, Remark, Round, SeatId};
use crate::world::Presence;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Tick,
    Walk(explore::Deed),
    Buy(CounterId),
    Vote(SeatId),
    Remark(Remark),
    Fire,
}

pub(super) fn check(at: Situation<'_>, command: Command) -> Result<Deed, Refusal> {
    let round = at.state.round.as_ref().ok_or(Refusal::NotInShowdown)?;
    let allowed = |activity| {
        if at.pack[round.phase].allows.contains(&activity) {
            Ok(())
        } else {
            Err(Refusal::NotInThisPhase)
        }
    };
    match command {
        Command::Wait if at.seat == SeatId::FIRST => Ok(Deed::Tick),
        Command::Wait => Err(Refusal::OnlyFirstSeat),
        _ if round.is_out(at.seat) => Err(Refusal::Out),
        Command::Move(direction) => {
            allowed(Activity::Walk).and_then(|()| check_walk(at, direction))
        }
        Command::Learn(id) if at.pack[id].perk.is_some() => {
            allowed(Activity::Buy).and_then(|()| at.check_lesson(id)).map(|()| Deed::Buy(id))
        }
        Command::Vote(choice) => {
            allowed(Activity::Vote)?;
            if round.camp_of(choice) == round.camp_of(at.seat) {
                Ok(Deed::Vote(choice))
            } else {
                Err(Refusal::NotInCamp)
            }
        }
        Command::Remark(remark) => allowed(Activity::Talk)
            .and_then(|()| at.check_remark(round, remark))
            .map(|()| Deed::Remark(remark)),
        Command::Fire => allowed(Activity::Fire).and_then(|()| check_fire(at, round)),
        _ => Err(Refusal::NotInThisPhase),
    }
}

/// Nothing but a pickup can be moved onto.
fn check_walk(at: Situation<'_>, direction: Direction) -> Result<Deed, Refusal> {
    let ahead = at
        .map()
        .get(at.actor.pos.step(direction))
        .and_then(|tile| tile.thing)
        .map(|thing| at.state.world[thing].kind);
    match ahead.filter(|&kind| at.pack[kind].role != Role::Pickup) {
        Some(kind) => Err(Refusal::InTheWay(kind)),
        None if at.actor.presence != Presence::Here => Err(Refusal::NotInThisPhase),
        None => explore::check(at, Command::Move(direction)).map(Deed::Walk),
    }
}

fn check_fire(at: Situation<'_>, round: &Round) -> Result<Deed, Refusal> {
    let target = round
        .bout()
        .and_then(|bout| bout.opponent_of(at.seat))
        .filter(|&target| !round.is_out(target) && !round.firing.contains(&at.seat));
    target.ok_or(Refusal::NotDuelling)?;
    let mut cost = at.pack.showdown.iter().flat_map(|showdown| &showdown.shot);
    cost.find(|&&(counter, need)| at.player.powers[counter] < need)
        .map_or(Ok(Deed::Fire), |&(counter, need)| {
            Err(Refusal::TooLow { counter, have: at.player.powers[counter], need })
        })
}

pub(super) fn perform(rules: &mut Rules<'_>, deed: Deed) {
    match deed {
        Deed::Tick => rules.tick_showdown(),
        Deed::Walk(deed) => _ = explore::perform(rules, deed),
        Deed::Buy(perk) => rules.learn(perk),
        Deed::Vote(choice) => rules.vote(choice),
        Deed::Remark(remark) => rules.remark(remark),
        Deed::Fire => rules.fire(),
    }
}

pub(super) fn choices(at: Situation<'_>) -> Vec<Command> {
    let mut choices = Direction::ALL.map(Command::Move).to_vec();
    choices.extend((at.seat == SeatId::FIRST).then_some(Command::Wait));
    let camp =
        at.state.round.as_ref().and_then(|round| Some(&round.camps[round.camp_of(at.seat)?]));
    choices.extend(camp.iter().flat_map(|camp| &camp.seats).map(|&seat| Command::Vote(seat)));
    let perks = at.pack.counters.iter().filter(|&(id, counter)| {
        counter
            .perk
            .as_ref()
            .is_some_and(|perk| !perk.is_once || at.player.powers[id] < counter.max)
    });
    choices.extend(perks.map(|(id, _)| Command::Learn(id)));
    choices.push(Command::Fire);
    let talk = at.state.round.iter().filter(|_| at.pack.has_talk());
    choices.extend(talk.flat_map(|round| at.remarks(round)).map(Command::Remark));
    choices
}
