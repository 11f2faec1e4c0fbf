//! Creatures that wander, chase, shoot and flee. Only those of the player's zone act. They are kept
//! in a list and not in the queue of timers, so that a turn costs the same for each however many there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::pack::{Amount, Body, Direction, Mind, Pos, Stance};
use crate::rules::{Rules, Situation};
use crate::state::{Event, TICKS_PER_TURN};
use crate::world::{Presence, Thing, ThingId, can_see};

/// What one action takes, in ticks times a pace.
const ACTION: u32 = 100 * TICKS_PER_TURN as u32;
/// A player is told of steps this many tiles away, across or down.
const TOLD_WITHIN: u16 = 20;
/// A creature that is hurt notices this many tiles further.
const GRUDGE: u32 = 4;
/// It gives up a chase so many tiles beyond where it roams and sees.
const LEASH: u32 = 6;
/// One that pursues looks at so many tiles for a way round what is between.
const MOST_TILES_SEARCHED: usize = 120;
/// The turns that one stands still after the player has run from it.
const DAZE: u16 = 4;

impl<'a> Situation<'a> {
    /// What a creature does about the player now, if it notices them.
    #[inline(always)]
    fn stance(&self, id: ThingId, mind: &Mind) -> Option<Stance> {
        let thing = &self.state.world[id];
        let distance = thing.pos.distance(self.actor.pos);
        if distance > mind.sight + GRUDGE {
            return None;
        }
        self.stance_nearby(id, mind, distance)
    }

    fn stance_nearby(&self, id: ThingId, mind: &Mind, distance: u32) -> Option<Stance> {
        let thing = &self.state.world[id];
        let (full, is_monster) =
            (self.state.max_hp(self.pack, id), self.pack[thing.kind].body.is_some());
        let is_hurt = is_monster && thing.hp < full;
        let percent = self
            .pack
            .calendar
            .as_ref()
            .filter(|_| self.state.date.is_night)
            .map_or(100, |days| days.night_sight_percent);
        let sight = (mind.sight * percent).div_ceil(100) + if is_hurt { GRUDGE } else { 0 };
        if distance > sight
            || !(mind.sees_through_walls
                || can_see(
                    self.pack,
                    &self.state.world,
                    self.actor.zone,
                    [thing.pos, self.actor.pos],
                ))
        {
            return None;
        }
        match mind.stance {
            _ if is_hurt
                && u64::from(thing.hp) * 100
                    <= u64::from(full) * u64::from(mind.flees_at_percent) =>
            {
                Some(Stance::Flee)
            }
            Stance::Ignore => is_hurt.then_some(Stance::Chase),
            Stance::Chase | Stance::Flee | Stance::Hold | Stance::Patrol => Some(mind.stance),
        }
    }

    pub fn is_pursuing(&self, id: ThingId) -> bool {
        let (thing, kind) = (&self.state.world[id], &self.pack[self.state.world[id].kind]);
        let is_hostile = |mind| matches!(self.stance(id, mind), Some(Stance::Chase | Stance::Hold));
        thing.presence == Presence::Here
            && thing.zone == self.actor.zone
            && !thing.is_off_map()
            && kind.body.is_some()
            && !thing.is_asleep
            && kind.mind.as_ref().is_some_and(is_hostile)
    }

    /// The monsters that are after the player.
    pub fn pursuers(&self) -> impl Iterator<Item = ThingId> + use<'a> {
        let at = *self;
        self.state
            .world
            .active(self.actor.zone)
            .iter()
            .copied()
            .filter(move |&id| at.is_pursuing(id))
    }

    /// What a creature gains towards its next action in a tick.
    #[inline]
    fn pace(&self, id: ThingId, mind: &Mind) -> u32 {
        match self.state.statuses.is_empty() && !self.pack.needs.influences {
            true => mind.speed_percent,
            false => mind.pace(self.state.modifiers(self.pack, id)),
        }
    }

    /// The turns until a creature next acts, from 1.
    pub fn turns_to_act(&self, id: ThingId) -> u32 {
        self.ticks_to_act(id).div_ceil(TICKS_PER_TURN).max(1) as u32
    }

    pub fn ticks_to_act(&self, id: ThingId) -> u64 {
        let (thing, whole) = (&self.state.world[id], ACTION * self.pack.step_turns());
        let pace = self.pack[thing.kind].mind.as_ref().map_or(0, |mind| self.pace(id, mind));
        whole.saturating_sub(thing.energy).div_ceil(pace.max(1)).into()
    }
}

impl<'a> Rules<'a> {
    /// Each has as many actions as its pace gives it in so many ticks.
    pub fn move_creatures(&mut self, ticks: u32) {
        let (pack, zone) = (self.pack, self.state.actor(self.seat).zone);
        for index in 0..self.state.world.active(zone).len() {
            let id = self.state.world.active(zone)[index];
            let (thing, kind) = (&self.state.world[id], self.state.world[id].kind);
            // One that is fought in a scene answers there.
            let is_up =
                thing.presence == Presence::Here && self.foe != Some(id) && !thing.is_off_map();
            let Some(mind) = pack[thing.kind].mind.as_ref().filter(|_| is_up) else { continue };
            for left in (0..self.gain_actions(id, ticks * self.situation().pace(id, mind))).rev() {
                let (thing, at) = (&self.state.world[id], self.situation());
                // An effect may have felled either of them, or taken the player away.
                if (thing.presence, thing.kind, at.actor.zone) == (Presence::Here, kind, zone)
                    && at.actor.hp > 0
                    && at.player.outcome.is_none()
                {
                    let may_warn = left > 0 && !self.state.intents.contains_key(&id);
                    self.act(id, mind);
                    // However fast it is, the player gets an action between a warning and its blow.
                    if may_warn && self.state.intents.contains_key(&id) {
                        break;
                    }
                }
            }
        }
    }

    /// Adds to a creature's energy, and says how many actions that pays for.
    #[inline(always)]
    pub fn gain_actions(&mut self, id: ThingId, gain: u32) -> u32 {
        let (energy, whole) =
            (self.state.world[id].energy.saturating_add(gain), ACTION * self.pack.step_turns());
        if gain != whole {
            self.state.world.edit(id).energy = energy % whole;
            return energy / whole;
        }
        1
    }

    #[inline]
    fn act(&mut self, id: ThingId, mind: &Mind) {
        let is_rested = self.count_down_rest(id);
        if self.lapses_on_map(id) || self.keep_promise(id) {
            return;
        }
        let (stance, thing) = (self.situation().stance(id, mind), self.state.world[id]);
        let (body, player) = (self.pack[thing.kind].body.as_ref(), self.state.actor(self.seat).pos);
        if thing.is_asleep {
            return mind
                .wakes_percent
                .filter(|_| stance.is_some())
                .into_iter()
                .for_each(|chance| self.stir(id, chance));
        }
        if mind.pursues > 0 && stance == Some(Stance::Chase) {
            self.state.world.edit(id).trail = (player, mind.pursues);
        } else if let (None, (goal, left @ 1..)) = (stance, thing.trail) {
            self.state.world.edit(id).trail =
                if left > 1 && thing.pos != goal { (goal, left - 1) } else { (Pos::default(), 0) };
            return if thing.pos != goal {
                self.step_towards(id, mind, goal)
            };
        }
        // Tactics are for fights, wherever those are.
        let on_map = self.pack.fight.on_map;
        let uses_skills = |body: &Body| on_map || body.tactics.is_empty();
        if stance == Some(Stance::Flee) && self.step_from(id, mind, player) {
            return;
        }
        if mind.stance == Stance::Patrol {
            let shooter = body.filter(|body| is_rested && stance.is_some() && uses_skills(body));
            if !shooter.is_some_and(|body| self.try_skills(id, body)) {
                self.patrol(id, mind);
            }
            return;
        }
        let Some(stance) = stance else { return self.wander(id, mind) };
        if body.is_some() && !self.pack.fight.on_map && !is_rested {
            return;
        }
        let distance = thing.pos.distance(player);
        if is_rested && body.is_some_and(|body| uses_skills(body) && self.try_skills(id, body)) {
            return;
        }
        let can_move = stance == Stance::Chase;
        if can_move
            && distance < mind.keeps_distance
            && self.state.moves.chance(60)
            && self.step_from(id, mind, player)
        {
            return;
        }
        if let Some(body) = body.filter(|_| distance == 1 && self.pack.fight.on_map) {
            // One that has a guard is slow to bring it round.
            let has_turned = thing.pos.way_to(player).is_some_and(|way| self.turn_to(id, way))
                && !self.pack[thing.kind].influence.guard.is_empty();
            if !(has_turned || (body.damage.is_zero() && body.on_hit.is_empty())) {
                self.strike_player(id, body);
            }
        } else if distance == 1 {
            self.ambusher = self.ambusher.or(body.filter(|_| can_move).map(|_| id));
        } else if let Some(place) = body
            .filter(|_| can_move && !self.pack.shots.is_empty())
            .and_then(|it| self.place_to_shoot_from(it, mind, [thing.pos, player]))
        {
            self.step_towards(id, mind, place);
        } else if can_move
            && distance > mind.keeps_distance
            && (thing.is_spawned
                || mind.pursues > 0
                || thing.pos.distance(thing.home) < mind.roams + mind.sight + LEASH)
        {
            self.step_towards(id, mind, player);
        }
    }

    /// For one that keeps its distance and has a shot, the nearest tile in line with the player.
    fn place_to_shoot_from(
        &self,
        body: &Body,
        mind: &Mind,
        [own, player]: [Pos; 2],
    ) -> Option<Pos> {
        let shoots =
            |&id: &_| self.pack.counters[id].skill.as_ref().is_some_and(crate::pack::Skill::shoots);
        let is_in_range = (1..=mind.keeps_distance + 1).contains(&own.distance(player))
            && mind.keeps_distance > 0;
        let place = if own.x.abs_diff(player.x) <= own.y.abs_diff(player.y) {
            Pos::new(player.x, own.y)
        } else {
            Pos::new(own.x, player.y)
        };
        (place != own && is_in_range && body.skills.iter().any(shoots)).then_some(place)
    }

    fn stir(&mut self, id: ThingId, chance: Amount) {
        let percent = self.percent_of(
            chance,
            |rules| rules.parties(rules.cause(id), None),
            |state| &mut state.moves,
        );
        if self.state.moves.chance(percent) {
            self.wake(id);
        }
    }

    #[inline]
    pub fn wake(&mut self, id: ThingId) {
        if self.state.world[id].is_asleep {
            self.state.world.edit(id).is_asleep = false;
            self.tell(Event::Woke { thing: id, kind: self.state.world[id].kind });
        }
    }

    /// Of one that only sleeps there, nobody is told.
    #[inline]
    fn lapses_on_map(&mut self, id: ThingId) -> bool {
        let Some(lapse @ (_, strays)) = self.find_lapse(id) else { return false };
        if strays || self.state.world[id].pos.distance(self.situation().actor.pos) == 1 {
            self.suffer_lapse(id, lapse);
        }
        true
    }

    /// One that the player has run from leaves them time to get away.
    pub fn daze(&mut self, id: ThingId) {
        if self.pack[self.state.world[id].kind].mind.is_some() {
            self.state.world.edit(id).rest = DAZE;
        }
    }

    /// It picks its way an action ahead, so that a player can tell where it will strike.
    fn patrol(&mut self, id: ThingId, mind: &Mind) {
        let (Thing { kind, pos, heading, rest, .. }, player) =
            (self.state.world[id], self.state.actor(self.seat).pos);
        match self.pack[kind].body.as_ref().filter(|_| pos.step(heading) == player) {
            Some(body) if self.pack.fight.on_map => self.strike_player(id, body),
            Some(_) => self.ambusher = self.ambusher.or((rest == 0).then_some(id)),
            None => _ = self.try_step(id, mind, pos.step(heading)),
        }
        let Thing { pos, home, .. } = self.state.world[id];
        let strays =
            |to: Pos| mind.roams > 0 && to.distance(home) > mind.roams.max(pos.distance(home));
        let is_onward = |&way: &Direction| {
            way != heading.opposite()
                && (pos.step(way) == player
                    || self.is_open(id, mind, pos.step(way)) && !strays(pos.step(way)))
        };
        let mut ways: Vec<Direction> = Direction::ALL.into_iter().filter(is_onward).collect();
        self.state.world.edit(id).heading =
            self.state.moves.draw(&mut ways).unwrap_or(heading.opposite());
    }

    /// One that has strayed goes home.
    #[inline(always)]
    fn wander(&mut self, id: ThingId, mind: &Mind) {
        let Thing { pos, home, is_spawned, .. } = self.state.world[id];
        if pos.distance(home) > mind.roams && !is_spawned {
            return self.step_towards(id, mind, home);
        }
        if mind.roams > 0 {
            let roll = self.state.moves.below(400);
            let to = pos.step(Direction::ALL[roll as usize % 4]);
            if roll / 4 < mind.restless_percent && (is_spawned || to.distance(home) <= mind.roams) {
                self.try_step(id, mind, to);
            }
        }
    }

    /// Along the longer way first, and aside at random if both are barred.
    fn step_towards(&mut self, id: ThingId, mind: &Mind, goal: Pos) {
        let pos = self.state.world[id].pos;
        if let Some(to) = (mind.pursues > 0).then(|| self.way_round(id, mind, goal)).flatten() {
            self.try_step(id, mind, to);
            return;
        }
        let [nearest, next, ..] = ways_by_distance(pos, goal);
        let has_stepped = self.try_step(id, mind, nearest)
            || (next.distance(goal) < pos.distance(goal) && self.try_step(id, mind, next));
        if !has_stepped {
            let aside = pos.step(Direction::ALL[self.state.moves.below(4) as usize]);
            self.try_step(id, mind, aside);
        }
    }

    /// The first tile of the shortest way to a goal, if a short search finds one.
    fn way_round(&mut self, id: ThingId, mind: &Mind, goal: Pos) -> Option<Pos> {
        let pos = self.state.world[id].pos;
        let ways = ways_by_distance(pos, goal);
        let (mut seen, mut queue) = (FxHashSet::from_iter([pos]), BinaryHeap::new());
        let mut from = (0, None, pos);
        while seen.len() < MOST_TILES_SEARCHED {
            let (steps, first, at) = from;
            let sides = if first.is_none() { ways } else { at.neighbours() };
            for (way, to) in sides.into_iter().enumerate() {
                let first = first.unwrap_or(way);
                if to == goal {
                    return Some(ways[first]).filter(|&it| self.is_open(id, mind, it));
                }
                if self.is_open(id, mind, to) && seen.insert(to) {
                    let left = to.distance(goal);
                    queue.push(Reverse((steps + 1 + left, first, left, to)));
                }
            }
            self.chain.add_work(1);
            let Reverse((length, first, left, at)) = queue.pop()?;
            from = (length - left, Some(first), at);
        }
        None
    }

    /// Says whether there was a way.
    fn step_from(&mut self, id: ThingId, mind: &Mind, danger: Pos) -> bool {
        let pos = self.state.world[id].pos;
        let mut ways = ways_by_distance(pos, danger)
            .into_iter()
            .rev()
            .filter(|to| to.distance(danger) > pos.distance(danger));
        ways.any(|to| self.try_step(id, mind, to))
    }

    /// No creature steps on what would harm it.
    #[inline(always)]
    fn is_open(&self, id: ThingId, mind: &Mind, pos: Pos) -> bool {
        let (map, flies) = (
            self.state.world.map(self.state.world[id].zone),
            self.state.is_aloft(self.pack, id, mind),
        );
        map.get(pos).is_some_and(|tile| match flies {
            true => tile.can_be_flown_to(self.pack),
            false => {
                let terrain = || &self.pack[tile.terrain];
                let is_plain = !(self.pack.needs.hazards || self.pack.needs.steps);
                tile.is_free()
                    && (is_plain || (terrain().on_stand.is_empty() && terrain().slides.is_none()))
            }
        })
    }

    #[inline]
    fn try_step(&mut self, id: ThingId, mind: &Mind, to: Pos) -> bool {
        let is_open = self.is_open(id, mind, to);
        if is_open {
            let (Thing { zone, kind, pos: from, .. }, player) =
                (self.state.world[id], self.state.actor(self.seat).pos);
            self.state.world.relocate(id, zone, to);
            if self.pack.needs.guards {
                from.way_to(to).map(|way| self.turn_to(id, way));
            }
            if to.x.abs_diff(player.x).max(to.y.abs_diff(player.y)) <= TOLD_WITHIN {
                self.tell(Event::Moved { thing: id, kind, from, to });
            }
        }
        is_open
    }
}

/// The four tiles beside one, the nearest to a goal first, as the crow flies.
fn ways_by_distance(pos: Pos, goal: Pos) -> [Pos; 4] {
    let mut ways = pos.neighbours();
    ways.sort_by_key(|way| {
        u64::from(way.x.abs_diff(goal.x)).pow(2) + u64::from(way.y.abs_diff(goal.y)).pow(2)
    });
    ways
}
