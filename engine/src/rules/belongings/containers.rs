//! Containers, and things that spill. What a container holds is the pile on its tile, so it falls there if the container goes.

use super::using::{Lot, unpack, whole_lot};
use crate::pack::{Id, Mark, Role, ZoneId};
use crate::rules::{Cause, Party, Rules, Situation};
use crate::state::{Chest, Count, Event, Origin, Pick, Refusal};
use crate::world::{Presence, Thing, ThingId};

static NOTHING: Chest = Chest::EMPTY;

impl<'a> Situation<'a> {
    /// What a container holds, or at anything else, the player's own chest.
    pub fn stored_at(&self, thing: ThingId) -> &'a Chest {
        let Thing { kind, zone, pos, .. } = self.state.world[thing];
        match self.pack[kind].contents {
            Some(_) => self.state.ground.at(zone, pos).map_or(&NOTHING, |pile| &pile.dropped),
            None => &self.player.chest,
        }
    }

    pub fn check_take(&self, from: ThingId, pick: Pick, count: Count) -> Result<Lot, Refusal> {
        let lot = whole_lot(self.stored_at(from).stacks(), pick)?;
        let stored = (lot.count, Refusal::NotInChest { item: lot.item, have: lot.count });
        Ok(lot.of(count.within(&[stored, self.player.bag.room_for(self.pack, lot.item)])?))
    }
}

impl Rules<'_> {
    fn change_store(
        &mut self,
        thing: ThingId,
        change: impl FnOnce(&mut crate::state::Bag, &mut Chest),
    ) {
        let (Thing { kind, zone, pos, .. }, player) =
            (self.state.world[thing], &mut self.state.players[self.seat.index()]);
        match self.pack[kind].contents {
            Some(_) => self
                .state
                .ground
                .change(zone, pos, |pile| change(&mut player.bag, &mut pile.dropped)),
            None => change(&mut player.bag, &mut player.chest),
        }
    }

    pub fn store(&mut self, thing: ThingId, lot: Lot) {
        let pack = self.pack;
        self.change_store(thing, |bag, chest| unpack(pack, bag, lot, |stack| chest.add(stack)));
        self.tell(Event::Stored { item: lot.item, count: lot.count });
    }

    pub fn take(&mut self, thing: ThingId, lot: Lot) {
        let pack = self.pack;
        self.change_store(thing, |bag, chest| match lot.pick() {
            Pick::Slot(entry) => bag.add(pack, chest.remove_from(entry as usize, lot.count)),
            Pick::Item(item) => chest.remove(item, lot.count, |stack| bag.add(pack, stack)),
        });
        self.tell(Event::Taken { item: lot.item, count: lot.count });
    }

    /// The first time that one is opened.
    pub fn fill(&mut self, thing: ThingId) {
        let Thing { kind, zone, pos, is_searched, .. } = self.state.world[thing];
        let Some(contents) = self.pack[kind].contents.as_ref().filter(|_| !is_searched) else {
            return;
        };
        self.state.world.edit(thing).is_searched = true;
        let told = self.events.len();
        self.apply(
            contents,
            Cause {
                place: (zone, pos),
                source: Party::Thing(thing),
                spills: true,
                ..self.cause(self.actor())
            },
        );
        self.events.revise(told, self.seat, |it| !matches!(it, Event::Fell { .. }));
        self.state.ground.change(zone, pos, |pile| {
            pile.dropped.add_all(std::mem::take(&mut pile.owed).stacks().iter().copied())
        });
    }

    /// Each pickup of a zone that spills becomes what it gives.
    pub fn spill_pickups(&mut self, zone: ZoneId) {
        let (pack, told) = (self.pack, self.events.len());
        let spills = |it: &Thing| {
            it.zone == zone
                && it.presence == Presence::Here
                && pack[it.kind].role == Role::Pickup
                && pack[it.kind].nature.spills
        };
        for thing in
            Vec::from_iter(self.state.world.things().filter(|(_, it)| spills(it)).map(|(id, _)| id))
        {
            self.chain.renew_share();
            self.spill(thing);
        }
        self.events.revise(told, self.seat, |it| !matches!(it, Event::Fell { .. }));
    }

    pub fn spill(&mut self, thing: ThingId) {
        let kind = self.state.world[thing].kind;
        if self.pack[kind].role == Role::Pickup
            && self.pack[kind].nature.spills
            && self.state.world[thing].presence == Presence::Here
        {
            self.take_off_map(thing);
            self.mark(Mark::Kind(kind));
            self.apply(self.pack[kind].spoils(), self.cause_at(thing, Origin::Harvest));
        }
    }
}
