//! Steps and portals.

use super::{Event, Player, Refusal, Rules};
use crate::pack::{Pack, Portal, Pos, ZoneId};
use crate::world::{Thing, ThingId, World, arrival};

/// Where a portal would put the player.
pub(crate) fn check_portal(
    pack: &Pack,
    world: &World,
    player: &Player,
    gate: &Thing,
    portal: Portal,
) -> Result<(ZoneId, Pos), Refusal> {
    let nowhere = Refusal::LeadsNowhere(gate.kind);
    let (zone, level) = portal.from(gate.zone).ok_or(nowhere)?;
    let end = world.portal_end(gate.kind, zone).ok_or(nowhere)?;
    if player.level < level {
        return Err(Refusal::NeedsLevel(level));
    }
    let map = world.map(zone);
    Ok((zone, arrival(&pack[zone], map, end, |pos| map[pos].is_free()).ok_or(nowhere)?))
}

impl Rules<'_> {
    #[inline]
    pub fn step(&mut self, to: Pos) {
        let thing = self.actor();
        let Thing { zone, pos: from, .. } = self.state.world[thing];
        self.state.world.relocate(thing, zone, to);
        self.tell(Event::Moved { thing, from, to });
    }

    pub fn enter(&mut self, portal: ThingId, zone: ZoneId, pos: Pos) {
        self.unlock(portal);
        self.state.world.relocate(self.actor(), zone, pos);
        self.tell(Event::Entered { zone });
    }
}
