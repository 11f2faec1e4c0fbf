//! Items that are thrown or shot.

use super::using::{Lot, check_giving_up, slot_for, unpack};
use crate::pack::{Direction, Pos, Stance};
use crate::rules::{Cause, Rules, Situation, YIELDS};
use crate::state::{Count, Event, Pick, Refusal};
use crate::world::{Aim, is_high, is_within, tiles_between};

impl Situation<'_> {
    /// The one that would fly.
    pub fn check_throw(&self, pick: Pick, target: Pos) -> Result<Lot, Refusal> {
        let slot = slot_for(self.pack, &self.player.bag, pick)?;
        let item = self.player.bag.stacks()[slot].item;
        let throw = self.pack[item].throw.as_ref().ok_or(Refusal::NotThrown(item))?;
        self.check_allowed(self.player.actor, |(_, items)| items.binary_search(&item).is_ok())?;
        self.check_all(&throw.when)?;
        if target == self.actor.pos
            || self.map().get(target).is_none()
            || !is_within(self.actor.pos, target, throw.range)
        {
            return Err(Refusal::OutOfRange(throw.range));
        }
        let first = self.flight(target)[0];
        match is_high(self.pack, &self.map()[first])
            && self.pack[self.map()[first].terrain].hp.is_none()
        {
            true => Err(Refusal::Blocked(self.map()[first].terrain)),
            false => check_giving_up(
                self.pack,
                self.player,
                (Pick::Slot(slot as u32), Count::ONE),
                std::iter::empty(),
            ),
        }
    }

    /// The tiles that a throw at another passes, up to the first thing or wall.
    pub fn flight(&self, target: Pos) -> Vec<Pos> {
        let (here, map) = (self.actor.pos, self.map());
        let mut tiles = Vec::from_iter(tiles_between(here, target).chain([target]));
        tiles.sort_by_key(|pos| pos.distance(here));
        let stop =
            tiles.iter().position(|&pos| map[pos].thing.is_some() || is_high(self.pack, &map[pos]));
        tiles.truncate(stop.map_or(tiles.len(), |last| last + 1));
        tiles
    }

    /// The foes in view that a throw of some range could hit, the nearest first.
    pub fn marks(&self, range: u32) -> Vec<Pos> {
        let (here, sees) = (self.actor.pos, self.eyes());
        let reach = range as i16;
        let square =
            (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| here.offset(dx, dy)));
        let is_hit = |&pos: &Pos| {
            self.foe_at(pos).is_some()
                && is_within(here, pos, range)
                && sees(pos)
                && self.flight(pos).last() == Some(&pos)
        };
        let mut marks = Vec::from_iter(square.filter(is_hit));
        let is_harmless = |pos| {
            self.foe_at(pos).is_some_and(|it| {
                self.pack[self.state.world[it].kind]
                    .mind
                    .is_some_and(|mind| mind.stance == Stance::Ignore)
            })
        };
        marks.sort_by_key(|&pos| (is_harmless(pos), pos.distance(here)));
        marks
    }

    pub fn usual_mark(&self, range: u32) -> Pos {
        self.marks(range)
            .first()
            .copied()
            .unwrap_or(self.mark_towards(self.player.powers.facing, range))
    }

    /// The furthest tile of the map that lies one way within a range, or else the player's own.
    pub fn mark_towards(&self, way: Direction, range: u32) -> Pos {
        (0..range).fold(self.actor.pos, |pos, _| {
            Some(pos.step(way)).filter(|&it| self.map().get(it).is_some()).unwrap_or(pos)
        })
    }
}

impl Rules<'_> {
    /// It comes down on the last floor that it passed. One that was not known shows what it is, if that can be thrown.
    pub fn throw(&mut self, lot: Lot, target: Pos) {
        let (pack, at) = (self.pack, self.situation());
        let (zone, here, tiles) = (at.actor.zone, at.actor.pos, at.flight(target));
        let (end, map) = (tiles[tiles.len() - 1], at.map());
        let is_floor = |pos: &&Pos| {
            !map[**pos].blocks
                && map[**pos].thing.is_none_or(|it| pack[at.state.world[it].kind].body.is_some())
        };
        let (foe, rest) = (at.foe_at(end), tiles.iter().rfind(is_floor).copied().unwrap_or(here));
        let mut thrown = Vec::new();
        unpack(pack, &mut self.player().bag, lot, |stack| thrown.push(stack));
        self.tell(Event::Threw { item: lot.item, to: end });
        tiles.into_iter().for_each(|pos| self.tell(Event::Swept { pos }));
        let real = self.state.under_guise(lot.item).filter(|&it| pack[it].throw.is_some());
        real.into_iter().for_each(|item| self.identify(item));
        let item = real.unwrap_or(lot.item);
        let Some(throw) = &pack[item].throw else { return };
        let own = self.cause(self.actor());
        let direction = Direction::ALL.into_iter().min_by_key(|&way| {
            let next = here.step(way);
            (next.distance(end), next.x.abs_diff(end.x).max(next.y.abs_diff(end.y)))
        });
        let aim = Aim { target: Some(end), direction: direction.unwrap_or(own.aim.direction) };
        let stop = if foe.is_some() { end } else { rest };
        let cause = Cause { foe, aim, place: (zone, stop), ..own };
        let breaks =
            self.percent_of(throw.breaks_percent, |rules| rules.parties(cause, None), YIELDS);
        if breaks == 0 || !self.state.yields.chance(breaks) {
            self.state.ground.change(zone, rest, |pile| {
                pile.owed.add_all(thrown.into_iter().map(|it| crate::state::Stack { item, ..it }))
            });
        }
        self.apply(&throw.effects, cause);
    }
}
