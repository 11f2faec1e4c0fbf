//! Statuses, on a player or a monster alike.

use std::collections::BTreeMap;

use super::fighter::Fighter;
use crate::pack::{Id, Mind, Modifiers, Pack, Status, StatusId, Threat};
use crate::rules::{Party, Rules};
use crate::sorting::Sort;
use crate::state::{Event, Intent, State};
use crate::world::ThingId;

#[inline(always)]
fn borne_by(
    statuses: &BTreeMap<(ThingId, StatusId), Option<u32>>,
    thing: ThingId,
) -> impl Iterator<Item = (StatusId, Option<u32>)> + Clone {
    // Even an empty map takes a while to search.
    let from_first = if statuses.is_empty() {
        Default::default()
    } else {
        statuses.range((thing, StatusId::from_index(0))..)
    };
    from_first
        .take_while(move |((bearer, _), _)| *bearer == thing)
        .map(|(&(_, status), &turns)| (status, turns))
}

impl State {
    /// Each with the turns that it has left, unless it lasts until it is cured.
    #[inline(always)]
    pub fn statuses_of(
        &self,
        thing: ThingId,
    ) -> impl Iterator<Item = (StatusId, Option<u32>)> + Clone {
        borne_by(&self.statuses, thing)
    }

    #[inline]
    pub fn modifiers(&self, pack: &Pack, thing: ThingId) -> Modifiers {
        match self.seat_of(thing) {
            Some(seat) => self.player(seat).powers.modifiers,
            None if self.statuses.is_empty() && !pack.needs.influences => Modifiers::default(),
            None => {
                let own = Fighter::of_kind(pack[self.world[thing].kind].body.as_ref()).modifiers;
                let each = self.statuses_of(thing).map(|(it, _)| {
                    pack[it].modifiers.plus(pack.modifiers_of(&pack[it].influence), 1)
                });
                each.fold(own, |sum, more| sum.plus(more, 1))
            }
        }
    }

    /// Whether a creature is in the air, by its nature or by a status.
    #[inline]
    pub fn is_aloft(&self, pack: &Pack, thing: ThingId, mind: &Mind) -> bool {
        mind.flies
            || !self.statuses.is_empty() && self.statuses_of(thing).any(|(it, _)| pack[it].flies)
    }

    pub fn add_up_powers(&mut self, pack: &Pack, seat: usize) {
        let player = &mut self.players[seat];
        player.add_up(pack, borne_by(&self.statuses, player.actor).map(|(status, _)| status));
    }
}

impl Rules<'_> {
    /// A change of the most hit points heals nobody, though those that are gained for good come whole, as a level's do.
    pub fn refresh_player(&mut self) {
        let (pack, actor) = (self.pack, self.actor());
        let (before, hp) = (self.player().max_hp(pack), self.state.world[actor].hp);
        self.state.add_up_powers(pack, self.seat.index());
        self.chain.add_work(pack.counters.len() + self.state.statuses_of(actor).count());
        let after = self.player().max_hp(pack);
        let gain = if self.is_growing && hp > 0 { after.saturating_sub(before) } else { 0 };
        self.state.world.set_hp(actor, hp.saturating_add(gain).min(after));
    }

    fn refresh_bearer(&mut self, thing: ThingId, changed: StatusId) {
        let Status { modifiers, flies, influence, .. } = &self.pack[changed];
        if *modifiers == Modifiers::default() && !flies && influence.stats.is_empty() {
            return;
        }
        match self.state.seat_of(thing) {
            Some(seat) => self.as_seat(seat, Self::refresh_player),
            None => {
                self.chain.add_work(self.state.statuses_of(thing).count());
                let hp = self.state.world[thing].hp.min(self.state.max_hp(self.pack, thing));
                self.state.world.set_hp(thing, hp);
            }
        }
    }

    /// One that is borne already lasts as long as the longer of the two.
    pub fn afflict(&mut self, thing: ThingId, status: StatusId, percent: u32) {
        let (kind, threat) = (self.state.world[thing].kind, Threat::Status(status));
        let resistance = if self.pack.needs.influences {
            self.situation().resistance(Party::Thing(thing), threat)
        } else {
            0
        };
        if self.happens(resistance.max(0) as u32, thing != self.actor()) {
            return self.tell(Event::Resisted { thing, kind, threat, percent: resistance });
        }
        let (turns, borne) = (
            self.pack[status].turns_at(percent),
            self.state.statuses.get(&(thing, status)).copied(),
        );
        self.state.statuses.insert((thing, status), turns.max(borne.flatten()));
        let can_lapse = !(self.pack[status].skips_percent.is_zero()
            && self.pack[status].strays_percent.is_zero());
        if can_lapse && !self.chain.unfelt().contains(&(thing, status)) {
            self.chain.later().unfelt.push((thing, status));
        }
        let is_cut_short = |it: &Intent| {
            self.pack[it.skill].skill.as_ref().is_some_and(|skill| skill.warns)
                && self.pack[status].forbids.0.binary_search(&it.skill).is_ok()
        };
        if self.state.intents.get(&thing).is_some_and(is_cut_short) {
            self.state.intents.remove(&thing);
        }
        if borne.is_none() {
            self.tell(Event::Afflicted { thing, kind, status });
            self.refresh_bearer(thing, status);
        }
    }

    /// With no event, as when their bearer is gone.
    pub fn forget_statuses(&mut self, thing: ThingId) {
        while let Some((status, _)) = { self.state.statuses_of(thing).next() } {
            self.state.statuses.remove(&(thing, status));
        }
    }

    /// A flier comes down only where it can stand. Says whether the status ended.
    pub fn cure(&mut self, thing: ThingId, status: StatusId) -> bool {
        let must_last = self.pack[status].flies
            && thing == self.actor()
            && self.situation().check_landing().is_err();
        let has_ended = !must_last && self.state.statuses.remove(&(thing, status)).is_some();
        if has_ended {
            self.tell(Event::Cured { thing, kind: self.state.world[thing].kind, status });
            self.refresh_bearer(thing, status);
        }
        has_ended
    }

    /// A turn of the statuses of some bearers. The player's come first, since a save does not keep their
    /// place among the things. Time stands still for those in other zones.
    #[inline]
    pub fn bear_statuses(&mut self, is_due: impl Fn(ThingId) -> bool) {
        if self.state.statuses.is_empty() {
            return;
        }
        let (pack, actor, world) = (self.pack, self.actor(), &self.state.world);
        let is_timed = |(&key, turns): (&(ThingId, StatusId), &Option<u32>)| {
            (is_due(key.0)
                && world[key.0].zone == world[actor].zone
                && (turns.is_some() || !pack[key.1].on_turn.is_empty()))
            .then_some(key)
        };
        let mut borne: Vec<(ThingId, StatusId)> =
            self.state.statuses.iter().filter_map(is_timed).collect();
        borne.order_by(|&(thing, _)| thing != actor);
        for key @ (thing, status) in borne {
            if self.chain.is_spent() {
                break;
            }
            let Some(turns) = self.state.statuses.get_mut(&key) else { continue };
            *turns = turns
                .map(|turns| turns.saturating_sub((!self.chain.unfelt().contains(&key)).into()));
            self.as_seat(self.state.seat_of(thing).unwrap_or(self.seat), |rules| {
                rules.apply(&pack[status].on_turn, rules.cause(thing));
                if rules.state.statuses.get(&key) == Some(&Some(0)) && rules.cure(thing, status) {
                    rules.apply(&pack[status].on_end, rules.cause(thing));
                }
            });
        }
    }
}
