//! Things that effects make, and zones that they make again.

use crate::pack::{Area, Effect, Placeable, Pos};
use crate::rules::{Cause, Rules};
use crate::state::{Alarm, Event, TICKS_PER_TURN};
use crate::world::{Map, Presence, Thing, ThingId, World, nearest_free_tile};

/// As many as a zone holds of spawned things.
const MOST_DRAWS: u32 = 1000;

impl Rules<'_> {
    /// On the cause's own tile or as near as can be; or else at random in the area, in its far half
    /// while there is room there. A device may go under someone.
    pub fn spawn(&mut self, what: Placeable, count: u32, effect: &Effect, cause: Cause) {
        let (pack, (zone, own)) = (self.pack, cause.place);
        let device =
            if let Placeable::Thing(kind) = what { pack[kind].device.as_ref() } else { None };
        let has_room = |map: &Map, pos: Pos| {
            device.map_or(map[pos].is_free(), |device| {
                !(map[pos].blocks || device.is_solid && map[pos].is_barred)
            })
        };
        let (area, free) = (
            self.situation().area_of(effect),
            self.tiles(effect, cause)
                .into_iter()
                .filter(|&pos| has_room(self.state.world.map(zone), pos)),
        );
        let centre = cause.aim.target.filter(|_| matches!(area, Area::Target(..))).unwrap_or(own);
        let (mut far, mut near): (Vec<Pos>, Vec<Pos>) =
            free.partition(|pos| 2 * pos.distance(centre) > area.spread().into());
        // A group may yield only terrain, which takes no room, so running out of room is no bound.
        for _ in 0..count.min(MOST_DRAWS) {
            let map = self.state.world.map(zone);
            let nearest = || {
                Some(own)
                    .filter(|&pos| has_room(map, pos))
                    .or_else(|| nearest_free_tile(map, own, |pos| has_room(map, pos)))
            };
            let Some(pos) = self
                .state
                .yields
                .draw(&mut far)
                .or_else(|| self.state.yields.draw(&mut near))
                .or_else(nearest)
            else {
                return;
            };
            let Placeable::Thing(kind) = self.state.yields.member(pack, what) else { continue };
            let mut new = Thing {
                might_percent: cause.might_percent,
                is_spawned: true,
                ..Thing::new(pack, kind, zone, pos)
            };
            new.hp = new.full_hp(pack);
            let Some(thing) = self.state.world.add_spawned(pack, new) else { return };
            self.tell(Event::Appeared { thing, kind, pos: self.state.world[thing].pos });
            if let Some(turns) = pack[kind].lasts {
                self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Expire(thing));
            }
        }
    }

    /// The player's zone. They go to their checkpoint if it is there, and else stay as near as can be.
    pub fn rebuild(&mut self) {
        let (pack, actor) = (self.pack, self.actor());
        let Thing { zone, pos, .. } = self.state.world[actor];
        let Some(fresh) = World::fresh_zone(pack, zone, self.state.seed) else { return };
        let goal = self
            .player()
            .story
            .checkpoint
            .filter(|&(other, _)| other == zone)
            .map_or(pos, |(_, pos)| pos);
        let map = fresh.map(zone);
        let goal = Pos::new(goal.x.min(map.size().width - 1), goal.y.min(map.size().height - 1));
        let Some(goal) = Some(goal)
            .filter(|&pos| map[pos].is_free())
            .or_else(|| nearest_free_tile(map, goal, |pos| map[pos].is_free()))
        else {
            return;
        };
        let present = self
            .state
            .world
            .things()
            .filter(|(_, thing)| thing.zone == zone && thing.presence == Presence::Here);
        present
            .map(|(id, _)| id)
            .collect::<Vec<ThingId>>()
            .into_iter()
            .for_each(|id| self.state.world.set_presence(id, Presence::Gone));
        let world = &self.state.world;
        self.state.clock.cancel_all(|alarm| match alarm {
            Alarm::Respawn(thing) | Alarm::Expire(thing) => world[thing].zone == zone,
            Alarm::Decay(other, ..) => other == zone,
            Alarm::Incident(_) => false,
        });
        self.state.statuses.retain(|&(bearer, _), _| bearer == actor);
        self.state.intents.clear();
        self.state.world.take_zone(pack, zone, fresh);
        self.state.world.edit(actor).pos = goal;
        self.state.world.set_presence(actor, Presence::Here);
        self.ambusher = None;
        self.tell(Event::Rebuilt { zone });
    }
}
