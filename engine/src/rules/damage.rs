//! The one rule for losing hit points, whoever loses them and to whatever.

use super::effects::Cause;
use super::{Event, Origin, Outcome, Rules};
use crate::world::ThingId;

/// What a blow deals through armour: rounded half up, and at least 1 unless it was 0.
pub(crate) fn after_armor(blow: u32, resist_percent: u32) -> u32 {
    let dealt = (u64::from(blow) * u64::from(100 - resist_percent) + 50) / 100;
    (dealt as u32).max(blow.min(1))
}

impl Rules<'_> {
    pub(super) fn damage(&mut self, thing: ThingId, blow: u32, by: Option<ThingId>) {
        let seat = self.state.seat_of(thing);
        let resist_percent =
            seat.map_or(0, |seat| self.state.player(seat).bag.resist_percent(self.pack));
        let amount = after_armor(blow, resist_percent);
        let world = &mut self.state.world;
        let (kind, hp) = (world[thing].kind, world[thing].hp.saturating_sub(amount));
        world.set_hp(thing, hp);
        let by = by.map(|by| world[by].kind);
        self.tell(Event::Damaged { thing, kind, by, amount, hp });
        match seat {
            _ if hp > 0 => {}
            Some(seat) => self.end_game(seat, Outcome::Lost),
            None => self.defeat(thing),
        }
    }

    pub(super) fn heal(&mut self, thing: ThingId, most: u32) {
        let (kind, before) = (self.state.world[thing].kind, self.state.world[thing].hp);
        let amount = most.min(self.state.max_hp(self.pack, thing).saturating_sub(before));
        self.state.world.set_hp(thing, before + amount);
        self.tell(Event::Healed { thing, kind, amount, hp: before + amount });
    }

    /// Makes a thing whole, with no event of its own.
    pub fn restore(&mut self, thing: ThingId) {
        let hp = self.state.max_hp(self.pack, thing);
        self.state.world.set_hp(thing, hp);
    }

    fn defeat(&mut self, thing: ThingId) {
        let kind = self.state.world[thing].kind;
        self.take_off_map(thing);
        self.tell(Event::Defeated { thing, kind });
        self.apply(
            self.pack[kind].spoils(),
            Cause { actor: self.actor(), foe: None, origin: Origin::Loot },
        );
    }
}
