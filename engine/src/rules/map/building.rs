//! Things that a player puts up on the tile ahead.

use crate::pack::{KindId, Pos, ZoneId};
use crate::rules::{Cause, Rules, Situation};
use crate::state::{Alarm, Event, Refusal, TICKS_PER_TURN};
use crate::world::{Thing, ThingId};

impl Situation<'_> {
    /// The tile where one would go.
    pub fn check_site(&self, kind: KindId, cause: Cause) -> Result<Pos, Refusal> {
        let (zone, pos, record) =
            (cause.place.0, cause.place.1.step(cause.aim.direction), &self.pack[kind]);
        let tile = self.state.world.map(zone).get(pos).ok_or(Refusal::EdgeOfMap)?;
        let ground = &record.nature.placed_on;
        match tile.thing {
            Some(other) if record.device.is_none() => {
                Err(Refusal::InTheWay(self.state.world[other].kind))
            }
            _ if !ground.is_empty() && !ground.contains(&tile.terrain) => {
                Err(Refusal::WrongGround(ground[0]))
            }
            _ if tile.blocks => Err(Refusal::Blocked(tile.terrain)),
            _ if !tile.has_room_for(record.device.as_ref()) => Err(Refusal::Barred),
            _ if self.state.ground.at(zone, pos).is_some() && record.device.is_none() => {
                Err(Refusal::Littered)
            }
            _ if self.would_bar_the_way(kind, zone, pos) => Err(Refusal::WouldShutIn(kind)),
            _ => Ok(pos),
        }
    }
}

impl Rules<'_> {
    pub fn place(&mut self, kind: KindId, cause: Cause) {
        if let Ok(pos) = self.situation().check_site(kind, cause) {
            let thing = self.build(kind, (cause.place.0, pos));
            self.tell(Event::Built { thing, kind, pos });
        }
    }

    /// On a tile with room. Unlike what is spawned, it costs nothing on a turn, and there may be any number.
    pub fn build(&mut self, kind: KindId, (zone, pos): (ZoneId, Pos)) -> ThingId {
        let new = Thing {
            is_built: true,
            maker: self.seat.number(),
            ..Thing::new(self.pack, kind, zone, pos)
        };
        let thing = self.state.world.add_built(self.pack, new);
        self.roll_health(thing);
        self.state.let_grow(self.pack, thing);
        if let Some(turns) = self.pack[kind].lasts {
            self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Expire(thing));
        }
        thing
    }
}
