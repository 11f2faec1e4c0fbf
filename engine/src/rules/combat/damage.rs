//! The one rule for losing hit points, whoever loses them and to whatever.

use super::attacks::Edge;
use super::blow::Blow;
use crate::pack::{Amount, Mark, Moment, Threat};
use crate::rules::{Cause, Party, Rules};
use crate::state::{Event, Origin, Outcome};
use crate::world::{Presence, Thing, ThingId};

impl Rules<'_> {
    /// Rolls a blow, and says whether it landed.
    pub fn land_blow(
        &mut self,
        (roll, element): Edge,
        by: Option<ThingId>,
        thing: ThingId,
    ) -> bool {
        let (pack, seat, kind) =
            (self.pack, self.state.seat_of(thing), self.state.world[thing].kind);
        let striker = by.map(|by| self.state.fighter(pack, by));
        self.chain.dealt = 0;
        self.wake(thing);
        let blow = Blow::new(
            self.situation().against(Party::Thing(thing), roll, element),
            striker.as_ref(),
            &self.state.fighter(pack, thing),
        );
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
        if let Some(threat) = element.map(Threat::Element)
            && let percent = self.situation().resistance(Party::Thing(thing), threat)
            && percent != 0
        {
            self.tell(Event::Resisted { thing, kind, threat, percent });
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
        self.chain.dealt = before - hp;
        if hp == 0 {
            self.fall(thing, by);
        } else if by.is_some()
            && amount > 0
            && !std::mem::replace(&mut self.chain.is_retaliating, true)
        {
            self.react(Moment::Hurt, |rules| Cause { foe: by, ..rules.cause(thing) });
            self.chain.is_retaliating = false;
        }
        true
    }

    /// A fighter has lost their last hit point.
    fn fall(&mut self, thing: ThingId, by: Option<ThingId>) {
        if self.chain.dying == Some(thing) {
            return;
        }
        let (other, kind) = (self.chain.dying.replace(thing), self.state.world[thing].kind);
        self.react(Moment::Death, |rules| Cause { foe: by, ..rules.cause(thing) });
        self.chain.dying = other;
        let (fallen, dealt) = (&self.state.world[thing], self.chain.dealt);
        match self.state.seat_of(thing) {
            _ if (fallen.hp, fallen.kind, fallen.presence) != (0, kind, Presence::Here) => {}
            // They get up once the deed is over.
            Some(seat) if self.state.player(seat).story.checkpoint.is_some() => {}
            Some(seat) => self.end_game(seat, Outcome::Lost),
            None => self.defeat(thing),
        }
        self.chain.dealt = dealt;
    }

    /// What another's blow does to the player besides its damage.
    fn feel_blow(&mut self, rolled: u32) {
        self.player().powers.was_hit = true;
        self.change_gauges(|gauge, value| value.saturating_sub(gauge.lost_when_hit));
        let armor = self.situation().player.bag.armor(self.pack, 1);
        for slot in armor.into_iter().filter(|_| rolled > 0) {
            if self.wear(slot, 1) && self.player().bag.in_hand() == Some(slot) {
                self.hold(None);
            }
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
        self.remove_monster(thing, true);
        self.tell(Event::Defeated { thing, kind });
        self.apply_spoils(pack[kind].spoils(), cause);
        self.react(Moment::Kill, |rules| Cause {
            source: cause.source,
            ..rules.cause(rules.actor())
        });
    }

    /// It may have been its zone's last. `counts` if it does for a goal, as one that will not be met again must.
    pub fn remove_monster(&mut self, thing: ThingId, counts: bool) {
        let monster @ Thing { kind, zone, .. } = self.state.world[thing];
        self.take_off_map(thing);
        self.foe = self.foe.filter(|&foe| foe != thing);
        self.player().fight.foes.retain(|foe| *foe != thing);
        if counts {
            self.mark(Mark::Kind(kind));
        }
        if !self.pack[zone].on_clear.is_empty() && !monster.is_off_map() {
            self.chain.later().thinned.insert(zone);
        }
    }
}
