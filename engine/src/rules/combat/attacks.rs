//! What a fighter does with an action, in the fight scene and on the map alike.

use std::cmp::Reverse;

use crate::pack::{Amount, Area, Body, CounterId, Direction, Pos, pace_percent};
use crate::rules::{Action, Cause, Rules, Situation, ticks_at_speed};
use crate::state::{Event, Intent, Refusal, TICKS_PER_TURN};
use crate::world::{Aim, Presence, Thing, ThingId, is_within};

impl Situation<'_> {
    /// The slots of the unbroken weapons, in the order of their use: the one in hand, and then the strongest.
    pub fn weapons_in_order(&self) -> Vec<usize> {
        let mut slots: Vec<usize> = self.player.bag.sound_weapons(self.pack).collect();
        slots.sort_by_key(|&slot| {
            (
                self.player.bag.in_hand() != Some(slot),
                Reverse(self.weapon_roll(Some(slot)).double_mean()),
            )
        });
        slots
    }

    /// What is rolled for a blow with the weapon in a slot, or with bare hands.
    pub fn weapon_roll(&self, slot: Option<usize>) -> Amount {
        let weapon = slot.and_then(|slot| self.pack[self.player.bag.stacks()[slot].item].weapon);
        weapon.unwrap_or(self.pack.fight.unarmed_damage)
    }

    /// The skill that a move onto a monster uses, in place of any weapon.
    pub fn strike(&self) -> Option<CounterId> {
        self.pack.player.strike.filter(|_| self.pack.fight.on_map)
    }

    /// Whether the player has a weapon, or hands that will do for one.
    pub fn check_armed(&self) -> Result<(), Refusal> {
        let has_weapon = self.player.bag.sound_weapons(self.pack).next().is_some();
        if has_weapon || !self.pack.fight.unarmed_damage.is_zero() {
            Ok(())
        } else {
            Err(Refusal::NoWeapon)
        }
    }

    /// How a monster would aim a skill to reach the player, if it can.
    fn aim_from(&self, from: Pos, id: CounterId) -> Option<Aim> {
        let (skill, target) = (self.pack[id].skill.as_ref()?, self.actor.pos);
        self.check_all(&skill.when).ok()?;
        let mut aims =
            Direction::ALL.into_iter().map(|direction| Aim { direction, target: Some(target) });
        match skill.lead().map(|lead| (lead, self.area_of(lead))) {
            Some((_, Area::Target(range, _))) => {
                aims.next().filter(|_| is_within(from, target, range.into()))
            }
            Some((lead, _)) if skill.roll().is_some() => {
                aims.find(|&aim| self.spread(lead, (self.actor.zone, from), aim).contains(target))
            }
            _ => aims.next(),
        }
    }
}

impl<'a> Rules<'a> {
    /// The player's blow with the weapon in hand, or else the strongest, or else bare hands.
    pub fn attack(&mut self, foe: ThingId) {
        let (at, was_in_hand) = (self.situation(), self.situation().player.bag.in_hand());
        let slot = was_in_hand.or_else(|| at.weapons_in_order().first().copied());
        let roll = at.weapon_roll(slot);
        // The bag follows what is in hand, and the spoils may move it to another slot.
        self.player().bag.set_in_hand(slot);
        self.land_blow(roll, Some(self.actor()), foe);
        let broke = self.player().bag.in_hand().is_some_and(|slot| self.wear(slot, 1));
        if broke || was_in_hand.is_none() {
            self.player().bag.set_in_hand(None);
        }
    }

    /// A monster's plain blow at the player, and whatever comes with it.
    pub fn strike_player(&mut self, monster: ThingId, body: &'a Body) {
        let player = self.actor();
        if self.is_standing() && self.land_blow(body.damage, Some(monster), player) {
            self.apply(&body.on_hit, Cause { foe: Some(player), ..self.cause(monster) });
        }
    }

    /// The player moves onto a monster that is not fought.
    pub fn touch(&mut self, foe: ThingId) {
        let effects = self.pack[self.state.world[foe].kind]
            .body
            .as_ref()
            .map_or(&[][..], |body| &body.on_touch);
        self.apply(effects, Cause { foe: Some(self.actor()), ..self.cause(foe) });
    }

    /// A monster's action begins. Says whether it has rested enough to use a skill.
    #[inline]
    pub fn count_down_rest(&mut self, monster: ThingId) -> bool {
        let rest = self.state.world[monster].rest;
        if rest > 0 {
            self.state.world.edit(monster).rest =
                rest.saturating_sub(self.pack.step_turns() as u16);
        }
        rest == 0
    }

    /// Says whether the monster had given warning of a skill, and has now used it.
    #[inline]
    pub fn keep_promise(&mut self, monster: ThingId) -> bool {
        let intents = &mut self.state.intents;
        let intent = if intents.is_empty() { None } else { intents.remove(&monster) };
        intent.inspect(|&intent| self.use_skill(monster, intent)).is_some()
    }

    /// Says whether any of its skills reaches the player, in which case it uses or warns of one.
    pub fn try_skills(&mut self, monster: ThingId, body: &Body) -> bool {
        let (at, Thing { pos, kind, .. }) = (self.situation(), self.state.world[monster]);
        let aimed = |&skill: &CounterId| Some(Intent { skill, aim: at.aim_from(pos, skill)? });
        let mut usable: Vec<Intent> = body.skills.iter().filter_map(aimed).collect();
        let Some(intent) = self.state.moves.draw(&mut usable) else { return false };
        if self.pack[intent.skill].skill.as_ref().is_some_and(|skill| skill.warns) {
            self.state.intents.insert(monster, intent);
            // However fast it is, the player gets an action first.
            self.state.world.edit(monster).energy = 0;
            self.tell(Event::Warned { thing: monster, kind, skill: intent.skill });
        } else {
            self.use_skill(monster, intent);
        }
        true
    }

    fn use_skill(&mut self, id: ThingId, Intent { skill, aim }: Intent) {
        let turns = self.pack[skill].skill.as_ref().map_or(0, |skill| skill.cooldown);
        self.state.world.edit(id).rest = turns.try_into().unwrap_or(u16::MAX);
        self.unleash(skill, Cause { aim, ..self.cause(id) });
    }

    /// A round of the fight scene begins. For the two fighters it is a turn, while the map stands still.
    pub fn begin_round(&mut self, action: Action) {
        self.begin_action(action);
        let now = self.state.clock.now;
        for ready_at in self.player().powers.ready_at.iter_mut().filter(|tick| **tick > now) {
            *ready_at = ready_at.saturating_sub(TICKS_PER_TURN).max(now);
        }
    }

    /// The foe's answer, and then a turn of both fighters' statuses and of the player's gauges. One
    /// that is slowed, or that faces a hastened player, does not answer in every round.
    pub fn end_round(&mut self, foe: ThingId, body: &'a Body) {
        let (player, kind) = (self.actor(), self.state.world[foe].kind);
        let ticks = ticks_at_speed(self.pack, self.player().powers.modifiers.speed_percent);
        let pace = pace_percent(self.state.modifiers(self.pack, foe));
        for _ in 0..self.gain_actions(foe, ticks as u32 * pace) {
            let is_rested = !body.skills.is_empty() && self.count_down_rest(foe);
            let monster = &self.state.world[foe];
            if self.is_standing()
                && (monster.presence, monster.kind, monster.zone)
                    == (Presence::Here, kind, self.situation().actor.zone)
                && !self.keep_promise(foe)
                && !(is_rested && self.try_skills(foe, body))
            {
                self.strike_player(foe, body);
            }
        }
        self.bear_statuses(|bearer| bearer == foe || bearer == player);
        self.refill_gauges();
    }
}
