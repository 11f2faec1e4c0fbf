//! The floors of a zone that the player is not on. No time passes there, but what falls due waits.

use super::bag::Stack;
use super::clock::Alarm;
use super::ground::Pile;
use super::memory::Recollection;
use super::{Backlog, State};
use crate::pack::{Id, KindId, Pack, Pos, StatusId, ZoneId};
use crate::world::{Storey, ThingId, World};

/// Its things are known by their places in its own list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    storey: Storey,
    piles: Vec<(Pos, Pile)>,
    /// With the tick on which each is due.
    timers: Vec<(u64, Alarm)>,
    statuses: Vec<((ThingId, StatusId), Option<u32>)>,
    backlog: Vec<(KindId, Backlog)>,
    pub known: Option<Recollection>,
}

impl std::hash::Hash for Floor {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let Self { storey, piles, timers, statuses, backlog, known: _ } = self;
        (storey, piles, timers, statuses, backlog).hash(hasher);
    }
}

impl Floor {
    pub fn rename(&mut self, rename: impl Fn(&mut Stack) + Copy) {
        let known = self.known.iter_mut().flat_map(|it| &mut it.piles);
        self.piles.iter_mut().chain(known).for_each(|(_, pile)| pile.rename(rename));
    }

    /// As the seed makes it, unless its things do not fit. With where a player would start on it.
    pub fn fresh(pack: &Pack, zone: ZoneId, depth: u32, seed: u64) -> Option<(Self, Option<Pos>)> {
        let (mut world, start) = World::fresh_floor(pack, zone, depth, seed)?;
        let storey = world.lift(pack, zone, &world.ids_in(pack, zone));
        Some((
            Self {
                storey,
                piles: Vec::new(),
                timers: Vec::new(),
                statuses: Vec::new(),
                backlog: Vec::new(),
                known: None,
            },
            start,
        ))
    }
}

impl State {
    /// No player may be on its tiles.
    pub fn lift_floor(&mut self, pack: &Pack, zone: ZoneId) -> Floor {
        let ids = self.world.ids_in(pack, zone);
        let own = |id: ThingId| ids.binary_search(&id).ok().map(ThingId::from_index);
        let of_floor = |alarm: Alarm| match alarm {
            Alarm::Decay(other, ..) => (other == zone).then_some(alarm),
            Alarm::Respawn(_)
            | Alarm::Expire(_)
            | Alarm::Grow(_)
            | Alarm::Incident(..)
            | Alarm::Restock(_) => alarm.for_thing(own),
        };
        let timers = self.clock.pending().into_iter();
        let timers = timers
            .filter_map(|(ticks, alarm)| {
                Some((self.clock.now.saturating_add(ticks), of_floor(alarm)?))
            })
            .collect();
        self.clock.cancel_all(|alarm| of_floor(alarm).is_some());
        let statuses = self.statuses.extract_if(.., |&(bearer, _), _| own(bearer).is_some());
        let statuses = statuses
            .filter_map(|((bearer, status), turns)| Some(((own(bearer)?, status), turns)))
            .collect();
        let backlog = self.backlog_of(zone).collect();
        self.backlog.retain(|&(other, _), _| other != zone);
        self.intents.retain(|&thing, _| own(thing).is_none());
        let known =
            self.players.first().and_then(|it| Some(it.memory.as_ref()?.recall(zone, &ids)));
        Floor {
            storey: self.world.lift(pack, zone, &ids),
            piles: self.ground.take_zone(zone),
            timers,
            statuses,
            backlog,
            known,
        }
    }

    /// Into a zone whose floor has been lifted.
    pub fn lay_floor(&mut self, pack: &Pack, (zone, depth): (ZoneId, u32), floor: Floor) {
        let ids = self.world.lay(pack, zone, floor.storey);
        self.world.set_depth(pack, zone, depth);
        floor
            .piles
            .into_iter()
            .for_each(|(pos, pile)| self.ground.change(zone, pos, |own| *own = pile));
        for (due, alarm) in floor.timers {
            let alarm = alarm.for_thing(|place| Some(ids[place.index()])).unwrap_or(alarm);
            self.clock.set_timer(due.saturating_sub(self.clock.now), alarm);
        }
        self.statuses.extend(
            floor
                .statuses
                .into_iter()
                .map(|((place, status), turns)| ((ids[place.index()], status), turns)),
        );
        self.backlog
            .extend(floor.backlog.into_iter().map(|(kind, waiting)| ((zone, kind), waiting)));
        for memory in self.players.iter_mut().flat_map(|it| &mut it.memory) {
            memory.reset(
                pack,
                &self.world,
                zone,
                floor.known.as_ref().map(|known| (known, &ids[..])),
            );
        }
    }
}
