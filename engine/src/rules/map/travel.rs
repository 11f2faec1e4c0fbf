//! Steps, portals, and whom they lead to.

use crate::pack::{Direction, Mark, Moment, Pack, Portal, Pos, Role, ZoneId};
use crate::rules::{Cause, Party, Rules, Situation};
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
    let (map, end) = (world.map(zone), world.portal_end(gate.kind, zone));
    // What a seat has not seen is taken to be there.
    let is_unseen = |pos: Pos| map.get(pos).is_some_and(|it| it.is_unseen);
    let unseen = pack
        .needs
        .sight
        .then(|| {
            end.map_or_else(
                || map.size().positions().find(|&it| is_unseen(it)),
                |end| end.neighbours().into_iter().find(|&it| is_unseen(it)),
            )
        })
        .flatten();
    let end = end.or(unseen).ok_or(nowhere)?;
    if player.level < level {
        return Err(Refusal::NeedsLevel(level));
    }
    Ok((zone, arrival(pack, zone, map, end, |pos| map[pos].is_free()).or(unseen).ok_or(nowhere)?))
}

impl Situation<'_> {
    /// Where a step off the map from a tile of a zone would put the player: in the same row or column of the zone beyond.
    pub fn check_crossing(
        &self,
        (zone, from): (ZoneId, Pos),
        way: Direction,
    ) -> Result<(ZoneId, Pos), Refusal> {
        let (pack, world) = (self.pack, &self.state.world);
        let zone = pack[zone].edges[way as usize].ok_or(Refusal::EdgeOfMap)?;
        let pos = world.map(zone).size().across(from, way);
        let tile = world.map(zone).get(pos).ok_or(Refusal::EdgeOfMap)?;
        match tile.thing.map(|it| world[it].kind) {
            _ if tile.is_unseen => Ok(pos),
            _ if !self.can_cross(tile) => Err(Refusal::Blocked(tile.terrain)),
            // They would never move aside, since nothing stirs where the player is not.
            Some(kind)
                if pack[kind].moves()
                    || matches!(pack[kind].role, Role::Monster | Role::Pickup) =>
            {
                self.safe_tile_near(zone, pos).ok_or(Refusal::InTheWay(kind))
            }
            Some(kind) if kind != pack.player.kind => Err(Refusal::InTheWay(kind)),
            _ => Ok(pos),
        }
        .map(|pos| (zone, pos))
    }
}

impl Rules<'_> {
    #[inline(always)]
    pub fn step(&mut self, to: Pos, direction: Direction) {
        self.player().powers.facing = direction;
        let thing = self.actor();
        let Thing { zone, pos: from, kind, .. } = self.state.world[thing];
        self.state.world.relocate(thing, zone, to);
        self.tell(Event::Moved { thing, kind, from, to });
        self.finish_step((zone, from), direction);
    }

    /// All that follows from the player's having stepped off a tile.
    #[inline]
    pub(super) fn finish_step(&mut self, from: (ZoneId, Pos), way: Direction) {
        if self.pack.needs.steps {
            self.tread(from);
            self.slide(way);
        }
        self.react(Moment::Step, |rules| rules.cause(rules.actor()));
    }

    /// The effects of the ground that was left and of the new, and then the zone's unless the player has left it.
    pub fn tread(&mut self, left: (ZoneId, Pos)) {
        let (pack, actor, &Thing { zone, pos, .. }) =
            (self.pack, self.actor(), self.situation().actor);
        if !self.player().powers.flies {
            self.apply(
                &pack[self.state.world.map(left.0)[left.1].terrain].on_leave,
                Cause { place: left, ..self.cause(actor) },
            );
            self.uncover(zone, pos);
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

    pub fn cross(&mut self, zone: ZoneId, pos: Pos, way: Direction) {
        self.player().powers.facing = way;
        self.state.world.relocate(self.actor(), zone, pos);
        self.arrive(zone);
    }

    /// Scenery.
    pub fn press(&mut self, thing: ThingId) {
        let Thing { kind, zone, pos, .. } = self.state.world[thing];
        self.mark(Mark::Kind(kind));
        self.tell(Event::Touched { thing, kind });
        self.apply(
            &self.pack[kind].on_touch,
            Cause { source: Party::Thing(thing), place: (zone, pos), ..self.cause(self.actor()) },
        );
    }

    pub fn teleport(&mut self, zone: ZoneId) {
        self.teleport_to(zone, self.situation().entrance(zone));
    }

    pub fn teleport_to(&mut self, zone: ZoneId, pos: Pos) {
        if self.stand_safely(zone, pos, None) {
            self.arrive(zone);
        }
    }

    pub(super) fn arrive(&mut self, zone: ZoneId) {
        let actor = self.actor();
        self.state.intents.clear();
        self.state.flights.clear();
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
        if self.pack.needs.hours {
            let told = self.events.len();
            self.keep_hours();
            self.events.revise(told, self.seat, |_| false);
        }
        if self.pack.needs.spilling {
            self.spill_pickups(zone);
        }
    }

    pub fn meet(&mut self, thing: ThingId) {
        let kind = self.state.world[thing].kind;
        self.mark(Mark::Kind(kind));
        self.tell(Event::Met { thing, kind });
        self.fill(thing);
        self.pack[kind].npc.iter().for_each(|npc| {
            self.apply(
                &npc.on_visit,
                Cause { source: Party::Thing(thing), ..self.cause(self.actor()) },
            )
        });
    }
}
