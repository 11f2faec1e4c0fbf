//! Using skills, and blows that are struck on the map.

use super::counters::percent_with;
use super::effects::Cause;
use super::{Event, Refusal, Rules, Situation, TICKS_PER_TURN};
use crate::pack::{Amount, Area, Buildup, CounterId, Direction, Effect, Id, Pos, Skill, Verb};
use crate::world::{Aim, Presence, ThingId, in_sight, is_within};

const MOST_THRIFT: i32 = 75;

/// Actions in a row that went on one skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Streak {
    /// The skill.
    pub skill: CounterId,
    /// How many times it was used.
    pub uses: u32,
    /// How many times it has been charged since.
    pub charges: u32,
}

/// What a skill would do if it were used now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The tiles that it would reach.
    pub tiles: Vec<Pos>,
    /// The monsters on them.
    pub foes: Vec<ThingId>,
    /// Its blow, with all that adds to it.
    pub damage: Amount,
}

impl<'a> Situation<'a> {
    fn streak(&self, skill: CounterId) -> Streak {
        self.player.powers.streak.filter(|streak| streak.skill == skill).unwrap_or(Streak {
            skill,
            uses: 0,
            charges: 0,
        })
    }

    /// A skill's amounts as a percentage of those written: its level, its combo and its charge.
    fn percent(&self, id: CounterId, skill: &Skill) -> u32 {
        let built = |buildup: Option<Buildup>, steps: u32| {
            buildup.map_or(0, |each| each.percent.saturating_mul(steps.min(each.most)))
        };
        let streak = self.streak(id);
        let extra =
            built(skill.combo, streak.uses).saturating_add(built(skill.charge, streak.charges));
        Amount::scale(skill.percent_at(self.player.powers[id]), extra.saturating_add(100))
    }

    /// What one use takes, after thrift.
    pub fn cost(&self, skill: &'a Skill) -> impl Iterator<Item = (CounterId, u32)> + use<'a> {
        let (pack, percent) = (
            self.pack,
            percent_with(-self.player.powers.modifiers.thrift_percent.clamp(-1000, MOST_THRIFT)),
        );
        let refills = move |counter: CounterId| {
            pack[counter].gauge.as_ref().is_some_and(|gauge| gauge.refill > 0)
        };
        skill.cost.iter().map(move |&(counter, cost)| {
            (counter, if refills(counter) { Amount::scale(cost, percent) } else { cost })
        })
    }

    pub fn cooldown(&self, id: CounterId) -> u32 {
        self.player.powers.ready_at[id.index()]
            .saturating_sub(self.state.clock.now)
            .div_ceil(TICKS_PER_TURN) as u32
    }

    fn check_known(&self, id: CounterId) -> Result<&'a Skill, Refusal> {
        let skill = self.pack[id]
            .skill
            .as_ref()
            .filter(|_| self.player.powers[id] > 0)
            .ok_or(Refusal::UnknownSkill(id))?;
        match self.cooldown(id) {
            0 => self.check_all(&skill.when).map(|()| skill),
            turns => Err(Refusal::CoolingDown { skill: id, turns }),
        }
    }

    fn check_cost(&self, skill: &'a Skill) -> Result<(), Refusal> {
        let short = self.cost(skill).find(|&(counter, need)| self.player.powers[counter] < need);
        short.map_or(Ok(()), |(counter, need)| {
            Err(Refusal::TooLow { counter, have: self.player.powers[counter], need })
        })
    }

    /// A skill that has been charged is paid for.
    pub fn check_cast(&self, id: CounterId, direction: Option<Direction>) -> Result<Aim, Refusal> {
        let skill = self.check_known(id)?;
        if self.streak(id).charges == 0 {
            self.check_cost(skill)?;
        }
        if skill.effects.iter().any(|effect| matches!(effect.verb, Verb::Cure(status) if self.pack[status].flies && effect.area == Area::Actor)) {
            self.check_landing()?;
        }
        match (self.aim(skill, direction), skill.lead().map(|lead| self.area_of(lead))) {
            (Aim { target: None, .. }, Some(Area::Target(range, _))) => {
                Err(Refusal::NoTarget(range.into()))
            }
            (aim, _) => Ok(aim),
        }
    }

    pub fn check_charge(&self, id: CounterId) -> Result<(), Refusal> {
        let skill = self.check_known(id)?;
        match skill.charge {
            None => Err(Refusal::CannotCharge(id)),
            Some(charge) if self.streak(id).charges >= charge.most => {
                Err(Refusal::FullyCharged(id))
            }
            Some(_) => self.check_cost(skill),
        }
    }

    /// The nearest monster in sight, and of those one that is after the player.
    pub fn nearest_foe(&self, range: u32) -> Option<Pos> {
        let (here, map, reach) = (self.actor.pos, self.map(), range.min(64) as i16);
        let square =
            (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| here.offset(dx, dy)));
        let foes = square
            .filter_map(|pos| Some((pos, self.foe_at(pos)?)))
            .filter(|&(pos, _)| is_within(here, pos, range) && in_sight(self.pack, map, here, pos));
        foes.min_by_key(|&(pos, foe)| (!self.is_pursuing(foe), pos.distance(here)))
            .map(|(pos, _)| pos)
    }

    pub fn foe_at(&self, pos: Pos) -> Option<ThingId> {
        self.map()
            .get(pos)?
            .thing
            .filter(|&thing| self.pack[self.state.world[thing].kind].body.is_some())
    }

    /// With no direction given, it is the one that reaches most foes, and else the way that the player faces.
    fn aim(&self, skill: &Skill, direction: Option<Direction>) -> Aim {
        let facing = self.player.powers.facing;
        let aim = Aim { direction: direction.unwrap_or(facing), target: None };
        match skill.lead().map(|lead| (lead, self.area_of(lead))) {
            Some((_, Area::Target(range, _))) => {
                Aim { target: self.nearest_foe(range.into()), ..aim }
            }
            Some((lead, area)) if area.is_aimed() && direction.is_none() => {
                let foes = |aim| {
                    self.reach(lead, aim).into_iter().filter_map(|pos| self.foe_at(pos)).count()
                };
                let aims = Direction::ALL
                    .into_iter()
                    .chain([facing])
                    .map(|direction| Aim { direction, ..aim });
                aims.max_by_key(|&aim| foes(aim)).unwrap_or(aim)
            }
            _ => aim,
        }
    }

    fn reach(&self, effect: &Effect, aim: Aim) -> Vec<Pos> {
        self.spread(effect, (self.actor.zone, self.actor.pos), aim).tiles()
    }

    /// A skill's blow with all that adds to it now.
    fn blow(&self, id: CounterId) -> Option<Amount> {
        let skill = self.pack[id].skill.as_ref()?;
        Some(
            skill
                .blow()?
                .0
                .at_percent(self.percent(id, skill))
                .at_percent(percent_with(self.player.powers.modifiers.damage_percent)),
        )
    }

    /// The same in a long fight: whatever has gone before, with half of its combo.
    pub fn usual_blow(&self, id: CounterId) -> Option<Amount> {
        let (skill, powers) = (self.pack[id].skill.as_ref()?, &self.player.powers);
        let combo = skill
            .combo
            .map_or(0, |combo| combo.percent.saturating_mul(combo.most) / 2)
            .saturating_add(100);
        Some(
            [skill.percent_at(powers[id]), combo, percent_with(powers.modifiers.damage_percent)]
                .into_iter()
                .fold(skill.blow()?.0, Amount::at_percent),
        )
    }

    pub fn forecast(&self, id: CounterId, direction: Option<Direction>) -> Option<Forecast> {
        let skill = self.pack[id].skill.as_ref()?;
        let tiles = self.reach(skill.lead()?, self.aim(skill, direction));
        Some(Forecast {
            foes: tiles.iter().filter_map(|&pos| self.foe_at(pos)).collect(),
            tiles,
            damage: self.blow(id).unwrap_or_default(),
        })
    }

    /// The slot of the weapon that a blow on the map uses: the strongest.
    pub fn best_weapon(&self) -> Option<usize> {
        let bag = &self.player.bag;
        bag.sound_weapons(self.pack).min_by_key(|&slot| {
            std::cmp::Reverse(self.pack[bag.stacks()[slot].item].weapon.map(Amount::double_mean))
        })
    }
}

impl Rules<'_> {
    fn pay(&mut self, skill: &Skill) {
        let costs: Vec<(CounterId, u32)> = self.situation().cost(skill).collect();
        self.player().powers.has_paid |= !costs.is_empty();
        costs.into_iter().for_each(|(counter, cost)| {
            self.change_counter(counter, |value| value.saturating_sub(cost))
        });
    }

    pub fn charge(&mut self, id: CounterId) {
        let (Some(skill), streak) = (&self.pack[id].skill, self.situation().streak(id)) else {
            return;
        };
        self.pay(skill);
        self.player().powers.streak = Some(Streak { charges: streak.charges + 1, ..streak });
        self.tell(Event::Charged { skill: id, charges: streak.charges + 1 });
    }

    pub fn cast(&mut self, id: CounterId, aim: Aim) {
        let Some(skill) = &self.pack[id].skill else { return };
        let (streak, percent, actor) =
            (self.situation().streak(id), self.situation().percent(id, skill), self.actor());
        if streak.charges == 0 {
            self.pay(skill);
        }
        let (powers, uses) = (&mut self.player().powers, streak.uses.saturating_add(1));
        (powers.streak, powers.facing) =
            (Some(Streak { skill: id, uses, charges: 0 }), aim.direction);
        if skill.cooldown > 0 && uses >= skill.sustain {
            self.end_streak();
        }
        self.unleash(id, Cause { aim, percent, ..self.cause(actor) });
    }

    /// The part of a skill that is the same for a monster.
    pub(super) fn unleash(&mut self, id: CounterId, cause: Cause) {
        let (Some(skill), thing) = (&self.pack[id].skill, cause.actor) else { return };
        self.tell(Event::Cast { thing, kind: self.state.world[thing].kind, skill: id });
        for pos in skill
            .lead()
            .filter(|lead| !matches!(lead.verb, Verb::Spawn(..)))
            .map(|lead| self.tiles(lead, cause))
            .unwrap_or_default()
        {
            self.tell(Event::Swept { pos });
        }
        self.apply(&skill.effects, cause);
    }

    /// A skill's cooldown starts when the player stops using it. Charges are lost.
    pub(super) fn end_streak(&mut self) {
        let (pack, now, powers) = (self.pack, self.state.clock.now, &mut self.player().powers);
        if let Some(Streak { skill, uses: 1.., .. }) = powers.streak.take() {
            let turns = pack[skill].skill.as_ref().map_or(0, |skill| skill.cooldown);
            powers.ready_at[skill.index()] =
                if turns == 0 { 0 } else { now.saturating_add(u64::from(turns) * TICKS_PER_TURN) };
        }
    }

    /// A blow on the map with the best weapon, or with bare hands.
    pub fn swing(&mut self, foe: ThingId) {
        let (pack, slot) = (self.pack, self.situation().best_weapon());
        let damage = slot.and_then(|slot| pack[self.player().bag.stacks()[slot].item].weapon);
        slot.into_iter().for_each(|slot| _ = self.wear(slot, 1));
        if self.state.world[foe].presence == Presence::Here {
            self.strike(self.actor(), foe, damage.unwrap_or(pack.fight.unarmed_damage));
        }
    }
}
