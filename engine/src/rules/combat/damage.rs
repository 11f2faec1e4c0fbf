//! The one rule for losing hit points, whoever loses them and to whatever.

use super::blow::Blow;
use crate::pack::{Amount, Mark};
use crate::rules::Rules;
use crate::state::{Event, Origin, Outcome};
use crate::world::{Thing, ThingId};

impl Rules<'_> {
    /// Rolls a blow, and says whether it landed.
    pub fn land_blow(&mut self, roll: Amount, by: Option<ThingId>, thing: ThingId) -> bool {
        let (pack, seat, kind) =
            (self.pack, self.state.seat_of(thing), self.state.world[thing].kind);
        let striker = by.map(|by| self.state.fighter(pack, by));
        let blow = Blow::new(roll, striker.as_ref(), &self.state.fighter(pack, thing));
        if !self.state.statuses.is_empty() {
            let bearers = by.into_iter().chain([thing]);
            self.chain.add_work(bearers.flat_map(|it| self.state.statuses_of(it)).count());
        }
        let (dice, is_own) = (&mut self.state.fights, seat == Some(self.seat));
        let rolled =
            if is_own { dice.roll_against_player(blow.roll()) } else { dice.roll(blow.roll()) };
        if rolled > 0 && !self.state.statuses.is_empty() && self.is_warded(thing) {
            return false;
        }
        let dice = &mut self.state.fights;
        if blow.dodge_percent() > 0
            && !(is_own && dice.is_against_player())
            && dice.chance(blow.dodge_percent())
        {
            self.tell(Event::Dodged { thing, kind });
            return false;
        }
        let (amount, before) = (blow.dealt(rolled), self.state.world[thing].hp);
        let hp = before.saturating_sub(amount);
        self.state.world.set_hp(thing, hp);
        self.tell(Event::Damaged {
            thing,
            kind,
            by: by.map(|by| self.state.world[by].kind),
            amount,
            hp,
        });
        self.chain.add_work(16);
        if by == Some(self.actor()) {
            self.change_gauges(|gauge, value| {
                value.saturating_add(Amount::scale(before - hp, gauge.per_damage_percent))
            });
        } else if let Some(seat) = seat.filter(|_| by.is_some()) {
            self.as_seat(seat, |rules| rules.feel_blow(rolled));
        }
        match seat {
            _ if hp > 0 => {}
            // They get up once the deed is over.
            Some(seat) if self.state.player(seat).story.checkpoint.is_some() => {}
            Some(seat) => self.end_game(seat, Outcome::Lost),
            None => self.defeat(thing),
        }
        true
    }

    /// What another's blow does to the player besides its damage.
    fn feel_blow(&mut self, rolled: u32) {
        self.player().powers.was_hit = true;
        self.change_gauges(|gauge, value| value.saturating_sub(gauge.lost_when_hit));
        let armor = self.situation().player.bag.best_armor(self.pack, 1).filter(|_| rolled > 0);
        if let Some(slot) = armor.filter(|&slot| self.wear(slot, 1)) {
            let bag = &mut self.player().bag;
            bag.set_in_hand(bag.in_hand().filter(|&held| held != slot));
        }
    }

    /// Whether a status keeps damage off. A shield ends in doing so.
    fn is_warded(&mut self, thing: ThingId) -> bool {
        let (pack, borne) = (self.pack, || self.state.statuses_of(thing).map(|(status, _)| status));
        if borne().any(|status| pack[status].is_immune) {
            return true;
        }
        let Some(shield) = borne().find(|&status| pack[status].shields) else { return false };
        self.cure(thing, shield);
        self.apply(&pack[shield].on_end, self.cause(thing));
        true
    }

    pub fn heal(&mut self, thing: ThingId, most: u32) {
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

    pub fn defeat(&mut self, thing: ThingId) {
        let (pack, cause) = (self.pack, self.cause_at(thing, Origin::Loot));
        let kind = self.state.world[thing].kind;
        self.remove_monster(thing);
        self.tell(Event::Defeated { thing, kind });
        self.apply_spoils(pack[kind].spoils(), cause);
    }

    /// However it goes, it counts for any goal, and may have been its zone's last.
    pub fn remove_monster(&mut self, thing: ThingId) {
        let Thing { kind, zone, .. } = self.state.world[thing];
        self.take_off_map(thing);
        self.foe = self.foe.filter(|&foe| foe != thing);
        self.mark(Mark::Kind(kind));
        if !self.pack[zone].on_clear.is_empty() {
            self.chain.thinned.insert(zone);
        }
    }
}
