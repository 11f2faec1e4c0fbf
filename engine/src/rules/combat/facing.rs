//! What turns on where a blow comes from: guards, and being driven back. The fight scene has neither.

use crate::pack::{Direction, Pos, ShotId};
use crate::rules::{Cause, Party, Rules, Situation};
use crate::state::Event;
use crate::world::{Presence, Thing, ThingId};

impl Situation<'_> {
    /// A monster faces the way of its last step or blow, and one that patrols that of its next step.
    pub fn facing(&self, thing: ThingId) -> Direction {
        self.player_of(thing).map_or(self.state.world[thing].heading, |it| it.powers.facing)
    }

    /// Whether a fighter keeps off a shot, or with none a blow, that is going a way.
    pub fn guards(&self, thing: ThingId, way: Direction, shot: Option<ShotId>) -> bool {
        self.pack.needs.guards
            && self.foe.is_none()
            && self.facing(thing) == way.opposite()
            && self.influences(Party::Thing(thing)).any(|(it, _)| it.guard.stops(shot))
    }

    /// The same for a blow from a tile.
    pub fn guards_against(&self, thing: ThingId, from: Pos) -> bool {
        from.way_to(self.state.world[thing].pos).is_some_and(|way| self.guards(thing, way, None))
    }

    /// A boss, and a monster that never moves, stand firm.
    pub fn can_be_knocked(&self, thing: ThingId) -> bool {
        let kind = &self.pack[self.state.world[thing].kind];
        self.foe.is_none() && (self.player_of(thing).is_some() || (kind.moves() && !kind.is_boss()))
    }
}

impl Rules<'_> {
    /// Says whether a guard has kept it off.
    pub fn keeps_off(&mut self, thing: ThingId, way: Direction, shot: Option<ShotId>) -> bool {
        let guards = self.situation().guards(thing, way, shot);
        if guards {
            self.chain.dealt = 0;
            self.tell(Event::Guarded { thing, kind: self.state.world[thing].kind });
        }
        guards
    }

    /// Says whether they were facing another way. It is kept only where it can matter.
    #[inline]
    pub fn turn_to(&mut self, thing: ThingId, way: Direction) -> bool {
        if !self.pack.needs.guards {
            return false;
        }
        let facing = if thing == self.actor() {
            &mut self.player().powers.facing
        } else {
            &mut self.state.world.edit(thing).heading
        };
        std::mem::replace(facing, way) != way
    }

    /// Away from the cause's tile, or from that very tile, the way that it is aimed.
    pub fn knock(&mut self, thing: ThingId, tiles: u32, cause: Cause) {
        let Thing { kind, zone, pos, .. } = self.state.world[thing];
        let way = cause.place.1.way_to(pos).unwrap_or(cause.aim.direction);
        for step in 0..tiles.min(crate::pack::Area::MAX_RANGE.into()) {
            let (at, now) = (self.situation(), self.state.world[thing]);
            let (from, to) = (now.pos, now.pos.step(way));
            let is_open = self.state.world.map(zone).get(to).is_some_and(|tile| {
                match &self.pack[kind].mind {
                    None => tile.thing.is_none() && at.can_cross(tile),
                    Some(mind) if self.state.is_aloft(self.pack, thing, mind) => {
                        tile.can_be_flown_to(self.pack)
                    }
                    Some(_) => tile.is_free(),
                }
            });
            if !(is_open
                && at.can_be_knocked(thing)
                && now.hp > 0
                && (now.zone, now.presence) == (zone, Presence::Here))
            {
                return;
            }
            if step == 0 {
                self.tell(Event::Knocked { thing, kind });
            }
            self.state.world.relocate(thing, zone, to);
            self.tell(Event::Moved { thing, kind, from, to });
            if thing == self.actor() {
                self.tread((zone, from));
            }
        }
    }
}
