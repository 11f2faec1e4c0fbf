//! Plain blows, in the fight scene and on the map alike.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::blow::Blow;
use super::fighter::Fighter;
use crate::pack::{Amount, Body, CounterId, ElementId, Moment, Status, StatusId};
use crate::rules::{Cause, FIGHTS, Parties, Party, Rules, Situation};
use crate::sorting::Sort;
use crate::state::{Event, Refusal, Stack};
use crate::world::{Presence, ThingId};

/// What a plain blow is struck with.
pub(crate) type Edge = (Amount, Option<ElementId>);

impl Situation<'_> {
    /// Why a stack cannot be struck with as it is, if it cannot.
    pub fn check_weapon(&self, stack: &Stack) -> Result<(), Refusal> {
        let item = &self.pack[stack.item];
        match item.weapon {
            None => Err(Refusal::NotAWeapon(stack.item)),
            Some(_) if stack.is_broken() => Err(Refusal::Broken(stack.item)),
            Some(_) if !item.worn.is_empty() && stack.worn == 0 => {
                Err(Refusal::NotWorn(stack.item))
            }
            Some(_) => self.check_all(&item.when),
        }
    }

    /// The slots of those that can.
    pub fn weapons(&self) -> impl Iterator<Item = usize> + Clone {
        let stacks = self.player.bag.stacks().iter().enumerate();
        stacks
            .filter(|(_, it)| self.pack[it.item].weapon.is_some() && self.check_weapon(it).is_ok())
            .map(|(slot, _)| slot)
    }

    /// The same in the order of their use: the one in hand, and then the strongest.
    pub fn weapons_in_order(&self, foe: Party) -> SmallVec<[usize; 4]> {
        let slots: SmallVec<_> = self.weapons().collect();
        if slots.len() < 2 {
            return slots;
        }
        let rank = |slot| {
            (
                self.player.bag.in_hand() != Some(slot),
                Reverse(self.weapon_roll(Some(slot), foe).0.mean_hundredths()),
            )
        };
        let mut ranked =
            SmallVec::<[_; 4]>::from_iter(slots.into_iter().map(|slot| (rank(slot), slot)));
        ranked.order_by(|it| it.0);
        ranked.into_iter().map(|it| it.1).collect()
    }

    fn edge(&self, slot: Option<usize>) -> Edge {
        let item = slot.map(|slot| &self.pack[self.player.bag.stacks()[slot].item]);
        item.and_then(|item| Some((item.weapon?, item.element)))
            .unwrap_or((self.pack.fight.unarmed_damage, None))
    }

    /// What is rolled for a blow with the weapon in a slot, or with bare hands, and the chance that it lands.
    #[inline]
    pub fn weapon_roll(&self, slot: Option<usize>, foe: Party) -> (Amount, u32) {
        if !self.pack.has_rich_fights() {
            return (self.edge(slot).0, 100);
        }
        let holder = self.holding(slot);
        Situation { player: &holder, ..*self }
            .plain_roll(self.edge(slot), Parties::of(self.own_party(), foe))
    }

    /// The same for anyone's plain blow, with its criticals and what the victim resists.
    pub fn plain_roll(&self, (damage, element): Edge, parties: Parties) -> (Amount, u32) {
        let (fight, mut roll) = (&self.pack.fight, self.size(damage, &parties));
        if let percent @ 1.. = self.percent_of(fight.critical_percent, &parties) {
            let critical =
                fight.critical_damage.map_or(roll.at_percent(200), |it| self.size(it, &parties));
            let mean = (critical.mean_hundredths() * u64::from(percent)
                + roll.mean_hundredths() * u64::from(100 - percent))
                / 100;
            let usual = if percent == 100 { critical } else { roll };
            roll = Amount::between(usual.low.min(critical.low), usual.high.max(critical.high))
                .with_mean(mean);
        }
        (
            self.against(parties.foe, roll, element),
            fight.hit_percent.map_or(100, |it| self.percent_of(it, &parties)),
        )
    }

    /// Someone as they stand now. Nobody has no defence.
    pub fn fighter(&self, party: Party) -> Fighter {
        match party.thing() {
            Some(thing) if thing == self.player.actor => {
                self.state.fighter_of(self.pack, thing, Some(self.player))
            }
            Some(thing) => self.state.fighter(self.pack, thing),
            None => {
                Fighter::of_kind(self.kind_of(party).and_then(|kind| self.pack[kind].body.as_ref()))
            }
        }
    }

    pub fn blow_with(&self, slot: Option<usize>, foe: Party) -> Blow {
        let ((roll, hit_percent), holder) = (self.weapon_roll(slot, foe), self.holding(slot));
        let striker = self.state.fighter_of(self.pack, self.player.actor, Some(&holder));
        Blow::new(roll, Some(&striker), &self.fighter(foe)).aimed(hit_percent)
    }

    /// A monster's plain blow at the player.
    pub fn blow_of(&self, foe: Party) -> Option<Blow> {
        let body = self.pack[self.kind_of(foe)?].body.as_ref()?;
        let (roll, hit_percent) =
            self.plain_roll((body.damage, body.element), Parties::of(foe, self.own_party()));
        Some(
            Blow::new(roll, Some(&self.fighter(foe)), &self.fighter(self.own_party()))
                .aimed(hit_percent),
        )
    }

    /// The skill that a move onto a monster uses, in place of any weapon.
    pub fn strike(&self) -> Option<CounterId> {
        self.pack.player.strike.filter(|_| self.fights_on_map())
    }

    /// Whether the player has a weapon, or hands that will do for one.
    pub fn check_armed(&self) -> Result<(), Refusal> {
        if self.weapons().next().is_some() || !self.pack.fight.unarmed_damage.is_zero() {
            return Ok(());
        }
        let mut sound = self
            .player
            .bag
            .stacks()
            .iter()
            .filter(|it| self.pack[it.item].weapon.is_some() && !it.is_broken());
        sound.try_for_each(|stack| self.check_weapon(stack)).and(Err(Refusal::NoWeapon))
    }
}

impl<'a> Rules<'a> {
    /// With the weapon in hand, or else the strongest, or else bare hands.
    pub fn attack(&mut self, foe: ThingId) {
        let (at, was_in_hand) = (self.situation(), self.situation().player.bag.in_hand());
        let slot = was_in_hand.or_else(|| at.weapons_in_order(Party::Thing(foe)).first().copied());
        let edge = at.edge(slot);
        // The bag follows what is in hand, and the spoils may move it to another slot.
        self.hold(slot);
        self.land_plain_blow(edge, self.actor(), foe);
        let broke = self.player().bag.in_hand().is_some_and(|slot| self.wear(slot, 1));
        if broke || was_in_hand.is_none() {
            self.hold(None);
        }
    }

    /// A monster's plain blow at the player, and whatever comes with it.
    pub fn strike_player(&mut self, monster: ThingId, body: &'a Body) {
        let player = self.actor();
        if self.is_standing()
            && self.land_plain_blow((body.damage, body.element), monster, player)
            && self.state.world[monster].presence == Presence::Here
            && (!body.on_hit.is_empty() || self.chain.pending.is_some())
        {
            self.apply(&body.on_hit, Cause { foe: Some(player), ..self.cause(monster) });
        }
    }

    /// Says whether it landed.
    fn land_plain_blow(
        &mut self,
        (mut damage, element): Edge,
        by: ThingId,
        victim: ThingId,
    ) -> bool {
        let (fight, is_at_player) = (&self.pack.fight, victim == self.actor());
        let parties = |_: &Self| Parties::of(Party::Thing(by), Party::Thing(victim));
        let (striker, kind) = (self.state.world[by].kind, self.state.world[victim].kind);
        if self.pack.needs.guards
            && let Some(way) = self.state.world[by].pos.way_to(self.state.world[victim].pos)
        {
            self.turn_to(by, way);
            if self.keeps_off(victim, way, None) {
                return false;
            }
        }
        if let Some(chance) = fight.hit_percent {
            let percent = self.percent_of(chance, parties, FIGHTS);
            if !self.happens(percent, is_at_player) {
                self.tell(Event::Dodged { thing: victim, kind });
                return false;
            }
        }
        let (percent, mut share) = (self.percent_of(fight.critical_percent, parties, FIGHTS), 100);
        if self.happens(percent, is_at_player) {
            self.tell(Event::Critical { thing: by, kind: striker });
            (damage, share) = fight.critical_damage.map_or((damage, 200), |own| (own, 100));
        }
        let roll = self.pin(damage, parties, FIGHTS).at_percent(share);
        let has_landed = self.land_blow((roll, element), Some(by), victim);
        if has_landed {
            let foe = Some(victim).filter(|&it| self.state.world[it].kind == kind);
            self.react(Moment::Hit, |rules| Cause { foe, ..rules.cause(by) });
        }
        has_landed
    }

    /// The player moves onto a monster that is not fought.
    pub fn touch(&mut self, foe: ThingId) {
        let effects = self.pack[self.state.world[foe].kind]
            .body
            .as_ref()
            .map_or(&[][..], |body| &body.on_touch);
        self.apply(effects, Cause { foe: Some(self.actor()), ..self.cause(foe) });
    }

    /// The status that takes a fighter's next action from them, if one does, with whether it turns it on their own side.
    #[inline]
    pub fn find_lapse(&mut self, thing: ThingId) -> Option<(StatusId, bool)> {
        if !self.pack.needs.lapses {
            return None;
        }
        let (borne, cause) = (
            SmallVec::<[_; 4]>::from_iter(self.state.statuses_of(thing).map(|(status, _)| status)),
            self.cause(thing),
        );
        self.chain.add_work(borne.len() + self.chain.unfelt().len());
        self.chain
            .pending
            .iter_mut()
            .for_each(|it| it.unfelt.retain(|&(bearer, _)| bearer != thing));
        let mut all = [false, true]
            .into_iter()
            .flat_map(|strays| borne.iter().map(move |&status| (status, strays)));
        all.find(|&(status, strays)| {
            let Status { skips_percent, strays_percent, .. } = self.pack[status];
            let percent = self.percent_of(
                if strays { strays_percent } else { skips_percent },
                |rules| rules.parties(cause, None),
                FIGHTS,
            );
            self.happens(percent, false)
        })
    }

    pub fn suffer_lapse(&mut self, thing: ThingId, (status, strays): (StatusId, bool)) {
        let (at, kind) = (self.situation(), self.state.world[thing].kind);
        let edge = self.pack[kind]
            .body
            .as_ref()
            .map_or_else(|| at.edge(at.player.bag.in_hand()), |body| (body.damage, body.element));
        let mut side = at.side_of(thing).to_vec();
        self.tell(if strays {
            Event::Strayed { thing, kind, status }
        } else {
            Event::Skipped { thing, kind, status }
        });
        if let Some(victim) = strays.then(|| self.state.fights.draw(&mut side)).flatten() {
            let roll = self.pin(
                edge.0,
                |_| Parties::of(Party::Thing(thing), Party::Thing(victim)),
                FIGHTS,
            );
            self.land_blow((roll, edge.1), Some(thing).filter(|&it| it != victim), victim);
        }
    }

    /// Says whether a status has taken a fighter's action.
    #[inline]
    pub fn lapses(&mut self, thing: ThingId) -> bool {
        self.find_lapse(thing).map(|lapse| self.suffer_lapse(thing, lapse)).is_some()
    }
}
