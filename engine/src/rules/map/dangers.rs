//! The tiles that are about to be struck, and when.

use std::collections::{BTreeMap, BTreeSet};

use crate::pack::{Pos, Stance};
use crate::rules::Situation;
use crate::state::{Alarm, Intent, TICKS_PER_TURN};
use crate::world::{Presence, ThingId};

/// Past so many tiles looked at, the later blasts are left to be foreseen on a later turn.
const MOST_TILES_FORESEEN: usize = 20_000_000;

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
            Alarm::Expire(_)
            | Alarm::Grow(_)
            | Alarm::Respawn(_)
            | Alarm::Decay(..)
            | Alarm::Incident(..)
            | Alarm::Restock(_) => None,
        };
        self.state.clock.timers().filter_map(fuse).collect()
    }

    /// Whether the player could walk from a tile to so many others, over none that is to be struck.
    pub fn has_leeway(&self, from: Pos, wanted: usize, struck: &BTreeSet<Pos>) -> bool {
        let is_open = |pos: &Pos| {
            let tile =
                self.map().get(*pos).filter(|it| self.can_cross(it) && !struck.contains(pos));
            tile.is_some_and(|tile| tile.thing.is_none_or(|it| it == self.player.actor))
        };
        let (mut found, mut next) = (indexmap::IndexSet::<Pos>::from_iter([from]), 0);
        while let Some(&pos) = found.get_index(next).filter(|_| found.len() <= wanted) {
            found.extend(pos.neighbours().into_iter().filter(is_open));
            next += 1;
        }
        found.len() > wanted
    }

    /// From devices, with those that they will set off. Each tile is there once for each turn.
    fn blasts(&self) -> Vec<Danger> {
        let (world, zone, mut dangers) = (&self.state.world, self.actor.zone, Vec::new());
        let Some(fuses) = world.devices(zone).next().map(|_| self.fuses()) else { return dangers };
        let mut lit: BTreeSet<(u32, ThingId)> =
            fuses.iter().map(|(&id, &turns)| (turns, id)).collect();
        let mut chained = BTreeMap::<Pos, Vec<ThingId>>::new();
        for (id, thing) in world.devices(zone) {
            if self.pack[thing.kind].device.as_ref().is_some_and(|device| device.chains) {
                chained.entry(thing.pos).or_default().push(id);
            }
        }
        let (size, mut work) = (self.map().size(), 0);
        let mut struck_on = vec![0_u32; size.area()];
        while let Some((turns, id)) = lit.pop_first().filter(|_| work < MOST_TILES_FORESEEN) {
            let (own, first) = (world[id].pos, dangers.len());
            for spread in self.charges_of(world[id].kind).map(|it| self.blast_of(it, (zone, own))) {
                for pos in spread.square().chain([own]) {
                    let (last, mark) =
                        (&mut struck_on[size.index_of(pos)], turns.saturating_add(1));
                    let is_new = *last != mark;
                    work += if is_new { 1 + usize::from(spread.area.spread()) } else { 1 };
                    if is_new && (pos == own || spread.contains(pos)) {
                        *last = mark;
                        dangers.push(Danger { pos, turns });
                    }
                }
            }
            for other in dangers[first..].iter().filter_map(|it| chained.remove(&it.pos)).flatten()
            {
                let (own_time, sooner) = (fuses.get(&other).copied(), turns.saturating_add(1));
                if own_time.is_none_or(|own_time| own_time > sooner) {
                    lit.remove(&(own_time.unwrap_or(0), other));
                    lit.insert((sooner, other));
                }
            }
        }
        dangers
    }

    /// Those that have been given warning of: by a monster, or by a device's or a shot's being there.
    pub fn threats(&self) -> Vec<Danger> {
        let mut threats = self.blasts();
        let shots = self.lines_of_fire().into_iter();
        threats.extend(
            shots.map(|(pos, ticks)| Danger { pos, turns: ticks.div_ceil(TICKS_PER_TURN) as u32 }),
        );
        for (&id, intent) in
            self.state.intents.iter().filter(|(id, _)| !self.state.world[**id].is_off_map())
        {
            let tiles = self.marked_by(id, intent).into_iter();
            threats.extend(tiles.map(|pos| Danger { pos, turns: self.turns_to_act(id) }));
        }
        threats
    }

    /// The player's actions until each tile that has been given warning of is first struck, from 1.
    pub fn countdowns(&self) -> BTreeMap<Pos, u32> {
        // A fuse is known only to the turn, so it is taken to end as that begins.
        let fused = self.blasts().into_iter().map(|it| {
            (it.pos, self.actions_in(u64::from(it.turns.saturating_sub(1)) * TICKS_PER_TURN + 1))
        });
        let intents = self.state.intents.iter();
        let marked = intents.filter(|(id, _)| !self.state.world[**id].is_off_map()).flat_map(
            |(&id, intent)| {
                let actions = self.actions_in(self.ticks_to_act(id));
                self.marked_by(id, intent).into_iter().map(move |pos| (pos, actions))
            },
        );
        let mut countdowns = BTreeMap::new();
        let shots =
            self.lines_of_fire().into_iter().map(|(pos, ticks)| (pos, self.actions_in(ticks)));
        for (pos, actions) in fused.chain(marked).chain(shots) {
            let soonest = countdowns.entry(pos).or_insert(actions);
            *soonest = actions.min(*soonest);
        }
        countdowns
    }

    /// The tiles that a monster's next skill will land on.
    pub fn marked_by(&self, monster: ThingId, intent: &Intent) -> Vec<Pos> {
        let lead = self.pack[intent.skill].skill.as_ref().and_then(|skill| skill.lead());
        let from = (self.actor.zone, self.state.world[monster].pos);
        lead.map(|lead| self.spread(lead, from, intent.aim).tiles()).unwrap_or_default()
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
