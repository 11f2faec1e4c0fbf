//! What a fight is likely to cost, worked out before it.

use std::cmp::Reverse;

use super::blow::{Arm, Blow, blows_to_deal, gain_from_dose};
use super::duel::{Course, Duel, Luck, Means};
use super::side_effects::Toll;
use crate::pack::{
    Amount, Consequence, CounterId, Effect, ItemId, KindId, Moment, Placeable, Skill,
};
use crate::rules::{Parties, Party, Situation};
use crate::sorting::Sort;
use crate::state::Stack;
use crate::world::{Thing, ThingId};

/// A foe is followed through no more changes of form.
const MOST_FORMS: usize = 4;

/// A fight's prospects against one foe, or all those of the fight scene, if the player attacks with the weapon in hand and then the
/// strongest, and heals when the next round could kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// In a word.
    pub verdict: Verdict,
    /// The blows to win, on average. 0 if the weapons cannot.
    pub blows: u64,
    /// The damage to expect meanwhile.
    pub expected_damage: u64,
    /// The most that it can come to, if anything bounds it.
    pub worst_damage: Option<u64>,
    /// How many remedies the verdict counts on.
    pub doses: u32,
    /// The foe's strongest blow at the player.
    pub foe_blow: Blow,
    /// The skill that the player is taken to strike with, in place of any weapon.
    pub skill: Option<CounterId>,
    /// The slot of the weapon to start with, if any.
    pub first_weapon: Option<usize>,
    /// Whether that weapon is still unbroken after the fight.
    pub first_weapon_lasts: bool,
    /// Whether only a run of misses that nobody need fear keeps it from being safe.
    pub is_light: bool,
    /// Whether the player could fall in the round of their next attack.
    pub next_blow_could_kill: bool,
}

/// How a fight is likely to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// In a win, whatever the dice do.
    Safe,
    /// In a win, unless the dice are bad.
    Risky,
    /// In death.
    Deadly,
    /// The weapons would all break first, having dealt this much.
    Unwinnable(u32),
}

impl Odds {
    /// Whether it is won whatever the dice do, with no healing.
    pub fn is_easy(&self) -> bool {
        self.verdict == Verdict::Safe && self.doses == 0
    }
}

/// Whether it can be used in every round, and does the same each time.
fn is_dependable(skill: &Skill) -> bool {
    skill.cost.is_empty()
        && skill.cooldown == 0
        && skill.when.is_empty()
        && skill.effects == skill.unguarded
}

impl Situation<'_> {
    pub fn odds(&self, foe: ThingId) -> Option<Odds> {
        let odds = self.with_later_forms(
            self.odds_against((self.state.world[foe], Some(foe)))?,
            self.state.world[foe].kind,
        );
        let foes = &self.player.fight.foes;
        let others = foes.iter().filter(|&&other| other != foe && foes.contains(&foe));
        Some(
            others
                .filter_map(|&other| self.odds_against((self.state.world[other], Some(other))))
                .fold(odds, |odds, next| self.then(odds, next)),
        )
    }

    /// The odds against some foes and then one more, who strikes all the while.
    fn then(&self, first: Odds, next: Odds) -> Odds {
        let each_round = next
            .foe_blow
            .mean_hundredths()
            .min(100 * next.expected_damage / next.blows.saturating_sub(1).max(1));
        let each_round = if next.blows > 1 { each_round } else { next.foe_blow.mean_hundredths() };
        let meanwhile = each_round.saturating_mul(first.blows).div_ceil(100);
        let expected_damage =
            first.expected_damage.saturating_add(next.expected_damage).saturating_add(meanwhile);
        let feared = u64::from(first.foe_blow.most()) + u64::from(next.foe_blow.most());
        let (verdict, doses) = match first.verdict.max(next.verdict) {
            verdict @ Verdict::Unwinnable(_) => (verdict, 0),
            Verdict::Safe | Verdict::Risky | Verdict::Deadly => self
                .doses_for(expected_damage, feared, feared / 2)
                .map_or((Verdict::Deadly, 0), |doses| (Verdict::Risky, doses)),
        };
        Odds {
            verdict,
            doses,
            expected_damage,
            blows: first.blows.saturating_add(next.blows),
            worst_damage: None,
            is_light: false,
            ..first
        }
    }

    /// With the forms that a foe takes as it falls, each fought in turn.
    fn with_later_forms(&self, first: Odds, kind: KindId) -> Odds {
        let pack = self.pack;
        let next_form = |&kind: &KindId| {
            pack.consequences(pack[kind].influence.on(Moment::Death)).find_map(|it| {
                if let Consequence::Spawns(Placeable::Thing(form)) = it {
                    Some(form).filter(|&it| it != kind)
                } else {
                    None
                }
            })
        };
        let forms = std::iter::successors(Some(kind), next_form)
            .skip(1)
            .take(MOST_FORMS * usize::from(pack.has_rich_fights()));
        forms.filter_map(|it| self.odds_against_form(it)).fold(first, |odds, next| Odds {
            blows: odds.blows.saturating_add(next.blows),
            foe_blow: odds.foe_blow,
            ..self.then(Odds { blows: 0, foe_blow: next.foe_blow, ..odds }, next)
        })
    }

    /// Against a whole one that is under no status.
    pub fn odds_against_kind(&self, kind: KindId) -> Option<Odds> {
        Some(self.with_later_forms(self.odds_against_form(kind)?, kind))
    }

    fn odds_against_form(&self, kind: KindId) -> Option<Odds> {
        let hp = self
            .size(
                self.pack[kind].body.as_ref()?.hp,
                &Parties::of(self.own_party(), Party::Kind(kind)),
            )
            .high;
        self.odds_against((
            Thing {
                hp,
                rolled_hp: hp,
                ..Thing::new(self.pack, kind, self.actor.zone, self.actor.pos)
            },
            None,
        ))
    }

    /// Whether the weapons, and then bare hands, can be expected to deal so much before they all break.
    pub fn weapons_outlast(&self, foe: KindId, hp: u32) -> bool {
        let arms = self.weapons().map(Some).chain([None]).map(|slot| Arm {
            deals_hundredths: self.blow_with(slot, Party::Kind(foe)).mean_hundredths(),
            uses: slot.and_then(|slot| self.player.bag.stacks()[slot].durability),
        });
        blows_to_deal(arms, hp).is_ok()
    }

    /// The skill that the player strikes with, where that is the pack's way or beats their weapons.
    fn striking_skill(
        &self,
        weapons: &[Means],
        foe: Party,
        foe_hp: u32,
    ) -> Option<(CounterId, Means)> {
        let pack = self.pack;
        let known =
            pack.skills().filter_map(|(id, skill)| Some((id, skill, self.lasting_rolls(id, foe)?)));
        let strength = |(_, _, (_, usual)): &(_, _, (Amount, Amount))| usual.double_mean();
        if let Some((strike, (plain, usual))) =
            self.strike().and_then(|id| Some((id, self.lasting_rolls(id, foe)?)))
        {
            let (.., (_, best)) = known.max_by_key(strength)?;
            let is_sure = pack[strike].skill.as_ref().is_some_and(is_dependable);
            // The stronger skills must be paid for, so a blow counts as halfway to the strongest.
            let usual_roll =
                Amount::between(usual.low.midpoint(best.low), usual.high.midpoint(best.high));
            let sure_roll = if is_sure { plain } else { Amount::default() };
            return Some((strike, Means { usual_roll, sure_roll, hit_percent: 100, uses: None }));
        }
        let (id, _, (sure_roll, usual_roll)) =
            known.filter(|(_, skill, _)| is_dependable(skill)).max_by_key(strength)?;
        let arms = weapons.iter().map(|it| Arm {
            deals_hundredths: it.usual_roll.mean_hundredths() * u64::from(it.hit_percent) / 100,
            uses: it.uses,
        });
        let with_skill = blows_to_deal(
            [Arm { deals_hundredths: 50 * usual_roll.double_mean(), uses: None }],
            foe_hp,
        )
        .ok()?;
        let is_better =
            blows_to_deal(arms, foe_hp).ok().is_none_or(|with_weapons| with_skill < with_weapons);
        is_better.then_some((id, Means { usual_roll, sure_roll, hit_percent: 100, uses: None }))
    }

    fn odds_against(&self, (foe, id): (Thing, Option<ThingId>)) -> Option<Odds> {
        // To move onto one that harms by touch is no blow.
        let can_be_struck = self.pack[foe.kind].body.as_ref()?.on_touch.is_empty()
            || id.is_some_and(|id| self.player.fight.foes.contains(&id));
        let party = id.map_or(Party::Kind(foe.kind), Party::Thing);
        let (pack, hp, uses_weapons) =
            (self.pack, u64::from(self.actor.hp), self.strike().is_none() && can_be_struck);
        let slots = if uses_weapons { self.weapons_in_order(party) } else { Default::default() };
        let uses = |slot: Option<usize>| self.player.bag.stacks()[slot?].durability;
        let in_turn = slots.iter().copied().map(Some).chain(uses_weapons.then_some(None));
        let weapons: Vec<Means> =
            in_turn.map(|slot| Means::plain(self.weapon_roll(slot, party), uses(slot))).collect();
        let (skill, means) = self
            .striking_skill(&weapons, party, if foe.hp == 0 { foe.full_hp(pack) } else { foe.hp })
            .unzip();
        let means = means.map_or(weapons, |means| vec![means]);
        let holder = self.holding(slots.first().copied().filter(|_| skill.is_none()));
        let duel = Duel::new(
            Situation { player: &holder, ..*self },
            (foe, id),
            means,
            skill.and_then(|id| pack[id].skill.as_ref()),
        )?;

        let now = duel.course(Luck::Usual, 0);
        let foe_blow = duel.foe_blow(&now.fighters);
        // A status counts as usual if it lasts half of the fight, and as sure if it lasts the longest.
        let (mut usual, mut worst) = (now, duel.course(Luck::Worst, u64::MAX));
        let mut next_round = (worst.toll.most, worst.blows);
        if duel.depends_on_length() {
            usual =
                duel.course(Luck::Usual, usual.blows.map_or(u64::MAX, |blows| blows.div_ceil(2)));
            let spare = self.remedies().map(|(_, count)| u64::from(count)).sum::<u64>();
            let without_doses = duel.course(Luck::Worst, worst.blows.unwrap_or(u64::MAX));
            worst = match without_doses
                .blows
                .is_ok_and(|blows| self.damage_in(blows, &without_doses).most < hp)
            {
                true => without_doses,
                false => duel.course(
                    Luck::Worst,
                    worst.blows.map_or(u64::MAX, |it| it.saturating_add(spare)),
                ),
            };
            let next = duel.course(Luck::Worst, 1);
            next_round = (next.toll.most, next.blows);
        }
        let blows = usual.blows.or_else(|_| duel.course(Luck::Best, u64::MAX).blows);
        let expected_damage =
            self.damage_in(blows.unwrap_or(0), &usual).mean_hundredths.div_ceil(100);
        let worst_damage = worst
            .blows
            .ok()
            .filter(|_| !duel.changes.is_unbounded)
            .map(|blows| self.damage_in(blows, &worst).most);

        // A foe that mends itself gains by each round that is spent on a dose.
        let sure_doses = worst_damage.and_then(|damage| {
            self.doses_for(
                damage,
                worst.toll.most.saturating_add(worst.parting.most),
                worst.toll.most,
            )
        });
        let sure_doses = sure_doses
            .filter(|&doses| doses == 0 || (worst.toll.mends == 0 && worst.opening.most < hp));
        let usual_doses = || {
            self.doses_for(
                expected_damage,
                usual.toll.most,
                usual.toll.mean_hundredths.div_ceil(100),
            )
        };
        let (verdict, doses) = match (blows, sure_doses) {
            (Err(dealt), _) => (Verdict::Unwinnable(dealt), 0),
            _ if duel.is_a_trap() => (Verdict::Deadly, 0),
            (_, Some(doses)) => (Verdict::Safe, doses),
            (Ok(blows), _)
                if usual.blows.is_err() || (duel.changes.is_likely_lost && blows > 1) =>
            {
                (Verdict::Deadly, 0)
            }
            _ => usual_doses().map_or((Verdict::Deadly, 0), |doses| (Verdict::Risky, doses)),
        };
        let (blows, first_weapon) =
            (blows.unwrap_or(0), slots.first().copied().filter(|_| skill.is_none()));
        let is_answered = next_round.1 != Ok(1)
            || duel.head_starts()[1] > 0
            || (self.fights_on_map() && worst.lingering.most >= hp);
        let could_end_badly = || {
            let parting = worst.parting.most.saturating_add(if self.fights_on_map() {
                worst.lingering.most
            } else {
                0
            });
            (duel.is_a_trap() || (worst.parting.most > 0 && parting >= hp))
                && duel.course(Luck::Best, 1).blows == Ok(1)
        };
        Some(Odds {
            verdict,
            blows,
            expected_damage,
            worst_damage,
            doses,
            foe_blow,
            skill,
            first_weapon,
            is_light: verdict == Verdict::Risky
                && worst_damage.is_none()
                && hp > (5 * expected_damage).max(4 * usual.toll.most)
                && !duel.changes.may_lose
                && pack.has_rich_fights(),
            first_weapon_lasts: blows > 0
                && uses(first_weapon).is_none_or(|uses| u64::from(uses) > blows),
            next_blow_could_kill: (is_answered && (next_round.0 >= hp || duel.changes.may_lose))
                || could_end_badly(),
        })
    }

    /// The last blow gets no answer, though on the map it takes a turn.
    fn damage_in(&self, blows: u64, course: &Course) -> Toll {
        let last =
            if self.fights_on_map() && blows > 0 { course.lingering } else { Toll::default() };
        course.toll.times(blows.saturating_sub(1)).and(last).and(course.opening).and(course.parting)
    }

    /// The least that an item heals the player, if that is all that it does.
    pub fn healing_of(&self, item: ItemId) -> Option<u32> {
        let works = |stack: &Stack| stack.item == item && !stack.is_broken();
        let is_spare = || {
            !self.pack[item].is_gear()
                && (!self.pack[item].has_charges() || self.player.bag.stacks().iter().any(works))
        };
        let record = &self.pack[item];
        self.remedy(&record.on_use, 100)
            .filter(|_| is_spare() && self.check_all(&record.when).is_ok())
    }

    /// The same for any list of effects, with its amounts at a percentage.
    pub fn remedy(&self, effects: &[Effect], percent: u32) -> Option<u32> {
        let healed = |sum: u32, effect: &Effect| {
            let mut account = effect.account().filter(|_| effect.area.is_for_own_side());
            let Consequence::Gives(asset, draw) = account.next()? else { return None };
            let sized = Consequence::Gives(
                asset,
                self.size(draw.count, &self.usual_parties()).at_percent(percent).into(),
            );
            Some(sum.saturating_add(sized.healing(self.player.max_hp(self.pack))?.low))
        };
        effects.iter().try_fold(0, healed).filter(|&heals| heals > 0)
    }

    /// What each stack of healing in the bag heals, and its count. Where fights are rich, then the same for the
    /// skill that heals most, with as many uses as can be paid for.
    pub fn remedies(&self) -> impl Iterator<Item = (u32, u32)> {
        let stacks = self.player.bag.stacks().iter();
        let doses = stacks.filter_map(|stack| {
            Some((self.healing_of(stack.item)?, stack.durability.unwrap_or(stack.count)))
        });
        let skills = self
            .pack
            .skills()
            .take_while(|_| self.pack.has_rich_fights())
            .filter(|&(id, it)| self.player.powers[id] > 0 && it.cooldown == 0);
        let casts = skills.filter_map(|(id, skill)| {
            let heals = self
                .remedy(&skill.effects, skill.percent_at(self.player.powers[id]))
                .filter(|_| self.check_all(&skill.when).is_ok())?;
            let uses = self
                .cost(skill)
                .filter_map(|(counter, cost)| self.player.powers[counter].checked_div(cost));
            Some((heals, uses.min().unwrap_or(u32::MAX))).filter(|&(_, uses)| uses > 0)
        });
        doses.chain(casts.max())
    }

    /// The doses that see the player through so much damage, the strongest first, if the bag has enough.
    /// One is taken when a round could cost `feared`, and its own round costs `toll`.
    fn doses_for(&self, damage: u64, feared: u64, toll: u64) -> Option<u32> {
        let mut shortfall = damage.saturating_add(1).saturating_sub(self.actor.hp.into());
        if shortfall == 0 {
            return Some(0);
        }
        let (feared, max_hp) = (u32::try_from(feared).ok()?, self.player.max_hp(self.pack));
        let gain = |heals| match gain_from_dose(heals, max_hp, feared) {
            0 => 0,
            sure => sure + u64::from(feared).saturating_sub(toll),
        };
        let mut gains: Vec<(u64, u32)> =
            self.remedies().map(|(heals, count)| (gain(heals), count)).collect();
        gains.order_by(|&(gain, _)| Reverse(gain));
        let mut doses = 0_u32;
        for (gain, count) in gains.into_iter().take_while(|&(gain, _)| gain > 0) {
            let taken = shortfall.div_ceil(gain).min(count.into());
            (shortfall, doses) =
                (shortfall.saturating_sub(taken * gain), doses.saturating_add(taken as u32));
        }
        (shortfall == 0).then_some(doses)
    }
}
