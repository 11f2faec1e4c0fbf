//! Doors, and the locks that they and portals may have.

use super::parting::check_parting;
use crate::pack::{Lock, Mark, Pack};
use crate::rules::Rules;
use crate::state::{Event, Origin, Player, Refusal};
use crate::world::ThingId;

/// What is in the chest opens nothing.
pub(crate) fn check_lock(pack: &Pack, player: &Player, lock: Option<&Lock>) -> Result<(), Refusal> {
    let Some(lock) = lock else { return Ok(()) };
    lock.requires.iter().try_for_each(|&(item, need)| match player.bag.count(item) {
        have if have < need => Err(Refusal::Locked { item, have, need }),
        _ => Ok(()),
    })?;
    if lock.consumes {
        check_parting(pack, player, &lock.requires, std::iter::empty())
    } else {
        Ok(())
    }
}

impl Rules<'_> {
    /// Opens a portal for good, if it is still locked.
    pub fn unlock(&mut self, portal: ThingId) {
        if self.state.world.lock_on(self.pack, portal).is_some() {
            self.turn_key(portal);
            let kind = self.state.world[portal].kind;
            self.state.world.unlocked.insert(kind);
        }
    }

    pub fn open(&mut self, door: ThingId) {
        self.take_off_map(door);
        self.turn_key(door);
        self.mark(Mark::Kind(self.state.world[door].kind));
        let cause = self.cause_at(door, Origin::Gift);
        self.apply(self.pack[self.state.world[door].kind].spoils(), cause);
    }

    fn turn_key(&mut self, thing: ThingId) {
        let (pack, kind) = (self.pack, self.state.world[thing].kind);
        self.tell(Event::Opened { thing, kind });
        for &(item, count) in
            pack[kind].lock.iter().filter(|lock| lock.consumes).flat_map(|lock| &lock.requires)
        {
            self.player().bag.remove(pack, item, count, |_| {});
            self.tell(Event::Spent { item, count });
        }
    }
}
