//! The one rule for losing hit points, whoever loses them and to whatever.

use super::counters::percent_with;
use super::effects::Cause;
use super::{Event, Origin, Outcome, Rules, State};
use crate::pack::{Amount, Mark, Pack};
use crate::world::{Presence, ThingId};

const MOST_RESISTED: i32 = 80;
const MOST_DODGED: i32 = 60;

/// What a blow deals through armour: rounded half up, and at least 1 unless it was 0.
pub(crate) fn after_armor(blow: u32, resist_percent: u32) -> u32 {
    let dealt = (u64::from(blow) * u64::from(100 - resist_percent) + 50) / 100;
    (dealt as u32).max(blow.min(1))
}

impl State {
    /// What a blow comes to: the striker's might and modifiers, then the victim's, then armour.
    pub fn dealt(&self, pack: &Pack, blow: u32, by: Option<ThingId>, victim: ThingId) -> u32 {
        let power = by.map_or(100, |by| {
            Amount::scale(
                self.world[by].might_percent,
                percent_with(self.modifiers(pack, by).damage_percent),
            )
        });
        let share =
            percent_with(-self.modifiers(pack, victim).resist_percent.clamp(-1000, MOST_RESISTED));
        let armor =
            self.seat_of(victim).map_or(0, |seat| self.player(seat).bag.resist_percent(pack));
        after_armor(Amount::scale(Amount::scale(blow, power), share).max(blow.min(1)), armor)
    }
}

impl Rules<'_> {
    /// One plain blow, and whatever comes with a monster's.
    pub fn strike(&mut self, actor: ThingId, foe: ThingId, damage: Amount) {
        if !self.is_standing() {
            return;
        }
        let (blow, body) =
            (self.state.fights.roll(damage), self.pack[self.state.world[actor].kind].body.as_ref());
        if self.damage(foe, blow, Some(actor)) {
            body.iter().for_each(|body| {
                self.apply(&body.on_hit, Cause { foe: Some(foe), ..self.cause(actor) })
            });
        }
    }

    /// Says whether it landed.
    pub(super) fn damage(&mut self, thing: ThingId, blow: u32, by: Option<ThingId>) -> bool {
        let (pack, seat, kind) =
            (self.pack, self.state.seat_of(thing), self.state.world[thing].kind);
        if blow > 0 && !self.state.statuses.is_empty() && self.is_warded(thing) {
            return false;
        }
        let dodge_percent = self.state.modifiers(pack, thing).dodge_percent.min(MOST_DODGED);
        if by.is_some() && dodge_percent > 0 && self.state.fights.chance(dodge_percent as u32) {
            self.tell(Event::Dodged { thing, kind });
            return false;
        }
        let (amount, before) =
            (self.state.dealt(pack, blow, by, thing), self.state.world[thing].hp);
        let hp = before.saturating_sub(amount);
        self.state.world.set_hp(thing, hp);
        self.tell(Event::Damaged {
            thing,
            kind,
            by: by.map(|by| self.state.world[by].kind),
            amount,
            hp,
        });
        if by == Some(self.actor()) {
            self.change_gauges(|gauge, value| {
                value.saturating_add(Amount::scale(before - hp, gauge.per_damage_percent))
            });
        } else if by.is_some() && pack.is_lively && thing == self.actor() {
            self.player().powers.was_hit = true;
            self.change_gauges(|gauge, value| value.saturating_sub(gauge.lost_when_hit));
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

    /// The player moves onto a monster that is not fought.
    pub fn touch(&mut self, foe: ThingId) {
        let effects = self.pack[self.state.world[foe].kind]
            .body
            .as_ref()
            .map_or(&[][..], |body| &body.on_touch);
        self.apply(effects, Cause { foe: Some(self.actor()), ..self.cause(foe) });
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

    pub(super) fn defeat(&mut self, thing: ThingId) {
        let (pack, cause) = (self.pack, self.cause_at(thing, Origin::Loot));
        let (kind, zone) = (self.state.world[thing].kind, cause.place.0);
        self.take_off_map(thing);
        self.mark(Mark::Kind(kind));
        self.tell(Event::Defeated { thing, kind });
        self.apply(pack[kind].spoils(), cause);
        let mut left = self
            .state
            .world
            .things()
            .filter(|(_, other)| other.zone == zone && other.presence == Presence::Here);
        if !pack[zone].on_clear.is_empty()
            && !left.any(|(_, other)| pack[other.kind].body.is_some())
        {
            drop(left);
            self.apply(&pack[zone].on_clear, self.cause(self.actor()));
        }
    }
}
