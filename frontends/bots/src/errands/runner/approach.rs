//! Getting to the tile or the thing that an errand is at.

use tomlquest_engine::game::{Command, Refusal, View};
use tomlquest_engine::pack::{Asset, Direction, Kind, KindId, Pos, Requirement};
use tomlquest_engine::world::{Presence, ThingId, Tile};

use super::{Next, Runner};
use crate::errands::{Errand, Tactic};
use crate::map_fight;
use crate::trials::Trials;

impl Runner {
    pub(super) fn do_at(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        (pos, facing): (Pos, Option<Direction>),
        command: Command,
    ) -> Next {
        // Only a step turns the player, so the last one must be taken that way.
        let here = view.actor().pos;
        let is_open = |behind: Pos| {
            behind == here
                || view
                    .map()
                    .get(behind)
                    .is_some_and(|it| it.thing.is_none() && view.can_cross_safely(it))
        };
        match facing.filter(|&way| {
            is_open(pos.step(way.opposite())) || (here == pos && view.pack().has_turning())
        }) {
            way if here == pos && way.is_none_or(|way| way == view.player().powers.facing) => {
                when_accepted(view.check(command), command)
            }
            Some(way) if here == pos && view.pack().has_turning() => Next::Play(Command::Face(way)),
            Some(way) if here.step(way) == pos => {
                when_accepted(view.check(Command::Move(way)), Command::Move(way))
            }
            Some(way) => self.walk_to(view, trials, pos.step(way.opposite())),
            None => self.walk_to(view, trials, pos),
        }
    }

    pub(super) fn walk_to(&mut self, view: View<'_>, trials: &mut Trials, goal: Pos) -> Next {
        let is_clear =
            |tile: &Tile| tile.thing.is_none_or(|it| view.pack()[view.world()[it].kind].moves());
        self.step_towards(view, trials, |pos, tile| pos == goal && is_clear(tile))
    }

    pub(super) fn meet(&mut self, view: View<'_>, trials: &mut Trials) -> Next {
        let (Some((kind, _)), errand, world) = (self.quarry, self.errand, view.world()) else {
            return Next::Failed;
        };
        let is_wanted = |thing: ThingId| {
            errand == Errand::Touch(thing) || errand == Errand::Meet(world[thing].kind)
        };
        let step = self.step_towards(view, trials, |_, tile| tile.thing.is_some_and(is_wanted));
        let Some(target) = self.target(view).filter(|_| step != Next::Failed) else {
            return self.await_return(view, kind, trials);
        };
        self.watch(view, target);
        let shoots = view.pack().fight.on_map || is_touchy(&view.pack()[kind]);
        let distance = world[target].pos.distance(view.actor().pos);
        if let Some(shot) = shoots.then(|| map_fight::attack(view, &[target], distance)).flatten() {
            return Next::Play(shot);
        }
        let Err(refusal) = view.check_touch(target) else { return step };
        match unmet(refusal) {
            Some(
                Requirement::Time
                | Requirement::Lacking(Asset::Status(_))
                | Requirement::Circumstance,
            ) if distance > 1 => step,
            Some(Requirement::Time) => {
                self.allow(view, 0);
                Next::Play(Command::Wait)
            }
            // What is borne may wear off. If not, the walk is an errand of its own.
            Some(Requirement::Lacking(Asset::Status(status))) => {
                let mut borne = view.statuses(view.player().actor);
                match borne.any(|(it, turns)| it == status && turns.is_some()) {
                    true => Next::Play(Command::Wait),
                    false if self.commands > 0 => Next::Done,
                    false => Next::Failed,
                }
            }
            _ if will_pass(refusal) => step,
            _ => Next::Failed,
        }
    }

    /// Off the tile that it comes back to.
    fn await_return(&mut self, view: View<'_>, kind: KindId, trials: &mut Trials) -> Next {
        let (here, mut things) = (view.actor(), view.world().things());
        if self.errand != Errand::Meet(kind) || view.pack()[kind].respawn.is_none() {
            return Next::Failed;
        }
        trials.work += things.size_hint().1.unwrap_or(0) as u64 / 64;
        let returning = things.find(|(_, it)| {
            (it.kind, it.zone, it.presence) == (kind, here.zone, Presence::Returning)
        });
        let is_safe = |&way: &Direction| {
            view.tile_towards(way).is_some_and(|it| it.thing.is_none() && view.can_cross_safely(it))
        };
        match returning {
            None => Next::Failed,
            Some((_, it)) if it.home == here.pos => Direction::ALL
                .into_iter()
                .find(is_safe)
                .map_or(Next::Failed, |way| Next::Play(Command::Move(way))),
            Some(_) => Next::Play(Command::Wait),
        }
    }

    fn step_towards(
        &mut self,
        view: View<'_>,
        trials: &mut Trials,
        is_goal: impl Fn(Pos, &Tile) -> bool,
    ) -> Next {
        let (here, map, (from, goal)) = (view.actor().pos, view.map(), self.path_ends);
        let is_open = |way: Direction| {
            here.step(way) == goal
                || view.tile_towards(way).is_some_and(|it| it.thing.is_none() && view.can_cross(it))
        };
        let still_leads = from == here && map.get(goal).is_some_and(|tile| is_goal(goal, tile));
        if !(still_leads && self.path.last().copied().is_some_and(is_open)) {
            let is_first = self.path.is_empty();
            self.path =
                trials.ways.route(view, self.tactic == Tactic::Rush, &is_goal).unwrap_or_default();
            trials.work += trials.ways.work();
            self.path_ends = (here, self.path.iter().rev().fold(here, |pos, &way| pos.step(way)));
            self.was_diverted |=
                trials.can_time_harm && self.path.len() as u32 > here.distance(self.path_ends.1);
            if is_first && !self.path.is_empty() {
                self.allow(view, 2 * self.path.len() as u32);
            }
        }
        let Some(&way) = self.path.last() else { return Next::Failed };
        let in_the_way =
            view.tile_towards(way).and_then(|tile| tile.thing).filter(|_| self.path.len() > 1);
        match (in_the_way, view.check(Command::Move(way))) {
            (Some(thing), verdict)
                if verdict.is_err() || is_touchy(&view.pack()[view.world()[thing].kind]) =>
            {
                Next::Play(Command::Wait)
            }
            (_, verdict) => when_accepted(verdict, Command::Move(way)),
        }
    }
}

/// Whether moving onto one is no blow.
pub(super) fn is_touchy(kind: &Kind) -> bool {
    kind.body.as_ref().is_some_and(|body| !body.on_touch.is_empty())
}

/// Whether waiting may lift a refusal.
fn will_pass(refusal: Refusal) -> bool {
    matches!(
        refusal,
        Refusal::CoolingDown { .. } | Refusal::TooLow { .. } | Refusal::Busy(_) | Refusal::Barred
    )
}

fn unmet(refusal: Refusal) -> Option<Requirement> {
    if let Refusal::Unmet(condition) = refusal { Some(condition.account()) } else { None }
}

pub(super) fn when_accepted(verdict: Result<(), Refusal>, command: Command) -> Next {
    match verdict {
        Ok(()) => Next::Play(command),
        Err(refusal) if will_pass(refusal) => Next::Play(Command::Wait),
        Err(_) => Next::Failed,
    }
}
