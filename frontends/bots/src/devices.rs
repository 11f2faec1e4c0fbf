//! What to do where devices go off: keep clear of them in time, and blast a way through.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use tomlquest_engine::game::{Command, View};
use tomlquest_engine::pack::{
    Consequence, Direction, Effect, Kind, KindId, Placeable, Pos, Role, Stance,
};
use tomlquest_engine::world::{Presence, Thing};

/// Breaking one hit point of a wall takes about as long as this many steps.
const STEPS_A_BLAST: u32 = 10;
/// A pickup is worth this many.
const PICKUP_STEPS: u32 = 6;
/// It looks no further ahead than this many steps.
const HORIZON: u32 = 16;
/// And follows a patrol for this many of its own.
const PATROL_STEPS: u32 = 6;
/// A tile that a patrol could strike within so many steps' time is one to leave.
const UNEASY_STEPS: u32 = 5;
/// A refuge that is safe for so many is as good as any.
const AMPLE_STEPS: u32 = 9;

/// What is coming, as far as a player can tell.
#[derive(Clone)]
struct Outlook<'a> {
    view: View<'a>,
    /// Each tile that will be struck, with the turns until then.
    strikes: Vec<(Pos, u32)>,
    /// The fewest turns until a patrol could strike each tile that one is near.
    patrolled: HashMap<Pos, u32>,
    step_turns: u32,
}

impl<'a> Outlook<'a> {
    fn of(view: View<'a>) -> Self {
        let mut outlook = Self {
            view,
            strikes: view.dangers().iter().map(|danger| (danger.pos, danger.turns)).collect(),
            patrolled: HashMap::new(),
            step_turns: view.turns_per_step(),
        };
        outlook.foresee_patrols(None);
        outlook
    }

    /// Every way that each could take in its next few steps, with one more tile barred if need be.
    fn foresee_patrols(&mut self, barred: Option<Pos>) {
        let (view, pack) = (self.view, self.view.pack());
        let is_open = |pos: Pos| {
            Some(pos) != barred
                && view.map().get(pos).is_some_and(|tile| !tile.blocks && !tile.is_barred)
        };
        self.patrolled.clear();
        for &id in view.world().active(view.actor().zone) {
            let (thing, kind) = (&view.world()[id], &pack[view.world()[id].kind]);
            let Some(mind) = kind.mind.filter(|mind| {
                mind.stance == Stance::Patrol
                    && thing.presence == Presence::Here
                    && kind.body.is_some()
            }) else {
                continue;
            };
            let (period, mut turns) =
                (100 * pack.step_turns() / mind.speed_percent.max(1), view.turns_to_act(id));
            let mut fronts = vec![(thing.pos, thing.heading)];
            for _ in 0..PATROL_STEPS {
                let mut next = Vec::new();
                for (from, heading) in fronts {
                    let pos = Some(from.step(heading)).filter(|&to| is_open(to)).unwrap_or(from);
                    self.patrolled
                        .entry(pos)
                        .and_modify(|soonest| *soonest = turns.min(*soonest))
                        .or_insert(turns);
                    let onward = Direction::ALL
                        .into_iter()
                        .filter(|&way| way != heading.opposite() && is_open(pos.step(way)));
                    let back = onward.clone().next().is_none().then_some(heading.opposite());
                    next.extend(onward.chain(back).map(|way| (pos, way)));
                }
                (fronts, turns) = (next, turns.saturating_add(period));
            }
        }
    }

    fn kind_at(&self, pos: Pos) -> Option<&'a Kind> {
        let thing =
            self.view.map().get(pos)?.thing.filter(|&thing| thing != self.view.player().actor)?;
        Some(&self.view.pack()[self.view.world()[thing].kind])
    }

    fn is_open(&self, pos: Pos) -> bool {
        let view = self.view;
        view.map().get(pos).is_some_and(|tile| {
            let can_take = || tile.thing.is_some_and(|it| view.check_touch(it).is_ok());
            view.can_cross(tile)
                && self.kind_at(pos).is_none_or(|kind| kind.role == Role::Pickup && can_take())
        })
    }

    /// Whether a tile is struck after one number of turns, and by another.
    fn is_struck(&self, pos: Pos, after: u32, by: u32) -> bool {
        self.strikes.iter().any(|&(tile, turns)| tile == pos && turns > after && turns <= by)
    }

    /// The turns for which a tile is safe from patrols, as far as is worth counting.
    fn respite(&self, pos: Pos) -> u32 {
        self.patrolled.get(&pos).copied().unwrap_or(u32::MAX)
    }

    /// The first command of the way to the best refuge, and how long that is safe for once it is reached.
    fn way_out(&self, barred: Option<Pos>) -> Option<(Command, u32)> {
        let (here, enough) = (self.view.actor().pos, AMPLE_STEPS * self.step_turns);
        let (mut seen, mut queue, mut best) =
            (HashSet::new(), VecDeque::from([(here, 0, None)]), None::<(Command, u32)>);
        while let Some((pos, steps, first)) =
            queue.pop_front().filter(|_| best.is_none_or(|(_, spare)| spare < enough))
        {
            let now = steps * self.step_turns;
            let spare = self.respite(pos).saturating_sub(now).min(enough);
            if let Some(first) = first.filter(|_| {
                !self.is_struck(pos, now.saturating_sub(self.step_turns), u32::MAX)
                    && best.is_none_or(|(_, most)| spare > most)
            }) {
                best = Some((first, spare));
            }
            let moves = Direction::ALL
                .into_iter()
                .map(|way| (pos.step(way), Command::Move(way)))
                .filter(|&(to, _)| self.is_open(to) && Some(to) != barred);
            for (to, command) in moves.chain([(pos, Command::Wait)]).filter(|_| steps < HORIZON) {
                // A run can be a turn or two ahead of this count.
                let is_safe =
                    !self.is_struck(to, now.saturating_sub(steps.min(2)), now + self.step_turns)
                        && self.respite(to) > now + self.step_turns;
                if is_safe && seen.insert((to, steps)) {
                    queue.push_back((to, steps + 1, first.or(Some(command))));
                }
            }
        }
        best
    }

    /// With no refuge in sight: the tile at hand that is safe for longest.
    fn last_resort(&self) -> Command {
        let here = self.view.actor().pos;
        let safe_for = |pos| {
            self.strikes
                .iter()
                .filter(|&&(tile, _)| tile == pos)
                .map(|&(_, turns)| turns)
                .fold(self.respite(pos), u32::min)
        };
        let ways = Direction::ALL.into_iter().filter(|&way| {
            self.is_open(here.step(way)) && safe_for(here.step(way)) > safe_for(here)
        });
        ways.max_by_key(|&way| safe_for(here.step(way))).map_or(Command::Wait, Command::Move)
    }

    /// The first step of the cheapest way to a wanted thing, through any wall that can be broken.
    fn way_to(
        &self,
        device: KindId,
        most: u32,
        is_wanted: impl Fn(&Kind) -> bool,
    ) -> Option<Direction> {
        let (view, here) = (self.view, self.view.actor().pos);
        let (mut firsts, mut queue) =
            (HashMap::from([(here, None)]), BinaryHeap::from([Reverse((0, here.y, here.x))]));
        while let Some(Reverse((cost, y, x))) =
            queue.pop().filter(|Reverse((cost, ..))| *cost <= most)
        {
            let pos = Pos::new(x, y);
            if self.kind_at(pos).is_some_and(&is_wanted) {
                return firsts[&pos];
            }
            for (way, to) in Direction::ALL.map(|way| (way, pos.step(way))) {
                let Some(tile) = view.map().get(to).filter(|_| !firsts.contains_key(&to)) else {
                    continue;
                };
                let is_passable = self.kind_at(to).is_none_or(|kind| {
                    kind.moves() || kind.role == Role::Pickup || is_wanted(kind)
                });
                let blasts = if tile.blocks {
                    view.world().terrain_hp(view.actor().zone, to)
                } else {
                    Some(0)
                };
                if let Some(blasts) = blasts
                    .filter(|&blasts| is_passable && (blasts == 0 || self.has_cover(device, pos)))
                {
                    firsts.insert(to, firsts[&pos].or(Some(way)));
                    queue.push(Reverse((
                        blasts
                            .saturating_mul(STEPS_A_BLAST)
                            .saturating_add(cost + 1)
                            .min(u32::MAX - 1),
                        to.y,
                        to.x,
                    )));
                }
            }
        }
        None
    }

    /// Whether a floor has any tile in reach that a device there would spare. A pocket that is yet to be
    /// opened will have the way in.
    fn has_cover(&self, device: KindId, from: Pos) -> bool {
        let (map, here) = (self.view.map(), self.view.actor().pos);
        let harm = self.view.harm_of(device, from);
        let (mut seen, mut next) = (vec![from], 0);
        while let Some(&pos) = seen.get(next).filter(|pos| harm.contains(pos)) {
            let beside = pos
                .neighbours()
                .into_iter()
                .filter(|&to| map.get(to).is_some_and(|tile| !tile.blocks) && !seen.contains(&to));
            seen.extend(beside.collect::<Vec<_>>());
            next += 1;
        }
        next < seen.len() || !seen.contains(&here)
    }

    /// Whether there would be a way out, were a device of this kind set here.
    fn can_outrun(&self, device: KindId) -> bool {
        let (view, mut outlook) = (self.view, self.clone());
        let here = view.actor().pos;
        let soonest = self
            .strikes
            .iter()
            .filter(|&&(pos, _)| pos == here)
            .map(|&(_, turns)| turns + 1)
            .chain(view.pack()[device].lasts)
            .min();
        outlook
            .strikes
            .extend(view.harm_of(device, here).into_iter().map(|pos| (pos, soonest.unwrap_or(1))));
        let barred = view.pack()[device]
            .device
            .as_ref()
            .is_some_and(|device| device.is_solid)
            .then_some(here);
        outlook.foresee_patrols(barred);
        outlook.way_out(barred).is_some_and(|(_, spare)| spare >= AMPLE_STEPS * self.step_turns)
    }
}

/// A skill of the player's that sets a harmful device on their own tile, with that device.
fn charge(view: View<'_>) -> Option<(Command, KindId)> {
    let mut known = view.pack().skills().filter(|&(id, _)| view.player().powers[id] > 0);
    known.find_map(|(id, skill)| {
        Effect::accounts_for_actor(&skill.effects).find_map(|it| {
            let Consequence::Spawns(Placeable::Thing(kind)) = it else { return None };
            (!view.harm_of(kind, view.actor().pos).is_empty())
                .then_some((Command::Cast(id, None), kind))
        })
    })
}

fn wins(kind: &Kind) -> bool {
    kind.npc.as_ref().is_some_and(|npc| Effect::wins(&npc.on_visit))
        || (kind.body.is_none() && Effect::wins(kind.spoils()))
}

pub(crate) fn is_harmful(view: View<'_>, device: &Thing) -> bool {
    !view.harm_of(device.kind, device.pos).is_empty()
}

/// The step to take, if a device is about to strike the player's tile.
pub(crate) fn evade(view: View<'_>) -> Option<Command> {
    view.world().devices(view.actor().zone).next()?;
    let outlook = Outlook::of(view);
    let is_struck = outlook.is_struck(view.actor().pos, 0, 2 * AMPLE_STEPS * outlook.step_turns);
    is_struck.then(|| outlook.way_out(None).map_or_else(|| outlook.last_resort(), |way| way.0))
}

/// Nothing, where there is neither danger here nor a wall to blast on the way to a win.
pub(crate) fn action(view: View<'_>) -> Option<Command> {
    let charge = charge(view);
    if charge.is_none() && view.world().devices(view.actor().zone).next().is_none() {
        return None;
    }
    let (outlook, here) = (Outlook::of(view), view.actor().pos);
    let is_uneasy = |pos| outlook.respite(pos) <= UNEASY_STEPS * outlook.step_turns;
    let is_struck = |pos| outlook.is_struck(pos, 0, u32::MAX);
    let set = || {
        charge
            .filter(|&(set, device)| view.check(set).is_ok() && outlook.can_outrun(device))
            .map(|(set, _)| set)
    };
    if is_struck(here) || is_uneasy(here) {
        let wall_off = (!is_struck(here)).then(set).flatten();
        return Some(
            wall_off
                .or_else(|| Some(outlook.way_out(None)?.0))
                .unwrap_or_else(|| outlook.last_resort()),
        );
    }
    let (_, device) = charge?;
    let way = outlook
        .way_to(device, PICKUP_STEPS, |kind| kind.role == Role::Pickup)
        .or_else(|| outlook.way_to(device, u32::MAX, wins))?;
    let next = here.step(way);
    let is_clear = outlook.kind_at(next).is_some_and(wins)
        || (outlook.is_open(next) && !is_struck(next) && !is_uneasy(next));
    let command = if view.map()[next].blocks {
        set().filter(|_| !is_struck(next))
    } else {
        is_clear.then_some(Command::Move(way))
    };
    Some(command.filter(|&command| view.check(command).is_ok()).unwrap_or(Command::Wait))
}
