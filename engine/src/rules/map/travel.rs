//! Steps, portals, and whom they lead to.

use crate::pack::{Direction, Mark, Moment, Pack, Portal, Pos, ZoneId};
use crate::rules::{Cause, Party, Rules};
use crate::state::{Event, Player, Refusal};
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
    Ok((zone, arrival(pack, zone, map, end, |pos| map[pos].is_free()).ok_or(nowhere)?))
}

impl Rules<'_> {
    #[inline]
    pub fn step(&mut self, to: Pos, direction: Direction) {
        self.player().powers.facing = direction;
        let thing = self.actor();
        let Thing { zone, pos: from, kind, .. } = self.state.world[thing];
        self.state.world.relocate(thing, zone, to);
        self.tell(Event::Moved { thing, kind, from, to });
        if self.pack.needs.steps {
            self.tread(zone, to);
        }
        self.react(Moment::Step, |rules| rules.cause(thing));
    }

    /// The ground's effects, and then the zone's unless the player has left it.
    fn tread(&mut self, zone: ZoneId, pos: Pos) {
        let (pack, actor) = (self.pack, self.actor());
        if !self.player().powers.flies {
            self.apply(&pack[self.state.world.map(zone)[pos].terrain].on_step, self.cause(actor));
        }
        if self.is_standing() && self.state.world[actor].zone == zone {
            self.apply(&pack[zone].on_step, self.cause(actor));
        }
    }

    /// The player takes it and steps onto its tile, unless its effects have had other ideas.
    pub fn pick_up(&mut self, thing: ThingId) {
        let (before, pos) = (*self.state.actor(self.seat), self.state.world[thing].pos);
        self.harvest(thing, None);
        let (at, way) =
            (self.situation(), Direction::ALL.into_iter().find(|&way| before.pos.step(way) == pos));
        let is_free = (at.actor.zone, at.actor.pos) == (before.zone, before.pos)
            && at.map()[pos].thing.is_none()
            && at.can_cross(&at.map()[pos]);
        way.filter(|_| is_free).into_iter().for_each(|way| self.step(pos, way));
    }

    pub fn enter(&mut self, portal: ThingId, zone: ZoneId, pos: Pos) {
        self.unlock(portal);
        self.mark(Mark::Kind(self.state.world[portal].kind));
        self.state.world.relocate(self.actor(), zone, pos);
        self.arrive(zone);
    }

    pub fn teleport(&mut self, zone: ZoneId) {
        if self.stand_safely(zone, self.situation().entrance(zone), None) {
            self.arrive(zone);
        }
    }

    fn arrive(&mut self, zone: ZoneId) {
        let actor = self.actor();
        self.state.intents.clear();
        self.ambusher = None;
        self.greet_zone(zone);
        self.tell(Event::Entered { zone });
        self.apply(&self.pack[zone].on_enter, self.cause(actor));
    }

    pub fn greet_zone(&mut self, zone: ZoneId) {
        if self.situation().count(Mark::Zone(zone)) == 0 {
            self.roll_health_in(zone);
        }
        self.mark(Mark::Zone(zone));
    }

    pub fn meet(&mut self, thing: ThingId) {
        let kind = self.state.world[thing].kind;
        self.mark(Mark::Kind(kind));
        self.tell(Event::Met { thing, kind });
        self.pack[kind].npc.iter().for_each(|npc| {
            self.apply(
                &npc.on_visit,
                Cause { source: Party::Thing(thing), ..self.cause(self.actor()) },
            )
        });
    }
}
