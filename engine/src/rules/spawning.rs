//! Things that effects make.

use super::effects::Cause;
use super::{Alarm, Event, Rules, TICKS_PER_TURN};
use crate::pack::{Area, Placeable, Pos};
use crate::world::{Thing, nearest_free_tile};

impl Rules<'_> {
    /// On the cause's own tile or as near as can be; or else at random in the area, in its far half
    /// while there is room there.
    pub(super) fn spawn(&mut self, what: Placeable, count: u32, area: Area, cause: Cause) {
        let (pack, (zone, centre)) = (self.pack, cause.place);
        let free = self
            .tiles(area, cause)
            .into_iter()
            .filter(|&pos| self.state.world.map(zone)[pos].is_free());
        let (mut far, mut near): (Vec<Pos>, Vec<Pos>) =
            free.partition(|pos| 2 * pos.distance(centre) > area.spread().into());
        for _ in 0..count {
            let map = self.state.world.map(zone);
            let own = || {
                Some(centre)
                    .filter(|&pos| map[pos].is_free())
                    .or_else(|| nearest_free_tile(map, centre, |pos| map[pos].is_free()))
            };
            let Some(pos) = self
                .state
                .yields
                .draw(&mut far)
                .or_else(|| self.state.yields.draw(&mut near))
                .or_else(own)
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
            self.tell(Event::Returned { thing, kind });
            if let Some(turns) = pack[kind].lasts {
                self.state.clock.set_timer(u64::from(turns) * TICKS_PER_TURN, Alarm::Expire(thing));
            }
        }
    }
}
