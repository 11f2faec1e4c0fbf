//! The tiles that are about to be struck, and when.

use std::collections::BTreeMap;

use crate::pack::{Pos, Stance};
use crate::rules::Situation;
use crate::state::{Alarm, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

/// A tile where a player would be hurt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Danger {
    /// The tile.
    pub pos: Pos,
    /// At the end of how many turns, from 1.
    pub turns: u32,
}

impl Situation<'_> {
    /// The turns until each device of the zone goes off, if it is set to.
    pub fn fuses(&self) -> BTreeMap<ThingId, u32> {
        let is_near_device = |id: ThingId| {
            self.state.world[id].zone == self.actor.zone
                && self.pack[self.state.world[id].kind].device.is_some()
        };
        let fuse = |(ticks, alarm): (u64, Alarm)| match alarm {
            Alarm::Expire(id) if is_near_device(id) => {
                Some((id, ticks.div_ceil(TICKS_PER_TURN) as u32))
            }
            Alarm::Expire(_) | Alarm::Respawn(_) | Alarm::Decay(..) | Alarm::Incident(_) => None,
        };
        self.state.clock.timers().filter_map(fuse).collect()
    }

    /// From devices, with those that they will set off.
    fn blasts(&self) -> Vec<Danger> {
        let (world, zone, mut dangers) = (&self.state.world, self.actor.zone, Vec::new());
        let Some(fuses) = world.devices(zone).next().map(|_| self.fuses()) else { return dangers };
        let mut waiting: Vec<(u32, ThingId)> = world
            .devices(zone)
            .map(|(id, _)| (fuses.get(&id).copied().unwrap_or(u32::MAX), id))
            .collect();
        while let Some(first) = (0..waiting.len())
            .min_by_key(|&index| waiting[index])
            .filter(|&index| waiting[index].0 < u32::MAX)
        {
            let (turns, id) = waiting.swap_remove(first);
            let tiles = self.harm_of(world[id].kind, (zone, world[id].pos));
            for (later, other) in
                waiting.iter_mut().filter(|(_, other)| tiles.contains(&world[*other].pos))
            {
                if self.pack[world[*other].kind].device.as_ref().is_some_and(|device| device.chains)
                {
                    *later = (*later).min(turns + 1);
                }
            }
            dangers.extend(tiles.into_iter().map(|pos| Danger { pos, turns }));
        }
        dangers
    }

    /// Those that have been given warning of: by a monster, or by a device's being there.
    pub fn threats(&self) -> Vec<Danger> {
        let mut threats = self.blasts();
        for (&id, intent) in &self.state.intents {
            let lead = self.pack[intent.skill].skill.as_ref().and_then(|skill| skill.lead());
            let tiles = lead.into_iter().flat_map(|lead| {
                self.spread(lead, (self.actor.zone, self.state.world[id].pos), intent.aim).tiles()
            });
            threats.extend(tiles.map(|pos| Danger { pos, turns: self.turns_to_act(id) }));
        }
        threats
    }

    /// Those, and the tile ahead of each monster that patrols.
    pub fn dangers(&self) -> Vec<Danger> {
        let ahead = self.state.world.active(self.actor.zone).iter().filter_map(|&id| {
            let (thing, kind) = (&self.state.world[id], &self.pack[self.state.world[id].kind]);
            let patrols = thing.presence == Presence::Here
                && kind.body.is_some()
                && kind.mind?.stance == Stance::Patrol;
            (patrols
                && self
                    .map()
                    .get(thing.pos.step(thing.heading))
                    .is_some_and(|tile| self.can_cross(tile)))
            .then(|| Danger { pos: thing.pos.step(thing.heading), turns: self.turns_to_act(id) })
        });
        self.threats().into_iter().chain(ahead).collect()
    }
}
