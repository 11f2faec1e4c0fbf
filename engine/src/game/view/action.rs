//! What a view says of shots, and of the way that fighters face.

use super::View;
use crate::pack::{Amount, Direction, Pos, ShotId};
use crate::rules::Party;
use crate::state::Flight;
use crate::world::ThingId;

impl<'a> View<'a> {
    /// The shots that are flying in the seat's zone.
    pub fn flights(&self) -> &'a [Flight] {
        &self.at.state.flights
    }

    /// The fighter whom a shot of the seat's would strike if nobody moved, unless they would keep it off.
    pub fn first_struck(&self, shot: ShotId, from: Pos, way: Direction) -> Option<ThingId> {
        self.at.first_struck(shot, from, way)
    }

    /// What the seat's roll of damage comes to, against one who has no defence.
    pub fn damage_dealt(&self, roll: Amount) -> Amount {
        self.at.own_blow(roll).range()
    }

    /// The way that a fighter faces, if they keep anything off from there.
    pub fn guarded_side(&self, thing: ThingId) -> Option<Direction> {
        let has_guard = self.pack().has_guards()
            && self.at.influences(Party::Thing(thing)).any(|(it, _)| !it.guard.is_empty());
        has_guard.then(|| self.at.facing(thing))
    }

    /// Whether a fighter would keep off a blow from a tile.
    pub fn guards_against(&self, thing: ThingId, from: Pos) -> bool {
        self.at.guards_against(thing, from)
    }
}
