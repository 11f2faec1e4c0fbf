//! Makes a zone of a game in play afresh, and carries over what was done there.

use super::{Restorer, saved};
use crate::pack::{KindId, Pos, ZoneId};
use crate::save::Notice;
use crate::source::At;
use crate::world::{Map, Presence, ThingId, nearest_free_tile};

/// Asks for each zone that is not as the pack now makes it to be made afresh. Both questions take
/// a zone's id in the save.
#[derive(Clone, Copy)]
pub(in crate::save) struct Redraw<'a> {
    /// Whether it stays as it is all the same.
    pub is_kept: &'a dyn Fn(&str) -> bool,
    /// Whether its terrain is no longer as it was made.
    pub is_ground_changed: &'a dyn Fn(&str) -> bool,
}

impl Restorer<'_> {
    /// What stands where it stood stays as it was, so that a door is not locked again, and what
    /// effects made stays too. Gives what became of each saved thing.
    pub(super) fn make_afresh(
        &mut self,
        zone: ZoneId,
        at: &At<'_>,
    ) -> Option<Vec<Option<ThingId>>> {
        if let Err(error) = self.world.generate_zone(self.pack, zone, self.seed) {
            return self.fail(at, error.to_string());
        }
        self.fitter.note(Notice::Redrawn(zone));
        let mut is_undone = self.redraw.is_some_and(|it| (it.is_ground_changed)(at.last_key()));
        let (list, mut things) = (at.key(saved::THINGS), Vec::new());
        self.each(&list, |this, saved: saved::Thing, _| {
            let same =
                (!saved.spawned && !saved.built).then(|| this.carry_over(zone, &saved)).flatten();
            let is_touched = saved.gone || saved.hp.is_some() || !saved.statuses.is_empty();
            is_undone |= same.is_none() && is_touched && !saved.spawned && !saved.built;
            things.push(same);
            Some(())
        })?;
        // They come last, so as not to be taken for what the plan placed.
        let mut slots = things.iter_mut();
        self.each(&list, |this, saved: saved::Thing, at| {
            let slot = slots.next()?;
            if (saved.spawned || saved.built)
                && !saved.gone
                && let Some(kind) = this.kind_of(&saved)
            {
                match if saved.off_map {
                    Some(Pos::default())
                } else {
                    this.room_near(kind, zone, (saved.x, saved.y))
                } {
                    Some(pos) => {
                        *slot = Some(this.add_thing(kind, (zone, pos), pos, &saved, at)?)
                    }
                    None => is_undone = true,
                }
            }
            Some(())
        })?;
        if is_undone {
            self.fitter.note(Notice::Undone(zone));
        }
        Some(things)
    }

    /// The new thing that stands for a saved one, if there is one of its kind on its first tile.
    fn carry_over(&mut self, zone: ZoneId, saved: &saved::Thing) -> Option<ThingId> {
        let (x, y) = saved.home.unwrap_or((saved.x, saved.y));
        let (pos, kind) = (Pos::new(x as u16, y as u16), self.records.kinds.find(&saved.id)?);
        let lying = || self.world.devices(zone).find(|(_, it)| it.pos == pos && it.kind == kind);
        let thing = match self.pack[kind].device {
            Some(_) => lying()?.0,
            None => {
                self.world.map(zone).get(pos)?.thing.filter(|&id| self.world[id].kind == kind)?
            }
        };
        if saved.presence() != Presence::Here {
            self.world.set_presence(thing, saved.presence());
        }
        self.resume_thing(thing, saved);
        Some(thing)
    }

    /// The tile nearest to a saved one that a thing of a kind can be on.
    pub(super) fn room_near(&self, kind: KindId, zone: ZoneId, (x, y): (u32, u32)) -> Option<Pos> {
        let map: &Map = self.world.map(zone);
        let within = |value: u32, side: u16| value.min(u32::from(side) - 1) as u16;
        let pos = Pos::new(within(x, map.size().width), within(y, map.size().height));
        let has_room = |pos: Pos| map[pos].has_room_for(self.pack[kind].device.as_ref());
        Some(pos).filter(|&pos| has_room(pos)).or_else(|| nearest_free_tile(map, pos, has_room))
    }
}
