//! Going up and down in a zone that has floors.

use crate::pack::{Consequence, Floors, Kind, Pos, ZoneId};
use crate::rules::{Rules, Situation};
use crate::state::{Floor, Refusal};
use crate::world::{Presence, Shared};

/// Past so many kept floors, the one that is furthest off is forgotten.
const MOST_KEPT: usize = 1000;

impl Situation<'_> {
    /// The depth of the next floor down, or up.
    pub fn check_descent(&self, is_down: bool) -> Result<u32, Refusal> {
        let (zone, depth) =
            (&self.pack[self.actor.zone], self.state.world.depth(self.pack, self.actor.zone));
        let next = if is_down { depth.checked_add(1) } else { depth.checked_sub(1) };
        next.filter(|&it| zone.floors.is_some() && it >= zone.depth).ok_or(Refusal::NoSuchFloor)
    }
}

impl Rules<'_> {
    /// The player comes out beside whatever leads back.
    pub fn descend(&mut self, is_down: bool) {
        let (pack, actor, zone) = (self.pack, self.actor(), self.situation().actor.zone);
        let Ok(depth) = self.situation().check_descent(is_down) else { return };
        self.end_fight();
        self.state.world.set_presence(actor, Presence::Gone);
        let start = self.change_floor(zone, depth);
        let (world, map) = (&self.state.world, self.state.world.map(zone));
        let leads_back = |kind: &Kind| {
            pack.consequences(&kind.on_touch).any(|it| it == Consequence::Descends(!is_down))
        };
        let stairs = world.things().find(|(_, it)| {
            it.zone == zone && it.presence == Presence::Here && leads_back(&pack[it.kind])
        });
        let wanted = stairs
            .map(|(_, it)| it.pos)
            .or(start)
            .unwrap_or_else(|| self.situation().entrance(zone));
        let free = map
            .size()
            .positions()
            .filter(|&pos| map[pos].is_free())
            .min_by_key(|pos| pos.distance(wanted));
        self.state.world.edit(actor).pos = free.unwrap_or(self.state.world[actor].pos);
        self.state.world.set_presence(actor, Presence::Here);
        if let Some(pos) = self.situation().safe_tile_near(zone, wanted) {
            self.state.world.relocate(actor, zone, pos);
        }
        self.roll_health_in(zone);
        self.arrive(zone);
    }

    /// Whoever comes into a zone from another finds its first floor.
    pub fn close_floors(&mut self) {
        let here = self.situation().actor.zone;
        for zone in Vec::from_iter(self.state.world.depths.keys().copied().filter(|&it| it != here))
        {
            self.change_floor(zone, self.pack[zone].depth);
            self.roll_health_in(zone);
        }
    }

    /// Says where a player would start on one that is new.
    fn change_floor(&mut self, zone: ZoneId, depth: u32) -> Option<Pos> {
        let (pack, state) = (self.pack, &mut *self.state);
        self.chain.add_work(4 * pack[zone].size.area() + state.world.count_things());
        let kept = state.floors.remove(&(zone, depth)).map(|floor| (Floor::clone(&floor), None));
        let (next, start) = kept.or_else(|| Floor::fresh(pack, zone, depth, state.seed))?;
        let (left, floor) = (state.world.depth(pack, zone), state.lift_floor(pack, zone));
        if pack[zone].floors == Some(Floors::Kept) {
            state.floors.insert((zone, left), Shared::new(floor));
        }
        let furthest = state
            .floors
            .keys()
            .copied()
            .max_by_key(|&(other, own)| (other == zone, own.abs_diff(depth)));
        furthest
            .filter(|_| state.floors.len() > MOST_KEPT)
            .into_iter()
            .for_each(|it| _ = state.floors.remove(&it));
        state.lay_floor(pack, (zone, depth), next);
        state.start_growth(pack, Some(zone));
        start
    }
}
