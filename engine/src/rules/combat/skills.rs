//! Using skills.

use super::blow::Blow;
use crate::pack::{
    Amount, Area, Asset, Buildup, Consequence, CounterId, Direction, Effect, Id, Pos, Skill,
    percent_with,
};
use crate::rules::{Action, Cause, Parties, Party, Rules, Situation};
use crate::state::{Event, Refusal, Streak, TICKS_PER_TURN};
use crate::world::{Aim, Spread, ThingId, can_see, is_within};

const MOST_THRIFT: i32 = 75;

/// What a skill would do if it were used now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The tiles that it would reach.
    pub tiles: Vec<Pos>,
    /// The monsters on them that it would get at, each with the blow that it would take.
    pub foes: Vec<(ThingId, Blow)>,
    /// Its blow at one that has no defence.
    pub blow: Blow,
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
        let at = *self;
        skill.cost.iter().map(move |&(counter, cost)| {
            let cost = at.size(cost, &at.usual_parties()).low;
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
        self.check_allowed(self.player.actor, |(skills, _)| skills.binary_search(&id).is_ok())?;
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

    /// Whether a skill could be used, whatever would come of it. One that has been charged is paid for.
    /// In the fight scene it is aimed at the foe.
    pub fn check_ready(&self, id: CounterId, direction: Option<Direction>) -> Result<Aim, Refusal> {
        let skill = self.check_known(id)?;
        if self.streak(id).charges == 0 {
            self.check_cost(skill)?;
        }
        let lands = |it| matches!(it, Consequence::Takes(Asset::Status(status), _) if self.pack[status].flies);
        if Effect::accounts_for_actor(&skill.effects).any(lands) {
            self.check_landing()?;
        }
        let foe = self.foe.map(|foe| &self.state.world[foe]);
        if foe.is_some_and(|foe| foe.is_off_map()) {
            return Ok(Aim { direction: self.player.powers.facing, target: None });
        }
        let foe = foe.map(|foe| foe.pos);
        let mut aim = self.aim(skill, foe.map_or(direction, |foe| self.way_to(foe)));
        if let (None, Some(Area::Target(range, _))) =
            (aim.target, skill.lead().map(|it| self.area_of(it)))
        {
            return Err(Refusal::NoTarget(range.into()));
        }
        aim.target = aim.target.map(|nearest| foe.unwrap_or(nearest));
        Ok(aim)
    }

    /// The same, if it would change anything.
    pub fn check_cast(&self, id: CounterId, direction: Option<Direction>) -> Result<Aim, Refusal> {
        let (aim, skill) = (self.check_ready(id, direction)?, self.check_known(id)?);
        // A free blow may glance off, as a weapon's does. In real time it may miss, and so may any that is aimed.
        let is_free = skill.cost.is_empty() && skill.cooldown == 0;
        match self.check_worthwhile(&skill.effects, self.cause_of_cast(id, skill, aim)) {
            Err(Refusal::Warded(_)) if is_free => Ok(()),
            Err(Refusal::NothingInReach)
                if (is_free || direction.is_some()) && self.pack.clock.is_some() =>
            {
                Ok(())
            }
            verdict => verdict,
        }?;
        self.check_price(&skill.effects, None).map(|()| aim)
    }

    fn cause_of_cast(&self, id: CounterId, skill: &Skill, aim: Aim) -> Cause {
        Cause {
            aim,
            percent: self.percent(id, skill),
            foe: self.foe.or_else(|| self.foe_at_hand().filter(|_| skill.needs_foe())),
            ..self.cause(self.player.actor)
        }
    }

    /// Where fights are on the map, a monster beside the player.
    pub fn foe_at_hand(&self) -> Option<ThingId> {
        self.actor
            .pos
            .neighbours()
            .into_iter()
            .take_while(|_| self.pack.fight.on_map)
            .find_map(|pos| self.foe_at(pos))
    }

    /// The way to a tile, if it is beside the player.
    pub fn way_to(&self, pos: Pos) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.actor.pos.step(way) == pos)
    }

    /// What using a skill counts as. One that strikes nobody can be used on the run.
    pub fn action_of(&self, id: CounterId) -> Action {
        match self.pack[id].skill.as_ref().and_then(Skill::roll) {
            Some(_) => Action::Skill(id),
            None => Action::Gesture(id),
        }
    }

    pub fn check_charge(&self, id: CounterId) -> Result<(), Refusal> {
        let skill = self.check_known(id)?;
        match skill.charge {
            None => Err(Refusal::CannotCharge(id)),
            Some(charge) if self.streak(id).charges >= charge.most => {
                Err(Refusal::FullyCharged(id))
            }
            // A foe may yet come within reach of a charged blow.
            Some(_) if skill.lead().is_some() => self.check_cost(skill),
            Some(_) => self.check_cost(skill).and(self.check_cast(id, None).map(drop)),
        }
    }

    /// The nearest monster in sight, and of those one that is after the player.
    pub fn nearest_foe(&self, range: u32) -> Option<Pos> {
        self.nearest_foe_where(range, |_| true)
    }

    fn nearest_foe_where(&self, range: u32, is_wanted: impl Fn(Pos) -> bool) -> Option<Pos> {
        let (here, reach, sees) = (self.actor.pos, range.min(64) as i16, self.eyes());
        let square =
            (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| here.offset(dx, dy)));
        let foes = square.filter_map(|pos| Some((pos, self.foe_at(pos)?))).filter(|&(pos, _)| {
            is_wanted(pos)
                && is_within(here, pos, range)
                && can_see(self.pack, &self.state.world, self.actor.zone, [here, pos])
                && sees(pos)
        });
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
                let is_that_way =
                    |pos| direction.is_none() || self.actor.pos.way_to(pos) == direction;
                Aim { target: self.nearest_foe_where(range.into(), is_that_way), ..aim }
            }
            Some((lead, area)) if area.is_aimed() && direction.is_none() => {
                let spread = self.spread(lead, (self.actor.zone, self.actor.pos), aim);
                let near: Vec<Pos> =
                    spread.square().filter(|&pos| self.foe_at(pos).is_some()).collect();
                let foes = |aim| {
                    near.iter().filter(|&&pos| Spread { aim, ..spread }.contains(pos)).count()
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

    /// What is rolled for a skill's first blow at a foe, before any percentage.
    fn roll_at(&self, skill: &Skill, foe: Party) -> Option<Amount> {
        let roll = self.size(skill.roll()?, &Parties::of(self.own_party(), foe));
        Some(self.against(foe, roll, skill.lead()?.element))
    }

    /// What is rolled for a known skill's blow in a long fight: with no combo, and with half of one.
    pub fn lasting_rolls(&self, id: CounterId, foe: Party) -> Option<(Amount, Amount)> {
        let level = Some(self.player.powers[id]).filter(|&level| level > 0)?;
        let skill = self.pack[id].skill.as_ref()?;
        let combo = skill.combo.map_or(0, |combo| combo.percent.saturating_mul(combo.most) / 2);
        let plain = self.roll_at(skill, foe)?.at_percent(skill.percent_at(level));
        Some((plain, plain.at_percent(combo.saturating_add(100))))
    }

    /// What the player's roll comes to against one who has no defence.
    pub fn own_blow(&self, roll: Amount) -> Blow {
        Blow::new(
            roll,
            Some(&self.state.fighter(self.pack, self.player.actor)),
            &self.fighter(Party::Nobody),
        )
    }

    /// Whether the player knows any skill that strikes a blow.
    pub fn has_skill_to_strike(&self) -> bool {
        self.pack.skills().any(|(id, skill)| self.player.powers[id] > 0 && skill.roll().is_some())
    }

    pub fn forecast(&self, id: CounterId, direction: Option<Direction>) -> Option<Forecast> {
        let (pack, skill) = (self.pack, self.pack[id].skill.as_ref()?);
        let (lead, cause) =
            (skill.lead()?, self.cause_of_cast(id, skill, self.aim(skill, direction)));
        let (fighters, has_tiles) = self.fighters_reached(lead, cause);
        let tiles =
            if has_tiles { self.spread(lead, cause.place, cause.aim).tiles() } else { Vec::new() };
        let striker = self.state.fighter(pack, self.player.actor);
        let blow_at = |foe| {
            Blow::new(
                self.roll_at(skill, foe).unwrap_or_default().at_percent(cause.percent),
                Some(&striker),
                &self.fighter(foe),
            )
        };
        let mut foes = Vec::from_iter(
            fighters.into_iter().chain(tiles.iter().filter_map(|&pos| self.foe_at(pos))),
        );
        let shot = pack.shot_of(&skill.effects).filter(|_| lead.is_shot);
        if shot.is_some_and(|it| !pack[it].pierces) && lead.area.is_aimed() {
            let nearest = foes
                .iter()
                .copied()
                .min_by_key(|&it| self.state.world[it].pos.distance(cause.place.1));
            foes = nearest.into_iter().collect();
        }
        foes.retain(|&it| {
            cause
                .place
                .1
                .way_to(self.state.world[it].pos)
                .is_none_or(|way| !self.guards(it, way, shot))
        });
        Some(Forecast {
            foes: foes.into_iter().map(|foe| (foe, blow_at(Party::Thing(foe)))).collect(),
            tiles,
            blow: blow_at(Party::Nobody),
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
        let (streak, cause) =
            (self.situation().streak(id), self.situation().cause_of_cast(id, skill, aim));
        if streak.charges == 0 {
            self.pay(skill);
        }
        let (powers, uses) = (&mut self.player().powers, streak.uses.saturating_add(1));
        (powers.streak, powers.facing) =
            (Some(Streak { skill: id, uses, charges: 0 }), aim.direction);
        if skill.cooldown > 0 && uses >= skill.sustain {
            self.end_streak();
        }
        self.unleash(id, cause);
    }

    /// The part of a skill that is the same for a monster.
    pub fn unleash(&mut self, id: CounterId, cause: Cause) {
        let (Some(skill), thing) = (&self.pack[id].skill, cause.actor) else { return };
        self.tell(Event::Cast { thing, kind: self.state.world[thing].kind, skill: id });
        for pos in skill
            .lead()
            .filter(|lead| {
                lead.area.is_of_tiles()
                    && !lead.is_shot
                    && !lead.account().any(|it| matches!(it, Consequence::Spawns(_)))
            })
            .map(|lead| self.tiles(lead, cause))
            .unwrap_or_default()
        {
            self.tell(Event::Swept { pos });
        }
        self.apply(&skill.effects, cause);
    }

    /// A skill's cooldown starts when the player stops using it. Charges are lost.
    pub fn end_streak(&mut self) {
        let (pack, now, powers) = (self.pack, self.state.clock.now, &mut self.player().powers);
        if let Some(Streak { skill, uses: 1.., .. }) = powers.streak.take() {
            let turns = pack[skill].skill.as_ref().map_or(0, |skill| skill.cooldown);
            powers.ready_at[skill.index()] =
                if turns == 0 { 0 } else { now.saturating_add(u64::from(turns) * TICKS_PER_TURN) };
        }
    }
}
